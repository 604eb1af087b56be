"""A derivation as typed clauses."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from syllog.ccg.category import NP
from syllog.ccg.tree import leaves
from syllog.lexical import function_words
from syllog.lexical.units import parse_unit
from syllog.meaning.acts import SpeechAct
from syllog.meaning.clauses import Analysis, Caveat, Clause, Dependence, Link, Subordinate, Whole
from syllog.meaning.phrases import Kind, Phrase, Phrases, Role, Word, Words
from syllog.models.clauses import ClausesReply, ClausesRequest
from syllog.models.semantics import Derivation
from syllog_semantics.commands.conditions import claim_of
from syllog_semantics.commands.flattening import Flattener
from syllog_semantics.commands.misparses import is_finite, possible_verbs
from syllog_semantics.commands.predications import analysed, predication
from syllog_semantics.commands.requests import Action, Mood, Stretch, read_stretches, read_subordinate
from syllog_semantics.commands.roles import with_roles
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import read_lexemes

_ACTS = {
    Mood.COMMAND: SpeechAct.INSTRUCTION,
    Mood.PROHIBITION: SpeechAct.INSTRUCTION,
    Mood.QUESTION: SpeechAct.QUESTION,
    Mood.STATEMENT: SpeechAct.ASSERTION,
    Mood.FRAGMENT: SpeechAct.MENTION,
}
_LINKS = {
    "and": Link.AND, "or": Link.OR, "then": Link.THEN, "else": Link.ELSE, "but": Link.BUT,
    "first": Link.FIRST, ",": Link.COMMA,
}  # fmt: skip
_HUMAN_NAMES = frozenset(("@male_name", "@female_name"))
_THIRD_PERSON = ("it", "them", "they", "him", "her", "he", "she")


def analyse(request: ClausesRequest, grammar: Grammar) -> ClausesReply:
    return ClausesReply(analyses=[_Reader(request, grammar).read(one) for one in request.derivations])


class _Reader:
    def __init__(self, request: ClausesRequest, grammar: Grammar) -> None:
        self._grammar = grammar
        self._shift = request.shift
        self._wholes = {whole.start: whole for whole in request.wholes}
        self._corrections = frozenset(request.corrections)

    def read(self, derivation: Derivation) -> Analysis:
        flattener = Flattener(dict(self._words(derivation)))
        words = flattener.words(derivation.tree)
        phrases = flattener.flatten(derivation.tree)
        stretches = read_stretches(phrases, asked="?" in words[-1].text)
        return Analysis(
            words,
            tuple(self._clause(*pair) for pair in zip_longest(stretches, stretches[1:])),
            derivation.complete,
            possible_verbs(words, stretches),
            opens_with_condition=words[0].form in function_words.CONDITIONS,
            phrases=analysed(with_roles(phrases)) if derivation.tree.category == NP else (),
        )

    def _words(self, derivation: Derivation) -> Iterator[tuple[int, Words]]:
        found = leaves(derivation.tree)
        for leaf, lexeme in zip(found, read_lexemes(found, self._grammar), strict=True):
            token = leaf.token
            start, end = token.start - self._shift, token.end - self._shift
            if start < 0:
                yield token.start, (Word("", pos="VB"),)
            elif whole := self._wholes.get(start):
                yield token.start, _spelt_out(whole)
            else:
                yield token.start, (Word(token.word, lexeme.lemma, lexeme.tag, start, end),)

    def _clause(self, stretch: Stretch, following: Stretch | None) -> Clause:
        words = tuple(stretch.words)
        is_command = stretch.mood is Mood.COMMAND
        actions = _with_shared_object(stretch.actions, following) if is_command else stretch.actions
        opener = stretch.phrases[0]
        is_embedded_question = stretch.mood is Mood.QUESTION and all(word.text != "?" for word in words)
        return Clause(
            _ACTS[stretch.mood],
            words,
            is_denied=stretch.mood is Mood.PROHIBITION,
            links=self._links(stretch, words),
            predications=tuple(predication(action, self._corrections) for action in actions),
            subordinates=tuple(map(self._subordinate, stretch.subordinates)),
            topics=analysed(stretch.topics),
            nouns=_nouns(stretch.phrases) if not is_command or following else (),
            addressee=self._addressee(stretch),
            caveat=None if is_command else _caveat(stretch, words),
            verbs=tuple(phrase.head for phrase in stretch.phrases if phrase.kind is Kind.VERB),
            is_finite=is_finite(stretch),
            is_empty=all(
                one.is_aside or one.kind in (Kind.COMMA, Kind.CONJUNCTION) for one in stretch.phrases
            ),
            may_continue=bool(stretch.links & {"and", "then", "or"})
            or opener.kind is Kind.VERB
            or is_embedded_question,
        )

    def _links(self, stretch: Stretch, words: Words) -> frozenset[Link]:
        links = {_LINKS.get(form, Link.OTHER) for form in stretch.links}
        if stretch.links & function_words.CONTRASTS:
            links.add(Link.INSTEAD)
        if words[-1].form in ("first", "beforehand"):
            links.add(Link.FIRST)
        if any(word.start in self._corrections for word in words[:2]):
            links = links - {Link.OR} | {Link.CORRECTION}
        return frozenset(links)

    def _subordinate(self, phrase: Phrase) -> Subordinate:
        relation = phrase.relation
        is_perfect = any(part.feature == "pt" for part in phrase.inner)
        is_sequence = relation in ("before", "after", "upon") or (relation in ("once", "when") and is_perfect)
        steps = read_subordinate(phrase) if is_sequence else []
        if steps:
            dependence = Dependence.LATER if relation == "before" else Dependence.EARLIER
        elif relation in function_words.CONDITIONS:
            dependence = Dependence.CONDITION
        elif relation in function_words.EXPLANATIONS:
            dependence = Dependence.REASON
        else:
            dependence = Dependence.AVOIDED if relation == "without" else Dependence.OTHER
        return Subordinate(
            dependence,
            replace(phrase, inner=()),
            tuple(predication(step, self._corrections) for step in steps),
            claim_of(phrase) if relation in function_words.CONDITIONS else (),
            is_impersonal=any(form in function_words.WEATHER for form in phrase.forms),
            nouns=_nouns(phrase.inner),
            has_pronoun=phrase.inner[0].kind is Kind.WORD
            or any(one in _THIRD_PERSON for one in phrase.forms),
        )

    def _addressee(self, stretch: Stretch) -> Phrase | None:
        """The "Sarah" of "Sarah, could you ...": a known thing's name, or one that people have."""
        for topic in analysed(stretch.topics):
            first = topic.words[0]
            is_human = not _HUMAN_NAMES.isdisjoint(self._grammar.classes.get(first.form, ()))
            if first.kind or is_human or (first.form in function_words.TITLES and topic.words[1:]):
                return topic
        return None


