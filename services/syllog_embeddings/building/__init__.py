"""Rebuilds the bundled space."""
