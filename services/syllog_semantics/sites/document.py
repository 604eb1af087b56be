"""The layout of a rule document: headings, numbered rules, paragraphs, tables, lead-ins and bullets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from syllog import deadline
from syllog_semantics.sites.cues import has
from syllog_semantics.sites.words import word_class

_LINE = re.compile(r"[^\r\n\u2028\x0b\x0c]*(?:\r\n|[\r\n\u2028\x0b\x0c]|$)")
_MARKER = re.compile(
    r"""[>\s\ufeff]* (?: (?P<hashes>\#{1,6})\s+ )?
    (?: (?P<bullet>[-*+–—]\s+|[•◦▪·‣●○■□☐✓✗➢►]\s*) (?:\[[ xX]\]\s+)? )? [*_]{0,2}
    (?: (?: (?i:RULE_WORDS|para\.|no\.)\s*
            (?P<named>[A-Z]{0,5}[-.]?\d+(?:\.\d+)*[a-z]?)
            (?: [.:)]+ | \s+[-–—] | (?=[*_]*\s+[A-Z“"]) | (?=[*_]*\s*$) )
          | [(\[] (?P<bracketed>[A-Z]{0,5}[-.]?\d+(?:\.\d+)*) [)\]] [.:]?
          | (?P<decimal>\d{1,3}(?:\.\d{1,3})+[a-z]?) [.:)]?
            (?!\s*(?:m|km|kg|t|%|°|mph|tonnes?|metres?|meters?)\b)
          | (?P<whole>\d{1,4}[a-z]?) (?: [.:)] | \s+[-–—] | (?=\s{2,}|\t) | (?=\s+[A-Z][a-z]|\s+[A-Z ]{4,}$) )
          | (?P<coded>[A-Z]{1,5}[-.]?\d+(?:[.-]\d+)*)
            (?: [.:)] | \s+[-–—](?=\s+[A-Z][a-z]) | (?=\s{2,}|\t) | (?=[*_]*\s+[A-Z][a-z ]) )
          | \(? (?P<letter>[a-z]|[ivx]{2,5}|[A-Z]|[IVX]{2,5}) [.)]
        ) [*_]{0,2} (?:\s+|$) )?""".replace("RULE_WORDS", "|".join(sorted(word_class("rule_word") - {"no"}))),
    re.VERBOSE,
)
_RULE_LINE = re.compile(r"\s*(?:[-=*_~`|:+ ]{3,}|<!--.*-->)\s*")
_SENTENCE_END = re.compile(r"""(?<=[.!?])["”’)*_]*\s+(?=["“‘(*_]*[A-Z0-9])""")
_ABBREVIATION = re.compile(
    r"(?i)\b(?:e\.g|i\.e|no|nos|max|min|approx|incl|excl|etc|vs|cf|para|sec|dr|mr|mrs|ms|st|rev|ref)\.$"
)
_WRAPPED = 50  # a shorter line ends because its writer ended it


@dataclass
class Block:
    """A heading, an item or a paragraph. `start:end` is its text, without its marker."""

    start: int
    end: int
    style: str = ""  # of its marker: "#", "bullet", "number", "letter" and so on, or "" if it has none
    number: str = ""
    indent: int = 0
    depth: int = 0  # of a heading, or of a decimal number
    cells: list[str] = field(default_factory=list)
    header: list[str] = field(default_factory=list)
    children: list["Block"] = field(default_factory=list)

    @property
    def whole_end(self) -> int:
        return self.children[-1].whole_end if self.children else self.end


def blocks(document: str) -> list[Block]:
    """In order. The items under a lead-in are its children."""
    flat: list[Block] = []
    for block in _joined_lines(document):
        asked = document[flat[-1].start : flat[-1].end].strip("*_ ") if flat else ""
        if has("polar_question", asked.replace("*", "")) and has(
            "answer", document[block.start : block.end].replace("*", "")
        ):
            flat[-1].end, flat[-1].style = block.end, "number" if flat[-1].number else ""
        else:
            flat.append(block)
    found, index = [], 0
    while index < len(flat):
        found.append(flat[index])
        index = _adopt(document, flat, index, 0)
    return found


def sentences(document: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for match in _SENTENCE_END.finditer(document, start, end):
        text = document[start : min(match.start(), start + 2000)]
        is_answered = text.endswith("?") and not re.match(
            r"(?i)\W*(?:wh|how)", text
        )  # "Door open? Do not move."
        if not is_answered and not _ABBREVIATION.search(
            document[max(start, match.start() - 8) : match.start()]
        ):
            yield start, match.start() + len(match[0].rstrip())
            start = match.end()
    yield start, end


def _joined_lines(document: str) -> Iterator[Block]:
    last: Block | None = None
    header: list[str] = []
    for line in _LINE.finditer(document):
        deadline.check()
        text = line[0].rstrip()
        if not text.strip("\ufeff> ") or _RULE_LINE.fullmatch(text):
            if (
                last
                and not last.style
                and text.strip()[:1] in ("=", "-")
                and "|" not in text
                and document[last.end - 1] != "."
            ):
                last.style, last.depth = "#", 1 + (text.strip()[0] == "-")
            yield from filter(None, [last])
            last, header = None, header if "|" in text else []
            continue
        block = _block(line.start(), text)
        if text.count("|") > 1:
            block.cells = [cell.strip() for cell in text.strip().strip("|").split("|")]
            block.style, block.header = "row" if header else "#", header
            block.depth, header = 6, header or block.cells
        if last and _continues(document, last, block):
            last.end = block.end
        elif block.start < block.end or block.number:
            yield from filter(None, [last])
            last = block
    yield from filter(None, [last])


def _block(offset: int, line: str) -> Block:
    marker = _MARKER.match(line)
    assert marker
    number = next(
        (marker[name] for name in ("named", "bracketed", "decimal", "whole", "coded") if marker[name]), ""
    )
    letter = marker["letter"] or ""
    style = (
        "number"
        if number
        else "roman"
        if len(letter) > 1
        else "letter"
        if letter
        else "bullet"
        if marker["bullet"]
        else ""
    )
    start = marker.end() if number or letter else len(marker[0].rstrip("*_"))
    indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
    depth = len(marker["hashes"]) if marker["hashes"] else number.count(".")
    return Block(
        offset + start,
        offset + len(line),
        "#" if marker["hashes"] else style,
        number or letter,
        indent,
        depth,
    )


def _continues(document: str, last: Block, block: Block) -> bool:
    before, first = (
        document[max(last.start, last.end - 400) : last.end],
        document[block.start : block.start + 1],
    )
    if last.style in ("#", "row") or block.style in ("#", "row"):
        return False
    is_open = not before.rstrip('*_"”)').endswith((".", "!", "?", ":", ";"))
    is_long = len(before) - before.rfind("\n") > _WRAPPED
    if block.style:  # a wrapped line may begin with "2.3" or "A-5."
        return False
    if not before or (
        last.style
        and block.indent > last.indent
        and not before.endswith(":")
        and (len(before.split()) > 4 or not is_open or first.islower())
    ):
        return True
    ends_in_word = before.rpartition(" ")[2].islower() or before.endswith(",")
    return (first.islower() and not before.endswith((":", ";"))) or (
        is_open and is_long and ends_in_word and _wraps(before, document[block.start : block.end])
    )


def _wraps(before: str, line: str) -> bool:
    """Whether a line that begins with a capital goes on with the one before, or is a rule of its own."""
    last = before.rpartition(" ")[2]
    has_modal = re.compile(r"(?i)\b(?:may|must|shall|never|do not)\b").search
    return (
        last in ("the", "a", "an", "in", "to", "of", "or", "and", "enter", "use")
        or last.endswith(",")
        or not (has_modal(line) and has_modal(before.rpartition(". ")[2]))
    )


def _adopt(document: str, flat: list[Block], index: int, depth: int) -> int:
    """Gives a lead-in its items, and returns the index after them."""
    lead, index = flat[index], index + 1
    text = document[lead.start : lead.end].rstrip("*_ ")
    is_lead = text.endswith((":", "—", "–", "-", "…")) or (
        index < len(flat) and _goes_on(document, text, flat[index])
    )
    first = flat[index] if index < len(flat) else None
    if lead.style in ("#", "row") or not is_lead or first is None or not _is_under(lead, first) or depth > 4:
        return index
    while index < len(flat) and _is_sibling(first, flat[index]) and _is_under(lead, flat[index]):
        lead.children.append(flat[index])
        index = _adopt(document, flat, index, depth + 1)
    return index


def _goes_on(document: str, lead: str, item: Block) -> bool:
    """A lead-in with no colon: "A robot must not" over "(a) enter the yard"."""
    return (
        not lead.endswith((".", ";", "!", ",", " or", " and"))
        and document[item.start : item.start + 1].islower()
    )


def _is_under(lead: Block, item: Block) -> bool:
    if item.style in ("#", "row"):
        return False
    if item.indent > lead.indent:
        return True
    if item.style == lead.style == "number":
        return item.number.startswith(f"{lead.number}.") or (
            item.number.isdigit() and not lead.number.isdigit()
        )
    return item.style not in ("", lead.style) and (item.style != "number" or not lead.style)


def _is_sibling(first: Block, item: Block) -> bool:
    letters = ("letter", "roman")
    is_alike = item.style == first.style or (item.style in letters and first.style in letters)
    return (
        is_alike and item.indent >= first.indent - 1 and (item.style != "number" or item.depth == first.depth)
    )
