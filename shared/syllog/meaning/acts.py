"""What a sentence does. Only an assertion states a fact."""

from enum import StrEnum


class SpeechAct(StrEnum):
    ASSERTION = "assertion"  # "The cover is closed.", "Cover: closed"
    INSTRUCTION = "instruction"  # "Close the guard.", "Verify that the guard is closed."
    QUESTION = "question"  # "Is the guard closed?"
    MENTION = "mention"  # a heading, a goal or an item of a checklist: "Goal: the guard is closed."
