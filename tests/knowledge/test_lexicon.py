"""Links between single words: WordNet's, the bundled ones, a caller's, and those of a file."""

import tomllib

import pytest

from syllog.errors import InvalidInput
from syllog.lexical.taxonomy.wordnet import MEANT
from syllog.lexicon import lexicon_text, read_lexicon
from syllog.models.proving import ProveRequest
from syllog_prover.service import Prover


def swap(prove, one, other, **options):
    return prove([f"exists x.{one}(x)"], f"exists x.{other}(x)", **options)


@pytest.mark.parametrize(
    "pair", ["flute instrument", "dog animal", "sofa couch", "bicycle bike", "mug container"]
)
def test_a_word_implies_its_synonyms_and_hypernyms(prove, pair):
    verdict = swap(prove, *pair.split(), knowledge="lexicon")
    assert verdict.label == "entailment"
    assert {axiom.source for axiom in verdict.axioms} <= {"wordnet", "bundled"} and verdict.axioms
    assert swap(prove, *pair.split(), knowledge="none").label == "unknown"


@pytest.mark.parametrize("same_scene", [False, True])
@pytest.mark.parametrize(
    "pair",
    [
        "animal dog",
        "cat dog",
        "cat man",
        "dog sausage",
        "man animal",
        "woman animal",
        "man boy",
        "boy man",
        "boy toddler",
        "girl adult",
        "bicycle motorcycle",
        "motorcycle bicycle",
        "bolt lightning",
        "lamb bear",
        "rabbit hare",
    ],
)
def test_no_sense_or_chain_leads_sideways_or_down(prove, pair, same_scene):
    assert swap(prove, *pair.split(), same_scene=same_scene).label == "unknown"


def test_gradable_opposites_exclude_each_other_but_leave_a_gap(prove):
    assert prove(["hot(pan)"], "cold(pan)").label == "contradiction"
    assert prove(["-hot(pan)"], "cold(pan)").label == "unknown"
    assert prove(["-open(door)"], "closed(door)").label == "entailment"


def test_a_callers_axiom_chains_with_wordnet_and_serves_every_level(prove):
    lexicon = [{"head": "Zorb", "relation": "hypernym", "tail": "dog"}]
    verdict = swap(prove, "zorb", "animal", lexicon=lexicon)
    assert [(axiom.tail, axiom.source) for axiom in verdict.axioms] == [
        ("dog", "caller"),
        ("animal", "wordnet"),
    ]
    assert swap(prove, "zorb", "dog", lexicon=lexicon, knowledge="none").label == "entailment"
    assert swap(prove, "zorb", "dog").label == "unknown"


@pytest.mark.parametrize(
    "text",
    [
        lexicon_text({("zorb", "hypernym", "dog"): "a note,\nwith\tseparators; and lines"}),
        "\ufeffMy words\r\n\r\nHead;Relation;Tail;Score\r\nZorb; Hypernym ;dog;1,0\r\n;;\r\n",
        '"dog","hyponym","zorb"\n',
        "zorb hypernym dog\n",
        "note,tail,,relation,head\nfrom Ann,dog,,hypernym,zorb\n",
    ],
)
def test_a_file_is_read_as_people_save_it(tmp_path, text):
    (path := tmp_path / "words.csv").write_bytes(text.encode())
    (axiom,) = read_lexicon(path, "learned")
    assert ({axiom.head, axiom.tail}, axiom.score) == ({"zorb", "dog"}, 1)


def test_the_prover_loads_a_file(tmp_path):
    (path := tmp_path / "words.tsv").write_text("zorb\thypernym\tdog\t0.7\n")
    (axiom,) = Prover([path]).prove(ProveRequest(premises=["zorb(rex)"], hypothesis="dog(rex)")).axioms
    assert (axiom.source, axiom.score) == ("learned", 0.7)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a\thypernym\tb\nc\tlikes\td\n", "line 2: 'likes' is not a relation"),
        ("a\thypernym\n", "line 1: expected head, relation, tail"),
        ("a\thypernym\tb\t7\n", "not between 0 and 1"),
        ("# Syllog lexicon, format 9\n", "has format 9"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, text, cause):
    (path := tmp_path / "words.tsv").write_text(text)
    with pytest.raises(InvalidInput, match=cause):
        read_lexicon(path, "learned")


def test_equipment_is_no_person_animal_or_room(prove):
    kinds = tomllib.loads(MEANT.read_text())
    listed = [word for kind in kinds.keys() - {"person", "animal"} for word in kinds[kind].split()]
    wrong = [
        (word, kind)
        for word in listed
        for kind in ("person", "animal")
        if swap(prove, word, kind).label == "entailment"
    ]
    assert wrong == []
    assert swap(prove, "carton", "room").label == "unknown"
    assert swap(prove, "scanner", "device").label == "entailment"
