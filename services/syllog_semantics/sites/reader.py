"""The way in: a rule document, a question or a command's step, and the site's vocabulary."""

from dataclasses import replace
from functools import lru_cache

from syllog.meaning import conditions as c
from syllog.meaning.norms import RuleBook, Term
from syllog.meaning.queries import May, Query, Step, Unread
from syllog.meaning.site_vocabulary import Vocabulary
from syllog.meaning.wording import amount_text
from syllog_semantics.sites import sentences
from syllog_semantics.sites.acts import Adjunct, Deed
from syllog_semantics.sites.chart import Chart
from syllog_semantics.sites.lexicon import Lexicon
from syllog_semantics.sites.measures import Comparison
from syllog_semantics.sites.noun_phrases import NounPhrase
from syllog_semantics.sites.questions import Question, proposal
from syllog_semantics.sites.rule_book import read_document
from syllog_semantics.sites.scope import Scope, TooInvolved, Unreadable
from syllog_semantics.sites.words import GRAMMAR, listed, tokenise

_ROLES = {word: role for role, words in GRAMMAR["role"].items() for word in listed(words)}


@lru_cache(maxsize=256)
def _standing_lexicon(schema: Vocabulary, terms: tuple[Term, ...]) -> Lexicon:
    return Lexicon(schema, terms)


def _lexicon(vocabulary: Vocabulary, terms: tuple[Term, ...]) -> Lexicon:
    return _standing_lexicon(replace(vocabulary, names=(), values=()), terms).seeing(vocabulary)


class SiteReader:
    """It keeps nothing of a site, so sites and threads can share one."""

    def rules(self, document: str, vocabulary: Vocabulary) -> RuleBook:
        return read_document(document, vocabulary)

    def question(self, text: str, vocabulary: Vocabulary, terms: tuple[Term, ...] = ()) -> Query:
        lexicon = _lexicon(vocabulary, terms)

        def interpret(question: Question) -> tuple[float, Query]:
            scope = Scope(lexicon)
            query = question(scope)
            return scope.cost, query

        try:
            return sentences.best(Chart(text, tokenise(text), lexicon), "question", interpret)[1]
        except (TooInvolved, RecursionError):
            return Unread(TooInvolved.PROBLEM)
        except Unreadable as error:
            return Unread(str(error))

    def step(self, step: Step, vocabulary: Vocabulary, terms: tuple[Term, ...] = ()) -> May | Unread:
        lexicon = _lexicon(vocabulary, terms)

        def thing(words: str) -> NounPhrase:
            is_noun = (
                lexicon.name_types(words) is None and words.replace(" ", "").isalpha() and words.islower()
            )
            return NounPhrase("a", words) if is_noun else NounPhrase(names=(words,))

        adjuncts = [Adjunct(_ROLES.get(word, word), thing(other)) for word, other in step.relations]
        for _, value, unit in step.amounts:
            adjuncts.append(
                Adjunct(amount=Comparison((("=", c.Quantity(value, unit, amount_text(value, unit))),)))
            )
        deed = Deed(step.verb, object=thing(step.object) if step.object else None, adjuncts=tuple(adjuncts))
        try:
            return proposal(Scope(lexicon), NounPhrase(names=(step.actor,)), deed)
        except Unreadable as error:
            return Unread(str(error))
