"""Phrases of content words and the function words after them, attached as the derivation attaches them."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from syllog.ccg.tree import Leaf, Node, Tree
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import SILENT, TIME, Lexeme
from syllog_semantics.japanese.words import ADNOMINAL, COMMA, NOUN_TAGS
from syllog_semantics.scoping.degrees import Measure

SUBJECT, OBJECT = "NP[ga]", "NP[o]"
_ATTRIBUTIVE_ENDINGS = tuple("うくぐすつぬぶむるいただな")
_LISTING = ("+with", "+and_others", "+or", "+instead", "+besides")
_DEPTH_OF_QUOTATION = {"「": 1, "『": 1, "(": 1, "“": 1, "」": -1, "』": -1, ")": -1, "”": -1}


@dataclass(eq=False)
class Bunsetsu:
    grammar: Grammar
    position: float
    words: list[Lexeme]
    tail: list[Lexeme] = field(default_factory=list)
    quantities: list[Lexeme] = field(default_factory=list)
    measure: Measure | None = None
    ending: str = ""  # its last word, as written
    has_comma: bool = False
    ends_sentence: bool = False
    category: str = ""  # the one with which the derivation attaches it
    lacks_object: bool = False  # the derivation made it a relative clause with that gap
    head: "Bunsetsu | None" = None
    dependents: list["Bunsetsu"] = field(default_factory=list)

    @property
    def word(self) -> Lexeme:
        return self.words[-1]

    def has(self, *marks: str) -> bool:
        return any(word.mark in marks for word in self.tail)

    def remove(self, mark: str) -> bool:
        """Takes the last such function word away, if there is one."""
        found = [word for word in self.tail if word.mark == mark]
        if found:
            self.tail.remove(found[-1])
        return bool(found)

    def of_kind(self, kind: str) -> list[Lexeme]:
        marks = self.grammar.members[kind]
        return [word for word in self.tail if word.mark in marks]

    def is_a(self, *classes: str) -> bool:
        return any(name in self.word.classes for name in classes)

    def attach(self, head: "Bunsetsu | None") -> None:
        if self.head:
            self.head.dependents.remove(self)
        self.head = head
        if head:
            head.dependents = sorted([*head.dependents, self], key=lambda phrase: phrase.position)

    def copy(self, *without: "Bunsetsu") -> "Bunsetsu":
        """Unattached, with a copy of each dependent but those named."""
        words, tail, quantities = (
            [replace(w) for w in ws] for ws in (self.words, self.tail, self.quantities)
        )
        twin = replace(self, words=words, tail=tail, quantities=quantities, head=None, dependents=[])
        for dependent in self.dependents:
            if dependent not in without:
                dependent.copy().attach(twin)
        return twin

    def split_off(self, tail: list[Lexeme]) -> "Bunsetsu":
        """Hands its words and dependents to a new phrase, which depends on it and ends in `tail`."""
        first = replace(self, tail=tail, head=None, dependents=[], position=self.position - 0.5)
        for dependent in list(self.dependents):
            dependent.attach(first)
        first.attach(self)
        self.quantities, self.measure = [], None
        return first

    def ancestors(self) -> list["Bunsetsu"]:
        return [self.head, *self.head.ancestors()] if self.head else []

    def conjuncts(self) -> list["Bunsetsu"]:
        """The nouns before it in its list, however the list is bracketed."""
        own = [other for other in self.dependents if other.is_conjunct]
        return [member for other in own for member in (*other.conjuncts(), other)]

    def with_case(self, case: str) -> list["Bunsetsu"]:
        return [other for other in self.dependents if other.case == case]

    @property
    def case(self) -> str:
        """Of の上で the place counts, and of の上から the direction."""
        marks = [word.mark for word in self.of_kind("case")]
        if marks[:1] == ["+of"] and self.category == SUBJECT and self.head and self.head.is_predicate:
            return "+subject"
        if marks[:1] in (["+before"], ["+after"]) and self.is_predicate:
            return ""
        return "+from" if "+from" in marks else marks[0] if marks else ""

    @property
    def is_nominal(self) -> bool:
        return self.word.tag in (*NOUN_TAGS, "PRP")

    @property
    def is_predicate(self) -> bool:
        return self.word.tag in ("VB", "JJ") or bool(self.of_kind("auxiliary"))

    @property
    def is_conjunct(self) -> bool:
        """Whether it is a noun in a list: 犬と猫, 犬か猫, 犬、猫."""
        if self.is_predicate or not self.is_nominal or not self.head or not self.head.is_nominal:
            return False
        marks = [word.mark for word in self.tail if word.mark != "+plural"]
        is_listed = marks[-1] in _LISTING if marks else self.has_comma
        return is_listed and (self.category == ADNOMINAL or not self.head.is_predicate)

    @property
    def is_adnominal(self) -> bool:
        if self.word.tag == "DT" or self.is_conjunct:
            return True
        if self.ends_sentence:
            return False
        if self.tail and self.tail[-1].mark in ("+of", "+saying"):
            return self.case != "+subject"
        if not self.is_predicate:
            return not self.tail and self.category == ADNOMINAL and self.word.tag != "RB"
        if self.of_kind("link") or self.of_kind("case") or self.of_kind("focus"):
            return False
        is_continuative = self.ending.endswith("く" if self.word.tag == "JJ" or self.has("+not") else "い")
        if is_continuative and (not self.tail or self.ending.endswith("く")):
            return False
        return self.ending.endswith(_ATTRIBUTIVE_ENDINGS)


def is_quantity(word: Lexeme, grammar: Grammar) -> bool:
    return word.number is not None or word.mark in grammar.members["quantity"]


def read_phrases(tree: Tree, lexemes: list[Lexeme], grammar: Grammar) -> list[list[Bunsetsu]]:
    """Each sentence's, in spoken order. Each depends on a later one, and a sentence's last on none."""
    steps: dict[Lexeme, tuple[Tree, Lexeme]] = {}
    remaining = iter(lexemes)

    def last_word(subtree: Tree) -> Lexeme | None:
        if isinstance(subtree, Leaf):
            word = next(remaining)
            return None if word.mark == SILENT or word.tag == COMMA else word
        first, *others = map(last_word, subtree.children)
        if first and others and others[0]:
            steps[first] = subtree.children[0], others[0]
        return others[0] if others and others[0] else first

    last_word(tree)
    phrases, owners = _chunks(lexemes, {word: step[0] for word, step in steps.items()}, grammar)
    for phrase, following in pairwise(phrases):
        dependent, head = steps[(phrase.tail or phrase.words)[-1]]
        phrase.category, phrase.lacks_object = dependent.category.text, _lacks_object(dependent)
        phrase.attach(owners.get(head, following))
    return _by_sentence(phrases)


def _by_sentence(phrases: list[Bunsetsu]) -> list[list[Bunsetsu]]:
    sentences: list[list[Bunsetsu]] = []
    for phrase in reversed(phrases):
        if phrase.ends_sentence or not sentences:
            phrase.ends_sentence = True
            phrase.attach(None)
            sentences.append([])
        elif phrase.head not in sentences[-1]:
            phrase.attach(sentences[-1][0])
        sentences[-1].append(phrase)
    return [sentence[::-1] for sentence in reversed(sentences)]


def _lacks_object(tree: Tree) -> bool:
    while isinstance(tree, Node) and len(tree.children) == 2 and tree.children[0].category is tree.category:
        tree = tree.children[0]
    return (
        isinstance(tree, Node)
        and len(tree.children) == 1
        and tree.children[0].category.text == rf"S\{OBJECT}"
    )


def _chunks(
    lexemes: list[Lexeme], attached: dict[Lexeme, Tree], grammar: Grammar
) -> tuple[list[Bunsetsu], dict[Lexeme, Bunsetsu]]:
    phrases: list[Bunsetsu] = []
    owners: dict[Lexeme, Bunsetsu] = {}
    places = {word: index for index, word in enumerate(lexemes)}
    depth = 0
    for word in lexemes:
        last = phrases[-1] if phrases else None
        depth += _DEPTH_OF_QUOTATION.get(word.form, 0)
        if word.mark == SILENT or word.tag == COMMA:
            if last:
                last.has_comma |= word.tag == "CC" or word.form == ":" or word.mark != SILENT
                last.ends_sentence |= word.form in ("。", ".", "!") and depth <= 0
            continue
        if last and word.mark and not is_quantity(word, grammar) and word.mark not in grammar.members["head"]:
            last.tail.append(word)
            last.has_comma, last.ends_sentence = False, word.mark == "+question" and depth <= 0
        elif last and _is_compound(last, word, attached[(last.tail or last.words)[-1]]):
            last.words.append(word)
        else:
            phrases.append(last := Bunsetsu(grammar, len(phrases), [word]))
        last.ending = max(word.unit or [word], key=places.__getitem__).word
        owners[word] = last
    return phrases, owners


def _is_compound(phrase: Bunsetsu, word: Lexeme, attached: Tree) -> bool:
    before, grammar = phrase.word, phrase.grammar
    if phrase.tail or phrase.has_comma or phrase.ends_sentence:
        return False
    if is_quantity(word, grammar) or "@unit" in word.classes:
        return False
    if "@noncommittal" in before.classes:
        return False
    if "@loose_affix" in before.classes and word.tag in NOUN_TAGS:
        return True
    if is_quantity(before, grammar) or {TIME, "@unit", "@period"} & {*before.classes, *word.classes}:
        return False
    is_apart = attached.category.text in ("S/S", SUBJECT, OBJECT) and (
        "@adverbial" in before.classes or word.tag == "VB"
    )
    is_verbal_noun = word.tag == "VB" and "@verbal" in word.classes and "@adverbial" not in before.classes
    return before.tag in NOUN_TAGS and (word.tag in NOUN_TAGS or is_verbal_noun) and not is_apart
