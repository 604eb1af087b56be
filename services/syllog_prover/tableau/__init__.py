"""The matcher: a hypertableau with lexical axioms."""
