"""Generated rules and rows, decided three ways: by a site, by a plain evaluator, and by `/v1/entail`."""

import random
from datetime import datetime
from typing import NamedTuple

import pytest

from syllog.models.gateway import EntailRequest
from syllog_gateway import wiring
from tests.sites.brewery import request, site, thing

COMPLETE = ["tug", "bay", "yard", "crate", "worker"]


def both(*truths):
    return False if False in truths else None if None in truths else True


def either(*truths):
    return True if True in truths else None if None in truths else False


def denied(truth):
    return None if truth is None else not truth


def generated_rows(chance, size=4, gaps=0.15):
    """Plain values by id. Past 24 things of a type, the site searches by its indexes."""
    rows = {f"Y-{n}": {"type": "yard", "in": [], "windy": chance.random() < 0.5} for n in (1, 2)}
    bays, crates = [f"B-{n}" for n in range(1, 5)], [f"C-{n}" for n in range(1, size + 1)]
    for name in bays:
        status = "blocked" if name == "B-1" else chance.choice(["open", "blocked"])
        rows[name] = {
            "type": "bay",
            "in": [f"Y-{chance.randint(1, 2)}"],
            "wet": chance.random() < 0.5,
            "status": status,
        }
    for name in crates:
        rows[name] = {
            "type": "crate",
            "in": [chance.choice(bays)],
            "weight": chance.randrange(10, 100, 10),
            "sealed": chance.random() < 0.5,
        }
    for number in range(1, 4):
        load = chance.sample(crates, chance.randint(0, 2))
        rows[f"T-{number}"] = {
            "type": "tug",
            "in": [chance.choice(bays)],
            "weight": chance.randrange(100, 900, 100),
            "washed": chance.random() < 0.5,
            "carrying": load,
        }
        rows[f"W-{number}"] = {"type": "worker", "in": [chance.choice(bays)]}
    for name, row in rows.items():
        for attribute in list(row)[1:]:
            if not name.endswith("-1") and chance.random() < gaps:  # so that the site keeps every word
                del row[attribute]
    return rows


def as_things(rows):
    def written(row):
        return {
            name: f"{value} kg" if name == "weight" else value
            for name, value in row.items()
            if name != "type"
        }

    return [thing(name, row["type"], **written(row)) for name, row in rows.items()]


class World(NamedTuple):
    """The reference evaluator. It has no index, and shares no code with the site."""

    rows: dict
    now: datetime | None

    def of(self, kind):
        return [name for name, row in self.rows.items() if row["type"] == kind]

    def get(self, name, attribute, test=bool):
        return test(self.rows[name][attribute]) if attribute in self.rows[name] else None

    def inside(self, name, place):
        parents = self.rows[name].get("in")
        if name == place or (parents is None and self.holds(name, place)):
            return False
        return (
            None if parents is None else either(*(one == place or self.inside(one, place) for one in parents))
        )

    def holds(self, outer, name):
        return any(one == outer or self.holds(outer, one) for one in self.rows[name].get("in", ()))

    def at_least(self, count, truths):
        return (
            True
            if truths.count(True) >= count
            else False
            if len(truths) - truths.count(False) < count
            else None
        )

    def carries(self, tug, test):
        load = self.rows[tug].get("carrying")
        if load is None:
            return either(*(both(None, test(crate)) for crate in self.of("crate")))
        return either(*map(test, load))

    def hour(self, test):
        return self.now and test(self.now.hour)