def _spelt_out(whole: Whole) -> Words:
    if whole.kind:
        return (Word(whole.text, whole.kind, "NNP", whole.start, whole.end, whole.kind),)
    return tuple(
        Word(part[0], part[0].lower(), _tag(part[0]), whole.start + part.start(), whole.start + part.end())
        for part in re.finditer(r"[^\s%°]+|\S", whole.text)
    )


def _tag(part: str) -> str:
    return "NNS" if len(part) > 1 and parse_unit(part) else "CD"


def _nouns(phrases: Sequence[Phrase]) -> Phrases:
    nouns = (phrase for phrase in with_roles(phrases) if phrase.kind is Kind.NOUN)
    return analysed(one if one.relation else replace(one, role=Role.OBJECT) for one in nouns)


def _with_shared_object(actions: list[Action], following: Stretch | None) -> list[Action]:
    """Adds the readings of "wash" in "wash and dry the cup"."""
    action = actions[0]
    if action.phrases or not following or not following.actions or not following.links & {"and", ","}:
        return actions
    shared = following.actions[0].phrases
    objects = tuple(
        one for one in shared if one.role is Role.OBJECT or (one.on_noun and one.role != Role.GOAL)
    )
    return actions + [replace(action, phrases=phrases) for phrases in (shared, objects) if objects]


def _caveat(stretch: Stretch, words: Words) -> Caveat | None:
    forms = [word.form for word in words]
    for form, after in pairwise([*forms, ","]):
        if form in ("not", "n't", "never") and (after == "whatever" or not after[:1].isalnum()):
            return Caveat.OPEN_NEGATION
    if stretch.mood is Mood.PROHIBITION:
        return None
    if any(one.kind is Kind.VERB and one.head.lemma in function_words.REPORTING for one in stretch.phrases):
        return Caveat.REPORT
    opener = next((form for form in forms if form.isalpha() and form not in function_words.LINKS), "")
    is_inverted_if = stretch.mood is Mood.QUESTION and opener in ("should", "were", "had")
    is_denial = stretch.mood is Mood.FRAGMENT and not function_words.NEGATIONS.isdisjoint(forms)
    is_limit = is_inverted_if or is_denial or not function_words.RESTRICTIONS.isdisjoint(forms)
    return Caveat.LIMIT if is_limit else None
