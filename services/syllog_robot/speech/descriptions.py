"""A noun phrase as the things that it says of whatever it names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from syllog.ccg.tree import Token, Tree
from syllog.errors import InvalidInput
from syllog.lexical.morphology import is_known, lemmatise
from syllog_robot.matching.slots import quote
from syllog_robot.speech import words
from syllog_robot.speech.nouns import noun_of
from syllog_robot.speech.phrases import Kind, Phrase, flatten, has_verb, spelling, tokens_of
from syllog_robot.speech.roles import EXCLUSION, with_roles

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


def describe(text: str, tree: Tree) -> list[Description]:
    """One for each alternative: "a cup or a box"."""
    alternatives: list[list[Phrase]] = [[]]
    phrases = with_roles(flatten(tree))
    for phrase, following in zip_longest(phrases, phrases[1:]):
        is_bare = len(alternatives[-1]) == 1 and following and following.kind is Kind.NOUN
        if phrase.kind is Kind.CONJUNCTION and is_bare and not following.relation and phrase.word != "but":
            alternatives.append([])
        else:
            alternatives[-1].append(phrase)
    return [_describe(text, *alternative) for alternative in alternatives]


def _describe(text: str, first: Phrase, *rest: Phrase) -> Description:
    is_pronoun = first.words[-1] in words.ANAPHORS - set(_ANYTHING)
    has_inner_determiner = "the" in first.words[1:] and not {"of", "not"} & set(first.words)
    if first.kind is not Kind.NOUN or is_pronoun or has_inner_determiner or has_verb(rest):
        raise InvalidInput("bad_phrase", f'{text!r} is not a noun phrase such as "the red cup"')
    if first.role == EXCLUSION or first.words[0] in words.NEGATIONS:  # "not a tool"
        denial = [f"is not {quote(text, tokens_of([first, *rest])[1:])}"]
        return Description(denial, denial)
    noun = noun_of(first)
    if not rest and (noun.label or noun.is_name) and not noun.modifiers and first.words[0] not in ("a", "an"):
        return Description([], [], name=quote(text, noun.head))
    head, before = list(noun.head), list(noun.modifiers)
    if first.words[0] in _ANYTHING and len(first.tokens) > 1:  # "something cold"
        head, before = [], list(first.tokens[1:])
    elif head and _is_degree(head[-1]):  # "the heaviest"
        head, before = [], before + head
    comparison, before = _comparison(before)
    groups = _groups(rest)
    if not comparison and (ranked := next((group for group in groups if _ranks(group)), None)):
        groups.remove(ranked)  # "the box nearest to the door"
        comparison, after = _comparison(tokens_of(ranked))
        comparison = f"{comparison} {quote(text, after)}".strip()
    owned = [token for token in before if token.pos in ("PRP$", "POS")]
    of = groups.pop(0) if groups and groups[0][0].relation == "of" and not comparison else []
    groups = [group for group in groups if group[0].relation != "of"]
    later = [_predicate(text, group) for group in groups]
    adjectives = [token for token in before if token.pos.startswith(("JJ", "VBN"))]
    qualities = [f"is {token.word}" for token in adjectives]
    if any(spelling(token) == "or" for token in before):
        adjectives, qualities = [], []
    if not head or spelling(head[-1]) in _ANYTHING:
        whole = [f"is {quote(text, before)}"] if len(before) > len(adjectives) else qualities
        return Description(whole + later, whole + later, comparison and f"is {comparison} than")

    def kind(modifiers: Sequence[Token]) -> str:
        singular = lemmatise(head[-1].word, head[-1].pos)
        name = " ".join(
            filter(None, [quote(text, [*modifiers, *head[:-1]]), singular, quote(text, tokens_of(of))])
        )
        is_mass = (
            first.words[0] not in words.DETERMINERS - {"some"} and head[-1].pos == "NN" and _is_stuff(first)
        )
        return (
            f"is {name}" if owned or is_mass else f"is {'an' if name[0].lower() in 'aeiou' else 'a'} {name}"
        )

    plain = kind([token for token in before if token not in adjectives and token.word not in (",", "and")])
    return Description(
        [kind(before), *later], [plain, *qualities, *later], comparison and f"is {comparison} than"
    )


def _is_stuff(phrase: Phrase) -> bool:
    return phrase.words[0] == "some" and is_known(phrase.word, "n")


def _is_degree(token: Token) -> bool:
    word = spelling(token)
    is_superlative = word.endswith("est") and lemmatise(word, "JJS") != word and not is_known(word, "n")
    return token.pos in ("JJR", "JJS", "RBR", "RBS") or word in _COMPARATIVES or is_superlative


def _ranks(group: Sequence[Phrase]) -> bool:
    said = tokens_of(group)
    return _is_degree(said[0]) and not any(spelling(token) == "than" for token in said)


def _comparison(tokens: list[Token]) -> tuple[str, list[Token]]:
    """The comparative for "heaviest" or "most fragile", and the other tokens."""
    for index, token in enumerate(tokens):
        if not _is_degree(token):
            continue
        word = spelling(token)
        word = _COMPARATIVES.get(word) or (word.removesuffix("st") + "r" if word.endswith("est") else word)
        end = index + 1 + (word in ("more", "less"))
        return " ".join([word, *map(spelling, tokens[index + 1 : end])]), tokens[:index] + tokens[end:]
    return "", tokens


def _groups(phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    """A relative clause or an exclusion is a claim of its own. A chain of prepositions stays whole."""
    groups: list[list[Phrase]] = []
    for phrase in phrases:
        if phrase.kind is Kind.COMMA or (phrase.kind is Kind.CONJUNCTION and phrase.word == ","):
            continue
        follows_noun = bool(groups) and groups[-1][0].relation == "of"
        if not groups or follows_noun or phrase.role == EXCLUSION:
            groups.append([])
        groups[-1].append(phrase)
    return groups


def _predicate(text: str, group: Sequence[Phrase]) -> str:
    first, tokens = group[0], tokens_of(group)
    if first.role == EXCLUSION:
        excluded = [token for token in tokens_of(group) if token not in first.marker]
        if spelling(excluded[-1]) in _ANYTHING:
            excluded = [token for token in excluded[:-1] if spelling(token) not in words.DETERMINERS]
        return f"is not {quote(text, excluded)}"
    if spelling(tokens[0]) in ("that", "which", "who") and tokens[1].pos.startswith(("VB", "MD")):
        singular = {"are": "is", "have": "has", "do": "does"}
        verb = singular.get(spelling(tokens[1])) or tokens[1].word + "s" * (tokens[1].pos == "VBP")
        return f"{verb} {quote(text, tokens[2:])}".strip()
    if first.relation == "with":
        return f"has {quote(text, tokens[1:])}"
    is_gapped = first.kind is Kind.RELATIVE and not tokens[0].pos.startswith("VB")
    return f"is {'something ' * is_gapped}{quote(text, tokens)}"
