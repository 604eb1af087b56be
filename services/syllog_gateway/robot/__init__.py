"""The robot commands of the CLI."""
