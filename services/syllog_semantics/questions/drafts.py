"""Each form of question as a statement, with a placeholder where its answer would stand."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from syllog.ccg.category import Functor, N
from syllog.ccg.tree import Leaf, Tree, leaves
from syllog.lexical.morphology import lemmatise
from syllog.logic.vocabulary import SOME_LENGTH, symbol_for
from syllog.models.questions import Question, Ranking
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.discourse.words import COLOURS
from syllog_semantics.questions import shapes, trees
from syllog_semantics.questions.descriptions import ANYTHING, description, is_name, sort_of
from syllog_semantics.questions.superlatives import Superlative, superlative_in
from syllog_semantics.scoping.scales import scale_of

_TIME_NOUNS = frozenset(("time", "day", "date", "hour", "weekday"))
_KIND_NOUNS = frozenset(("kind", "type", "sort"))
_COLOUR_NOUNS = frozenset(("colour", "color"))
_STATE_NOUNS = frozenset(("status", "state", "condition"))
_PLACE_NOUNS = frozenset(("location", "position", "whereabouts"))
# "Where is it stored?" asks no more than where it is.
_RESTING = frozenset(("located", "situated", "kept", "stored", "parked", "placed", "now", "currently"))
# "Its battery level" is what its battery is at.
_GAUGES = frozenset(("level", "charge", "reading", "percentage"))
_MODALS = frozenset(("must", "may", "should", "shall", "can", "could"))
_LENGTHS = ("long", "tall", "high")


class Draft(NamedTuple):
    statement: Tree
    question: Question


class Drafter:
    """Where a question has several drafts, the first that has any answer is meant."""

    def __init__(self, grammar: Grammar, constant_of: Callable[[Tree], str]) -> None:
        self._grammar, self._tables, self._constant_of = grammar, grammar.tables, constant_of

    def about(self, phrase: Tree | None, *predicates: Tree, **fields: Any) -> Draft:
        """That the placeholder is what the phrase names, and that the predicates or clauses hold."""
        if phrase and (ranked := superlative_in(phrase, self._grammar)):
            phrase, fields = ranked.rest, self._ranking(ranked) | fields
        said = [*([description(phrase)] if phrase else []), *predicates]
        first, *clauses = (
            trees.applied(one, trees.asked()) if isinstance(one.category, Functor) else one
            for one in said or [description(trees.word(ANYTHING, N, "NN"))]
        )
        for clause in clauses:
            first = trees.coordinated(first, "and", replace(clause, category=trees.CLAUSE))
        sort = symbol_for(noun) if phrase and not is_name(phrase) and (noun := sort_of(phrase)) else ""
        return Draft(first, Question(**{"sort": sort} | fields))

    def of_question(self, tree: Tree) -> Iterator[Draft]:
        if phrase := shapes.listed(tree):
            yield self.about(phrase, wanted="count" if trees.forms(tree)[0] == "count" else "things")
        elif parts := shapes.parts(tree):
            for draft in self._of_parts(parts):
                draft.question.among = list(parts.offered)
                yield draft

    def _of_parts(self, parts: shapes.Parts) -> Iterator[Draft]:
        forms, noun, body = trees.forms(parts.opening), shapes.noun_in(parts.opening), parts.body
        if forms == ["when"] or (noun and forms[0] in ("which", "what") and sort_of(noun) in _TIME_NOUNS):
            yield from self._circumstance(body, "time")
        elif parts.preposition:
            preposition = parts.preposition.token.word.lower()
            if subject := shapes.subject_of_be(body):
                yield self.about(noun, shapes.located(subject, preposition))
            elif (clause := shapes.without_gap(body)) and (whole := shapes.modified(clause, preposition)):
                yield self.about(noun, whole, is_of_agents=forms[0] == "whom")
        elif forms == ["where"]:
            yield from self._circumstance(body, "place")
        elif forms[:2] == ["how", "many"]:
            yield from self._filling(noun, body, wanted="count")
        elif forms[0] == "how" and len(forms) == 2:
            yield from self._degree(forms[1], body)
        elif forms[:2] == ["how", "much"] and noun:
            yield from self._filling(noun, body, wanted="amount")
        elif forms[0] == "whose" and noun and isinstance(body.category, Functor):
            owner = trees.applied(trees.word("of", r"(N\N)/NP", "IN"), trees.asked())
            yield self.about(None, trees.applied(body, trees.indefinite(trees.applied(owner, noun))))
        elif forms[0] in ("which", "what", "who", "whom"):
            yield from self._thing(forms[0], noun, body)

    def _circumstance(self, body: Tree, wanted: str) -> Iterator[Draft]:
        words, forms = leaves(body), trees.forms(body)
        has_verb = words[-1].token.pos in ("VBN", "VBG", "VBD") or forms[-1] in _RESTING
        if not has_verb and (subject := shapes.subject_of_be(body)):
            yield self.about(subject, wanted=wanted)
        elif not has_verb and (subject := shapes.subject_of_be(body, ("was", "were"))):
            yield self.about(None, shapes.located(subject, "in", "was"), wanted=wanted, is_of_event=True)
        elif clause := shapes.without_gap(body):
            if forms[0] not in _MODALS:
                yield self.about(None, clause, wanted=wanted, is_of_event=True)
            for preposition in ("to", "in", "at", "on") if forms[0] in _MODALS else ():
                if wanted == "place" and (whole := shapes.modified(clause, preposition)):
                    yield self.about(None, whole)
        is_resting = wanted == "place" and forms[-1] in _RESTING and forms[0] in ("is", "are", "'s")
        if is_resting and (subject := shapes.whole_phrase(body, words[1:-1])):
            yield self.about(subject, wanted=wanted)

    def _degree(self, adjective: str, body: Tree) -> Iterator[Draft]:
        """ "How heavy is B1?", "How much does B1 weigh?", "How fast does the belt move?" """
        words, forms, verbs = leaves(body), trees.forms(body), self._tables["measure_verbs"]
        verb = lemmatise(forms[-1], "VBZ")
        scale = "" if adjective == "much" else scale_of(adjective, self._grammar)[0]
        if scale == "far" and (split := next((i for i, w in enumerate(forms) if w in ("from", "to")), 0)):
            sides = shapes.whole_phrase(body, words[1:split]), shapes.whole_phrase(body, words[split + 1 :])
            for subject, mark in (sides, sides[::-1]) if forms[0] in ("is", "are") else ():
                if subject and mark:
                    landmark = self._constant_of(mark)
                    yield self.about(subject, wanted="amount", scales=["distance"], landmark=landmark)
        elif subject := shapes.subject_of_be(body):
            yield self.about(subject, wanted="amount", scales=self._scales(scale or "expensive"))
        elif verb in verbs and (subject := shapes.whole_phrase(body, words[forms[0] in ("do", "does") : -1])):
            scale = "lasting" if verb in ("take", "last") else scale or verbs[verb]
            yield self.about(subject, wanted="amount", scales=self._scales(scale))
        elif scale and forms[0] in ("do", "does") and (subject := shapes.whole_phrase(body, words[1:-1])):
            yield self.about(subject, wanted="amount", scales=[f"{symbol_for(scale)}_{symbol_for(verb)}"])
        if adjective == "much":
            yield from self._filling(None, body, wanted="amount")
        elif scale != "far" and (clause := shapes.without_gap(body)):
            yield self.about(None, clause, wanted="amount", is_of_event=True, scales=self._scales(scale))

    def _thing(self, opening: str, noun: Tree | None, body: Tree) -> Iterator[Draft]:
        subject, sort = shapes.subject_of_be(body), sort_of(noun) if noun else ""
        words, forms = leaves(body), trees.forms(body)
        if opening == "what" and forms[0] in ("is", "are", "'s") and forms[-1] == "at":
            fields = self._attribute(sort) if noun else {"wanted": "amount"}
            if fields and (measured := shapes.whole_phrase(body, words[1:-1])):
                yield self.about(measured, **fields)
            yield from self._filling(noun, body)
        elif subject and noun and (fields := self._attribute(sort)):
            yield self.about(subject, **fields)
        elif subject and noun and sort in _KIND_NOUNS:
            kind = lemmatise(trees.forms(noun)[-1], "NNS")
            yield self.about(
                subject, wanted="kind", sort="" if kind in (sort, ANYTHING) else symbol_for(kind)
            )
        elif subject and noun and opening == "what" and is_name(subject):
            yield self.about(subject, wanted="kind", sort=symbol_for(sort))
        elif subject and not noun and is_name(subject):
            yield self.about(subject, wanted="kind", sort="")
        elif subject and not noun and opening == "what":
            yield from self._what_is(subject)
        elif subject and not noun:
            yield self.about(subject)
        else:
            if not noun and lemmatise(forms[-1], "VB") in ("weigh", "cost", "measure", "read"):
                yield from self._degree("much", body)
            yield from self._filling(noun, body, is_of_agents=opening in ("who", "whom"))

    def _what_is(self, subject: Tree) -> Iterator[Draft]:
        """ "The heaviest box", "the weight of B1", "B1's colour", "the sensor's reading"."""
        words, forms = leaves(subject), trees.forms(subject)
        fields = self._attribute(sort_of(subject))
        place = words.index(trees.head(subject))
        mark = next((index for index, word in enumerate(words[:place]) if word.token.pos == "POS"), 0)
        owned = words[place + 2 :] if forms[place + 1 : place + 2] == ["of"] else words[:mark]
        owner = shapes.whole_phrase(subject, owned) if owned else None
        if fields.get("wanted") == "amount" or (not fields and not superlative_in(subject, self._grammar)):
            yield self.about(subject, wanted="amount", scales=[])
        if sort_of(subject) in _GAUGES and place and words[place - 1].token.pos == "NN":
            part = trees.with_leaf(subject, words[place], Leaf(N, words[place - 1].token))
            yield self.about(trees.without(part, [words[place - 1]]), wanted="amount")
        if fields and owner and (place < 2 or words[place - 1].token.pos == "POS"):
            yield self.about(owner, **fields)
        elif not fields:
            yield self.about(subject)
            yield self.about(subject, wanted="kind")

    def _filling(self, noun: Tree | None, body: Tree, **fields: Any) -> Iterator[Draft]:
        """The answer is the subject of the body, or fills its gap."""
        category = body.category
        if trees.forms(body) in (["is"], ["are"]):
            return
        if not isinstance(category, Functor) or getattr(category.argument, "base", "") != "NP":
            return
        ranked = superlative_in(shapes.subject_of_be(body) or body, self._grammar)
        if trees.forms(body)[1:] == ["there"]:
            yield self.about(noun, **fields)
        elif ranked and (category.slash != "/" or shapes.subject_of_be(body)):
            rest = [description(ranked.rest)] if ranked.rest and noun else []
            yield self.about(noun or ranked.rest, *rest, **fields, **self._ranking(ranked))
        else:
            yield self.about(noun, body, **fields)
            if state := shapes.with_stranded_adjunct(body):
                yield self.about(noun, state, **fields)

    def _attribute(self, noun: str) -> dict[str, Any]:
        if scales := self._noun_scales(noun):
            return {"wanted": "amount", "scales": scales}
        if noun in _COLOUR_NOUNS or noun in _STATE_NOUNS:
            return {"wanted": "property", "values": sorted(COLOURS) if noun in _COLOUR_NOUNS else []}
        return {"wanted": "place"} if noun in _PLACE_NOUNS else {}

    def _ranking(self, found: Superlative) -> dict[str, Any]:
        ranking = Ranking(
            word=found.word,
            is_upward=found.is_upward,
            scales=self._scales(found.scale) or self._noun_scales(found.attribute),
            attribute=found.attribute,
            landmark=self._constant_of(found.landmark) if found.landmark else "",
        )
        return {"ranking": ranking}

    def _scales(self, scale: str) -> list[str]:
        """A bare "2 m" is on no one scale of length, and "long" may be of time."""
        if scale == SOME_LENGTH:
            return [*_LENGTHS, SOME_LENGTH, "lasting"]
        if scale in _LENGTHS:
            return [scale, *(("lasting",) if scale == "long" else ("tall", "high")), SOME_LENGTH]
        return [symbol_for(scale)] if scale else []

    def _noun_scales(self, noun: str) -> list[str]:
        return self._scales(self._tables["attributes"].get(noun, " ").split(" ")[1])
