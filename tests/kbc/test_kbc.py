import itertools
import json

import numpy as np
import pytest

from syllog.errors import InvalidInput, NotFound, Unavailable
from syllog.models.base import Triple
from syllog.models.kbc import KbcCompleteRequest, KbcScoreRequest
from syllog_prover.kbc import cli
from syllog_prover.kbc.evaluation import filtered_ranks
from syllog_prover.kbc.graph import canonical, is_held_out_pair
from syllog_prover.kbc.model import KbcModel, save_model
from syllog_prover.kbc.service import Kbc

FAMILIES = {f"kind{k}": [f"thing{k}_{i}" for i in range(6)] for k in range(8)}
LINKS = [(member, "hypernym", kind) for kind, members in FAMILIES.items() for member in members] + [
    (one, "sibling", other)
    for members in FAMILIES.values()
    for one, other in itertools.permutations(members, 2)
]
HIDDEN = [(members[0], "hypernym", kind) for kind, members in list(FAMILIES.items())[:4]]


def write(path, links):
    path.write_text("".join("\t".join(link) + "\n" for link in links))
    return str(path)


def train(folder, name, epochs, *options):
    triples = write(folder / "train.tsv", [link for link in LINKS if link not in HIDDEN])
    recipe = [
        "--rank",
        "12",
        "--batch",
        "64",
        "--negatives",
        "32",
        "--logistic",
        "0",
        "--near-negatives",
        "0",
    ]
    assert cli.train([triples, "-o", str(folder / name), "--epochs", str(epochs), *recipe, *options]) == 0
    return KbcModel(folder / name)


@pytest.fixture(scope="module")
def bundled():
    return KbcModel.load()


@pytest.fixture
def random_model(tmp_path):
    random = np.random.default_rng(0)
    entities, relations = (random.normal(size=(rows, 16)).astype(np.float32) for rows in (30, 2))
    settings = {name: {"bias": -0.5, "threshold": None} for name in ("hypernym", "near")}
    save_model(tmp_path, [f"w{row}" for row in range(30)], entities, relations, settings)
    return KbcModel(tmp_path), entities.view(np.complex64), relations.view(np.complex64)


def test_a_score_is_the_papers_formula(random_model):
    model, entities, relations = random_model
    for head, tail in itertools.permutations(range(6), 2):
        logit = (entities[head] * relations[0] * entities[tail].conj()).sum().real - 0.5
        expected = pytest.approx(1 / (1 + np.exp(-logit)), abs=0.05)
        assert (
            model.score([(f"w{head}", "hypernym", f"w{tail}"), (f"w{tail}", "hyponym", f"w{head}")])
            == [expected] * 2
        )


def test_a_score_does_not_depend_on_its_batch(random_model):
    model = random_model[0]
    triples = [(head, "near", tail) for head in model.words for tail in ("w1", "w2", "stranger")]
    assert model.score(triples) == [model.score([triple])[0] for triple in triples]
    assert model.score([("w1", "near", "stranger")]) == [None]


@pytest.mark.parametrize("find_head", [False, True])
def test_completion_agrees_with_scoring(random_model, find_head):
    model = random_model[0]
    found = model.complete("w3", "near", 100, find_head=find_head)
    triples = [(word, "near", "w3") if find_head else ("w3", "near", word) for word, _ in found]
    assert len(found) == 29
    assert model.score(triples) == pytest.approx(
        sorted((score for _, score in found), reverse=True), abs=2e-4
    )


def test_ranks_skip_other_true_answers(random_model):
    model = random_model[0]
    best = [word for word, _ in model.complete("w0", "near", 29)]
    test = ("w0", "near", best[12])
    known = [("w0", "near", word) for word in ["w0", *best[:5]]]
    assert filtered_ranks(model, [test], known)[0, 0] == 8
    assert np.isinf(filtered_ranks(model, [("w0", "near", "stranger")], [])).all()


def test_a_damaged_model_is_refused(random_model, tmp_path):
    (tmp_path / "relations.json").write_text(json.dumps({}))
    with pytest.raises(Unavailable, match="checksum"):
        KbcModel(tmp_path)


def test_inverses_are_one_link_and_are_held_out_together():
    assert canonical([("Animal", "hyponym", "dog"), ("dog", "Hypernym", "animal")]) == [
        ("dog", "hypernym", "animal")
    ]
    heads, tails = np.random.default_rng(0).integers(5000, size=(2, 20_000))
    held_out = is_held_out_pair(heads, tails, 0.1)
    assert (held_out == is_held_out_pair(tails, heads, 0.1)).all()
    assert held_out.mean() == pytest.approx(0.1, abs=0.01)


def test_training_finds_links_that_it_never_saw(tmp_path, capsys):
    model = train(tmp_path, "model", 30, "--penalty", "0.1")
    assert filtered_ranks(model, HIDDEN, LINKS)[:, 0].max() <= 2
    assert cli.evaluate([write(tmp_path / "test.tsv", HIDDEN), "--model", str(tmp_path / "model")]) == 0
    assert "Hits@10" in capsys.readouterr().out


def test_links_held_out_for_calibration_are_learnt_in_the_end(tmp_path, capsys):
    links = [(f"thing{n}", "hypernym", f"kind{n % 40}") for n in range(2000)]
    options = ["--rank", "16", "--epochs", "3", "--batch", "256", "--held-out", "0.1"]
    assert cli.train([write(tmp_path / "train.tsv", links), "-o", str(tmp_path / "model"), *options]) == 0
    assert "Held-out links, before" in capsys.readouterr().out
    assert np.mean(filtered_ranks(KbcModel(tmp_path / "model"), links, links)[:, 0] == 1) > 0.98


def test_a_resumed_run_equals_an_unbroken_one(tmp_path):
    train(tmp_path, "resumed", 2)
    assert train(tmp_path, "resumed", 4).version == train(tmp_path, "unbroken", 4).version
    with pytest.raises(InvalidInput, match="other triples or settings"):
        train(tmp_path, "resumed", 5, "--rate", "0.2")


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (("dog", "hypernym", "animal"), ("animal", "hypernym", "dog")),
        (("flute", "hypernym", "instrument"), ("flute", "hypernym", "guitar")),
        (("sofa", "synonym", "couch"), ("cat", "synonym", "dog")),
        (("hot", "antonym", "cold"), ("hot", "synonym", "cold")),
        (("vehicle", "hyponym", "truck"), ("car", "hyponym", "truck")),
    ],
)
def test_the_bundled_model_tells_implication_from_similarity(bundled, true, false):
    likely, unlikely = bundled.score([true, false])
    assert likely > 0.5 > 0.2 > unlikely


def test_the_service_takes_words_as_people_type_them(bundled):
    kbc = Kbc(bundled)
    triples = [Triple(head=head, relation="hypernym", tail="animal") for head in ("dog", " Dogs ", "qzxv")]
    plain, typed, unknown = kbc.score(KbcScoreRequest(triples=triples)).scores
    assert (typed, unknown) == (plain, None)
    assert "cold" in [
        found.word for found in kbc.complete(KbcCompleteRequest(head="hot", relation="antonym")).results
    ]
    with pytest.raises(NotFound, match="qzxv"):
        kbc.complete(KbcCompleteRequest(head="qzxv", relation="antonym"))
    with pytest.raises(InvalidInput, match="the model knows"):
        kbc.score(KbcScoreRequest(triples=[Triple(head="dog", relation="likes", tail="cat")]))
