"""A* search for the best derivations, given a sentence's scores."""
