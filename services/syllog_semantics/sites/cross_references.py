"""Gives rules their ids, ties exceptions to the rules that they name, and reads each rule back."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from syllog.errors import LimitExceeded
from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, GOAL, OBJECT, Name, all_of, negated
from syllog.meaning.norms import TRAVEL, Doubt, Norm, ReadRule, Term
from syllog.meaning.wording import Wording, definition_text, indefinite, listed, norm_text, sentence
from syllog.models.sites import MAX_RULES, RuleKind
from syllog_semantics.sites.cases import HEDGE, Draft, Exemption
from syllog_semantics.sites.lexicon import Lexicon
from syllog_semantics.sites.references import ABOUT, EVERY_RULE, OWN, PREVIOUS, THIS_SECTION
from syllog_semantics.sites.scope import Mention, Scope, Unreadable
from syllog_semantics.sites.words import stem, tokenise, verb_forms


@dataclass
class Said:
    """One sentence: understood, in doubt, or with neither, a note."""

    draft: Draft | None = None
    doubt: Doubt | None = None
    trouble: str = ""
    part: str = ""  # the letter of its item
    label: str = ""
    remarks: list[str] = field(default_factory=list)  # for its reading


@dataclass
class Passage:
    number: str
    start: int
    end: int
    sections: tuple[str, ...]
    said: list[Said]
    id: str = ""


def resolved(passages: Sequence[Passage], lexicon: Lexicon) -> tuple[ReadRule, ...]:
    if sum(any(said.draft or said.doubt for said in one.said) for one in passages) > MAX_RULES:
        raise LimitExceeded("too_many_rules", f"the document has more than {MAX_RULES} rules")
    _number(passages)
    _Ties(passages, lexicon).tie()
    return tuple(map(_read_back, passages))


def _number(passages: Sequence[Passage]) -> None:
    """A rule with no number is "#" and its place. Where numbering starts again, the second "1" is "1#2"."""
    seen: Counter[str] = Counter()
    for place, passage in enumerate(passages, 1):
        seen[passage.number] += 1
        repeat = f"#{seen[passage.number]}" if seen[passage.number] > 1 else ""
        passage.id = passage.number + repeat if passage.number else f"#{place}"
        parts = passage.number.lower().split(".")
        numbers = [".".join(parts[:end]) for end in range(1, len(parts) + 1)] if passage.number else []
        for index, said in enumerate(passage.said):
            said.label = f"{passage.id}/{index}"
            labels = (
                EVERY_RULE,
                *passage.sections,
                *numbers,
                *[f"{passage.number}{said.part}".lower()] * bool(said.part),
                f"{passage.id}/",
                said.label,
            )
            if said.draft:
                said.draft.norms = [
                    replace(norm, labels=(*norm.labels, *labels)) for norm in said.draft.norms
                ]


class _Ties:
    def __init__(self, passages: Sequence[Passage], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._all = [(passage, said) for passage in passages for said in passage.said]
        self._known = {
            label for _, said in self._all if said.draft for norm in said.draft.norms for label in norm.labels
        }
        self._known |= {label for one in passages for label in (one.number.lower(), *one.sections)}

    def tie(self) -> None:
        for index, (_, said) in enumerate(self._all):
            try:
                if said.draft:
                    self._tie(index, said, said.draft)
            except Unreadable as error:
                # Unless it lifts another rule, it bears only on its own cases.
                norms = [] if said.draft is None or said.draft.exemptions else said.draft.norms
                verbs = tuple(one.verb for one in norms)
                cases = c.any_of([one.condition for one in norms]) if norms else c.ALWAYS
                said.draft, said.doubt, said.trouble = None, Doubt(verbs, cases, True), str(error)

    def _tie(self, index: int, said: Said, draft: Draft) -> None:
        for place, norm in enumerate(draft.norms):
            overrides = self._labels(index, norm.overrides, norm)
            draft.norms[place] = replace(
                norm, overrides=overrides, subject_to=self._labels(index, norm.subject_to)
            )
            if overrides and (ids := self._ids(overrides, "prohibition")):
                said.remarks.append(f"This is an exception to {ids}.")
            if norm.subject_to:
                said.remarks.append("It is no exception to any rule that it is subject to.")
        if labels := self._labels(index, draft.yields_to):
            for other, place in self._norms(labels):
                other.norms[place] = replace(
                    other.norms[place], overrides=(*other.norms[place].overrides, said.label)
                )
            said.remarks.append(f"What {self._ids(labels)} permits is an exception to it.")
        for exemption in draft.exemptions:
            self._exempt(index, said, draft, exemption)

    def _labels(self, index: int, labels: Sequence[str], exception: Norm | None = None) -> tuple[str, ...]:
        passage, said = self._all[index]
        found: list[str] = []
        for label in labels:
            if label == PREVIOUS:
                found += self._previous(index, exception)
            elif label in (OWN, THIS_SECTION):
                sections = [one for one in passage.sections if one.startswith("§")]
                found.append(said.label if label == OWN else sections[-1] if sections else EVERY_RULE)
            elif label.startswith(ABOUT):
                found.append(self._about(index, set(label.removeprefix(ABOUT).split())))
            elif label in self._known or label == EVERY_RULE:
                found.append(label)
            else:
                raise Unreadable(f"The document has no rule {label}.")
        return tuple(found)

    def _about(self, index: int, topic: set[str]) -> str:
        for _, said in reversed(self._all[:index]):
            if said.draft and any(norm.force == "prohibition" for norm in said.draft.norms):
                words = {
                    stem(verb_forms(token.word)[0])
                    for token in tokenise(" ".join([said.draft.text, *map(norm_text, said.draft.norms)]))
                }
                if (topic <= words | {stem("speed")} and topic & words) or (
                    topic == {stem("speed")} and said.draft.norms[0].verb == TRAVEL
                ):
                    return said.label
        raise Unreadable("No earlier rule has the words that it names a rule by.")

    def _previous(self, index: int, exception: Norm | None) -> list[str]:
        """The rule before, passing over other exceptions to it."""
        for passage, said in reversed(self._all[:index]):
            if said.doubt and exception is None:
                raise Unreadable("The rule that it speaks of was not understood.")
            norms = said.draft.norms if said.draft else []
            if said.doubt or (norms and not any(norm.overrides for norm in norms)):
                return [said.label if passage is self._all[index][0] else f"{passage.id}/"]
        if exception is None:
            raise Unreadable("No rule comes before it.")
        return []

    def _norms(self, labels: Sequence[str]) -> Iterator[tuple[Draft, int]]:
        for _, said in self._all:
            for place, norm in enumerate(said.draft.norms if said.draft else ()):
                if said.draft and not set(labels).isdisjoint(norm.labels):
                    yield said.draft, place

    def _ids(self, labels: Sequence[str], force: str = "") -> str:
        drafts = [draft for draft, place in self._norms(labels) if force in ("", draft.norms[place].force)]
        ids = list(
            dict.fromkeys(one.id for one, said in self._all if any(said.draft is draft for draft in drafts))
        )
        return f"rule{'s' * (len(ids) > 1)} {listed(ids)}" if ids else ""

    def _exempt(self, index: int, said: Said, draft: Draft, exemption: Exemption) -> None:
        labels, changed = self._labels(index, exemption.labels), []
        for other, place in self._norms(labels):
            norm = other.norms[place]
            scope = Scope(self._lexicon, list(self._roles(norm)), variables=100 * (index + 1))
            exempt = exemption.clause(scope)
            changed.append((other, place, replace(norm, condition=all_of([norm.condition, negated(exempt)]))))
            draft.problems += scope.problems
            words = {ACTOR: "the actor", OBJECT: "the thing acted on", GOAL: "its destination"}
            remark = sentence(f"{self._ids(labels)} does not apply if {Wording(words).clause(exempt)}")
            said.remarks = said.remarks or [remark]
        if not changed:
            raise Unreadable("The rule that it speaks of was not understood, or rules on no act.")
        for other, place, norm in changed:
            other.norms[place] = norm

    def _roles(self, norm: Norm) -> Iterator[Mention]:
        for role in (ACTOR, OBJECT, GOAL):
            heads = [
                one
                for part in c.conjuncts(norm.condition)
                if not isinstance(part, c.Not)
                for one in c.within(part)
            ]
            kinds = [one for one in heads if isinstance(one, c.OfKind) and one.thing == role]
            names = [
                name for one in heads if isinstance(one, c.Among) and one.thing == role for name in one.others
            ]
            types = {name for kind in kinds for name in kind.types}
            types |= {
                kind
                for name in names
                if isinstance(name, Name)
                for kind in self._lexicon.name_types(name.text) or ()
            }
            if role == ACTOR or role in c.referents(norm.condition):
                yield Mention(role, kinds[0].word if kinds else "", frozenset(types) or None)


def _term_text(term: Term) -> str:
    kinds = listed([indefinite(kind) for kind in term.kinds], "or")
    match term.sort:
        case "kind":
            return f"A thing counts as “{term.words}” if and only if it is {kinds}."
        case "wider_kind":
            return f"A thing counts as “{term.words}” if it is {kinds}."
        case "time":
            return f"It is “{term.words}” if and only if {Wording().clause(term.time)}."
    return f"“{term.words}” is {Wording().amount(term.amount)}." if term.amount else ""


def _read_back(passage: Passage) -> ReadRule:
    drafts = [said.draft for said in passage.said if said.draft]
    doubts = tuple(said.doubt for said in passage.said if said.doubt)
    lines: list[str] = []
    for said in passage.said:
        if said.draft:
            norms = [norm for norm in said.draft.norms if HEDGE not in norm.labels]
            lines += [*map(norm_text, norms), *map(definition_text, said.draft.definitions)]
            lines += [*map(_term_text, said.draft.terms), *said.remarks]
    if doubts:
        lines.append("Not understood: every decision that it might bear on is undetermined.")
    problems = [
        *(said.trouble for said in passage.said if said.trouble),
        *(one for draft in drafts for one in draft.problems),
    ]
    unread: RuleKind = (
        "permission" if doubts and doubts[0].may_permit else "prohibition" if doubts else "note"
    )
    return ReadRule(
        passage.id,
        passage.start,
        passage.end,
        drafts[0].kind if drafts else unread,
        " ".join(dict.fromkeys(filter(None, lines))) or "A note. It has no effect on decisions or answers.",
        tuple(dict.fromkeys(problems)),
        tuple(norm for draft in drafts for norm in draft.norms),
        tuple(one for draft in drafts for one in draft.definitions),
        doubts,
    )
