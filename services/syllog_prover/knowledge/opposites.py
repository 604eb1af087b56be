"""What the opposite words of one problem rule out."""

from collections import defaultdict
from collections.abc import Callable

from syllog import deadline
from syllog.lexical.taxonomy.links import USER_SOURCES, Step
from syllog.logic.vocabulary import OBJECT
from syllog_prover.blocks import Atom, Block, Statement, is_lexical, is_variable
from syllog_prover.knowledge import rules
from syllog_prover.knowledge.mentions import Mentions
from syllog_prover.predicates import is_compound, is_verb
from syllog_prover.task import Given

# The conjunctions that two opposites make impossible.
Clashes = Callable[[Mentions, str, str, Step], list[str]]


def clashes(mentions: Mentions, one: str, other: str, step: Step) -> list[str]:
    """A door opens and closes, so verbs exclude each other only where the user says that they do."""
    if is_verb(one):
        return acts(mentions, one, other) if step.source in USER_SOURCES else []
    variables = ",".join(f"x{index}" for index in range(mentions.stated[one]))
    return [f"{one}({variables}) {other}({variables})"]


def exclusions(mentions: Mentions, available: set[str], ruled_out: Clashes) -> list[Given]:
    givens: list[Given] = []
    seen: set[frozenset[str]] = set()
    for word, arity in mentions.stated.items():
        if not arity or not is_lexical(word) or is_compound(word):
            continue
        for other, step in mentions.links.opposites(word, mentions.pos(word)):
            pair = frozenset((word, other))
            if other not in available or pair in seen or _said_together(mentions, word, other):
                continue
            deadline.check()
            seen.add(pair)
            if any(pair <= mentions.links.implied(one, mentions.pos(one)).keys() for one in mentions.words):
                continue  # two senses of one word
            for body in ruled_out(mentions, word, other, step):
                statement = rules.given(rules.rule(body, "", step.source)).statement
                givens.append(Given("axiom", statement, axioms=(step.axiom(),)))
            if step.relation == "complement" and other in mentions.stated:
                givens += _alternatives(mentions, word, other, step)
    return givens


def acts(mentions: Mentions, one: str, other: str) -> list[str]:
    both = f"{one}(e) Subj(e,x) Now(e) {other}(f) Subj(f,x) Now(f)"
    has_object = {event.verb for event in mentions.events if event.has(OBJECT)} >= {one, other}
    return [f"{one}(e) {other}(e)", f"{both} Obj(e,y) Obj(f,y)" if has_object else both]


def _said_together(mentions: Mentions, word: str, other: str) -> bool:
    """Whoever speaks of "a black and white dog" or "going in and out" means no contradiction."""
    links = mentions.links
    likes = {
        like
        for like in filter(is_lexical, mentions.stated)
        if other in links.implied(like, mentions.pos(like))
    }
    for statement in mentions.statements:
        if word in statement.predicates and not likes.isdisjoint(statement.predicates):
            uses = defaultdict(set)
            for block in statement.block.walk():
                for predicate, arguments in block.atoms:
                    if predicate == word or predicate in likes:
                        uses[block, () if is_verb(predicate) else arguments].add(predicate == word)
            if any(len(found) > 1 for found in uses.values()):
                return True
    return False


def _alternatives(mentions: Mentions, one: str, other: str, step: Step) -> list[Given]:
    """Whatever is spoken of as open or as closed is one or the other."""
    things = {
        atom.arguments
        for statement in mentions.statements
        if one in statement.predicates or other in statement.predicates
        for atom in statement.block.all_atoms()
        if atom.predicate in (one, other) and len(atom.arguments) == 1 and not is_variable(atom.arguments[0])
    }
    givens = []
    for arguments in sorted(things, key=str):
        either = Block(denials=[Block(atoms=[Atom(word, arguments)]) for word in (one, other)])
        statement = Statement(Block(denials=[either]), {one: 1, other: 1}, {str(arguments[0])}, True)
        givens.append(Given("axiom", statement, axioms=(step.axiom(),)))
    return givens
