"""Word vectors, retrofitting and analogy."""
