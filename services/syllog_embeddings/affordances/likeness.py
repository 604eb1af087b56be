"""The probability that a new object can be handled as a known one is."""

from collections.abc import Sequence

import numpy as np

from syllog_embeddings.affordances.objects import Described
from syllog_embeddings.relations import Pairs
from syllog_embeddings.space import Space
from syllog_embeddings.vectors import Floats

# Bread is near a knife because they meet, and near a bun because they are of a kind. Only the second counts.
_OF_A_KIND = frozenset({"synonym", "hypernym", "hyponym", "same_kind", "small_version_of", "young_of"})
_OF_A_KIND |= {"inverse_small_version_of", "inverse_young_of"}
# The network never saw a word paired with itself, or with a phrase made from it.
_SAME_THING = 0.8
# An action may be a skill's name that is no word, which then says nothing either way.
_NEUTRAL_FIT = 0.1
#: Of the columns of `evidence`. `python -m benchmarks.affordance_weights` fits them.
WEIGHTS = np.array([-7.9, 1.2, 2.5, 6.7, 1.3, 4.9], np.float32)


def likeness(space: Space, target: Described, things: Sequence[Described], actions: Sequence[str]) -> Floats:
    probabilities: Floats = 1 / (1 + np.exp(-evidence(space, target, things, actions) @ WEIGHTS))
    probabilities[[not _may_be_alike(target, thing) for thing in things]] = 0
    return probabilities


def _may_be_alike(one: Described, other: Described) -> bool:
    """A broken plate is not like a plate, nor a plate rack, however near the words are."""
    is_compound = one.noun != other.noun and (one.noun in other.modifiers or other.noun in one.modifiers)
    return one.conditions == other.conditions and not is_compound


def evidence(space: Space, target: Described, things: Sequence[Described], actions: Sequence[str]) -> Floats:
    """A row for each known thing."""
    heads = np.array([thing.head for thing in things])
    of_a_kind = cosines = heads @ target.head
    if space.relations:
        # The network's mistakes in the two orders partly cancel.
        targets = np.broadcast_to(target.head, heads.shape)
        both_orders = Pairs([], np.vstack([targets, heads]), np.vstack([heads, targets]))
        shares = space.relations.shares(space.relations.logits(both_orders), _OF_A_KIND)
        of_a_kind = np.where(cosines > _SAME_THING, 1, shares.reshape(2, -1).mean(axis=0))
    columns = [
        np.ones(len(things)),
        np.array([thing.vector for thing in things]) @ target.vector,
        of_a_kind,
        np.minimum(np.sqrt([thing.kinds for thing in things]) @ np.sqrt(target.kinds), 1),
        np.minimum(np.sqrt([thing.families for thing in things]) @ np.sqrt(target.families), 1),
        [term.vector @ target.vector if term else _NEUTRAL_FIT for term in map(space.find, actions)],
    ]
    return np.array(columns, np.float32).T
