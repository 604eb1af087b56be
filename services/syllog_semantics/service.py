"""The semantics service: derivations in, readings out."""

import hashlib
import sys
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path

from syllog.ccg.tree import Leaf, Token, Tree, leaves
from syllog.errors import SyllogError
from syllog.logic.reduction import read_back
from syllog.logic.terms import conjoin
from syllog.logic.vocabulary import PAST, symbol_for
from syllog.meaning.acts import SpeechAct
from syllog.meaning.predicates import Span
from syllog.models.base import ErrorReply, Language
from syllog.models.semantics import (
    ComposeOptions,
    ComposeReply,
    Derivation,
    DerivationsRequest,
    Reading,
    Readings,
    TermNode,
)
from syllog_semantics.composition import display
from syllog_semantics.composition.composer import Composer
from syllog_semantics.composition.grammar import ENGLISH, JAPANESE, Grammar
from syllog_semantics.composition.lexemes import Lexeme, read_lexemes
from syllog_semantics.composition.multiwords import apply_phrases, collapse
from syllog_semantics.composition.predicates import predicates_of
from syllog_semantics.discourse.languages import check_language
from syllog_semantics.english import acts, context, participles
from syllog_semantics.english.appositions import with_compounds_joined, with_lists_joined
from syllog_semantics.english.caveats import read_caveats
from syllog_semantics.english.conjuncts import with_conjuncts_inside
from syllog_semantics.english.degrees import read_degrees
from syllog_semantics.english.gapping import with_gap_filled
from syllog_semantics.english.ids import with_ids_spelt_out
from syllog_semantics.english.numerals import read_values
from syllog_semantics.english.rules import read_rules
from syllog_semantics.english.unknown_words import read_unknown_words
from syllog_semantics.scoping.canonical import canonical
from syllog_semantics.scoping.implications import has_two_forces, plain, strong
from syllog_semantics.scoping.interpretation import Interpreter
from syllog_semantics.scoping.norms import spelt_out

# Composition spends some dozens of Python frames on each level of a tree, and a tree may have 200.
_FRAMES = 20_000
_ACTS = {"imperative": SpeechAct.INSTRUCTION, "question": SpeechAct.QUESTION}
_PARTS_OF_SPEECH = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r", "RP": "r"}


