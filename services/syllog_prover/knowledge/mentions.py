"""What the sentences of one problem say of each thing, so that rules can be spelt out for those words."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from syllog import deadline
from syllog.logic.vocabulary import OBJECT, SUBJECT
from syllog_prover.blocks import Argument, Statement, is_lexical
from syllog_prover.knowledge.links import Links
from syllog_prover.predicates import compound, is_verb

_PLACES = """
    in on at near by beside under over above below behind in_front_of inside outside amid among between
    on_top_of outdoors indoors
"""
SOUGHT = "Sought"  # the world of what is needed or aimed at
PLACES = frozenset(_PLACES.split())


@dataclass(eq=False, slots=True)
class Mention:
    """A thing or an event, within one sentence."""

    sentence: int = 0
    words: list[str] = field(default_factory=list)
    relations: list[tuple[str, "Mention"]] = field(default_factory=list)  # those that have it first
    verb: str = ""
    sought: list[str] = field(default_factory=list)  # its words, if it need not exist

    def predicates(self) -> list[str]:
        return [*self.words, *(name for name, _ in self.relations)]

    def has(self, relation: str) -> bool:
        return any(name == relation for name, _ in self.relations)

    def related(self, relation: str) -> list["Mention"]:
        return [other for name, other in self.relations if name == relation]

    @property
    def is_event(self) -> bool:
        return bool(self.verb) or self.has(SUBJECT) or self.has(OBJECT)


class Mentions:
    def __init__(
        self,
        statements: Sequence[Statement],
        stated: Mapping[str, int],
        pos: Callable[[str], str],
        links: Links,
    ) -> None:
        """`stated` has every predicate of the statements, with its arity."""
        self.statements, self.stated, self.pos, self.links = statements, stated, pos, links
        self.all: list[Mention] = []
        for sentence, statement in enumerate(statements):
            deadline.check()
            found: dict[Argument, Mention] = defaultdict(Mention)
            for predicate, arguments in statement.block.all_atoms():
                if arguments[1:] == (SOUGHT,):
                    found[arguments[0]].sought.append(predicate)
                elif len(arguments) == 2:
                    found[arguments[0]].relations.append((predicate, found[arguments[1]]))
                elif len(arguments) == 1 and is_verb(predicate):
                    found[arguments[0]].verb = predicate
                elif len(arguments) == 1 and is_lexical(predicate):
                    found[arguments[0]].words.append(predicate)
            for mention in found.values():
                mention.sentence = sentence
            self.all += found.values()
        self.events = [mention for mention in self.all if mention.verb]
        self.phrases = [
            (host, tie, thing) for host in self.all for tie, thing in host.relations if is_lexical(tie)
        ]
        self.words = [word for word, arity in stated.items() if arity == 1 and is_lexical(word)]

    def bears_on(self, word: str) -> bool:
        """Whether some sentence has the word, or a more general one."""
        return not self.links.surely_implied(word, self.pos(word)).isdisjoint(self.stated)

    def has_noun(self, noun: str) -> bool:
        return noun in self.stated or compound(noun) in self.stated

    def is_a(self, mention: Mention, kind: str) -> bool:
        return any(kind in self.links.implied(word, self.pos(word)) for word in mention.words)
