"""The parts of a question's derivation: its opening ("which boxes"), its body, and the body's subject."""

import re
from typing import NamedTuple

from syllog.ccg.category import PP, Functor, N, is_modifier, is_punctuation, parse_category, target
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Leaf, Node, Tree, leaves, subtrees
from syllog_semantics.questions import trees

QUESTION_WORDS = frozenset(("which", "what", "who", "whom", "whose", "where", "when", "how", "why"))
_LISTING = frozenset(("list", "name", "find", "show", "identify", "give", "count"))
_TELLING = frozenset(("tell", "know", "say", "show", "check", "ask", "report", "find", "wonder", "see"))
_PRESENT_COPULAS = ("is", "are", "'s", "’s")


class Parts(NamedTuple):
    opening: Tree
    body: Tree
    preposition: Leaf | None = None  # "in which room"
    offered: tuple[str, ...] = ()  # "..., B1 or B2?"


def unpunctuated(tree: Tree) -> Tree:
    last = leaves(tree)[-1]
    is_mark = is_punctuation(last.category) or last.token.word in "?.!"
    return unpunctuated(rest) if is_mark and (rest := trees.without(tree, [last])) else tree


def is_open(tree: Tree) -> bool:
    """Whether it asks for more than yes or no. "When the alarm sounds, does it stop?" does not."""
    words, forms = leaves(tree), trees.forms(tree)
    if forms[0] in ("when", "where") and "," in forms and words[1].token.pos[:2] not in ("VB", "MD"):
        return False
    marks = (word for word in words if word.token.word.lower() in QUESTION_WORDS)
    edges = [forms[0], *[form for form in forms if form.isalpha()][-1:]]
    edges += forms[1:2] if words[0].token.pos in ("IN", "TO") else []
    is_asking = any(target(word.category).feature == "wq" for word in marks)
    return is_asking or not QUESTION_WORDS.isdisjoint(edges) or bool(_embedded(tree) or listed(tree))


def listed(tree: Tree) -> Tree | None:
    """The noun phrase of "List the damaged crates"."""
    words, forms = leaves(unpunctuated(tree)), trees.forms(tree)
    start = 1 + (forms[1:2] == ["me"])
    phrase = trees.noun_phrase_in(tree, words[start:]) if forms[0] in _LISTING else None
    is_whole = phrase and len(leaves(phrase)) == len(words) - start
    return phrase if is_whole and target(words[0].category).base == "S" else None


def parts(tree: Tree) -> Parts | None:
    tree = _embedded(tree) or tree
    words, forms = leaves(tree), trees.forms(tree)
    offered: tuple[str, ...] = ()
    if "," in forms and "or" in forms[(comma := forms.index(",")) :]:
        names = re.split(r"\s*(?:,|\bor\b)\s*", " ".join(word.token.word for word in words[comma:]))
        tree, offered = trees.without(tree, words[comma:]) or tree, tuple(filter(None, names))
    preposition = words[0] if forms[0] not in QUESTION_WORDS else None
    inner = trees.without(tree, [preposition]) if preposition else tree
    if not isinstance(inner, Node) or len(inner.children) != 2 or trees.forms(inner)[0] not in QUESTION_WORDS:
        return None
    opening, body = inner.children
    if is_modifier(body.category) and not isinstance(opening.category, Functor):
        if not (found := parts(opening)):
            return None
        rule = Rule.BACKWARD_APPLICATION  # a trailing phrase belongs inside the question
        if isinstance(found.body.category, Functor):
            rule = Rule.BACKWARD_CROSSED if found.body.category.slash == "/" else Rule.BACKWARD_COMPOSITION
        opening, body = found.opening, Node(found.body.category, rule, (found.body, body))
    return Parts(opening, body, preposition, offered)


def noun_in(opening: Tree) -> Tree | None:
    """ "Red boxes" in "which red boxes", and "the boxes" in "how many of the boxes"."""
    if isinstance(opening, Node) and opening.children[-1].category == N:
        return opening.children[-1]
    return trees.noun_phrase_in(opening, leaves(opening)[1:])


