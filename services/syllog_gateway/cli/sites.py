"""`syllog site load|ask|decide|check` and `syllog eval sites`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args

from syllog import api, wire
from syllog.api import Operation, R
from syllog.errors import InvalidInput
from syllog.files import read_text
from syllog.models.answers import Answer
from syllog.models.sites import Decision, DecisionLabel, FactsReply, RulesReply, RulesRequest, SiteQuestion
from syllog.settings import load_settings
from syllog_gateway import wiring
from syllog_gateway.caller import Gateway
from syllog_gateway.cli import evaluating
from syllog_gateway.cli.arguments import connect, query_parser
from syllog_gateway.cli.questions import print_reply
from syllog_gateway.evaluation.sites import SiteCases, outcomes, scratch_site
from syllog_gateway.sites import files


def load(argv: list[str]) -> int:
    parser = query_parser("site load", "depot --rules rules.md --things things.csv", "depot depot.json")
    parser.add_argument("name")
    parser.add_argument("file", nargs="?", type=Path, help="a whole site as JSON")
    _add_parts(parser)
    parser.add_argument("--dry-run", action="store_true", help="read the rules back, and store nothing")
    args = parser.parse_intermixed_args(argv)
    if not (args.file or args.rules or args.things or args.complete):
        parser.error("give a site's file, --rules or --things")
    site, gateway = _site(args), connect(args)
    facts: FactsReply | None = None
    rules: RulesReply | None
    if not args.dry_run:
        rules, facts = files.load(gateway, args.name, site)
    elif site.things:
        with _apart(args) as gateway, scratch_site(gateway, site) as (_, rules):
            pass
    else:
        request = wire.validate(RulesRequest, {"document": site.document, "dry_run": True})
        rules = gateway.call(api.PUT_RULES, request, name=args.name)
    if args.json:
        replies = {"rules": rules, "facts": facts}
        print(json.dumps({key: reply and reply.model_dump() for key, reply in replies.items()}, indent=2))
        return 0
    lines = [*(_rule_lines(rules) if rules else ()), *(facts.problems if facts else ())]
    last = None if args.dry_run else rules or facts
    stored = f"{args.name} is at version {last.version}" if last else "nothing was stored"
    print("\n".join([*lines, f"{len(site.things)} things read; {stored}"]))
    return 0


def ask(argv: list[str]) -> int:
    parser = query_parser("site ask", 'depot "Which crates are heavy?"')
    args, answer = _put_question(api.ASK_SITE, parser, argv)
    print_reply(args, answer, show_answer)
    return 0


def decide(argv: list[str]) -> int:
    parser = query_parser(
        "site decide", 'depot "May T-1 enter Bay 2?" --now 2027-05-03T09:30 --expect permit'
    )
    parser.add_argument("--expect", choices=get_args(DecisionLabel), help="exit with 1 on any other decision")
    args, decision = _put_question(api.DECIDE_SITE, parser, argv)
    print_reply(args, decision, show_decision)
    return int(args.expect not in (None, decision.decision))


def check(argv: list[str]) -> int:
    parser = query_parser(
        "site check",
        "depot.json",
        "cases.json --rules rules.md --things things.csv",
        "cases.json --site depot",
    )
    parser.add_argument("file", type=Path, help="JSON with `decisions` and `questions`, and perhaps the site")
    _add_parts(parser)
    parser.add_argument("--site", metavar="NAME", help="ask this stored site, and load nothing")
    args = parser.parse_args(argv)
    site = _site(args)
    if not site.cases():
        raise InvalidInput("no_problems", f"{args.file} has no `decisions` or `questions` to check")
    if args.site:
        found = list(outcomes(connect(args), args.site, site.cases()))
    else:
        with _apart(args) as gateway, scratch_site(gateway, site) as (name, _):
            found = list(outcomes(gateway, name, site.cases()))
    differences = [outcome.difference() for outcome in found if not outcome.is_right]
    if args.json:
        print(json.dumps({"checked": len(found), "differences": differences}, indent=2))
    else:
        print(f"{''.join(differences)}{len(found) - len(differences)} of {len(found)} as expected")
    return int(bool(differences))


def evaluate(argv: list[str]) -> int:
    parser = query_parser("eval sites", "depot.json orchard.json --errors")
    args = evaluating.read_arguments(parser, argv, "sites as JSON; see docs/sites.md")
    with _apart(args) as gateway:
        return evaluating.run(SiteCases(gateway), args)


def show_answer(answer: Answer) -> str:
    lines = [str(said) for said in (answer.verdict, answer.count) if said is not None]
    lines += [one.text for one in answer.answers]
    lines += [f"possibly {one.text} (missing: {' '.join(one.missing)})" for one in answer.possible]
    return "\n".join([*(lines or ["no answer is proven"]), *(f"  {step}" for step in answer.because)])


def show_decision(decision: Decision) -> str:
    lines = [decision.decision + (f" (by {', '.join(decision.rules)})" if decision.rules else "")]
    lines += [f"  {step}" for step in decision.because]
    lines += [f"duty: {duty}" for duty in decision.duties] + [f"missing: {gap}" for gap in decision.missing]
    return "\n".join(lines)


def _rule_lines(reply: RulesReply) -> Iterator[str]:
    for rule in reply.rules:
        yield (
            f"{rule.id}  {rule.kind}: {rule.reading}"
            if rule.understood
            else f"{rule.id}  NOT UNDERSTOOD: {rule.text}"
        )
        yield from (f"    ! {problem}" for problem in rule.problems)
    for conflict in reply.conflicts:
        yield f"conflict of {' and '.join(conflict.rules)}: {conflict.because}"


def _add_parts(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--rules", type=Path, metavar="FILE", help="the rule document, as text or Markdown")
    add("--default", choices=get_args(DecisionLabel), help="the decision where the rules say nothing")
    add("--things", type=Path, action="append", default=[], metavar="FILE", help="JSON, JSON Lines or CSV")
    add("--complete", action="append", metavar="TYPE", help="the site holds every thing of this type")


def _site(args: Namespace) -> files.SiteFile:
    site = files.read_site(args.file) if args.file else files.SiteFile()
    site.document = read_text(args.rules) if args.rules else site.document
    if args.default and site.document is None:
        raise InvalidInput("bad_option", "--default is stored with the rules; give --rules too")
    site.default, site.complete = args.default or site.default, args.complete or site.complete
    site.things += [thing for path in args.things for thing in files.read_things(path)]
    return site


def _put_question(
    operation: Operation[SiteQuestion, R], parser: ArgumentParser, argv: list[str]
) -> tuple[Namespace, R]:
    add = parser.add_argument
    add("name")
    add("question")
    add("--now", metavar="TIME", help="local, such as 2027-05-03T09:30; without it, the time is unknown")
    add("--suppose", type=Path, metavar="FILE", help="rows to upsert for this question alone")
    args = parser.parse_args(argv)
    fields: dict[str, Any] = {"question": args.question, "now": args.now}
    fields["suppose"] = files.read_things(args.suppose) if args.suppose else []
    return args, connect(args).call(operation, wire.validate(SiteQuestion, fields), name=args.name)


@contextmanager
def _apart(args: Namespace) -> Iterator[Gateway]:
    """The server of `--url`, or else a gateway whose sites are thrown away."""
    with TemporaryDirectory() as folder:
        yield connect(args) if args.url else wiring.local("gateway", load_settings(sites_dir=folder))
