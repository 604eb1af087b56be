"""What a sentence does. Only an assertion states a fact, and not every declarative is one."""

from itertools import takewhile

from syllog.ccg.category import Atom, Category, target
from syllog.lexical.morphology import is_known
from syllog.meaning.acts import SpeechAct
from syllog_semantics.composition.lexemes import SILENT, Lexeme

_LONGEST_HEADING = 3
_EMPTY_BOXES = (["[", "]"], ["(", ")"])
_FINITE = (None, "dcl", "adj", "pss", "ng", "pt")


def act_of(usual: SpeechAct, category: Category, lexemes: list[Lexeme]) -> SpeechAct:
    """`usual` is the act that goes with the sentence's mood."""
    if usual is SpeechAct.QUESTION and lexemes[0].mark == SILENT and lexemes[-1].form != "?":
        return SpeechAct.ASSERTION  # "On no account may they go" only has a question's order
    if usual is SpeechAct.ASSERTION and (
        is_headed(lexemes) or _is_title(category, lexemes) or _is_notice(lexemes)
    ):
        return SpeechAct.MENTION
    return usual


def is_headed(lexemes: list[Lexeme]) -> bool:
    """ "Goal: the tank is full" and "[ ] Tank full" say what is yet to be so."""
    forms = [word.form for word in lexemes[: _LONGEST_HEADING + 1]]
    if forms[:2] in _EMPTY_BOXES or forms[0] == "☐":
        return True
    heading = lexemes[: forms.index(":")] if ":" in forms else []
    return any("@unasserted" in word.classes for word in heading)


def _is_notice(lexemes: list[Lexeme]) -> bool:
    """ "No carts in the hall" may forbid them. "No faults on line 2" and "No carts found" report."""
    if lexemes[0].form != "no" or len(lexemes) < 2 or not lexemes[1].form[:1].isalpha():
        return False
    if lexemes[1].form == "is":  # "No running" was written out as a log line
        return True
    if any(word.tag in ("VBZ", "VBP", "VBD", "VBN", "MD") for word in lexemes):
        return False
    subject = takewhile(lambda word: word.tag not in ("IN", "TO"), lexemes[1:])
    return not any("@reported_absent" in word.classes for word in subject)


def _is_title(category: Category, lexemes: list[Lexeme]) -> bool:
    """ "Fire drill" and "To keep the tank full" claim nothing. "A cart in bay 2" and "Fell over" do."""
    result = target(category)
    first = lexemes[0]
    is_verbless = not any(word.tag in ("VBZ", "VBP", "VBD", "MD") for word in lexemes)
    if is_verbless and result.feature == "adj" and first.modifies_next() and first.tag == "NN":
        return not first.property and is_known(first.form, "v")  # "Return trolley clean" may be an order
    if result.base == "S":
        return result.feature not in _FINITE or (result.feature == "ng" and not isinstance(category, Atom))
    return result.base in ("N", "NP") and all(
        word.tag.startswith(("NN", "JJ", ".")) and not word.property for word in lexemes
    )
