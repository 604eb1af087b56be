"""Shows a derivation in normal form over the words as they were written."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from syllog.ccg.rules import Rule
from syllog.ccg.tree import Token
from syllog.models.semantics import TermNode
from syllog_semantics.composition.lexemes import Lexeme
from syllog_semantics.japanese.words import offsets

_FOLLOWERS = ("助詞", "助動詞", "補助記号", "接尾辞", "空白")


def over_own_words(derivation: TermNode, lexemes: Sequence[Lexeme], tokens: Sequence[Token]) -> TermNode:
    """Each word stands once, in its place. What Japanese leaves unsaid becomes a step with no word.

    `lexemes` are the leaves of `derivation`. Two phrases whose words it interleaves are one leaf.
    """
    owned = _owned(lexemes, tokens)
    shown, _ = _rewritten(derivation, iter(owned[index] for index in range(len(lexemes))), tokens)
    return shown


def _owned(lexemes: Sequence[Lexeme], tokens: Sequence[Token]) -> dict[int, list[int]]:
    """The tokens of each leaf. A particle that has none joins the word before it, and a noun the next."""
    leaves = {(word.start, word.end): index for index, word in reversed(list(enumerate(lexemes))) if word.end}
    owned: dict[int, list[int]] = defaultdict(list)
    owner: int | None = None
    waiting: list[int] = []
    for place, (token, span) in enumerate(zip(tokens, offsets(tokens), strict=True)):
        waiting.append(place)
        if span in leaves or (owner is not None and len(waiting) == 1 and token.pos.startswith(_FOLLOWERS)):
            owner = leaves.get(span, owner or 0)
            owned[owner] += waiting
            waiting = []
    owned[owner or 0] += waiting
    return owned


def _rewritten(
    node: TermNode, owned: Iterator[list[int]], tokens: Sequence[Token]
) -> tuple[TermNode, list[int]]:
    parts = [_rewritten(child, owned, tokens) for child in node.children]
    spoken = sorted((part for part in parts if part[1]), key=lambda part: part[1])
    places = [place for _, own in spoken for place in own] if parts else next(owned)
    if not parts or places != sorted(places):
        word = "".join(tokens[place].word for place in sorted(places))
        return TermNode(category=node.category, term=node.term, word=word), sorted(places)
    rule = node.rule if len(spoken) == len(parts) else Rule.TYPE_CHANGING.value
    children = [child for child, _ in spoken]
    return TermNode(category=node.category, term=node.term, rule=rule, children=children), places
