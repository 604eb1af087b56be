import random

import pytest

from syllog.ccg.category import parse_category
from syllog.errors import InvalidInput
from syllog.logic.reduction import read_back
from syllog.logic.syntax import read, show
from syllog.logic.terms import constants, free_variables
from syllog.logic.types import TRUTH, check
from syllog.models.gateway import ComposeRequest, EntailRequest
from syllog.settings import Settings
from syllog_gateway.wiring import pipeline
from syllog_semantics.composition import frames, shapes
from syllog_semantics.composition.grammar import SIGNATURE
from syllog_semantics.service import Semantics


def best(reasoner, sentence, **options):
    return reasoner.compose(ComposeRequest(sentences=[sentence], **options)).results[0].readings[0]


def leaf(category, word):
    return f"(<L {category} XX XX {word} {category}>)"


def node(category, *children):
    return f"(<T {category} 0 {len(children)}> {' '.join(children)} )"


def test_a_clause_is_an_event_with_roles(reasoner):
    assert show(best(reasoner, "A pupil is playing a fiddle.").formula) == (
        "exists x1 x2 e1.(fiddle(x1) & pupil(x2) & play(e1) & Now(e1) & Obj(e1,x1) & Subj(e1,x2))"
    )


@pytest.mark.parametrize(
    "sentences",
    [
        ("A robot is lifting a box.", "A box is being lifted by a robot.", "There is a robot lifting a box."),
        ("A man who is holding a cup is singing.", "A man holding a cup is singing."),
        ("The robot gave Tom a key.", "The robot gave a key to Tom."),
        ("The robot picked up a cup.", "The robot picked a cup up."),
        ("Rack D6 is full.", "rack d6 is full", "rack d six is full", "Rack  D6 is full!"),
        ("The rover isn’t moving.", "The rover is not moving.", "the rover isn't moving"),
        ("The bag weighs 1.5 kg.", "The bag weighs 1,500 grams.", "the bag weighs one point five kilos"),
        (
            "The trip takes 90 minutes.",
            "The trip takes an hour and a half.",
            "The trip takes 1 hour 30 minutes.",
        ),
        ("The bag weighs at most 2 kg.", "The bag weighs ≤ 2 kg.", "The bag weighs <= 2kg."),
        ("The robot's battery is low.", "the robots battery is low"),
        ("The van left at 17:30.", "The van left at 5:30 pm."),
    ],
)
def test_what_means_the_same_gets_the_same_formula(reasoner, sentences):
    assert len({show(best(reasoner, sentence).formula) for sentence in sentences}) == 1


@pytest.mark.parametrize(
    ("sentence", "mood"),
    [
        ("The hatch is open.", "declarative"),
        ("Open the door.", "imperative"),
        ("Is the door open?", "question"),
        ("The door is open, right?", "question"),
        ("Which robot opened the door?", "question"),
        ("Let's go.", "imperative"),
        ("a red door", "fragment"),
    ],
)
def test_mood(reasoner, sentence, mood):
    assert best(reasoner, sentence).mood == mood


def test_a_question_claims_nothing(reasoner):
    verdict = reasoner.entail(EntailRequest(premises=["Is the hatch open?"], hypothesis="The hatch is open."))
    assert verdict.label == "unknown"


def test_a_ccgbank_tree_without_tags_composes_as_ours_does(reasoner):
    noun = node("NP", leaf("NP[nb]/N", "A"), leaf("N", "dog"))
    place = node(
        r"NP\NP", leaf(r"(NP\NP)/NP", "with"), node("NP", leaf("NP[nb]/N", "a"), leaf("N", "collar"))
    )
    denied = node(
        r"(S[dcl]\NP)/(S[ng]\NP)", leaf(r"(S[dcl]\NP)/(S[ng]\NP)", "is"), leaf(r"(S\NP)\(S\NP)", "not")
    )
    chasing = node(r"S[ng]\NP", leaf(r"(S[ng]\NP)/NP", "chasing"), node("NP", leaf("N", "cats")))
    tree = node("S[dcl]", node("NP", noun, place), node(r"S[dcl]\NP", denied, chasing))
    theirs = reasoner.compose(ComposeRequest(trees=[tree])).results[0].readings[0]
    assert theirs.complete
    assert theirs.formula == best(reasoner, "A dog with a collar is not chasing cats.").formula


def test_a_tree_whose_rule_cannot_apply_is_refused_by_name(reasoner):
    words = [{"category": "NP", "token": {"word": "Ann"}}, {"category": "NP", "token": {"word": "Bob"}}]
    tree = {"category": "S[dcl]", "rule": "fa", "children": words}
    result = reasoner.compose(ComposeRequest(trees=[tree])).results[0]
    assert result.error.code == "invalid_tree"
    assert "S[dcl] from NP and NP" in result.error.message


