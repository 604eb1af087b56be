"""Which known object a new one is like, so that what is done with the one can be done with the other."""

from collections.abc import Sequence

import numpy as np

from syllog.models.embeddings import AffordanceReply
from syllog_embeddings.relations import Pairs
from syllog_embeddings.space import Space
from syllog_embeddings.vectors import Floats, best_rows
from syllog_embeddings.vocabulary import fold

# Bread is near a knife because they meet, and near a bun because they are of a kind. Only the second counts.
_OF_A_KIND = frozenset(
    {
        "synonym",
        "hypernym",
        "hyponym",
        "same_kind",
        "small_version_of",
        "inverse_small_version_of",
        "young_of",
        "inverse_young_of",
    }
)
_COSINE_WEIGHT, _KIND_WEIGHT, _ACTION_WEIGHT = 0.4, 0.3, 0.3
# The network never saw a word paired with itself, or with a phrase made from it.
_SAME_THING = 0.8
# An action may be a skill's name that is no word, which then says nothing either way.
_NEUTRAL_FIT = 0.1
_LEAST_SCORE = 0.3
_LEAST_MARGIN = 0.005


def afford(space: Space, known: Sequence[tuple[str, str]], target: str) -> AffordanceReply:
    wanted = space.require(target).vector
    terms = {thing: space.find(thing) for thing, _ in known}
    unknown = {thing: space.near_spellings(thing) for thing, term in terms.items() if term is None}
    usable = [(thing, action, term.vector) for thing, action in known if (term := terms[thing])]
    if not usable:
        return AffordanceReply(
            action=None, analogue=None, score=0, margin=0, reason="nothing_alike", unknown=unknown
        )

    things, actions = [fold(thing) for thing, _, _ in usable], [action for _, action, _ in usable]
    scores = likeness(space, wanted, np.array([vector for _, _, vector in usable]), actions)
    scores[[thing == fold(target) for thing in things]] = 1
    best = int(best_rows(scores, 1)[0])
    own_actions = dict.fromkeys(
        action for thing, action in zip(things, actions, strict=True) if thing == things[best]
    )
    rivals = [
        place
        for place, action in enumerate(actions)
        if things[place] != things[best] and fold(action) != fold(actions[best])
    ]
    score = float(scores[best])
    margin = score - float(scores[rivals].max(initial=0))
    reply = AffordanceReply(
        action=None, analogue=None, score=round(score, 4), margin=round(margin, 4), unknown=unknown
    )
    if score < _LEAST_SCORE:
        reply.reason = "nothing_alike"
    elif margin < _LEAST_MARGIN and things[best] != fold(target):
        reply.reason = "ambiguous"
    else:
        reply.analogue, reply.action = usable[best][:2]
        reply.alternatives = [action for action in own_actions if action != reply.action]
    return reply


def likeness(space: Space, target: Floats, things: Floats, actions: Sequence[str]) -> Floats:
    """From 0 to 1: nearness, being of a kind, and how well the action itself suits the target."""
    cosines = things @ target
    terms = map(space.find, actions)
    fits = np.array([term.vector @ target if term else _NEUTRAL_FIT for term in terms])
    kinds = cosines
    if space.relations:
        # The network's mistakes in the two orders partly cancel.
        targets = np.broadcast_to(target, things.shape)
        both_orders = Pairs([], np.vstack([targets, things]), np.vstack([things, targets]))
        shares = space.relations.shares(space.relations.logits(both_orders), _OF_A_KIND)
        kinds = np.where(cosines > _SAME_THING, 1, shares.reshape(2, -1).mean(axis=0))
    scores: Floats = _COSINE_WEIGHT * cosines + _KIND_WEIGHT * kinds + _ACTION_WEIGHT * fits
    return scores.clip(0, 1)
