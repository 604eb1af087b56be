"""Whether an utterance may be a command or an answer whose verb was left out."""

from collections.abc import Sequence
from itertools import pairwise

from syllog.lexical import function_words
from syllog.lexical.morphology import is_known
from syllog.meaning.acts import SpeechAct
from syllog.meaning.clauses import Analysis
from syllog.meaning.phrases import Kind, Phrase
from syllog_robot import vocabulary
from syllog_robot.catalogue.senses import members_for
from syllog_robot.matching.choice import Chooser
from syllog_robot.ports import Sentence

# Its parses are tried down to this much below the best log-probability.
MARGIN = 6.0
_ASKING = ("what", "whats", "which", "who", "where", "when", "why", "how", "hows", "whose")


def may_be(sentences: Sequence[Sentence], chooser: Chooser) -> bool:
    """ "Dance to the kitchen" has a verb that no skill takes. It does not ask for a dance to be brought."""
    if len(sentences) != 1:
        return False
    words, first = sentences[0].best.words, sentences[0].best.clauses[0]
    opener = words[0]
    if any(one.form == "'s" and not after.pos.startswith(("NN", "JJ")) for one, after in pairwise(words)):
        return False  # "the fryer's off"
    if opener.form in _ASKING or (first.act is SpeechAct.QUESTION and first.is_finite):
        return False
    if (
        opener.kind
        or len(words) == 1
        or opener.form == "number"
        or not (is_known(opener.form, "v") or members_for(opener.form))
    ):
        return True
    after = words[1]
    if (
        after.form
        in function_words.DETERMINERS | function_words.ANAPHORS - {"one", "ones"} | function_words.SPEAKERS
    ):
        return False
    directory = chooser.namer and chooser.namer.lookup.directory
    is_named = vocabulary.usual_noun(opener.form) in chooser.catalogue.literals or bool(
        directory and directory.has_noun(opener.form)
    )
    domains = chooser.knowledge.noun(opener.form).domains[:1]
    is_stuff = domains in (["food"], ["substance"]) and after.form in function_words.ROLES
    is_labelled = (
        after.pos == "CD"
        and domains in (["artifact"], ["location"], ["group"])
        and not members_for(opener.form)
    )
    return (
        is_named
        or is_stuff
        or is_labelled
        or after.form in ("one", "ones")
        or opener.pos in ("NNS", "IN", "RB")
    )


def is_verbless(analysis: Analysis) -> bool:
    """Whether the reading has found no verb of the speaker's in its first clause."""
    first = analysis.clauses[0]
    if not first.is_command or first.predications[0].verb:
        return False
    return all(map(_is_argument, first.predications[0].phrases))


def _is_argument(phrase: Phrase) -> bool:
    if phrase.kind is Kind.RELATIVE:
        return phrase.forms[0] in ("that", "which", "who")
    has_verb = any(
        word.pos in ("VBZ", "VBD", "VBP", "MD") and word.lemma in _AUXILIARIES for word in phrase.words
    )
    return phrase.kind not in (Kind.VERB, Kind.CLAUSE) and not has_verb


_AUXILIARIES = ("be", "have", "do", "will", "can", "may", "must", "should", "would", "could", "need", "go")


def is_plain(analysis: Analysis) -> bool:
    """One clause with no condition or time of its own."""
    first, *others = analysis.clauses
    phrases = first.predications[0].phrases
    is_restricted = any(
        word.form in function_words.RESTRICTIONS for phrase in phrases for word in phrase.spoken
    )
    return not others and not first.subordinates and not is_restricted and not first.predications[0].is_denied
