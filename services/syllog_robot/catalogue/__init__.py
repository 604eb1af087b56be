"""A controller's skills, read once."""
