"""One site in memory: its rows, and its rule book as read in the light of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Protocol

from cachetools import LRUCache

from syllog import deadline
from syllog.errors import InvalidInput
from syllog.meaning import conditions as c
from syllog.meaning.norms import ReadRule, RuleBook, Term
from syllog.meaning.queries import SOUGHT, May, Query, Step, Unread, WhenMay, Whether, Which
from syllog.meaning.site_vocabulary import IN, Vocabulary, phrases, type_key
from syllog.meaning.wording import is_range, listed
from syllog.models.answers import Answer
from syllog.models.sites import Conflict, Decision, DecisionLabel, SiteQuestion, SiteRule, Thing
from syllog_prover.sites.answering import answer, permitted_times
from syllog_prover.sites.book import Book
from syllog_prover.sites.deciding import Decider
from syllog_prover.sites.precedence import conflicts
from syllog_prover.sites.rows import Row, Rows
from syllog_prover.sites.situation import Situation, Truth
from syllog_prover.sites.supposing import Assumption, Changes, Unsupposable, choices, supposing
from syllog_prover.sites.wordings import Wordings

_TRUTHS: dict[DecisionLabel, Truth] = {"permit": True, "deny": False, "undetermined": None}
_MOST_BOOKS = 16
_MOST_PROBLEMS = 20


class Reader(Protocol):
    """The half that looks at words, which semantics provides."""

    def rules(self, document: str, vocabulary: Vocabulary) -> RuleBook: ...

    def question(self, text: str, vocabulary: Vocabulary, terms: tuple[Term, ...]) -> Query: ...

    def step(self, step: Step, vocabulary: Vocabulary, terms: tuple[Term, ...]) -> May | Unread: ...


class Site:
    """Not safe for two threads at once: `suppose` changes the rows for the length of its request."""

    def __init__(self, reader: Reader) -> None:
        self.rows = Rows()
        self._reader = reader
        self._document = ""
        self._default: DecisionLabel = "undetermined"
        self._complete: tuple[str, ...] = ()
        self._phrases: set[str] = set()
        self._books: LRUCache[tuple[str, Vocabulary], Book] = LRUCache(_MOST_BOOKS)
        self._current: tuple[int, Book] | None = None
        self._wordings = Wordings(self.rows)

    def __len__(self) -> int:
        return len(self.rows.by_id)

    def set_rules(self, document: str, default: DecisionLabel = "undetermined") -> None:
        """The document is read when it is first needed."""
        self._default = default
        if document != self._document:
            self._document, self._phrases = document, set(phrases(document))
            self.rows.watch(self._phrases)

    def write(
        self, things: Iterable[Thing] = (), deleted: Iterable[str] = (), complete: Sequence[str] | None = None
    ) -> list[str]:
        """Stores whole rows, and returns the attributes that were not understood."""
        rows = [Row.of(thing) for thing in things]
        for row in rows:
            self.rows.put(row.id, row)
        for thing in deleted:
            self.rows.put(thing, None)
        self.rows.settle()
        if complete is not None and (types := tuple(sorted({*map(type_key, complete)}))) != self._complete:
            self._complete, self._current = types, None
        return list(dict.fromkeys(self._problems(rows)))[:_MOST_PROBLEMS]

    def _problems(self, rows: list[Row]) -> Iterator[str]:
        units: dict[tuple[str, str], set[str]] = {}
        for one in self.rows.schema().attributes:
            if one.sort == "measure":
                units.setdefault((one.type, one.name), set()).add(one.base_unit)
        for row in rows:
            for name, cell in row.cells.items():
                where = (
                    f"{row.id}: “{name}” is “{cell.written}”," if cell.sort == "text" or name == IN else ""
                )
                others = units.get((row.type, name), ())
                if name == IN and (cell.texts is None or row.id in cell.texts):
                    yield f"{where} but it must be the id of another thing, or []."
                elif cell.sort == "text" and cell.texts and (others or _is_amount_like(cell.written)):
                    yield f"{where} which is not a number with a known unit. As an amount it is unknown."
                elif cell.sort == "measure" and len(others) > 1:
                    kinds = listed([unit or "no unit" for unit in sorted(others)])
                    yield f"“{name}” of type {row.type} is given in units that do not compare: {kinds}."

    def readings(self) -> dict[str, str]:
        """By rule id. Unlike `report`, it does not compare each rule with every other."""
        return {rule.id: rule.reading for rule in self._book().meaning.rules}

    def report(self) -> tuple[list[SiteRule], list[Conflict]]:
        return self._report(self._book(), self._document)

    def preview(self, document: str) -> tuple[list[SiteRule], list[Conflict]]:
        return self._report(self._read(document, set(phrases(document))), document)

    def _report(self, book: Book, document: str) -> tuple[list[SiteRule], list[Conflict]]:
        rules = [
            SiteRule(
                id=rule.id,
                text=document[rule.start : rule.end],
                start=rule.start,
                end=rule.end,
                kind=rule.kind,
                understood=not rule.doubts,
                reading=rule.reading,
                problems=[*rule.problems, *self._unknown_names(rule)],
            )
            for rule in book.meaning.rules
        ]
        return rules, conflicts(Situation(self.rows, book.definitions), book.meaning.rules)

    def _unknown_names(self, rule: ReadRule) -> list[str]:
        conditions = [norm.condition for norm in rule.norms] + [one.condition for one in rule.definitions]
        names = {
            one.text: None for part in conditions for one in c.referents(part) if isinstance(one, c.Name)
        }
        for among in (part for one in conditions for part in c.within(one) if isinstance(part, c.Among)):
            members = [one.text for one in among.others if isinstance(one, c.Name)]
            if is_range(members) and any(map(self.rows.resolve, members)):  # a range may have gaps
                names = {name: None for name in names if name not in members}
        unknown = [f"“{name}”" for name in names if self.rows.by_id and not self.rows.resolve(name)]
        return [f"No one thing of the site is called {listed(unknown[:10], 'or')}."] if unknown else []

    def decide(self, request: SiteQuestion) -> Decision:
        with supposing(self.rows, request.suppose) as changes:
            query = self._query(request.question)
            if isinstance(query, Whether | Which | WhenMay):
                query = Unread(
                    "It does not ask whether an act is allowed, as “May AMR-7 enter Zone B?” does."
                )
            return self._decide(query, request.now, changes)

    def decide_step(self, step: Step, now: datetime | None = None) -> Decision:
        words = [step.actor, step.object or "", *(thing for _, thing in step.relations)]
        vocabulary = self._vocabulary({phrase for text in words for phrase in phrases(text)})
        with supposing(self.rows, ()) as changes:
            return self._decide(self._reader.step(step, vocabulary, self._book().meaning.terms), now, changes)

    def _decide(self, proposal: May | Unread, now: datetime | None, changes: Changes) -> Decision:
        """ "May a vehicle ...?" is settled only if it is the same for each type of vehicle."""
        if isinstance(proposal, Unread):
            missing = [f"the meaning of the question. {proposal.problem}"]
            return Decision(decision="undetermined", missing=missing, because=[proposal.problem])
        book, decisions = self._book(), []
        for choice in range(choices(proposal.given, self.rows)):
            situation = Situation(self.rows, book.definitions, now)
            assumption = Assumption(situation, changes, choice)
            try:
                assumption.assume(proposal.given)
            except Unsupposable as error:
                return Decision(
                    decision="undetermined", missing=[str(error)], because=[f"That turns on {error}."]
                )
            decisions.append(
                Decider(book, self._default, situation).decide(proposal.act, assumption.bindings)
            )
        if len({one.decision for one in decisions}) > 1:
            rules = list(dict.fromkeys(rule for one in decisions for rule in one.rules))
            because = ["The rules differ between the types of thing that the question could mean."]
            return Decision(
                decision="undetermined", rules=rules, missing=["which thing is meant"], because=because
            )
        return decisions[0]

    def ask(self, request: SiteQuestion) -> Answer:
        with supposing(self.rows, request.suppose) as changes:
            query, book = self._query(request.question), self._book()
            if isinstance(query, Unread):
                raise InvalidInput("question_not_understood", query.problem)
            if isinstance(query, May):
                decision = self._decide(query, request.now, changes)
                truth = _TRUTHS[decision.decision]
                verdict = "unknown" if truth is None else "yes" if truth else "no"
                return Answer(verdict=verdict, complete=truth is not None, because=decision.because)
            situation = Situation(self.rows, book.definitions, request.now)
            decider = Decider(book, self._default, situation)
            if isinstance(query, WhenMay):
                return permitted_times(situation, book, decider, query.proposal.act, {})
            situation.permits = lambda act, bindings: _TRUTHS[decider.label(act, bindings)]
            return answer(situation, query)

    def holds(self, things: Sequence[str], phrase: str) -> list[Truth]:
        """Whether each thing is "heavy", "a vehicle" or "low on charge", by the rows and the definitions."""
        query = self._query(f"What is {phrase}?")
        if not isinstance(query, Which) or query.wanted != "things":
            return [None] * len(things)
        situation = Situation(self.rows, self._book().definitions)
        return [situation.truth(query.condition, {SOUGHT: thing}) for thing in things]

    def _vocabulary(self, words: set[str]) -> Vocabulary:
        names, values = self.rows.names_among(words), self.rows.values_among(words)
        return replace(self.rows.schema(), complete=self._complete, names=names, values=values)

    def _book(self) -> Book:
        if self._current is None or self._current[0] != self.rows.revision:
            self._current = self.rows.revision, self._read(self._document, self._phrases)
        return self._current[1]

    def _read(self, document: str, words: set[str]) -> Book:
        key = document, self._vocabulary(words)
        if (book := self._books.get(key)) is None:
            with deadline.loading():
                book = self._books[key] = Book(self._reader.rules(*key), document)
        return book

    def _query(self, text: str) -> Query:
        book = self._book()

        def read() -> Query:
            return self._reader.question(text, self._vocabulary(set(phrases(text))), book.meaning.terms)

        return self._wordings.query(text, book, read)


def _is_amount_like(text: str) -> bool:
    number, _, unit = text.partition(" ")
    return bool(unit) and " " not in unit and number.replace(".", "").replace(",", "").lstrip("-").isdigit()
