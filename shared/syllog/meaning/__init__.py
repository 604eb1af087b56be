"""The typed meaning that leaves semantics: predicates, referents, quantities, times and speech acts."""
