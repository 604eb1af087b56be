"""The operations on sites. Each starts from the newest stored version, whichever process wrote it."""

import re
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from syllog import api, deadline
from syllog.errors import InvalidInput
from syllog.models.answers import Answer
from syllog.models.sites import (
    Decision,
    FactsReply,
    FactsRequest,
    RulesReply,
    RulesRequest,
    SiteNames,
    SiteQuestion,
    SiteVersion,
    StoredSite,
)
from syllog.serving.call import current
from syllog_gateway.sites.copies import MAX_BYTES, Engine, SiteCopy
from syllog_gateway.sites.store import RuleBook, SiteStore, Stamp, no_such_site

_NAME = re.compile(r"\w[\w .-]{0,63}")
# A larger site is kept in one worker, since a second copy would take long to load, and much memory.
_LARGE_BYTES = 16 << 20


class Sites:
    def __init__(self, store: SiteStore, new_engine: Callable[[], Engine], release: str) -> None:
        """`release` changes whenever the reading of a rule could."""
        self._store, self._new_engine, self._release = store, new_engine, release
        self._copies: OrderedDict[str, SiteCopy] = OrderedDict()  # the least recently used first
        self._lock = threading.Lock()

    def warm(self) -> None:
        """Loads the readers now, on a site that is never stored, so that the workers share them."""
        engine = self._new_engine()
        engine.write(FactsRequest.model_validate(api.PATCH_FACTS.example).upsert, [], None)
        engine.set_rules(RulesRequest.model_validate(api.PUT_RULES.example).document, "undetermined")
        engine.decide(SiteQuestion.model_validate(api.DECIDE_SITE.example))

    @contextmanager
    def open(self, name: str) -> Iterator[SiteCopy]:
        """The site as it is now. Nothing changes it until the block ends."""
        if (stamp := self._store.stamp(name)) is None:
            self._drop(name)
            raise no_such_site(name)
        with self._copy(name).locked() as site:
            if site.stamp != stamp:
                self._catch_up(name, site)
            yield site

    def put_rules(self, request: RulesRequest, name: str) -> RulesReply:
        _check_name(name)
        _allow(request.timeout_ms)
        is_new = self._store.stamp(name) is None
        with SiteCopy(self._new_engine, self._release).locked() if is_new else self.open(name) as site:
            rules, conflicts = site.engine.preview(request.document)
            version = site.version
        if not request.dry_run:
            deadline.check()
            readings = {rule.id: rule.reading for rule in rules}
            book = RuleBook(request.document, request.default, readings, self._release)
            version = self._store.put_rules(name, book).version
            with deadline.loading(), self.open(name) as site:
                site.engine.readings()  # Read now, so that the next decision does not wait for it.
        return RulesReply(version=version, rules=rules, conflicts=conflicts)

    def patch_facts(self, request: FactsRequest, name: str) -> FactsReply:
        _check_name(name)
        deadline.check()
        written = self._store.put_facts(name, request)
        key, version = written.stamp
        with self._copy(name).locked() as site:
            if site.stamp == Stamp(key, version - 1):
                problems = site.apply(written)
            else:  # Other writes came between, or a question has already brought this one in.
                self._catch_up(name, site)
                problems = site.problems_of(written.rows)
        self._make_room()
        return FactsReply(version=version, problems=problems)

    def decide(self, request: SiteQuestion, name: str) -> Decision:
        _allow(request.timeout_ms)
        with self.open(name) as site:
            decision = site.engine.decide(request)
            notes = [
                f"Rule {rule} is not read as it was when it was stored; check its reading and store it again."
                for rule in decision.rules
                if rule in site.reread
            ]
            return decision.model_copy(update={"version": site.version, "because": decision.because + notes})

    def ask(self, request: SiteQuestion, name: str) -> Answer:
        _allow(request.timeout_ms)
        with self.open(name) as site:
            return site.engine.ask(request).model_copy(update={"version": site.version})

    def get(self, _: None, name: str) -> StoredSite:
        with self.open(name) as site:
            rules, conflicts = site.engine.report()
            return StoredSite(
                name=name,
                version=site.version,
                document=site.rule_book.document,
                default=site.rule_book.default,
                complete=site.complete,
                things=list(site.things.values()),
                rules=rules,
                conflicts=conflicts,
                changed_readings=site.changed_readings(),
            )

    def delete(self, _: None, name: str) -> SiteVersion:
        stamp = self._store.delete(name)
        self._drop(name)
        return SiteVersion(name=name, version=stamp.version)

    def names(self, _: None) -> SiteNames:
        return SiteNames(sites=self._store.names())

    def held(self) -> dict[str, int]:
        """The megabytes of each large site in this process's memory."""
        with self._lock:
            return {
                name: site.bytes >> 20 for name, site in self._copies.items() if site.bytes > _LARGE_BYTES
            }

    def _catch_up(self, name: str, site: SiteCopy) -> None:
        deadline.may_block()
        site.apply(self._store.changes(name, site.stamp))
        self._make_room()

    def _copy(self, name: str) -> SiteCopy:
        with self._lock:
            if name in self._copies:
                self._copies.move_to_end(name)
                return self._copies[name]
        deadline.may_block()
        made = SiteCopy(self._new_engine, self._release)
        with self._lock:
            return self._copies.setdefault(name, made)

    def _drop(self, name: str) -> None:
        with self._lock:
            self._copies.pop(name, None)

    def _make_room(self) -> None:
        """All the sites in memory are together no larger than one site may be."""
        with self._lock:
            while sum(site.bytes for site in self._copies.values()) > MAX_BYTES:
                self._copies.popitem(last=False)


def _allow(timeout_ms: int | None) -> None:
    if timeout_ms:
        current().allow(timeout_ms)


def _check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise InvalidInput(
            "bad_site_name",
            f"{name[:80]!r} cannot name a site: use up to 64 letters, digits, spaces, '_', '-' and '.', "
            "starting with a letter or digit",
        )
