"""Request and reply models."""
