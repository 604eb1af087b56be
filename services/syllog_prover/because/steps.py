"""A proof as sentences: what each premise says, and what each rule, word or sum then gives."""

from collections.abc import Iterable, Iterator

from syllog import deadline
from syllog.lexical.taxonomy.links import USER_SOURCES
from syllog.meaning.wording import indefinite, listed
from syllog.models.proving import HAPPENS_ONCE, Axiom
from syllog_prover.because.clauses import LAWFUL, Clauses
from syllog_prover.because.names import spoken
from syllog_prover.blocks import Block
from syllog_prover.search.amounts import number
from syllog_prover.search.measuring import is_of_things
from syllog_prover.tableau.chains import converse_relation
from syllog_prover.tableau.proofs import Assertion, Fact, Instance, Refutation, Support, origin, prerequisites
from syllog_prover.task import Given

_MOST_LINES = 40
_REPHRASED = "That can be put in other words."
_MOST_WORDED = 100
_GUESSED = ("kbc", "judge")
_LINKS = {
    "hypernym": "“{}” implies “{}”",
    "paraphrase": "“{}” implies “{}”",
    "hyponym": "“{1}” implies “{0}”",
    "synonym": "“{}” means the same as “{}”",
    "antonym": "“{}” rules out “{}”",
    HAPPENS_ONCE: "“{}” is taken to happen only once",
}


def stop(text: str) -> str:
    """As a sentence. An id keeps its case, and a quotation its own full stop."""
    first = text.split(" ", 1)[0].rstrip(",")
    text = text[0].upper() + text[1:] if first.isalpha() and first.islower() else text
    return text if text.endswith((".", ".”", "?”", "!”", "。”", "？”")) else f"{text}."


def lexical(axiom: Axiom, clauses: Clauses) -> str:
    head, tail = spoken(axiom.head), spoken(axiom.tail)
    said = _LINKS.get(axiom.relation, "“{}” and “{}” are opposites").format(head, tail)
    if axiom.head.startswith("of ") or head == tail:
        return _REPHRASED
    if axiom.relation == "hypernym" and clauses.names.is_english() and clauses.names.is_noun(axiom.head):
        said = f"{indefinite(head)} is a kind of {tail}"
    if axiom.source in USER_SOURCES:
        return stop(f"by your lexicon, {said}")
    return stop(
        f"it is likely, though no dictionary says so, that {said}" if axiom.source in _GUESSED else said
    )


def _is_phrase_rule(given: Given) -> bool:
    """One of ours, whose axiom is named by a list of predicates that would mean nothing to a reader."""
    sources = (axiom.source for axiom in given.axioms if axiom.relation == "paraphrase")
    return any(source not in USER_SOURCES and source not in _GUESSED for source in sources)


def shortened(lines: Iterable[str], unworded: int = 0) -> list[str]:
    """`unworded` steps from the middle are not among the lines."""
    kept = list(dict.fromkeys(lines))
    if len(kept) <= _MOST_LINES + 1 and not unworded:
        return kept
    half = min(_MOST_LINES, len(kept)) // 2
    hidden = len(kept) - 2 * half + unworded
    return [*kept[:half], f"It goes on so for {hidden} more steps.", *kept[len(kept) - half :]]


