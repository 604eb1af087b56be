"""Mentions under `same_scene`: the sentences describe one picture, so whatever matches is one thing.

A picture has no history and no degrees, and a caption conveys no more than it says. What the prover takes for
granted of pictures is in `syllog_prover.captions`.
"""

from collections.abc import Sequence

from syllog.logic.terms import Const, Term, Var, conjuncts, opened, predicate_of
from syllog.logic.vocabulary import AT_LEAST
from syllog.meaning.referents import Referent
from syllog.models.semantics import Reading
from syllog_semantics.discourse import plurals
from syllog_semantics.discourse.coreference import Anchoring, Discourse, Resolver
from syllog_semantics.discourse.entities import Entities, Entity, Implies


def resolve(readings: Sequence[Reading], implies: Implies, withdrawn: Sequence[str]) -> Discourse:
    marked = len(readings) if plurals.speak_of_groups(readings) else 0
    if not marked and AT_LEAST in map(predicate_of, conjuncts(opened(readings[-1].formula)[1])):
        marked = len(readings) - 1  # in a picture, "dogs" are at least two
    grouped = [r.model_copy(update={"formula": plurals.with_groups(r.formula, r)}) for r in readings[:marked]]
    discourse = _CaptionResolver(_Pictured(implies), withdrawn).resolve([*grouped, *readings[marked:]])
    discourse.postulates, discourse.granted = [], []
    return discourse


class _Pictured(Entities):
    """A later caption may say more of a thing than an earlier one did."""

    def _of_kind(self, referent: Referent) -> list[Entity]:
        head = referent.words[0]
        return [
            entity
            for noun, entities in self._by_head.items()
            if self._implies(noun, head) or self._implies(head, noun)
            for entity in entities
        ]

    def _may_be(self, later: Referent, earlier: Referent) -> bool:
        return self._covers(earlier, later) or self._covers(later, earlier)


class _CaptionResolver(Resolver):
    def _asserted(self, reading: Reading) -> Term:
        return reading.formula

    def _expected(self, reading: Reading) -> list[Term]:
        return []

    def _settled(self, reading: Reading, meant: dict[str, Const]) -> Reading:
        return reading

    def _anchor(self, referent: Referent, found: Anchoring) -> None:
        is_definite = referent.kind == "definite"
        mention = Const(referent.name) if is_definite else Var(referent.name)
        if is_definite and referent.name in self._known:
            found.linked[mention] = self._recalled(referent)
        elif entity := next((e for e in self._entities.fitting(referent) if e not in found.used), None):
            self._link(mention, referent, entity, found)
            self._out.has_merged_indefinites |= "indefinite" in (referent.kind, entity.referent.kind)
        if is_definite:
            found.loosen(mention)
