"""Where a thing or an event is, when it is, and what it is like."""

from collections.abc import Iterator, Sequence

from syllog import deadline
from syllog.logic import times
from syllog.logic.vocabulary import NOW, OBJECT, SUBJECT
from syllog.meaning.wording import indefinite
from syllog.models.questions import Question, Shown
from syllog_prover.answering.scene import Scene
from syllog_prover.blocks import Argument, is_lexical
from syllog_prover.predicates import is_compound, is_verb
from syllog_prover.tableau.proofs import Fact, Instance, origin

# What is in one of these ways at a place is also wherever that place is.
_WITHIN = frozenset(("in", "inside", "on", "at", "on_top_of", "within", "aboard"))
_GOALS = frozenset(("to", "into", "onto"))
_NEAR = frozenset(
    """above across against along around behind below beneath beside between beyond by downstream_of east_of
    in_front_of left_of near north_of opposite outside over right_of south_of through toward towards under
    underneath upstream_of west_of""".split()  # noqa: SIM905
)
_WHEN = {
    times.AT_TIME: "", "before": "before", "after": "after", "during": "during", "until": "until",
    "since": "since", times.EVER_SINCE: "since", times.ALL_FROM: "from", times.NO_LATER_THAN: "by",
}  # fmt: skip
_HOLDING = frozenset(("contain.v", "hold.v", "store.v"))


def places(scene: Scene, thing: Argument, proof: Sequence[Instance], is_event: bool) -> list[Shown]:
    """The innermost first."""
    paths: dict[Argument, list[Fact]] = {}
    queue: list[tuple[Argument, list[Fact]]] = [(thing, [])]
    nearby = []
    for inner, path in queue:
        deadline.check()
        for fact in _placings(scene, inner):
            place = fact.arguments[1]
            if fact.predicate in _NEAR:
                nearby += [fact] * (not path)
            elif place not in paths and place != thing and (is_event or fact.predicate not in _GOALS):
                paths[place] = [*path, fact]
                queue.append((place, paths[place]))
    depths = {place: _depth(scene, place, set()) for place in paths}
    found = [(_stated(scene, fact), [fact]) for fact in nearby]
    found[0:0] = [(scene.names.thing(p) or "", paths[p]) for p in sorted(paths, key=lambda p: -depths[p])]
    return [
        scene.shown(text, [*proof, *scene.proof(path)], id=scene.identifier(path[-1].arguments[1]))
        for text, path in found
    ]


def moments(scene: Scene, thing: Argument, proof: Sequence[Instance]) -> Iterator[Shown]:
    states = [fact.arguments[0] for fact in scene.about(thing) if fact.predicate == SUBJECT]
    states = [
        one
        for one in states
        if not any(len(f.arguments) == 1 and is_lexical(f.predicate) for f in scene.about(one))
    ]
    for fact in (fact for bearer in (thing, *states) for fact in _relations(scene, bearer)):
        name = scene.names.thing(fact.arguments[1])
        if fact.predicate in _WHEN and name:
            yield scene.shown(f"{_WHEN[fact.predicate]} {name}".strip(), [*proof, *scene.proof([fact])])


def kinds(scene: Scene, thing: Argument, question: Question, proof: Sequence[Instance]) -> Iterator[Shown]:
    """Its nouns, or with a sort, those that are kinds of that."""
    narrower = scene.task.providers.get(question.sort, {})
    own = [f for f in scene.about(thing) if len(f.arguments) == 1]
    for fact in scene.nouns(thing):
        if fact.predicate != question.sort and (not narrower or fact.predicate in narrower or proof):
            modifiers = [f.predicate for f in own if f.source is fact.source and is_compound(f.predicate)]
            noun = " ".join(map(scene.names.lemma, [*modifiers, fact.predicate]))
            yield scene.shown(indefinite(noun), scene.proof([fact]))


def properties(scene: Scene, thing: Argument, question: Question) -> Iterator[Shown]:
    names = scene.names
    for fact in scene.about(thing):
        word = fact.predicate
        is_quality = names.is_word(word) and not (names.is_noun(word) or is_compound(word) or is_verb(word))
        is_wanted = word in question.values if question.values else is_quality
        if len(fact.arguments) == 1 and is_wanted and origin(fact.source).role == "premise":
            yield scene.shown(names.lemma(word), scene.proof([fact]))


def _relations(scene: Scene, thing: Argument) -> list[Fact]:
    """Those that the premises give it, not what follows from the meaning of their words."""
    return [
        fact
        for fact in scene.about(thing)
        if len(fact.arguments) == 2 and fact.arguments[0] == thing and origin(fact.source).role == "premise"
    ]


def _placings(scene: Scene, thing: Argument) -> Iterator[Fact]:
    """Its own, those of what it is doing now, and whatever holds it."""
    bearers = [thing]
    for role in scene.about(thing):
        if role.predicate in (SUBJECT, OBJECT) and role.arguments[1] == thing:
            said = {fact.predicate: fact for fact in scene.about(role.arguments[0])}
            if NOW in said and (role.predicate == SUBJECT or SUBJECT not in said):
                bearers += [role.arguments[0]] * (OBJECT not in said or SUBJECT not in said)
            elif (
                NOW in said
                and not _HOLDING.isdisjoint(said)
                and scene.names.thing(said[SUBJECT].arguments[1])
            ):
                yield said[SUBJECT]
    for bearer in bearers:
        for fact in _relations(scene, bearer):
            is_place = fact.predicate in _WITHIN or fact.predicate in _NEAR or fact.predicate in _GOALS
            if is_place and scene.names.thing(fact.arguments[1]):
                yield fact


def _depth(scene: Scene, place: Argument, seen: set[Argument]) -> int:
    """How many places it is in."""
    queue = [place]
    for inner in queue:
        deadline.check()
        outer = {f.arguments[1] for f in _placings(scene, inner) if f.predicate in _WITHIN} - seen
        seen |= outer
        queue += outer
    return len(seen)


def _stated(scene: Scene, fact: Fact) -> str:
    return f"{scene.names.lemma(fact.predicate)} {scene.names.thing(fact.arguments[1])}"