def test_a_negation_with_no_place_makes_the_reading_incomplete(reasoner):
    tree = node("S[dcl]", node("NP", leaf("NP/N", "not"), leaf("N", "Ann")), leaf(r"S[dcl]\NP", "left"))
    reading = reasoner.compose(ComposeRequest(trees=[tree])).results[0].readings[0]
    assert (reading.complete, reading.approximations) == (False, ["_not"])


def test_no_verdict_rests_on_an_approximation(reasoner):
    request = EntailRequest(
        premises=["Ann and Bob took the stairs and the lift respectively."], hypothesis="Ann took the lift."
    )
    verdict = reasoner.entail(request)
    assert (verdict.label, verdict.reason) == ("unknown", "unparsed")
    assert "P0 was not fully understood" in verdict.missing[0]


@pytest.mark.parametrize("hypothesis", ["...", "Please."])
def test_a_hypothesis_that_says_nothing_is_not_proved(reasoner, hypothesis):
    verdict = reasoner.entail(EntailRequest(premises=["The hatch is open."], hypothesis=hypothesis))
    assert (verdict.label, verdict.reason) == ("unknown", "unparsed")


def test_other_notations_and_the_term_at_each_node(reasoner):
    reading = best(reasoner, "Every dog barks.", formats=["json", "tptp", "latex"], terms=True)
    assert reading.rendered.tree["type"] == "forall"
    assert reading.rendered.tptp.startswith("(! [X1] : (dog(X1) =>")
    assert reading.rendered.latex.startswith(r"\forall x_{1}")
    words, stack = [], [reading.derivation]
    for step in stack:
        check(step.term, shapes.type_of(parse_category(step.category)))
        stack += step.children
        words += [(step.word, constants(step.term))] if step.word else []
    assert dict(words)["dog"] == {"dog"}


def random_category(choose, depth):
    if not depth or choose.random() < 0.3:
        return choose.choice(["N", "NP", "PP", "S[dcl]", "S[adj]", "S[pss]", "S"])
    slash = choose.choice("/\\")
    return f"({random_category(choose, depth - 1)}{slash}{random_category(choose, depth - 1)})"


@pytest.mark.parametrize("seed", range(4))
def test_every_category_has_a_well_typed_default(seed):
    choose = random.Random(seed)
    for _ in range(50):
        category = parse_category(random_category(choose, 3))
        wanted = shapes.type_of(category)
        check(read(frames.frame_text(category, choose.random() < 0.5, False)), wanted, SIGNATURE)
        joined = read_back(frames.coordination(category, choose.choice(["and", "or", "nor"]))({}))
        check(
            joined, shapes.type_of(parse_category(f"(({category.text})/({category.text}))/({category.text})"))
        )


def test_word_salad_gives_closed_well_typed_formulas(reasoner):
    words = """the a no every not than more is was did robot boxes 5 kg at 9:00 and or it its heavier if
        except one of , by > together same as before while them"""
    choose = random.Random(0)
    sentences = [" ".join(choose.choices(words.split(), k=choose.randint(1, 9))) for _ in range(150)]
    for sentence, result in zip(
        sentences, reasoner.compose(ComposeRequest(sentences=sentences)).results, strict=True
    ):
        assert hasattr(result, "readings"), (sentence, result)
        for reading in result.readings:
            assert not free_variables(reading.formula), sentence
            check(read(show(reading.formula)), TRUTH)


def test_a_users_template_outranks_the_bundled_ones(tmp_path):
    path = tmp_path / "site.toml"
    path.write_text(
        "[[template]]\r\nwords = 'down'\r\nproperty = '\\x.-working(x)'\r\n", encoding="utf-8-sig"
    )
    request = EntailRequest(premises=["The scanner is down."], hypothesis="The scanner is down.")
    assert "-working(the_scanner)" in pipeline(Settings(templates=[path])).entail(request).formulas.hypothesis


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("words = 'a'\nproperty = '\\x.(dog(x)'", "line 3: column"),
        ("words = 'a'\ncategories = ['N/N']\nmeaning = '\\R.-R'", "line 3: .* has type"),
        ("words = 'a'\nmeening = 'x'", "line 3: meening"),
        ("words = 'a'\ncategories = ['N/']\nmeaning = '\\x.x'", "line 3: "),
        ("words = a", "line 4"),
    ],
)
def test_a_faulty_template_is_reported_with_its_line(tmp_path, entry, cause):
    path = tmp_path / "site.toml"
    path.write_text(f"# Site words\n\n[[template]]\n{entry}\n")
    with pytest.raises(InvalidInput, match=cause):
        Semantics([path])
