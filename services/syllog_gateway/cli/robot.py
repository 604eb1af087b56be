"""`syllog interpret` and `syllog ground`."""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path

from syllog import api
from syllog.files import read_sentences
from syllog.models.robot import Grounding, Interpretation, Slot, Step
from syllog_gateway.cli.arguments import add_proof_options, proof_options, query_parser
from syllog_gateway.cli.questions import ask, print_reply
from syllog_gateway.evaluation.command_files import choose_catalogue, read_catalogues


def add_catalogue_options(parser: ArgumentParser) -> None:
    parser.add_argument("--skills", type=Path, metavar="FILE", help="a catalogue as JSON, or several by name")
    parser.add_argument("--catalogue", metavar="NAME", help="which of several")


def interpret(argv: list[str]) -> int:
    parser = query_parser(
        "interpret",
        '-s bring "bring {object} to {destination}" "carry my glasses to the study"',
        '--skills examples/skills.json "find the cup and bring it to me"',
    )
    parser.add_argument("text", metavar="COMMAND")
    add_catalogue_options(parser)
    parser.add_argument(
        "-s", "--skill", nargs=2, action="append", default=[], metavar=("NAME", "EXAMPLE"), help="add a skill"
    )
    args = parser.parse_args(argv)
    if not args.skills and not args.skill:
        parser.error("give a catalogue with --skills FILE or --skill NAME EXAMPLE")
    skills = choose_catalogue(read_catalogues(args.skills), args.catalogue) if args.skills else []
    skills += [{"name": name, "examples": [example]} for name, example in args.skill]
    print_reply(args, ask(api.INTERPRET, args, text=args.text, skills=skills), show_interpretation)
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
    }
    sections |= {f"reading {number}:": steps for number, steps in enumerate(result.alternatives, 1)}
    for title, steps in sections.items():
        lines += [title] * bool(title and steps) + list(_step_lines(steps))
    lines += [f"forbidden: {text}" for text in result.prohibitions]
    if result.unused and result.status in ("ok", "conditional"):
        lines.append(f"unused: {' '.join(result.unused)}")
    return "\n".join(lines)


def _step_lines(steps: Sequence[Step]) -> Iterator[str]:
    for number, step in enumerate(steps, 1):
        args = ", ".join(f"{name}={_slot(slot)}" for name, slot in step.args.items())
        yield f"  {number}. {step.skill}({args})"
        yield f"     {step.score:.2f}: {step.why}"


def _slot(slot: Slot) -> str:
    return f'"{slot.text}"' + "".join(f' but not "{excluded}"' for excluded in slot.exclusions)


def _show_grounding(result: Grounding) -> str:
    lines = [f"proven    {one}" for one in result.proven]
    lines += [f"possible  {one.id}  (missing: {' '.join(one.missing)})" for one in result.possible]
    lines += [f"excluded  {one}" for one in result.excluded]
    return "\n".join([*lines, result.reason] if result.reason else lines)
