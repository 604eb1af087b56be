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

    `lexemes` are the leaves of `derivation`. A step that skips over words is merged into the one above it.
    """
    owned = _owned(lexemes, tokens)
    [(_, shown)] = _pieces(derivation, (owned[index] for index in range(len(lexemes))), tokens)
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


def _pieces(
    node: TermNode, owned: Iterator[list[int]], tokens: Sequence[Token]
) -> list[tuple[list[int], TermNode]]:
    """The node with the places of its words or, if other words stand among those, its parts."""
    if not node.children:
        places = next(owned)
        word = "".join(tokens[place].word for place in places)
        return [(places, TermNode(category=node.category, term=node.term, word=word))] if places else []
    found = [piece for child in node.children for piece in _pieces(child, owned, tokens)]
    found.sort(key=lambda piece: piece[0])
    places = [place for own, _ in found for place in own]
    if not places or places[-1] - places[0] >= len(places):
        return found
    rule = node.rule if len(found) > 1 or len(node.children) == 1 else Rule.TYPE_CHANGING.value
    children = [child for _, child in found]
    return [(places, TermNode(category=node.category, term=node.term, rule=rule, children=children))]
