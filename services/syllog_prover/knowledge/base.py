"""Everything that the prover knows before it sees a problem."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from syllog.models.proving import ProofOptions
from syllog_prover.kbc.model import KbcModel
from syllog_prover.knowledge import rules
from syllog_prover.knowledge.abduction import Abducer
from syllog_prover.knowledge.lexicon_file import axiom_from, read_lexicon
from syllog_prover.knowledge.links import Links
from syllog_prover.knowledge.rules import SCENE, Rule, RuleIndex
from syllog_prover.knowledge.wordnet import FOLDER, WordNetLexicon


class KnowledgeBase:
    def __init__(self, lexicons: Sequence[Path]) -> None:
        wordnet, word_files = WordNetLexicon(), sorted(FOLDER.glob("*.tsv"))
        self.wordnet = wordnet
        self.model = KbcModel.load()
        learned = [axiom for path in lexicons for axiom in read_lexicon(path, "learned")]
        bundled = [axiom for path in word_files for axiom in read_lexicon(path, "bundled")]
        self._links = Links([*learned, *bundled], wordnet)
        self._no_links = Links([], None)
        self.abducer = Abducer(self.model, self._links, wordnet)
        self._rule_files = sorted(FOLDER.glob("*.txt"))
        contents = [path.read_bytes() for path in (*lexicons, *word_files, *self._rule_files)]
        versions = [wordnet.version.encode(), self.model.version.encode()]
        self.version = hashlib.sha256(b"\0".join([*versions, *contents])).hexdigest()[:12]

    def phrases(self, options: ProofOptions) -> RuleIndex:
        if options.knowledge == "none":
            return {}
        return self._scene_phrases if options.same_scene else self._strict_phrases

    def links(self, options: ProofOptions) -> Links:
        standing = self._no_links if options.knowledge == "none" else self._links
        if not options.lexicon:
            return standing
        return Links([axiom_from(triple, "caller") for triple in options.lexicon], standing.wordnet, standing)

    @cached_property
    def _strict_rules(self) -> list[Rule]:
        return [rule for path in self._rule_files if path.stem != SCENE for rule in _read(path, "bundled")]

    @cached_property
    def _strict_phrases(self) -> RuleIndex:
        return rules.by_rarest_word(self._strict_rules)

    @cached_property
    def _scene_phrases(self) -> RuleIndex:
        return rules.by_rarest_word([*self._strict_rules, *_read(FOLDER / f"{SCENE}.txt", SCENE)])


def _read(path: Path, source: str) -> list[Rule]:
    return list(rules.read_rules(path.read_text(encoding="utf-8").splitlines(), source))
