"""The one object behind `same_scene`: knowledge that suits captions of one picture."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import permutations
from pathlib import Path

from syllog import deadline
from syllog.lexical.taxonomy.links import USER_SOURCES, Step, Taxonomy
from syllog.lexicon import read_lexicon
from syllog.logic.vocabulary import PAST, PRESENT_TENSES
from syllog.models.proving import Axiom, ProofOptions
from syllog_prover.captions import compounds, schemas
from syllog_prover.captions.abduction import CaptionStandard
from syllog_prover.captions.schemas import SCENE
from syllog_prover.knowledge import opposites, rules
from syllog_prover.knowledge.base import Knowledge, KnowledgeBase
from syllog_prover.knowledge.links import links_of
from syllog_prover.knowledge.mentions import Mentions
from syllog_prover.knowledge.rules import Rule, RuleIndex
from syllog_prover.predicates import is_verb
from syllog_prover.task import Given, Guesser, Providers

FOLDER = Path(__file__).parent / "data"
_TIMELESS = Axiom(head="present", relation="synonym", tail="past", score=0.8, source=SCENE)


class CaptionKnowledge(Knowledge):
    weak_sources = Knowledge.weak_sources | {SCENE}
    denials_presuppose = False

    def __init__(self, base: KnowledgeBase, options: ProofOptions, has_merged_indefinites: bool) -> None:
        """Where two indefinites were taken to be one thing, a clash may only show that they are two."""
        super().__init__(base, options)
        self._has_merged = has_merged_indefinites
        if options.knowledge != "none":
            taxonomy, self.phrases = _loose(base)
            self.links = links_of(taxonomy.for_request(options))

    def instances(self, mentions: Mentions) -> Iterator[Rule]:
        yield from super().instances(mentions)
        if wordnet := mentions.links.wordnet:
            yield from compounds.instances(mentions, wordnet)
            yield from schemas.instances(mentions, wordnet)

    def with_exclusions(
        self, mentions: Mentions, candidates: list[Rule], linked: set[str], available: set[str]
    ) -> tuple[list[Rule], list[Given]]:
        if self._has_merged:  # a clash that takes several rules to see is then not believed
            candidates, available = [rule for rule in candidates if rule.head], linked
        return candidates, opposites.exclusions(mentions, available, self._clashes)

    def add_links(self, providers: Providers) -> None:
        for one, other in permutations([tense for tense in (*PRESENT_TENSES, PAST) if tense in providers], 2):
            providers[one].setdefault(other, (_TIMELESS,))

    def guesser(self, pos: Callable[[str], str]) -> Guesser:
        return partial(self._base.abducer.guess, pos, True)

    def standard(self, pos: Callable[[str], str]) -> CaptionStandard:
        return CaptionStandard(self._base.wordnet, self._base.model, pos, self._has_merged)

    def _clashes(self, mentions: Mentions, one: str, other: str, step: Step) -> list[str]:
        """Nobody sits and stands at once, but a picture may hold one who sits and one who stands."""
        is_one_doer = (other in mentions.stated and not self._has_merged) or step.source in USER_SOURCES
        if is_verb(one):
            return opposites.acts(mentions, one, other) if is_one_doer else []
        if not is_one_doer and self._has_merged and mentions.pos(one) != "a":
            return []
        found = opposites.clashes(mentions, one, other, step)
        if is_one_doer and (arity := mentions.stated[one]) <= 2:
            rest = ",y" * (arity - 1)
            found.append(f"{one}(e{rest}) Subj(e,x) Now(e) {other}(f{rest}) Subj(f,x) Now(f)")
        return found


@lru_cache(maxsize=4)
@deadline.loading()
def _loose(base: KnowledgeBase) -> tuple[Taxonomy, RuleIndex]:
    axioms = [axiom for path in base.files(FOLDER, "links.tsv") for axiom in read_lexicon(path, SCENE)]
    phrases = rules.read_files(base.files(FOLDER, "phrases.txt"), SCENE)
    return Taxonomy(axioms, base.wordnet, base.taxonomy, any_sense=True), rules.by_rarest_word(
        [*base.rules, *phrases]
    )
