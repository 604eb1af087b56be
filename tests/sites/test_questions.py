import pytest

from syllog.errors import InvalidInput
from tests.sites.brewery import request, site, thing

RULES = """A keg over 100 kg is considered heavy. A heavy keg needs two brewers.
Tugs may enter any lane. Tugs must not enter an icy lane.
Tugs may tow crates only on weekdays from 08:00 to 17:00."""


@pytest.fixture(scope="module")
def brewery():
    return site(RULES)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Which kegs are heavy?", ["K-2"]),
        ("Which kegs need two brewers?", ["K-2"]),
        ("Which tugs are in the South Yard?", ["TG-2"]),
        ("Which kegs are carried by a tug?", ["K-1"]),
        ("What is TG-2 carrying?", ["K-1"]),
        ("Who is escorting TG-2?", ["B-1"]),
        ("Who weighed K-1?", ["TG-2"]),
        ("How many kegs are there in total?", ["K-1", "K-2"]),
        ("How full is TG-1's battery?", ["80%"]),
        ("Who is in the Taproom?", ["V-1"]),
        ("What is in the Cellar?", ["D-1", "K-2", "RK-1"]),
        ("Which lane is Ines in?", ["LN-3"]),
        ("Where is Bessie?", ["LN-1", "North Yard"]),
        ("Tell me where the red keg is.", ["LN-3", "South Yard"]),
        ("Which is the heaviest tug?", ["TG-2"]),
        ("Which tug has the highest battery level?", ["TG-1"]),
        ("Which rooms are warmer than the Cellar?", ["Taproom"]),
        ("What colour is K-2?", ["blue"]),
        ("What kind of thing is H-1?", ["lift"]),
        ("When was TG-1 last inspected?", ["2027-03-01"]),
        ("Which tugs were inspected within the last 10 days?", ["TG-1"]),
        ("Which lanes may TG-1 enter?", ["LN-1", "LN-3", "LN-4", "LN-5"]),
        ("Which tugs may enter LN-2?", []),
        ("When may TG-1 tow CR-1?", ["from 08:00 until 17:00 on a day from Monday to Friday"]),
    ],
)
def test_answers(brewery, question, expected):
    answer = brewery.ask(request(question))
    assert [one.text for one in answer.answers] == expected
    assert answer.because


@pytest.mark.parametrize(
    ("question", "value", "base_unit"),
    [
        ("How much does K-2 weigh?", 160, "kg"),
        ("How tall is Bessie?", 1.5, "m"),
        ("What is the wind speed in the South Yard?", 14, "m/s"),
        ("How much battery does TG-2 have left?", 15, "%"),
        ("What is the total weight of the kegs?", 220, "kg"),
    ],
)
def test_amounts(brewery, question, value, base_unit):
    (found,) = brewery.ask(request(question)).answers
    assert (found.value, found.base_unit) == (value, base_unit)


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Is K-1 in the South Yard?", "yes"),
        ("Is there a visitor in the Cellar?", "no"),
        ("Is there a crate in the Cellar?", "unknown"),  # the site may not hold every crate
        ("Is Bessie a drone?", "no"),
        ("Are all the kegs sealed?", "no"),
        ("Is CR-1 heavy?", "unknown"),  # that is defined for kegs only
        ("Has TG-2 weighed K-1?", "yes"),
        ("May TG-1 enter LN-2?", "no"),
    ],
)
def test_verdicts(brewery, question, verdict):
    assert brewery.ask(request(question)).verdict == verdict


def test_a_count_tells_what_would_settle_the_rest(brewery):
    answer = brewery.ask(request("How many kegs are heavy?", thing("K-1", weight=None)))
    assert (answer.count, answer.complete) == (1, False)
    assert [(one.id, one.missing) for one in answer.possible] == [("K-1", ["the weight of K-1"])]


def test_a_question_that_is_not_understood_is_refused_by_its_words(brewery):
    with pytest.raises(InvalidInput, match="because of"):
        brewery.ask(request("Which kegs are heavy because of what?"))


def test_an_order_carries_along_a_chain_and_has_its_converse():
    casks = [thing(f"C-{n}", "cask", left_of=f"C-{n + 1}") for n in range(1000)] + [thing("C-1000", "cask")]
    built = site(things=[*casks, thing("C-X", "cask")], complete=["cask"])
    verdicts = [
        built.ask(request(f"Is {one}?")).verdict
        for one in ("C-0 left of C-1000", "C-3 to the right of C-900", "C-X left of C-5")
    ]
    assert verdicts == ["yes", "no", "unknown"]
    assert built.ask(request("How many casks are right of C-990?")).count == 10


@pytest.mark.parametrize(
    "attributes", [{"weight": "0.2 t"}, {"Weight": "200kg"}, {"weight_kg": 200}, {"mass": "200,000 g"}]
)
def test_an_amount_is_the_same_however_it_is_written(attributes):
    built = site(things=[thing("K-1", "keg", **attributes)])
    assert built.ask(request("How much does K-1 weigh?")).answers[0].value == 200


def test_attributes_that_cannot_be_compared_are_reported_and_stay_unknown():
    built = site()
    problems = built.write([thing("K-3", "keg", weight="9 firkins"), thing("K-4", "keg", True)])
    assert [problem.split(":")[0] for problem in problems] == ["K-3", "K-4"]
    assert built.ask(request("Does K-3 weigh more than 1 kg?")).verdict == "unknown"
