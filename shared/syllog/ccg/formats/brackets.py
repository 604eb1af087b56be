"""Penn brackets, the Japanese CCGbank's braces, and CoNLL columns."""

from syllog.ccg.auto import escape
from syllog.ccg.category import S, arity, target
from syllog.ccg.rules import Rule, degree
from syllog.ccg.tree import Leaf, Node, Tree, attachments, leaves

_BRACES = str.maketrans("()", "{}")
_JA_SYMBOLS = {
    Rule.FORWARD_APPLICATION: ">",
    Rule.LEFT_PUNCTUATION: ">",
    Rule.BACKWARD_APPLICATION: "<",
    Rule.RIGHT_PUNCTUATION: "<",
    Rule.FORWARD_COMPOSITION: ">B",
}


def write_ptb(tree: Tree) -> str:
    """A category's parentheses become braces, which readers of Penn brackets take as part of a label."""
    return f"(ROOT {_bracketed(tree)})"


def _bracketed(tree: Tree) -> str:
    inside = escape(tree.token.word) if isinstance(tree, Leaf) else " ".join(map(_bracketed, tree.children))
    close = " )" if inside.endswith("\\") else ")"  # NLTK would read an escaped bracket
    return f"({tree.category.text.translate(_BRACES)} {inside}{close}"


def write_ja(tree: Tree) -> str:
    if isinstance(tree, Node):
        return f"{{{_ja_symbol(tree)} {tree.category} {' '.join(map(write_ja, tree.children))}}}"
    fields = (tree.token.word, tree.token.lemma or tree.token.word, tree.token.pos, "_")
    return f"{{{tree.category} {'/'.join(escape(field).replace('/', '／') for field in fields)}}}"


def _ja_symbol(node: Node) -> str:
    """The format has no name for absorbing punctuation, which is written as an application."""
    left, right = node.children[0].category, node.children[-1].category
    if len(node.children) == 1:
        if target(node.category) is S:
            return f"ADV{arity(left)}"
        return "ADNint" if arity(left) else "ADNext"
    if node.rule in (Rule.FORWARD_CROSSED, Rule.GENERALISED_FORWARD):
        return f">Bx{degree(left, right)}"
    if node.rule in (Rule.BACKWARD_COMPOSITION, Rule.BACKWARD_CROSSED, Rule.GENERALISED_BACKWARD):
        return f"<B{degree(right, left)}"
    return _JA_SYMBOLS.get(node.rule, "SSEQ")


def write_conll(tree: Tree) -> str:
    """Ten columns, with the category where CoNLL has the relation, as depccg writes them."""
    rows = []
    for number, (leaf, (head, _)) in enumerate(zip(leaves(tree), attachments(tree), strict=True), 1):
        token = leaf.token
        rows.append(
            (number, token.word, token.lemma or "_", token.pos, token.pos, "_", head, leaf.category, "_", "_")
        )
    return "\n".join("\t".join(map(str, row)) for row in rows)
