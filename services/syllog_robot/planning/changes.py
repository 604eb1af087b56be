"""A change to one slot of a dialogue's steps, and its effect on the others."""

from dataclasses import dataclass

from syllog.models.robot import Draft, Options, Slot
from syllog_robot.matching.naming import ids_of


@dataclass(frozen=True)
class Change:
    """New values for one draft's slots."""

    draft: Draft
    slot: str
    args: dict[str, Slot]
    unclear: dict[str, list[str]]
    weight: float


def is_same_slot(one: Change, other: Change) -> bool:
    if one.draft is other.draft:
        return one.slot == other.slot
    return _is_same(one.draft.args.get(one.slot), other.draft.args.get(other.slot))


def _is_same(one: Slot | None, other: Slot | None) -> bool:
    if one is None or other is None:
        return False
    return ids_of(one) == ids_of(other) and (bool(ids_of(one)) or one.text == other.text)


def applied(moves: list[Options], change: Change) -> list[Options]:
    """The change also holds wherever else the old value stood: "wrap it and take it to the dock"."""
    old = change.draft.args.get(change.slot)

    def revised(draft: Draft, is_peer: bool) -> Draft:
        if draft is change.draft or (is_peer and old is None and change.slot in draft.missing):
            args = change.args
        else:
            same = [name for name, slot in draft.args.items() if _is_same(slot, old)]
            new = change.args[change.slot]
            args = {name: new.model_copy(update={"relation": draft.args[name].relation}) for name in same}
        is_open = change.slot in change.unclear
        settled = [name for name in args if _is_new(name, args, change) or ids_of(args[name])]
        unclear = {name: ids for name, ids in draft.unclear.items() if name not in settled}
        unclear |= {
            name: change.unclear[change.slot] for name in args if is_open and _is_new(name, args, change)
        }
        chosen = {name: draft.unclear[name] for name in args if draft.unclear.get(name)}
        return draft.model_copy(
            update={
                "args": draft.args | args,
                "missing": [name for name in draft.missing if name not in args],
                "unclear": unclear,
                "rivals": draft.rivals | chosen,
            }
        )

    # "Bring the cup and the plate" takes one answer for both.
    peers = next(options for options in moves if any(one is change.draft for one in options[0]))
    return [[[revised(one, options is peers) for one in option] for option in options] for options in moves]


def _is_new(name: str, args: dict[str, Slot], change: Change) -> bool:
    return args is not change.args or name == change.slot
