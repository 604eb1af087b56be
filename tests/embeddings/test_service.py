from pathlib import Path

import numpy as np
import pytest

from syllog.errors import InvalidInput
from syllog.models import embeddings as models
from syllog_embeddings.evaluation import read_rows
from syllog_embeddings.space import BUNDLED, Space


def similarity(embeddings, *pairs):
    return embeddings.similarity(models.SimilarityRequest(pairs=pairs))


def afford(embeddings, target, **known):
    return embeddings.affordance(models.AffordanceRequest(known=list(known.items()), target=target))


def test_the_bundled_space_is_small_wide_and_mapped():
    space = Space(BUNDLED)
    assert sum(path.stat().st_size for path in BUNDLED.iterdir()) <= 25_000_000
    assert len(space.vocabulary) >= 70_000
    assert None not in map(space.row, ["obstreperous", "pusillanimous", "tent peg"])
    assert isinstance(space.codes.packed.base, np.memmap)


@pytest.mark.parametrize(
    "typed", ["fire extinguishers", "Fire_Extinguisher", "the fire-extinguisher", "/c/en/fire_extinguisher/n"]
)
def test_a_phrase_is_found_however_it_is_typed(embeddings, typed):
    assert similarity(embeddings, (typed, "fire extinguisher")).scores == [1]


def test_a_new_phrase_is_nearest_to_its_head(embeddings):
    box, apple = similarity(embeddings, ("box of red apples", "box"), ("box of red apples", "apple")).scores
    assert box > apple + 0.2


def test_an_unknown_word_gets_near_spellings(embeddings):
    with pytest.raises(InvalidInput, match="did you mean 'wheelbarrow'"):
        embeddings.analogy(models.AnalogyRequest(a="ball", b="carry", c="wheelbarow"))
    reply = similarity(embeddings, ("cart", "wheelbarow"), ("cart", "wagon"), ("_", "the the"))
    assert reply.scores[0] is None
    assert reply.scores[1] > 0.4
    assert reply.unknown["wheelbarow"][0] == "wheelbarrow"


@pytest.mark.parametrize("method", ["relational", "additive", "directional"])
def test_open_analogies(embeddings, method):
    results = embeddings.analogy(models.AnalogyRequest(a="man", b="king", c="woman", method=method)).results
    assert "queen" in [result.word for result in results[:3]]
    assert [result.score for result in results] == sorted((result.score for result in results), reverse=True)


@pytest.mark.parametrize(("word", "opposite"), [("rich", "poor"), ("push", "pull"), ("war", "peace")])
def test_an_antonym_is_given_only_when_the_question_asks_for_one(embeddings, word, opposite):
    opposed, alike = (
        embeddings.analogy(models.AnalogyRequest(a="big", b=b, c=word)).results for b in ("small", "large")
    )
    assert opposed[0].word == opposite != alike[0].word


def test_a_longer_list_starts_with_the_shorter(embeddings):
    short, long = (
        embeddings.analogy(models.AnalogyRequest(a="dog", b="puppy", c="cat", top=top)).results
        for top in (5, 1000)
    )
    assert (short[0].word, len(long), long[:5]) == ("kitten", 1000, short)


@pytest.mark.parametrize("method", ["relational", "directional"])
def test_choosing_skips_an_unknown_choice_and_ignores_order(embeddings, method):
    choices = [("qzxv", "cup"), ("hot", "cold"), ("finger", "hand"), ("hand", "finger")]
    forward, backward = (
        embeddings.choose(models.ChooseRequest(stem=("toe", "foot"), choices=order, method=method))
        for order in (choices, choices[::-1])
    )
    assert (forward.answer, backward.answer, forward.scores[0]) == (2, 1, None)
    assert forward.scores == pytest.approx(backward.scores[::-1], abs=1e-3)


def test_an_unknown_stem_has_no_answer(embeddings):
    reply = embeddings.choose(models.ChooseRequest(stem=("qzxv", "foot"), choices=[("a", "b"), ("c", "d")]))
    assert (reply.answer, reply.scores) == (None, [None, None])


@pytest.mark.parametrize(
    ("pair", "relation"),
    [(("open", "shut"), "antonym"), (("spaniel", "dog"), "hypernym"), (("robot", "robots"), "plural")],
)
def test_a_pairs_relation_is_named(embeddings, pair, relation):
    assert embeddings.relation(models.RelationRequest(pair=pair)).results[0].relation == relation


