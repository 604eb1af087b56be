"""Finds the word-to-word axioms that make labelled problems provable, and keeps those that do no harm.

The prover does the aligning. Offered a link from each word that only one side has to each that only the other
has, it takes the fewest that complete a proof.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product

from syllog.logic.terms import App, Term, predicate_of, subterms
from syllog.logic.vocabulary import COMPOUND_PREFIX, OBJECT, is_reserved, word_for
from syllog.models.base import ErrorReply, Triple
from syllog.models.proving import Problem, Verdict
from syllog.models.semantics import Reading
from syllog.triples import Link
from syllog_gateway.evaluation.problems import LabelledProblem
from syllog_gateway.evaluation.scoring import Answer

Decide = Callable[[Sequence[Problem]], list[Verdict | ErrorReply]]
Word = tuple[str, str]  # a lemma or a multiword entry, and its part of speech

# A proof that needs more new axioms than this, or a choice among more, is a coincidence.
MAX_AXIOMS_A_PROOF = 2
MAX_CANDIDATES = 40


@dataclass(frozen=True, eq=False)
class Example:
    labelled: LabelledProblem
    problem: Problem
    two_labels: bool


class Learner:
    def __init__(self, decide: Decide, examples: Sequence[Example]) -> None:
        self._decide, self._examples = decide, examples
        self.before = self._answers(examples, [])
        self.after = self.before

    def learn(self) -> dict[Link, list[Example]]:
        """Each axiom with the examples that it mends. No example that was right becomes wrong."""
        proposals = {
            example: links
            for example, answer in self.before.items()
            if answer.label in ("unknown", "non-entailment") and (links := self._proposal(example))
        }
        proposals = self._screened(proposals)
        asked = self._examples
        while True:
            axioms = list(dict.fromkeys(link for links in proposals.values() for link in links))
            self.after = self.after | self._answers(asked, axioms)
            changed = [e for e in self._examples if self.after[e].label != self.before[e].label]
            mended = self._mended(axioms, proposals)
            dropped: set[Link] = set()
            for example in changed:
                if self.before[example].is_right and dropped.isdisjoint(_used(self.after[example], axioms)):
                    dropped.update(self._culprits(example, axioms))
            # An axiom may only seem idle because a harmful one did its work.
            dropped = dropped or {link for link in axioms if not mended[link]}
            if not dropped and asked is self._examples:
                return dict(sorted(mended.items(), key=lambda item: (-len(item[1]), item[0])))
            proposals = {example: links for example, links in proposals.items() if dropped.isdisjoint(links)}
            # Fewer axioms seldom change another answer, so all are asked again only as a last check.
            asked = changed if dropped else self._examples

    def _screened(self, proposals: dict[Example, list[Link]]) -> dict[Example, list[Link]]:
        """Without those that do harm alone, where their own words meet. Together they are slow to try."""
        having: dict[str, set[Example]] = defaultdict(set)
        for example, answer in self.before.items():
            problem = example.problem
            for readings in (*problem.premises, problem.hypothesis) if answer.is_right else ():
                for word, _ in _words(readings[0], with_phrases=False):
                    having[word].add(example)

        def is_harmful(link: Link) -> bool:
            words = (word for side in link[::2] for word in ([side] if side in having else side.split("_")))
            near = set.intersection(*(having.get(word, set()) for word in words))
            return any(not self._answer(example, [link]).is_right for example in near)

        harmful = set(filter(is_harmful, {link for links in proposals.values() for link in links}))
        return {example: links for example, links in proposals.items() if harmful.isdisjoint(links)}

    def _mended(self, axioms: list[Link], proposals: dict[Example, list[Link]]) -> dict[Link, list[Example]]:
        mended: dict[Link, list[Example]] = {link: [] for link in axioms}
        for example, answer in self.after.items():
            if answer.is_right and not self.before[example].is_right:
                for link in _used(answer, axioms) or proposals.get(example, []):
                    mended[link].append(example)
        return mended

    def _answers(self, examples: Sequence[Example], axioms: Iterable[Link]) -> dict[Example, Answer]:
        triples = [Triple(head=head, relation=relation, tail=tail) for head, relation, tail in axioms]
        problems = [
            e.problem.model_copy(update={"lexicon": [*e.problem.lexicon, *triples]}) for e in examples
        ]
        outcomes = zip(examples, self._decide(problems), strict=True)
        return {e: Answer(e.labelled, outcome, e.two_labels, {}) for e, outcome in outcomes}

    def _answer(self, example: Example, axioms: Iterable[Link]) -> Answer:
        return self._answers([example], axioms)[example]

    def _proposal(self, example: Example) -> list[Link]:
        if example.labelled.label not in ("entailment", "contradiction") or self.before[example].is_right:
            return []
        for offered in _offers(example):
            if (answer := self._answer(example, offered)).is_right:
                used = _used(answer, offered)
                # An offer may stand in a proof where a known axiom would have done as well.
                for link in used if len(used) > 1 else ():
                    if self._answer(example, others := [other for other in used if other != link]).is_right:
                        used = others
                if 0 < len(used) <= MAX_AXIOMS_A_PROOF and self._answer(example, used).is_right:
                    return used
        return []

    def _culprits(self, example: Example, axioms: list[Link]) -> list[Link]:
        """A least set of axioms that spoils the answer. One that only joins two mentions is in no proof."""
        used = _used(self.after[example], axioms)
        if used and not self._answer(example, used).is_right:
            return used
        needed: list[Link] = []
        while axioms and self._answer(example, needed).is_right:
            harmless, harmful = 0, len(axioms)
            while harmful - harmless > 1:
                middle = (harmless + harmful) // 2
                if self._answer(example, needed + axioms[:middle]).is_right:
                    harmless = middle
                else:
                    harmful = middle
            needed.append(axioms[harmless])
            axioms = axioms[:harmless]
        return needed or axioms


def _used(answer: Answer, offered: Sequence[Link]) -> list[Link]:
    axioms = answer.outcome.axioms if isinstance(answer.outcome, Verdict) else []
    used = {(axiom.head, axiom.relation, axiom.tail) for axiom in axioms if axiom.source == "caller"}
    return [link for link in offered if link in used]


def _offers(example: Example) -> Iterator[list[Link]]:
    """Sets of candidates, the likeliest first: single words before phrases, and implying before excluding."""
    premises = [readings[0] for readings in example.problem.premises]
    hypothesis = example.problem.hypothesis[0]
    for with_phrases in (False, True):
        known = {word for reading in premises for word in _words(reading, with_phrases)}
        wanted = _words(hypothesis, with_phrases)
        pairs = [
            (one, other)
            for (one, pos), (other, other_pos) in product(sorted(known - wanted), sorted(wanted - known))
            if pos == other_pos and one != other
        ]
        if not 0 < len(pairs) <= MAX_CANDIDATES:
            continue
        yield [(one, "hypernym", other) for one, other in pairs]
        yield [(other, "hypernym", one) for one, other in pairs]  # under a negation
        if example.labelled.label == "contradiction":
            yield [(one, "antonym", other) for one, other in pairs]


def _words(reading: Reading, with_phrases: bool) -> set[Word]:
    said: dict[Term, list[Word]] = defaultdict(list)
    transitive = set()
    for term in subterms(reading.formula):
        if not isinstance(term, App):
            continue
        if (predicate := predicate_of(term)) == OBJECT:
            transitive.add(term.arguments[0])
        elif not is_reserved(predicate) and predicate[:1] == predicate[:1].lower():
            tag = "p" if len(term.arguments) > 1 else reading.parts_of_speech.get(predicate, "n")
            noun = predicate.removeprefix(COMPOUND_PREFIX)
            said[term.arguments[0]].append((word_for(noun), tag if noun == predicate else "m"))
    found = {(word, pos) for words in said.values() for word, tags in words for pos in tags}
    for thing, words in said.items() if with_phrases else ():
        for (first, first_pos), (last, last_pos) in permutations(words, 2):
            if first_pos in ("m", "a") and last_pos == "n":
                found.add((f"{first}_{last}", "n"))
            elif first_pos == "v" and (last_pos == "r" or (last_pos == "p" and thing not in transitive)):
                found.add((f"{first}_{last}", "v"))
    return found
