"""Derivations. In one process they pass through pydantic untouched; as JSON they are self-contained."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import ConfigDict, Discriminator, Field, GetPydanticSchema, Tag, WrapValidator, with_config
from pydantic_core import core_schema

from syllog.ccg.category import Category, parse_category
from syllog.ccg.rules import Rule, infer_rule
from syllog.errors import LimitExceeded, SyllogError
from syllog.limits import MAX_DEPTH

UNTAGGED = "XX"


def _read_category(text: str) -> Category:
    try:
        return parse_category(text)
    except SyllogError as error:
        raise ValueError(error.message) from error


_CATEGORY_AS_TEXT = core_schema.no_info_after_validator_function(
    _read_category,
    core_schema.str_schema(),
    serialization=core_schema.to_string_ser_schema(when_used="always"),
)
_CategoryField = Annotated[Category, GetPydanticSchema(lambda _source, _handler: _CATEGORY_AS_TEXT)]
_no_extras = with_config(ConfigDict(extra="forbid"))


@_no_extras
@dataclass(frozen=True, slots=True)
class Token:
    """A word with its lower-case lemma, its Penn or UniDic tag and its character offsets in the text."""

    word: Annotated[str, Field(min_length=1)]
    lemma: str = ""
    pos: str = UNTAGGED
    start: int = 0
    end: int = 0


@_no_extras
@dataclass(frozen=True, slots=True)
class Leaf:
    """A word and its category."""

    category: _CategoryField
    token: Token


@_no_extras
@dataclass(frozen=True, slots=True)
class Node:
    """One use of a rule. `head` is the index of the child that holds the head word."""

    category: _CategoryField
    rule: Rule
    children: tuple["_Subtree", ...]
    head: int = 0

    def __post_init__(self) -> None:
        expected = 1 if self.rule in (Rule.TYPE_RAISING, Rule.TYPE_CHANGING) else 2
        if len(self.children) != expected:
            raise ValueError(f"rule '{self.rule}' takes {expected} children, not {len(self.children)}")
        if not 0 <= self.head < expected:
            raise ValueError(f"head {self.head} is not the index of a child")


def _kind(tree: Any) -> str:
    is_node = "children" in tree if isinstance(tree, dict) else isinstance(tree, Node)
    return "node" if is_node else "leaf"


def _validate(tree: Any, validate_json: core_schema.ValidatorFunctionWrapHandler) -> Any:
    if isinstance(tree, Leaf | Node):
        return tree
    level = [tree]
    for _ in range(MAX_DEPTH):
        lists = (node.get("children") for node in level if isinstance(node, dict))
        level = [child for children in lists if isinstance(children, list | tuple) for child in children]
        if not level:
            return validate_json(tree)
    raise ValueError(too_deep().message)


_Subtree = Annotated[Annotated[Leaf, Tag("leaf")] | Annotated[Node, Tag("node")], Discriminator(_kind)]
Tree = Annotated[_Subtree, WrapValidator(_validate)]


def too_deep() -> LimitExceeded:
    return LimitExceeded("tree_too_deep", f"the tree has more than {MAX_DEPTH} levels, which is the limit")


def inferred_node(category: Category, children: Sequence[Tree], head: int) -> Node:
    """For formats that record only categories."""
    rule = infer_rule(category, *(child.category for child in children))
    head = head if len(children) == 2 else 0
    if rule is Rule.OTHER and category is children[head].category:
        rule = Rule.FRAGMENT
    return Node(category, rule, tuple(children), head)


def joined(fragments: Sequence[Tree]) -> Tree:
    """Balanced, so that many fragments do not make a deep tree."""
    if len(fragments) == 1:
        return fragments[0]
    left, right = joined(fragments[: len(fragments) // 2]), joined(fragments[len(fragments) // 2 :])
    return Node(left.category, Rule.FRAGMENT, (left, right))


def subtrees(tree: Tree) -> Iterator[Tree]:
    """Parents before their children, left to right."""
    stack = [tree]
    while stack:
        yield (tree := stack.pop())
        if isinstance(tree, Node):
            stack.extend(reversed(tree.children))


def leaves(tree: Tree) -> list[Leaf]:
    found, stack = [], [tree]
    while stack:  # not by `subtrees`: this runs a dozen times on each parse
        current = stack.pop()
        if isinstance(current, Leaf):
            found.append(current)
        else:
            stack += current.children
    return found[::-1]


def depth(tree: Tree) -> int:
    return 1 if isinstance(tree, Leaf) else 1 + max(map(depth, tree.children))


def is_complete(tree: Tree) -> bool:
    return not any(isinstance(node, Node) and node.rule is Rule.FRAGMENT for node in subtrees(tree))


def attachments(tree: Tree) -> list[tuple[int, Category]]:
    """For each word: its head (from 1, with 0 for the root) and the category of the whole phrase it heads."""
    found: list[tuple[int, Category]] = []

    def head_word(subtree: Tree) -> int:
        if isinstance(subtree, Leaf):
            found.append((0, tree.category))
            return len(found)
        words = [head_word(child) for child in subtree.children]
        if len(words) == 2:
            dependent = 1 - subtree.head
            found[words[dependent] - 1] = (words[subtree.head], subtree.children[dependent].category)
        return words[subtree.head]

    head_word(tree)
    return found


def rewritten(tree: Tree, change: Callable[[Node], Tree | None]) -> Tree:
    """From the leaves up, each node is replaced by what `change` gives for it, if anything."""
    if isinstance(tree, Leaf):
        return tree
    children = tuple(rewritten(child, change) for child in tree.children)
    is_same = all(new is old for new, old in zip(children, tree.children, strict=True))
    node = tree if is_same else Node(tree.category, tree.rule, children, tree.head)
    return change(node) or node
