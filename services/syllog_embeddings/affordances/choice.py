"""Chooses the action of the likest known object, or says why it chooses none."""

from weakref import WeakKeyDictionary

import numpy as np

from syllog.lexical.morphology import lemmatise
from syllog.models.embeddings import AffordanceReply, AffordanceRequest
from syllog_embeddings.affordances.likeness import likeness
from syllog_embeddings.affordances.objects import ObjectReader
from syllog_embeddings.space import DETERMINERS, Space
from syllog_embeddings.vectors import best_rows
from syllog_embeddings.vocabulary import fold

_LEAST_SCORE = 0.5
# Two likely analogues are told apart only if one has this many times the other's odds.
_LEAST_ODDS_RATIO = 1.5
_READERS: WeakKeyDictionary[Space, ObjectReader] = WeakKeyDictionary()


def reader_of(space: Space) -> ObjectReader:
    if space not in _READERS:
        _READERS[space] = ObjectReader(space)
    return _READERS[space]


def afford(space: Space, request: AffordanceRequest) -> AffordanceReply:
    space.require(request.target)
    reader = reader_of(space)
    target = reader.read(space, request.target)
    described = {thing: reader.read(space, thing) for thing, _ in request.known}
    unknown = {thing: space.near_spellings(thing) for thing, found in described.items() if found is None}
    reply = AffordanceReply(
        action=None, analogue=None, score=0, margin=0, reason="nothing_alike", unknown=unknown
    )
    usable = [(thing, action, found) for thing, action in request.known if (found := described[thing])]
    if not usable or target is None:
        return reply

    things, actions = [thing for thing, _, _ in usable], [action for _, action, _ in usable]
    names, own_name = list(map(_name, things)), _name(request.target)
    scores = likeness(space, target, [found for _, _, found in usable], actions).clip(max=0.999)
    scores[[name == own_name for name in names]] = 1
    barred = {_name(other) for thing, other in request.never if f"_{_name(thing)}_" in f"_{own_name}_"}
    is_allowed = np.array(
        [barred.isdisjoint((name, _name(action))) for name, action in zip(names, actions, strict=True)]
    )
    if scores[~is_allowed].max(initial=0) >= _LEAST_SCORE:
        reply.reason = "forbidden"
    scores *= is_allowed

    best = int(best_rows(scores, 1)[0])
    is_rival = [
        name != names[best] and fold(act) != fold(actions[best])
        for name, act in zip(names, actions, strict=True)
    ]
    rival = int((scores * is_rival).argmax())
    score, rival_score = float(scores[best]), float(scores[rival] * is_rival[rival])
    reply.score, reply.margin = round(score, 4), round(score - rival_score, 4)
    if score < _LEAST_SCORE:
        return reply
    if score * (1 - rival_score) < _LEAST_ODDS_RATIO * rival_score * (1 - score):
        reply.reason, reply.tied = "ambiguous", [things[best], things[rival]]
        return reply
    reply.reason, reply.analogue, reply.action = "alike", things[best], actions[best]
    own_actions = (actions[place] for place in np.flatnonzero(is_allowed) if names[place] == names[best])
    reply.alternatives = [action for action in dict.fromkeys(own_actions) if action != reply.action]
    return reply


def _name(text: str) -> str:
    """The same for "the Stretchers" and "stretcher"."""
    words = fold(text).split("_")
    return "_".join(lemmatise(word, "NNS") for word in words if word not in DETERMINERS) or fold(text)