def subject_of_be(body: Tree, verbs: tuple[str, ...] = _PRESENT_COPULAS) -> Tree | None:
    """The noun phrase, if the body has only that and "is", in either order."""
    words = leaves(body)
    is_inverted = words[0].token.word.lower() in verbs
    if not is_inverted and (words[-1].token.word not in verbs or body.category == trees.VERB_PHRASE):
        return None
    return whole_phrase(body, words[1:] if is_inverted else words[:-1])


def whole_phrase(tree: Tree, words: list[Leaf]) -> Tree | None:
    """The noun phrase that has just these words, even where the parser hung the next ones on it."""
    others = [word for word in leaves(tree) if word not in words]
    for source in (tree, trees.without(tree, others)):
        if source and (phrase := trees.noun_phrase_in(source, words)) and len(leaves(phrase)) == len(words):
            return phrase
    return None


def without_gap(body: Tree) -> Tree | None:
    """ "Did the pump stop" as a clause, even where the parser left room for an object or a place."""
    if not isinstance(body.category, Functor):
        return body
    first, *middle, verb = [*leaves(body)] * (1 + isinstance(body, Leaf))
    if not verb.token.pos.startswith("VB") or not (subject := whole_phrase(body, middle)):
        return None
    form = "b" if first.token.lemma != "be" else "ng" if verb.token.pos == "VBG" else "pss"
    auxiliary = Leaf(parse_category(rf"(S[q]/(S[{form}]\NP))/NP"), first.token)
    return trees.applied(
        trees.applied(auxiliary, subject), Leaf(parse_category(rf"S[{form}]\NP"), verb.token)
    )


def located(subject: Tree, preposition: str, verb: str = "is") -> Tree:
    """ "The cart is in" the placeholder."""
    place = trees.applied(trees.word(preposition, "PP/NP", "IN"), trees.asked())
    copula = trees.word(verb, Functor(trees.VERB_PHRASE, "/", PP), "VBZ" if verb == "is" else "VBD", "be")
    return trees.applied(trees.applied(copula, place), subject)


def modified(clause: Tree, preposition: str) -> Tree | None:
    """ "Must the cart go", with "to" the placeholder after its verb phrase."""
    if not isinstance(clause, Node) or not isinstance(phrase := clause.children[-1].category, Functor):
        return None
    adjunct = trees.applied(trees.word(preposition, r"((S\NP)\(S\NP))/NP", "IN"), trees.asked())
    inner = Node(phrase, Rule.BACKWARD_APPLICATION, (clause.children[-1], adjunct))
    return Node(clause.category, clause.rule, (*clause.children[:-1], inner), clause.head)


def with_stranded_adjunct(body: Tree) -> Tree | None:
    """ "Is Ann responsible for", with the preposition attached as the parser does in a statement."""
    words = leaves(body)
    if len(words) < 4 or words[0].token.lemma != "be" or target(words[-2].category).feature != "adj":
        return None
    if words[-1].token.pos not in ("IN", "TO") or not (subject := whole_phrase(body, words[1:-2])):
        return None
    copula = Leaf(parse_category(r"(S[q]/(S[adj]\NP))/NP"), words[0].token)
    adjective = Leaf(parse_category(r"S[adj]\NP"), words[-2].token)
    return modified(trees.applied(trees.applied(copula, subject), adjective), words[-1].token.word)


def _embedded(tree: Tree) -> Tree | None:
    """The question in "Tell me where the cart is" or "Do you know who has the key?"."""
    forms, last = trees.forms(tree), leaves(unpunctuated(tree))[-1]
    start = next((index for index, form in enumerate(forms) if form in QUESTION_WORDS), 0)
    lead = set(forms[:start]) - {"please", "can", "could", "would", "do", "you", "me", "us", "out", ","}
    if len(lead) != 1 or not lead <= _TELLING:
        return None
    first = leaves(tree)[start]
    return next((one for one in subtrees(tree) if leaves(one)[0] is first and leaves(one)[-1] is last), None)
