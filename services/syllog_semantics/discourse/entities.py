"""The things that a problem has mentioned so far, and which of them a description fits."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from syllog.logic.terms import Const, arguments_of, predicate_of, subterms
from syllog.meaning.referents import Referent, Role
from syllog.models.semantics import Reading
from syllog_semantics.discourse.pronouns import likeliest
from syllog_semantics.discourse.words import CONTRASTIVE

Implies = Callable[[str, str], bool]

_ALIKE = (("person",), ("machine", "vehicle"), ("container", "pallet"))


@dataclass(eq=False)
class Entity:
    referent: Referent
    sentence: int
    constant: Const | None  # an indefinite has none until something refers back to it

    @property
    def pronouns(self) -> list[str]:
        return self.referent.pronouns

    @property
    def is_definite(self) -> bool:
        return self.referent.is_definite

    @property
    def role(self) -> Role:
        return self.referent.role

    @property
    def is_subject(self) -> bool:
        return self.referent.is_subject


class Entities:
    def __init__(self, implies: Implies) -> None:
        self._implies = cache(implies)
        self._by_head: dict[str, list[Entity]] = defaultdict(list)
        self._by_id: dict[str, list[Entity]] = defaultdict(list)

    def add(self, entity: Entity) -> None:
        self._by_head[entity.referent.words[0]].append(entity)
        for word in _ids(entity.referent):
            self._by_id[word].append(entity)

    def has_noun_of(self, referent: Referent) -> bool:
        return "".join(referent.words[:1]) in self._by_head

    def fitting(self, referent: Referent) -> list[Entity]:
        """Those that its words describe, with those of the same noun first."""
        if not referent.words:
            return []
        found = {e.constant or e: e for e in self._of_kind(referent) if self._may_be(referent, e.referent)}
        return sorted(found.values(), key=lambda entity: entity.referent.words[0] != referent.words[0])

    def _of_kind(self, referent: Referent) -> list[Entity]:
        head = referent.words[0]
        if ids := _ids(referent):  # so that a fact base is not searched for each fact
            return [e for e in self._by_id.get(ids[0], ()) if self._implies(e.referent.words[0], head)]
        return [e for noun, entities in self._by_head.items() if self._implies(noun, head) for e in entities]

    def antecedents(self, pronoun: Referent, reading: Reading, earlier: list[Entity]) -> list[Entity]:
        """The things of an earlier sentence that a pronoun of `reading` may stand for, likeliest first."""
        if _is_located(
            pronoun, reading
        ):  # "It is not in the shed" is said of the thing, not of another place
            earlier = [entity for entity in earlier if entity.role != "other"] or earlier
        best = likeliest(pronoun, earlier)
        if best and pronoun.is_subject and sum(r.kind == "pronoun" for r in reading.referents) == 1:
            fitting = [entity for entity in earlier if pronoun.pronouns[0] in entity.pronouns]
            best += [entity for entity in fitting if self._are_alike(best[0].referent, entity.referent)]
        return list({entity.constant or entity: entity for entity in best}.values())

    def _are_alike(self, one: Referent, other: Referent) -> bool:
        """Both people, both self-moving or both loads: then nothing but the sense tells which "it" is."""
        if (
            one.pronouns
            and other.pronouns
            and "it" not in {*one.pronouns, *other.pronouns}
            and one.number == "singular"
        ):
            return True
        nouns = [*one.words[:1], *other.words[:1]]
        return len(nouns) == 2 and any(
            all(any(self._implies(noun, kind) for kind in kinds) for noun in nouns) for kinds in _ALIKE
        )

    def has_rival(self, definite: Referent) -> bool:
        """Whether a "spare pump" has been mentioned, which shows that "the pump" is another."""
        return bool(definite.words) and any(
            _is_set_apart(e.referent, definite) for e in self._of_kind(definite)
        )

    def vaguer(self, definite: Referent) -> Const | None:
        """Who did not open the door did not open the red door either."""
        found = [
            entity.constant
            for entity in self._by_head.get("".join(definite.words[:1]), ())
            if entity.referent.kind == "definite"
            and entity.referent.is_denied
            and self._covers(definite, entity.referent)
        ]
        return found[0] if len(found) == 1 else None

    def _may_be(self, later: Referent, earlier: Referent) -> bool:
        return (
            self._covers(earlier, later)
            and {*later.details} <= {*earlier.details}
            and not _are_twins(later, earlier)
            and not _is_set_apart(earlier, later)
        )

    def _covers(self, known: Referent, wanted: Referent) -> bool:
        return all(
            word in known.words or any(self._implies(other, word) for other in known.words)
            for word in wanted.words[1:]
        )


def _is_located(pronoun: Referent, reading: Reading) -> bool:
    return any(
        predicate_of(part) in ("in", "on", "at") and arguments_of(part)[0] == Const(pronoun.name)
        for part in subterms(reading.formula)
    )


def _ids(referent: Referent) -> list[str]:
    return [word for word in referent.words[1:] if word[-1:].isdigit()]


def _is_set_apart(one: Referent, plain: Referent) -> bool:
    return one.is_definite and not CONTRASTIVE.isdisjoint(set(one.words[1:]) - set(plain.words))


def _are_twins(one: Referent, other: Referent) -> bool:
    """Two definites in the same words that are not the same: who called Ann, and whom Ann called."""
    if not (one.kind == other.kind == "definite" and one.name != other.name and len(one.words) > 2):
        return False
    return (sorted(one.words), one.details) == (sorted(other.words), other.details)
