"""Everything that the prover knows before it sees a problem."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from syllog.lexical.taxonomy import japanese
from syllog.lexical.taxonomy.links import Taxonomy, load_taxonomy, load_wordnet, taxonomy_version
from syllog.lexicon import read_lexicon
from syllog.models.base import Language
from syllog.models.proving import ProofOptions
from syllog_prover.blocks import VERB
from syllog_prover.kbc.model import KbcModel
from syllog_prover.knowledge import rules
from syllog_prover.knowledge.abduction import Abducer
from syllog_prover.knowledge.links import Links, links_of
from syllog_prover.knowledge.rules import SCENE, Rule, RuleIndex

FOLDER = Path(__file__).parent / "data"
CAPTIONS = FOLDER.parent.parent / "captions" / "data"


class KnowledgeBase:
    def __init__(self, lexicons: Sequence[Path], english: "KnowledgeBase | None" = None) -> None:
        """Given the English knowledge, it is that of Japanese, which adds its own words and rules."""
        language: Language = "ja" if english else "en"
        self._lexicons, self._parts = lexicons, ["", "ja"] if english else [""]
        self.wordnet = load_wordnet(language)
        self.model: KbcModel = english.model if english else KbcModel.load()
        self._taxonomy = load_taxonomy(language, lexicons)
        loose = [a for part in self._parts for a in read_lexicon(CAPTIONS / part / "links.tsv", SCENE)]
        self._scene_taxonomy = Taxonomy(loose, self.wordnet, self._taxonomy)
        self.abducer = Abducer(self.model, links_of(self._taxonomy), self.wordnet)
        files = sorted([*FOLDER.rglob("*.txt"), *CAPTIONS.rglob("*.t??")])
        versions = [taxonomy_version(lexicons).encode(), self.model.version.encode()]
        self.version = hashlib.sha256(b"".join([*versions, *map(Path.read_bytes, files)])).hexdigest()[:12]

    def warm(self) -> None:
        """Looking its words up for the first time is a third of a usual proof."""
        for word, pos in self.wordnet.common_words():
            links_of(self._taxonomy).surely_implied(word + VERB * (pos == "v"), pos)

    def about(self, words: Iterable[str]) -> "KnowledgeBase":
        """The knowledge for a problem with these words. That of Japanese is loaded when first needed."""
        return self._japanese if japanese.is_among(words) else self

    def phrases(self, options: ProofOptions) -> RuleIndex:
        if options.knowledge == "none":
            return {}
        return self._scene_phrases if options.same_scene else self._strict_phrases

    def links(self, options: ProofOptions) -> Links:
        return links_of((self._scene_taxonomy if options.same_scene else self._taxonomy).for_request(options))

    @cached_property
    def _japanese(self) -> "KnowledgeBase":
        return KnowledgeBase(self._lexicons, self)

    @cached_property
    def _strict_rules(self) -> list[Rule]:
        return [rule for part in self._parts for rule in _read(FOLDER / part / "phrases.txt", "bundled")]

    @cached_property
    def _strict_phrases(self) -> RuleIndex:
        return rules.by_rarest_word(self._strict_rules)

    @cached_property
    def _scene_phrases(self) -> RuleIndex:
        loose = [rule for part in self._parts for rule in _read(CAPTIONS / part / "phrases.txt", SCENE)]
        return rules.by_rarest_word([*self._strict_rules, *loose])


def _read(path: Path, source: str) -> list[Rule]:
    return list(rules.read_rules(path.read_text(encoding="utf-8").splitlines(), source))
