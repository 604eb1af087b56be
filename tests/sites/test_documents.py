import re
import tomllib
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from syllog.errors import LimitExceeded
from syllog.meaning.norms import RuleBook
from syllog.models.sites import MAX_RULES
from syllog_semantics.sites.reader import SiteReader
from syllog_semantics.sites.words import DATA
from tests.sites.brewery import site

EXAMPLES = tomllib.loads((DATA / "examples.toml").read_text(encoding="utf-8"))
READINGS = [pair for group in EXAMPLES.values() for pair in group.items()]
MANUAL = (Path(__file__).parents[2] / "docs" / "rule-books.md").read_text(encoding="utf-8")
READINGS += re.findall(r"```text\n([^`]*)\n```\s*```reading\n([^`]*)\n```", MANUAL)
DOCUMENT = """\
# Brewery rules

Purpose: to keep the beer and the brewers safe.

## 1. Yards

1.1 Tugs may enter any lane. They must not enter
    an icy one.

1.2 A tug may lift a keg only if:
  (a) the keg is sealed; and
  (b) the tug's battery level is at least 20%.

Drones must not enter the “Cellar”. Thank you!
"""


@pytest.fixture(scope="module")
def brewery():
    return site()


@pytest.mark.parametrize(("text", "reading"), READINGS)
def test_reading(brewery, text, reading):
    rules, _ = brewery.preview(text)
    assert " ".join(rule.reading for rule in rules) == reading
    assert [problem for rule in rules for problem in rule.problems] == []


def test_rules_have_their_own_numbers_and_their_places_in_the_text(brewery):
    rules, _ = brewery.preview(DOCUMENT)
    assert [(rule.id, rule.kind) for rule in rules] == [
        ("#1", "note"),
        ("1.1", "permission"),
        ("1.2", "permission"),
        ("#4", "prohibition"),
        ("#5", "note"),
    ]
    assert all(DOCUMENT[rule.start : rule.end] == rule.text and rule.understood for rule in rules)
    assert rules[2].text.endswith("at least 20%.")


@pytest.mark.parametrize(
    "saved",
    [
        DOCUMENT.replace("\n", "\r\n"),
        "\ufeff" + DOCUMENT,
        DOCUMENT.replace("'", "’").replace("“", '"').replace("”", '"'),
        DOCUMENT.replace(" may ", "\u00a0may  ").replace("  (", "\t("),
        DOCUMENT.replace("must not", "**MUST NOT**"),
        DOCUMENT.replace("(a)", "•").replace("(b)", "•"),
        DOCUMENT.replace("\n\n", "\n"),
        DOCUMENT.upper(),
    ],
)
def test_a_document_reads_the_same_however_it_was_saved(brewery, saved):
    readings = [[rule.reading.lower() for rule in brewery.preview(text)[0]] for text in (DOCUMENT, saved)]
    assert readings[0] == readings[1]


def test_numbering_that_starts_again_gives_no_id_twice(brewery):
    rules, _ = brewery.preview("Yards\n1. Tugs may tow.\n\nRooms\n1. Tugs may reverse.")
    assert [rule.id for rule in rules] == ["1", "1#2"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Tugs must not enter a haunted room.", "“haunted”"),
        ("Tugs must not lift a firkin.", "“firkin”"),
        ("Tugs must not enter LN-77.", "“LN-77”"),
        ("Tugs must not lift a keg whose weight is over 3 m.", "“weight”"),
        ("Tugs must not tow at night.", "“night”"),
        ("As an exception to rule 9, TG-1 may tow.", "rule 9"),
    ],
)
def test_troublesome_words_are_named(brewery, text, words):
    (rule,), _ = brewery.preview(text)
    assert words in " ".join(rule.problems)


def test_a_meaning_survives_json(brewery):
    book = SiteReader().rules(
        "\n\n".join([DOCUMENT, *(text for text, _ in READINGS[::7])]), brewery.rows.schema()
    )
    adapter = TypeAdapter(RuleBook)
    assert adapter.validate_json(adapter.dump_json(book)) == book


def test_too_many_rules_are_refused(brewery):
    with pytest.raises(LimitExceeded):
        brewery.preview("- Tugs may tow.\n" * (MAX_RULES + 1))


@pytest.mark.parametrize(
    "text",
    [
        "Tugs must not go " + "in a lane with a keg " * 25,
        "Tugs must not lift " + "red or blue kegs and " * 30 + "crates.",
        "Tugs may " + "very " * 2000,
    ],
)
def test_a_sentence_with_endless_analyses_is_given_up(brewery, text):
    (rule,), _ = brewery.preview(text)
    assert not rule.understood
