"""Fits one action to the examples of the skills."""
