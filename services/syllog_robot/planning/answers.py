"""Replies that settle a question with no new value: "yes", "the second one", or the command said anew."""

import re

from syllog.lexical import function_words
from syllog.lexical.morphology import lemmatise
from syllog.lexical.numbers import read_ordinal
from syllog.meaning.phrases import Role
from syllog.models.robot import Context, Draft, Options
from syllog_robot.catalogue.catalogue import Catalogue
from syllog_robot.catalogue.slot_kinds import split_name
from syllog_robot.matching.naming import with_ids
from syllog_robot.planning.changes import Change, applied
from syllog_robot.planning.context import elements_of
from syllog_robot.planning.outcome import open_slots
from syllog_robot.speech.hearing import Cue
from syllog_robot.things.names import key_of


def chosen_option(moves: list[Options], answer: str) -> list[Options] | None:
    """For a question between readings: the one that the answer's words, or its ordinal, pick out."""
    index = next((place for place, options in enumerate(moves) if len(options) > 1), None)
    said = _content(re.sub(r"(?<=\w) (?:one|option)\W*$", "", answer) if "the" in answer.split() else answer)
    if index is None or not said:
        return None
    options = moves[index]
    if len(said) == 1 and (place := place_named(min(said), len(options))) is not None:
        fitting = [options[place]]
    else:
        fitting = [option for option in options if said <= {word for one in option for word in _words(one)}]
    return [*moves[:index], fitting, *moves[index + 1 :]] if len(fitting) == 1 else None


def _content(text: str) -> set[str]:
    words = set(key_of(text)) - function_words.DETERMINERS - {"it", "them", "to"}
    return {lemmatise(word, "NNS") for word in words}


def _words(draft: Draft) -> set[str]:
    spelt = re.sub(r"\{[^{}]*\}", "", draft.example)
    return _content(" ".join([spelt, *split_name(draft.skill), *(slot.text for slot in draft.args.values())]))


def place_named(word: str, count: int) -> int | None:
    found = read_ordinal([word])
    place = found.value if found else {"former": 1, "latter": count, "last": count}.get(word, 0)
    return place - 1 if 0 < place <= count else None


def confirmed(moves: list[Options]) -> list[Options] | None:
    """ "Yes", to "do you mean the red tote?"."""
    drafts = [draft for options in moves for draft in options[0]]
    draft = next((one for one in drafts if one.unclear), None)
    if draft is None or any(map(open_slots, drafts)) or any(len(options) > 1 for options in moves):
        return None
    slot, ids = next(iter(draft.unclear.items()))
    change = Change(draft, slot, {slot: with_ids(draft.args[slot], ids)}, {}, 0)
    return applied(moves, change) if len(ids) == 1 else None


def with_carried_slots(
    moves: list[Options], context: Context, cue: Cue | None, catalogue: Catalogue
) -> list[Options]:
    """A command that restates or corrects the last one need not say it all again: "no, weigh"."""
    earlier = [draft for options in context.moves for option in options for draft in option]
    if len(earlier) != 1 or len(moves) != 1 or len(moves[0][0]) != 1:
        return moves
    old, new = earlier[0], moves[0][0][0]
    if (old.skill != new.skill and cue is not Cue.INSTEAD) or not new.missing:
        return moves
    roles = {one.slot: one.role for one in reversed(elements_of(old, catalogue)) if one.slot in old.args}
    sources = {
        element.slot: name
        for element in elements_of(new, catalogue)
        for name, role in roles.items()
        if element.slot in new.missing and element.slot not in new.args and name not in old.missing
        if name == element.slot or role == element.role == Role.OBJECT
    }
    update = {
        "args": new.args | {slot: old.args[name] for slot, name in sources.items()},
        "missing": [slot for slot in new.missing if slot not in sources],
        "unclear": new.unclear
        | {slot: old.unclear[name] for slot, name in sources.items() if name in old.unclear},
        "guard": new.guard or old.guard,
    }
    return [[[new.model_copy(update=update)]]] if sources else moves