class Semantics:
    def __init__(self, templates: Sequence[Path] = ()) -> None:
        """`templates` are the user's own files. They outrank the bundled ones."""
        files = [*templates, *sorted(ENGLISH.glob("*.toml"))]
        self.grammar = Grammar.load(files)
        # Each takes an English tree and its leaves.
        self._repairs: list[Callable[[Tree, list[Leaf]], Tree]] = [
            with_compounds_joined,
            with_lists_joined,
            with_ids_spelt_out,
            with_gap_filled,
            partial(with_conjuncts_inside, grammar=self.grammar),
        ]
        self._japanese_files = [*templates, *sorted(JAPANESE.glob("*.toml"))]
        sources = [*files, *self._japanese_files, *sorted(Path(__file__).parent.rglob("*.py"))]
        self.version = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _FRAMES))

    @cached_property
    def japanese(self) -> Grammar:
        return Grammar.load(self._japanese_files, "ja")

    def compose(self, request: DerivationsRequest) -> ComposeReply:
        return ComposeReply(
            results=[self._sentence(parses, request, request.language) for parses in request.sentences]
        )

    def _sentence(
        self, derivations: list[Derivation], options: ComposeOptions, language: Language
    ) -> Readings | ErrorReply:
        """Parses with the same formula are one reading. Only a failure of the best parse is an error."""
        readings: list[Reading] = []
        for derivation in derivations:
            try:
                if not readings:
                    check_language([leaf.token.word for leaf in leaves(derivation.tree)], language)
                reading = self._reading(derivation, options, language)
            except SyllogError as error:
                if not readings:
                    return ErrorReply.of(error)
                continue
            if all(reading.formula != earlier.formula for earlier in readings):
                readings.append(reading)
        return Readings(readings=readings)

    def _reading(self, derivation: Derivation, options: ComposeOptions, language: Language) -> Reading:
        grammar, tree, lexemes = self._prepared(derivation.tree, language)
        composer = Composer(grammar, lexemes)
        value, mood = composer.sentence(tree)
        composed = read_back(value)
        term = spelt_out(composed, grammar)
        found = Interpreter(term, grammar)
        whole, names = canonical(found.formula)
        formula, asserted = (plain(whole), strong(whole)) if has_two_forces(whole) else (whole, whole)
        if found.has_rule_about_actions and not names.keys() & found.referents.keys():
            # A rule in the simple present has always held.
            asserted = conjoin([asserted, strong(canonical(Interpreter(term, grammar, PAST).formula)[0])])
        tokens = [leaf.token for leaf in leaves(derivation.tree)]
        referents = list(found.referents.values())
        for referent in referents:
            referent.text = _written(tokens, referent.span)
            referent.name = (
                names.get(referent.name, referent.name) if referent.kind == "indefinite" else referent.name
            )
        predicates, heard = predicates_of(composed)
        unheard = [word.word for word in composer.content_words if word.source()[:2] not in heard]
        lost = list(dict.fromkeys(composer.lost + found.lost + unheard))
        act = _ACTS.get(mood, SpeechAct.ASSERTION)
        return Reading(
            formula=formula,
            mood=mood,
            act=acts.act_of(act, tree.category, lexemes) if language == "en" else act,
            language=language,
            wording=_wording(tokens),
            predicates=predicates,
            complete=derivation.complete and not lost,
            score=derivation.score,
            approximations=lost,
            referents=referents,
            parts_of_speech=_parts_of_speech(lexemes),
            postulates=list(dict.fromkeys([*found.postulates, *participles.postulates(lexemes, grammar)])),
            asserted=None if asserted is formula else asserted,
            expected=found.expected,
            kind_tense=found.survey.kind_tense(),
            comparison_classes=context.comparison_classes(lexemes),
            rendered=display.renderings(formula, options.formats) if options.formats else None,
            derivation=_shown(
                display.with_terms(tree, iter(composer.nodes)), derivation.tree, lexemes, language
            )
            if options.terms
            else None,
        )

    def _prepared(self, tree: Tree, language: Language) -> tuple[Grammar, Tree, list[Lexeme]]:
        """All that differs between languages: the templates, and how words are read in their context."""
        if language == "en":
            return self.grammar, *self._lexemes(tree)
        from syllog_semantics.japanese.normal_form import normal_form  # English starts without it

        return self.japanese, *normal_form(tree, self.japanese)

    def _lexemes(self, tree: Tree) -> tuple[Tree, list[Lexeme]]:
        words = leaves(tree)
        for repair in self._repairs:
            if (repaired := repair(tree, words)) is not tree:
                tree, words = repaired, leaves(repaired)
        lexemes = read_lexemes(words, self.grammar)
        read_values(lexemes, self.grammar)
        read_rules(lexemes, self.grammar)
        apply_phrases(lexemes, self.grammar)
        read_degrees(lexemes, self.grammar)
        tree, lexemes = collapse(tree, lexemes)
        context.read_contrasts(lexemes, self.grammar)
        context.read_connectives(lexemes, self.grammar)
        context.read_names(lexemes, self.grammar)
        context.read_named_owners(lexemes, self.grammar)
        context.read_unmarked_owners(lexemes)
        context.read_questioned(lexemes, self.grammar)
        context.read_stacked_adjectives(lexemes, self.grammar)
        context.read_one(lexemes, self.grammar)
        read_caveats(lexemes, self.grammar)
        read_unknown_words(tree, lexemes, self.grammar)
        return tree, lexemes


def _shown(derivation: TermNode, parsed: Tree, lexemes: list[Lexeme], language: Language) -> TermNode:
    if language == "en":
        return derivation
    from syllog_semantics.japanese.display import over_own_words  # English starts without it

    return over_own_words(derivation, lexemes, [leaf.token for leaf in leaves(parsed)])


def _written(tokens: list[Token], span: Span) -> str:
    text, end = "", span[0]
    for token in tokens:
        if span[0] <= token.start < token.end <= span[1]:
            text, end = text + " " * (token.start > end) + token.word, token.end
    return text


def _wording(tokens: list[Token]) -> str:
    return " ".join([token.word for token in tokens]).lower().replace("’", "'").removesuffix(" .")


def _parts_of_speech(lexemes: list[Lexeme]) -> dict[str, str]:
    found: dict[str, str] = {}
    for lexeme in lexemes:
        if letter := _PARTS_OF_SPEECH.get(lexeme.tag[:2]):
            word = symbol_for(lexeme.form if letter in "ar" else lexeme.lemma)
            if letter not in found.get(word, ""):
                found[word] = found.get(word, "") + letter
    return found
