"""Decides which modifiers may be dropped. One that no licence covers is opaque: it matches only itself.

"The ramp is potentially blocked" puts the blocking in a world of its own, which is named after its opaque
modifiers. "A suspected leak" is one predicate, which says nothing of leaks.
"""

import hashlib
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field

from syllog.logic.terms import (
    App,
    Const,
    Term,
    Var,
    children,
    conjuncts,
    constants,
    name_of,
    predicate_of,
    source_of,
)
from syllog.logic.times import AT_TIME, is_time
from syllog.logic.vocabulary import FUTURE, NOW, OBJECT, PAST
from syllog.meaning.markers import Marker
from syllog_semantics.composition.licences import Effect, Host
from syllog_semantics.scoping.modifiers import Modifiers, Word, predication_of
from syllog_semantics.scoping.survey import Survey
from syllog_semantics.scoping.word_keys import ANY, CIRCUMSTANCES, keys_of, kinds_of

_NO_KEYS: frozenset[str] = frozenset((ANY,))
MODALS = (Host.DUTY, Host.PERMISSION, Host.ABILITY)
_GOVERNED = {"@obliging": Host.DUTY, "@permitting": Host.PERMISSION, "@enabling": Host.ABILITY}
_NOT_INDEFINITE = ("the", "every", "any", "no")
_LONGEST_NAME = 3  # words of a modifier that its predicate spells out


@dataclass(slots=True)
class Ruling:
    """What the licences say of one clause's modifiers."""

    host: Host
    opaque: list[Word] = field(default_factory=list)
    confining: list[Word] = field(default_factory=list)
    localising: list[Word] = field(default_factory=list)


