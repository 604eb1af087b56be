import json

import pytest

from syllog.errors import InvalidInput
from syllog.holdout import is_held_out
from syllog_gateway.evaluation.problems import read_problems

ROWS = [
    ("1", 'A sign says "stop", in red', "A sign is red", "unknown"),
    ("2", "No door is open", "A door is open", "contradiction"),
]
SICK = (
    "pair_ID\tsentence_A\tsentence_B\trelatedness_score\tentailment_judgment\n"
    '1\tA sign says "stop", in red\tA sign is red\t3.5\tNEUTRAL\n'
    "2\tNo door is open\tA door is open\t4\tCONTRADICTION\n"
)
CSV = (
    "ID,Premise,Hypothesis,Label\n"
    '1,"A sign says ""stop"", in red",A sign is red,Neutral\n'
    "2, No door is open , A door is open, contradiction\n"
)
OBJECTS = [{"id": i, "premises": [p], "hypothesis": h, "label": label} for i, p, h, label in ROWS]
JSON_LINES = "\n".join(map(json.dumps, OBJECTS))
FRACAS = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE fracas-problems SYSTEM "fracas.dtd">
<fracas-problems>
<comment class="section"> 1 DOORS </comment><comment class="subsection"> 1.1 Open ones </comment>
<problem id="1" fracas_answer="unknown"><p idx="1"> A sign says "stop",
  in red </p><q>Is a sign red?</q><h> A sign is red </h><a>Don't know</a></problem>
<problem id="2" fracas_answer="no"><p idx="1">No door is open</p><h>A door is open</h></problem>
<problem id="3" fracas_answer="undef"><p idx="1">A door creaks</p><h></h></problem>
</fracas-problems>"""
JSEM = """<jsem-dataset><problem jsem_id="9" answer="yes" phenomena="plural, copula">
<p idx="1"><script>箱が二つある。</script><english>There are two boxes.</english></p>
<h><script>箱がある。</script><english>There is a box.</english></h></problem></jsem-dataset>"""


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (path := tmp_path / "problems").write_bytes(text.encode(encoding))
        return read_problems(path)

    return read


@pytest.mark.parametrize(
    "text",
    [
        SICK,
        "\ufeff" + SICK.replace("\n", "\r\n\r\n"),
        "Trial problems\n\n" + SICK + "\t\t\t\t\n",
        SICK.replace('A sign says "stop", in red', '"A sign says ""stop"", in red"'),
        SICK.replace("\t", ";"),
        CSV,
        JSON_LINES + "\n\n",
        json.dumps(OBJECTS, indent=2),
        FRACAS,
        f"```json\n# Doors\n{JSON_LINES}\n```\n",
    ],
    ids=range(10),
)
def test_every_form_gives_the_same_problems(read, text):
    assert [(p.id, *p.premises, p.hypothesis, p.label) for p in read(text).problems] == ROWS


def test_fracas_sections_are_tags_and_undefined_answers_are_counted(read):
    found = read(FRACAS)
    assert found.problems[0].tags == ("section:1_doors", "subsection:1.1_open_ones")
    assert found.unlabelled == 1


def test_jsem_is_japanese_without_its_translations(read):
    [problem] = read(JSEM).problems
    assert (problem.premises, problem.hypothesis) == (("箱が二つある。",), "箱がある。")
    assert (problem.language, problem.tags) == ("ja", ("plural", "copula"))


@pytest.mark.parametrize("names", ["premise,premise", "Premise 1,Premise 2", "premises,premise"])
def test_every_premise_column_is_read(read, names):
    found = read(f"{names},hypothesis,label\nIt is red,It is big,It is,yes\n,It is big,It is,yes\n").problems
    assert [problem.premises for problem in found] == [("It is red", "It is big"), ("It is big",)]


def test_a_language_is_read_however_it_is_spelt(read):
    cells = ["", "EN", " en-GB", "Japanese", "ja_JP"]
    text = "premise,hypothesis,label,Language\n" + "".join(f"a,b,yes,{cell}\n" for cell in cells)
    assert [problem.language for problem in read(text).problems] == [None, "en", "en", "ja", "ja"]


def test_only_a_large_set_has_a_held_out_fifth(read):
    def held_out(size):
        rows = [OBJECTS[0] | {"id": number} for number in range(size)]
        return [problem.id for problem in read(json.dumps(rows)).problems if problem.held_out]

    assert held_out(500) == []
    assert held_out(501) == [str(number) for number in range(501) if is_held_out(str(number))]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header row"),
        (SICK.split("\n")[0], "no labelled problem"),
        (SICK.replace("NEUTRAL", "maybe"), "line 2: the label is 'maybe'"),
        (SICK + "3\tA door is open\n", "line 4: the hypothesis is missing"),
        (CSV + "3,A door, a red one,A door,unknown\n", "line 4 has more cells"),
        (JSON_LINES[:-5], "line 2"),
        ('{"premises": [1], "hypothesis": "a", "label": "no"}', "row 1: the premises"),
        (FRACAS[:-5], "line 9"),
        ("premise,hypothesis,label,label\na,b,yes,no\n", "line 2 has more than one label"),
        ("0,a,b,yes\n" + CSV, "line 1: this problem stands above the header"),
        ("premise,hypothesis,label,language\na,b,yes,fr\n", "line 2: the language is 'fr'"),
    ],
    ids=range(11),
)
def test_a_faulty_file_is_refused_with_its_place(read, text, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(text)


def test_another_encoding_is_named(read):
    with pytest.raises(InvalidInput, match="save it as UTF-8"):
        read(SICK, "utf-16")
