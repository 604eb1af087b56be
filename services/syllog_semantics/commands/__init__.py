"""English sentences as clauses with roles, for commands.

They are read from the derivation and its lexemes, before composition. The composed term fixes each
attachment, which a skill's slots often know better, and it takes "could you ...?" for a question.
"""