class Steps:
    def __init__(self, clauses: Clauses, supposition: str = "") -> None:
        """`supposition` words the claim that is refuted, if that is not the hypothesis itself."""
        self._clauses, self._names = clauses, clauses.names
        self._supposition = supposition or f"this were so: {self._names.quote(-1)}"
        self._rules: set[int] = set()  # the premises that are quoted where they are applied
        self._used: set[tuple[Assertion, int]] = set()
        self._built_on: set[Assertion] = set()  # what some rule of the premises is applied to
        self._idle: set[Assertion] = set()  # premises that only show crate C4 to be a crate
        self._is_supposing = False
        self._unworded = 0

    def of_refutation(self, refutation: Refutation) -> list[str]:
        self._note(refutation.steps())
        applied = [step for step in refutation.steps() if step.clause.block.denials]
        self._built_on = {one for step in applied for one in step.needs()}
        self._built_on |= set(refutation.assertions() if refutation.cases else ())
        return shortened(list(self._refuting(refutation, set())), self._unworded)

    def of_supports(self, instance: Instance) -> list[str]:
        """Why the atoms of a question hold."""
        needed = prerequisites(instance, set())
        self._note([instance, *(one.reason for one in needed if isinstance(one.reason, Instance))])
        return shortened([*self._deriving(needed), *self._links(instance.supports)], self._unworded)

    def _note(self, steps: list[Instance]) -> None:
        self._rules = {origin(step.clause.source).premise for step in steps}
        self._used = {(fact.source, fact.position) for step in steps for fact, _ in step.supports}
        facts = [fact for step in steps for fact, _ in step.supports if origin(fact.source).role == "premise"]
        telling = {fact.source for fact in facts if not self._is_in_name(fact)}
        self._idle = {fact.source for fact in facts} - telling if telling or self._rules - {-1} else set()

    def _is_in_name(self, fact: Fact) -> bool:
        name = self._names.thing(fact.arguments[0]) if len(fact.arguments) == 1 else None
        is_noun = name and self._names.is_named(fact.arguments[0]) and self._names.is_noun(fact.predicate)
        return bool(name and is_noun and self._names.lemma(fact.predicate).lower() in name.lower().split())

    def _refuting(self, refutation: Refutation, seen: set[Assertion]) -> Iterator[str]:
        instance = refutation.instance
        needed = prerequisites(instance, seen)
        yield from self._deriving(needed)
        yield from self._links(instance.supports)
        source = origin(instance.clause.source)
        if not refutation.cases:
            yield from self._closing(instance, source)
            return
        cases = [self._content(case, instance, is_whole=True) for case, _ in refutation.cases]
        options = listed([case for case in cases if case], "or") if all(cases) else ""
        by = f"by {self._names.quote(source.premise)}, " if source.role == "premise" else ""
        if options or by:
            yield stop(f"{by}either {options}" if options else f"{by}there are {len(cases)} cases")
        for words, (case, inner) in zip(cases, refutation.cases, strict=True):
            yield from [stop(f"take the case that {words}")] if words else []
            yield from self._refuting(inner, seen | {case})
            if words and (role := origin(inner.instance.clause.source).role) in ("goal", "claim"):
                yield stop(f"if {words}, the hypothesis {'holds' if role == 'goal' else 'fails'}")

    def _deriving(self, assertions: list[Assertion]) -> Iterator[str]:
        if len(assertions) > 2 * _MOST_WORDED:  # only the two ends of a long chain will be shown
            self._unworded += len(assertions) - 2 * _MOST_WORDED
            assertions = [*assertions[:_MOST_WORDED], *assertions[-_MOST_WORDED:]]
        for assertion in assertions:
            deadline.check()
            if isinstance(reason := assertion.reason, Instance):
                if not _is_phrase_rule(origin(assertion)):
                    yield from self._links(reason.supports)
                yield from self._applying(assertion, reason)
            elif reason.role == "claim" and assertion in self._built_on:
                self._is_supposing = True
                yield stop(f"suppose that {self._supposition}")
            elif (
                reason.role == "premise" and reason.premise not in self._rules and assertion not in self._idle
            ):
                yield stop(f"we are told: {self._names.quote(reason.premise)}")

    def _applying(self, assertion: Assertion, instance: Instance) -> Iterator[str]:
        source = origin(assertion)
        if source.role == "arithmetic":
            matcher, atom = self._clauses.matcher, assertion.block.atoms[0]
            assert matcher
            if (comparison := matcher.comparison(atom)) and instance.supports:
                worked = self._clauses.worked(comparison, matcher.sentences[atom.predicate])
                yield from [stop(worked)] if worked else []
            return
        if source.role not in ("premise", "goal"):
            if source.axioms and converse_relation(instance.clause.block):
                turned = self._content(assertion, instance)
                yield stop(f"put the other way round, {turned}" if turned else "that holds in reverse too")
                return
            if _is_phrase_rule(source):
                content = self._content(assertion, instance, is_whole=True)
                yield stop(f"by the meaning of the words, {content}" if content else _REPHRASED)
                return
            yield from (lexical(axiom, self._clauses) for axiom in source.axioms)
            if source.role == "count":
                yield "Things with different names are counted one by one."
            elif not source.axioms and (content := self._content(assertion, instance)):
                yield stop(f"so {content}")
            return
        content = self._content(assertion, instance)
        if source.role == "goal":
            self._is_supposing |= bool(content)
            yield from [stop(f"suppose, on the contrary, that {content}")] if content else []
        elif content:
            yield stop(f"by {self._names.quote(source.premise)}, {content}")
        else:
            yield stop(f"we are told: {self._names.quote(source.premise)}")
            yield from [stop(f"that applies to {things}")] if (things := self._things(instance)) else []

    def _closing(self, instance: Instance, source: Given) -> Iterator[str]:
        if source.role == "premise":
            yield stop(f"{'but ' * self._is_supposing}we are told: {self._names.quote(source.premise)}")
            if self._things(instance) and source.statement.block.denials and len(instance.supports) > 1:
                yield stop(f"that applies to {self._things(instance)}")
        elif source.role == "arithmetic":
            yield self._clash(instance)
        yield from (lexical(axiom, self._clauses) for axiom in source.axioms)

    def _clash(self, instance: Instance) -> str:
        matcher, atoms = self._clauses.matcher, instance.clause.block.atoms
        assert matcher
        compared = [(one, matcher.sentences[a.predicate]) for a in atoms if (one := matcher.comparison(a))]
        if len(compared) == 1 and is_of_things(compared[0][0]) and compared[0][0].operator == "=":
            return stop(self._clauses.compared(compared[0][0].opposite(), []) or "those are different things")
        if len(compared) == 2:
            compared.sort(key=lambda pair: pair[0].operator != "=" or number(pair[0].right) is None)
            if (known := compared[0][0]).operator == "=" and (value := number(known.right)) is not None:
                if compared[1][0].operator == "=" and (other := number(compared[1][0].right)) is not None:
                    first = self._names.amount(value, [compared[0][1]])
                    return stop(f"{first} is not {self._names.amount(other, [compared[1][1]])}")
                if worked := self._clauses.worked(*compared[1], holds=False):
                    return stop(worked)
        said = [self._clauses.compared(one, [sentence]) for one, sentence in compared]
        if all(said):
            return stop(f"it cannot be that {listed([str(one) for one in said])}")
        return "The amounts cannot all be so."

    def _content(self, assertion: Assertion, instance: Instance, is_whole: bool = False) -> str | None:
        """What the step gives. Of a list of properties, only those that the proof goes on to use."""
        block, atoms = assertion.block, instance.clause.block.atoms
        if not (block.variables or is_whole):
            used = [atom for index, atom in enumerate(block.atoms) if (assertion, index) in self._used]
            block = Block([], used, block.denials)
        worlds = [instance.bindings.get(a.arguments[0], "") for a in atoms if a.predicate == LAWFUL]
        return self._clauses.of(block, assertion.bindings, worlds)

    def _things(self, instance: Instance) -> str:
        things = [instance.bindings[variable] for variable in instance.clause.block.variables]
        stated = origin(instance.clause.source).statement.constants
        named = [self._names.thing(t) or "" for t in things if self._names.is_named(t) and t not in stated]
        return listed(list(dict.fromkeys(named)))

    def _links(self, supports: list[Support]) -> Iterator[str]:
        return (lexical(axiom, self._clauses) for _, link in supports for axiom in link)
