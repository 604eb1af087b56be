"""`syllog ask`."""

from pathlib import Path

from syllog import api
from syllog.files import read_sentences
from syllog_gateway.cli import questions
from syllog_gateway.cli.arguments import LANGUAGES, add_proof_options, proof_options, query_parser
from syllog_gateway.cli.sites import show_answer


def ask(argv: list[str]) -> int:
    parser = query_parser(
        "ask",
        '-p "Crate C4 is in aisle 3." -p "Aisle 3 is in hall B." "Where is crate C4?"',
        '--premises facts.txt "Which crates need two robots?"',
    )
    add = parser.add_argument
    add("-p", "--premise", action="append", default=[], help="repeat it for each premise")
    add("--premises", type=Path, metavar="FILE", help="more premises, one a line")
    add("--language", choices=LANGUAGES, default="en")
    add("question")
    add_proof_options(parser)
    args = parser.parse_args(argv)
    premises = args.premise + (read_sentences(args.premises) if args.premises else [])
    fields = {"premises": premises, "question": args.question, "language": args.language}
    questions.print_reply(args, questions.ask(api.ASK, args, **fields, **proof_options(args)), show_answer)
    return 0
