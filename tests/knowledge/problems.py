"""Random first-order problems, each formula both in our syntax and as Z3 builds it, with no code of ours."""

import z3
from hypothesis import strategies as st

THING = z3.DeclareSort("Thing")
ARITIES = {"blick": 1, "dax": 1, "wug": 1, "zup": 2}
CONNECTIVES = {"&": z3.And, "|": z3.Or, "->": z3.Implies, "<->": lambda one, other: one == other}
QUANTIFIERS = {"exists": z3.Exists, "all": z3.ForAll}
LEXICON = [{"head": "wug", "relation": "hypernym", "tail": "dax"}]


def applied(predicate, *names):
    function = z3.Function(predicate, *[THING] * len(names), z3.BoolSort())
    return function(*(z3.Const(name, THING) for name in names))


LEXICON_IN_Z3 = z3.ForAll(z3.Const("x", THING), z3.Implies(applied("wug", "x"), applied("dax", "x")))


@st.composite
def formulas(draw, names=("ann", "bob"), depth=3):
    shape = (
        draw(st.sampled_from(["atom", "-", *CONNECTIVES, "&", *QUANTIFIERS, *QUANTIFIERS]))
        if depth
        else "atom"
    )
    if shape == "atom":
        predicate = draw(st.sampled_from(list(ARITIES)))
        arguments = [draw(st.sampled_from(names[-2:])) for _ in range(ARITIES[predicate])]
        return f"{predicate}({','.join(arguments)})", applied(predicate, *arguments)
    if shape in QUANTIFIERS:
        variable = draw(st.sampled_from("xy"))
        text, built = draw(formulas((*names, variable), depth - 1))
        return f"({shape} {variable}.({text}))", QUANTIFIERS[shape](z3.Const(variable, THING), built)
    text, built = draw(formulas(names, depth - 1))
    if shape == "-":
        return f"-({text})", z3.Not(built)
    other_text, other = draw(formulas(names, depth - 1))
    return f"({text} {shape} {other_text})", CONNECTIVES[shape](built, other)


problems = st.tuples(st.lists(formulas(), min_size=1, max_size=4), formulas(depth=2))
