"""The public API, the pipeline and the command line."""

SERVICES = ("parser", "semantics", "prover", "embeddings")
