"""The user's words for a problem's sentences, things, predicates and amounts."""

import re
from fractions import Fraction
from functools import cached_property

from syllog.meaning.predicates import PartOfSpeech, PredicateKind
from syllog.meaning.wording import amount_text
from syllog.models.glossary import Glossary, StatedAmount
from syllog_prover.blocks import Argument
from syllog_prover.predicates import predicate_named

_ESCAPE = re.compile(r"_u([0-9a-f]{2,5})_")
_DIGEST = re.compile(r"_[0-9a-f]{8}\b")


def spoken(symbol: str) -> str:
    """A symbol's words, for one that no sentence spells."""
    symbol = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), _DIGEST.sub("", symbol))
    return " ".join(predicate_named(symbol).lemma.replace("_", " ").split())


class Names:
    def __init__(self, glossary: Glossary) -> None:
        self._glossary = glossary
        self._introduced: dict[Argument, str] = {}
        self.hypothesis = len(glossary.sentences) - 1

    def quote(self, sentence: int) -> str:
        return f"“{self._glossary.sentences[sentence].strip()}”"

    def is_question(self) -> bool:
        return self._glossary.sentences[-1].rstrip().endswith(("?", "？", "か", "か。"))

    def is_english(self) -> bool:
        return self._glossary.language == "en"

    def introduce(self, thing: Argument, words: str) -> None:
        self._introduced[thing] = words

    def thing(self, thing: Argument) -> str | None:
        """None for an event, a world, or anything else that has no noun."""
        if not isinstance(thing, str):
            return None
        if (name := self._glossary.things.get(thing) or self._introduced.get(thing)) is not None:
            return name
        noun, is_invented, _ = thing.partition("#")
        return f"the {self.lemma(noun)}" if is_invented and self.is_noun(noun) else None

    def is_named(self, thing: Argument) -> bool:
        return thing in self._glossary.things

    def is_noun(self, predicate: str) -> bool:
        word = self._glossary.words.get(predicate)
        return word is not None and word.kind is PredicateKind.SORT

    def is_adjective(self, predicate: str) -> bool:
        word = self._glossary.words.get(predicate)
        return word is not None and word.part_of_speech is PartOfSpeech.ADJECTIVE

    def is_preposition(self, predicate: str) -> bool:
        word = self._glossary.words.get(predicate)
        return word is not None and word.part_of_speech is PartOfSpeech.PREPOSITION

    def is_word(self, predicate: str) -> bool:
        symbol = predicate_named(predicate).symbol
        return symbol in self._glossary.words or symbol in self._typed

    @cached_property
    def _typed(self) -> set[str]:
        """A participle's predicate, such as "locked", is spelt as it was typed."""
        return set(re.findall(r"[a-z]{3,}", " ".join(self._glossary.sentences).lower()))

    def is_mass(self, noun: str) -> bool:
        """As far as the sentences show: "acid", if it is singular and never has a determiner."""
        word = self.written(noun).lower()
        counted = rf"\b(?:an?|the|every|each|any|one|no|which) (?:\w+ ){{0,2}}{re.escape(word)}\b"
        text = f"{self._premises} {self._glossary.sentences[-1].lower()}"
        return word == self.lemma(noun) and re.search(counted, text) is None

    def is_in_a_premise(self, predicate: str) -> bool:
        return f" {self.written(predicate).lower()} " in self._premises

    @cached_property
    def _premises(self) -> str:
        return " ".join(["", *re.findall(r"\w+", " ".join(self._glossary.sentences[:-1]).lower()), ""])

    def lemma(self, predicate: str) -> str:
        symbol = predicate_named(predicate).symbol
        written = self._glossary.written.get(symbol, "")
        return written if written.isupper() and len(written) > 1 else spoken(predicate)

    def written(self, predicate: str) -> str:
        """In the form that the last sentence to have it gave it."""
        return self._glossary.written.get(predicate_named(predicate).symbol) or spoken(predicate)

    def stated(self, value: Fraction, sentence: int) -> StatedAmount | None:
        amounts = self._glossary.amounts.get(sentence if sentence >= 0 else self.hypothesis, ())
        return next((amount for amount in amounts if amount.value == float(value)), None)

    def amount(self, value: Fraction, sentences: list[int]) -> str:
        """As one of the sentences has it, or else in the base unit of their amounts."""
        for sentence in sentences:
            if stated := self.stated(value, sentence):
                return stated.text
        return amount_text(float(value), self.base_unit(sentences))

    def base_unit(self, sentences: list[int]) -> str | None:
        stated = (self._glossary.amounts.get(one if one >= 0 else self.hypothesis, ()) for one in sentences)
        units = {amount.base_unit for amounts in stated for amount in amounts} - {None}
        return units.pop() if len(units) == 1 else None