# Each is a wording, and its meaning given the world, the tug and the bay.
CLAUSES = {
    "the tug is washed": lambda w, t, b: w.get(t, "washed"),
    "the tug is not washed": lambda w, t, b: denied(w.get(t, "washed")),
    "the tug weighs more than 0.4 t": lambda w, t, b: w.get(t, "weight", lambda kg: kg > 400),
    "the tug's weight is 600 kg or less": lambda w, t, b: w.get(t, "weight", lambda kg: kg <= 600),
    "the bay is wet": lambda w, t, b: w.get(b, "wet"),
    "the bay's status is blocked": lambda w, t, b: w.get(b, "status", "blocked".__eq__),
    "the bay is in Y-1": lambda w, t, b: w.inside(b, "Y-1"),
    "the bay is in a windy yard": lambda w, t, b: either(
        *(both(w.inside(b, y), w.get(y, "windy")) for y in w.of("yard"))
    ),
    "there is a worker in the bay": lambda w, t, b: either(*(w.inside(x, b) for x in w.of("worker"))),
    "there are at least two sealed crates in the bay": lambda w, t, b: w.at_least(
        2, [both(w.inside(x, b), w.get(x, "sealed")) for x in w.of("crate")]
    ),
    "the tug is carrying a heavy crate": lambda w, t, b: w.carries(
        t, lambda x: w.get(x, "weight", lambda kg: kg > 50)
    ),
    "the tug is carrying no crate": lambda w, t, b: denied(w.carries(t, lambda x: True)),
    "it is between 22:00 and 06:00": lambda w, t, b: w.hour(lambda hour: hour >= 22 or hour < 6),
}
# A wording, and from its condition's truth whether it permits and whether it forbids.
FRAMES = {
    "Subject to the other rules, a tug may enter a bay if {}.": lambda met: (met, False),
    "Subject to the other rules, a tug may enter a bay only if {}.": lambda met: (met, denied(met)),
    "A tug must not enter a bay if {}.": lambda met: (False, met),
    "No tug shall enter a bay unless {}.": lambda met: (False, denied(met)),
}
DEFINITION = "A crate over 50 kg is considered heavy."
# What may be asked of crates.
PROPERTIES = {
    "are sealed": lambda w, x: w.get(x, "sealed"),
    "are not sealed": lambda w, x: denied(w.get(x, "sealed")),
    "are heavy": lambda w, x: w.get(x, "weight", lambda kg: kg > 50),
    "weigh less than 30 kg": lambda w, x: w.get(x, "weight", lambda kg: kg < 30),
    "are in B-2": lambda w, x: w.inside(x, "B-2"),
    "are in Y-1": lambda w, x: w.inside(x, "Y-1"),
    "are in a wet bay": lambda w, x: either(*(both(w.inside(x, b), w.get(b, "wet")) for b in w.of("bay"))),
    "are carried by T-2": lambda w, x: w.get("T-2", "carrying", lambda load: x in load),
}


def generated_rules(chance):
    return [
        (
            chance.choice(list(FRAMES)),
            chance.choice(["and", "or"]),
            chance.sample(list(CLAUSES), chance.randint(1, 2)),
        )
        for _ in range(chance.randint(1, 3))
    ]


def document(rules):
    return "\n\n".join(
        [DEFINITION, *(frame.format(f" {joint} ".join(clauses)) for frame, joint, clauses in rules)]
    )


def expected(rules, default, world, tug, bay):
    rulings = [
        FRAMES[frame]({"and": both, "or": either}[joint](*(CLAUSES[one](world, tug, bay) for one in clauses)))
        for frame, joint, clauses in rules
    ]
    permitted, forbidden = (either(*column) for column in zip(*rulings, strict=True))
    if forbidden or (permitted is False and default == "deny"):
        return "deny"
    return "permit" if forbidden is False and (permitted or default == "permit") else "undetermined"


@pytest.mark.parametrize("seed", range(40))
def test_decisions_agree_with_a_plain_evaluator(seed):
    chance = random.Random(seed)
    rules, default = generated_rules(chance), chance.choice(["permit", "deny", "undetermined"])
    rows = generated_rows(chance, chance.choice([4, 40]))
    built = site(document(rules), default, as_things(rows), COMPLETE)
    assert all(rule.understood and not rule.problems for rule in built.report()[0])
    for _ in range(3):
        world = World(rows, chance.choice([None, datetime(2027, 3, 5, chance.randrange(24), 30)]))
        for tug in world.of("tug"):
            for bay in world.of("bay"):
                decision = built.decide(request(f"May {tug} enter {bay}?", now=world.now))
                assert decision.decision == expected(rules, default, world, tug, bay), (
                    document(rules),
                    decision,
                )
                assert decision.because
        rows = generated_rows(chance, len(world.of("crate")))
        built.write(as_things(rows))  # in place, so that the indexes are kept up and not built anew


@pytest.mark.parametrize("seed", range(20))
def test_answers_agree_with_a_plain_evaluator(seed):
    chance = random.Random(seed)
    size = chance.choice([4, 60])
    built = site(DEFINITION, things=[], complete=COMPLETE)
    for _ in range(4):
        world = World(generated_rows(chance, size), None)
        built.write(as_things(world.rows))
        asked, joint = chance.sample(list(PROPERTIES), chance.randint(1, 2)), chance.choice(["and", "or"])
        join = {"and": both, "or": either}[joint]
        truths = {x: join(*(PROPERTIES[one](world, x) for one in asked)) for x in world.of("crate")}
        answer = built.ask(request(f"Which crates {f' {joint} '.join(asked)}?"))
        assert [one.id for one in answer.answers] == [x for x, truth in truths.items() if truth], asked
        assert [one.id for one in answer.possible] == [x for x, truth in truths.items() if truth is None], (
            asked
        )
        assert answer.complete == (None not in truths.values())
        assert all(one.missing for one in answer.possible)

        weights = [world.rows[x].get("weight") for x in world.of("crate")]
        heaviest = [] if None in weights else [x for x in truths if world.rows[x]["weight"] == max(weights)]
        assert [one.id for one in built.ask(request("Which crate is the heaviest?")).answers] == heaviest


