"""A small site and a dialogue about it: the traffic of the drills and the benchmarks."""

from syllog import api

NAME = "depot"
RULES = """\
1. Tugs may enter any bay.
2. A tug must not enter a bay that is wet.
3. Tugs may lift any crate.
4. A tug must not lift a crate that weighs more than 200 kg.
"""
THINGS = [
    {"id": "T-1", "type": "tug"},
    {"id": "Bay 1", "type": "bay", "attributes": {"wet": False}},
    {"id": "Bay 2", "type": "bay", "attributes": {"wet": True}},
    {"id": "Bay 3", "type": "bay"},
    {"id": "C-1", "type": "crate", "attributes": {"colour": "red", "weight": "80 kg"}},
    {"id": "C-2", "type": "crate", "attributes": {"colour": "blue", "weight": "340 kg"}},
]
DECISIONS = {
    "May T-1 enter Bay 1?": "permit",
    "May T-1 enter Bay 2?": "deny",
    "May T-1 enter Bay 3?": "undetermined",
    "May T-1 lift C-2?": "deny",
}
QUESTION = "Which bays are wet?"
SKILLS = [
    {"name": "lift", "examples": ["lift {object}"]},
    {"name": "enter", "examples": ["enter {place}"]},
]
OPENING = {"text": "Lift the crate.", "skills": SKILLS, "site": NAME, "actor": "T-1"}
ANSWERS = {"The red one.": "ok", "The blue one.": "forbidden"}


def url(operation):
    return operation.url(name=NAME)


def store(http):
    """Afresh, so that its version is the same on every server. `http` is an httpx client."""
    http.delete(url(api.DELETE_SITE))
    http.patch(url(api.PATCH_FACTS), json={"upsert": THINGS}).raise_for_status()
    http.put(url(api.PUT_RULES), json={"document": RULES}).raise_for_status()


def requests(http):
    """Each is an operation, a body, and the field of the reply with the value that it must have."""
    context = http.post(api.INTERPRET.path, json=OPENING).json()["context"]
    return [
        *((api.DECIDE_SITE, {"question": text}, "decision", label) for text, label in DECISIONS.items()),
        (api.ASK_SITE, {"question": "Is Bay 2 wet?"}, "verdict", "yes"),
        (api.INTERPRET, OPENING, "status", "ambiguous"),
        *(
            (api.INTERPRET, OPENING | {"text": text, "context": context}, "status", status)
            for text, status in ANSWERS.items()
        ),
    ]
