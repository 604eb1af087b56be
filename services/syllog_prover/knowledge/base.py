"""Everything that the prover knows before it sees a problem."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path

from syllog import deadline
from syllog.lexical.taxonomy.links import load_taxonomy, load_wordnet, taxonomy_version
from syllog.models.base import Language
from syllog.models.proving import ProofOptions
from syllog_prover.abduction.phrases import PhraseAbducer
from syllog_prover.abduction.standards import Standard
from syllog_prover.abduction.words import WordAbducer
from syllog_prover.kbc.judge.model import Judge
from syllog_prover.kbc.model import KbcModel
from syllog_prover.knowledge import opposites, rules, schemas
from syllog_prover.knowledge.links import links_of
from syllog_prover.knowledge.mentions import Mentions
from syllog_prover.knowledge.rules import Rule, RuleIndex
from syllog_prover.predicates import as_verb
from syllog_prover.task import Abduction, Given, Guesser, Providers

FOLDER = Path(__file__).parent / "data"
USUAL = "usual"


class KnowledgeBase:
    """That of one language. Japanese adds its own words and rules to the English ones."""

    def __init__(self, lexicons: Sequence[Path], english: "KnowledgeBase | None" = None) -> None:
        language: Language = "ja" if english else "en"
        self._lexicons, self._subfolders = lexicons, ["", "ja"] if english else [""]
        self.wordnet = load_wordnet(language)
        self.model: KbcModel = english.model if english else KbcModel.load()
        self.taxonomy = load_taxonomy(language, lexicons)
        self.abducer = WordAbducer(self.model, self.taxonomy, self.wordnet)
        self.judge = None if english else Judge()  # it reads English only
        versions = (
            taxonomy_version(lexicons) + self.model.version + (self.judge.version if self.judge else "")
        )
        self.version = hashlib.sha256(versions.encode()).hexdigest()[:12]

    def warm(self) -> None:
        """Looking its words up for the first time is a third of a usual proof."""
        for word, pos in self.wordnet.common_words():
            links_of(self.taxonomy).surely_implied(as_verb(word) if pos == "v" else word, pos)

    def of(self, language: Language) -> "KnowledgeBase":
        return self._japanese if language == "ja" else self

    def files(self, folder: Path, name: str) -> list[Path]:
        return [folder / subfolder / name for subfolder in self._subfolders]

    @cached_property
    def rules(self) -> list[Rule]:
        outcomes = rules.read_files([FOLDER / "outcomes.txt"], USUAL)
        return [*rules.read_files(self.files(FOLDER, "phrases.txt"), "bundled"), *outcomes]

    @cached_property
    def phrases(self) -> RuleIndex:
        return rules.by_rarest_word(self.rules)

    @cached_property
    @deadline.loading()
    def _japanese(self) -> "KnowledgeBase":
        return KnowledgeBase(self._lexicons, self)


class Knowledge:
    """What one problem may draw on, at its level of knowledge."""

    #: Sources whose axioms cannot make one side of a problem clash with itself.
    weak_sources: frozenset[str] = frozenset((USUAL,))
    #: Whether "the robot did not lift the box" takes it for granted that there is a box.
    denials_presuppose = True

    def __init__(self, base: KnowledgeBase, options: ProofOptions) -> None:
        self._base = base
        self.links = links_of(base.taxonomy.for_request(options))
        self.phrases = {} if options.knowledge == "none" else base.phrases

    def instances(self, mentions: Mentions) -> Iterator[Rule]:
        """The rules for whole classes of words, spelt out for these."""
        return schemas.instances(mentions)

    def with_exclusions(
        self, mentions: Mentions, candidates: list[Rule], linked: set[str], available: set[str]
    ) -> tuple[list[Rule], list[Given]]:
        """The candidate rules to keep, and what opposites rule out. Rules reach `available` from `linked`."""
        return candidates, opposites.exclusions(mentions, available, opposites.clashes)

    def add_links(self, providers: Providers) -> None:
        """Those between predicates that are not words."""

    def guesser(self, pos: Callable[[str], str]) -> Guesser:
        return partial(self._base.abducer.guess, pos, False)

    def abduction(self, pos: Callable[[str], str]) -> Abduction | None:
        return PhraseAbducer(self._base.judge, self.standard(pos)) if self._base.judge else None

    def standard(self, pos: Callable[[str], str]) -> Standard:
        return Standard(self._base.wordnet, self._base.model, pos)
