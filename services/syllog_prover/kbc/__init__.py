"""Knowledge base completion with ComplEx."""
