"""What "it", "them", "him" and "there" stand for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from syllog.lexical import function_words
from syllog.meaning.phrases import (
    Kind,
    Noun,
    Phrase,
    Phrases,
    Role,
    Word,
    words_of,
)
from syllog.models.robot import MAX_STEPS
from syllog_robot import vocabulary
from syllog_robot.catalogue.senses import Action, ActionClass, members_for
from syllog_robot.matching.knowledge import PEOPLE, Being, Knowledge

_PLURAL = ("them", "they", "these", "those", "both")
_PERSONAL = ("it", "they", "them", "he", "she", "him")
_WORKED = ("open", "close", "lock", "unlock", "switch", "start")


@dataclass(frozen=True)
class Mention:
    phrase: Phrase  # with its modifiers as `inner`
    turn: int  # which clause
    action: ActionClass | None = None

    @property
    def is_object(self) -> bool:
        return self.phrase.role == Role.OBJECT


@dataclass
class Discourse:
    knowledge: Knowledge
    mentions: list[Mention] = field(default_factory=list)
    turn: int = 0
    earlier_turns: int = 0  # how many of the clauses were said before this utterance

    @property
    def own_mentions(self) -> list[Mention]:
        return [one for one in self.mentions if one.turn > self.earlier_turns]

    def note(self, nouns: Sequence[Phrase], action: ActionClass | None = None) -> None:
        """The nouns of one clause."""
        self.turn += 1
        for phrase in nouns:
            is_id = phrase.role is Role.OBJECT and phrase.noun.identifier  # "scan three twelve"
            is_referent = phrase.kind is Kind.NOUN and (phrase.noun.head or is_id)
            if is_referent and phrase.form not in function_words.ANAPHORS | function_words.SPEAKERS | {
                "i",
                "we",
            }:
                self.mentions.append(Mention(phrase, self.turn, action))
            for owner, mark in pairwise(phrase.words):  # "find Ann's keys and take them to her"
                if mark.pos == "POS" and owner.pos == "NNP":
                    noun = Noun((owner,), is_name=True)
                    self.mentions.append(
                        Mention(Phrase(Kind.NOUN, (owner,), owner, role=Role.OF, noun=noun), self.turn)
                    )

    def resolved(self, action: Action) -> list[Action]:
        """With each pronoun's antecedent in its place. One for several things makes an action for each."""
        rows: list[Phrases] = [()]
        for phrase in action.phrases:
            found = self._referents(phrase, action, rows[0]) if phrase.kind is Kind.NOUN else []
            rows = [(*row, one) for row in rows for one in found or [phrase]][: MAX_STEPS + 1]
        return [replace(action, phrases=row) for row in rows]

    def antecedent(self, token: Word) -> list[Phrase]:
        """For a pronoun outside any action, as in a guard."""
        return [mention.phrase for mention in self._choose(token.form, Role.OBJECT, (), [])]

    def spelt_out(self, word: Word) -> list[Word]:
        """A pronoun as the words of what it stands for."""
        words: list[Word] = []
        for phrase in self.antecedent(word) if word.form in _PERSONAL and not word.kind else ():
            words += [Word("and")] * bool(words) + [*phrase.words, *words_of(phrase.inner)]
        return words or [word]

    def last_object(self) -> Phrase | None:
        return next(
            (one.phrase for one in reversed(self.own_mentions) if one.is_object and one.turn == self.turn),
            None,
        )

    def _referents(self, phrase: Phrase, action: Action, before: Sequence[Phrase]) -> list[Phrase]:
        word = phrase.forms[-1]
        if word not in function_words.ANAPHORS or phrase.noun.label or phrase.head.kind:
            return []
        if phrase.noun.numeral and not phrase.noun.head and (phrase.relation or phrase.words[1:]):
            return []  # "to one", "twenty one"
        classes = [member.action for member in members_for(action.verb) if not member.is_loose]
        found = self._choose(word, phrase.role, classes, [one.head for one in before])
        if word in ("one", "ones", "some"):
            return [_with_noun(phrase, mention.phrase) for mention in found[-1:]]
        return [
            replace(
                phrase,
                words=one.words,
                head=one.head,
                noun=one.noun,
                inner=one.inner,
                pronoun=phrase.words[-1],
            )
            for one in (mention.phrase for mention in found)
        ]

    def _choose(
        self, word: str, role: Role, classes: Sequence[ActionClass], taken: Sequence[Word]
    ) -> list[Mention]:
        options = [one for one in self.mentions if one.phrase.head not in taken and self._agrees(word, one)]
        options = [one for one in options if one.turn > self.earlier_turns] or options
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
        return mention.phrase.noun.is_plural or mention.phrase.form in function_words.UNIVERSALS

    def _agrees(self, word: str, mention: Mention) -> bool:
        being = self.knowledge.being(mention.phrase)
        if word in ("him", "her", "he", "she"):
            return being in (*PEOPLE, Being.UNKNOWN) or len(mention.phrase.words) == 1
        if word == "there":
            return being not in PEOPLE
        return word in _PLURAL or being is not Being.PERSON

    def _salience(
        self, word: str, role: Role, classes: Sequence[ActionClass], mention: Mention
    ) -> tuple[float, ...]:
        phrase, earlier = mention.phrase, mention.action
        is_place = phrase.role in (Role.GOAL, Role.PLACE, Role.SOURCE)
        if word in ("him", "her", "he", "she"):
            return self.knowledge.being(phrase) in PEOPLE, mention.turn, mention.is_object
        if word == "there":
            return is_place, mention.turn, phrase.role == Role.GOAL
        is_held = mention.is_object and bool(earlier and earlier.handles)
        agrees = self._is_plural(mention) == (word in _PLURAL) or word in ("one", "ones", "some")
        if word in _PLURAL:
            peers = [
                one for one in self.mentions if one.turn == mention.turn and one.phrase.role == phrase.role
            ]
            agrees |= len(peers) > 1 or self.knowledge.being(phrase) in PEOPLE
        else:
            agrees &= self.knowledge.being(phrase) is not Being.NAME
        if role in (Role.GOAL, Role.PATH, Role.PLACE, Role.SOURCE):
            return agrees, not is_held, mention.turn, is_place
        if any(one.handles for one in classes):
            is_fixed = bool(earlier and earlier.name in _WORKED)
            return agrees, mention.is_object and not is_fixed, mention.turn, mention.is_object
        if any(one.name in _WORKED for one in classes):
            undoes = (
                bool(earlier) and any(_are_opposite(one, earlier) for one in classes) and mention.is_object
            )
            is_appliance = self.knowledge.is_a(phrase.noun.word, vocabulary.APPLIANCES)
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
            phrase.noun.label or self.knowledge.is_a(phrase.form, vocabulary.AREAS)
        )
        return agrees, not is_named_place, mention.turn, mention.is_object


def _are_opposite(one: ActionClass, other: ActionClass | None) -> bool:
    return other is not None and (one.opposite == other.name or other.opposite == one.name or one is other)


def _with_noun(phrase: Phrase, antecedent: Phrase) -> Phrase:
    """ "The blue one" as "the blue cup"."""
    noun, pronoun = antecedent.noun, phrase.words[-1]
    common = noun.head[: len(noun.head) - len(noun.label)] or noun.head
    if common[-1].kind or common[-1].start < 0:
        common = (Word(noun.word, noun.word, "NN"),)
    kept = phrase.words if len(phrase.words) == 1 else phrase.words[:-1]
    named = replace(phrase.noun, head=common, label=(), identifier="")
    return replace(phrase, words=kept + common, head=common[-1], noun=named, pronoun=pronoun)
