"""The table of commands, as a Click group. A command's code is imported only to run it, so help is instant.

A command reads its own options with argparse, which, unlike Click, takes "-5 is below zero." for a sentence
and lets an option have any number of values.
"""

from importlib import import_module

import click

# Each is `function(argv) -> exit code`. A name of two words puts the command in a group.
COMMANDS = {
    "serve": ("syllog_gateway.server:serve", "Serve the HTTP API, or one service of it"),
    "entail": ("syllog_gateway.cli.questions:entail", "Decide whether a hypothesis follows from premises"),
    "ask": ("syllog_gateway.cli.asking:ask", "Answer a question from premises"),
    "prove": ("syllog_gateway.cli.questions:prove", "Decide whether a formula follows from others"),
    "parse": ("syllog_gateway.cli.questions:parse", "Show the CCG derivations of sentences"),
    "compose": ("syllog_gateway.cli.questions:compose", "Show the formulas of sentences or derivations"),
    "analogy": ("syllog_gateway.cli.questions:analogy", "Answer: A is to B as C is to what?"),
    "affordance": (
        "syllog_gateway.cli.questions:affordance",
        "Choose the known action that suits a new object",
    ),
    "call": ("syllog_gateway.cli.questions:call", "Send JSON to any route of the API"),
    "interpret": ("syllog_gateway.cli.robot:interpret", "Turn a command into calls of a robot's skills"),
    "ground": ("syllog_gateway.cli.robot:ground", "Say which of the perceived things a phrase names"),
    "site load": (
        "syllog_gateway.cli.sites:load",
        "Store a site, and read its rules back",
    ),
    "site ask": ("syllog_gateway.cli.sites:ask", "Answer a question about a site"),
    "site decide": ("syllog_gateway.cli.sites:decide", "Decide whether a site's rules allow an act"),
    "site check": ("syllog_gateway.cli.sites:check", "Test a rule book against the decisions expected of it"),
    "retrofit": ("syllog_embeddings.cli:retrofit", "Fit word vectors to a knowledge base"),
    "learn": ("syllog_gateway.cli.learning:learn", "Induce lexical axioms from labelled problems"),
    "eval entailment": ("syllog_gateway.cli.evaluating:entailment", "Measure verdicts on labelled problems"),
    "eval commands": ("syllog_gateway.cli.evaluating:commands", "Measure robot commands"),
    "eval sites": ("syllog_gateway.cli.sites:evaluate", "Measure decisions and answers on sites"),
    "eval parser": ("syllog_parser.cli:evaluate", "Measure the parser"),
    "eval kbc": ("syllog_prover.kbc.cli:evaluate", "Measure the knowledge model"),
    "eval analogy": ("syllog_embeddings.cli:eval_analogy", "Measure analogies and similarity"),
    "eval affordances": ("syllog_embeddings.cli:eval_affordances", "Measure affordances"),
    "train parser": ("syllog_parser.cli:train", "Train the parser"),
    "train kbc": ("syllog_prover.kbc.cli:train", "Train the knowledge model"),
    "train judge": ("syllog_prover.kbc.cli:train_judge", "Train the judge of phrases"),
    "train space": ("syllog_embeddings.cli:train_space", "Build a vector space"),
    "warm": (
        "syllog_gateway.server:warm",
        "Check the models and compile their kernels, for a quick first start",
    ),
    "openapi": ("syllog_gateway.server:print_schema", "Print the OpenAPI document"),
}
EXAMPLES = """\
\b
examples:
  syllog entail -p "A clerk is tuning a cello." "A clerk is tuning an instrument."
  syllog compose "Every robot lifts a box."
  syllog analogy man king woman
  syllog serve --port 8000

\b
Each command has its own --help. Settings are SYLLOG_* environment variables.
Exit codes: 0 answered, 1 not the verdict of --expect, 2 bad input, 3 unavailable, 4 a fault in Syllog."""


class Command(click.Command):
    def __init__(self, full_name: str) -> None:
        super().__init__(full_name.split()[-1], add_help_option=False)
        self.full_name = full_name

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.args = args
        return args

    def invoke(self, ctx: click.Context) -> int:
        module, function = COMMANDS[self.full_name][0].split(":")
        code: int = getattr(import_module(module), function)(ctx.args)
        return code


class Group(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, ["--help"] if args == ["help"] else args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Lists "eval parser" and not just "eval"."""
        names = [name for name in COMMANDS if not ctx.parent or name.split()[0] == self.name]
        with formatter.section("Commands"):
            formatter.write_dl([(name, COMMANDS[name][1]) for name in names])


def command_group() -> Group:
    root = Group(
        "syllog",
        help="Language reasoning for robots.",
        epilog=EXAMPLES,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    groups = {name.split()[0]: Group(name.split()[0]) for name in COMMANDS if " " in name}
    for name in COMMANDS:
        groups.get(name.split()[0], root).add_command(Command(name))
    for group in groups.values():
        root.add_command(group)
    return click.version_option(package_name="syllog", message="syllog %(version)s")(root)
