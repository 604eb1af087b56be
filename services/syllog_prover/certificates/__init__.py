"""Problems and proofs as scripts for outside checkers."""
