"""The request and reply of `/v1/parse`."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from syllog.ccg.tree import Token, Tree
from syllog.limits import MAX_ITEMS
from syllog.models.base import ErrorReply, Language, Reply, Request

MAX_NBEST = 50
_Word = Annotated[str, Field(pattern=r"^[^\s\x00-\x1f]+( [^\s\x00-\x1f]+)*$")]

Format = Literal[
    "auto",
    "auto_extended",
    "deriv",
    "json",
    "conll",
    "ptb",
    "ja",
    "xml",
    "jigg_xml",
    "prolog",
    "latex",
    "svg",
    "html",
]


class Constraint(Request):
    """Tokens `start` to `end` (from 0, `end` excluded) form one phrase, of `category` if that is given."""

    start: int = Field(ge=0)
    end: int = Field(ge=1)
    category: str | None = None


class Sentence(Request):
    """A sentence as raw `text` or as `words`, with what the caller already knows of it."""

    text: str | None = None
    words: list[_Word] | None = None
    tags: list[_Word] | None = Field(None, description="One tag for each token: Penn, or UniDic")
    constraints: list[Constraint] = Field([], max_length=MAX_ITEMS)
    root: str | None = Field(None, description="The category of the whole sentence")

    @model_validator(mode="after")
    def _text_or_words(self) -> Self:
        if (self.text is None) == (self.words is None):
            raise ValueError("give either text or words")
        return self


class ParseRequest(Request):
    sentences: list[str | Sentence] = Field(max_length=MAX_ITEMS)
    language: Language = "en"
    nbest: int = Field(1, ge=1, le=MAX_NBEST, description="At most this many distinct analyses, best first")
    margin: float | None = Field(
        None, ge=0, description="Drop parses whose log-probability is more than this below the best"
    )
    format: Format | None = Field(None, description="Also give each parse as text, in `rendered`")
    write_out: bool = Field(
        False, description='Parse an English log line as its sentence: "Door 3: open" as "Door 3 is open"'
    )
    split: bool = Field(False, description="Take each text as a paragraph, and give a result per sentence")


class Parse(Reply):
    tree: Tree
    score: float = Field(description="Log-probability")
    complete: bool = Field(description="False for a tree pieced together from fragments")
    rendered: str | None = None


class ParsedSentence(Reply):
    tokens: list[Token]
    parses: list[Parse]


class ParseReply(Reply):
    results: list[ParsedSentence | ErrorReply]
