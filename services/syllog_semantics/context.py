"""What a word's neighbours say about it: names and ids, paired conjunctions, commas, "one"."""

import re

from syllog.ccg.category import target
from syllog.logic.terms import Const, Lambda, Term, Var, atom, conjoin
from syllog.logic.vocabulary import symbol_for
from syllog.morphology import is_known
from syllog_semantics.grammar import Grammar
from syllog_semantics.lexemes import SILENT, Lexeme
from syllog_semantics.shapes import base

_ID = re.compile(r"(?=.*\d)[^\W\d_][\w-]*|\d+[a-z]")
_KIND_AND_NUMBER = re.compile(r"([a-z]{3,})[_-]?(\d+)")
_X = Var("x")


def read_names(lexemes: list[Lexeme], grammar: Grammar) -> None:
    """ "Bin A3", "robot_2", "robot 2" and "New York" each become one name, carried by one word."""
    for index, lexeme in enumerate(lexemes):
        if lexeme.mark or lexeme.property or lexeme.form in grammar.templates:
            continue
        following = lexemes[index + 1] if index + 1 < len(lexemes) else None
        if following and _is_label(lexeme, following):
            label = following.form if following.number is None else str(following.number)
            following.mark, following.number = SILENT, None
            lexeme.property = _name(f"{lexeme.form}_{label}", kind=lexeme.form)
        elif not _is_proper(lexeme):
            continue
        elif lexeme.modifies_next():
            if following and _is_proper(following) and following.tag != "NNPS":
                following.form = following.lemma = f"{lexeme.form}_{following.form}"
                lexeme.mark = SILENT
            lexeme.tag = "NNP"
        elif (parts := _KIND_AND_NUMBER.fullmatch(lexeme.form)) and is_known(parts[1], "n"):
            lexeme.property = _name(f"{parts[1]}_{parts[2]}", kind=parts[1])
        else:
            lexeme.property = _name(lexeme.form)


def _is_label(noun: Lexeme, label: Lexeme) -> bool:
    if noun.tag not in ("NN", "NNP") or label.mark or label.property or "@unit" in noun.classes:
        return False
    if target(noun.category).base not in ("N", "NP") or label.modifies_next():
        return False
    if label.number is not None:
        return label.form != "one" or base(label.category) != "NP"
    return bool(_ID.fullmatch(label.form)) or (len(label.word) == 1 and label.tag.startswith(("NN", "SYM")))


def _is_proper(lexeme: Lexeme) -> bool:
    if lexeme.mark or lexeme.classes or target(lexeme.category).base not in ("N", "NP"):
        return False
    if lexeme.tag == "NNP" or _ID.fullmatch(lexeme.form):
        return True
    # A speech recogniser writes names in lower case.
    return lexeme.tag == "NN" and not lexeme.modifies_next() and not is_known(lexeme.form, "n", "a", "v")


def _name(name: str, kind: str = "") -> Term:
    parts = [atom("Name", _X, Const(symbol_for(name)))]
    return Lambda(("x",), conjoin([*parts, atom(symbol_for(kind), _X)] if kind else parts))


def read_connectives(lexemes: list[Lexeme], grammar: Grammar) -> None:
    """Silences the first half of "either ... or" and the second of "if ... then", and reads list commas."""
    forms = [lexeme.form for lexeme in lexemes]
    for index, lexeme in enumerate(lexemes):
        closer = grammar.tables["opens"].get(lexeme.form)
        opener = grammar.tables["closes"].get(lexeme.form)
        if (closer and closer in forms[index + 2 :]) or (opener and opener in forms[:index]):
            lexeme.mark = SILENT
        elif lexeme.form == "nor" and "neither" not in forms[:index]:
            lexeme.mark = "+lost"
        elif lexeme.form in (",", ";"):
            later = next((form for form in forms[index:] if form in ("and", "or", "nor")), None)
            lexeme.mark = "+apposition" if later is None else ""
            lexeme.lemma = "or" if later == "or" else "and"


def read_one(lexemes: list[Lexeme], grammar: Grammar) -> None:
    """ "A blue one" repeats the last common noun."""
    noun = None
    for lexeme in lexemes:
        if lexeme.mark or base(lexeme.category) != "N":
            continue
        if lexeme.form in ("one", "ones"):
            if noun:
                lexeme.tag, lexeme.number = "NN" if lexeme.form == "one" else "NNS", None
                lexeme.rename(noun.lemma, grammar)
        elif lexeme.tag in ("NN", "NNS") and not lexeme.property:
            noun = lexeme
