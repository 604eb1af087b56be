"""Signs that the parser has missed a command's verb, as it may in "water plants in bed 3"."""

from collections.abc import Iterable, Sequence

from syllog.lexical import function_words
from syllog.lexical.morphology import lemmatise
from syllog.meaning.phrases import Kind, Phrase, Words
from syllog_semantics.commands.requests import Mood, Stretch

_OPENERS = function_words.LINKS | {",", ";", "now", "first", "just", "you", "not", "n't", "never"}
_FINITE = frozenset({"be", "have", "do", "will", "can", "must", "should", "may", "might", "would", "could"})


def possible_verbs(words: Words, stretches: Sequence[Stretch]) -> Words:
    """Words that stand where a command could begin, but were not read as its verb."""
    heads = {action.head.start for stretch in stretches for action in stretch.actions}
    heads |= {
        verb.head.start for stretch in stretches for one in stretch.subordinates for verb in _verbs(one.inner)
    }
    settled = {word.start for stretch in stretches if is_finite(stretch) for word in stretch.words}
    # Verbs that agree with a plural subject share it: "we go in, open the door and clean the floor".
    plural = [word for word in words if word.pos == "VBP"]
    if plural and plural[0].start in settled and plural[0].lemma not in _FINITE | function_words.DESIRING:
        settled |= {word.start for word in plural}
    is_conditional = words[0].form in function_words.RESTRICTIONS
    found = []
    for index, word in enumerate(words):
        if word.kind or word.start in heads or (word.start in settled and not is_conditional):
            continue
        before = words[index - 1].form if index else ","
        after = words[index + 1].form if index + 1 < len(words) else ""
        has_object = after in function_words.DETERMINERS or after in ("it", "them", "me")
        is_run_on = has_object and (is_conditional or word.pos.startswith(("NN", "JJ")))
        if word.pos == "JJ" and any(one.pos in ("RB", "IN") for one in words[index + 1 : index + 2]):
            continue  # "close enough"
        is_noun = before in function_words.DETERMINERS or before in function_words.ROLES
        is_repeated = any(other.form == word.form and other.pos.startswith("NN") for other in words[1:index])
        if (before in _OPENERS or (is_run_on and not is_noun)) and not is_repeated and after != "of":
            found.append(word)
    return tuple(found)


def is_finite(stretch: Stretch) -> bool:
    """A clause with "is" or a past tense in it is no misread command: "clean towels are in the closet"."""
    if stretch.mood not in (Mood.STATEMENT, Mood.QUESTION):
        return False
    said = [word for word in stretch.words if word.form not in _OPENERS]
    has_determiner = any(word.form in function_words.DETERMINERS for word in said[2:3])
    return any(
        verb.head.lemma in _FINITE
        or lemmatise(verb.form, "VBD") != verb.form
        # Only the second word may turn out to be the object: "water plants in bed 3".
        or (verb.feature == "dcl" and (verb.head not in said[:2] or has_determiner))
        for verb in _verbs(stretch.phrases)
    )


def _verbs(phrases: Iterable[Phrase]) -> list[Phrase]:
    return [phrase for phrase in phrases if phrase.kind is Kind.VERB]
