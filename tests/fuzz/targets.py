"""Each reader refuses its input with a `SyllogError`, or gives a value that survives writing and reading."""

from contextlib import suppress

from syllog import wire
from syllog.ccg.auto import read_auto, write_auto
from syllog.ccg.category import parse_category
from syllog.errors import SyllogError
from syllog.logic import syntax
from syllog.models.semantics import Derivation

AUTO = (
    r"(<T S[dcl] 1 2> (<T NP 0 1> (<L N NNS NNS Robots N>) ) "
    r"(<T S[dcl]\NP 0 2> (<L S[dcl]\NP VBP VBP work S[dcl]\NP>) (<L . . . . .>) ) )"
)


def read_derivation(text):
    return wire.validate(Derivation, wire.read_json(text.encode(errors="surrogatepass")))


def write_derivation(derivation):
    return wire.encode(derivation.model_copy(update={"score": 0.0})).decode()


# Each is a reader, its writer, and inputs to start from.
TARGETS = {
    "formula": (
        syntax.read,
        syntax.show,
        [
            "all x.(cup(x) -> exists e.(fall(e) & subj(e,x) & -(x = c1)))",
            r"\P.\Q.exists x y.(P(x) | Q(y) <-> x != y)",
            r"(\x.heavy(x))(b1) & (b1 = b2)",
        ],
    ),
    "category": (parse_category, str, [r"((S[dcl]\NP)/PP)/NP", r"(S[X]\NP)\(S[X]\NP)", "NP[conj]", "conj"]),
    "auto": (read_auto, write_auto, [AUTO, f"ID=1\n{AUTO}"]),
    "tree_json": (read_derivation, write_derivation, [write_derivation(Derivation(tree=read_auto(AUTO)))]),
}


def check(name, text):
    """Whether the text was accepted."""
    read, write, _ = TARGETS[name]
    value = None
    with suppress(SyllogError):
        value = read(text)
    if value is None:
        return False
    written = write(value)
    assert write(read(written)) == written
    return True
