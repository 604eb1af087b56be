"""A condition as a sentence that `/v1/entail` can check."""

from collections.abc import Sequence

from syllog.ccg.tree import Token
from syllog_robot.matching.slots import quote
from syllog_robot.speech import words
from syllog_robot.speech.nouns import noun_of
from syllog_robot.speech.phrases import Kind, Phrase, has_verb, spelling, tokens_of
from syllog_robot.speech.references import Discourse


def guard_of(condition: Phrase, text: str, discourse: Discourse) -> str:
    """ "Unless it is locked" gives "the door is not locked"."""
    tokens = [token for token in condition.tokens if token.word not in ",.;"]
    if not has_verb(condition.inner) or condition.inner[0].form in ("pss", "ng"):  # "if empty"
        copula = [Token("it", start=-1), Token("is", "be", start=-1)]
        tokens = [*copula, *[Token("not", start=-1)] * (condition.relation == "unless"), *tokens]
    elif condition.relation == "unless":
        tokens = _negated(tokens, condition.inner)
    if not any(spelling(token) in words.WEATHER for token in tokens):
        tokens = [part for token in tokens for part in _resolved(token, discourse)]
    if spelling(tokens[-1]) in ("any", "some", "one"):  # "if there is any"
        tokens += [token for phrase in discourse.antecedent(tokens[-1]) for token in noun_of(phrase).head]
    return quote(text, tokens)


def _resolved(token: Token, discourse: Discourse) -> Sequence[Token]:
    if spelling(token) == "'s" and token.lemma == "be":
        return [Token("is", start=-1)]
    if spelling(token) not in ("it", "they", "them", "he", "she", "him"):
        return [token]
    tokens: list[Token] = []
    for phrase in discourse.antecedent(token):
        tokens += [Token("and", start=-1)] * bool(tokens) + [*phrase.tokens, *tokens_of(phrase.inner)]
    return tokens or [token]


def _negated(tokens: list[Token], phrases: Sequence[Phrase]) -> list[Token]:
    verbs = [phrase.head for phrase in phrases if phrase.kind is Kind.VERB]
    is_simple = not any(phrase.kind in (Kind.BREAK, Kind.CONJUNCTION) for phrase in phrases)
    has_quantifier = any(token.pos in ("DT", "CD", "NN") and _quantifies(token) for token in tokens)
    if (
        verbs
        and verbs[0].lemma == "be"
        and is_simple
        and not has_quantifier
        and spelling(tokens[0]) != "there"
    ):
        after = tokens.index(verbs[0]) + 1
        if tokens[after:] and tokens[after].lemma == "not":
            return tokens[:after] + tokens[after + 1 :]
        return [*tokens[:after], Token("not", start=-1), *tokens[after:]]
    return [Token("it is false that", start=-1), *tokens]


def _quantifies(token: Token) -> bool:
    word = spelling(token)
    return word.startswith(("some", "any", "every", "no")) or word in ("a", "an", "all", "each")
