"""Each leaf of a derivation as the templates see it."""

from dataclasses import dataclass, field
from fractions import Fraction

from syllog.ccg.category import FORWARD, Category, Functor, N, is_modifier, target
from syllog.ccg.tree import UNTAGGED, Leaf
from syllog.lexical.morphology import is_known, lemmatise
from syllog.lexical.taxonomy.links import load_wordnet
from syllog.logic.terms import Const, Lambda, Source, Term, Var, atom, conjoin
from syllog.logic.vocabulary import symbol_for
from syllog.meaning.markers import Marker
from syllog.meaning.quantities import Amount
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.shapes import arguments, base

SILENT, LOST = "+silent", "+lost"
NUMBER, MEASURE, TIME = "@number", "@measure", "@time"  # the classes of words that stand for a value

_BEFORE_NOUN = Functor(N, FORWARD, N)
_BARE_HEADS = ("thing", "things", "people", "one", "ones")  # what stands before these says what they are like
_VERB_TAGS = {"ng": "VBG", "pss": "VBN", "pt": "VBN", "b": "VB"}


@dataclass(slots=True, eq=False)
class Lexeme:
    word: str  # as written
    form: str  # lower-case
    lemma: str
    tag: str
    category: Category
    classes: list[str]
    mark: str = ""  # "+name", given by a phrase or by the word's context; it outranks the lemma
    number: Fraction | None = None
    amount: Amount | None = None  # of a measure phrase, such as "2 to 3 kg"
    property: Term | None = None  # content worked out from the context, in place of a template's
    relation: Term | None = None
    unit: list["Lexeme"] = field(default_factory=list)  # the words that it means one thing with
    start: int = 0  # character offsets in the text
    end: int = 0

    def keys(self) -> tuple[str, ...]:
        """What a template or a phrase may call this word, the most specific first."""
        if self.mark == SILENT:
            return (SILENT,)
        return (
            self.mark,
            self.lemma,
            self.form,
            f"'{self.form}'",
            *self.classes,
            f"#{self.tag}",
            f"#{self.tag[:2]}",
        )

    def source(self) -> Source:
        """The carrier of a fixed phrase stands for all its words."""
        if not self.unit:
            return Source(self.start, self.end, self.lemma, self.tag)
        words = [word for word in (self, *self.unit) if word.end] or [self]
        return Source(min(w.start for w in words), max(w.end for w in words), self.lemma, self.tag)

    def is_label(self) -> bool:
        """Whether it is written as a brand or a code is: "a Kuka arm", "an RFID tag"."""
        return self.word.isascii() and not self.word[bool(self.start == 0) :].islower() and len(self.word) > 1

    def rename(self, lemma: str, grammar: Grammar) -> None:
        self.lemma = self.form = lemma
        self.classes = grammar.classes.get(lemma, [])

    def modifies_next(self) -> bool:
        """Whether it stands before a noun, as an adjective or a determiner does."""
        category = self.category
        return (
            isinstance(category, Functor)
            and category.slash == FORWARD
            and target(category).base in ("N", "NP")
            and target(category.argument).base in ("N", "NP")
            and (is_modifier(category) or base(category.argument) == "N")
        )


def read_lexemes(leaves: list[Leaf], grammar: Grammar) -> list[Lexeme]:
    lexemes: list[Lexeme] = []
    is_cased = any(not leaf.token.word.islower() and leaf.token.word.isalpha() for leaf in leaves)
    for index, leaf in enumerate(leaves):
        token = leaf.token
        form = token.word.lower().replace("’", "'")
        tag = token.pos
        if tag in (UNTAGGED, "POS", "") and form not in ("'s", "'"):
            tag = _guess_tag(token.word, leaf.category, index == 0, grammar)
        tag = _reconciled(tag, form, leaf.category)
        if (
            tag == "NNP"
            and len(form) > 2
            and token.word[:-1].isupper()
            and token.word[:-1].isalpha()
            and token.word[-1] == "s"
        ):
            tag = "NNS"  # "AGVs"
        if leaf.category is _BEFORE_NOUN and tag in ("NN", "JJ") and form not in grammar.templates:
            head = "".join(other.token.word.lower() for other in leaves[index + 1 : index + 2])
            tag = "JJ" if head in _BARE_HEADS and is_known(form, "a") else _modifier_tag(form, tag, grammar)
        lemma = token.lemma.lower() if token.lemma and tag == token.pos else lemmatise(form, tag)
        if form == "'s" and tag.startswith("VB") and _takes_perfect(leaf.category):
            lemma = "have"
        if lemma in grammar.tables["pronouns"] and form not in grammar.tables["pronouns"]:
            form = lemma  # the "'s" of "let's"
        classes = grammar.classes.get(form) or grammar.classes.get(lemma, [])
        if "@unchanging" in classes and target(leaf.category).feature == "dcl":
            tag = "VBD" if _is_past_in_disguise(form, tag, lexemes) else tag
        if is_cased and token.word.isalpha() and token.word.islower() and tag.startswith("NN"):
            tag, classes = tag.replace("P", ""), [*classes, "@common"]
        lexemes.append(
            Lexeme(token.word, form, lemma, tag, leaf.category, classes, start=token.start, end=token.end)
        )
    return lexemes


