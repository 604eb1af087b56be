"""The `context` that a client sends back: what of it still holds, and what pronouns may take from it."""

from syllog.errors import InvalidInput
from syllog.meaning.phrases import Kind, Noun, Phrase, Role, Word
from syllog.models.robot import MAX_STEPS, Context, Draft, Slot
from syllog_robot.catalogue.catalogue import Catalogue, Pattern
from syllog_robot.catalogue.examples import Element, slots_of
from syllog_robot.matching.choice import Chooser
from syllog_robot.matching.naming import ids_of
from syllog_robot.planning.references import Discourse
from syllog_robot.things.directory import Directory

_SAID_EARLIER = {"start": 0, "end": 0, "pronoun": None}


def recalled(context: Context | None, catalogue: Catalogue, directory: Directory | None) -> Context:
    """Skills and things may have changed since. Steps of a skill that is gone are forgotten, all of them."""
    if context is None:
        return Context()
    drafts = [draft for options in context.moves for option in options for draft in option]
    if len(drafts) > MAX_STEPS:
        raise InvalidInput("bad_context", f"context has more than {MAX_STEPS} steps; send it back as it came")
    if context.is_pending and not drafts:
        raise InvalidInput("bad_context", "context is pending but has no steps; send it back as it came")
    if not all(_is_current(draft, catalogue) for draft in drafts):
        return Context()
    moves = [
        [[_aged(one, catalogue, directory) for one in option] for option in move] for move in context.moves
    ]
    remarked = [
        slot.model_copy(update=_SAID_EARLIER) for slot in context.remarked if _are_known(slot, directory)
    ]
    return context.model_copy(update={"moves": moves, "remarked": remarked})


def _is_current(draft: Draft, catalogue: Catalogue) -> bool:
    examples = {pattern.example for pattern in catalogue.by_skill.get(draft.skill, ())}
    slots = {slot for example in examples for slot in slots_of(example)}
    return (
        draft.example in examples
        and slots >= {*draft.args, *draft.missing}
        and draft.unclear.keys() <= draft.args.keys()
    )


def _are_known(slot: Slot, directory: Directory | None) -> bool:
    return all(directory is not None and name in directory.things for name in ids_of(slot))


def _aged(draft: Draft, catalogue: Catalogue, directory: Directory | None) -> Draft:
    things = directory.things if directory else {}
    args = {name: slot.model_copy(update=_SAID_EARLIER) for name, slot in draft.args.items()}
    unclear, rivals = (
        {slot: [name for name in ids if name in things] for slot, ids in by_slot.items()}
        for by_slot in (draft.unclear, draft.rivals)
    )
    for name, slot in args.items():
        if not _are_known(slot, directory):
            args[name], unclear[name] = slot.model_copy(update={"id": None, "ids": None}), []
    required = (name for name in pattern_of(draft, catalogue).required if name not in args)
    missing = list(dict.fromkeys([*draft.missing, *required]))
    return draft.model_copy(update={"args": args, "unclear": unclear, "rivals": rivals, "missing": missing})


def pattern_of(draft: Draft, catalogue: Catalogue) -> Pattern:
    return catalogue.pattern(draft.skill, draft.example)


def elements_of(draft: Draft, catalogue: Catalogue) -> list[Element]:
    """Those of its own example first, then the other ways in which the skill's examples put a slot."""
    patterns = [pattern_of(draft, catalogue), *catalogue.by_skill[draft.skill]]
    return list(dict.fromkeys(one for pattern in patterns for one in pattern.elements if one.slots))


def discourse_after(context: Context, chooser: Chooser) -> Discourse:
    """With the slots of the last turn as antecedents. The chooser is told which slot each stands for."""
    discourse, catalogue = Discourse(chooser.knowledge), chooser.catalogue
    for options in context.moves:
        phrases = []
        for draft in options[0]:
            elements = {one.slot: one for one in reversed(elements_of(draft, catalogue))}
            for name, slot in draft.args.items():
                element = elements.get(name)
                if (
                    element
                    and not element.kind.is_number
                    and element.kind.name != "text"
                    and name not in draft.missing
                ):
                    phrases.append(_antecedent(slot, element.role, chooser))
        discourse.note(phrases, pattern_of(options[0][0], catalogue).sense.action)
    if context.remarked:
        discourse.note(
            [
                _antecedent(slot, Role.OBJECT if not slot.relation else Role.PLACE, chooser)
                for slot in context.remarked
            ]
        )
    discourse.earlier_turns = discourse.turn
    return discourse


def _antecedent(slot: Slot, role: Role, chooser: Chooser) -> Phrase:
    ids, head = ids_of(slot), (slot.head.split() or ["thing"])
    noun = next((part for part in reversed(head) if part.isalpha() and len(part) > 1), head[0])
    if ids and chooser.namer:
        noun = chooser.namer.lookup.directory.type_of(ids[0])[-1]
        chooser.namer.lookup.recent.update(ids)
    is_plural = len(ids) > 1 or (not ids and noun.endswith("s") and not noun.endswith("ss"))
    # Each has an offset of its own, so that no two are equal.
    word = Word(slot.text or noun, noun, "NNS" if is_plural else "NN", -2 - len(chooser.recalled), kind=noun)
    chooser.recalled[word] = slot
    return Phrase(Kind.NOUN, (word,), word, role=role, noun=Noun((word,), is_plural=is_plural))
