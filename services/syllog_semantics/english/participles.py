"""What a participle or a negative prefix says, as postulates."""

import re
from collections.abc import Iterator

from syllog.ccg.category import parse_category
from syllog.lexical.morphology import lemmatise
from syllog.logic.syntax import read_law
from syllog.logic.terms import Term
from syllog.logic.vocabulary import symbol_for
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import Lexeme

_NEGATED = re.compile(r"non-([a-z]{3,})|un(?!der)([a-z]{2,}ed)")
_GOING_ON = parse_category(r"S[ng]\NP")
_FREE = "-free"


def postulates(lexemes: list[Lexeme], grammar: Grammar) -> Iterator[Term]:
    """What is unwrapped is what is not wrapped, and what has been scanned is scanned."""
    for word in lexemes:
        if word.tag == "VBG" and word.category is _GOING_ON and word.form != word.lemma and not word.mark:
            doing = f"exists e.({symbol_for(word.lemma)}(e) & Now(e) & Subj(e,x))"
            yield read_law(f"all x.({doing} <-> {symbol_for(word.form)}(x))")  # a tagger may see an adjective
    for form in (word.form for word in lexemes if word.tag in ("JJ", "VBN")):
        if negated := _NEGATED.fullmatch(form):
            yield read_law(f"all x.({symbol_for(form)}(x) <-> -{symbol_for(negated[1] or negated[2])}(x))")
            if (done := lemmatise(negated[2] or "", "VBN")) in grammar.members["lasting"]:
                yield read_law(f"all e x.(({done}(e) & Past(e) & Obj(e,x)) -> -{form}(x))")
        elif form.endswith(_FREE) and (stuff := symbol_for(lemmatise(form.removesuffix(_FREE), "NNS"))):
            holds = f"exists e y.(contain(e) & Now(e) & Subj(e,x) & Obj(e,y) & {stuff}(y))"
            yield read_law(f"all x.({symbol_for(form)}(x) -> -{holds})")
        elif (verb := lemmatise(form, "VBN")) != form and verb in grammar.members["lasting"]:
            yield read_law(f"all e x.(({verb}(e) & Past(e) & Obj(e,x)) -> {form}(x))")
            yield read_law(f"all x.({form}(x) -> exists e.({verb}(e) & Past(e) & Obj(e,x)))")
