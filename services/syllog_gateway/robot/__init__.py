"""From what was said to skill calls, and from a phrase to the things that it may name."""
