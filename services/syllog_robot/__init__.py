"""Fits the meanings of commands to a controller's skills. It runs in the gateway's process."""
