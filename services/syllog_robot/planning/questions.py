"""What to ask the speaker, in the words of the catalogue's own examples."""

import re
from collections.abc import Mapping, Sequence

from syllog.models.robot import Draft, Options, Slot
from syllog_robot.catalogue.catalogue import Catalogue
from syllog_robot.catalogue.examples import slots_of
from syllog_robot.catalogue.slot_kinds import slot_kind, split_name
from syllog_robot.things.directory import Directory

_ASKED = {
    "person": "whom", "number": "how many", "duration": "how long", "thing": "what", "anything": "what",
    "text": "what", "direction": "which way",
}  # fmt: skip
_MOST_LISTED = 4


def for_slots(draft: Draft, slots: Sequence[str], catalogue: Catalogue) -> str:
    """ "Move pallet 17 to which destination?" """
    wanted = {*slots, *draft.args}
    examples = [draft.example, *(pattern.example for pattern in catalogue.by_skill[draft.skill])]
    example = min(
        examples, key=lambda one: (len(set(slots) - set(slots_of(one))), len(wanted ^ {*slots_of(one)}))
    )
    unknown = [draft.args[slot].text for slot in slots if slot in draft.unclear]
    apology = f"I do not know {unknown[0]}. " if unknown else ""
    known = {name: slot for name, slot in draft.args.items() if name not in slots}
    return f"{apology}{_sentence(_filled(example, known))}?"


def which(said: Slot, ids: Sequence[str], directory: Directory) -> str:
    """ "Which tote: tote 5 or tote 6?" """
    names = [directory.spoken(name) for name in ids[: _MOST_LISTED + 1]]
    if len(set(names)) < len(names):
        names = list(ids[: _MOST_LISTED + 1])
    if len(names) == 1:
        return f"Do you mean {names[0]}?"
    noun = " ".join(directory.type_of(ids[0]))
    noun = noun if all(directory.type_of(name) == directory.type_of(ids[0]) for name in ids) else "one"
    if len(names) > _MOST_LISTED:
        return f'Which {noun}? There are {len(ids)} that could be "{said.text}".'
    return f"Which {noun}: {_either(names)}?"


def between(options: Options) -> str:
    """ "Mop the floor, or vacuum the floor?" """
    readings = [" and ".join(_filled(one.example, one.args) for one in option) for option in options]
    if len(set(readings)) < len(readings):
        readings = [
            f"{reading} ({option[0].skill})" for reading, option in zip(readings, options, strict=True)
        ]
    return f"{_sentence(_either(readings[:_MOST_LISTED]))}?"


def _filled(example: str, args: Mapping[str, Slot]) -> str:
    """The example with each slot's words, or else a question for it."""
    text = ""
    for index, piece in enumerate(re.split(r"\{\s*([^{}]*?)\s*\}", example)):
        if index % 2 == 0:
            text += piece
        elif piece not in args:
            kind = slot_kind(piece)
            opener = "what" if kind.is_measure or kind.name in ("setting", "time") else "which"
            is_measured = re.search(rf"\{{{re.escape(piece)}\}} of ", example) and kind.name == "number"
            text += (
                "how much" if is_measured else _ASKED.get(kind.name) or " ".join([opener, *split_name(piece)])
            )
        elif text.endswith("how many "):
            text += args[piece].head
        elif not any(one.text.startswith(f"{args[piece].text} ") for one in args.values()):
            text += args[piece].text  # A count is also in its noun's words.
    return re.sub(r"(^\w+|how much) of ", r"\1 ", " ".join(text.split())).rstrip("?.!")


def _either(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} or {items[-1]}"


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
