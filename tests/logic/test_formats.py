import subprocess

from syllog.logic.formats import as_json, as_latex, as_tptp
from syllog.logic.syntax import read


def test_json_names_each_node():
    dog = {"type": "constant", "name": "dog"}
    body = {"type": "apply", "function": dog, "arguments": [{"type": "variable", "name": "x1"}]}
    assert as_json(read("-exists x1.dog(x1)")) == {
        "type": "not",
        "operands": [{"type": "exists", "variables": ["x1"], "body": body}],
    }


def test_latex_escapes_names():
    assert as_latex(read("all x1.(at_time(x1) -> -p)")) == (
        r"\forall x_{1}.\,(\textrm{at\_time}(x_{1}) \to \lnot \textrm{p})"
    )


def test_e_proves_from_our_tptp(program):
    # "on" has two arities, "fish" is a name and a noun, and some names are no TPTP words.
    premise = "all x1.(fish(x1) -> exists e1.(Subj(e1,x1) & on(e1) & on(e1,café) & -(x1 = 2p5))) & fish(fish)"
    script = f"fof(goal, conjecture, {as_tptp(read(f'({premise}) -> exists e1.(Subj(e1,fish) & on(e1))'))})."
    run = subprocess.run([program("eprover"), "--auto", "-s"], input=script, capture_output=True, text=True)
    assert "SZS status Theorem" in run.stdout, run.stderr
