"""Z3, for arithmetic and equality."""
