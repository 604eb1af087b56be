"""What a heading, or a label such as "Forklifts:", adds to the rules under it."""

import re
from dataclasses import dataclass, replace

from syllog_semantics.sites import kinds
from syllog_semantics.sites.chart import Chart
from syllog_semantics.sites.cues import CUES, has, without
from syllog_semantics.sites.document import Block
from syllog_semantics.sites.lexicon import Lexicon
from syllog_semantics.sites.noun_phrases import NounPhrase, types_of
from syllog_semantics.sites.scope import Scope
from syllog_semantics.sites.words import tokenise, word_class

_DEFINITIONS = word_class("definitions_heading")
_LONGEST = 16  # words
_SURE = 1.5  # the most that a heading's analysis may cost


@dataclass(frozen=True)
class Heading:
    depth: int = 0
    labels: tuple[str, ...] = ()
    actor: NounPhrase | None = None
    title_actor: NounPhrase | None = None
    place: NounPhrase | None = None
    is_label: bool = False  # it stands on the rule's own line, so it is surely meant for that rule
    circumstance: str = ""  # "At night"
    force: str = ""  # words for an item that has none of its own: "Do not", under "Prohibited"
    is_definitions: bool = False
    is_exceptions: bool = False


def is_heading(block: Block, text: str, is_title: bool, is_under_force: bool) -> bool:
    title = text.rstrip(":").strip()
    length = len(title.split())
    gives_force = has("forbidding", title) or has("allowing", title)
    if block.style == "#":
        return True
    if block.children:
        if has("opens_adjunct", title) or has("condition", title) or has("unfinished", title):
            return False
        is_label = not has("force", title) and not has("following", title) and length <= 10
        is_bare_force = gives_force and has("bare_force", title)
        return is_label or is_bare_force or bool(CUES["applies"].match(title))
    is_short = length <= (14 if title.isupper() or title.istitle() or is_title else 7)
    if not is_short or block.style in ("bullet", "roman") or text.endswith((".", ";", "!", ",", "。")):
        return False
    if is_title and not has("modal", title) and not re.match(r"(?i)no |keep |stay |max|speed limit", title):
        return True
    if re.match(r"(?i)(?:what|where|when|who|how|why|things) ", title) and "," not in title and length < 8:
        return True
    if gives_force and length <= 3 and not title.lower().startswith(("never ", "do not ")):
        return True
    return not (has("force", title) or has("binding", title)) and not (is_under_force and block.style)


def under(heading: Heading, title: str, lexicon: Lexicon) -> Heading:
    if len(title.split()) > _LONGEST:
        return heading
    if _DEFINITIONS & set(re.findall(r"\w+", title.lower())):
        return replace(heading, is_definitions=True)
    if has("exceptions_heading", title):
        return replace(heading, is_exceptions=True)
    if has("speeds_heading", title):
        return replace(heading, force="Speed limit for")
    forbids = has("forbidding", title)
    if (forbids or has("allowing", title)) and not re.search(r"(?i)\b(?:and|or)\b", title):
        whose = CUES["whose_heading"].search(title)
        actor = _named(next(filter(None, whose.groups())), lexicon) if whose else None
        force = ("Do not" if forbids else "You may") + " enter" * has("places_heading", title)
        return replace(heading, force=force, actor=actor or heading.actor)
    title = without("applies", title)
    chart = Chart(title, tokenise(title), lexicon)
    phrase = "fronted" if has("opens_adjunct", title) and not title.lower().startswith("for ") else "time"
    if any(cost < 1 for cost, _ in chart.whole(phrase)):
        return replace(heading, circumstance=title)
    named = _named(title.removeprefix("For "), lexicon)
    types = named and (
        types_of(Scope(lexicon), named) or {one.noun for one in (named, *named.options) if one.noun}
    )
    types = types and ({name for name in types if lexicon.kinds.is_type(name)} or types)
    if types and all(lexicon.kinds.is_mover(name) for name in types):
        return replace(heading, actor=named)
    if types and all(lexicon.kinds.sort(name) in (kinds.PLACE, None) for name in types):
        return replace(heading, place=named)
    return heading


def _named(words: str, lexicon: Lexicon) -> NounPhrase | None:
    found = Chart(words, tokenise(words), lexicon).whole("np")
    return (
        found[0][1]
        if found and found[0][0] < _SURE and not (found[0][1].is_pronoun or found[0][1].count)
        else None
    )