def name_property(name: str, kind: str = "", is_organisation: bool = False) -> Term:
    thing = Var("x")
    parts = [Marker.NAME.of(thing, Const(symbol_for(name)), *[Const("organisation")] * is_organisation)]
    return Lambda((thing.name,), conjoin([*parts, atom(symbol_for(kind), thing)] if kind else parts))


def _is_past_in_disguise(form: str, tag: str, earlier: list[Lexeme]) -> bool:
    """ "The robot shut the gate" is past: the present would be "shuts". So is "some robots shut it"."""
    if tag not in ("VB", "VBP", "VBZ") or form.endswith("s"):
        return False
    subject = next(
        (word for word in earlier if word.tag.startswith(("NN", "PRP")) and not word.modifies_next()), None
    )
    is_plural = (
        subject is None or subject.tag in ("NNS", "NNPS") or subject.form in ("i", "you", "we", "they")
    )
    is_particular = bool(earlier) and earlier[0].form in (
        "the",
        "some",
        "many",
        "few",
        "several",
        "no",
        "most",
    )
    return (is_particular or not is_plural) and all(word.form != "and" for word in earlier)


def _takes_perfect(category: Category) -> bool:
    return any(target(slot).feature == "pt" for slot in arguments(category))


def _is_verbal(category: Category) -> bool:
    slots = arguments(category)
    return target(category).feature in (*_VERB_TAGS, "dcl") and bool(slots) and base(slots[-1]) == "NP"


def _reconciled(tag: str, form: str, category: Category) -> str:
    """Where the tagger and the derivation disagree on noun or verb, the derivation has seen more."""
    if form in ("did", "was", "were") and tag.startswith("VB"):
        return "VBD"
    if form in ("does", "is", "has", "do", "are") and tag in ("VBD", "VBN"):
        return "VBZ" if form.endswith("s") else "VBP"
    if _is_verbal(category) and tag.startswith(("NN", "JJ")):
        return _verb_tag(form, category)
    if tag == "JJ" and form.endswith("ing") and len(arguments(category)) == 1 and base(category) != "N":
        return "VBG" if is_known(lemmatise(form, "VBG"), "v") and lemmatise(form, "VBG") != form else tag
    if base(category) == "N" and tag.startswith("VB"):
        return _noun_tag(form)
    return tag


def _modifier_tag(form: str, tag: str, grammar: Grammar) -> str:
    """The tagger wavers between noun and adjective in "cool box" and "steel bolt", and the word must not."""
    kinds = grammar.kinds.get(form, ())
    if tag == "JJ":
        return (
            "NN" if is_known(form, "n") and not is_known(form, "a") and "@intersective" not in kinds else tag
        )
    if form.endswith("ing") and "@ongoing" in kinds:
        return "VBG"
    return "JJ" if "@intersective" in kinds and load_wordnet().usual_pos(form) == "a" else tag


def _verb_tag(form: str, category: Category) -> str:
    if tag := _VERB_TAGS.get(target(category).feature or ""):
        return tag
    if form in ("is", "are", "am", "'s", "'re", "'m", "has") or lemmatise(form, "VBD") == form:
        return "VBZ" if form.endswith("s") else "VBP"
    return "VBZ" if form.endswith("s") and form != "was" else "VBD"


def _noun_tag(form: str) -> str:
    return "NN" if lemmatise(form, "NNS") == form else "NNS"


def _guess_tag(word: str, category: Category, is_first: bool, grammar: Grammar) -> str:
    """A Penn tag for a word of a tree that came without any."""
    form = word.lower()
    for tag, words in grammar.tables["closed_tags"].items():
        if form in words.split():
            return tag
    result = target(category)
    if _is_verbal(category) or (result.feature == "q" and arguments(category)):
        return _verb_tag(form, category)
    if form[0].isdigit():
        return "CD"
    if result.feature == "adj" and not is_modifier(category):
        return "JJR" if form.endswith("er") and lemmatise(form, "JJR") != form else "JJ"
    if result.base in ("N", "NP") and not any(base(slot) == "NP" for slot in arguments(category)):
        if word[0].isupper() and not (is_first and is_known(form, "n", "a")):
            return "NNP"
        if not is_modifier(category):
            return _noun_tag(form)
        if form.endswith("ing") and not is_known(form, "n", "a"):
            return "VBG"
        return "JJ" if is_known(form, "a") or form.endswith(("ed", "ly")) else _noun_tag(form)
    return "RB" if is_modifier(category) else "IN"
