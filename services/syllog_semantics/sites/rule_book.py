"""A whole document's meaning: each rule in the light of its headings, its lead-in and the other rules."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from syllog.errors import LimitExceeded
from syllog.meaning.norms import RuleBook, Term
from syllog.meaning.site_vocabulary import Vocabulary
from syllog.models.sites import MAX_RULES
from syllog_semantics.sites.cases import Discourse
from syllog_semantics.sites.cross_references import Passage, Said, resolved
from syllog_semantics.sites.cues import CUES, has, without
from syllog_semantics.sites.document import Block, blocks, sentences
from syllog_semantics.sites.headings import Heading, is_heading, under
from syllog_semantics.sites.lexicon import Lexicon
from syllog_semantics.sites.sentences import SentenceReader
from syllog_semantics.sites.words import LIST_AND, LIST_END, LIST_NEXT, LIST_OR, LIST_START

_MOST_PASSES = 4
_TITLE = 6  # a heading that starts within so many characters is the title
_MOST_SENTENCES = 3 * MAX_RULES
_RUN_IN_HEADING = re.compile(r"^\*\*([^*]{1,40}?)[.:]?\*\*[.:]?\s+(?=[A-Z])")
_EMPHASIS = re.compile(r"\*+|`|(?<!\w)_+|_+(?!\w)")
_ROW_NUMBER = re.compile(r"[A-Z]{0,4}-?\d+(?:\.\d+)*\.?")


def read_document(document: str, vocabulary: Vocabulary) -> RuleBook:
    """A term may be used before it is defined, so the definitions are read first."""
    layout = blocks(document)
    terms: tuple[Term, ...] = ()
    for _ in range(_MOST_PASSES):
        passages = _Reading(document, Lexicon(vocabulary, terms), True).passages(layout)
        drafts = (said.draft for one in passages for said in one.said if said.draft)
        terms, earlier = tuple(dict.fromkeys(term for draft in drafts for term in draft.terms)), terms
        if terms == earlier:
            break
    lexicon = Lexicon(vocabulary, terms)
    return RuleBook(resolved(_Reading(document, lexicon, False).passages(layout), lexicon), terms)


def _plain(text: str) -> str:
    return " ".join(_EMPHASIS.sub("", _RUN_IN_HEADING.sub(r"\1: ", text)).split())


def _item_text(text: str) -> str:
    return without("item_end", without("item_start", text))


def _lead_in(text: str) -> str:
    opening = without("following_acts", text.rstrip(":—–-… "))
    is_adjunct = has("opens_adjunct", opening) and not has("modal", opening)
    return f"{opening}," if is_adjunct else opening


class _Reading:
    def __init__(self, document: str, lexicon: Lexicon, only_definitions: bool) -> None:
        self._document, self._lexicon = document, lexicon
        self._reader = SentenceReader(lexicon, only_definitions)
        self._headings = [Heading()]
        self._sentences_read = 0
        self._last: Block | None = None

    def passages(self, layout: Sequence[Block]) -> list[Passage]:
        has_title = len(layout) > 1
        self._last = layout[-1] if layout else None
        return [
            one
            for index, block in enumerate(layout)
            for one in self._block(block, "", has_title and not index)
        ]

    def _text(self, block: Block) -> str:
        return _plain(self._document[block.start : block.end])

    def _read(self, text: str) -> list[Said]:
        self._sentences_read += 1
        if self._sentences_read > _MOST_SENTENCES:
            raise LimitExceeded("too_many_rules", f"the document has more than {_MOST_SENTENCES} sentences")
        return self._reader.read(text, self._headings[-1])

    def _block(self, block: Block, lead: str, is_first: bool = False) -> Iterator[Passage]:
        text = self._text(block)
        number = block.number if block.style in ("number", "#") else ""
        is_over_nothing = block is self._last and block.style != "#" and not block.children
        has_numbered_items = any(child.style == "number" for child in block.children)
        if block.style == "row":
            yield self._row(block)
        elif not (lead or is_over_nothing) and is_heading(
            block, text, is_first and not block.style, bool(self._headings[-1].force)
        ):
            yield from self._section(block, text, number)
        elif has_numbered_items and not self._is_one_sentence(block, f"{lead} {_lead_in(text)}"):
            for child in block.children:  # each has an id of its own
                yield from self._block(child, f"{lead} {_lead_in(text)}")
        elif block.style or block.children:
            yield self._passage(block.start, block.whole_end, number, self._item(block, lead, ""))
        else:
            for start, end in sentences(self._document, block.start, block.end):
                yield self._passage(start, end, "", self._read(_plain(self._document[start:end])))

    def _passage(self, start: int, end: int, number: str, said: list[Said]) -> Passage:
        return Passage(number, start, end, self._headings[-1].labels, said)

    def _section(self, block: Block, text: str, number: str) -> Iterator[Passage]:
        """A heading holds until the next of its rank. One that leads in to a list holds for that list."""
        depth = block.depth if block.style == "#" else 8 if block.children else 7
        self._headings = [one for one in self._headings if one.depth < depth or block.children]
        outer, title = self._headings[-1], text.rstrip(":").strip()
        labels = (*outer.labels, f"§{block.start}", *[block.number.lower()] * bool(block.number))
        is_label = bool(block.children)
        self._headings.append(
            under(replace(outer, depth=depth, labels=labels, is_label=is_label), title, self._lexicon)
        )
        if (
            not self._sentences_read
            and len(self._headings) == 2
            and not block.children
            and block.start < _TITLE
            and block.depth < 2
        ):
            self._headings[-1] = replace(self._headings[-1], title_actor=self._headings[-1].actor, place=None)
        self._reader.discourse = Discourse()
        if block.style == "#" and has("modal", text) and not block.cells:
            said = self._reader.read(text, outer)
            if all(one.draft and one.draft.norms and not one.draft.unknown for one in said):
                self._headings[-1] = replace(outer, depth=depth, labels=labels)
                yield self._passage(block.start, block.end, number, said)
        for child in block.children:
            yield from self._block(child, "")
        if block.children:
            self._headings.pop()

    def _row(self, block: Block) -> Passage:
        """A table's row is its sentences, or else "<first cell> <column>: <cell>" for each column."""
        cells, header = [_plain(cell) for cell in block.cells], [_plain(cell) for cell in block.header]
        is_numbered = (
            len(cells) > 1
            and _ROW_NUMBER.fullmatch(cells[0])
            and re.match(r"(?i)#|no|id|rule|ref", header[0])
        )
        number = cells.pop(0).rstrip(".") if is_numbered else ""
        header = header[bool(number) :]
        ruled = [cell for cell in cells if has("force", cell) and len(cell.split()) > 3]
        if len(cells) == 2 and re.match(r"(?i)meaning|means|definition", header[-1] if header else ""):
            texts = [f"“{cells[0]}” means {cells[1]}"]
        elif ruled and all(cell in ruled for cell in cells[1:]):
            texts = [cell if cells[0] in ruled else f"{cells[0]}: {cell}" for cell in ruled]
        else:
            columns = zip(header[1:], cells[1:], strict=False)
            texts = [f"{cells[0]} {name.lower()}: {cell}" for name, cell in columns if cell.strip("-–— ")]
        said = [
            one
            for text in texts
            for span in sentences(text, 0, len(text))
            for one in self._read(text[slice(*span)])
        ]
        return self._passage(block.start, block.end, number, said)

    def _is_one_sentence(self, block: Block, opening: str) -> bool:
        """Whether its items are conditions, which mean nothing one at a time."""
        if opening.lower().endswith(" only"):
            return True
        are_rules = any(has("rules_on_acts", self._text(child)) for child in block.children)
        return (
            has("condition", opening)
            and has("force", opening)
            and not are_rules
            and not has("open_lead", opening)
        )

    def _item(self, block: Block, lead: str, part: str) -> list[Said]:
        """Conditions under a lead-in make one sentence. Acts and rules make one each."""
        spans = sentences(self._document, block.start, block.end)
        texts = [_plain(self._document[start:end]) for start, end in spans]
        if not block.children:
            texts[0] = f"{lead} {_item_text(texts[0])}".strip() if lead else texts[0]
            return [replace(said, part=part) for text in texts for said in self._read(text)]
        said = [one for text in texts[:-1] for one in self._read(text)]
        opening = f"{lead} {_lead_in(texts[-1])}".strip()
        are_rules = any(has("modal", self._text(child)) for child in block.children)
        is_one = self._is_one_sentence(block, opening)
        if is_one or not (are_rules or has("open_lead", opening)):
            items = self._listed(block)
            following = None if is_one else CUES["following"].search(opening)
            cut = following.end() if following else len(opening)
            joined = self._read(f"{opening[:cut]} {items}{opening[cut:]}")
            is_one |= (
                has("permits", opening)
                and LIST_AND in items
                and all(has("opens_adjunct", self._text(child)) for child in block.children)
            )
            if is_one or all(one.draft and not one.draft.unknown for one in joined):
                return said + [replace(one, part=part) for one in joined]
        if are_rules and not has("opens_adjunct", opening) and not has("unfinished", opening):
            said, opening = said + self._read(opening), ""
        for child in block.children:
            said += self._item(child, opening, part or child.number * (child.style != "number"))
        return said

    def _listed(self, block: Block) -> str:
        texts = []
        for child in block.children:
            text = self._text(child)
            texts.append(f"{_lead_in(text)} {self._listed(child)}" if child.children else text)
        ends = (CUES[cue].search(text) for text in texts for cue in ("item_end", "item_start"))
        joints = {"and" if end[1].lower() == "and" else "or" for end in ends if end and end[1]}
        mark = {"": LIST_NEXT, "and": LIST_AND, "or": LIST_OR}.get("".join(joints), "?")
        return f"{LIST_START} {f' {mark} '.join(map(_item_text, texts))} {LIST_END}"
