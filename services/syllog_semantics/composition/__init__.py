"""From a derivation to one lambda term."""
