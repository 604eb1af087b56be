"""From a task to an outcome: which prover runs, and on which statements."""
