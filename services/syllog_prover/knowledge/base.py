"""Everything that the prover knows before it sees a problem."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from syllog.models.proving import ProofOptions
from syllog_prover.knowledge import rules
from syllog_prover.knowledge.lexicon_file import axiom_from, read_lexicon
from syllog_prover.knowledge.links import Links
from syllog_prover.knowledge.theory import RuleIndex
from syllog_prover.knowledge.wordnet import FOLDER, WordNetLexicon


class KnowledgeBase:
    def __init__(self, lexicons: Sequence[Path]) -> None:
        self.wordnet = WordNetLexicon()
        learned = [axiom for path in lexicons for axiom in read_lexicon(path, "learned")]
        self._links = Links([*learned, *read_lexicon(FOLDER / "common.tsv", "bundled")], self.wordnet)
        self._no_links = Links([], None)
        self._phrases_file = FOLDER / "phrases.txt"
        contents = [path.read_bytes() for path in (*lexicons, FOLDER / "common.tsv", self._phrases_file)]
        self.version = hashlib.sha256(b"\0".join([self.wordnet.version.encode(), *contents])).hexdigest()[:12]

    @cached_property
    def _phrases(self) -> RuleIndex:
        written = rules.read_rules(self._phrases_file.read_text(encoding="utf-8").splitlines(), "bundled")
        return rules.by_first_word([*written, *rules.read_rules(self.wordnet.phrases, "wordnet")])

    def phrases(self, options: ProofOptions) -> RuleIndex:
        return {} if options.knowledge == "none" else self._phrases

    def links(self, options: ProofOptions) -> Links:
        standing = self._no_links if options.knowledge == "none" else self._links
        if not options.lexicon:
            return standing
        own = [axiom_from(triple, "caller") for triple in options.lexicon]
        return Links([*own, *standing.axioms], standing.wordnet)
