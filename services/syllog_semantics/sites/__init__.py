"""Reads a site's rule document and its questions, guided by the words of its rows.

The CCG parser knows nothing of a site, so it cannot tell what "it" is or where "in Zone C" belongs. Here a
phrase grammar finds every analysis that uses all the words, and the site's vocabulary chooses among them.
"""
