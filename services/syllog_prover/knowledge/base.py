"""Everything that the prover knows before it sees a problem."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from syllog.lexicon import axiom_from, read_lexicon
from syllog.models.proving import ProofOptions
from syllog.triples import Link
from syllog_prover.blocks import VERB
from syllog_prover.kbc.model import KbcModel
from syllog_prover.knowledge import japanese, rules
from syllog_prover.knowledge.abduction import Abducer
from syllog_prover.knowledge.links import Links
from syllog_prover.knowledge.rules import SCENE, Rule, RuleIndex
from syllog_prover.knowledge.wordnet import FOLDER, MEANT, UNMEANT, WordNetLexicon

_MOST_AXIOMS_REMEMBERED = 10_000


class KnowledgeBase:
    def __init__(self, lexicons: Sequence[Path], english: "KnowledgeBase | None" = None) -> None:
        """Given the English knowledge, it is that of Japanese, which adds its own words and rules."""
        self._lexicons, self._folders = lexicons, [FOLDER, japanese.FOLDER] if english else [FOLDER]
        wordnet = japanese.JapaneseWordNet() if english else WordNetLexicon()
        self.wordnet, word_files = wordnet, self._files("*.tsv")
        self.model: KbcModel = english.model if english else KbcModel.load()
        learned = [axiom for path in lexicons for axiom in read_lexicon(path, "learned")]
        bundled = [a for path in word_files if path.stem != SCENE for a in read_lexicon(path, "bundled")]
        loose = [a for path in word_files if path.stem == SCENE for a in read_lexicon(path, SCENE)]
        self._links = Links([*learned, *bundled], wordnet)
        self._scene_links = Links(loose, wordnet, self._links)
        self._no_links = Links([], None)
        self._remembered = lru_cache(maxsize=4)(_extended)  # a caller sends the same lexicon each time
        self.abducer = Abducer(self.model, self._links, wordnet)
        self._rule_files = self._files("*.txt")
        contents = [path.read_bytes() for path in (*lexicons, MEANT, UNMEANT, *word_files, *self._rule_files)]
        versions = [wordnet.version.encode(), self.model.version.encode(), japanese.sources()]
        self.version = hashlib.sha256(b"\0".join([*versions, *contents])).hexdigest()[:12]

    def warm(self) -> None:
        """Looking its words up for the first time is a third of a usual proof."""
        for word, pos in self.wordnet.common_words():
            self._links.surely_implied(word + VERB * (pos == "v"), pos)

    def about(self, words: Iterable[str]) -> "KnowledgeBase":
        """The knowledge for a problem with these words. That of Japanese is loaded when first needed."""
        return self._japanese if japanese.is_among(words) else self

    def phrases(self, options: ProofOptions) -> RuleIndex:
        if options.knowledge == "none":
            return {}
        return self._scene_phrases if options.same_scene else self._strict_phrases

    def links(self, options: ProofOptions) -> Links:
        standing = self._scene_links if options.same_scene else self._links
        if options.knowledge == "none":
            standing = self._no_links
        if not options.lexicon:
            return standing
        listed = tuple([(triple.head, triple.relation, triple.tail) for triple in options.lexicon])
        extend = _extended if len(listed) > _MOST_AXIOMS_REMEMBERED else self._remembered
        return extend(standing, listed)

    def _files(self, pattern: str) -> list[Path]:
        return [path for folder in self._folders for path in sorted(folder.glob(pattern))]

    @cached_property
    def _japanese(self) -> "KnowledgeBase":
        return KnowledgeBase(self._lexicons, self)

    @cached_property
    def _strict_rules(self) -> list[Rule]:
        return [rule for path in self._rule_files if path.stem != SCENE for rule in _read(path, "bundled")]

    @cached_property
    def _strict_phrases(self) -> RuleIndex:
        return rules.by_rarest_word(self._strict_rules)

    @cached_property
    def _scene_phrases(self) -> RuleIndex:
        loose = [rule for path in self._rule_files if path.stem == SCENE for rule in _read(path, SCENE)]
        return rules.by_rarest_word([*self._strict_rules, *loose])


def _extended(standing: Links, listed: tuple[Link, ...]) -> Links:
    return Links([axiom_from(link, "caller") for link in listed], standing.wordnet, standing)


def _read(path: Path, source: str) -> list[Rule]:
    return list(rules.read_rules(path.read_text(encoding="utf-8").splitlines(), source))
