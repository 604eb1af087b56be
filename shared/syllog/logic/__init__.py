"""Typed lambda terms and first-order formulas, in NLTK's syntax."""
