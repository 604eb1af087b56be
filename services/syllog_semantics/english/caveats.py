"""Words that, in their context, claim less than their templates would."""

from itertools import takewhile

from syllog.ccg.category import target
from syllog.logic.syntax import read, show
from syllog.logic.vocabulary import numeral
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import LOST, Lexeme
from syllog_semantics.composition.shapes import arguments

_LOWER_BOUNDS = ("", "+at_least", "+more_than", "+exactly")


def read_caveats(lexemes: list[Lexeme], grammar: Grammar) -> None:
    _shared_counts(lexemes)
    _forestalled(lexemes, grammar)
    _asides(lexemes)
    for word in lexemes:
        if "@weighty_sign" in word.classes and not word.mark:
            word.mark = LOST


def _shared_counts(lexemes: list[Lexeme]) -> None:
    """If Ann and Bob packed ten boxes, neither need have packed ten."""
    subject = [word.form for word in takewhile(lambda word: not word.tag.startswith("VB"), lexemes)]
    if "and" not in subject or any(
        word.form in ("each", "both") or "@having" in word.classes for word in lexemes
    ):
        return
    for word in lexemes[len(subject) :]:
        if (
            word.number is not None
            and word.modifies_next()
            and word.mark in _LOWER_BOUNDS
            and not word.property
        ):
            count = f"Count(x,{word.mark[1:] or 'plain'},{show(numeral(word.number))})"
            word.mark, word.property = "", read(rf"\x.({count} & Shared(x))")


def _asides(lexemes: list[Lexeme]) -> None:
    """ "The door is open, I think" claims less than it seems to, and has no analysis."""
    for index, verb in enumerate(lexemes):
        if "@reporting" in verb.classes and verb.tag in ("VBP", "VBZ", "VBD"):
            follows_comma = any(word.form == "," for word in lexemes[max(index - 3, 0) : index])
            if follows_comma and all(word.form in ",.!" for word in lexemes[index + 1 : index + 2]):
                verb.mark = LOST


def _forestalled(lexemes: list[Lexeme], grammar: Grammar) -> None:
    """A robot that stopped before it hit the wall did not hit it."""
    for index, word in enumerate(lexemes):
        if word.lemma == "before" and any(target(slot).base == "S" for slot in arguments(word.category)[:-2]):
            done = [verb for verb in lexemes[:index] if verb.tag.startswith("VB")][-1:]
            averted = [verb for verb in lexemes[index:] if verb.tag.startswith("VB")][:1]
            is_repeated = [verb.lemma for verb in done] == [verb.lemma for verb in averted]
            is_stopped = any("@forestalling" in verb.classes for verb in done)
            in_doubt = {"@mishap", "@accomplishment"} if is_stopped else {"@mishap"}
            if not is_repeated and any(in_doubt & {*verb.classes} for verb in averted):
                word.rename("forestalling", grammar)
