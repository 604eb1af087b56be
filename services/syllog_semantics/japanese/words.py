"""Each Japanese word as the templates see it. A function word gets a mark that names what it does."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate, pairwise

from syllog.ccg.category import Functor
from syllog.ccg.grammar import is_japanese_predicate
from syllog.ccg.tree import UNTAGGED, Leaf, Token
from syllog.errors import InvalidInput
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import LOST, SILENT, Lexeme
from syllog_semantics.composition.multiwords import apply_phrases, heard, join
from syllog_semantics.japanese import numerals

COMMA = ","
ADNOMINAL = "NP[nc]/NP[nc]"
NOUN_TAGS = ("NN", "NNP", "CD")
_VOLITIONAL = re.compile("[おこごそとのぼもろよょ]う$")
_FUNCTION_TABLES = {"particle": "particles", "linker": "linkers", "ending": "endings"}


def read_words(leaves: list[Leaf], grammar: Grammar) -> list[Lexeme]:
    lexemes = [_lexeme(leaf, grammar) for leaf in leaves]
    for word, span in zip(lexemes, offsets([leaf.token for leaf in leaves]), strict=True):
        word.start, word.end = span
    for before, word in pairwise(lexemes):
        if word.form == "だ" and before.tag == "VB" and before.form.endswith(("ん", "い")):  # 読んだ
            word.lemma = word.form = "た"
        elif (
            word.form in ("+", "-")
            and before.tag == "NNP"
            and before.form.isascii()
            and _ends_name(word, lexemes)
        ):
            _merge(
                before, word, before.lemma + ("_plus" if word.form == "+" else "_minus"), "NN", grammar
            )  # A+
            word.mark = ""
    numerals.read(lexemes, grammar)
    _read_affixes(heard(lexemes), grammar)
    numerals.read_ids(heard(lexemes))
    apply_phrases(lexemes, grammar)
    _read_light_verbs(heard(lexemes), grammar)
    _read_compound_verbs(heard(lexemes), grammar)
    for word in lexemes:
        if word.mark == "+adverb":
            word.mark, word.tag, word.number = "", "RB", None
        elif not word.mark:
            word.mark = _mark(word, grammar)
        if word.tag == "JJ" and word.mark in grammar.members["quantity"]:  # たくさん
            word.tag = "NN"
    return lexemes


def offsets(tokens: Sequence[Token]) -> list[tuple[int, int]]:
    """Another parser's tokens may come without any."""
    if any(token.end for token in tokens):
        return [(token.start, token.end) for token in tokens]
    return list(pairwise([0, *accumulate(len(token.word) for token in tokens)]))


def _lexeme(leaf: Leaf, grammar: Grammar) -> Lexeme:
    token = leaf.token
    if token.pos == UNTAGGED:
        raise InvalidInput("untagged_tree", f"'{token.word[:40]}' has no tag; Japanese trees need UniDic's")
    form = unicodedata.normalize("NFKC", token.word).lower()
    lemma = token.lemma or form
    levels = token.pos.split("-")
    tags = grammar.tables["tags"]
    tag = next(filter(None, (tags.get("-".join(levels[:size])) for size in (3, 2, 1))), "NN")
    category = leaf.category
    # Where the tagger and the derivation disagree, the derivation has seen more.
    if form == "ある":
        tag = "DT" if category.text == ADNOMINAL else "VB"
        lemma = form = "或る" if tag == "DT" else form
    elif form == "で" and tag != "linker":
        is_copula = isinstance(category, Functor) and is_japanese_predicate(category.result)
        lemma, tag = ("だ", "ending") if is_copula else ("で", "particle")
    elif tag == "linker" and form == "で":
        lemma = form = "て"
    is_plural = lemma in grammar.members["plural"]
    lemma = grammar.tables["spellings"].get(lemma, lemma)
    classes = [*grammar.classes.get(lemma, ()), *["@plural"] * is_plural]
    classes += [f"@{name}" for level, name in grammar.tables["subtags"].items() if level in token.pos]
    if tag in ("VB", "ending") and _is_volitional(form, lemma):
        classes.append("@volitional")
    if tag == "NN" and _is_in_capitals(token.word) and not {"@acronym", "@unit"} & {*classes}:
        tag = "NNP"
    if "@name" in classes or (tag == "NNP" and "@common" in classes):
        tag = "NNP" if "@name" in classes else "NN"
    if (
        len(lemma) == 3
        and lemma[0] == "未"
        and tag in ("NN", "JJ")
        and lemma[1:] in grammar.members["finishing"]
    ):
        lemma, tag, classes = lemma[1:], "NN", ["@verbal", "@undone"]
    is_idle = tag == "mark" and form not in grammar.tables["particles"]
    mark = "" if not is_idle else LOST if "@weighty_sign" in classes else SILENT
    return Lexeme(
        token.word,
        form,
        lemma,
        "particle" if tag == "mark" else tag,
        category,
        classes,
        mark,
    )


def _ends_name(sign: Lexeme, lexemes: list[Lexeme]) -> bool:
    return not any(word.form.isascii() for word in lexemes[lexemes.index(sign) + 1 :][:1])


