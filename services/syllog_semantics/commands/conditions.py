"""What must hold for a condition to be met, as the words of a statement."""

from collections.abc import Sequence

from syllog.meaning.phrases import Kind, Phrase, Word, Words, has_verb

_IS, _NOT = Word("is", "be"), Word("not", "not")


def claim_of(condition: Phrase) -> Words:
    """ "Unless it's locked" gives "it is not locked", and "if empty" gives "it is empty"."""
    words = [word for word in condition.words if word.text not in ",.;"]
    is_negative = condition.relation == "unless"
    if not has_verb(condition.inner) or condition.inner[0].feature in ("pss", "ng"):
        words = [Word("it"), _IS, *[_NOT] * is_negative, *words]
    elif is_negative:
        words = _negated(words, condition.inner)
    return tuple(_IS if (word.form, word.lemma) == ("'s", "be") else word for word in words)


def _negated(words: list[Word], phrases: Sequence[Phrase]) -> list[Word]:
    verbs = [phrase.head for phrase in phrases if phrase.kind is Kind.VERB]
    is_simple = not any(phrase.kind in (Kind.BREAK, Kind.CONJUNCTION) for phrase in phrases)
    has_quantifier = any(word.pos in ("DT", "CD", "NN") and _quantifies(word.form) for word in words)
    if verbs and verbs[0].lemma == "be" and is_simple and not has_quantifier and words[0].form != "there":
        after = words.index(verbs[0]) + 1
        if words[after:] and words[after].lemma == "not":
            return words[:after] + words[after + 1 :]
        return [*words[:after], _NOT, *words[after:]]
    return [Word("it is false that"), *words]


def _quantifies(form: str) -> bool:
    return form.startswith(("some", "any", "every", "no")) or form in ("a", "an", "all", "each")
