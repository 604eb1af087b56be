"""Training and evaluating the parser. Training needs the `train` extra."""
