"""The `syllog` command: runs one of `dispatch.COMMANDS`, and turns its failure into an exit code."""

import gc
import io
import os
import sys
import traceback

import click

from syllog.errors import InternalError, Overloaded, SyllogError, Unavailable
from syllog_gateway.cli.dispatch import command_group

EXTRAS = dict.fromkeys(
    ["huggingface_hub", "onnx", "safetensors", "torch", "transformers", "wordfreq"], "train"
) | {"matplotlib": "plot"}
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
    """Not Click's own `main`, which would exit with 1, a verdict's code, on Ctrl-C or a closed pipe."""
    group = command_group()
    try:
        with group.make_context("syllog", list(argv)) as context:
            code: int = group.invoke(context)
            return code
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.UsageError as error:
        usage = error.ctx.get_help() if error.ctx else ""
        print(f"syllog: {error.format_message()}\n\n{usage}", file=sys.stderr)
    return BAD_INPUT
