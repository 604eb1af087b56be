"""How English words are read in their context, and their templates."""
