"""Hesitations, courtesies and self-corrections, taken out before parsing."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations, islice, pairwise

from syllog.lexical import function_words
from syllog.lexical.amounts import parse_amount, read_amount
from syllog.lexical.morphology import is_known
from syllog.lexical.numbers import parse_number, read_number
from syllog.lexical.units import parse_unit
from syllog.meaning.clauses import Whole
from syllog_robot.speech.wholes import CLASSES, HESITATION, Setting, WholeFinder
from syllog_robot.things.names import key_of
from syllog_robot.vocabulary import read_table


class Cue(StrEnum):
    """How an utterance says that it goes on from the last one. Each is a table of `english/speech.toml`."""

    DISMISSAL = "dismissal"
    AGAIN = "again"
    YES = "yes"
    INSTEAD = "instead"
    SAME = "same"


@dataclass(frozen=True)
class Speech:
    """`fluent` is for the parser. It is as long as `text`, so an offset in one is good in the other."""

    text: str
    fluent: str
    wholes: tuple[Whole, ...] = ()
    corrections: frozenset[int] = frozenset()  # where an "or" stands for "I mean"
    withdrawn: int = 0  # the text up to here was taken back
    cue: Cue | None = None

    @property
    def plain(self) -> str:
        """`fluent` with its names and numbers put back."""
        return _overwritten(self.fluent, [(one, self.text[one.start : one.end]) for one in self.wholes])


def _whole_words(patterns: Iterable[str], before: str = "", after: str = "") -> re.Pattern[str]:
    either = "|".join(re.sub(r"\n\s*", "", pattern) for pattern in patterns)
    # A match may begin or end anywhere but inside a word.
    edge = r"(?:(?<![\w'’-])|(?![\w'’-]))"
    return re.compile(f"{before}{edge}(?:{either}){edge}{after}", re.IGNORECASE)


_TABLE = read_table("speech")
_HESITATIONS = _whole_words(_TABLE["hesitation"]["patterns"])
_REWRITES = [(_whole_words(rule["patterns"]), rule["into"]) for rule in _TABLE["rewrite"]]
_REPAIR = _whole_words(_TABLE["repair"]["patterns"], r"(?<=\w)[\s,.;!…—–-]++", r"[\s,.:…—–-]*+(?=\w)")
_WITHDRAWAL = _whole_words(_TABLE["withdrawal"]["patterns"], after=r"\W*")
_CUES = {cue: _whole_words(_TABLE["cues"][cue]["patterns"]) for cue in Cue}
_GREETINGS, _AFTER_A_CALL = CLASSES["openers"] | {"hello", "yo", "um", "uh"}, CLASSES["after_a_call"]
_LONGEST_CALL = 8
_STRAY_MARKS = re.compile(r"^[\s,.;:!]+|,(?=\s*(?:[,.;!?]|$))|(?<=[.!?])\s+[,.!]+")
_BARE_NO = re.compile(r"(?<=\w)[\s,]+no\s+(?=(?P<next>[\w'’-]+))", re.IGNORECASE)
_SPELT_OUT = re.compile(r"(?<=\w )[b-z](?: [b-z]){1,3}(?![\w'’-])")
_FALSE_START = re.compile(r"\b(?P<part>[^\W\d]{2,})-?\s+(?=(?P<word>(?P=part)[^\W\d]{2,}))", re.IGNORECASE)


def hear(text: str, setting: Setting | None = None) -> Speech:
    setting = setting or Setting()
    said = "".join(" " if character.isspace() else character for character in text)
    if said.isupper():
        said = "".join(letter.lower()[0] for letter in said)
    said, wholes = _with_numbers_mended(_without_own_name(said, setting), setting)
    wholes = [whole for whole in wholes if whole.kind or not _is_simple(whole.text)]
    said = _overwritten(said, [(whole, _stand_in(whole, said)) for whole in wholes])
    draft = _Draft(said)
    draft.replace(_HESITATIONS, "")
    withdrawn = draft.withdraw()
    cue = draft.take_cue(setting.is_asked) if setting.in_dialogue else None
    draft.replace(_FALSE_START, "", _is_false_start)
    for pattern, replacement in _REWRITES:
        draft.replace(pattern, replacement)
    starts = draft.replace(_REPAIR, " or ")
    names = {whole.start for whole in wholes}
    starts += draft.replace(
        _BARE_NO, " or ", lambda no: _corrects(no, draft.places[no.end()] in names, setting)
    )
    starts = draft.drop_restarted(starts, setting)
    draft.replace(_STRAY_MARKS, "")
    fluent = draft.spread(len(text))
    kept = tuple(whole for whole in wholes if fluent[whole.start] != " ")
    return Speech(text, fluent, kept, frozenset(start + 1 for start in starts), withdrawn, cue)


class _Draft:
    """Runs of blanks are squeezed while the patterns work. `places` has where each character was."""

    def __init__(self, text: str) -> None:
        self.places = [at for at, one in enumerate(text) if one != " " or (at and text[at - 1] != " ")]
        self.said = "".join(text[place] for place in self.places)

    def replace(
        self, pattern: re.Pattern[str], new: str, applies: Callable[[re.Match[str]], bool] = bool
    ) -> list[int]:
        """Gives the places of what was replaced."""
        starts = []
        for match in reversed(list(filter(applies, pattern.finditer(self.said)))):
            said, places = self.said, self.places
            start, end = match.span("part") if match.groupdict().get("part") else match.span()
            if not new and said[end : end + 1] == " " and said[start - 1 : start] in ("", " "):
                end += 1
            if start < end:
                starts.append(places[start])
                self.said = said[:start] + new + said[end:]
                self.places = [
                    *places[:start],
                    *range(places[start], places[start] + len(new)),
                    *places[end:],
                ]
        return starts

    def drop_restarted(self, corrections: list[int], setting: Setting) -> list[int]:
        """A correction that says the verb again replaces all from that verb on. Gives the others."""
        for place in sorted(corrections, reverse=True):
            at = self.places.index(place) if place in self.places else len(self.said)
            again = re.match(r" or (\w+) \w", self.said[at:])
            if again and setting.is_verb(again[1].lower()):
                earlier = list(
                    re.finditer(
                        rf"(?:^|(?<=\band )|(?<=then )|(?<=you )|(?<=, )){again[1]}\b", self.said[:at], re.I
                    )
                )
                if earlier:
                    start, end = earlier[-1].start(), at + again.start(1)
                    self.said = self.said[:start] + self.said[end:]
                    del self.places[start:end]
        return [place for place in corrections if place in self.places]

    def withdraw(self) -> int:
        end = max((match.end() for match in _WITHDRAWAL.finditer(self.said)), default=0)
        withdrawn = self.places[end - 1] + 1 if end else 0
        self.said, self.places = self.said[end:], self.places[end:]
        return withdrawn

    def take_cue(self, is_asked: bool) -> Cue | None:
        """The first that fits. The words of the others go too, as in "no, do the same for this one"."""
        self.replace(_PLEASANTRIES, "")
        if is_asked and _CUES[Cue.DISMISSAL].search(self.said):
            return Cue.DISMISSAL  # Its words stay, since a skill may answer to them.
        found = [cue for cue in Cue if cue is not Cue.DISMISSAL and self.replace(_CUES[cue], "")]
        if is_asked:
            self.replace(_ANSWER, "")
        return found[0] if found else None

    def spread(self, length: int) -> str:
        fluent = [" "] * length
        for place, character in zip(self.places, self.said, strict=True):
            fluent[place] = character
        return "".join(fluent)


_ANSWER = _whole_words(_TABLE["cues"]["answer"]["patterns"])
_PLEASANTRIES = _whole_words(_TABLE["cues"]["pleasantries"]["patterns"])


def _without_own_name(said: str, setting: Setting) -> str:
    """ "Hey AMR seven, go ..." is said to the robot, if that is its name."""
    words = list(islice(re.finditer(r"[\w-]+", said), _LONGEST_CALL)) if setting.own_names else []
    for start, end in combinations(range(len(words)), 2):
        name, following = said[words[start].start() : words[end - 1].end()], words[end][0].lower()
        is_first = all(word[0].lower() in _GREETINGS for word in words[:start])
        is_called = (
            setting.is_verb(following) or following in _AFTER_A_CALL or said[words[end - 1].end()] == ","
        )
        if is_first and is_called and key_of(name) in setting.own_names:
            return _overwritten(said, [(Whole(words[start].start(), words[end].start(), name), "")])
    return said


def _is_false_start(match: re.Match[str]) -> bool:
    """The "sam" of "the sam samples", but not the "car" of "the car cart"."""
    part = match["part"].lower()
    is_word = is_known(part, "n", "v", "a") or part in function_words.HARMLESS or part in function_words.ROLES
    follows_article = match.string[: match.start()].lower().endswith(("the ", "a "))
    return follows_article and part == match["part"] and not is_word


def _corrects(no: re.Match[str], is_name: bool, setting: Setting) -> bool:
    """Whether a "no" with no pause around it opens a correction, as in "unlock it no lock it"."""
    following, earlier = no["next"].lower(), re.findall(r"[\w'’-]+", no.string[: no.start()].lower())
    before = earlier[-1]
    if before in function_words.ROLES.keys() - function_words.PARTICLES or before in ("is", "are", "say"):
        return False
    if is_name or read_number([following]) or (following in earlier and len(earlier) > 1):
        return True
    if following in function_words.PARTICLES or following in function_words.DIRECTIONS:
        return before in function_words.PARTICLES or before in function_words.DIRECTIONS
    # "Open no close the door", but not "use no water".
    has_object = re.match(
        r"\S+(?: (?:the|it|them|that|this|to|up|off|on|my|Acme|Kim)\b|\W*$)", no.string[no.end() :]
    )
    return setting.is_verb(following) and bool(has_object)


def _with_numbers_mended(said: str, setting: Setting) -> tuple[str, list[Whole]]:
    """ "Two, no, three" and "five uh six" lose their first number. "Twenty uh four" loses its hesitation."""
    said = _SPELT_OUT.sub(_as_unit, said)
    wholes = list(WholeFinder(said, setting).find())
    blanks = []
    for one, other in pairwise(wholes):
        gap = Whole(one.end, other.start, said[one.end : other.start])
        pause = _HESITATIONS.sub("", gap.text)
        if one.kind or other.kind or parse_number(one.text) is None:
            continue
        is_hesitation = pause != gap.text and not pause.strip(" ,.…-")
        is_joined = is_hesitation and not _is_restated(one.text, other.text)
        if is_joined:
            blanks.append(gap)
        elif is_hesitation or _NUMBER_REPAIR.fullmatch(pause):
            blanks.append(replace(gap, start=one.start))
    if not blanks:
        return said, wholes
    said = _overwritten(said, [(blank, "") for blank in blanks])
    return said, list(WholeFinder(said, setting).find())


_NUMBER_REPAIR = _whole_words([*_TABLE["repair"]["patterns"], "no"], r"\W*", r"\W*")


def _as_unit(letters: re.Match[str]) -> str:
    """ "Five m l" is "five ml"."""
    symbol, before = letters[0].replace(" ", ""), letters.string[: letters.start()].rsplit(maxsplit=1)[-1:]
    return symbol.ljust(len(letters[0])) if read_number(before) and parse_unit(symbol) else letters[0]


def _is_restated(first: str, second: str) -> bool:
    number, other = parse_number(first), read_number(second.split())
    if number is None or other is None or parse_amount(f"{first} {second}"):
        return False
    has_unit = other.end < len(second.split())  # "five uh fifteen minutes" is no 515
    return has_unit or len(str(int(number))) == len(str(int(other.value)))


def _is_simple(number: str) -> bool:
    """The parser reads "5" and "five minutes" well as they stand."""
    words = number.split()
    if len(words) == 2 and words[1].isalpha() and (found := read_amount(words)) and found.value:
        return found.value.base_unit is not None and (
            words[0] in ("a", "an") or parse_number(words[0]) is not None
        )
    return len(words) == 1 and (words[0].isalnum() or parse_number(words[0]) is not None)


def _stand_in(whole: Whole, said: str) -> str:
    """What the parser is shown in its place. It may not be longer."""
    if not whole.kind:
        return "12"
    is_plain_noun = whole.text.isalpha() and said[: whole.start].lower().endswith("the ")
    if is_plain_noun and is_known(whole.text.lower(), "n") and not HESITATION.fullmatch(whole.text):
        return whole.text if whole.text.lower() not in function_words.LINKS else "Al"
    return next((name for name in ("Acme", "Kim", "Al") if len(name) <= whole.end - whole.start), "X")


def _overwritten(text: str, changes: Sequence[tuple[Whole, str]]) -> str:
    characters = list(text)
    for whole, new in changes:
        characters[whole.start : whole.end] = new.ljust(whole.end - whole.start)
    return "".join(characters)