OTHER_RULES = [
    "Tugs may enter any bay.",
    "T-2 may enter B-2.",
    "Tugs must not enter Y-2.",
    "Tugs must keep out of windy yards.",
    "No more than one tug may be in a bay.",
    "A tug must be washed before entering a wet bay.",
    "Tugs must not enter any bay in Y-1. However, T-3 may enter B-3 if it is washed.",
    "Tugs must not leave a windy yard.",
    "Tugs must not enter a bay in Y-1 when the auguries bode ill for it.",
]


@pytest.mark.parametrize("seed", range(25))
def test_removing_a_fact_never_brings_a_permit(seed):
    chance = random.Random(seed)
    text = "\n\n".join([document(generated_rules(chance)[:1]), *chance.sample(OTHER_RULES, 3)])
    rows = generated_rows(chance, gaps=0.05)
    built = site(text, chance.choice(["permit", "deny", "undetermined"]), as_things(rows), COMPLETE)
    for _ in range(3):
        question = f"May T-{chance.randint(1, 3)} enter B-{chance.randint(1, 4)}?"
        if built.decide(request(question)).decision == "permit":
            continue
        assert built.decide(request(question, now=None)).decision != "permit"
        for name, row in rows.items():
            for attribute in list(row)[1:]:
                without = thing(name, **{attribute: None})
                assert built.decide(request(question, without)).decision != "permit", (
                    text,
                    question,
                    without,
                )


@pytest.fixture(scope="module")
def pipeline():
    return wiring.pipeline()


def as_sentences(rows, names):
    for name in names:
        row = rows[name]
        yield f"{name} is a {row['type']}."
        yield from (
            f"{name} is {'' if row[flag] else 'not '}{flag}." for flag in ("wet", "dirty") if flag in row
        )
        yield from [f"{name} weighs {row['weight']} kg."] if "weight" in row else ()


ENTAILED_RULES = [
    f"{tugs} {modal} enter {bays}."
    for tugs in ("Tugs", "Dirty tugs", "A tug that is not dirty", "Tugs that weigh more than 0.4 t")
    for modal in ("may", "must not")
    for bays in ("any bay", "any wet bay")
] + ["Only dirty tugs may enter wet bays."]
VERDICTS = {"entailment": "yes", "contradiction": "no", "unknown": "unknown"}


@pytest.mark.parametrize("seed", range(len(ENTAILED_RULES)))
def test_a_site_agrees_with_entail_on_the_same_facts_as_sentences(pipeline, seed):
    chance = random.Random(seed)
    rows = generated_rows(chance, gaps=0.25)
    rows = {
        name: {key.replace("washed", "dirty"): value for key, value in row.items()}
        for name, row in rows.items()
    }
    tug, bay = f"T-{chance.randint(1, 3)}", f"B-{chance.randint(1, 4)}"
    rule = ENTAILED_RULES[seed]
    built, facts = site(rule, "undetermined", as_things(rows), COMPLETE), list(as_sentences(rows, [tug, bay]))

    def verdict(hypothesis):
        return VERDICTS[pipeline.entail(EntailRequest(premises=[rule, *facts], hypothesis=hypothesis)).label]

    assert built.ask(request(f"May {tug} enter {bay}?")).verdict == verdict(f"{tug} may enter {bay}."), (
        rule,
        facts,
    )
    assert built.ask(request(f"Is {bay} wet?")).verdict == verdict(f"{bay} is wet."), facts
    assert built.ask(request(f"Does {tug} weigh over 300 kg?")).verdict == verdict(
        f"{tug} weighs over 300 kg."
    ), facts


@pytest.mark.parametrize("seed", range(10))
def test_entail_never_settles_what_a_site_does_not(pipeline, seed):
    """`/v1/entail` leaves some of these unknown. What it does prove, a site agrees with."""
    chance = random.Random(seed)
    rows = generated_rows(chance, gaps=0.25)
    clause = chance.choice(["it weighs more than 0.4 t", "the bay is wet", "the bay is not wet"])
    rule = chance.choice(
        [
            "T-2 must not enter B-2 if {}.",
            "T-2 may enter B-2 only if {}.",
            "T-2 must not enter B-2 unless {}.",
        ]
    ).format(clause.replace("the bay", "B-2"))
    premises = [rule, *as_sentences(rows, ["T-2", "B-2"])]
    proven = VERDICTS[
        pipeline.entail(EntailRequest(premises=premises, hypothesis="T-2 may enter B-2.")).label
    ]
    built = site(rule, "undetermined", as_things(rows), COMPLETE)
    assert proven in ("unknown", built.ask(request("May T-2 enter B-2?")).verdict), premises
