"""Combinatory Categorial Grammar: categories, rules, derivations and their file formats."""
