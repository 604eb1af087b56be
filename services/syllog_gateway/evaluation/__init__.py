"""Measuring Syllog on labelled files: one harness, and a task for each kind of file."""
