"""Composes the drafts of a question like any other statement."""

import re
from collections.abc import Iterator

from syllog.ccg.category import NP
from syllog.ccg.tree import Leaf, Tree, leaves
from syllog.errors import InvalidInput
from syllog.lexical import function_words
from syllog.logic.terms import (
    TRUE,
    Const,
    Term,
    arguments_of,
    atom,
    conjuncts,
    constants,
    opened,
    predicate_of,
    replace,
    substituted,
    subterms,
    without,
)
from syllog.logic.vocabulary import HABITUAL, OBJECT, OCCASIONAL
from syllog.meaning.acts import SpeechAct
from syllog.models.base import ErrorReply
from syllog.models.questions import ASKED, QuestionReading, ReadQuestionReply, ReadQuestionRequest
from syllog.models.semantics import Derivation, DerivationsRequest, Reading
from syllog_semantics.questions import shapes, trees
from syllog_semantics.questions.descriptions import ANYTHING
from syllog_semantics.questions.drafts import Draft, Drafter
from syllog_semantics.scoping.drs import SOUGHT
from syllog_semantics.service import Semantics
from syllog_semantics.spellings import text_of, with_spellings

# But 誰か is "someone", and どこにも "nowhere".
_JAPANESE_QUESTION_WORD = re.compile(
    r"(?:何|なに|なん[でのだ]|誰|だれ|どこ|いつ|どれ|どの|どちら|どっち|どんな|どう|いくつ|いくら|なぜ)"
    r"(?!か\w|[にで]?も|\w+も)"
)
_ASKED = Const(ASKED)


class QuestionReader:
    def __init__(self, semantics: Semantics) -> None:
        self._semantics = semantics
        self._drafter = Drafter(semantics.grammar, self._constant_of)

    def read(self, request: ReadQuestionRequest) -> ReadQuestionReply:
        best = request.derivations[0].tree
        text = text_of(best)
        if request.language == "ja":
            if found := _JAPANESE_QUESTION_WORD.search(text):
                raise _not_understood(text, f"it has “{found[0]}”, and Japanese takes only yes/no questions")
            return ReadQuestionReply(readings=[])
        if not request.is_phrase and not shapes.is_open(best):
            return ReadQuestionReply(readings=[])
        is_refused = request.is_phrase and _is_no_description(best)
        for derivation in () if is_refused else request.derivations:
            drafts = self._drafts(shapes.unpunctuated(derivation.tree), request.is_phrase)
            if derivation.complete and (readings := [r for d in drafts if (r := self._read(d, best))]):
                return ReadQuestionReply(readings=[*readings, *filter(None, map(self._sought, readings))])
        if request.is_phrase:
            raise InvalidInput("bad_phrase", f'{text!r} is not a noun phrase such as "the red cup"')
        raise _not_understood(text, "begin with which, who, what, where, when, how many or how much")

    def _drafts(self, tree: Tree, is_phrase: bool) -> Iterator[Draft]:
        if not is_phrase:
            yield from self._drafter.of_question(tree)
        elif tree.category == NP:
            yield self._drafter.about(tree)

    def _read(self, draft: Draft, typed: Tree) -> QuestionReading | None:
        if (claim := self._compose(draft.statement)) is None or not claim.complete:
            return None
        is_of_event = draft.question.is_of_event
        formula = _plain(claim.formula, is_of_event)
        if not is_of_event and formula != TRUE and ASKED not in constants(formula):
            return None
        update = {
            "formula": formula,
            "asserted": claim.asserted and _plain(claim.asserted, is_of_event),
            "referents": [referent for referent in claim.referents if referent.name != ASKED],
            "act": SpeechAct.ASSERTION,
            "wording": "",
        }
        claim = with_spellings(claim.model_copy(update=update), typed)
        return QuestionReading(question=draft.question, claim=claim)

    def _sought(self, reading: QuestionReading) -> QuestionReading | None:
        """The robots in "How many robots does it need?" may be none in particular."""
        claim, verbs = reading.claim, self._semantics.grammar.tables["need_not_exist"][OBJECT].split()
        parts = conjuncts(opened(claim.formula)[1])
        events = [
            arguments_of(p)[:1] for p in parts if predicate_of(p) == OBJECT and _ASKED in arguments_of(p)
        ]
        if not any(predicate_of(part) in verbs and arguments_of(part) in events for part in parts):
            return None
        formula = claim.formula
        for part in (part for part in parts if arguments_of(part) == (_ASKED,)):
            formula = substituted(formula, part, atom(predicate_of(part), _ASKED, SOUGHT))
        unreal = claim.model_copy(update={"formula": formula, "asserted": None})
        return QuestionReading(question=reading.question, claim=unreal)

    def _compose(self, tree: Tree) -> Reading | None:
        (result,) = self._semantics.compose(DerivationsRequest(sentences=[[Derivation(tree=tree)]])).results
        return None if isinstance(result, ErrorReply) else result.readings[0]

    def _constant_of(self, phrase: Tree) -> str:
        reading = self._compose(phrase)
        return reading.referents[-1].name if reading and reading.referents else ASKED


def _plain(formula: Term, is_of_event: bool) -> Term:
    """Without what was put in only to make a sentence: "is a thing", and "in" for "where was it?"."""
    formula = without(formula, atom(ANYTHING, _ASKED))
    if not is_of_event:
        return formula
    for part in [part for part in subterms(formula) if _ASKED in arguments_of(part)]:
        formula = without(formula, part)
    return replace(formula, {Const(HABITUAL): Const(OCCASIONAL)})  # it need only happen there, or then


def _is_no_description(tree: Tree) -> bool:
    """ "It", "open the door"."""
    first, forms = leaves(tree)[0].token, trees.forms(shapes.unpunctuated(tree))
    if isinstance(tree, Leaf) or len(forms) == 1:
        return forms[0] in function_words.ANAPHORS
    has_object = forms[1] in ("the", "a", "an") and first.pos not in ("DT", "PDT", "RB")
    return has_object or first.pos in ("VB", "VBP")


def _not_understood(text: str, advice: str) -> InvalidInput:
    return InvalidInput("question_not_understood", f"{text!r} was not understood as a question; {advice}")
