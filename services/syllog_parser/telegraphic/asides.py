"""Takes out what only gets a hearer's attention, and puts rare function words in their usual form."""

from collections import defaultdict
from collections.abc import Callable

from syllog.lexical.morphology import is_known, lemmatise
from syllog_parser.telegraphic.vocabulary import PHRASES, REWORDINGS, WORDS, Line, is_label, lower, written

_CLAUSE_OPENERS = frozenset(
    ("the", "a", "an", "all", "no", "there", "we", "i", "it", "every", "some", "nobody")
)
_LONGEST = 6


def without_asides(line: Line) -> Line:
    """ "Control, be advised, the ramp is icy, over" is "the ramp is icy"."""
    words, start = lower(line), 0
    speaker: Line = []
    while length := _lead_in(words[start:]):
        start += length
        if words[start : start + 2] == ["this", "is"] and "," in words[start + 3 : start + 5]:
            end = words.index(",", start)
            if is_label(line[end - 1].word) and words[end + 1 : end + 2] in (["we"], ["i"]):
                speaker, start = line[start + 2 : end], end + 2
    if start and not speaker and not _opens_clause(line[start:]):
        return line
    said = line[start:]
    if words[-3:] == [",", "over", "."] or words[-2:] == [",", "over"]:
        said = said[: -3 if words[-1] == "." else -2]
    if speaker and said:
        verb = {"have": "has", "'ve": "has", "are": "is", "'re": "is", "am": "is", "'m": "is"}
        return written(speaker, [said[0]._replace(word=verb.get(said[0].word, said[0].word))], said[1:])
    return said or line


def _lead_in(words: list[str]) -> int:
    """How many of the words are one lead-in, with its comma or its "that"."""
    for length in range(min(_LONGEST, len(words) - 2), 0, -1):
        phrase, following = " ".join(words[:length]), words[length]
        if phrase in PHRASES["announcing"]:
            return length + (following in (",", ":", "that", "-"))
        if phrase in PHRASES["calling"] and following == ",":
            return length + 1
    return 0


def _opens_clause(line: Line) -> bool:
    """In "Chef, the new one, is here", the first word is no aside."""
    words = lower(line)
    verb = next((i for i, word in enumerate(words) if word in WORDS["auxiliaries"] | {"'ve", "'m"}), None)
    if verb is None:
        return bool(words) and "," not in words and words[0] in _CLAUSE_OPENERS
    return verb > 0 and {",", "and", "or", "who", "which"}.isdisjoint(words[:verb])


def reworded(line: Line) -> Line:
    words = lower(line)
    for index, word in enumerate(words):
        for before, fixed, after, usual in _PATTERNS.get(word, ()):
            end = index + len(fixed)
            if words[index:end] == fixed and index > 0 and end < len(words):
                fits = (not before or _CLASSES[before](words[index - 1])) and (
                    not after or _CLASSES[after](words[end])
                )
                if fits:
                    return written(line[:index], usual, reworded(line[end:]))
    return line


def _is_noun(word: str) -> bool:
    is_verb_form = any(lemmatise(word, tag) != word for tag in ("VBD", "VBG"))
    return (
        is_known(word, "n") and not is_verb_form and word not in WORDS["grammatical"] | WORDS["prepositions"]
    )


def _patterns() -> dict[str, list[tuple[str, list[str], str, str]]]:
    """By their first fixed word: the class before, the fixed words, the class after, and the usual words."""
    patterns = defaultdict(list)
    for pattern, usual in REWORDINGS.items():
        parts = pattern.split()
        before, after = (part if part in _CLASSES else "" for part in (parts[0], parts[-1]))
        fixed = [part for part in parts if part not in _CLASSES]
        patterns[fixed[0]].append((before, fixed, after, usual))
    return dict(patterns)


_CLASSES: dict[str, Callable[[str], bool]] = {
    "ADJECTIVE": lambda word: (
        is_known(word, "a") and (word in WORDS["states"] or word.endswith("y") or not is_known(word, "n"))
    ),
    "NOUN": _is_noun,
    "VERB_TO_BE": ("is", "are", "was", "were").__contains__,
    "DETERMINER": ("the", "a", "an").__contains__,
}
_PATTERNS = _patterns()
