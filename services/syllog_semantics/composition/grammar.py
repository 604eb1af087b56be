"""A language's word classes, phrases and templates, read from TOML and type-checked."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field, ValidationError, model_validator

from syllog import deadline
from syllog.ccg.category import Category
from syllog.errors import InvalidInput, SyllogError
from syllog.logic.reduction import SOURCE, Program, compile_term
from syllog.logic.syntax import read
from syllog.logic.types import ENTITY, Type, check, function_type
from syllog.meaning.markers import Marker
from syllog.models.base import Language, Request
from syllog_semantics.composition import shapes
from syllog_semantics.composition.licences import Host, Licence, LicenceEntry

ENGLISH = Path(__file__).parents[1] / "english"
JAPANESE = Path(__file__).parents[1] / "japanese"
PARAMETERS = ("WORD", "FORM", "COMPOUND", "NUMBER", "TENSE", "ELIDED", "PROPERTY", "RELATION", SOURCE)
SIGNATURE: dict[str, Type] = {
    **{marker.value: marker.type for marker in Marker if marker.type},
    "TENSE": shapes.RELATION,
    "ELIDED": function_type(shapes.QUANTIFIER, shapes.CLAUSE),
    "NUMBER": ENTITY,
    "PROPERTY": shapes.PROPERTY,
    "RELATION": shapes.RELATION,
}


class _TemplateEntry(Request):
    words: str
    tags: str = ""
    categories: list[str] = Field(default_factory=list)
    meaning: str = ""
    property: str = ""
    relation: str = ""
    examples: list[str] = Field(default_factory=list)

    @model_validator(mode="after")
    def _has_one_kind_of_content(self) -> "_TemplateEntry":
        if bool(self.meaning) == bool(self.property or self.relation):
            raise ValueError("give either a meaning, or a property and/or a relation")
        if self.meaning and not self.categories:
            raise ValueError("a meaning needs categories")
        return self


class _PhraseEntry(Request):
    patterns: list[str]
    lemma: str = ""
    mark: str = ""
    examples: list[str] = Field(default_factory=list)


class _File(Request):
    classes: dict[str, str] = Field(default_factory=dict)
    kinds: dict[str, str] = Field(default_factory=dict)
    relations: dict[str, str] = Field(default_factory=dict)
    licence: list[dict[str, Any]] = Field(default_factory=list)
    tables: dict[str, dict[str, Any]] = Field(default_factory=dict)
    template: list[dict[str, Any]] = Field(default_factory=list)
    phrase: list[dict[str, Any]] = Field(default_factory=list)


class Template(NamedTuple):
    tags: tuple[str, ...]
    categories: tuple[Category, ...]
    meaning: Program | None
    property: Program | None
    relation: Program | None
    parameters: frozenset[str]  # those that it uses


class Phrase(NamedTuple):
    """Each element is the keys that it accepts. The carrier means the phrase; silenced words mean nothing."""

    elements: tuple[frozenset[str], ...]
    carrier: int | None
    silenced: tuple[int, ...]
    lemma: str
    mark: str


@dataclass(eq=False)
class Grammar:
    language: Language = "en"
    # Like classes, but for licences alone: word -> "@kind". They are wide, and templates need not see them.
    kinds: dict[str, tuple[str, ...]] = field(default_factory=dict)
    relations: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the same, where it has an object
    licences: dict[Host, list[Licence]] = field(default_factory=lambda: defaultdict(list))
    classes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # word -> "@class"
    members: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # class -> words
    tables: dict[str, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))
    templates: dict[str, list[Template]] = field(default_factory=lambda: defaultdict(list))
    phrases: dict[str, list[Phrase]] = field(default_factory=lambda: defaultdict(list))  # by first key
    # By first key, the keys of those phrases' second words, or the only word of a phrase that has no second.
    followers: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    examples: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.template_for = lru_cache(maxsize=65536)(self._template_for)

    @classmethod
    @deadline.loading()
    def load(cls, files: Iterable[Path], language: Language = "en") -> "Grammar":
        """Where two templates fit a word equally well, the one from the earlier file wins."""
        grammar = cls(language)
        for path in files:
            grammar._read(path)
        for templates in grammar.templates.values():
            templates.sort(key=lambda template: not template.categories)
        for phrases in grammar.phrases.values():
            phrases.sort(key=lambda phrase: -len(phrase.elements))
        return grammar

    def _template_for(self, keys: Sequence[str], tag: str, category: Category) -> Template | None:
        for key in keys:
            for template in self.templates.get(key, ()):
                if (not template.tags or tag.startswith(template.tags)) and (
                    not template.categories or any(shapes.fits(c, category) for c in template.categories)
                ):
                    return template
        return None

    def _read(self, path: Path) -> None:
        try:
            text = path.read_text(encoding="utf-8-sig")
            content = _File.model_validate(tomllib.loads(text))
        except (OSError, ValueError) as error:
            raise InvalidInput("bad_templates", f"{path}: {_cause(error)}") from error
        for name, words in content.classes.items():
            self.members[name].update(words.split())
            for word in words.split():
                self.classes[word].append(f"@{name}")
        for known, given in ((self.kinds, content.kinds), (self.relations, content.relations)):
            for name, words in given.items():
                key = f"@{name}"
                known |= {word: (*known.get(word, ()), key) for word in words.split()}
        for name, table in content.tables.items():
            self.tables[name] = table | self.tables[name]
        adders = {"template": self._add_template, "phrase": self._add_phrase, "licence": self._add_licence}
        for kind, add in adders.items():
            headers = re.finditer(rf"^[ \t]*\[\[\s*{kind}\s*\]\]", text, re.MULTILINE)
            for entry in getattr(content, kind):
                header = next(headers, None)
                try:
                    add(entry)
                except (SyllogError, ValueError) as error:
                    line = text.count("\n", 0, header.start()) + 1 if header else 1
                    raise InvalidInput("bad_templates", f"{path}, line {line}: {_cause(error)}") from error

    def _add_template(self, fields: dict[str, Any]) -> None:
        entry = _TemplateEntry.model_validate(fields)
        categories = tuple(shapes.read_pattern(text) for text in entry.categories)
        template = Template(
            tuple(entry.tags.split()),
            categories,
            _compile(entry.meaning, [shapes.type_of(category) for category in categories]),
            _compile(entry.property, [shapes.PROPERTY]),
            _compile(entry.relation, [shapes.RELATION]),
            frozenset(name for name in PARAMETERS if name in entry.meaning + entry.property + entry.relation),
        )
        for key in entry.words.split():
            self.templates[key if key[0] in "#+" else key.lower()].append(template)
        self.examples += entry.examples

    def _add_licence(self, fields: dict[str, Any]) -> None:
        entry = LicenceEntry.model_validate(fields)
        for host in entry.hosts.split():
            self.licences[Host(host)].append(Licence.of(entry))
        self.examples += entry.examples

    def _add_phrase(self, fields: dict[str, Any]) -> None:
        entry = _PhraseEntry.model_validate(fields)
        for pattern in entry.patterns:
            choices = [(part[:-1], "") if part.endswith("?") else (part,) for part in pattern.split()]
            for choice in product(*choices):
                parts = [part for part in choice if part]
                if not parts:
                    raise ValueError(f"the pattern '{pattern}' can match no words at all")
                phrase = Phrase(
                    tuple(frozenset(part.lstrip("*=").split("|")) for part in parts),
                    next((index for index, part in enumerate(parts) if part[0] == "*"), None),
                    tuple(index for index, part in enumerate(parts) if part[0] not in "*="),
                    entry.lemma,
                    entry.mark,
                )
                for key in phrase.elements[0]:
                    self.phrases[key].append(phrase)
                    self.followers[key] |= phrase.elements[:2][-1]
        self.examples += entry.examples


def _compile(text: str, types: list[Type]) -> Program | None:
    if not text:
        return None
    term = read(text)
    for expected in types:
        check(term, expected, SIGNATURE)
    return compile_term(term, PARAMETERS)


def _cause(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return ": ".join([*map(str, first["loc"]), first["msg"]])
    return str(error)
