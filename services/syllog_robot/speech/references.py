"""What "it", "them", "him" and "there" stand for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from syllog.ccg.tree import Token
from syllog_robot.catalogue.senses import ActionClass, members_for
from syllog_robot.matching.knowledge import PEOPLE, Being, Knowledge
from syllog_robot.speech import words
from syllog_robot.speech.clauses import Action
from syllog_robot.speech.nouns import noun_of
from syllog_robot.speech.phrases import Kind, Phrase, single, spelling
from syllog_robot.speech.roles import GOAL, OBJECT, PATH, PLACE, SOURCE

_PLURAL = ("them", "they", "these", "those", "both")
_WORKED = ("open", "close", "lock", "unlock", "switch", "start")


@dataclass(frozen=True)
class Mention:
    phrase: Phrase  # with its modifiers as `inner`
    turn: int  # which clause
    action: ActionClass | None = None

    @property
    def is_object(self) -> bool:
        return self.phrase.role == OBJECT


@dataclass
class Discourse:
    knowledge: Knowledge
    mentions: list[Mention] = field(default_factory=list)
    turn: int = 0

    def note(self, nouns: Sequence[Phrase], action: ActionClass | None = None) -> None:
        """The nouns of one clause."""
        self.turn += 1
        for phrase in nouns:
            is_referent = phrase.kind is Kind.NOUN and noun_of(phrase).head
            if is_referent and phrase.word not in words.ANAPHORS | words.SPEAKERS | {"i", "we"}:
                self.mentions.append(Mention(phrase, self.turn, action))

    def resolved(self, action: Action) -> Action:
        """A pronoun for several things becomes their coordination."""
        phrases: list[Phrase] = []
        for phrase in action.phrases:
            found = self._referents(phrase, action, phrases) if phrase.kind is Kind.NOUN else []
            for index, referent in enumerate(found or [phrase]):
                if index:
                    phrases.append(single(Kind.CONJUNCTION, Token("and", start=-1)))
                phrases.append(referent)
        return replace(action, phrases=tuple(phrases))

    def antecedent(self, token: Token) -> list[Phrase]:
        """For a pronoun outside any action, as in a guard."""
        return [mention.phrase for mention in self._choose(spelling(token), OBJECT, (), [])]

    def last_object(self) -> Phrase | None:
        return next(
            (one.phrase for one in reversed(self.mentions) if one.is_object and one.turn == self.turn), None
        )

    def _referents(self, phrase: Phrase, action: Action, before: Sequence[Phrase]) -> list[Phrase]:
        word = phrase.words[-1]
        if word not in words.ANAPHORS or noun_of(phrase).label:
            return []
        classes = [member.action for member in members_for(action.verb) if not member.is_loose]
        found = self._choose(word, phrase.role, classes, [one.head for one in before])
        if word in ("one", "ones", "some"):
            return [_with_noun(phrase, mention.phrase) for mention in found[-1:]]
        return [
            replace(phrase, tokens=one.tokens, head=one.head, inner=one.inner, pronoun=phrase.tokens[-1])
            for one in (mention.phrase for mention in found)
        ]

    def _choose(
        self, word: str, role: str, classes: Sequence[ActionClass], taken: Sequence[Token]
    ) -> list[Mention]:
        options = [one for one in self.mentions if one.phrase.head not in taken and self._agrees(word, one)]
        best = max(options, key=lambda one: self._salience(word, role, classes, one), default=None)
        if best is None:
            return []
        fellows = [one for one in options if one.turn == best.turn and one.phrase.role == best.phrase.role]
        if word not in _PLURAL:
            return [best]
        if len(fellows) == 1 and not self._is_plural(best):  # "pick up the cup, grab the plate and wash them"
            fellows = [one for one in options if one.is_object and one.action is best.action] or fellows
        return list({one.phrase.head: one for one in fellows}.values())

    def _is_plural(self, mention: Mention) -> bool:
        return mention.phrase.head.pos in ("NNS", "NNPS") or mention.phrase.word in words.UNIVERSALS

    def _agrees(self, word: str, mention: Mention) -> bool:
        being = self.knowledge.being(mention.phrase)
        if word in ("him", "her", "he", "she"):
            return being in (*PEOPLE, Being.UNKNOWN) or len(mention.phrase.tokens) == 1
        if word == "there":
            return being not in PEOPLE
        return word in _PLURAL or being is not Being.PERSON

    def _salience(
        self, word: str, role: str, classes: Sequence[ActionClass], mention: Mention
    ) -> tuple[float, ...]:
        phrase, earlier = mention.phrase, mention.action
        is_place = phrase.role in (GOAL, PLACE, SOURCE)
        if word in ("him", "her", "he", "she"):
            return self.knowledge.being(phrase) in PEOPLE, mention.turn, mention.is_object
        if word == "there":
            return is_place, mention.turn, phrase.role == GOAL
        is_held = mention.is_object and bool(earlier and earlier.handles)
        agrees = self._is_plural(mention) == (word in _PLURAL) or word in ("one", "ones", "some")
        if word in _PLURAL:
            peers = [
                one for one in self.mentions if one.turn == mention.turn and one.phrase.role == phrase.role
            ]
            agrees |= len(peers) > 1 or self.knowledge.being(phrase) in PEOPLE
        else:
            agrees &= self.knowledge.being(phrase) is not Being.NAME
        if role in (GOAL, PATH, PLACE, SOURCE):
            return agrees, not is_held, mention.turn, is_place
        if any(one.handles for one in classes):
            is_fixed = bool(earlier and earlier.name in _WORKED)
            return agrees, mention.is_object and not is_fixed, mention.turn, mention.is_object
        if any(one.name in _WORKED for one in classes):
            undoes = (
                bool(earlier) and any(_are_opposite(one, earlier) for one in classes) and mention.is_object
            )
            is_appliance = self.knowledge.is_a(noun_of(phrase).word, words.APPLIANCES)
            return (
                agrees,
                earlier is None and mention.turn == self.turn,  # "if the window is closed, open it"
                undoes,
                is_appliance,
                mention.turn,
                is_place and bool(earlier and earlier.name == "put"),
                mention.is_object,
            )
        # A thing that was carried to a place is still the topic; a place that was gone to with a tool is new.
        is_named_place = is_place and bool(
            noun_of(phrase).label or self.knowledge.is_a(phrase.word, words.AREAS)
        )
        return agrees, not is_named_place, mention.turn, mention.is_object


def _are_opposite(one: ActionClass, other: ActionClass | None) -> bool:
    return other is not None and (one.opposite == other.name or other.opposite == one.name or one is other)


def _with_noun(phrase: Phrase, antecedent: Phrase) -> Phrase:
    """ "The blue one" as "the blue cup"."""
    noun = noun_of(antecedent)
    common = noun.head[: len(noun.head) - len(noun.label)] or noun.head
    kept = phrase.tokens if len(phrase.tokens) == 1 else phrase.tokens[:-1]
    return replace(phrase, tokens=kept + common, head=common[-1], pronoun=phrase.tokens[-1])
