"""When the catalogue may overrule the parser's first choice."""

from collections.abc import Sequence

from syllog.ccg.tree import Token
from syllog.lexical.morphology import is_known, lemmatise
from syllog_robot.catalogue.catalogue import Catalogue
from syllog_robot.matching.verb_routes import is_reachable
from syllog_robot.speech import words
from syllog_robot.speech.clauses import Clause, Mood
from syllog_robot.speech.phrases import Kind, Phrase, spelling

# How much less likely than the best, in log-probability, a parse may be that changes which words are verbs.
_CLOSE = 2.5
_OPENERS = words.LINKS | {",", ";", "now", "first", "just", "you", "not", "n't", "never"}
_FINITE = frozenset({"be", "have", "do", "will", "can", "must", "should", "may", "might", "would", "could"})


def mistaken_verbs(tokens: Sequence[Token], clauses: Sequence[Clause], catalogue: Catalogue) -> list[Token]:
    """Words that a skill answers to and that could begin a command, but were not read as its verb."""
    heads = {action.head.start for clause in clauses for action in clause.actions}
    heads |= {
        part.head.start for clause in clauses for one in clause.subordinates for part in _verbs(one.inner)
    }
    settled = {token.start for clause in clauses if _is_settled(clause) for token in clause.tokens}
    # Verbs that agree with a plural subject share it: "we go in, open the door and clean the floor".
    plural = [token for token in tokens if token.pos == "VBP"]
    if plural and plural[0].start in settled and plural[0].lemma not in _FINITE | words.DESIRING:
        settled |= {token.start for token in plural}
    is_conditional = spelling(tokens[0]) in words.RESTRICTIONS
    found = []
    for index, token in enumerate(tokens):
        word = spelling(token)
        if (
            token.start in heads
            or (token.start in settled and not is_conditional)
            or not is_reachable(word, catalogue)
        ):
            continue
        before = spelling(tokens[index - 1]) if index else ","
        after = spelling(tokens[index + 1]) if index + 1 < len(tokens) else ""
        is_run_on = (after in words.DETERMINERS or after in ("it", "them", "me")) and (
            is_conditional or token.pos.startswith(("NN", "JJ"))
        )
        if token.pos == "JJ" and any(one.pos in ("RB", "IN") for one in tokens[index + 1 : index + 2]):
            continue  # "close enough"
        is_noun = before in words.DETERMINERS or before in words.ROLES
        is_repeated = any(spelling(other) == word and other.pos.startswith("NN") for other in tokens[1:index])
        if (before in _OPENERS or (is_run_on and not is_noun)) and not is_repeated and after != "of":
            found.append(token)
    return found


def _verbs(phrases: Sequence[Phrase]) -> list[Phrase]:
    return [phrase for phrase in phrases if phrase.kind is Kind.VERB]


def _is_settled(clause: Clause) -> bool:
    """A clause with "is" or a past tense in it is no misread command: "clean towels are in the closet"."""
    if clause.mood not in (Mood.STATEMENT, Mood.QUESTION):
        return False
    said = [token for token in clause.tokens if spelling(token) not in _OPENERS]
    for verb in _verbs(clause.phrases):
        if verb.head.lemma in _FINITE or lemmatise(verb.word, "VBD") != verb.word:
            return True
        # Only the second word may turn out to be the object: "water plants in bed 3".
        if verb.form == "dcl" and (
            verb.head not in said[:2] or any(spelling(t) in words.DETERMINERS for t in said[2:3])
        ):
            return True
    return False


def _may_be_noun(clause: Clause) -> bool:
    """The "hook in my room" of "take it from the coat hook in my room"."""
    action = clause.actions[0]
    return (
        not clause.links and is_known(action.verb, "n") and all(phrase.relation for phrase in action.phrases)
    )


def is_plausible(
    other: Sequence[Clause], first: Sequence[Clause], suspects: Sequence[Token], doubt: float
) -> bool:
    """Another parse may move phrases about. It may not lose a prohibition, a condition or a step."""

    def verbs(clauses: Sequence[Clause], mood: Mood) -> set[int]:
        return {clause.actions[0].head.start for clause in clauses if clause.mood is mood and clause.actions}

    def hung(clauses: Sequence[Clause]) -> set[int]:
        return {one.head.start for clause in clauses for one in clause.subordinates}

    commands, suspected = verbs(other, Mood.COMMAND), {token.start for token in suspects}
    forbidden = {
        token.start for clause in first if clause.mood is Mood.PROHIBITION for token in clause.tokens
    }
    unmarked = verbs([clause for clause in other if not clause.links & {*words.CONTRASTS, ","}], Mood.COMMAND)
    if commands & verbs(first, Mood.PROHIBITION) or unmarked & forbidden or not hung(first) <= hung(other):
        return False
    if any(
        one.relation in words.RESTRICTIONS for clause in other for one in clause.subordinates
    ) and not hung(first):
        return True  # It has found the condition, so it runs nothing.
    if any(clause.mood is Mood.PROHIBITION for clause in first) and not any(
        c.mood is Mood.PROHIBITION for c in other
    ):
        return False
    gained, lost = commands - verbs(first, Mood.COMMAND), verbs(first, Mood.COMMAND) - commands
    settled = {verb.head.start for clause in first if _is_settled(clause) for verb in _verbs(clause.phrases)}
    still_verbs = {verb.head.start for clause in other for verb in _verbs(clause.phrases)}
    if not settled <= still_verbs - commands:
        return doubt <= _CLOSE and bool(verbs(first, Mood.COMMAND)) and not lost
    if not gained and lost and all(_may_be_noun(one) for one in first if verbs([one], Mood.COMMAND) & lost):
        return doubt <= 2 * _CLOSE
    if any(clause.mood is Mood.FRAGMENT for clause in first):
        return not lost or doubt <= _CLOSE or bool(gained & suspected)
    return doubt <= _CLOSE or (not lost and gained <= suspected) or (bool(gained) and gained <= suspected)