class Licensing:
    def __init__(self, term: Term, survey: Survey) -> None:
        self._survey, self._grammar = survey, survey.grammar
        self._index = Modifiers(term)
        self._rulings: dict[Term, Ruling] = {}

    def of_clause(self, event: Term) -> Ruling:
        if (ruling := self._rulings.get(event)) is None:
            ruling = self._rulings[event] = Ruling(self._host(event))
            head, modifiers = self._head_and_modifiers(event, ruling.host)
            for word in (*modifiers, *self._strayed(event, ruling.host)):
                effect = self._effect(word, head, ruling.host)
                if effect is None:
                    ruling.opaque.append(word)
                elif effect is not Effect.DROPS:
                    (ruling.confining if effect is Effect.CONFINES else ruling.localising).append(word)
        return ruling

    def of_predication(self, noun: Term) -> list[Word]:
        """The opaque modifiers of "is a nurse". A noun has no occasions, so confining ones count too."""
        if predication_of(noun) not in self._index.worlds:
            return []
        ruling = self.of_clause(predication_of(noun))
        return [*ruling.opaque, *ruling.confining]

    def of_thing(self, thing: Term) -> list[Word]:
        """The opaque modifiers of a noun."""
        words = self._index.words.get(thing, ())
        if len(words) < 2 and Marker.NAME not in self._index.markers.get(thing, ()):
            return []
        head = self.noun(thing)
        return [
            word
            for word in words
            if word is not head and not _is_noun(word) and self._effect(word, head, Host.THING) is None
        ]

    def noun(self, thing: Term) -> Word | None:
        words = [word for word in self._index.words.get(thing, ()) if word.object is None]
        nouns = [word for word in words if _is_noun(word)]
        if not nouns and Marker.NAME in self._index.markers.get(thing, ()):
            return None
        return max(nouns or words, key=lambda word: word.source.start, default=None)

    def keys(self, word: Word | None, is_governor: bool = False) -> Set[str]:
        if word is None:
            return _NO_KEYS
        if word.symbol == "at" and not word.source.lemma:  # a noun phrase used as an adverb: "next week"
            return {ANY, "+unheard", "@checked"}
        if word.object is not None and not is_governor:
            return {ANY, word.symbol, *self._grammar.relations.get(word.symbol, ())}
        return keys_of(word.symbol, word.source.lemma, word.source.tag, self._grammar)

    def is_sealed(self, world: Term) -> bool:
        """Who is afraid to lift a full drum need not be afraid to lift a drum."""
        governor = self._governor(world)
        if governor is None or governor.source.is_vouched:
            return governor is not None and not governor.source.lemma  # "lifting full drums is risky"
        if any(word.symbol == "purpose" for word in self._index.words.get(world, ())):
            return False
        return self._effect(governor, None, Host.CLAUSE) is None

    def circumstances(self, thing: Term) -> list[Word]:
        """What the parser hung on a noun, though it says when the clause holds: "a gate in an emergency"."""
        return [
            word
            for word in self._index.words.get(thing, ())
            if word.object is not None
            and "@circumstantial" in self.keys(word)
            and not CIRCUMSTANCES.isdisjoint(self._object_keys(word.object))
        ]

    def is_unreal(self, thing: Term) -> bool:
        """Whether an indefinite belongs to a claim that is opaque or confined, and so need not exist."""
        event = self.event_of(thing)
        if event is None and self._is_of_a_kind(thing):
            return True
        if event is None:
            events = self.events_of(thing)
            event = next((event for event in events if self._survey.has(Marker.EXISTENCE, event)), None)
        if event is None:
            return False
        ruling = self.of_clause(event)
        if ruling.host in MODALS:
            return False
        is_open = ruling.host is Host.FUTURE or (ruling.host is Host.HABIT and self.is_dynamic(event))
        if is_open and "@passing" in self.keys(self.noun(thing)):
            return True
        is_outside = self._survey.relations.get(thing, OBJECT) == OBJECT
        return is_outside and bool(ruling.opaque or (ruling.confining and ruling.host is Host.LOCATION))

    def _is_of_a_kind(self, subject: Term) -> bool:
        """ "Smoke sets the alarm off" and "a red light means danger" do not say that there is any."""
        survey = self._survey
        if not survey.has(Marker.HABIT, subject) or survey.has(Marker.EPISODE, subject):
            return False
        events = self.events_of(subject)
        if any("@signifying" in self.keys(verb) for event in events for verb in self._verb(event)):
            return True
        is_lasting = all(self.of_clause(event).host is not Host.RESULT for event in events)
        return (
            is_lasting and "@passing" in self.keys(self.noun(subject)) and not self.presents(subject, False)
        )

    def presents(self, subject: Term, is_restricted: bool) -> bool:
        """ "Beds are available" and "doors are open" are about some. "Wet doors are locked" is a rule."""
        for event in self.events_of(subject):
            ruling = self.of_clause(event)
            if self._index.worlds.get(event) or ruling.confining:
                continue
            keys = self.keys(self._head_and_modifiers(event, ruling.host)[0])
            participle = self._survey.marked.get((Marker.PASSIVE, event), (event,))[-1]
            is_passing = ruling.host is Host.STATE and "@transient" in keys
            is_passing |= "@transient" in self._grammar.kinds.get(name_of(participle), ())
            is_known = "%noun" in self.keys(self.noun(subject))
            is_presenting = "@presenting" in (
                keys if participle is event else self._grammar.kinds.get(name_of(participle), ())
            )
            if (is_passing and is_known and not is_restricted) or is_presenting:
                return True
        return False

    def is_supposed(self, noun: str) -> bool:
        """In "in a fire, keep away from the fire", the fire is only the one that was supposed."""
        if sum(word.symbol == noun for words in self._index.words.values() for word in words) < 2:
            return False
        return any(
            word.object is not None
            and self._is_indefinite(word.object)
            and (head := self.noun(word.object)) is not None
            and head.symbol == noun
            for event in self._index.worlds
            for ruling in [self.of_clause(event)]
            if ruling.host is not Host.EVENT
            for word in (*ruling.opaque, *ruling.confining)
        )

    def events_of(self, subject: Term) -> list[Term]:
        return [event for event, who in self._survey.subjects.items() if who == subject]

    def predicate_keys(self, subject: Term) -> set[str]:
        """Of the verbs and adjectives that it is the subject of."""
        heads = (self._head_and_modifiers(e, self.of_clause(e).host)[0] for e in self.events_of(subject))
        return {key for head in heads for key in self.keys(head)}

    def event_of(self, thing: Term) -> Term | None:
        """The event of which a thing is an object, with or without a preposition."""
        host = self._survey.hosts.get(thing)
        return host if host in self._index.worlds and self._survey.subjects.get(host) != thing else None

    def signature(self, modifiers: Sequence[Word]) -> str:
        """The same for the same modifiers. Names and definites are left to the formula, which has them."""
        words = sorted(word.symbol.strip("_") for word in modifiers)
        inside = sorted(symbol for word in modifiers for symbol in self._words_of_object(word.object, set()))
        return _spelt(words + inside)

    def terms_of(self, event: Term) -> str:
        """The signature of all that narrows a duty, a permission or an ability."""
        ruling = self.of_clause(event)
        patient = self._survey.marked.get((OBJECT, event), (event,))[0]
        if ruling.host is not Host.PERMISSION or patient == event or not self._is_indefinite(patient):
            return self.signature(ruling.confining)
        narrowing = [word for word in self._index.words.get(patient, ()) if word is not self.noun(patient)]
        return self.signature(list(dict.fromkeys([*ruling.confining, *narrowing])))

    def is_planned(self, event: Term) -> bool:
        """ "Is leaving tomorrow" and "is leaving next week" do not say what is going on."""
        for word in self._index.words.get(event, ())[1:]:
            if word.object is None:
                said = [word.symbol] if word.symbol != "next" else []
            elif word.symbol == "in" and self._is_duration(word.object):
                return True
            elif word.symbol in ("at", "on", AT_TIME) and "@period" in (
                keys := self._object_keys(word.object)
            ):
                said = [*keys, *(inner.symbol for inner in self._index.words.get(word.object, ()))]
            else:
                continue
            if any("@ahead" in self._grammar.kinds.get(symbol, ()) for symbol in said):
                return True
        return False

    def _is_duration(self, thing: Term) -> bool:
        restrictor = self._index.restrictors.get(thing)
        return restrictor is not None and "lasting" in constants(restrictor)

    def is_intermittent(self, event: Term) -> bool:
        return any("@now_and_then" in self.keys(word) for word in self._index.words.get(event, ())[1:])

    def is_place(self, thing: Term) -> bool:
        return "@tangible" in self._object_keys(thing)

    def signature_of_clause(self, clause: Term) -> str:
        return _spelt(sorted(self._symbols(clause)))

    def _words_of_object(self, thing: Term | None, seen: set[Term]) -> Iterator[str]:
        if thing is None or thing in seen:
            return
        seen.add(thing)
        if thing in self._index.restrictors:
            yield from self._symbols(self._index.restrictors[thing]) if self._is_indefinite(thing) else ()
        elif thing in self._index.worlds or thing not in self._index.clauses:
            for word in filter(None, (self._index.qualities.get(thing), *self._index.words.get(thing, ()))):
                yield word.symbol
                yield from self._words_of_object(word.object, seen)
            yield from self._words_of_object(self._survey.marked.get((OBJECT, thing), (None,))[0], seen)
        else:
            yield from self._symbols(self._index.clauses[thing])

    def _symbols(self, term: Term) -> Iterator[str]:
        if type(term) is App and predicate_of(term) == Marker.QUANTIFIER:
            restrictor, scope = term.arguments
            if type(restrictor) is Const or all(map(self._is_indefinite, map(Var, _bound(scope)))):
                yield from self._symbols(restrictor)
            yield from self._symbols(scope)
        elif type(term) is Const:
            yield from [term.name] if term.source and not term.source.is_vouched else ()
        else:
            for child in children(term):
                yield from self._symbols(child)

    def _is_indefinite(self, thing: Term) -> bool:
        markers = self._index.markers.get(thing, {})
        is_referring = Marker.NAME in markers or Marker.PRONOUN in markers
        return not is_referring and markers.get(Marker.DETERMINER) not in _NOT_INDEFINITE

    def _governor(self, world: Term) -> Word | None:
        """The word whose world it is: "believes", "can", or the "safe" of "safe to touch"."""
        if words := self._index.words.get(world):
            return words[0]
        said = (*self._index.qualities.values(), *(w for words in self._index.words.values() for w in words))
        return next((word for word in said if word.object == world), None)

    def _host(self, event: Term) -> Host:
        survey = self._survey
        is_tensed = any(survey.has(tense, event) for tense in (NOW, PAST, FUTURE, Marker.UNTENSED))
        for world in () if is_tensed else self._index.worlds.get(event, ())[-1:]:
            if (governor := self._governor(world)) is None:
                return Host.DUTY if world in self._index.universal else Host.PERMISSION
            for kind in _GOVERNED.keys() & self.keys(governor, is_governor=True):
                return _GOVERNED[kind]
        if event not in survey.subjects:
            is_role = event in self._index.worlds and survey.tenses != {PAST}
            return Host.ROLE if is_role else Host.EVENT
        if survey.has(Marker.STATE, event):
            is_placed = survey.has(Marker.EPISODE, survey.subjects[event])
            is_placed |= Marker.SILENT in self._index.markers.get(event, ()) and self._is_placed(event)
            return Host.LOCATION if is_placed and event not in self._index.qualities else Host.STATE
        if survey.has(Marker.PROGRESSIVE, event) or any(v.source.tag == "VBG" for v in self._verb(event)):
            return Host.FUTURE if survey.has(FUTURE, event) else Host.EVENT
        is_present = survey.has(NOW, event) and not survey.has(Marker.FORMERLY, event)
        if participle := survey.marked.get((Marker.PASSIVE, event)):
            is_state = "@transient" in self._grammar.kinds.get(name_of(participle[1]), ())
            if is_present or is_state:
                return Host.RESULT
        return Host.FUTURE if survey.has(FUTURE, event) else Host.HABIT if is_present else Host.EVENT

    def _is_placed(self, state: Term) -> bool:
        """In "is adjacent to the barn", the adjective is part of a preposition."""
        return any("@locative" in self.keys(word) for word in self._index.words.get(state, ())[:1])

    def _head_and_modifiers(self, event: Term, host: Host) -> tuple[Word | None, list[Word]]:
        words = self._index.words.get(event, [])
        if quality := self._index.qualities.get(event):
            return quality, words
        if not self._survey.has(Marker.STATE, event):
            is_verbless = event in self._index.worlds and event not in self._survey.subjects
            return (None, words) if is_verbless or not words else (words[0], words[1:])
        if self._survey.has(Marker.EXISTENCE, event) or host is Host.STATE:
            return None, words
        # In "is in the bay at night", the first phrase after the verb is the predicate.
        subject = self.noun(self._survey.subjects[event])
        after = [word for word in words if subject is None or word.source.start >= subject.source.end]
        head = min(after or words, key=lambda word: (word.object is None, word.source.start), default=None)
        return head, [word for word in words if word is not head]

    def _strayed(self, event: Term, host: Host) -> Iterator[Word]:
        """The phrases on the clause's objects that may as well belong to the clause."""
        if host is Host.EVENT:
            return
        things = [word.object for word in self._index.words.get(event, ()) if word.object]
        things += self._survey.marked.get((OBJECT, event), ())[:1]
        if self._survey.has(Marker.EXISTENCE, event):
            things.append(self._survey.subjects[event])
        elif self._survey.has(Marker.PASSIVE, event):
            things = [thing for thing in things if thing != self._survey.subjects[event]]
        elif host is Host.ROLE:
            things.append(Var(name_of(event).removesuffix("'")))
        for thing in things:
            if thing not in self._index.restrictors:
                continue
            yield from (circumstances := self.circumstances(thing))
            is_loose = (
                host in (Host.HABIT, *MODALS) and self._is_indefinite(thing) and not self._is_stative(event)
            )
            for word in self._index.words.get(thing, ()):
                if word.object is not None and word not in circumstances:
                    things += [word.object] if word.object not in things else []
                    yield from [word] if is_loose and "@locative" in self.keys(word) else ()

    def is_dynamic(self, event: Term) -> bool:
        """Whether its simple present tells of a habit. That of "own" or "contain" tells how things are."""
        return any(verb.source.tag.startswith("VB") for verb in self._verb(event)) and not self._is_stative(
            event
        )

    def _verb(self, event: Term) -> list[Word]:
        return self._index.words.get(event, [])[:1]

    def _is_stative(self, event: Term) -> bool:
        return any("@stative" in self.keys(verb) for verb in self._verb(event))

    def _effect(self, word: Word, head: Word | None, host: Host) -> Effect | None:
        keys = self.keys(word, host is Host.CLAUSE)
        if word.source.is_vouched and (word.object is None or "@checked" not in keys):
            return Effect.DROPS
        its_object, its_head = self._object_keys(word.object), self.keys(head)
        if "%silent" in its_object:  # the word belongs to a measure or a fixed phrase
            return Effect.DROPS
        for licence in self._grammar.licences[host]:
            if licence.covers(keys, its_object, its_head):
                return licence.effect
        return None

    def _object_keys(self, thing: Term | None) -> Set[str]:
        if thing is None:
            return {"%none"}
        if type(thing) is not Var:
            return {ANY, *kinds_of("%name", self._grammar)}
        if thing not in self._index.restrictors and not self._index.markers.get(thing):
            verb = self._index.qualities.get(thing) or next(iter(self._index.words.get(thing, ())), None)
            return {"%clause", *self.keys(verb), *["%past"] * (PAST in self._survey.tenses)}
        markers, noun = self._index.markers.get(thing, {}), self.noun(thing)
        keys = set(self.keys(noun))
        for word in self._index.words.get(thing, ()):  # "in simulation mode"
            keys |= {"@representation"} & self.keys(word) if "@occasion" in keys else set()
        if is_time(name := markers.get(Marker.NAME, "")) or (thing in self._index.numbers and noun is None):
            return {ANY, "@period", name}
        if noun is None and markers.keys() == {Marker.SILENT}:
            return {"%silent"}
        if "%place" in keys and markers.get(Marker.DETERMINER) == "the":  # "in the study"
            keys = keys - {"@occasion"} | {"@tangible"}
        if Marker.AMOUNT in markers:
            keys.add("%amount")
        elif noun is None:
            listed = CIRCUMSTANCES.intersection(self._grammar.kinds.get(name, ()))
            keys |= listed or kinds_of("%name" if name else "%pronoun", self._grammar)
        return keys


def _is_noun(word: Word) -> bool:
    return word.object is None and word.source.tag.startswith("NN")


def _bound(function: Term) -> tuple[str, ...]:
    return getattr(function, "variables", ())[:1]


def _spelt(words: list[str]) -> str:
    if len(words) <= _LONGEST_NAME:
        return "_".join(words)
    return f"{words[0]}_{hashlib.sha256(' '.join(words).encode()).hexdigest()[:8]}"


def is_given_by(part: Term, words: Sequence[Word]) -> bool:
    """Whether a part of a restrictor holds one of the words, outside the nouns that it relates."""
    if type(part) is App and predicate_of(part) == Marker.QUANTIFIER:
        return any(is_given_by(inner, words) for inner in conjuncts(children(part.arguments[1])[0]))
    source = source_of(part)
    return any(word.source is source for word in words) or any(is_given_by(c, words) for c in children(part))
