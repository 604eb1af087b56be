"""Guesses the axiom that a proof lacks, once sure knowledge has run out."""
