"""For each route, the costliest requests that we could devise within the stated limits."""

import random
from collections.abc import Callable
from typing import NamedTuple

from syllog import api
from syllog.limits import MAX_ITEMS, MAX_PREMISES, MAX_TOKENS
from syllog.models import embeddings, robot, sites

SITE = {"name": "costly"}
NOUNS = "robot box cart door pallet shelf crate lamp drum bin tray valve pump hose rack gate".split()  # noqa: SIM905
VERBS = ["lifts", "pushes", "blocks", "holds", "follows", "touches", "scans", "covers"]
SALAD = [*NOUNS, *VERBS, "and", "or", "that", "with", "of", "not", "if", "than", "to", ",", "every", "more"]


class Case(NamedTuple):
    name: str
    operation: api.Operation
    body: Callable[[], dict | None]
    path: dict = {}  # noqa: RUF012


def salad(number, tokens=MAX_TOKENS):
    """No parse is much better than the next, so the search fills its chart."""
    return " ".join(random.Random(number).choices(SALAD, k=tokens))


def nested(number, clauses=12):
    pick = random.Random(number).choice
    links = (f"that {pick(VERBS)} a {pick(NOUNS)} or every {pick(NOUNS)}" for _ in range(clauses))
    return f"Every {pick(NOUNS)} {' '.join(links)} is in bay {number}."


def plain(number):
    pick = random.Random(number).choice
    return (
        f"The {pick(NOUNS)} in bay {number} {pick(VERBS)} a {pick(NOUNS)} after it {pick(VERBS)} B{number}."
    )


def equivalences():
    premises = [" <-> ".join(f"p{row}x{column}(a)" for column in range(13)) for row in range(300)]
    return {"premises": premises, "hypothesis": "q(a)"}


def pigeonholes(holes=14):
    pigeons = range(holes + 1)
    premises = [" | ".join(f"in{p}x{h}(a)" for h in range(holes)) for p in pigeons]
    premises += [
        " & ".join(f"-(in{p}x{h}(a) & in{q}x{h}(a))" for p in pigeons for q in range(p)) for h in range(holes)
    ]
    return {"premises": premises, "hypothesis": "q(a)", "certificates": ["coq", "tptp", "smtlib"]}


def joins():
    facts = [" & ".join(f"r(n{a},n{b})" for b in range(60)) for a in range(60)]
    rule = "all a b c d e.((r(a,b) & r(b,c) & r(c,d) & r(d,e)) -> exists y.(s(a,b,c,d,e,y) & r(e,y)))"
    return {"premises": [*facts, rule], "hypothesis": "exists x.(s(x,x,x,x,x,x) & q(x))"}


def towers():
    twice = r"(\F x.F(F(x)))"
    return {"premises": [f"p({twice}({twice})({twice})({twice})({twice})(\\y.y)(a))"], "hypothesis": "q(a)"}


def triples(count, tail=lambda number: "cart"):
    return [{"head": f"q{number}", "relation": "a", "tail": tail(number)} for number in range(count)]


def chain_lexicon():
    links = [{"head": f"w{n}", "relation": "synonym", "tail": f"w{n + 1}"} for n in range(130_000)]
    return {"premises": ["A w0 falls."], "hypothesis": "A w130000 falls.", "lexicon": links}


def long_phrase(number):
    return (
        " ".join(random.Random(number).choices([f"{noun}s" for noun in NOUNS], k=26))[:190] + f" zq{number}"
    )


def phrase_pairs(count):
    return [[long_phrase(2 * number), long_phrase(2 * number + 1)] for number in range(count)]


def skills():
    def examples(number):
        pick = random.Random(number).choice
        return [
            f"{pick(VERBS)[:-1]} the {pick(NOUNS)} {number} of {{object}} from {{source}} to {{place}} by {n}"
            for n in range(robot.MAX_EXAMPLES)
        ]

    return [{"name": f"skill{number}", "examples": examples(number)} for number in range(MAX_ITEMS)]


def rule_book():
    rules = (
        f"{n}. A {NOUNS[n % 16]} that {VERBS[n % 8]} a pallet over {n} kg {'may' if n % 2 else 'must not'} "
        f"enter a zone that holds a crate or a drum unless its battery level is above {n % 100}% "
        "or a gate is open."
        for n in range(1, sites.MAX_RULES + 1)
    )
    return {"document": "\n".join(rules)[: sites.MAX_DOCUMENT_CHARACTERS]}


def things(start, count):
    kinds = ["pallet", "robot", "crate", "zone"]
    return [
        {
            "id": f"T{n}",
            "type": kinds[n % 4],
            "attributes": {"weight": f"{n % 900} kg", "in": f"T{n // 8 * 4 + 3}"},
        }
        for n in range(start, start + count)
    ]


HALF = sites.MAX_THINGS // 2
WIDE = "Which pallets are in a zone that holds a crate that is heavier than a robot that is in a zone?"
TOP = {"top": MAX_ITEMS}

