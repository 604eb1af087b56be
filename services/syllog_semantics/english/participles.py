"""What a participle or a negative prefix says, as postulates."""

import re
from collections.abc import Iterator

from syllog.lexical.morphology import lemmatise
from syllog.logic.syntax import read
from syllog.logic.terms import Term
from syllog.logic.vocabulary import symbol_for
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import Lexeme

_NEGATED = re.compile(r"non-([a-z]{3,})|un(?!der)([a-z]{2,}ed)")
_FREE = "-free"


def postulates(lexemes: list[Lexeme], grammar: Grammar) -> Iterator[Term]:
    """What is unwrapped is what is not wrapped, and what has been scanned is scanned."""
    for form in (word.form for word in lexemes if word.tag in ("JJ", "VBN")):
        if negated := _NEGATED.fullmatch(form):
            yield read(f"all x.({symbol_for(form)}(x) <-> -{symbol_for(negated[1] or negated[2])}(x))")
        elif form.endswith(_FREE) and (stuff := symbol_for(lemmatise(form.removesuffix(_FREE), "NNS"))):
            holds = f"exists e y.(contain(e) & Now(e) & Subj(e,x) & Obj(e,y) & {stuff}(y))"
            yield read(f"all x.({symbol_for(form)}(x) -> -{holds})")
        elif (verb := lemmatise(form, "VBN")) != form and verb in grammar.members["lasting"]:
            yield read(f"all e x.(({verb}(e) & Past(e) & Obj(e,x)) -> {form}(x))")
            yield read(f"all x.({form}(x) -> exists e.({verb}(e) & Past(e) & Obj(e,x)))")
