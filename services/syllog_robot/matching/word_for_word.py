"""An utterance that is one of the irregular examples, word for word."""

from dataclasses import replace

from syllog.lexical import function_words
from syllog.limits import MAX_ITEMS
from syllog.meaning.phrases import Kind, Phrases, Role
from syllog.models.robot import Draft, Options, Slot
from syllog_robot.catalogue.examples import Element
from syllog_robot.catalogue.senses import members_for
from syllog_robot.catalogue.slot_kinds import slot_kind
from syllog_robot.catalogue.verbatim import Verbatim
from syllog_robot.matching.choice import Chooser
from syllog_robot.matching.naming import Named
from syllog_robot.matching.slots import Filler, SlotWriter
from syllog_robot.ports import Reader
from syllog_robot.speech.hearing import Speech


def word_for_word(speech: Speech, chooser: Chooser, reader: Reader) -> list[Options] | None:
    examples = chooser.catalogue.verbatim
    plain = speech.plain if examples else ""
    found = {
        draft.skill: [draft]
        for example in reversed(examples)
        if (spans := example.spans(plain)) is not None
        and (draft := _draft(example, spans, speech, chooser, reader))
    }
    return [list(reversed(found.values()))] if found else None


def _draft(
    example: Verbatim, spans: dict[str, tuple[int, int]], speech: Speech, chooser: Chooser, reader: Reader
) -> Draft | None:
    args: dict[str, Slot] = {}
    fillers = []
    for name, (start, end) in spans.items():
        text = speech.text[start:end]
        if slot_kind(name).name in ("text", "time", "state", "direction"):
            args[name] = Slot(text=text, head=text.lower(), start=start, end=end)
            continue
        opens_command = not speech.fluent[:start].strip() and members_for(speech.fluent.split()[0].lower())
        if opens_command or not (phrases := _phrases(speech, start, end, reader)):
            return None  # "leave the lamp on" is not "{device} on"
        fillers.append(Filler(phrases[0], Element(Role.NONE, slot=name), list(phrases[1:])))
    pattern = chooser.catalogue.pattern(example.skill, example.example)
    args |= (SlotWriter(speech.text, pattern, {}).write(fillers) or ({}, []))[0]
    named = chooser.namer.name(fillers, args, moves=True) if chooser.namer else Named()
    if named is None or any(len(ids) > MAX_ITEMS for ids in named.unclear.values()):
        return None
    why = f'it is "{example.example}" word for word'
    return Draft(
        skill=example.skill,
        example=example.example,
        verb="",
        args=args,
        score=1.0,
        why=why,
        unclear=named.unclear,
    )


def _phrases(speech: Speech, start: int, end: int, reader: Reader) -> Phrases:
    """The noun phrase that those characters are, if they are one."""
    sentence = reader.read_verbless(replace(speech, fluent=" " * start + speech.fluent[start:end]))
    clause = sentence.best.clauses[0] if sentence and len(sentence.best.clauses) == 1 else None
    if clause is None or not clause.predications or not (phrases := clause.predications[0].phrases):
        return ()
    first, *rest = phrases
    is_noun = first.kind is Kind.NOUN or (first.kind is Kind.WORD and not rest)
    is_pronoun = first.form in function_words.ANAPHORS and not first.head.kind
    is_amiss = first.relation or first.role is Role.TIME or first.noun.is_inexact or is_pronoun
    describes = all(one.role in (Role.PLACE, Role.OF) and one.noun.head for one in rest)
    return phrases if is_noun and describes and not is_amiss else ()
