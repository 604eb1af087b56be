"""Formulas to verdicts, with proofs."""
