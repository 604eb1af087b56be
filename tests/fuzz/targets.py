"""Each reader refuses its input with a `SyllogError`, or gives a value that survives writing and reading."""

from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from syllog import api, wire
from syllog.ccg.auto import read_auto, write_auto
from syllog.ccg.category import parse_category
from syllog.ccg.formats import read_trees, render
from syllog.errors import SyllogError
from syllog.lexical import amounts, ids, times
from syllog.lexicon import read_lexicon
from syllog.logic import syntax
from syllog.models.semantics import Derivation
from syllog.settings import Settings
from syllog.triples import read_triples
from syllog_gateway import wiring
from syllog_gateway.evaluation.problems import read_problems
from syllog_gateway.sites.files import read_things
from tests import depot

AUTO = (
    r"(<T S[dcl] 1 2> (<T NP 0 1> (<L N NNS NNS Robots N>) ) "
    r"(<T S[dcl]\NP 0 2> (<L S[dcl]\NP VBP VBP work S[dcl]\NP>) (<L . . . . .>) ) )"
)


def read_derivation(text):
    return wire.validate(Derivation, wire.read_json(text.encode(errors="surrogatepass")))


def write_derivation(derivation):
    return wire.encode(derivation.model_copy(update={"score": 0.0})).decode()


def from_file(read, text):
    with TemporaryDirectory() as folder:
        (path := Path(folder, "input")).write_bytes(text.encode(errors="surrogatepass"))
        return read(path)


@cache
def gateway():
    """Holds the depot, and the folder that it is stored in."""
    folder = TemporaryDirectory()
    service = wiring.local("gateway", Settings(sites_dir=folder.name))
    service.folder = folder
    for operation, body in (
        (api.PATCH_FACTS, {"upsert": depot.THINGS}),
        (api.PUT_RULES, {"document": depot.RULES}),
    ):
        service.call(operation, wire.validate(operation.request, body), name=depot.NAME)
    return service


def ask(operation, **body):
    path = dict.fromkeys(operation.path_names, depot.NAME)
    return wire.encode(gateway().call(operation, wire.validate(operation.request, body), **path))


def as_json(text):
    return wire.read_json(text.encode(errors="surrogatepass"))


def suppose_things(text):
    ask(api.INTERPRET, text="Lift the heaviest red crate.", skills=depot.SKILLS, things=as_json(text))
    return ask(api.DECIDE_SITE, question="May T-1 lift C-1?", suppose=as_json(text))


def answer_in_context(text):
    turns = [*depot.ANSWERS, "No, the other one.", "Lift it again."]
    return [ask(api.INTERPRET, **depot.OPENING | {"text": turn, "context": as_json(text)}) for turn in turns]


CONTEXT = (
    '{"moves": [[[{"skill": "lift", "example": "lift {object}", "verb": "Lift", "score": 1, "why": "", '
    '"args": {"object": {"text": "the crate", "head": "crate", "start": 5, "end": 14}}, "missing": [], '
    '"unclear": {"object": ["C-1", "C-2"]}, "rivals": {"object": ["C-2"]}}]]], "is_pending": true}'
)

# Each is a reader, its writer if it has one, and inputs to start from.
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
    "jigg": (lambda text: list(read_trees(text)) or None, None, [render(read_auto(AUTO), 0, "jigg_xml")]),
    "amount": (
        amounts.parse_amount,
        None,
        [
            "1,250.5 kg",
            "two and a half thousand litres",
            "-3 to 5 °C",
            "2 hours 15 minutes",
            "5 mg/kg",
            "3/4 m",
            "10 ± 0.5 mm",
        ],
    ),
    "period": (times.parse_period, None, ["between 22:00 and 06:00 on weekdays", "Mon-Fri 9 to 5 pm"]),
    "id": (ids.parse_id, None, ["three oh five", "A-12"]),
    "lexicon": (
        partial(from_file, partial(read_lexicon, source="learned")),
        None,
        ['# Ours\nhead;relation;tail;score\n"#4 bolt";hypernym;fastener;0,5\na synonym b\n'],
    ),
    "triples": (
        partial(from_file, read_triples),
        None,
        ['Ours\nrelation,term1,term2\nIsA,"a, b",/c/en/cart/n,1\n'],
    ),
    "problems": (
        partial(from_file, read_problems),
        None,
        [
            'id\tpremise\thypothesis\tlabel\n1\t"It is\nred"\tIt is\tyes\n',
            '[{"premises": ["It is red"], "hypothesis": "It is", "label": "no", "lang": "en"}]',
            '<a><problem id="1" fracas_answer="yes"><p>It is red</p><h>It is</h></problem></a>',
        ],
    ),
    "rules": (
        lambda text: ask(api.PUT_RULES, document=text, dry_run=True),
        None,
        [
            depot.RULES,
            "# Yard\n\n2.1 A crate over 1.5 t is considered heavy.\n- Only tugs may enter Bay 1 "
            "between 22:00 and 06:00, except as in 2.1.\n"
            "(a) At most two tugs may be in a bay unless it is dry.",
        ],
    ),
    "site_question": (
        lambda text: ask(api.ASK_SITE, question=text) + ask(api.DECIDE_SITE, question=text),
        None,
        ["May T-1 lift the red crate in Bay 2?"],
    ),
    "supposed": (
        suppose_things,
        None,
        [
            '[{"id": "C-1", "type": "crate", "aliases": ["Ann"], '
            '"attributes": {"weight": "2 t", "in": ["C-1"]}}]'
        ],
    ),
    "context": (answer_in_context, None, [CONTEXT, CONTEXT.replace("true", "false")]),
    "things": (
        partial(from_file, read_things),
        None,
        [
            'id,type,aliases,weight,on\nT-1,tote,"blue; big",12.5 kg,[T-2]\nT-2,cart,,7,\n',
            '{"things": [{"id": "T-1", "type": "tote", "attributes": {"weight": "3 kg", "full": true}}]}',
        ],
    ),
}


def check(name, text):
    """Whether the text was accepted."""
    read, write, _ = TARGETS[name]
    value = None
    with suppress(SyllogError):
        value = read(text)
    if value is None or write is None:
        return value is not None
    written = write(value)
    assert write(read(written)) == written
    return True