CASES = [
    Case("nested clauses", api.ENTAIL, lambda: {
        "premises": [nested(n) for n in range(MAX_PREMISES)], "hypothesis": nested(0)}),
    Case("many pronouns", api.ENTAIL, lambda: {
        "premises": [plain(n) for n in range(MAX_PREMISES)], "hypothesis": plain(-1), "same_scene": True}),
    Case("130,000 axioms", api.ENTAIL, chain_lexicon),
    Case("word salad", api.ENTAIL_BATCH, lambda: {
        "problems": [{"premises": [salad(5 * n + k) for k in range(5)], "hypothesis": salad(-n)}
                     for n in range(MAX_ITEMS)]}),
    Case("a million premises", api.ENTAIL_BATCH, lambda: {
        "problems": [{"premises": ["Go."] * MAX_PREMISES, "hypothesis": f"B{n} is here."}
                     for n in range(MAX_ITEMS)]}),
    Case("equivalences", api.PROVE, equivalences),
    Case("pigeonholes", api.PROVE, pigeonholes),
    Case("five-way joins", api.PROVE, joins),
    Case("a tower of lambdas", api.PROVE, towers),
    Case("one 7 MB formula", api.PROVE, lambda: {
        "premises": [" & ".join(f"p{n}(a)" for n in range(550_000))], "hypothesis": "q(a)"}),
    Case("word salad, 50 best", api.PARSE, lambda: {
        "sentences": [salad(n) for n in range(MAX_ITEMS)], "nbest": 50, "format": "svg"}),
    Case("50 drawings each", api.PARSE, lambda: {
        "sentences": [nested(n, 4) for n in range(MAX_ITEMS)], "nbest": 50, "format": "html"}),
    Case("nested, with terms", api.COMPOSE, lambda: {
        "sentences": [nested(n, 25) for n in range(MAX_ITEMS)], "terms": True, "formats": ["json", "latex"]}),
    Case("20,000 examples", api.INTERPRET, lambda: {
        "text": " and ".join(f"push the {NOUNS[n % 16]} to bay {n}" for n in range(25)), "skills": skills()}),
    Case("word salad", api.INTERPRET, lambda: {
        "text": ". ".join(salad(n, 150) for n in range(6))[: robot.MAX_COMMAND_CHARACTERS],
        "skills": skills()[:5]}),
    Case("10,000 things", api.INTERPRET, lambda: {
        "text": " and ".join(["push the heaviest pallet in a zone to the nearest crate"] * 15),
        "skills": [{"name": "push", "examples": ["push {object} to {place}"]}],
        "things": things(0, robot.MAX_THINGS_IN_A_REQUEST)}),
    Case("1,000 facts", api.ASK, lambda: {
        "premises": [plain(n) for n in range(MAX_PREMISES)],
        "question": "Which robots lift a box that touches a crate that holds a drum?"}),
    Case("1,000 facts", api.GROUND, lambda: {
        "phrase": "the heaviest box that a robot lifts", "facts": [plain(n) for n in range(MAX_PREMISES)],
        "candidates": [f"B{n}" for n in range(robot.MAX_CANDIDATES)]}),
    Case("140,000 links", api.KBC_SCORE, lambda: {
        "triples": [{"head": NOUNS[n % 16], "relation": "hypernym", "tail": NOUNS[n % 13]}
                    for n in range(140_000)]}),
    Case("top 1,000", api.KBC_COMPLETE, lambda: {"head": "cart", "relation": "hypernym", **TOP}),
    Case("top 1,000", api.ANALOGY, lambda: {"a": "wheel", "b": "cart", "c": "hinge", **TOP}),
    Case("long phrases", api.CHOOSE, lambda: {"stem": ["hot", "cold"], "choices": phrase_pairs(MAX_ITEMS)}),
    Case("long phrases", api.OFFSETS, lambda: {"pairs": phrase_pairs(embeddings.MAX_PLOTTED_PAIRS)}),
    Case("long phrases", api.SIMILARITY, lambda: {"pairs": phrase_pairs(MAX_ITEMS)}),
    Case("top 1,000", api.NEIGHBOURS, lambda: {"word": "cart", **TOP}),
    Case("top 1,000", api.RELATION, lambda: {"pair": ["wheel", "cart"], **TOP}),
    Case("long phrases", api.AFFORDANCE, lambda: {"known": phrase_pairs(MAX_ITEMS), "target": "cart"}),
    Case("170,000 new terms", api.PUT_SPACE, lambda: {
        "triples": triples(170_000, lambda n: f"q{n - 1}" if n % 2 else "cart"), "steps": 20}, SITE),
    Case("half of the things", api.PATCH_FACTS, lambda: {"upsert": things(0, HALF)}, SITE),
    Case("the other half", api.PATCH_FACTS, lambda: {"upsert": things(HALF, HALF)}, SITE),
    Case("1,000 rules", api.PUT_RULES, rule_book, SITE),
    Case("a wide join", api.ASK_SITE, lambda: {"question": WIDE}, SITE),
    Case("1,000 supposed", api.DECIDE_SITE, lambda: {
        "question": "May T1 enter T3?", "suppose": things(0, MAX_ITEMS)}, SITE),
    Case("120,000 things", api.GET_SITE, lambda: None, SITE),
    Case("120,000 things", api.DELETE_SITE, lambda: None, SITE),
]  # fmt: skip
