"""The category that a phrase has by itself, whatever it is used for."""

from collections.abc import Sequence

from syllog.ccg.category import BACKWARD, NP, PP, Atom, Category, Functor, N, target
from syllog_parser.treebank.words import Role, Word


def verb_phrase(form: str | None) -> Functor:
    return Functor(Atom("S", form), BACKWARD, NP)


ADJECTIVAL = verb_phrase("adj")
_STRUCTURAL = (Role.MARKER, Role.SUBJECT, Role.AUXILIARY, Role.DETERMINER)


def is_nominal(word: Word) -> bool:
    if word.upos in ("NOUN", "PROPN", "PRON", "NUM", "DET", "SYM", "X") or word.having("det", "nmod:poss"):
        return True
    if word.kind in ("nsubj", "obj", "iobj") or word.relation == "wh:nsubj":
        return not word.having("nsubj", "aux", "cop", "mark")
    prepositions = [case for case in word.having("case") if case.precedes_head]
    return bool(prepositions) and word.upos != "ADJ" and not word.having("obj")


def is_wh_phrase(word: Word) -> bool:
    if word.tag in ("WDT", "WP", "WP$", "WRB"):
        return not word.having("acl:relcl", "advcl:relcl", "ccomp")
    specifiers = word.having("det", "nmod:poss", "amod", "advmod")
    return word.upos != "VERB" and any(is_wh_phrase(part) for part in specifiers if part.precedes_head)


def outermost_structure(dependents: Sequence[Word]) -> Word | None:
    return next((word for word in reversed(dependents) if word.role in _STRUCTURAL), None)


def own_category(word: Word, dependents: Sequence[Word]) -> Category:
    """Of `word` with these of its dependents, which are listed from the innermost outwards."""
    outer = outermost_structure(dependents)
    if outer is None:
        return _bare_category(word)
    inner = own_category(word, dependents[: dependents.index(outer)])
    if outer.role is Role.DETERMINER or outer.tag == "POS":
        return NP
    if outer.role is Role.AUXILIARY:
        return Atom("S", outer.form) if outer.playing(Role.SUBJECT) else verb_phrase(outer.form)
    if outer.role is Role.SUBJECT:
        return target(inner) if target(inner).base == "S" else Atom("S", "adj")
    if outer.kind == "wh":
        embedded = word.kind not in ("root", "parataxis", "conj") and target(inner).feature != "q"
        return Atom("S", "qem" if embedded else "wq")
    if outer.kind == "mark" and word.kind not in ("advcl", "acl") and outer.lower in ("if", "whether"):
        return Atom("S", "qem")
    return Atom("S", "em") if outer.kind == "mark" and outer.lower in ("that", "for") else PP


def _bare_category(word: Word) -> Category:
    if word.trace:
        return word.trace
    if word.tag == "EX":
        return Atom("NP", "thr")
    if is_nominal(word):
        like_pronoun = word.upos in ("PRON", "DET", "ADV") and not word.playing(Role.DETERMINER)
        return NP if like_pronoun else N
    if word.upos in ("VERB", "AUX") or word.tag == "TO":
        return verb_phrase(word.form)
    if word.upos in ("ADP", "SCONJ"):
        return PP
    return Atom("S", "intj") if word.upos in ("INTJ", "PUNCT") else ADJECTIVAL
