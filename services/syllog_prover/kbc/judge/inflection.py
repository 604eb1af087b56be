"""Regular English verb forms, for sentences that only the judge reads."""

import re

_DOUBLES = re.compile(
    r"(?:[^aeiou]*|qu|squ|.*(?:un|re|be|sub|ad|com|per|con|pa)[^aeiou]+)[aeiou][bdgklmnprt]"
)
_UNSTRESSED = re.compile(r".*[aeiou].*(?:er|en|el|on|or)")


def participle(verb: str) -> str:
    """Of "sit", "sitting"; of "pick up", "picking up"."""
    head, space, rest = verb.partition(" ")
    if head.endswith("ie"):
        head = head[:-2] + "y"
    elif head.endswith("e") and not head.endswith(("ee", "ye", "oe")) and head != "be":
        head = head[:-1]
    elif _DOUBLES.fullmatch(head) and not _UNSTRESSED.fullmatch(head):
        head += head[-1]
    return f"{head}ing{space}{rest}"


def regular_forms(verb: str) -> list[str]:
    """The base form, and those in -ing, -s and -ed."""
    stem = re.sub("(?<=[^aeiou])y$", "i", verb)
    present = stem + ("es" if stem != verb or verb.endswith(("s", "sh", "ch", "x", "o")) else "s")
    past = (stem if stem != verb else participle(verb).removesuffix("ing").removesuffix("e")) + "ed"
    return [verb, participle(verb), present, past]
