"""A small cross-encoder that says whether one phrase implies or excludes another, in their sentence."""
