"""One sentence of a rule document: its best meaning, or else that it is a note or is not understood."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from syllog.errors import LimitExceeded
from syllog.meaning.conditions import ALWAYS
from syllog.meaning.norms import ANY_ACT, BE_IN, ENTER, TRAVEL, Doubt
from syllog_semantics.sites import grammar  # noqa: F401
from syllog_semantics.sites.acts import KNOWN_VERBS, VAGUE_VERBS
from syllog_semantics.sites.boilerplate import ALL_ELSE_FORBIDDEN, allows_all_else, is_paperwork
from syllog_semantics.sites.cases import Discourse, Draft
from syllog_semantics.sites.chart import Chart
from syllog_semantics.sites.cross_references import Said
from syllog_semantics.sites.cues import CUES, has, without
from syllog_semantics.sites.doubts import (
    MOST_TOKENS,
    doubt,
    frames,
    is_speed,
    may_be_rule,
    may_permit,
    ruled_verbs,
    touches_site,
)
from syllog_semantics.sites.headings import Heading, under
from syllog_semantics.sites.lexicon import Lexicon
from syllog_semantics.sites.scope import TooInvolved, Unreadable
from syllog_semantics.sites.strays import hedge, hedge_rivals, without_strays
from syllog_semantics.sites.words import LIST_MARKS, LIST_START, tokenise, word_class, written

_Meaning = TypeVar("_Meaning")
_MOST_ANALYSES = 24
_MOST_JOINTS = 4
_MOVING = (ENTER, BE_IN)
_MOST_CHARACTERS, _MOST_TOO_INVOLVED = 1500, 10
_SURE_FRAME = 2.0
_DROPPED_LABEL = 0.8  # the cost of taking "Speed:" for a mere label
_DROPPED_ASIDE = 1.5
_BINDING, _RULING = word_class("binding"), word_class("ruling")
_PASSED_OVER = Said(doubt=Doubt((), ALWAYS, False))


def best(
    chart: Chart, name: str, interpret: Callable[[Any], tuple[float, _Meaning]]
) -> tuple[float, _Meaning]:
    """The meaning of the analysis that is cheapest, once its fit with the site is counted too."""
    if chart.size > MOST_TOKENS:
        raise Unreadable(f"It has more than {MOST_TOKENS} words. Split it.")
    found: tuple[float, _Meaning] | None = None
    trouble = None
    for cost, value in chart.whole(name)[:_MOST_ANALYSES]:
        try:
            misfit, meaning = interpret(value)
        except Unreadable as error:
            trouble = trouble or error
            continue
        if found is None or cost + misfit < found[0] - 1e-9:
            found = cost + misfit, meaning
    if found:
        return found
    stuck = written(chart.tokens[min(chart.reached, max(chart.size - 1, 0)) :][:8]).strip(
        " " + "".join(LIST_MARKS)
    )
    raise trouble or Unreadable(f"The words “{stuck}” were not understood.")


def is_about_itself(text: str) -> bool:
    """ "This procedure sets out ...", "Purpose: ...". A label does not excuse a rule that follows it."""
    if label := CUES["note_label"].match(text):
        rest = text[label.end() :]
        return (has("aim", rest) or not has("rules_on_acts", rest.strip())) and not re.search(
            r"(?i)\bonly\b", rest
        )
    return has("about_itself", text)


def _check(draft: Draft) -> None:
    """An analysis that leans on several words that the site lacks is more likely nonsense than meant."""
    verbs = {norm.verb for norm in draft.norms} - {ANY_ACT}
    if vague := verbs & VAGUE_VERBS - KNOWN_VERBS:
        raise Unreadable(f"“{min(vague)}” does not say which act is meant.")
    avoided = CUES["avoids"].search(draft.text)
    if avoided and verbs - KNOWN_VERBS and draft.lexicon.states([avoided[1].lower()]):
        raise Unreadable(f"“{avoided[1]}” could be an act or a state.")
    is_ruling = any(norm.force != "duty" for norm in draft.norms)
    if is_ruling and draft.strange_nouns and not draft.lexicon.is_empty:
        raise Unreadable(f"“{draft.strange_nouns[0]}” matches no type of the site.")
    if not draft.norms and has("calls_off_limits", draft.text):
        raise Unreadable("It does not say which act it forbids.")
    unknown = list(dict.fromkeys(draft.unknown))
    if (
        not draft.lexicon.is_empty
        and len(unknown) + 2 * bool(verbs - KNOWN_VERBS) + draft.has_strange_actor > 2
    ):
        raise Unreadable(f"The site has nothing that “{'” or “'.join(unknown)}” could mean.")


class SentenceReader:
    """With `only_definitions` it passes over what cannot be one."""

    def __init__(self, lexicon: Lexicon, only_definitions: bool) -> None:
        self._lexicon, self._only_definitions = lexicon, only_definitions
        self.discourse = Discourse()
        self._too_involved = 0

    def read(self, text: str, heading: Heading) -> list[Said]:
        try:
            if len(text) <= _MOST_CHARACTERS:
                return self._read(text, heading)
        except (TooInvolved, RecursionError):
            self._too_involved += 1
            if self._too_involved > _MOST_TOO_INVOLVED:
                raise LimitExceeded(
                    "too_many_long_rules",
                    f"over {_MOST_TOO_INVOLVED} sentences can be read in too many ways. Split them",
                ) from None
        return [Said(doubt=Doubt((), ALWAYS, True), trouble=TooInvolved.PROBLEM)]

    def _read(self, text: str, heading: Heading) -> list[Said]:
        text = without("opener", text) or text
        if found := CUES["names_in_passing"].search(text):
            return self._named(text[: found.start()], found[1]) + self.read(
                text.replace(found[0], ""), heading
            )
        if (allows := allows_all_else(text)) is False and not heading.circumstance:
            text, heading = ALL_ELSE_FORBIDDEN, Heading()
        if allows or is_about_itself(text) or (has("in_doubt", text) and not touches_site(self._chart(text))):
            return [Said()]
        if (
            self._only_definitions
            and has("rules_on_acts", text)
            and not (has("joint", text) or has("names_hours", text))
        ):
            return [_PASSED_OVER]
        try:
            return self._whole_or_parts(text, heading, 2)
        except Unreadable as error:
            trouble = str(error)
        if self._only_definitions:
            return [_PASSED_OVER]
        self._note_time(text)
        chart = Chart(text, tokenise(text), self._lexicon)
        is_forced = LIST_START in text or (heading.force and not heading.force.startswith("Speed"))
        is_question = text.rstrip('"”').endswith("?")
        if not is_forced and (is_question or not may_be_rule(chart) or is_paperwork(chart)):
            return [Said()]
        return [Said(doubt=one, trouble=trouble) for one in self._doubts(chart)]

    def _named(self, before: str, term: str) -> list[Said]:
        """In 'tugs and drones ("machines")', the term is for the kinds that come just before it."""
        chart = self._chart(before)
        for start in range(chart.size):
            if any(end == chart.size and cost < 3 for cost, end, _ in chart.find("nominals", start)):
                with suppress(Unreadable):
                    return [
                        Said(self._whole(f"“{term}” means {before[chart.tokens[start].start :]}", Heading()))
                    ]
        return []

    def _doubts(self, chart: Chart) -> list[Doubt]:
        """If all but its conditions can be read, it bears only on that case."""

        def interpret(statement: Callable[[Draft], None]) -> tuple[float, Draft]:
            statement(draft := Draft(self._lexicon, chart.text, self.discourse))
            if draft.unknown or not draft.norms or any(norm.force == "duty" for norm in draft.norms):
                raise Unreadable("Its frame is not sure.")
            if not {norm.verb for norm in draft.norms} <= KNOWN_VERBS | ruled_verbs(chart) | {ANY_ACT}:
                raise Unreadable("Its act is not the one that follows its modal.")
            _check(draft)
            return draft.cost, draft

        for frame in frames(chart):
            with suppress(Unreadable):
                cost, draft = best(frame, "statement", interpret)
                if cost < _SURE_FRAME:
                    return [
                        Doubt(
                            (norm.verb, *_MOVING * (norm.verb == TRAVEL and not is_speed(chart))),
                            norm.condition,
                            may_permit(chart),
                        )
                        for norm in draft.norms
                    ]
        return [doubt(chart, self.discourse.norms)]

    def _chart(self, text: str) -> Chart:
        """Without asides, and without the reason that a rule gives for itself."""
        text = CUES["inline_item"].sub(",", without("aside", text))
        if (why := CUES["rationale"].search(text)) and not has("limits_reason", why[0]):
            text = text.replace(why[0], "")
        return Chart(text, tokenise(text), self._lexicon)

    def _whole_or_parts(self, text: str, heading: Heading, depth: int) -> list[Said]:
        before = self.discourse
        try:
            said = [Said(self._whole(text, heading))]
        except Unreadable:
            if not depth or not (parts := self._parts(text, heading, depth - 1)):
                raise
            return parts
        if depth and said[0].draft and said[0].draft.unknown:
            after, self.discourse = self.discourse, before
            parts = self._parts(text, heading, depth - 1)
            if parts and sum(len(one.draft.unknown) for one in parts if one.draft) < len(
                said[0].draft.unknown
            ):
                return parts
            self.discourse = after
        return said

    def _cheapest(self, text: str, heading: Heading) -> tuple[float, Draft, list[Draft]]:
        """The cost and meaning of the best analysis, and the meanings of all that were tried."""
        found, trouble = [], None
        rivals: list[Draft] = []
        for extra, wording, own in self._wordings(text, heading):

            def interpret(statement: Callable[[Draft], None], own: Heading = own) -> tuple[float, Draft]:
                source = re.sub(" [∧∨¦]", ";", re.sub("[⟦⟧]", "", text))
                draft = Draft(
                    self._lexicon,
                    source,
                    self.discourse,
                    own.actor,
                    own.place,
                    own.is_label,
                    own.is_definitions,
                    own.actor is not None and own.actor is own.title_actor,
                )
                statement(draft)
                rivals.append(draft)
                _check(draft)
                return draft.cost, draft

            try:
                cost, draft = best(self._chart(wording), "sentence", interpret)
            except Unreadable as error:
                trouble = trouble or error
            else:
                found.append((cost + extra, draft))
        if not found:
            raise trouble or Unreadable("It was not understood.")
        cost, draft = min(found, key=lambda one: one[0])
        return cost, draft, rivals

    def _whole(self, text: str, heading: Heading) -> Draft:
        cost, draft, rivals = self._cheapest(text, heading)
        is_idle_duty = all(norm.verb == ANY_ACT and norm.force == "duty" for norm in draft.norms)
        if is_idle_duty and not draft.exemptions and not self._is_of_site(text, draft):
            is_duty = draft.kind == "obligation" and has("rules_on_acts", text)
            if not is_duty or not may_be_rule(self._chart(text)):
                raise Unreadable("It says nothing of the site's things.")
        after = replace(draft.discourse, norms=tuple(draft.norms) or draft.discourse.norms)
        if not self._only_definitions:
            self._hedge(text, heading, draft, cost)
            hedge_rivals(draft, rivals)
        self.discourse = after
        return draft

    def _hedge(self, text: str, heading: Heading, draft: Draft, cost: float) -> None:
        for word, rest, most in without_strays(self._chart(text), draft, cost):
            with suppress(Unreadable):
                plain_cost, plain, _ = self._cheapest(rest, heading)
                if plain_cost <= most:
                    hedge(draft, plain, word)

    def _is_of_site(self, text: str, draft: Draft) -> bool:
        """ "Safety is paramount" defines nothing, and "Ask at the desk" is no robot's duty."""
        is_defined = draft.kind == "definition" and (not draft.unknown or self._lexicon.is_empty)
        return is_defined or (
            touches_site(self._chart(text))
            and (not draft.unknown or self._lexicon.is_empty or draft.kind != "fact")
        )

    def _wordings(self, text: str, heading: Heading) -> Iterator[tuple[float, str, Heading]]:
        """With what its heading adds, and with or without a label such as "Speed:"."""
        options = [(0.0, text, heading)]
        if (label := CUES["label"].match(text)) and not has("force", label[1]) and LIST_START not in label[1]:
            own = under(replace(heading, is_label=True), label[1], self._lexicon)
            if own != replace(heading, is_label=True):
                options.append((0.1, text[label.end() :], own))
            elif (
                len(label[1].split()) <= 3
                and not re.search("(?i)except|exempt|however", label[1])
                and not has("opens_adjunct", label[1])
                and not (has("permits", text) and self._may_be_condition(label[1]))
                and has("force", text[label.end() :])
            ):
                options.append((_DROPPED_LABEL, text[label.end() :], heading))
        for extra, wording, own in list(options):
            plain = CUES["parenthesis"].sub(self._kept_parenthesis, without("concession", wording))
            options += [(extra + _DROPPED_ASIDE, plain, own)] * (plain != wording)
        for extra, wording, own in options:
            before = "Exception: " * own.is_exceptions + f"{own.circumstance}, " * bool(own.circumstance)
            has_own_force = has("modal", wording) or re.match(r"(?i)no |only |except", wording)
            if own.force and not has_own_force:
                yield extra, f"{before}{own.force} {wording}", own
            if not own.force or has_own_force or own.force.startswith("Speed"):
                yield extra, before + wording, own

    def _may_be_condition(self, label: str) -> bool:
        """ "Low battery:" may limit what follows it. "Charging:" is only its topic."""
        is_topic = label.isalpha() and label.endswith("ing")
        chart = self._chart(label)
        return not is_topic and any(chart.find("known_state", start) for start in range(chart.size))

    def _kept_parenthesis(self, found: re.Match[str]) -> str:
        chart = Chart(found[0], tokenise(found[0]), self._lexicon)
        is_idle = (
            _RULING.isdisjoint(chart.words) and not touches_site(chart) and not has("participle", found[0])
        )
        return "" if is_idle else found[0]

    def _parts(self, text: str, heading: Heading, depth: int) -> list[Said] | None:
        """ "The lifts are small, so only one robot may be in each": a remark and a rule, or two rules."""
        before = self.discourse
        for joint in list(CUES["joint"].finditer(text))[: _MOST_JOINTS * (LIST_START not in text)]:
            first, second = (
                text[: joint.start()],
                without(
                    "opener", text[joint.end() :].rstrip(").") if "(" in joint[0] else text[joint.end() :]
                ),
            )
            self.discourse = before
            try:
                return self._halves(first, second, has("consequence", joint[0]), heading, depth)
            except Unreadable:
                continue
        self.discourse = before
        return None

    def _halves(
        self, first: str, second: str, is_consequence: bool, heading: Heading, depth: int
    ) -> list[Said]:
        chart = self._chart(first)
        opening = (
            [end for cost, end, _ in chart.find("fronted", 0) if cost < 1]
            if has("opens_adjunct", first)
            else []
        )
        if opening:  # it holds for both halves
            second = f"{first[: chart.tokens[max(opening) - 1].end]}, {second}"
        try:
            said = self._whole_or_parts(first, heading, depth)
        except Unreadable:
            is_reason = is_consequence and _BINDING.isdisjoint(chart.words)
            if not is_reason and (
                may_be_rule(chart)
                or (len(chart.words) < 3 and not _RULING.isdisjoint(chart.words))
                or (has("opens_adjunct", first) and not opening)
            ):
                raise
            self._note_topic(chart)
            said = self._whole_or_parts(second, heading, depth)
            if not is_reason and _permits_freely(said) and self._has_state(chart):
                raise
            return said
        try:
            return said + self._whole_or_parts(second, heading, depth)
        except Unreadable:
            rest = self._chart(second)
            is_clause = has("remark", second)
            if may_be_rule(rest) or not is_clause or (_permits_freely(said) and touches_site(rest)):
                raise
            return said

    def _has_state(self, chart: Chart) -> bool:
        return any(
            cost < 1
            for start in range(chart.size)
            for name in ("state", "attribute")
            for cost, _, _ in chart.find(name, start)
        )

    def _note_time(self, text: str) -> None:
        """ "Deliveries come on Fridays. On that day ..."."""
        chart = self._chart(text)
        if found := [one for start in range(chart.size) for one in chart.find("period", start)[:1]]:
            self.discourse = replace(self.discourse, time=found[0][2])

    def _note_topic(self, chart: Chart) -> None:
        """ "Rooms 3 to 5 are suites, so keep out of them"."""
        if found := [one for one in chart.find("simple_np", 0) if one[0] < 1 and not one[2].is_pronoun]:
            self.discourse = replace(
                self.discourse, object=max(found, key=lambda one: one[1])[2], subject=None
            )


def _permits_freely(said: list[Said]) -> bool:
    forces = {norm.force for one in said if one.draft for norm in one.draft.norms}
    return forces == {"permission"}
