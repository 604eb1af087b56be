"""Penn brackets and CoNLL columns."""

from syllog.ccg.auto import escape
from syllog.ccg.tree import Leaf, Tree, attachments, leaves

_BRACES = str.maketrans("()", "{}")


def write_ptb(tree: Tree) -> str:
    """A category's parentheses become braces, which readers of Penn brackets take as part of a label."""
    return f"(ROOT {_bracketed(tree)})"


def _bracketed(tree: Tree) -> str:
    inside = escape(tree.token.word) if isinstance(tree, Leaf) else " ".join(map(_bracketed, tree.children))
    close = " )" if inside.endswith("\\") else ")"  # NLTK would read an escaped bracket
    return f"({tree.category.text.translate(_BRACES)} {inside}{close}"


def write_conll(tree: Tree) -> str:
    """Ten columns, with the category where CoNLL has the relation, as depccg writes them."""
    rows = []
    for number, (leaf, (head, _)) in enumerate(zip(leaves(tree), attachments(tree), strict=True), 1):
        token = leaf.token
        rows.append(
            (number, token.word, token.lemma or "_", token.pos, token.pos, "_", head, leaf.category, "_", "_")
        )
    return "\n".join("\t".join(map(str, row)) for row in rows)
