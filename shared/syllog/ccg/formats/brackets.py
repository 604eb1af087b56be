"""Penn brackets and CoNLL columns."""

from syllog.ccg.auto import escape
from syllog.ccg.tree import Leaf, Tree, attachments, leaves

_BRACES = str.maketrans("()", "{}")


def write_ptb(tree: Tree) -> str:
    """A category's parentheses become braces, which any reader of Penn brackets takes as part of the label."""
    return f"(ROOT {_bracketed(tree)})"


def _bracketed(tree: Tree) -> str:
    inside = escape(tree.token.word) if isinstance(tree, Leaf) else " ".join(map(_bracketed, tree.children))
    return f"({tree.category.text.translate(_BRACES)} {inside})"


def write_conll(tree: Tree) -> str:
    """Ten columns, with the category where CoNLL has the relation, as depccg writes them."""
    return "\n".join(
        f"{number}\t{token.word}\t{token.lemma or '_'}\t{token.pos}\t{token.pos}\t_\t{head}\t{leaf.category}\t_\t_"
        for number, (leaf, (head, _)) in enumerate(zip(leaves(tree), attachments(tree), strict=True), 1)
        for token in [leaf.token]
    )
