"""`syllog interpret` and `syllog ground`."""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path

from syllog import api, wire
from syllog.files import read_sentences
from syllog.models.robot import Grounding, Interpretation, InterpretRequest, Slot, Step
from syllog_gateway.cli.arguments import add_proof_options, connect, proof_options, query_parser
from syllog_gateway.cli.questions import ask, print_reply
from syllog_gateway.evaluation.command_files import choose_catalogue, read_catalogues
from syllog_gateway.sites.files import read_things


def add_catalogue_options(parser: ArgumentParser) -> None:
    parser.add_argument("--skills", type=Path, metavar="FILE", help="a catalogue as JSON, or several by name")
    parser.add_argument("--catalogue", metavar="NAME", help="which of several")


def interpret(argv: list[str]) -> int:
    parser = query_parser(
        "interpret",
        '-s bring "bring {object} to {destination}" "carry my glasses to the study"',
        '--skills examples/skills.json "find the cup and bring it to me"',
    )
    parser.add_argument("texts", nargs="+", metavar="COMMAND", help="several are the turns of one dialogue")
    add_catalogue_options(parser)
    parser.add_argument(
        "-s", "--skill", nargs=2, action="append", default=[], metavar=("NAME", "EXAMPLE"), help="add a skill"
    )
    parser.add_argument("--things", type=Path, metavar="FILE", help="what slots may name, as JSON or CSV")
    parser.add_argument("--site", metavar="NAME", help="or a stored site")
    parser.add_argument("--actor", metavar="ID", help="the robot, whose steps the site's rules then decide")
    parser.add_argument("--now", metavar="TIME", help="local, such as 2027-05-03T23:10")
    args = parser.parse_intermixed_args(argv)
    if not args.skills and not args.skill:
        parser.error("give a catalogue with --skills FILE or --skill NAME EXAMPLE")
    skills = choose_catalogue(read_catalogues(args.skills), args.catalogue) if args.skills else []
    skills += [{"name": name, "examples": [example]} for name, example in args.skill]
    things = read_things(args.things) if args.things else None
    fields = {"skills": skills, "things": things, "site": args.site, "actor": args.actor, "now": args.now}
    gateway, context = connect(args), None
    for text in args.texts:
        request = wire.validate(InterpretRequest, {"text": text, "context": context, **fields})
        result = gateway.call(api.INTERPRET, request)
        print_reply(args, result, show_interpretation)
        context = result.context
    return 0


def ground(argv: list[str]) -> int:
    parser = query_parser("ground", '-f "obj_1 is a lemonade." -f "obj_2 is a box." "a drink" obj_1 obj_2')
    parser.add_argument("phrase")
    parser.add_argument("candidates", nargs="+", metavar="ID")
    parser.add_argument("-f", "--fact", action="append", default=[], help="repeat it for each fact")
    parser.add_argument("--facts", type=Path, metavar="FILE", help="more facts, one a line")
    add_proof_options(parser)
    args = parser.parse_intermixed_args(argv)
    facts = args.fact + (read_sentences(args.facts) if args.facts else [])
    fields = {"phrase": args.phrase, "facts": facts, "candidates": args.candidates}
    print_reply(args, ask(api.GROUND, args, **fields, **proof_options(args)), _show_grounding)
    return 0


def show_interpretation(result: Interpretation) -> str:
    lines = [result.status + (f": {result.reason}" if result.reason else "")]
    sections = {
        "": result.steps,
        f"if {result.guard}:": result.guarded_steps,
        "otherwise:": result.otherwise_steps,
        "not to run:": result.held_steps,
    }
    sections |= {f"reading {number}:": steps for number, steps in enumerate(result.alternatives, 1)}
    for title, steps in sections.items():
        lines += [title] * bool(title and steps) + list(_step_lines(steps))
    lines += [f"forbidden: {text}" for text in result.prohibitions]
    lines += [f"ask: {result.question}"] if result.question else []
    lines += [f"warning: {warning}" for warning in result.warnings]
    if result.unused and result.status in ("ok", "conditional"):
        lines.append(f"unused: {' '.join(result.unused)}")
    return "\n".join(lines)


def _step_lines(steps: Sequence[Step]) -> Iterator[str]:
    for number, step in enumerate(steps, 1):
        args = ", ".join(f"{name}={_slot(slot)}" for name, slot in step.args.items())
        yield f"  {number}. {step.skill}({args})"
        yield f"     {step.score:.2f}: {step.why}"
        yield from (f"     {line}" for line in step.because)


def _slot(slot: Slot) -> str:
    exclusions = "".join(f' but not "{excluded}"' for excluded in slot.exclusions)
    amount = f"{slot.value:g} {slot.base_unit}" if slot.base_unit else ""
    meant = slot.id or " ".join(slot.ids or ()) or amount
    return f'"{slot.text}"{exclusions}' + f" [{meant}]" * bool(meant)


def _show_grounding(result: Grounding) -> str:
    def with_reasons(status: str, ids: list[str]) -> list[str]:
        return [f"{status:<10}{one}" + "".join(f"\n  {line}" for line in result.because[one]) for one in ids]

    lines = with_reasons("proven", result.proven)
    lines += [f"possible  {one.id}  (missing: {' '.join(one.missing)})" for one in result.possible]
    lines += with_reasons("excluded", result.excluded)
    return "\n".join([*lines, result.reason] if result.reason else lines)
