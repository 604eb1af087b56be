"""What each clause does: ask for an action, forbid one, or neither."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import pairwise

from syllog.ccg.tree import Token
from syllog.lexical.morphology import lemmatise
from syllog_robot.speech import words
from syllog_robot.speech.phrases import Kind, Phrase, has_verb, spelling, subordinate, tokens_of
from syllog_robot.speech.roles import OBJECT, with_roles


class Mood(Enum):
    COMMAND = auto()
    PROHIBITION = auto()
    QUESTION = auto()
    STATEMENT = auto()
    FRAGMENT = auto()


@dataclass(frozen=True, slots=True)
class Action:
    verb: str
    head: Token
    phrases: tuple[Phrase, ...]


@dataclass
class Clause:
    mood: Mood
    phrases: list[Phrase]
    links: set[str]  # the conjunctions, adverbs and punctuation that open it
    actions: list[Action] = field(default_factory=list)  # "start recording" is `record`, or else `start`
    subordinates: list[Phrase] = field(default_factory=list)
    topics: list[Phrase] = field(default_factory=list)  # "the red cup, bring it here"
    is_bare: bool = True  # no "could you" or the like

    @property
    def tokens(self) -> list[Token]:
        return tokens_of(self.phrases)


def _any_of(patterns: Sequence[str]) -> str:
    return "(?:(?:" + "|".join(patterns) + ") )"


_REQUESTS = _any_of(words.LEADS["request"]) + "{0,5}"
_BEFORE_BASE = re.compile(_REQUESTS)
_BEFORE_GERUND = re.compile(_REQUESTS + _any_of(words.LEADS["gerund"]))
_BEFORE_OBJECT = re.compile(_REQUESTS + _any_of(words.LEADS["causing"]))
_QUESTION_WORDS = ("what", "where", "when", "which", "who", "whom", "whose", "why", "how")
_AUXILIARIES = ("be", "do", "have")
_LONGEST_LEAD = 24


def read_clauses(phrases: Sequence[Phrase], asked: bool = False) -> list[Clause]:
    """`asked` says that the sentence ends with a question mark."""
    clauses: list[Clause] = []
    for run, governed in _with_conditions_joined(list(_runs(phrases))):
        clause = _read(run)
        if clauses and clause.mood is Mood.COMMAND and clause.is_bare:
            clause.mood = _inherited(clauses[-1], clause, governed)
        elif asked and clause.mood is Mood.COMMAND and clause.is_bare:
            clause.mood = Mood.QUESTION
        clauses.append(clause)
    _extend_prohibitions(clauses)
    return clauses


def read_subordinate(phrase: Phrase) -> list[Clause] | None:
    """The steps in "before loading it", "after you have scanned it" or "to get the cup", if it names any."""
    inner = [part for part in phrase.inner if part.kind is not Kind.COMMA]
    if inner and inner[0].kind is Kind.NOUN:
        if inner[0].words != ["you"]:
            return None
        inner = inner[1:]
    clauses = []
    for run, _ in _runs(inner):
        verbs = [index for index, part in enumerate(run) if part.kind is Kind.VERB]
        while (
            len(verbs) > 1
            and run[verbs[0]].head.lemma in ("have", "finish", "start")
            and verbs[1] == verbs[0] + 1
        ):
            verbs.pop(0)
        if not verbs or _is_negated(run[: verbs[0]]) or run[verbs[0]].head.lemma in ("be", "do"):
            return None
        clause = Clause(Mood.COMMAND, list(run), {part.word for part in run[: verbs[0]]})
        clause.actions.append(_action(clause, run[verbs[0]], run[verbs[0] + 1 :]))
        clauses.append(clause)
    return clauses or None


def _runs(phrases: Sequence[Phrase]) -> Iterator[tuple[list[Phrase], bool]]:
    run: list[Phrase] = []
    governed = False
    for phrase in phrases:
        if phrase.kind is not Kind.BREAK:
            run.append(phrase)
        elif has_verb(run) or any(part.kind is Kind.NOUN and len(part.tokens) > 1 for part in run):
            # What opens the next clause may have been hung on the end of this one.
            cut = len(run)
            while cut > 1 and (
                run[cut - 1].kind in (Kind.COMMA, Kind.CONJUNCTION) or run[cut - 1].word in words.LINKS
            ):
                cut -= 1
            yield run[:cut], governed
            run, governed = run[cut:], phrase.governed
    if run:
        yield run, governed


def _with_conditions_joined(runs: list[tuple[list[Phrase], bool]]) -> Iterator[tuple[list[Phrase], bool]]:
    """With no comma after it, "when the bell rings" may have been parsed as a sentence of its own."""
    pending: list[Phrase] = []
    for index, (run, governed) in enumerate(runs):
        opener, *rest = run
        is_condition = opener.kind is Kind.WORD and opener.word in words.CONDITIONS
        if is_condition and has_verb(rest) and rest[0].kind is Kind.NOUN and index + 1 < len(runs):
            pending.append(subordinate(opener, rest))
        else:
            yield pending + run, governed
            pending = []


def _is_negated(phrases: Sequence[Phrase]) -> bool:
    plain = (phrase for phrase in phrases if phrase.kind not in (Kind.CLAUSE, Kind.RELATIVE))
    return any(spelling(token) in words.NEGATIONS for token in tokens_of(plain))


def is_aside(phrase: Phrase) -> bool:
    word = " ".join(phrase.words)
    is_manner = word.endswith("ly") and word not in words.HEDGES
    return phrase.kind is Kind.WORD and (word in words.ASIDES or word in words.LINKS or is_manner)


def _read(run: list[Phrase]) -> Clause:
    verbs = [index for index, phrase in enumerate(run) if phrase.kind is Kind.VERB]
    opening = run[: verbs[0]] if verbs else run
    links = {phrase.word for phrase in opening if phrase.kind not in (Kind.NOUN, Kind.CLAUSE)}
    if run[-1].kind is Kind.RELATIVE and run[-1].form == "pss" and run[0].word in ("i", "we"):
        clause = Clause(Mood.COMMAND, run, links, is_bare=False)
        if _read_causative(clause, run[:-1], run[-1].inner[0], run[-1].inner[1:]):
            return clause
    for index in reversed([index for index in verbs if index < _LONGEST_LEAD]):
        clause = Clause(Mood.COMMAND, run, links)
        if _read_request(clause, index):
            return clause
    clause = Clause(_other_mood(run, verbs), run, links)
    if clause.mood is Mood.PROHIBITION:
        main = next((index for index in verbs if run[index].head.lemma not in _AUXILIARIES), verbs[-1])
        clause.actions.append(_action(clause, run[main], run[main + 1 :]))
    return clause


def _read_request(clause: Clause, index: int) -> bool:
    """Whether what stands before this verb makes a request of it. If so, fills in the clause."""
    verb, rest = clause.phrases[index], clause.phrases[index + 1 :]
    lead, fronted = _lead(clause, clause.phrases[:index], verb)
    said = "".join(f"{word} " for phrase in lead for word in phrase.words)
    clause.is_bare = not lead
    if verb.word.endswith("ing") and verb.form != "b":
        if not _BEFORE_GERUND.fullmatch(said):
            return False
        clause.actions.append(_action(clause, verb, rest, fronted))
        clause.actions.append(_action(replace(clause, subordinates=[]), lead[-1], [verb, *rest], fronted))
        return True
    if verb.form in ("pss", "pt"):
        return _read_causative(clause, lead, verb, rest)
    is_base = verb.form == "b" or (bool(lead) and verb.word == verb.head.lemma)
    if not is_base or not _BEFORE_BASE.fullmatch(said) or _is_auxiliary(verb, rest):
        return False
    if said == "do " and any(phrase.word == "you" for phrase in clause.topics):
        return False
    clause.actions.append(_action(clause, verb, rest, fronted))
    return not _is_negated(fronted + clause.topics)


def _is_auxiliary(verb: Phrase, rest: Sequence[Phrase]) -> bool:
    if verb.head.pos == "MD" or verb.word in ("do", "be", "mind"):
        return has_verb(rest) or _is_negated(rest[:1])
    return False


def _lead(clause: Clause, before: Sequence[Phrase], verb: Phrase) -> tuple[list[Phrase], list[Phrase]]:
    """The words that govern the verb, and the prepositional phrases that were put first."""
    first = next((index for index, phrase in enumerate(before) if _governs(phrase)), len(before))
    lead: list[Phrase] = []
    fronted: list[Phrase] = []
    opening = with_roles(before[:first])
    for position, phrase in enumerate(opening):
        is_set_off = any(later.kind is Kind.COMMA for later in opening[position:])
        if phrase.kind is Kind.CLAUSE:
            clause.subordinates.append(phrase)
        elif phrase.relation or (phrase.kind is Kind.RELATIVE and is_set_off):
            (clause.topics if clause.topics and phrase.on_noun else fronted).append(phrase)
        elif phrase.kind is Kind.NOUN and phrase.role != OBJECT:
            fronted.append(phrase)
        elif phrase.kind is Kind.NOUN and (is_set_off or _is_addressee(phrase, [*before[first:], verb])):
            clause.topics.append(phrase)
        elif is_aside(phrase):
            fronted += [phrase] if phrase.word.endswith("ly") else []
        elif phrase.kind not in (Kind.COMMA, Kind.CONJUNCTION):
            lead.append(phrase)
    for phrase in before[first:]:
        if phrase.kind is Kind.CLAUSE:
            clause.subordinates.append(phrase)
        elif is_aside(phrase) and phrase.word != "so":
            clause.links.add(phrase.word)
        elif phrase.kind is not Kind.COMMA:
            lead.append(phrase)
    return lead, fronted


def _governs(phrase: Phrase) -> bool:
    return phrase.kind is Kind.VERB or phrase.words in (["i"], ["we"], ["you"], ["it"], ["time"])


def _is_addressee(noun: Phrase, following: Sequence[Phrase]) -> bool:
    """A singular with no determiner cannot be the subject of "open", nor of "can you"."""
    if noun.words[0] in words.DETERMINERS or noun.head.pos in ("NNS", "PRP", "WP", "WDT"):
        return False
    verb = following[0]
    return verb.form in ("b", "q") or verb.kind is Kind.NOUN


def _read_causative(clause: Clause, lead: list[Phrase], verb: Phrase, rest: Sequence[Phrase]) -> bool:
    """ "I want the door closed"."""
    if [phrase.word for phrase in lead[-2:]] == ["to", "be"]:
        lead = lead[:-2]
    for cut in range(1, len(lead)):
        said = "".join(f"{word} " for phrase in lead[:cut] for word in phrase.words)
        patient = lead[cut:]
        is_perfect = lead[0].word == "have" and (lead[0].form != "b" or patient[0].head.pos == "PRP")
        if (
            _BEFORE_OBJECT.fullmatch(said)
            and patient[0].kind is Kind.NOUN
            and not has_verb(patient)
            and not is_perfect
        ):
            clause.actions.append(_action(clause, verb, [*patient, *rest]))
            return True
    return False


def _action(clause: Clause, verb: Phrase, rest: Sequence[Phrase], fronted: Sequence[Phrase] = ()) -> Action:
    lemma = verb.word if verb.form == "b" else lemmatise(verb.word, _tag(verb))
    phrases: list[Phrase] = []
    for phrase in _with_infinitive(rest):
        if phrase.kind is Kind.VERB and phrase.form == "ng":
            phrase = replace(phrase, kind=Kind.NOUN)
        elif phrase.kind is Kind.VERB and phrase is rest[-1]:
            phrase = replace(phrase, kind=Kind.WORD)
        if phrase.kind is not Kind.CLAUSE:
            phrases.append(phrase)
        elif phrase.relation == "if" and _takes_question(lemma, phrases):
            phrases.append(replace(phrase, relation="whether"))
        elif phrase.relation in words.CONDITIONS | words.EXPLANATIONS | {"without", "upon"}:
            clause.subordinates.append(phrase)
        else:
            phrases.append(phrase)
    arguments = with_roles(phrases)
    return Action(lemma, verb.head, (*arguments, *(replace(phrase, on_noun=False) for phrase in fronted)))


def _with_infinitive(phrases: Sequence[Phrase]) -> Sequence[Phrase]:
    """The "to take his pills" of "remind Joe to take his pills" as one phrase."""
    for index, (to, verb) in enumerate(pairwise(phrases)):
        if to.kind is Kind.WORD and to.word == "to" and verb.kind is Kind.VERB and verb.form == "b":
            return [*phrases[:index], subordinate(to, phrases[index + 1 :])]
    return phrases


def _tag(verb: Phrase) -> str:
    if verb.word.endswith("ing") and verb.form == "ng":
        return "VBG"
    return "VBN" if verb.form in ("pss", "pt") else verb.head.pos


def _takes_question(verb: str, before: Sequence[Phrase]) -> bool:
    has_object = any(phrase.kind in (Kind.NOUN, Kind.COMMA) for phrase in before)
    return verb in words.ASKING and (not has_object or (verb in ("ask", "tell") and len(before) == 1))


def _other_mood(run: Sequence[Phrase], verbs: Sequence[int]) -> Mood:
    content = [
        phrase for phrase in run if phrase.kind not in (Kind.COMMA, Kind.CONJUNCTION) and not is_aside(phrase)
    ]
    if (
        content
        and spelling(content[0].spoken[0]) in _QUESTION_WORDS
        and not (verbs and content[0].relation == "when")
    ):
        return Mood.QUESTION
    if not verbs:
        return Mood.FRAGMENT
    lead = run[: verbs[-1]]
    subject = next((phrase for phrase in lead if phrase.kind is Kind.NOUN), None)
    is_tensed = run[verbs[0]].form != "b" and run[verbs[0]].head.pos != "MD" and run[verbs[0]].word != "do"
    is_addressed = not subject or subject.word == "you" or run[verbs[0]].form == "b"
    wants = any(phrase.head.lemma in words.DESIRING for phrase in lead) and any(p.word == "you" for p in lead)
    wants |= any(phrase.word in ("allowed", "permitted", "supposed", "rather") for phrase in lead)
    if _is_negated(lead) and (wants or (is_addressed and (not is_tensed or run[verbs[0]].form == "ng"))):
        return Mood.PROHIBITION
    return Mood.QUESTION if run[verbs[0]].form in ("q", "wq") else Mood.STATEMENT


def _inherited(earlier: Clause, clause: Clause, governed: bool) -> Mood:
    """A bare verb may go on with what came before: "I will go there and open it"."""
    is_joined = bool(clause.links & {"and", "or", "nor"})
    if earlier.mood is Mood.PROHIBITION:
        is_contrast = clause.links & words.CONTRASTS or clause.tokens[-1].word.lower() == "instead"
        runs_on = not clause.links and earlier.phrases[-1].kind is not Kind.NOUN  # "don't you dare open it"
        goes_on = is_joined or runs_on or "then" in clause.links
        return Mood.PROHIBITION if goes_on and not is_contrast else Mood.COMMAND
    if earlier.mood in (Mood.COMMAND, Mood.FRAGMENT):
        return Mood.COMMAND
    verbs = [phrase for phrase in earlier.phrases if phrase.kind is Kind.VERB]
    could_share = any(verb.word == verb.head.lemma and verb.head.pos != "MD" for verb in verbs)
    is_wish = any(verb.head.lemma in words.DESIRING for verb in verbs)
    if could_share and (is_joined or "then" in clause.links or (governed and not is_wish)):
        return earlier.mood
    return Mood.COMMAND


def _extend_prohibitions(clauses: list[Clause]) -> None:
    """In "don't move, lift or scan it" the comma is a list's."""
    for index, clause in enumerate(clauses):
        if clause.mood is not Mood.PROHIBITION:
            continue
        for end in range(index + 1, len(clauses)):
            if clauses[end].links & words.CONTRASTS or not clauses[end].is_bare:
                break
            if clauses[end].links & {"or", "nor"}:
                for listed in clauses[index + 1 : end + 1]:
                    listed.mood = Mood.PROHIBITION
