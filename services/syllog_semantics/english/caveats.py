"""Words that, in their context, claim less than their templates would."""

from itertools import takewhile

from syllog.ccg.category import target
from syllog.lexical.morphology import is_known
from syllog.logic.syntax import read, show
from syllog.logic.vocabulary import numeral
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import LOST, Lexeme
from syllog_semantics.composition.shapes import arguments
from syllog_semantics.english.acts import is_headed

_LOWER_BOUNDS = ("", "+at_least", "+more_than", "+exactly")


def read_caveats(lexemes: list[Lexeme], grammar: Grammar) -> None:
    _shared_counts(lexemes)
    _forestalled(lexemes, grammar)
    _asides(lexemes)
    _subjunctives(lexemes)
    _definitions(lexemes)
    _brackets(lexemes, grammar)
    _signs(lexemes, grammar)


def _signs(lexemes: list[Lexeme], grammar: Grammar) -> None:
    """A sign that nothing has read may reverse the sentence: "open/closed", "open ✗", "open: untrue"."""
    for index, word in enumerate(lexemes):
        is_sign = not (word.mark or word.property or word.relation or any(map(str.isalnum, word.form)))
        if not is_sign or word.form in grammar.templates or word.form in grammar.tables["connectives"]:
            continue
        if word.form == ":":
            opens_list = index and lexemes[index - 1].tag.startswith(("VB", "IN", "TO"))
            is_read = is_headed(lexemes) or (opens_list and lexemes[index - 1].tag != "VBN")
        else:
            is_read = all(sign in grammar.members["punctuation"] for sign in word.form)
            is_read = is_read and ("?" not in word.form or index >= len(lexemes) - 2)
        word.mark = "" if is_read else LOST


def _brackets(lexemes: list[Lexeme], grammar: Grammar) -> None:
    """ "(bay 4)" and "(the blue one)" add something. "(unconfirmed)" may take it all back."""
    depth = 0
    for word in lexemes:
        depth += (word.form in ("(", "[")) - (word.form in (")", "]"))
        if depth > 0 and word.form.isalpha() and not (word.mark or word.property or word.number is not None):
            kinds = grammar.kinds.get(word.form, ())
            is_doubtful = "@unrealised" in kinds or "@imitating" in kinds
            is_plain = word.tag in ("DT", "IN", "CC") or "@intersective" in kinds or is_known(word.form, "n")
            word.mark = LOST if is_doubtful or not is_plain else ""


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


def _definitions(lexemes: list[Lexeme]) -> None:
    """ "A parcel over 20 kg is considered bulky" defines. "The bridge is considered safe" is an opinion."""
    noun = next((word for word in lexemes if not word.modifies_next()), lexemes[0])
    is_bare_plural = noun.tag == "NNS" and lexemes[0].tag not in ("DT", "PRP$", "CD")
    if is_bare_plural or lexemes[0].lemma in ("a", "any", "every", "anything", "anyone"):
        for word in lexemes:
            word.mark = "+defining" if "@deeming" in word.classes else word.mark


def _subjunctives(lexemes: list[Lexeme]) -> None:
    """ "If the lamp were off, the bell would be ringing" speaks of the present."""
    forms = [word.form for word in lexemes]
    if {"if", "were", "would"} <= set(forms) and "have" not in forms and forms.count("were") == 1:
        lexemes[forms.index("were")].tag = "VBP"
        for word in lexemes:
            word.mark = "+subjunctive" if word.form == "would" else word.mark


def _asides(lexemes: list[Lexeme]) -> None:
    """ "The door is open, I think" claims less than it seems to, and has no analysis."""
    for index, verb in enumerate(lexemes):
        if "@reporting" in verb.classes and verb.tag in ("VBP", "VBZ", "VBD"):
            follows_comma = any(word.form == "," for word in lexemes[max(index - 3, 0) : index])
            is_inverted = lexemes[index - 1].form in ',"”' and not any(
                word.tag.startswith(("VB", "MD")) for word in lexemes[index + 1 :]
            )
            is_last = all(word.form in ",.!" for word in lexemes[index + 1 : index + 2])
            if follows_comma and (is_last or is_inverted):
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
