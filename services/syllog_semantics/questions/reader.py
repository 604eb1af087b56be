"""Puts a placeholder where a question's answer would stand, and composes the result like any statement."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from syllog.ccg.category import NP, PP, Functor, N, is_punctuation, target
from syllog.ccg.tree import Leaf, Node, Tree, leaves
from syllog.errors import InvalidInput
from syllog.lexical import function_words
from syllog.lexical.morphology import lemmatise
from syllog.logic import terms
from syllog.logic.terms import Const, Term, atom
from syllog.logic.vocabulary import HABITUAL, OCCASIONAL, SOME_LENGTH, symbol_for
from syllog.meaning.acts import SpeechAct
from syllog.models.base import ErrorReply
from syllog.models.questions import (
    ASKED,
    Question,
    QuestionReading,
    Ranking,
    ReadQuestionReply,
    ReadQuestionRequest,
)
from syllog.models.semantics import Derivation, DerivationsRequest, Reading
from syllog_semantics.discourse.words import COLOURS
from syllog_semantics.questions import trees
from syllog_semantics.questions.descriptions import ANYTHING, description, is_name, sort_of
from syllog_semantics.questions.superlatives import Superlative, superlative_in
from syllog_semantics.scoping.scales import scale_of
from syllog_semantics.service import Semantics
from syllog_semantics.spellings import text_of, with_spellings

_QUESTION_WORDS = frozenset(("which", "what", "who", "whom", "whose", "where", "when", "how", "why"))
_JAPANESE_QUESTION_WORD = re.compile(
    r"(?:何|なに|なん[でのだ]|誰|だれ|どこ|いつ|どれ|どの|どちら|どっち|どんな|どう|いくつ|いくら|なぜ)(?![かも]\w)"
)
_TIME_NOUNS = frozenset(("time", "day", "date", "hour", "weekday"))
_KIND_NOUNS = frozenset(("kind", "type", "sort"))
_COLOUR_NOUNS = frozenset(("colour", "color"))
_STATE_NOUNS = frozenset(("status", "state", "condition"))
_PLACE_NOUNS = frozenset(("location", "position", "whereabouts"))
_LENGTHS = ["long", "tall", "high"]

Draft = tuple[Tree, dict[str, Any]]  # a statement's derivation, and the fields of its Question


class QuestionReader:
    def __init__(self, semantics: Semantics) -> None:
        self._semantics, self._tables = semantics, semantics.grammar.tables

    def read(self, request: ReadQuestionRequest) -> ReadQuestionReply:
        best = request.derivations[0].tree if request.derivations else trees.asked()
        text = text_of(best)
        if request.language == "ja":
            if found := _JAPANESE_QUESTION_WORD.search(text):
                raise _not_understood(
                    text, f"in Japanese, only yes/no questions are, and it has “{found[0]}”"
                )
            return ReadQuestionReply(readings=[])
        if not request.is_phrase and not _is_open(best):
            return ReadQuestionReply(readings=[])
        is_order = request.is_phrase and leaves(best)[0].token.pos in ("VB", "VBP")
        for derivation in () if is_order else request.derivations:
            tree = _unpunctuated(derivation.tree)
            drafts = self._of_phrase(tree) if request.is_phrase else self._of_question(tree)
            readings = [one for draft in drafts if derivation.complete and (one := self._read(draft, best))]
            if readings:
                return ReadQuestionReply(readings=readings)
        if request.is_phrase:
            raise InvalidInput("bad_phrase", f'{text!r} is not a noun phrase such as "the red cup"')
        raise _not_understood(text, "begin with which, who, what, where, when, how many or how much")

    def _read(self, draft: Draft, typed: Tree) -> QuestionReading | None:
        tree, fields = draft
        if (claim := self._compose(tree)) is None or not claim.complete:
            return None
        question = Question(**fields)

        def plain(formula: Term) -> Term:
            formula = terms.without(formula, atom(ANYTHING, Const(ASKED)))
            # What happens at some time or place is not said to happen always.
            return terms.replace(
                formula, {Const(HABITUAL): Const(OCCASIONAL)} if question.is_of_event else {}
            )

        update = {
            "formula": plain(claim.formula),
            "asserted": claim.asserted and plain(claim.asserted),
            "referents": [referent for referent in claim.referents if referent.name != ASKED],
            "act": SpeechAct.ASSERTION,
            "wording": "",
        }
        return QuestionReading(
            question=question, claim=with_spellings(claim.model_copy(update=update), typed)
        )

    def _compose(self, tree: Tree) -> Reading | None:
        (result,) = self._semantics.compose(DerivationsRequest(sentences=[[Derivation(tree=tree)]])).results
        return None if isinstance(result, ErrorReply) else result.readings[0]

    def _of_phrase(self, phrase: Tree) -> Iterator[Draft]:
        first = leaves(phrase)[0].token
        is_pronoun = isinstance(phrase, Leaf) and first.word.lower() in function_words.ANAPHORS
        if phrase.category == NP and not is_pronoun:
            yield self._about(phrase)

    def _about(self, phrase: Tree | None, *predicates: Tree, **fields: Any) -> Draft:
        """The claim that the placeholder is what the phrase names, and that the predicates hold of it."""
        if phrase and (ranked := superlative_in(phrase, self._semantics.grammar)):
            phrase, fields = ranked.rest, fields | self._ranking(ranked)
        said = [*([description(phrase)] if phrase else []), *predicates]
        said = said or [description(trees.word(ANYTHING, N, "NN"))]
        first, *clauses = (
            one if target(one.category) is one.category else trees.applied(one, trees.asked()) for one in said
        )
        for clause in clauses:
            first = trees.coordinated(first, "and", replace(clause, category=trees.CLAUSE))
        sort = symbol_for(noun) if phrase and not is_name(phrase) and (noun := sort_of(phrase)) else ""
        return first, {"sort": sort} | fields

    def _ranking(self, found: Superlative) -> dict[str, Any]:
        named = found.landmark and self._compose(found.landmark)
        landmark = named.referents[-1].name if named and named.referents else "?" * bool(found.landmark)
        ranking = Ranking(
            word=found.word, is_upward=found.is_upward, attribute=found.attribute, landmark=landmark
        )
        return {"ranking": ranking, "scales": self._scales(found.scale) or self._noun_scales(found.attribute)}

    def _scales(self, scale: str) -> list[str]:
        if scale in (SOME_LENGTH, *_LENGTHS):
            likeliest = [scale, *_LENGTHS] if scale != "long" else [scale, "lasting"]
            return list(dict.fromkeys([*likeliest, SOME_LENGTH, *["lasting"] * (scale == SOME_LENGTH)]))
        if scale in ("wide", "deep", "thick", "far"):
            return [scale, "distance"] if scale == "far" else [scale]
        return [symbol_for(scale)] if scale else []

    def _noun_scales(self, noun: str) -> list[str]:
        return self._scales(self._tables["attributes"].get(noun, " ").split(" ")[1])

    def _of_question(self, tree: Tree) -> Iterator[Draft]:
        if not isinstance(tree, Node) or len(tree.children) != 2:
            return
        opening, body = tree.children
        words, forms = leaves(opening), trees.forms(opening)
        if forms[0] not in _QUESTION_WORDS:
            yield from self._with_preposition(tree)
            return
        noun = _noun_in(opening)
        if forms[0] in ("where", "when") or (noun and forms[0] != "how" and sort_of(noun) in _TIME_NOUNS):
            yield from self._circumstance(body, "place" if forms[0] == "where" else "time")
        elif forms[:2] == ["how", "many"]:
            yield from self._filling(noun, body, wanted="count")
        elif forms[0] == "how" and len(words) == 2:
            yield from self._degree(forms[1], body)
        elif forms[:2] == ["how", "much"] and noun:
            yield from self._filling(noun, body, wanted="amount")
        elif forms[0] == "whose" and noun and body.category == trees.VERB_PHRASE:
            owner = trees.applied(trees.word("of", r"(N\N)/NP", "IN"), trees.asked())
            yield trees.applied(body, trees.indefinite(trees.applied(owner, noun))), {}
        elif forms[0] not in ("how", "why", "whose"):
            yield from self._thing(forms[0], noun, body)

    def _with_preposition(self, tree: Node) -> Iterator[Draft]:
        """ "In which room is the cart?" """
        first = leaves(tree)[0]
        inner = trees.without(tree, [first])
        if not isinstance(inner, Node) or trees.forms(inner)[0] not in ("which", "what"):
            return
        noun, body = _noun_in(inner.children[0]), inner.children[-1]
        if noun and sort_of(noun) in _TIME_NOUNS:
            yield from self._circumstance(body, "time")
        elif noun and (subject := _subject_of_be(body)):
            place = trees.applied(Leaf(Functor(PP, "/", NP), replace(first.token, pos="IN")), trees.asked())
            verb = trees.word("is", Functor(trees.VERB_PHRASE, "/", PP), "VBZ", "be")
            yield self._about(noun, trees.applied(trees.applied(verb, place), subject))

    def _circumstance(self, body: Tree, wanted: str) -> Iterator[Draft]:
        if subject := _subject_of_be(body):
            yield self._about(subject, wanted=wanted)
            return
        if clause := _without_gap(body):
            yield clause, {"wanted": wanted, "is_of_event": True}
        words = leaves(body)
        is_idle = words[-1].token.word.lower() in ("located", "situated", "now", "currently")
        if is_idle and words[0].token.lemma == "be" and (subject := trees.noun_phrase_in(body, words[1:-1])):
            yield self._about(subject, wanted=wanted)

    def _degree(self, adjective: str, body: Tree) -> Iterator[Draft]:
        """ "How heavy is B1?", "How much does B1 weigh?", "How fast does the belt move?" """
        words = leaves(body)
        verb = lemmatise(words[-1].token.word, "VB").lower()
        scale = "" if adjective == "much" else scale_of(adjective, self._semantics.grammar)[0]
        subject = _subject_of_be(body) or trees.noun_phrase_in(body, words[1:-1])
        is_measured = (
            _subject_of_be(body) or verb in self._tables["measure_verbs"] or words[-1].token.pos == "VB"
        )
        if subject and is_measured and len(leaves(subject)) >= len(words) - 2:
            if verb in ("take", "last"):
                scale = "lasting"
            scales = self._scales(scale or self._tables["measure_verbs"].get(verb, ""))
            if scale == "far" and "from" in (forms := trees.forms(subject)):
                mark = trees.noun_phrase_in(subject, leaves(subject)[forms.index("from") :])
                named = mark and self._compose(mark)
                subject = trees.without(subject, leaves(subject)[forms.index("from") :]) or subject
                scales = [f"distance {named.referents[-1].name if named and named.referents else ''}"]
            if scales or verb in self._tables["measure_verbs"] or _subject_of_be(body):
                yield self._about(subject, wanted="amount", scales=scales)
        if adjective == "much":
            yield from self._filling(None, body, wanted="amount")
        elif clause := _without_gap(body):
            yield clause, {"wanted": "amount", "is_of_event": True, "scales": self._scales(scale)}

    def _thing(self, opening: str, noun: Tree | None, body: Tree) -> Iterator[Draft]:
        subject, sort = _subject_of_be(body), sort_of(noun) if noun else ""
        words = leaves(body)
        if opening == "what" and subject and noun:
            if sort in _KIND_NOUNS:
                kind = lemmatise(leaves(noun)[-1].token.word, "NNS") if len(leaves(noun)) > 1 else ""
                yield self._about(subject, wanted="kind", sort=symbol_for(kind) if kind != ANYTHING else "")
            elif fields := self._attribute(sort):
                yield self._about(subject, **fields)
            else:
                yield self._about(subject, wanted="kind", sort=symbol_for(sort))
        elif opening == "what" and subject:
            yield from self._what_is(subject)
        elif opening == "what" and not noun and words[-1].token.word == "at" and words[0].token.lemma == "be":
            if measured := trees.noun_phrase_in(body, words[1:-1]):
                yield self._about(measured, wanted="amount")
            yield from self._filling(None, body)
        elif subject and not noun:
            if is_name(subject):
                yield self._about(subject, wanted="kind")
            else:
                yield self._about(subject, is_of_agents=opening != "which")
        else:
            if not noun and lemmatise(words[-1].token.word, "VB") in self._tables["measure_verbs"]:
                yield from self._degree("much", body)
            yield from self._filling(noun, body, is_of_agents=opening in ("who", "whom"))

    def _what_is(self, subject: Tree) -> Iterator[Draft]:
        if is_name(subject):
            yield self._about(subject, wanted="kind")
            return
        words, forms = leaves(subject), trees.forms(subject)
        fields = self._attribute(sort_of(subject))
        if fields.get("wanted", "amount") == "amount":
            yield self._about(subject, wanted="amount")
        place = words.index(trees.head(subject))
        owned = words[place + 2 :] if forms[place + 1 : place + 2] == ["of"] else words[: max(place - 1, 0)]
        if fields and (owner := trees.noun_phrase_in(subject, owned)):
            yield self._about(owner, **fields)
        elif not fields:
            yield self._about(subject)
            yield self._about(subject, wanted="kind")

    def _attribute(self, noun: str) -> dict[str, Any]:
        if scales := self._noun_scales(noun):
            return {"wanted": "amount", "scales": scales}
        if noun in _COLOUR_NOUNS or noun in _STATE_NOUNS:
            return {"wanted": "property", "values": sorted(COLOURS) if noun in _COLOUR_NOUNS else []}
        return {"wanted": "place"} if noun in _PLACE_NOUNS else {}

    def _filling(self, noun: Tree | None, body: Tree, **fields: Any) -> Iterator[Draft]:
        """The answer is the subject of the body, or fills its gap."""
        category, forms = body.category, trees.forms(body)
        if not isinstance(category, Functor) or getattr(category.argument, "base", "") != "NP":
            return
        if "," in forms and "or" in forms[forms.index(",") :]:  # "Which is heavier, B1 or B2?"
            offered = leaves(body)[forms.index(",") :]
            names = re.split(r"\s*(?:,|\bor\b)\s*", " ".join(word.token.word for word in offered))
            body, fields = trees.without(body, offered) or body, fields | {"among": [*filter(None, names)]}
        if forms[1:] == ["there"]:
            yield self._about(noun, **fields)
        elif (subject := _subject_of_be(body)) and (
            ranked := superlative_in(subject, self._semantics.grammar)
        ):
            rest = [description(ranked.rest)] if ranked.rest else []
            yield self._about(noun, *rest, **fields, **self._ranking(ranked))
        elif category.slash == "/":
            yield self._about(noun, trees.applied(body, trees.asked()), **fields)
        elif ranked := superlative_in(body, self._semantics.grammar):
            rest = [description(ranked.rest)] if ranked.rest and noun else []
            yield self._about(noun or ranked.rest, *rest, **fields, **self._ranking(ranked))
        else:
            yield self._about(noun, body, **fields)


def _not_understood(text: str, advice: str) -> InvalidInput:
    return InvalidInput("question_not_understood", f"{text!r} was not understood as a question; {advice}")


def _is_open(tree: Tree) -> bool:
    """Whether it asks for more than yes or no. "When the alarm sounds, does it stop?" does not."""
    words, forms = leaves(tree), trees.forms(tree)
    if forms[0] in ("when", "where") and "," in forms and words[1].token.pos[:2] not in ("VB", "MD"):
        return False
    marks = (word for word in words if word.token.word.lower() in _QUESTION_WORDS)
    is_asking = any(target(word.category).feature == "wq" for word in marks) or forms[0] in _QUESTION_WORDS
    last = [form for form in forms if form.isalpha()][-1:]
    return is_asking or not _QUESTION_WORDS.isdisjoint(last + forms[1:2] * (words[0].token.pos == "IN"))


def _unpunctuated(tree: Tree) -> Tree:
    last = leaves(tree)[-1]
    is_mark = is_punctuation(last.category) or last.token.word in "?.!"
    return _unpunctuated(rest) if is_mark and (rest := trees.without(tree, [last])) else tree


def _noun_in(opening: Tree) -> Tree | None:
    """ "Red boxes" in "which red boxes", and "the boxes" in "how many of the boxes"."""
    if isinstance(opening, Node) and opening.children[-1].category == N:
        return opening.children[-1]
    return trees.noun_phrase_in(opening, leaves(opening)[1:])


def _subject_of_be(body: Tree) -> Tree | None:
    """The noun phrase, if the body has only that and "is"."""
    first, *rest = leaves(body)
    phrase = trees.noun_phrase_in(body, rest)
    is_copula = first.token.word.lower() in ("is", "are", "'s", "’s")
    return phrase if is_copula and phrase and len(leaves(phrase)) == len(rest) else None


def _without_gap(body: Tree) -> Tree | None:
    """ "Did the pump stop" as a clause, even where the parser left room for an object."""
    if not isinstance(body.category, Functor):
        return body
    verb = leaves(body)[-1]
    if not isinstance(verb.category, Functor) or not verb.token.pos.startswith("VB"):
        return None
    if not isinstance(body, Node) or body.children[-1] is not verb:
        return None
    return trees.applied(body.children[0], Leaf(verb.category.result, verb.token))
