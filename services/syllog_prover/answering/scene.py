"""All that the premises say of their things, worked out once for every answer to draw on."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from syllog.logic.vocabulary import symbol_for
from syllog.models.proving import Sequent
from syllog.models.questions import ASKED, Shown
from syllog_prover.because.clauses import Clauses
from syllog_prover.because.names import Names
from syllog_prover.because.reasons import assumed
from syllog_prover.because.steps import Steps
from syllog_prover.blocks import Argument, Atom, Block
from syllog_prover.predicates import size_of
from syllog_prover.search.measuring import MeasuringMatcher
from syllog_prover.tableau.proofs import Assertion, Fact, Instance, origin, prerequisites
from syllog_prover.task import Given, Task

_ID = re.compile(r"(?=.*\d).*[^\W\d].*")


class Scene:
    def __init__(self, sequent: Sequent, task: Task) -> None:
        self.sequent, self.task, self.names = sequent, task, Names(sequent.glossary)
        givens = [*task.premises, *task.background]
        self.matcher = MeasuringMatcher(task, (g for g in givens if ASKED not in g.statement.constants))
        self.clauses = Clauses(self.names, self.matcher)
        self._about: dict[Argument, list[Fact]] = defaultdict(list)
        self._spellings: dict[str, list[str]] = defaultdict(list)
        for constant, text in sequent.glossary.things.items():
            for spelling in {constant.lstrip("_"), _key(text), _key(text.split()[-1])}:
                self._spellings[spelling].append(constant)

    def index(self) -> None:
        """Once the matcher is saturated."""
        self._about.clear()
        for fact in self.matcher.facts:
            for thing in set(fact.arguments):
                self._about[thing].append(fact)
        for thing, facts in self._about.items():
            if not self.names.is_named(thing) and (phrase := self._phrase(thing, facts)):
                self.names.introduce(thing, phrase)

    def about(self, thing: Argument) -> list[Fact]:
        return self._about.get(thing, [])

    def nouns(self, thing: Argument) -> list[Fact]:
        return [f for f in self.about(thing) if f.arguments[0] == thing and self.names.is_noun(f.predicate)]

    def size(self, thing: Argument) -> int:
        return int(max((size_of(fact.predicate) or 1 for fact in self.about(thing)), default=1))

    def constant(self, written: str) -> str:
        """The thing that an id names: "C4" and "crate c4" may both be crate C4."""
        found = self._spellings.get(_key(written), [])
        whole = [
            one for one in found if _key(written) in (one.lstrip("_"), _key(self.names.thing(one) or ""))
        ]
        if not whole and len(found) != 1:
            self.names.introduce(unheard := f"unheard_{symbol_for(written)}", written)
            return unheard
        return (whole or found)[0]

    def identifier(self, thing: Argument) -> str | None:
        """ "C4" for crate C4, but "aisle 5" whole. A description has none."""
        if (name := self.sequent.names.get(str(thing))) is None:
            return None
        last = name.text.split()[-1]
        return last if _ID.fullmatch(last) else self.names.thing(thing) or name.text

    def shown(self, text: str, proofs: Sequence[Instance], *more: str, **fields: object) -> Shown:
        """An answer, with the steps of the proofs that it rests on."""
        lines = [line for proof in proofs for line in Steps(self.clauses).of_supports(proof)]
        seen: set[Assertion] = set()
        reasons = (one.reason for proof in proofs for one in prerequisites(proof, seen))
        return self.resting_on(
            (one for one in reasons if isinstance(one, Given)), text, [*lines, *more], fields
        )

    def resting_on(
        self, core: Iterable[Given], text: str, lines: list[str], fields: dict[str, object]
    ) -> Shown:
        givens = list(core)
        used = sorted({given.premise for given in givens if given.role == "premise"})
        assumptions = [text for index in used for text in self.sequent.premises[index].identities]
        assumptions += [given.assumption for given in givens if given.assumption]
        because = list(dict.fromkeys([*lines, *assumed(assumptions)]))
        return Shown.model_validate({"text": text, "because": because, "premises_used": used, **fields})

    def proof(self, facts: Sequence[Fact]) -> list[Instance]:
        return self.matcher.matches(Block(atoms=[Atom(f.predicate, f.arguments) for f in facts]), {}, 1)

    def _phrase(self, thing: Argument, facts: list[Fact]) -> str | None:
        """For a thing with no name: its premise's words, or what the rule that gave it says of it."""
        source = facts[0].source
        if isinstance(source.reason, Given) and source.reason.role == "premise":
            variable = next((str(name)[1:] for name, one in source.bindings.items() if one == thing), "")
            if written := self.sequent.glossary.indefinites.get(source.reason.premise, {}).get(variable):
                return written
        if origin(source).role != "premise" or not (nouns := self.nouns(thing)):
            return None
        written = self.names.written(nouns[0].predicate)
        if source.reason is origin(source) and self.size(thing) == 1 and written.endswith("s"):
            return written
        own = [Atom(f.predicate, ("?x",)) for f in facts if f.source is source and f.arguments[0] == thing]
        return self.clauses.phrase("?x", own) or written


def _key(written: str) -> str:
    return symbol_for(" ".join(written.split()).removeprefix("the ").removeprefix("The ")).lstrip("_")
