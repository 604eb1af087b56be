"""Request bodies for every route, at its usual size times a scale, from the sentences of a problem file."""

import random

from syllog import api
from syllog.logic.syntax import show
from tests import depot

SAMPLED_SENTENCES = 150
COLOURS = ["red", "blue", "green", "black"]
THINGS = ["mug", "box", "bottle", "towel", "wrench"]
PLACES = ["kitchen", "garage", "office", "dock"]


class Workloads:
    """One method for each operation, named by its id."""

    def __init__(self, problems, client):
        self._problems = problems
        self._random = random.Random(0)
        self._sentences = list(dict.fromkeys(problem["hypothesis"] for problem in problems))
        results = client.compose(self._sentences[:SAMPLED_SENTENCES]).results
        readings = [result.readings[0] for result in results if hasattr(result, "readings")]
        self._formulas = [show(reading.formula) for reading in readings]
        nouns = sorted(
            {word for one in readings for word, tags in one.parts_of_speech.items() if "n" in tags}
        )
        scores = client.ask(api.SIMILARITY, pairs=[(noun, noun) for noun in nouns]).scores
        links = [{"head": noun, "relation": "synonym", "tail": noun} for noun in nouns]
        known = zip(nouns, scores, client.ask(api.KBC_SCORE, triples=links).scores, strict=True)
        client.ask(api.PATCH_FACTS, name=depot.NAME, upsert=depot.THINGS)
        client.ask(api.PUT_RULES, name=depot.NAME, document=depot.RULES)
        self._context = client.ask(api.INTERPRET, **depot.OPENING).context.model_dump(mode="json")
        self._nouns = [noun for noun, *found in known if None not in found]

    def body(self, operation, scale):
        return getattr(self, operation.id)(scale)

    def _some(self, items, count):
        return self._random.choices(items, k=count)

    def _pair(self):
        return self._random.sample(self._nouns, 2)

    def _pairs(self, count):
        return [self._pair() for _ in range(count)]

    def _triples(self, count):
        return [{"head": head, "relation": "hypernym", "tail": tail} for head, tail in self._pairs(count)]

    def entail(self, scale):
        problem = self._random.choice(self._problems)
        return problem | {"premises": [*problem["premises"], *self._some(self._sentences, scale - 1)]}

    def entail_batch(self, scale):
        return {"problems": self._some(self._problems, 5 * scale)}

    def prove(self, scale):
        return {
            "premises": self._some(self._formulas, scale),
            "hypothesis": self._random.choice(self._formulas),
        }

    def parse(self, scale):
        return {"sentences": self._some(self._sentences, scale)}

    compose = parse

    def kbc_score(self, scale):
        return {"triples": self._triples(10 * scale)}

    def kbc_complete(self, scale):
        return {"head": self._pair()[0], "relation": "hypernym", "top": 10 * scale}

    def analogy(self, scale):
        return dict(zip("abc", self._random.sample(self._nouns, 3), strict=True), top=10 * scale)

    def analogy_choose(self, scale):
        return {"stem": self._pair(), "choices": self._pairs(5 * scale)}

    def analogy_offsets(self, scale):
        return {"pairs": self._pairs(4 * scale)}

    def similarity(self, scale):
        return {"pairs": self._pairs(10 * scale)}

    def neighbours(self, scale):
        return {"word": self._pair()[0], "top": 10 * scale}

    def relation(self, scale):
        return {"pair": self._pair(), "top": 3 * scale}

    def affordance(self, scale):
        known = [
            (noun, f"action{number % 4}") for number, noun in enumerate(self._some(self._nouns, 10 * scale))
        ]
        return {"known": known, "target": self._pair()[0]}

    def put_space(self, scale):
        return {"triples": self._triples(100 * scale)}

    def interpret(self, scale):
        parts = zip(*(self._some(words, scale) for words in (COLOURS, THINGS, PLACES)), strict=True)
        return {
            "text": " ".join(f"Take the {colour} {thing} to the {place}." for colour, thing, place in parts),
            "skills": [
                {"name": "bring", "examples": ["bring {object} to {destination}"]},
                {"name": "go_to", "examples": ["go to {destination}"]},
                {"name": "open", "examples": ["open {object}"]},
            ],
        }

    def ground(self, scale):
        ids = [f"B{number}" for number in range(3 * scale)]
        facts = [f"{one} is a {self._random.choice(COLOURS)} {self._random.choice(THINGS)}." for one in ids]
        return {"phrase": "a red container", "facts": facts, "candidates": ids}

    def decide_site(self, scale):
        crates = [{"id": f"X-{number}", "type": "crate"} for number in range(scale - 1)]
        return {"question": self._random.choice(list(depot.DECISIONS)), "suppose": crates}

    def ask_site(self, scale):
        return self.decide_site(scale) | {"question": depot.QUESTION}

    def dialogue_turn(self):
        return depot.OPENING | {"text": self._random.choice(list(depot.ANSWERS)), "context": self._context}

    def ask(self, scale):
        return {"premises": self.ground(scale)["facts"], "question": "Which boxes are red?"}
