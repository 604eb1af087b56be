"""How much a thing has on some scale, and which of several things has the most."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from syllog import deadline
from syllog.logic.vocabulary import DEGREE, OBJECT, SUBJECT
from syllog.meaning.wording import listed
from syllog.models.questions import Open, Question, Shown
from syllog_prover.answering.scene import Scene
from syllog_prover.because.steps import stop
from syllog_prover.blocks import Argument, Compound
from syllog_prover.search.amounts import Comparison, Grounds, Operator
from syllog_prover.tableau.proofs import Instance

_MOST_LISTED = 3


def amounts(scene: Scene, thing: Argument, question: Question, proof: Sequence[Instance]) -> Iterator[Shown]:
    for degree in _degrees(scene, thing, question.scales, question.landmark):
        if value := scene.matcher.amounts.value(degree):
            grounds = scene.matcher.proof_of(value.grounds)
            sentences = scene.matcher.premises_of(value.grounds)
            stated = next(filter(None, (scene.names.stated(value.number, one) for one in sentences)), None)
            text = scene.names.amount(value.number, sentences)
            unit = stated.base_unit if stated else scene.names.base_unit(sentences)
            result = scene.clauses.measuring(degree, text) if len(value.grounds) > 1 else None
            lines = [stop(f"so {result}")] if result else []
            named = proof if not scene.names.is_named(thing) else ()
            yield scene.shown(text, [*named, *grounds], *lines, value=float(value.number), base_unit=unit)


def bounds(scene: Scene, thing: Argument, question: Question) -> list[str]:
    """What is said of an amount that nothing fixes."""
    degrees = set(_degrees(scene, thing, question.scales, question.landmark))
    facts = [
        f for f in scene.about(thing) if (c := scene.matcher.comparison(f)) and degrees & {c.left, c.right}
    ]
    return [line for fact in facts[:_MOST_LISTED] for line in scene.shown("", scene.proof([fact])).because]


def _degrees(scene: Scene, thing: Argument, scales: Sequence[str], landmark: str = "") -> list[Compound]:
    """On the first of the scales that it has any on."""
    found: dict[Compound, None] = {}
    for fact in scene.about(thing):
        if comparison := scene.matcher.comparison(fact):
            sides = [comparison.left, comparison.right]
            for side in sides:
                if isinstance(side, Compound):
                    sides += side.arguments
                    if side.function == DEGREE and side.arguments[1:2] == (thing,):
                        found[side] = None
    for scale in scales:
        # A scale may be narrowed by a unit or a verb: "expensive_in_eur", "fast_move".
        fitting = [one for one in found if f"{one.arguments[0]}_".startswith(f"{scale}_")]
        if fitting := [one for one in fitting if one.arguments[2:] == ((landmark,) if landmark else ())]:
            return fitting
    return [] if scales else list(found)


class Ranks:
    """A superlative ranks the things that are proven to fit the rest of the question."""

    def __init__(self, scene: Scene, question: Question, rivals: Sequence[Argument]) -> None:
        assert question.ranking
        self._scene, self._ranking, self._amounts = scene, question.ranking, scene.matcher.amounts
        self._degrees: dict[Argument, Compound | None] = {}
        self._rivals = sorted(rivals, key=self._promise)

    def beaten(self, thing: Argument) -> Shown | None:
        for rival in self._rivals if self._degree(thing) else ():
            deadline.check()
            if rival != thing and (found := self._compared(thing, "<", rival)):
                return self._shown(thing, [found])
        return None

    def first(self, thing: Argument) -> Shown | Open:
        """Things that tie are all first."""
        rivals = [rival for rival in self._rivals if rival != thing]
        found = {rival: self._compared(rival, "<=", thing) for rival in rivals}
        if unranked := [self._name(rival) for rival in rivals if not found[rival]]:
            more = [f"{len(unranked) - _MOST_LISTED} more"] * (len(unranked) > _MOST_LISTED)
            others = listed([*unranked[:_MOST_LISTED], *more])
            because = f"nothing says how {self._name(thing)} compares with {others}"
            missing = [self._outdoing(thing, rival) for rival in unranked]
            return Open(text=self._name(thing), missing=missing, because=[stop(because)])
        shown = self._shown(thing, [one for one in found.values() if one][:_MOST_LISTED])
        among = (
            f"of the {len(self._rivals)} that are known to fit" if rivals else "as no other is known to fit"
        )
        shown.because.append(stop(f"so {among}, “{self._ranking.word}” picks {self._name(thing)}"))
        return shown

    def _outdoing(self, thing: Argument, rival: str) -> str:
        word, name = self._ranking.word, self._name(thing)
        first, *rest = word.split()
        irregular = {"most": "more", "least": "less", "best": "better", "worst": "worse"}
        comparative = " ".join(
            [irregular.get(first) or first.removesuffix("st").removesuffix("r") + "r", *rest]
        )
        if attribute := self._ranking.attribute:
            return stop(f"{name} has a {comparative} {self._scene.names.lemma(attribute)} than {rival}")
        landmark = self._scene.names.thing(self._ranking.landmark)
        to = f" {'from' if self._ranking.is_upward else 'to'} {landmark}" if landmark else ""
        return stop(f"{name} is {comparative}{to} than {rival}")

    def _compared(
        self, lesser: Argument, operator: Operator, greater: Argument
    ) -> tuple[Comparison, Grounds] | None:
        one, other = self._degree(lesser), self._degree(greater)
        if one is None or other is None or one.arguments[0] != other.arguments[0]:
            return None
        comparison = (
            Comparison(one, operator, other) if self._ranking.is_upward else Comparison(other, operator, one)
        )
        for tried in (comparison._replace(operator="<"), comparison):
            if (grounds := self._amounts.grounds(tried)) is not None:
                return tried, grounds
        return None

    def _shown(self, thing: Argument, found: list[tuple[Comparison, Grounds]]) -> Shown:
        proofs = [proof for _, grounds in found for proof in self._scene.matcher.proof_of(grounds)]
        worked = (self._scene.clauses.worked(comparison, -1) for comparison, _ in found)
        return self._scene.shown(self._name(thing), proofs, *(stop(line) for line in worked if line))

    def _promise(self, rival: Argument) -> tuple[bool, Fraction]:
        value = self._amounts.value(degree) if (degree := self._degree(rival)) else None
        return value is None, (
            -value.number if self._ranking.is_upward else value.number
        ) if value else Fraction()

    def _degree(self, thing: Argument) -> Compound | None:
        if thing not in self._degrees:
            scales, landmark = self._ranking.scales, self._ranking.landmark
            found = [one for part in self._parts(thing) for one in _degrees(self._scene, part, ())]
            if not found and scales:
                found = _degrees(self._scene, thing, scales, landmark)
            self._degrees[thing] = found[0] if len(found) == 1 else None
        return self._degrees[thing]

    def _parts(self, thing: Argument) -> Iterator[Argument]:
        """Its battery, for "has the lowest battery"."""
        scene, attribute = self._scene, self._ranking.attribute
        for fact in scene.about(thing) if attribute else ():
            owned = [fact.arguments[0]] if fact.predicate == "of" else []
            if fact.predicate == SUBJECT:
                owned = [f.arguments[1] for f in scene.about(fact.arguments[0]) if f.predicate == OBJECT]
            for part in owned:
                if any(scene.names.lemma(f.predicate) == attribute for f in scene.about(part)):
                    yield part

    def _name(self, thing: Argument) -> str:
        return self._scene.names.thing(thing) or "something"
