"""CCG derivations to formulas."""