def test_offsets_share_a_plane_and_keep_their_places(embeddings):
    pairs = [("qzxv", "car"), ("wheel", "car"), ("petal", "flower"), ("cup", "cup")]
    reply = embeddings.offsets(models.OffsetsRequest(pairs=pairs))
    assert list(reply.unknown) == ["qzxv"]
    assert reply.before != reply.after
    for missing, first, _, point in (reply.before, reply.after):
        assert (missing, first.score, point.start) == (None, 1, point.end)
        assert first.end[0] - first.start[0] > 5 * abs(first.end[1] - first.start[1])
    choice = embeddings.choose(models.ChooseRequest(stem=pairs[1], choices=[pairs[2]], method="directional"))
    assert reply.after[2].score == pytest.approx(choice.scores[0], abs=1e-3)


def test_a_wagon_is_dragged_like_a_cart(embeddings):
    reply = afford(embeddings, "wagon", ball="carry", cart="drag")
    assert (reply.action, reply.analogue) == ("drag", "cart")
    assert reply.margin > 0.1


def test_an_action_comes_back_as_the_caller_spelt_it(embeddings):
    reply = afford(embeddings, "the red mugs", cup="Skill_07", door="open", qzxv="lift")
    assert (reply.action, list(reply.unknown)) == ("Skill_07", ["qzxv"])


@pytest.mark.parametrize("known", [{"ball": "carry", "cart": "drag"}, {"qzxv": "lift"}])
def test_nothing_alike_gives_no_action(embeddings, known):
    reply = afford(embeddings, "soup", **known)
    assert (reply.action, reply.analogue, reply.reason) == (None, None, "nothing_alike")


def test_the_affordance_examples(embeddings):
    rows = read_rows(Path(__file__).with_name("affordances.jsonl"))
    for fitting, floor in ((True, 0.85), (False, 0.8)):
        right = [
            afford(embeddings, row["target"], **dict(row["known"])).action == row["answer"]
            for row in rows
            if (row["answer"] is not None) == fitting
        ]
        assert np.mean(right) >= floor


@pytest.mark.parametrize(
    ("target", "known"),
    [
        ("stretcher", "syringe"),
        ("power strip", "banana peel"),
        ("plastic fern", "fern"),
        ("artificial tulips", "rose"),
        ("cracked saucer", "plate"),
        ("battery charger", "battery"),
        ("pram with a baby", "cart"),
        ("toy hammer", "mallet"),
    ],
)
def test_a_weak_or_outward_likeness_gives_no_action(embeddings, target, known):
    assert afford(embeddings, target, **{known: "handle"}).reason == "nothing_alike"


@pytest.mark.parametrize(
    ("target", "analogue"),
    [
        ("plastic cup", "mug"),
        ("toy hammer", "doll"),
        ("chipped bowl", "broken plate"),
        ("a bunch of tulips", "rose"),
    ],
)
def test_a_phrase_is_read_by_its_head_and_its_modifiers(embeddings, target, analogue):
    things = ["mug", "doll", "mallet", "plate", "broken plate", "rose"]
    known = {thing: f"skill_{number}" for number, thing in enumerate(things)}
    assert afford(embeddings, target, **known).analogue == analogue


def test_a_tie_names_both_objects(embeddings):
    reply = afford(
        embeddings, "green mug", **{"red mug": "skill_1", "blue mug": "skill_2", "fern": "skill_3"}
    )
    assert (reply.action, reply.reason, sorted(reply.tied)) == (None, "ambiguous", ["blue mug", "red mug"])


@pytest.mark.parametrize("never", [("wagon", "drag"), ("Wagons", "the cart")])
def test_a_forbidden_pair_is_never_chosen(embeddings, never):
    def ask(target, known):
        return embeddings.affordance(models.AffordanceRequest(known=known, target=target, never=[never]))

    known = [("ball", "carry"), ("cart", "drag")]
    assert (ask("the red wagon", known).action, ask("wagon", known).reason) == (None, "forbidden")
    assert ask("wagon", [*known, ("wheelbarrow", "push")]).action == "push"
    assert ask("trolley", known).action == "drag"


@pytest.mark.parametrize(
    ("question", "echo", "is_given"),
    [
        ("hammer nail screwdriver", "nails", False),
        ("walk walks dog", "dogs", True),
        ("walk run walks", "runs", True),
    ],
)
def test_an_input_is_inflected_only_if_the_question_asks_for_that(embeddings, question, echo, is_given):
    reply = embeddings.analogy(models.AnalogyRequest(**dict(zip("abc", question.split(), strict=True))))
    assert (echo in [result.word for result in reply.results]) == is_given


@pytest.mark.parametrize(
    ("slip", "word"), [("techer", "teacher"), ("wierd", "weird"), ("occured", "occurred")]
)
def test_a_misspelling_is_not_in_the_vocabulary(slip, word):
    vocabulary = Space(BUNDLED).vocabulary
    assert vocabulary.find(slip) is None
    assert word in vocabulary.near_spellings(slip)
