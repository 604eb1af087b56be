"""A whole document's meaning: each rule in the light of its headings, its lead-in and the other rules."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from syllog.errors import LimitExceeded
from syllog.meaning.conditions import ALWAYS
from syllog.meaning.norms import Doubt, RuleBook, Term
from syllog.meaning.site_vocabulary import Vocabulary
from syllog.models.sites import MAX_RULES
from syllog_semantics.sites import kinds, sentences
from syllog_semantics.sites.cases import Draft
from syllog_semantics.sites.cross_references import Passage, Said, resolved
from syllog_semantics.sites.document import Block, blocks
from syllog_semantics.sites.document import sentences as sentence_spans
from syllog_semantics.sites.lexicon import Lexicon
from syllog_semantics.sites.noun_phrases import NounPhrase, types_of
from syllog_semantics.sites.scope import Scope, Unreadable
from syllog_semantics.sites.words import LIST_AND, LIST_END, LIST_NEXT, LIST_OR, LIST_START, word_class

_MOST_PASSES = 4
_HAS_MODAL = re.compile(
    r"(?i)\b(?:may|must|shall|should|can|cannot|never|do not|don['’]t|allowed|permitted|prohibited|"
    r"forbidden)\b"
)
_HAS_FORCE = re.compile(
    rf"{_HAS_MODAL.pattern}|\b(?:no|not|only|off.limits|banned|barred|means|is|are|keep|stay|avoid)\b|"
    rf"\d ?(?:[%°]|(?:m|km|kg|mph|t)\b)|\d:\d\d"
)
_HAS_CONDITION = re.compile(
    r"(?i)\b(?:only|if|unless|when|while|provided|providing|except|long as|until|where|whenever|condition)\b"
)
_OPENS_ADJUNCT = re.compile(
    r"(?i)(?:in|on|at|during|when|while|if|before|after|between|unless|whenever|for|within|inside|outside|subject|except|as|to|from|notwithstanding)\b"
)
_FORBIDDING = re.compile(
    r"(?i)\b(?:prohibit\w*|forbidden|banned|not allowed|not permitted|don['’]?ts|(?:must|may|shall) "
    r"(?:not|never)|never|do not)\b"
)
_ALLOWING = re.compile(r"(?i)\b(?:allowed|permitted|may do|can do)\b")
_ITEM_END = re.compile(r"(?i)(?:[\s,;]+(and|or|and/or))?[\s,;.]*$")
_ITEM_START = re.compile(r"(?i)^(and|or)\b\s*")
_FOLLOWING = re.compile(r"(?i)\b(?:the following|these)(?: (?!is|are|may|must|shall|count|means)[a-z]+){0,2}")
_FOLLOWING_ACTS = re.compile(
    r"(?i)\s(?:do|perform|carry out) (?:any of |all of )?(?:the following|these)(?: \w+)?$"
)
_APPLIES = re.compile(
    r"(?i)^(?:the following|these)(?: \w+){0,2} appl(?:y|ies)(?: to)?\s*|^(?:\w+ )?rules (?:for\b|"
    r"(?=in\b|at\b|during\b))\s*|\s+(?:rules|only)$"
)
_LABEL = re.compile(r"[*_]*([^:*]{1,40}?)(?:[*_]*:[*_]*|\.\*\*|\*\*|\s[–—-])\s+(?=\S)")
_EXCEPTIONS = re.compile(r"(?i)(?:exceptions?|exemptions?)$")
_RULES_ON_ACTS = re.compile(
    r"(?i)\b(?:may|must|shall)\b(?! (?:be (?:deemed|considered|treated|regarded)|mean|count|include))|"
    r"^(?:do not|never)"
)
_PASSED_OVER = Doubt((), ALWAYS, False)
_DEFINITIONS = word_class("definitions_heading")


@dataclass(frozen=True)
class _Heading:
    """What a heading adds to the rules under it."""

    depth: int = 0
    labels: tuple[str, ...] = ()
    actor: NounPhrase | None = None
    place: NounPhrase | None = None
    circumstance: str = ""  # "At night"
    force: str = ""  # words that give it to an item that has none, under "Prohibited"
    is_definitions: bool = False


def read_document(document: str, vocabulary: Vocabulary) -> RuleBook:
    """A term may be used before it is defined, so the definitions are read first."""
    layout, terms = blocks(document), ()
    for _ in range(_MOST_PASSES):
        passages = _Reading(document, Lexicon(vocabulary, terms), True).passages(layout)
        terms, earlier = _terms(passages), terms
        if terms == earlier:
            break
    lexicon = Lexicon(vocabulary, terms)
    return RuleBook(resolved(_Reading(document, lexicon, False).passages(layout), lexicon), terms)


def _terms(passages: Sequence[Passage]) -> tuple[Term, ...]:
    return tuple(
        dict.fromkeys(
            term for one in passages for said in one.said if said.draft for term in said.draft.terms
        )
    )


def _plain(text: str) -> str:
    return " ".join(text.replace("**", "").replace("__", "").split())


@dataclass
class _Reading:
    document: str
    lexicon: Lexicon
    only_definitions: bool
    headings: list[_Heading] = field(default_factory=lambda: [_Heading()])
    subject: NounPhrase | None = None
    sentences_read: int = 0

    def passages(self, layout: Sequence[Block]) -> list[Passage]:
        return [passage for block in layout for passage in self._block(block, "")]

    def _text(self, block: Block) -> str:
        return _plain(self.document[block.start : block.end])

    def _block(self, block: Block, lead: str) -> Iterator[Passage]:
        text = self._text(block)
        number = block.number if block.style in ("number", "#") else ""
        if block.style == "row":
            yield self._row(block)
        elif not lead and self._is_heading(block, text):
            self._enter(block, text)
            if block.style == "#" and _HAS_MODAL.search(text) and not self.headings[-1].force:
                yield self._passage(block.start, block.end, number, self._sentence(text, is_heading=True))
            for child in block.children:
                yield from self._block(child, "")
            if block.children:
                self.headings.pop()
        elif any(child.style == "number" for child in block.children) and not _HAS_CONDITION.search(
            text.rpartition(",")[2]
        ):
            for child in block.children:  # each has an id of its own
                yield from self._block(child, f"{lead} {_lead_in(text)}")
        elif block.style or block.children:
            yield self._passage(block.start, block.whole_end, number, self._item(block, lead, ""))
        else:
            for start, end in sentence_spans(self.document, block.start, block.end):
                yield self._passage(start, end, "", self._sentence(_plain(self.document[start:end])))

    def _passage(self, start: int, end: int, number: str, said: list[Said]) -> Passage:
        return Passage(number, start, end, self.headings[-1].labels, said)

    def _is_heading(self, block: Block, text: str) -> bool:
        title = text.rstrip(":").strip()
        if block.style == "#":
            return True
        if block.children:
            is_label = (
                not _HAS_FORCE.search(title)
                and not _OPENS_ADJUNCT.match(title)
                and not _FOLLOWING.search(title)
            )
            gives_force = _FORBIDDING.search(title) or _ALLOWING.search(title)
            is_bare = (
                bool(gives_force)
                and not re.search(
                    r"(?i)\b(?:may|must|shall|to|never|not|from)$|\b(?:may|must|shall)\b.* \w+ \w+", title
                )
                and not _HAS_CONDITION.search(title)
            )
            return (
                (
                    is_label
                    and len(title.split()) <= 8
                    and not re.search(r"(?i)\b(?:limits?|means?|includes?)\b", title)
                )
                or is_bare
                or bool(_APPLIES.match(title))
            )
        is_short = len(title.split()) <= (12 if title.isupper() or title.istitle() or block.start < 4 else 6)
        if not is_short or block.style in ("bullet", "roman") or text.endswith((".", ";", "!", ",")):
            return False
        is_title = (
            block.start < 4 and not _HAS_MODAL.search(title) and self.document[block.end :].strip() != ""
        )
        is_force = (
            len(title.split()) <= 3
            and (_FORBIDDING.search(title) or _ALLOWING.search(title))
            and not title.lower().startswith(("never ", "do not "))
        )
        return (
            (is_title and not re.match(r"(?i)no |keep |stay |max|speed limit", title))
            or bool(is_force)
            or not (_HAS_FORCE.search(title) or (self.headings[-1].force and block.style))
        )

    def _enter(self, block: Block, text: str) -> None:
        depth = block.depth if block.style == "#" else 8 if block.children else 7
        self.headings = [one for one in self.headings if one.depth < depth]
        outer, title = self.headings[-1], text.rstrip(":").strip()
        labels = (*outer.labels, f"§{block.start}", *[block.number.lower()] * bool(block.number))
        self.headings.append(self._under(replace(outer, depth=depth, labels=labels), title))
        self.subject = None

    def _under(self, heading: _Heading, title: str) -> _Heading:
        if _DEFINITIONS & set(re.findall(r"\w+", title.lower())):
            return replace(heading, is_definitions=True)
        forbids, allows = _FORBIDDING.search(title), _ALLOWING.search(title)
        if (forbids or allows) and not re.search(r"(?i)\b(?:and|or)\b", title):
            who = re.search(
                r"(?i)(?:what|things) (.+?) (?:may|must|shall|can|is|are)\b|\bfor (.+)$|^(.+?) "
                r"(?:must|may|shall)(?: not| never)?$",
                title,
            )
            actor = self._named(next(filter(None, who.groups()))) if who else None
            is_places = re.search(r"(?i)\b(?:areas?|zones?|places?|rooms?)\b", title)
            force = f"{'Do not' if forbids else 'You may'}{' enter' if is_places else ''}"
            return replace(heading, force=force, actor=actor or heading.actor)
        if self.only_definitions:
            return heading
        title = _APPLIES.sub("", title)
        chart = sentences.chart_of(title, self.lexicon)
        if (_OPENS_ADJUNCT.match(title) and any(cost < 1 for cost, _ in chart.whole("fronted"))) or any(
            cost < 1 for cost, _ in chart.whole("time")
        ):
            return replace(heading, circumstance=title)
        if (named := self._named(title)) and (types := types_of(Scope(self.lexicon), named)):
            movers = {*self.lexicon.kinds["robot"].types, *self.lexicon.kinds["vehicle"].types}
            if types & movers:
                return replace(heading, actor=named)
            if all(self.lexicon.kinds.sort(name) == kinds.PLACE for name in types):
                return replace(heading, place=named)
        return heading

    def _named(self, words: str) -> NounPhrase | None:
        found = sentences.chart_of(words, self.lexicon).whole("np")
        return found[0][1] if found and found[0][0] < 1.5 and not found[0][1].is_pronoun else None

    def _row(self, block: Block) -> Passage:
        """A table's row is its sentences, or else "<column> for <first cell>: <cell>" for each column."""
        cells, header = list(block.cells), list(block.header)
        number = (
            cells.pop(0)
            if re.fullmatch(r"[A-Z]{0,4}-?\d+(?:\.\d+)*\.?", cells[0])
            and re.match(r"(?i)#|no|id|rule|ref", header[0])
            else ""
        )
        header = header[bool(number) :]
        if ruled := [cell for cell in cells if _HAS_MODAL.search(cell) and len(cell.split()) > 2]:
            label = f"{cells[0]}: " if cells[0] not in ruled else ""
            texts = [f"{label}{cell}" for cell in ruled]
        elif len(cells) == 2 and re.match(r"(?i)meaning|definition", header[-1]):
            texts = [f"“{cells[0]}” means {cells[1]}"]
        else:
            texts = [
                f"{cells[0]} {name}: {cell}"
                for name, cell in zip(header[1:], cells[1:], strict=False)
                if cell.strip("-–— ")
            ]
        return self._passage(
            block.start,
            block.end,
            number.rstrip("."),
            [one for text in texts for one in self._sentence(_plain(text))],
        )

    def _item(self, block: Block, lead: str, part: str) -> list[Said]:
        """Conditions under a lead-in make one sentence. Acts and rules make one each."""
        *earlier, last = [
            _plain(self.document[start:end])
            for start, end in sentence_spans(self.document, block.start, block.end)
        ]
        if not block.children:
            first, *others = [*earlier, last]
            first = f"{lead} {_ITEM_END.sub('', _ITEM_START.sub('', first))}".strip() if lead else first
            return [replace(said, part=part) for text in (first, *others) for said in self._sentence(text)]
        said = [one for text in earlier for one in self._sentence(text)]
        opening = f"{lead} {_lead_in(last)}".strip()
        is_whole = not any(_HAS_MODAL.search(self._text(child)) for child in block.children)
        must_be_joined = (
            bool(_HAS_CONDITION.search(opening))
            and is_whole
            and not re.search(r"(?i)\b(?:may|must|shall|not|never|to)$", opening)
        ) or bool(re.search(r"(?i)\bonly$", opening))
        if must_be_joined or (
            is_whole and not re.search(r"(?i)\b(?:may|must|shall|not|never|to|this \w+)$", opening)
        ):
            items, following = self._listed(block), _FOLLOWING.search(opening)
            is_inner = following and following.end() < len(opening) and not must_be_joined
            joined = self._sentence(
                f"{opening[: following.end()]} {items}{opening[following.end() :]}"
                if following and is_inner
                else f"{opening} {items}"
            )
            is_permissive_list = (
                LIST_OR not in items
                and re.search(r"(?i)\b(?:may|can|allowed|permitted)\b(?! not)", opening)
                and LIST_AND in items
            )
            if must_be_joined or is_permissive_list or not any(one.doubt for one in joined):
                return said + [replace(one, part=part) for one in joined]
        for child in block.children:
            said += self._item(child, opening, child.number if child.style != "bullet" and not part else part)
        return said

    def _listed(self, block: Block) -> str:
        texts = []
        for child in block.children:
            text = self._text(child)
            texts.append(f"{_lead_in(text)} {self._listed(child)}" if child.children else text)
        joints = {
            found[1].lower()
            for text in texts
            for found in (_ITEM_END.search(text), _ITEM_START.match(text))
            if found and found[1]
        }
        mark = (
            LIST_NEXT
            if not joints
            else LIST_AND
            if joints == {"and"}
            else LIST_OR
            if "and" not in joints
            else "?"
        )
        items = [_ITEM_END.sub("", _ITEM_START.sub("", text)) for text in texts]
        return f"{LIST_START} {f' {mark} '.join(items)} {LIST_END}"

    def _sentence(self, text: str, is_heading: bool = False) -> list[Said]:
        self.sentences_read += 1
        if self.sentences_read > 2 * MAX_RULES:
            raise LimitExceeded("too_many_rules", f"the document has more than {2 * MAX_RULES} sentences")
        if sentences.is_about_itself(text):
            return [Said()]
        if self.only_definitions and _RULES_ON_ACTS.search(text):
            return [Said(doubt=_PASSED_OVER)]
        trouble = None
        for wording, heading in self._wordings(text):
            context = Draft(
                self.lexicon,
                re.sub("[⟦⟧]", "", re.sub(" [∧∨¦]", ";", text)),
                heading.actor,
                heading.place,
                heading.is_definitions,
                self.subject,
            )
            try:
                draft = sentences.read(sentences.chart_of(wording, self.lexicon), context)
            except Unreadable as error:
                trouble = trouble or error
                continue
            if (
                draft.norms
                or wording == text
                or not _LABEL.match(text)
                or heading.is_definitions
                or (draft.terms and len(wording.split()) > 4)
            ):
                self.subject = draft.subject
                return [Said(draft)]
        if self.only_definitions:
            return [Said(doubt=_PASSED_OVER)]
        chart = sentences.chart_of(text, self.lexicon)
        if is_heading or not (
            LIST_START in text
            or (self.headings[-1].force or chart.size > sentences.MOST_TOKENS or sentences.may_be_rule(chart))
        ):
            return [Said()]
        return [Said(doubt=sentences.doubt(chart), trouble=str(trouble or "It was not understood."))]

    def _wordings(self, text: str) -> Iterator[tuple[str, _Heading]]:
        """With what its heading says, and first without a label such as "Speed:"."""
        heading = self.headings[-1]
        label = _LABEL.match(text)
        options = [(text, heading)]
        if (
            label
            and len(label[1].split()) <= 5
            and not _HAS_FORCE.search(label[1])
            and not _OPENS_ADJUNCT.match(label[1])
        ) and not re.match(r"(?i)except|exempt|however", label[1]):
            options.insert(0, (text[label.end() :], self._under(heading, label[1])))
            options = options[:1] if _HAS_MODAL.search(text) else options
        for wording, own in options:
            if (
                own.force
                and not _HAS_MODAL.search(wording)
                and not re.match(r"(?i)no |only |except", wording)
            ):
                wording = f"{own.force} {wording}"
            yield (f"{own.circumstance}, {wording}" if own.circumstance else wording), own


def _lead_in(text: str) -> str:
    opening = _FOLLOWING_ACTS.sub("", text.rstrip(":—–-… "))
    return f"{opening}," if _OPENS_ADJUNCT.match(opening) and not _HAS_MODAL.search(opening) else opening
