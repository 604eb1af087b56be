"""Text to CCG derivations."""
