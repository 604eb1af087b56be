"""A noun phrase as the things that it says of whatever it names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from syllog.errors import InvalidInput
from syllog.lexical import function_words
from syllog.lexical.morphology import is_known, lemmatise
from syllog.meaning.phrases import (
    Kind,
    Phrase,
    Phrases,
    Role,
    Word,
    has_verb,
    quote,
    words_of,
)

_ANYTHING = ("one", "ones", "something", "anything", "everything", "thing", "things", "object", "item")
_PLAINER = [
    (r"(?<=\w)[.!?]+$", ""),
    (r"^(?:all|both|each|every)(?: of)?(?: the)? ", "the "),
    (r"^(the \w+(?:er|est)) of (?:the|these|those)(?: two| three)? ", r"\1 "),
    (r"^(?:some|any)thing to drink$", "a drink"),
    (r"^(?:some|any)thing to eat$", "something edible"),
]
_COMPARATIVES = {"best": "better", "worst": "worse", "most": "more", "least": "less"}


@dataclass(frozen=True)
class Description:
    """Each string is a verb phrase: "is a red box"."""

    whole: list[str]
    parts: list[str]  # the same in smaller pieces, which name a missing fact better
    comparison: str = ""  # "is heavier than"
    name: str = ""  # the phrase is an id or a name


def plainly(phrase: str) -> str:
    """ "The heavier of the two boxes" as "the heavier boxes"."""
    for pattern, replacement in _PLAINER:
        phrase = re.sub(pattern, replacement, phrase, flags=re.IGNORECASE)
    return phrase


def describe(text: str, phrases: Phrases) -> list[Description]:
    """One for each alternative: "a cup or a box"."""
    alternatives: list[list[Phrase]] = [[]]
    for phrase, following in zip_longest(phrases, phrases[1:]):
        is_bare = len(alternatives[-1]) == 1 and following and following.kind is Kind.NOUN
        if phrase.kind is Kind.CONJUNCTION and is_bare and not following.relation and phrase.form != "but":
            alternatives.append([])
        else:
            alternatives[-1].append(phrase)
    return [_describe(text, *alternative) for alternative in alternatives]


def _describe(text: str, first: Phrase, *rest: Phrase) -> Description:
    is_pronoun = first.forms[-1] in function_words.ANAPHORS - set(_ANYTHING)
    has_inner_determiner = "the" in first.forms[1:] and not {"of", "not"} & set(first.forms)
    if first.kind is not Kind.NOUN or is_pronoun or has_inner_determiner or has_verb(rest):
        raise InvalidInput("bad_phrase", f'{text!r} is not a noun phrase such as "the red cup"')
    if first.role == Role.EXCLUSION or first.forms[0] in function_words.NEGATIONS:  # "not a tool"
        denial = [f"is not {quote(text, words_of([first, *rest])[1:])}"]
        return Description(denial, denial)
    noun = first.noun
    if not rest and (noun.label or noun.is_name) and not noun.modifiers and first.forms[0] not in ("a", "an"):
        return Description([], [], name=quote(text, noun.head))
    head, before = list(noun.head), list(noun.modifiers)
    if first.forms[0] in _ANYTHING and len(first.words) > 1:  # "something cold"
        head, before = [], list(first.words[1:])
    elif head and _is_degree(head[-1]):  # "the heaviest"
        head, before = [], before + head
    comparison, before = _comparison(before)
    groups = _groups(rest)
    if not comparison and (ranked := next((group for group in groups if _ranks(group)), None)):
        groups.remove(ranked)  # "the box nearest to the door"
        comparison, after = _comparison(words_of(ranked))
        comparison = f"{comparison} {quote(text, after)}".strip()
    owned = [token for token in before if token.pos in ("PRP$", "POS")]
    of = groups.pop(0) if groups and groups[0][0].relation == "of" and not comparison else []
    groups = [group for group in groups if group[0].relation != "of"]
    later = [_predicate(text, group) for group in groups]
    adjectives = [token for token in before if token.pos.startswith(("JJ", "VBN"))]
    qualities = [f"is {token.text}" for token in adjectives]
    if any(token.form == "or" for token in before):
        adjectives, qualities = [], []
    if not head or head[-1].form in _ANYTHING:
        whole = [f"is {quote(text, before)}"] if len(before) > len(adjectives) else qualities
        return Description(whole + later, whole + later, comparison and f"is {comparison} than")

    def kind(modifiers: Sequence[Word]) -> str:
        singular = lemmatise(head[-1].text, head[-1].pos)
        name = " ".join(
            filter(None, [quote(text, [*modifiers, *head[:-1]]), singular, quote(text, words_of(of))])
        )
        is_mass = (
            first.forms[0] not in function_words.DETERMINERS - {"some"}
            and head[-1].pos == "NN"
            and _is_stuff(first)
        )
        return (
            f"is {name}" if owned or is_mass else f"is {'an' if name[0].lower() in 'aeiou' else 'a'} {name}"
        )

    plain = kind([token for token in before if token not in adjectives and token.text not in (",", "and")])
    return Description(
        [kind(before), *later], [plain, *qualities, *later], comparison and f"is {comparison} than"
    )


def _is_stuff(phrase: Phrase) -> bool:
    return phrase.forms[0] == "some" and is_known(phrase.form, "n")


def _is_degree(token: Word) -> bool:
    word = token.form
    is_superlative = word.endswith("est") and lemmatise(word, "JJS") != word and not is_known(word, "n")
    return token.pos in ("JJR", "JJS", "RBR", "RBS") or word in _COMPARATIVES or is_superlative


def _ranks(group: Sequence[Phrase]) -> bool:
    said = words_of(group)
    return _is_degree(said[0]) and not any(token.form == "than" for token in said)


def _comparison(words: list[Word]) -> tuple[str, list[Word]]:
    """The comparative for "heaviest" or "most fragile", and the other words."""
    for index, token in enumerate(words):
        if not _is_degree(token):
            continue
        word = token.form
        word = _COMPARATIVES.get(word) or (word.removesuffix("st") + "r" if word.endswith("est") else word)
        end = index + 1 + (word in ("more", "less"))
        return " ".join([word, *(word.form for word in words[index + 1 : end])]), words[:index] + words[end:]
    return "", words


def _groups(phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    """A relative clause or an exclusion is a claim of its own. A chain of prepositions stays whole."""
    groups: list[list[Phrase]] = []
    for phrase in phrases:
        if phrase.kind is Kind.COMMA or (phrase.kind is Kind.CONJUNCTION and phrase.form == ","):
            continue
        follows_noun = bool(groups) and groups[-1][0].relation == "of"
        if not groups or follows_noun or phrase.role == Role.EXCLUSION:
            groups.append([])
        groups[-1].append(phrase)
    return groups


def _predicate(text: str, group: Sequence[Phrase]) -> str:
    first, words = group[0], words_of(group)
    if first.role == Role.EXCLUSION:
        excluded = [token for token in words_of(group) if token not in first.marker]
        if excluded[-1].form in _ANYTHING:
            excluded = [token for token in excluded[:-1] if token.form not in function_words.DETERMINERS]
        return f"is not {quote(text, excluded)}"
    if words[0].form in ("that", "which", "who") and words[1].pos.startswith(("VB", "MD")):
        singular = {"are": "is", "have": "has", "do": "does"}
        verb = singular.get(words[1].form) or words[1].text + "s" * (words[1].pos == "VBP")
        return f"{verb} {quote(text, words[2:])}".strip()
    if first.relation == "with":
        return f"has {quote(text, words[1:])}"
    is_gapped = first.kind is Kind.RELATIVE and not words[0].pos.startswith("VB")
    return f"is {'something ' * is_gapped}{quote(text, words)}"