def _is_volitional(form: str, lemma: str) -> bool:
    """運ぼう, 開けよう and 買おう are, but not かよう, which is its verb's plain form."""
    return bool(_VOLITIONAL.search(form)) and (
        not lemma.endswith("う") or (form.endswith("おう") and form[0] > "ん")
    )


def _is_in_capitals(word: str) -> bool:
    word = unicodedata.normalize("NFKC", word)
    return word.isascii() and word[:1].isupper()


def _merge(first: Lexeme, second: Lexeme, lemma: str, tag: str, grammar: Grammar) -> None:
    join([first, second], second)
    second.word, second.tag = first.word + second.word, tag
    second.rename(grammar.tables["spellings"].get(lemma, lemma), grammar)


def _read_affixes(words: list[Lexeme], grammar: Grammar) -> None:
    """ヨーロッパ and 人 make one noun, as イタリア人 is one, and 山田 and さん one name."""
    for first, second in pairwise(words):
        if first.mark or first.property or "@loose_affix" in (*first.classes, *second.classes):
            continue
        if first.lemma == "未" and "@verbal" in second.classes:  # 未完了
            _merge(first, second, second.lemma, "NN", grammar)
            second.classes = [*second.classes, "@verbal", "@undone"]
        elif first.tag == "prefix" and "@before_number" not in first.classes:
            stem = "" if "@polite_prefix" in first.classes else first.lemma
            second.number = None
            _merge(first, second, stem + second.lemma, "NN" if second.tag == "CD" else second.tag, grammar)
        elif first.tag not in (*NOUN_TAGS, "PRP", "VB", "JJ") or _is_quantity(first):
            continue
        elif "@title" in second.classes and first.tag == "NNP":
            join([first, second], first)
        elif second.lemma == "中" and "@verbal" in first.classes:
            first.tag, second.mark = "VB", "+progressive"
        elif second.tag in ("suffix", "adjectival") and "@indefinite_number" not in first.classes:
            stem = first.form if first.tag in ("VB", "JJ") else first.lemma
            kind = "JJ" if second.tag == "adjectival" else "PRP" if first.tag == "PRP" else "NN"
            if second.lemma in ("達", "等") and kind != "PRP":
                second.mark = "+plural"
            else:
                _merge(first, second, stem + second.lemma, kind, grammar)
    for word in words:
        if word.tag in ("prefix", "suffix", "adjectival"):
            word.tag = "JJ" if word.tag == "adjectival" else "NN"


def _is_quantity(word: Lexeme) -> bool:
    return word.number is not None or not {"@+many", "@+every"}.isdisjoint(word.classes)


def _read_light_verbs(words: list[Lexeme], grammar: Grammar) -> None:
    """充電する is the verb 充電, and 充電できる and 運べる are verbs with an auxiliary."""
    for before, word in zip([None, *words], words, strict=False):
        is_light = word.lemma in ("する", "できる") and word.tag == "VB" and not word.mark
        is_noun = before is not None and before.tag in ("NN", "NNP") and not before.property
        if before and is_light and is_noun and not (before.mark or _mark(before, grammar)):
            before.tag, word.mark = "VB", "+polite" if word.lemma == "する" else "+can"
            before.classes = [*before.classes, *{"@volitional"}.intersection(word.classes)]
        elif (
            before and is_light and before.tag == "VB" and before.word.startswith(("お", "御"))
        ):  # お渡しする
            word.mark = word.mark or ("+polite" if word.lemma == "する" else "+can")
        for kind in ("potential", "short_causative") if word.tag == "VB" and not word.mark else ():
            if plain := _plain(word.lemma, kind, grammar):
                word.rename(plain, grammar)
                word.classes = [*word.classes, f"@{kind}"]


def _read_compound_verbs(words: list[Lexeme], grammar: Grammar) -> None:
    """開けかける is a word of its own. The lexicon knows which such words imply their first part."""
    for first, second in pairwise(words):
        is_bare = (
            first.tag in ("VB", "JJ")
            and not first.mark
            and first.form != first.lemma
            and first.form[-1] != "く"
        )
        if is_bare and second.tag == "VB" and not second.mark and "@dependent" in second.classes:
            inherited = {"@transitive"}.intersection(first.classes) | {"@volitional"}.intersection(
                second.classes
            )
            _merge(first, second, first.form + second.lemma, "VB", grammar)
            second.classes = [*second.classes, *sorted(inherited)]


def _plain(lemma: str, kind: str, grammar: Grammar) -> str:
    plain = lemma[:-2] + grammar.tables[kind].get(lemma[-2:], "?")
    return plain if plain in grammar.members["consonant_stem"] and lemma not in grammar.classes else ""


def _mark(word: Lexeme, grammar: Grammar) -> str:
    """A class that is named after a mark gives it. A function word that no table knows is lost."""
    if word.lemma == "ます" and "@volitional" in word.classes:
        return "+command"
    if word.tag in _FUNCTION_TABLES:
        table = grammar.tables[_FUNCTION_TABLES[word.tag]]
        return f"+{table.get(word.form) or table.get(word.lemma, 'lost')}"
    for name in word.classes:
        if name.startswith("@+"):
            return name[1:]
    if word.tag in ("CC", "UH") or ("@idle" in word.classes and word.tag != "VB"):
        return SILENT
    return ""
