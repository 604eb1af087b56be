"""The public API, the pipeline and the command line."""
