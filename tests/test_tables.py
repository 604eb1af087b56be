import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from syllog.errors import InvalidInput
from syllog.files import json_rows, read_sentences
from syllog.tables import Table

CSV = 'id,kind,note\nt1,tote,"wide, 12"" deep"\n#4,bolt,\n'
RECORDS = [{"id": "t1", "kind": "tote", "note": 'wide, 12" deep'}, {"id": "#4", "kind": "bolt", "note": ""}]


def records(text):
    table = Table(io.StringIO(text, newline=None), "things.csv", {"id": ["id", "thingid"]})
    return [record for _, record in table.records()]


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        "\ufeff" + CSV.replace("\n", "\r\n\r\n"),
        "Stock, May\n,,\n" + CSV + ",,\n",
        CSV.replace("\n#4", "\n# counted twice, by hand\n#4"),
        CSV.replace("\n#4", "\n\ufeffID,Kind,Note\n#4"),
        CSV.replace("id,", "Thing ID,").replace("\n", ",,\n"),
        'sep=;\nid;kind;note\nt1; tote ; "wide, 12"" deep" \n#4;bolt\n',
        'id\tkind\tnote\nt1\ttote\twide, 12" deep\n#4\tbolt\t\n',
        '| id | kind | note |\n|---|:--|---|\n| t1 | tote | wide, 12" deep |\n| #4 | bolt | |\n',
    ],
    ids=range(9),
)
def test_every_form_gives_the_same_records(text):
    assert records(text) == RECORDS


def test_bare_quotes_are_text_and_swallow_no_row():
    found = records('id\tsays\n1\t"Stop" it says\n2\t"Go on\n3\tthen left"\n')
    assert [record["says"] for record in found] == ['"Stop" it says', '"Go on', 'then left"']


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("kind,note\ntote,wide\n", "no header row that names id"),
        ("id,kind,Kind\n1,tote,box\n", "columns 2 and 3 are each a 'kind'"),
        ("id,kind,ID\n1,tote,2\n", "columns 1 and 3"),
        ("id,kind\n1,tote, wide\n", "line 2 has more cells"),
        ('id,kind\n1,"tote\n2,box\n', "line 2: a cell opens with a double quote"),
        ('id,kind\n1,"tote\n2,"box\n3,crate\n', "line 2: a cell opens with a double quote"),
    ],
)
def test_a_table_that_would_lose_something_is_refused(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        records(text)


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.text('ab ",;|\n', max_size=6).map(str.strip), min_size=2, max_size=2), max_size=4),
    st.sampled_from("\t,;|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_pythons_csv_writes_is_read_back(cells, separator, quoting):
    rows = [[f"t{number}", *pair] for number, pair in enumerate(cells)]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([["id", "x", "y"], *rows])
    assert [list(record.values()) for record in records(text.getvalue())] == rows


def test_a_comment_is_no_sentence_but_a_number_sign_may_begin_one(tmp_path):
    text = "# Doors\n  #The gate is shut.\n// old\n#4 bolts are loose.\n\n\ufeff# More\nA cup fell.\n"
    (path := tmp_path / "facts.txt").write_text(text, encoding="utf-8")
    assert read_sentences(path) == ["#4 bolts are loose.", "A cup fell."]


def test_a_json_key_that_comes_twice_is_refused():
    with pytest.raises(InvalidInput, match="line 2: an object has the key 'text' twice"):
        list(json_rows('{"text": "go"}\n{"text": "go", "text": "stop"}', "rows.jsonl"))
