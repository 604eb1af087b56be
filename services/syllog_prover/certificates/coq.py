"""A matcher proof as a Coq script that replays each step. It has no automation, so Coq checks our proof."""

from collections.abc import Callable, Sequence

from syllog_prover.blocks import Argument, Atom, Block, is_variable
from syllog_prover.notation import Notation, identifier, infix
from syllog_prover.search.decision import implication
from syllog_prover.tableau.proofs import Assertion, Instance, Refutation, prerequisites
from syllog_prover.task import Given


def script(refutation: Refutation) -> str:
    return _Script(refutation).text()


def _nested(parts: Sequence[str], pair: str, empty: str) -> str:
    """Right-nested, as Coq reads `A /\\ B /\\ C`."""
    result = parts[-1] if parts else empty
    for part in reversed(parts[:-1]):
        result = pair.format(part, result)
    return result


class _Script:
    def __init__(self, refutation: Refutation) -> None:
        self._refutation = refutation
        self._declarations: dict[str, None] = {}
        self._numbers: dict[Assertion, int] = {}
        self._givens = {given: f"{given.role}_{index}" for index, given in enumerate(refutation.givens())}
        self._links = {key: f"link_{index}" for index, key in enumerate(refutation.links())}
        self._notation = Notation(
            atom=self._atom,
            all_of=infix(" /\\ ", "True"),
            any_of=infix(" \\/ ", "False"),
            implies=lambda condition, result: f"({condition} -> {result})",
            exists=self._binder("exists"),
            forall=self._binder("forall"),
        )

    def text(self) -> str:
        stated = [(name, implication(*key, ()).statement.block) for key, name in self._links.items()]
        stated += [
            (name, given.statement.block) for given, name in self._givens.items() if given.role != "goal"
        ]
        hypotheses = [f"Hypothesis {name} : {self._notation.block(block)}." for name, block in stated]
        goal = next((given for given in self._givens if given.role == "goal"), None)
        steps = self._steps(self._refutation, set())
        if goal is None:
            theorem, opening = "False", []
        else:
            block = goal.statement.block.denials[0]
            theorem = self._notation.block(block)
            opening = [
                "apply NNPP. intro denied.",
                f"assert ({self._givens[goal]} : {self._notation.clause(block)}).",
            ]
            opening.append(f"{{ {self._as_clause(block, 'denied')} }}")
        return "\n".join(
            [
                "Require Import Classical_Prop.",
                "Section Problem.",
                "Variable Thing : Type.",
                *self._declarations,
                *hypotheses,
                f"Theorem verdict : {theorem}.",
                "Proof.",
                *(f"  {line}" for line in [*opening, *steps]),
                "Qed.",
                "End Problem.",
                "",
            ]
        )

    def _binder(self, word: str) -> Callable[[list[str], str], str]:
        return lambda variables, body: f"({word} {' '.join(map(self._thing, variables))} : Thing, {body})"

    def _thing(self, argument: Argument) -> str:
        name = str(argument)
        if is_variable(name) or "#" in name:
            return identifier("v", name[1:]) if is_variable(name) else identifier("t", name.replace("#", "."))
        self._declarations[f"Variable {identifier('c', name)} : Thing."] = None
        return identifier("c", name)

    def _atom(self, atom: Atom) -> str:
        symbol = identifier(f"p{len(atom.arguments)}", atom.predicate)
        self._declarations[f"Variable {symbol} : {'Thing -> ' * len(atom.arguments)}Prop."] = None
        return " ".join([symbol, *map(self._thing, atom.arguments)])

    def _as_clause(self, block: Block, denial: str) -> str:
        """Tactics that prove a block's clause from `denial`, a proof that the block is false."""
        atoms = [f"{denial}_a{index}" for index in range(len(block.atoms))]
        tactics = [f"intros {' '.join(map(self._thing, block.variables))}."] if block.variables else []
        tactics += [f"intros {_nested(atoms, '[{} {}]', '')}."] if atoms else []
        tactics.append(f"apply NNPP. intro {denial}_none. apply {denial}.")
        tactics += [f"exists {self._thing(variable)}." for variable in block.variables]
        parts = [f"exact {name}." for name in atoms]
        for index, head in enumerate(block.denials):
            side = "right. " * index + ("left. " if index < len(block.denials) - 1 else "")
            name = f"{denial}_{index}"
            fails = f"assert ({name} : ~ ({self._notation.block(head)}))."
            because = f"{{ intro held. apply {denial}_none. {side}exact held. }}"
            parts.append(f"{fails} {because} {self._as_clause(head, name)}")
        return " ".join([*tactics, _nested(parts, "split. {{ {} }} {}", "exact I.")])

    def _name(self, assertion: Assertion, kind: str, position: int) -> str:
        return f"{kind}{self._numbers.setdefault(assertion, len(self._numbers))}_{position}"

    def _pattern(self, assertion: Assertion) -> str:
        block = assertion.block
        things = [self._thing(assertion.bindings[variable]) for variable in block.variables]
        parts = [self._name(assertion, "f", position) for position in range(len(block.atoms))]
        parts += [self._name(assertion, "r", position) for position in range(len(block.denials))]
        return _nested([*things, _nested(parts, "[{} {}]", "_")], "[{} {}]", "")

    def _applied(self, instance: Instance) -> str:
        clause, proofs = instance.clause, []
        for atom, (fact, _) in zip(clause.block.atoms, instance.supports, strict=True):
            proof = self._name(fact.source, "f", fact.position)
            if link := self._links.get((fact.predicate, atom.predicate, len(atom.arguments))):
                proof = f"({' '.join([link, *map(self._thing, fact.arguments), proof])})"
            proofs.append(proof)
        things = [self._thing(instance.bindings[variable]) for variable in clause.block.variables]
        evidence = [_nested(proofs, "(conj {} {})", "")] if proofs else []
        return f"({' '.join([self._name(clause.source, 'r', clause.position), *things, *evidence])})"

    def _steps(self, refutation: Refutation, seen: set[Assertion]) -> list[str]:
        lines = []
        for assertion in prerequisites(refutation.instance, seen):
            reason = assertion.reason
            source = self._givens[reason] if isinstance(reason, Given) else self._applied(reason)
            lines.append(f"generalize {source}. intros {self._pattern(assertion)}.")
        if not refutation.cases:
            return [*lines, f"exact {self._applied(refutation.instance)}."]
        patterns = [self._pattern(case) for case, _ in refutation.cases]
        lines.append(
            f"generalize {self._applied(refutation.instance)}. intros {_nested(patterns, '[{} | {}]', '')}."
        )
        for case, inner in refutation.cases:
            lines += ["{", *(f"  {line}" for line in self._steps(inner, seen | {case})), "}"]
        return lines
