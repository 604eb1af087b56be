"""The `syllog` command. It imports a command's code only to run it, so that help is instant."""

import gc
import io
import os
import sys
import traceback
from importlib import import_module

from syllog.errors import InternalError, Overloaded, SyllogError, Unavailable

# Each is `function(argv) -> exit code`.
COMMANDS = {
    "serve": ("syllog_gateway.server:serve", "Serve the HTTP API, or one service of it"),
    "entail": ("syllog_gateway.commands:entail", "Decide whether a hypothesis follows from premises"),
    "prove": ("syllog_gateway.commands:prove", "The same, for formulas"),
    "parse": ("syllog_gateway.commands:parse", "Show the CCG derivations of sentences"),
    "compose": ("syllog_gateway.commands:compose", "Show the formulas of sentences or derivations"),
    "analogy": ("syllog_gateway.commands:analogy", "Answer: A is to B as C is to what?"),
    "affordance": ("syllog_gateway.commands:affordance", "Choose the known action that suits a new object"),
    "call": ("syllog_gateway.commands:call", "Send JSON to any route of the API"),
    "interpret": ("syllog_gateway.robot.cli:interpret", "Turn a command into calls of a robot's skills"),
    "ground": ("syllog_gateway.robot.cli:ground", "Say which of the perceived things a phrase names"),
    "retrofit": ("syllog_embeddings.cli:retrofit", "Fit word vectors to a knowledge base"),
    "learn": ("syllog_gateway.learning:learn", "Induce lexical axioms from labelled problems"),
    "eval entailment": ("syllog_gateway.evaluation:evaluate", "Measure verdicts on labelled problems"),
    "eval commands": ("syllog_gateway.robot.evaluation:evaluate", "Measure robot commands"),
    "eval parser": ("syllog_parser.cli:evaluate", "Measure the parser"),
    "eval kbc": ("syllog_prover.kbc.cli:evaluate", "Measure the knowledge model"),
    "eval analogy": ("syllog_embeddings.cli:eval_analogy", "Measure analogies and similarity"),
    "eval affordances": ("syllog_embeddings.cli:eval_affordances", "Measure affordances"),
    "train parser": ("syllog_parser.cli:train", "Train the parser"),
    "train kbc": ("syllog_prover.kbc.cli:train", "Train the knowledge model"),
    "train space": ("syllog_embeddings.cli:train_space", "Build a vector space"),
    "warm": (
        "syllog_gateway.server:warm",
        "Check the models and compile their kernels, for a quick first start",
    ),
    "openapi": ("syllog_gateway.server:print_schema", "Print the OpenAPI document"),
}
EXAMPLES = """\
examples:
  syllog entail -p "A girl is playing a flute." "A girl is playing an instrument."
  syllog compose "Every robot lifts a box."
  syllog analogy man king woman
  syllog serve --port 8000

Each command has its own --help. Settings are SYLLOG_* environment variables.
Exit codes: 0 answered, 1 not the verdict of --expect, 2 bad input, 3 unavailable, 4 a fault in Syllog."""

EXTRAS = dict.fromkeys(["torch", "transformers", "onnx", "wordfreq"], "train") | {"matplotlib": "plot"}
ALLOCATIONS_A_COLLECTION = 500_000
BAD_INPUT, UNAVAILABLE, FAULT, INTERRUPTED, CLOSED_PIPE = 2, 3, 4, 130, 141


def run() -> int:
    """`main`, as a whole process. Scanning libraries for garbage would be a third of a one-off command."""
    gc.set_threshold(ALLOCATIONS_A_COLLECTION)
    code = main()
    gc.freeze()
    return code


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Proofs have symbols that some terminals lack.
    try:
        code = _dispatch(argv)
        sys.stdout.flush()
        return code
    except SyllogError as error:
        print(f"syllog: {error}", file=sys.stderr)
        return exit_code(error)
    except ModuleNotFoundError as error:
        if not (extra := EXTRAS.get(error.name or "")):
            traceback.print_exc()
            return FAULT
        print(f'syllog: this needs {error.name}; in a clone, run pip install ".[{extra}]"', file=sys.stderr)
        return UNAVAILABLE
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or the flush at exit fails again.
        return CLOSED_PIPE
    except OSError as error:
        print(f"syllog: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception:  # Python's own exit code would be 1, which means a verdict.
        traceback.print_exc()
        return FAULT


def exit_code(error: SyllogError) -> int:
    if isinstance(error, Unavailable | Overloaded):
        return UNAVAILABLE
    return FAULT if isinstance(error, InternalError) else BAD_INPUT


def _dispatch(argv: list[str]) -> int:
    for length in (2, 1):
        if command := COMMANDS.get(" ".join(argv[:length])):
            module, function = command[0].split(":")
            code: int = getattr(import_module(module), function)(argv[length:])
            return code
    if argv == ["--version"]:
        print("syllog", import_module("importlib.metadata").version("syllog"))
        return 0
    group = [name for name in COMMANDS if name.split()[:1] == argv[:1]]
    if argv[-1:] in (["-h"], ["--help"], ["help"]) and len(argv) == 1 + bool(group):
        print(_usage(group or list(COMMANDS)))
        return 0
    problem = f"syllog: there is no command {' '.join(argv[: 1 + bool(group)])!r}\n\n" if argv else ""
    print(problem + _usage(group or list(COMMANDS)), file=sys.stderr)
    return BAD_INPUT


def _usage(names: list[str]) -> str:
    table = "\n".join(f"  {name:<18}{COMMANDS[name][1]}" for name in names)
    return f"usage: syllog COMMAND ...\n\nLanguage reasoning for robots.\n\ncommands:\n{table}\n\n{EXAMPLES}"
