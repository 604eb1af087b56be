"""The knowledge that one problem needs: links between its predicates, and the rules that its words set off."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from syllog.logic.terms import Const
from syllog.logic.vocabulary import COMPOUND_PREFIX, number_of
from syllog_prover.blocks import SIZE, VERB, Atom, Block, Statement, is_lexical, is_variable
from syllog_prover.knowledge import rules, schemas
from syllog_prover.knowledge.links import Chain, Links, Step
from syllog_prover.knowledge.rules import Rule
from syllog_prover.task import Given, Link

RuleIndex = Mapping[str, list[tuple[Rule, list[str], list[str]]]]
_ROUNDS = 2  # a rule may feed one more rule


class Theory:
    def __init__(
        self,
        statements: Sequence[Statement],
        parts_of_speech: Mapping[str, str],
        links: Links,
        phrases: RuleIndex,
        same_scene: bool,
    ) -> None:
        self._statements = statements
        self._parts_of_speech = parts_of_speech
        self._links = links
        self._arities: dict[str, int] = {}
        self._implied: dict[str, dict[str, Chain]] = {}
        self._available: set[str] = set()
        for statement in statements:
            self._learn(statement.predicates)
        self._stated = set(self._arities)
        self.givens: list[Given] = []
        self._add_rules(phrases)
        self._add_opposites(same_scene)

    def pos(self, predicate: str) -> str:
        if predicate.endswith(VERB):
            return "v"
        if tagged := self._parts_of_speech.get(predicate, "").replace("v", ""):
            return tagged
        return "p" if self._arities.get(predicate, 1) != 1 else self._links.usual_pos(predicate)

    def providers(self) -> dict[str, dict[str, Link]]:
        providers: dict[str, dict[str, Link]] = {predicate: {predicate: ()} for predicate in self._arities}
        for predicate, implied in self._implied.items():
            for other in sorted(implied.keys() & providers.keys()):
                if other != predicate:
                    providers[other][predicate] = tuple([step.axiom() for step in implied[other]])
        sizes = {p: number_of(Const(p.removeprefix(SIZE))) or 0 for p in providers if p.startswith(SIZE)}
        for smaller, size in sizes.items():
            providers[smaller] |= {larger: () for larger, other in sizes.items() if other >= size}
        return providers

    def _learn(self, predicates: Mapping[str, int]) -> None:
        for predicate, arity in predicates.items():
            if predicate not in self._arities:
                self._arities[predicate] = arity
                if is_lexical(predicate):
                    self._implied[predicate] = self._links.implied(predicate, self.pos(predicate))
                    self._available.update(self._implied[predicate])

    def _add(self, given: Given) -> None:
        self.givens.append(given)
        self._learn(given.statement.predicates)

    def _add_rules(self, phrases: RuleIndex) -> None:
        """A rule is worth adding if its condition could be met and its consequence leads to a stated word."""
        found: dict[Rule, tuple[list[str], list[str]]] = {}
        available = set(self._available)
        for _ in range(_ROUNDS if phrases else 0):
            new = [
                (rule, (body, head))
                for word in sorted(available & phrases.keys())
                for rule, body, head in phrases[word]
                if rule not in found and available.issuperset(body)
            ]
            found.update(new)
            available.update(word for _, (_, head) in new for word in head)
        for rule in schemas.instances(self._statements, self._arities, self._links, bool(phrases)):
            found[rule] = rules.words_of(rule.body), rules.words_of(rule.head)
        wanted = set(self._stated)
        for _ in range(_ROUNDS):
            for rule, (body, head) in list(found.items()):
                if not head or any(self._leads_to(word, wanted, body) for word in head):
                    del found[rule]
                    self._add(rules.given(rule))
                    wanted.update(body)

    def _leads_to(self, predicate: str, wanted: set[str], body: list[str]) -> bool:
        if predicate in wanted:
            return True
        reached = self._links.implied(predicate, self.pos(predicate)).keys() & wanted
        return any(word not in body and word not in self._implied.get(body[-1], ()) for word in reached)

    def _add_opposites(self, same_scene: bool) -> None:
        seen: set[frozenset[str]] = set()
        for predicate in [predicate for predicate in self._implied if predicate in self._stated]:
            for other, step in self._links.opposites(predicate, self.pos(predicate)):
                pair = frozenset((predicate, other))
                if other not in self._available or pair in seen or self._said_together(pair):
                    continue
                seen.add(pair)
                for body in _clashes(
                    predicate, other, self._arities[predicate], step, same_scene, self._statements
                ):
                    self._add(_axiom(rules.given(Rule(body, "", step.source)), step))
                if step.relation == "complement" and other in self._stated:
                    self._add_alternatives(predicate, other, step)

    def _said_together(self, pair: frozenset[str]) -> bool:
        """Whoever speaks of "a black and white dog" or "going in and out" means no contradiction."""
        for statement in self._statements:
            if pair <= statement.predicates.keys():
                uses = defaultdict(set)
                for block in statement.block.walk():
                    for predicate, arguments in block.atoms:
                        if predicate in pair:
                            uses[block, () if predicate.endswith(VERB) else arguments].add(predicate)
                if any(len(found) > 1 for found in uses.values()):
                    return True
        return False

    def _add_alternatives(self, one: str, other: str, step: Step) -> None:
        """Whatever is spoken of as open or as closed is one or the other."""
        things = {
            atom.arguments
            for statement in self._statements
            if one in statement.predicates or other in statement.predicates
            for atom in statement.block.all_atoms()
            if atom.predicate in (one, other)
            and len(atom.arguments) == 1
            and not is_variable(atom.arguments[0])
        }
        for arguments in sorted(things, key=str):
            either = Block(denials=[Block(atoms=[Atom(word, arguments)]) for word in (one, other)])
            statement = Statement(Block(denials=[either]), {one: 1, other: 1}, {str(arguments[0])}, True)
            self._add(Given("axiom", statement, axioms=(step.axiom(),)))


def _axiom(given: Given, step: Step) -> Given:
    return Given("axiom", given.statement, axioms=(step.axiom(),))


def _clashes(
    one: str, other: str, arity: int, step: Step, same_scene: bool, statements: Iterable[Statement]
) -> list[str]:
    if one.startswith(COMPOUND_PREFIX) or not arity:
        return []
    if not one.endswith(VERB):
        variables = ",".join("xyzw"[:arity])
        same_thing = f"{one}({variables}) {other}({variables})"
        if not same_scene or arity > 2:
            return [same_thing]
        rest = ",y" * (arity - 1)
        return [same_thing, f"{one}(e{rest}) Subj(e,x) Now(e) {other}(f{rest}) Subj(f,x) Now(f)"]
    # A door opens and closes; only in one picture can it not be doing both.
    if not same_scene and step.source in ("wordnet", "bundled"):
        return []
    both = f"{one}(e) Subj(e,x) Now(e) {other}(f) Subj(f,x) Now(f)"
    has_object = schemas.transitive_verbs(statements) >= {one, other}
    return [f"{one}(e) {other}(e)", f"{both} Obj(e,y) Obj(f,y)" if has_object else both]
