"""Modifiers that confine a state. What is open at night, or half full, need not be open, or full."""

from collections.abc import Sequence

from syllog.logic.terms import Const, Term, arguments_of, predicate_of
from syllog.logic.times import AT_TIME
from syllog_semantics.grammar import Grammar

_TODAY = Const("today")


def confine(modifiers: Sequence[Term], quality: str, known: Sequence[Term], grammar: Grammar) -> bool:
    """`known` tells what the modifiers' objects are. With no quality, another modifier is the state."""

    def is_a(word: str, word_class: str) -> bool:
        return word in grammar.members[word_class]

    def confines(part: Term) -> bool:
        word, (_, *objects) = predicate_of(part), arguments_of(part) or (part,)
        if not objects:
            return is_a(word, "confining") or (is_a(word, "partly") and not is_a(quality, "in_any_degree"))
        if word == AT_TIME:
            return objects[0] != _TODAY
        nouns = (predicate_of(fact) for fact in known if arguments_of(fact) == (objects[0],))
        return (
            is_a(word, "confining")
            or (is_a(word, "locating") and any(is_a(noun, "occasion") for noun in nouns))
            or (is_a(quality, "for_something") and not is_a(word, "locating") and word[:1].islower())
        )

    confining = list(map(confines, modifiers))
    return any(confining) and (bool(quality) or not all(confining))
