"""Reads a question, or a noun phrase, as a claim about one unnamed thing and what is wanted of that thing."""
