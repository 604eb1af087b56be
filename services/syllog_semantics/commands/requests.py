"""Which stretches of a sentence are commands, however politely put, and the verb and arguments of each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import pairwise

from syllog.lexical import function_words
from syllog.lexical.morphology import lemmatise
from syllog.meaning.phrases import (
    Kind,
    Phrase,
    Role,
    Word,
    has_verb,
    words_of,
)
from syllog_semantics.commands.flattening import subordinate
from syllog_semantics.commands.roles import with_roles


class Mood(Enum):
    COMMAND = auto()
    PROHIBITION = auto()
    QUESTION = auto()
    STATEMENT = auto()
    FRAGMENT = auto()


@dataclass(frozen=True, slots=True)
class Action:
    verb: str
    head: Word
    phrases: tuple[Phrase, ...]


@dataclass
class Stretch:
    """The phrases of one main clause, while it is being read."""

    mood: Mood
    phrases: list[Phrase]
    links: set[str]  # the conjunctions, adverbs and punctuation that open it
    actions: list[Action] = field(default_factory=list)  # "start recording" is `record`, or else `start`
    subordinates: list[Phrase] = field(default_factory=list)
    topics: list[Phrase] = field(default_factory=list)  # "the red cup, bring it here"
    is_bare: bool = True  # no "could you" or the like

    @property
    def words(self) -> list[Word]:
        return words_of(self.phrases)


def _any_of(patterns: Sequence[str]) -> str:
    return "(?:(?:" + "|".join(patterns) + ") )"


_REQUESTS = _any_of(function_words.LEADS["request"]) + "{0,5}"
_BEFORE_BASE = re.compile(_REQUESTS)
_BEFORE_GERUND = re.compile(_REQUESTS + _any_of(function_words.LEADS["gerund"]))
_BEFORE_OBJECT = re.compile(_REQUESTS + _any_of(function_words.LEADS["causing"]))
_QUESTION_WORDS = ("what", "where", "when", "which", "who", "whom", "whose", "why", "how")
_AUXILIARIES = ("be", "do", "have")
_LONGEST_LEAD = 24


def read_stretches(phrases: Sequence[Phrase], asked: bool = False) -> list[Stretch]:
    """`asked` says that the sentence ends with a question mark."""
    stretches: list[Stretch] = []
    for run, governed in _with_conditions_joined(list(_runs(phrases))):
        stretch = _read(run)
        if stretches and stretch.mood is Mood.COMMAND and stretch.is_bare:
            stretch.mood = _inherited(stretches[-1], stretch, governed)
        elif asked and stretch.mood is Mood.COMMAND and stretch.is_bare:
            stretch.mood = Mood.QUESTION
        stretches.append(stretch)
    _extend_prohibitions(stretches)
    return stretches


def read_subordinate(phrase: Phrase) -> list[Action]:
    """The steps in "before loading it", "after you have scanned it" or "to get the cup", if it names any."""
    inner = [part for part in phrase.inner if part.kind is not Kind.COMMA]
    if inner and inner[0].kind is Kind.NOUN:
        if inner[0].forms != ["you"]:
            return []
        inner = inner[1:]
    actions = []
    for run, _ in _runs(inner):
        verbs = [index for index, part in enumerate(run) if part.kind is Kind.VERB]
        while (
            len(verbs) > 1
            and run[verbs[0]].head.lemma in ("have", "finish", "start")
            and verbs[1] == verbs[0] + 1
        ):
            verbs.pop(0)
        if not verbs or _is_negated(run[: verbs[0]]) or run[verbs[0]].head.lemma in ("be", "do"):
            return []
        stretch = Stretch(Mood.COMMAND, list(run), set())
        actions.append(_action(stretch, run[verbs[0]], run[verbs[0] + 1 :]))
        if stretch.subordinates:  # its own condition would be lost
            return []
    return actions


def _runs(phrases: Sequence[Phrase]) -> Iterator[tuple[list[Phrase], bool]]:
    run: list[Phrase] = []
    governed = False
    for phrase in phrases:
        if phrase.kind is not Kind.BREAK:
            run.append(phrase)
        elif has_verb(run) or any(part.kind is Kind.NOUN and len(part.words) > 1 for part in run):
            # What opens the next clause may have been hung on the end of this one.
            cut = len(run)
            while cut > 1 and (
                run[cut - 1].kind in (Kind.COMMA, Kind.CONJUNCTION)
                or run[cut - 1].form in function_words.LINKS
            ):
                cut -= 1
            yield run[:cut], governed
            run, governed = run[cut:], phrase.is_governed
    if run:
        yield run, governed


def _with_conditions_joined(runs: list[tuple[list[Phrase], bool]]) -> Iterator[tuple[list[Phrase], bool]]:
    """With no comma after it, "when the bell rings" may have been parsed as a sentence of its own."""
    pending: list[Phrase] = []
    for index, (run, governed) in enumerate(runs):
        opener, *rest = run
        is_condition = opener.kind is Kind.WORD and opener.form in function_words.CONDITIONS
        if is_condition and has_verb(rest) and rest[0].kind is Kind.NOUN and index + 1 < len(runs):
            pending.append(subordinate(opener, rest))
        else:
            yield pending + run, governed
            pending = []


def _is_negated(phrases: Sequence[Phrase]) -> bool:
    plain = (phrase for phrase in phrases if phrase.kind not in (Kind.CLAUSE, Kind.RELATIVE))
    return any(token.form in function_words.NEGATIONS for token in words_of(plain))


def _read(run: list[Phrase]) -> Stretch:
    verbs = [index for index, phrase in enumerate(run) if phrase.kind is Kind.VERB]
    opening = run[: verbs[0]] if verbs else run
    links = {phrase.form for phrase in opening if phrase.kind not in (Kind.NOUN, Kind.CLAUSE)}
    if run[-1].kind is Kind.RELATIVE and run[-1].feature == "pss" and run[0].form in ("i", "we"):
        stretch = Stretch(Mood.COMMAND, run, links, is_bare=False)
        if _read_causative(stretch, run[:-1], run[-1].inner[0], run[-1].inner[1:]):
            return stretch
    for index in reversed([index for index in verbs if index < _LONGEST_LEAD]):
        stretch = Stretch(Mood.COMMAND, run, links)
        if _read_request(stretch, index):
            return stretch
    stretch = Stretch(_other_mood(run, verbs), run, links)
    if stretch.mood is Mood.PROHIBITION:
        main = next((index for index in verbs if run[index].head.lemma not in _AUXILIARIES), verbs[-1])
        stretch.actions.append(_action(stretch, run[main], run[main + 1 :]))
    return stretch


def _read_request(stretch: Stretch, index: int) -> bool:
    """Whether what stands before this verb makes a request of it. If so, fills in the stretch."""
    verb, rest = stretch.phrases[index], stretch.phrases[index + 1 :]
    lead, fronted = _lead(stretch, stretch.phrases[:index], verb)
    said = "".join(f"{word} " for phrase in lead for word in phrase.forms)
    stretch.is_bare = not lead
    if verb.form.endswith("ing") and verb.feature != "b":
        if not _BEFORE_GERUND.fullmatch(said):
            return False
        stretch.actions.append(_action(stretch, verb, rest, fronted))
        stretch.actions.append(_action(replace(stretch, subordinates=[]), lead[-1], [verb, *rest], fronted))
        return True
    if verb.feature in ("pss", "pt"):
        return _read_causative(stretch, lead, verb, rest, fronted)
    is_base = verb.feature == "b" or (bool(lead) and verb.form == verb.head.lemma)
    if not is_base or not _BEFORE_BASE.fullmatch(said) or _is_auxiliary(verb, rest):
        return False
    if said == "do " and any(phrase.form == "you" for phrase in stretch.topics):
        return False
    stretch.actions.append(_action(stretch, verb, rest, fronted))
    return not _is_negated(fronted + stretch.topics)


def _is_auxiliary(verb: Phrase, rest: Sequence[Phrase]) -> bool:
    if verb.head.pos == "MD" or verb.form in ("do", "be", "mind"):
        return has_verb(rest) or _is_negated(rest[:1])
    return False


def _lead(stretch: Stretch, before: Sequence[Phrase], verb: Phrase) -> tuple[list[Phrase], list[Phrase]]:
    """The words that govern the verb, and the prepositional phrases that were put first."""
    first = next((index for index, phrase in enumerate(before) if _governs(phrase)), len(before))
    lead: list[Phrase] = []
    fronted: list[Phrase] = []
    opening = with_roles(before[:first])
    for position, phrase in enumerate(opening):
        is_set_off = any(later.kind is Kind.COMMA for later in opening[position:])
        if phrase.kind is Kind.CLAUSE:
            stretch.subordinates.append(phrase)
        elif phrase.relation or (phrase.kind is Kind.RELATIVE and is_set_off):
            (stretch.topics if stretch.topics and phrase.on_noun else fronted).append(phrase)
        elif phrase.kind is Kind.NOUN and phrase.role != Role.OBJECT:
            fronted.append(phrase)
        elif phrase.kind is Kind.NOUN and (is_set_off or _is_addressee(phrase, [*before[first:], verb])):
            stretch.topics.append(phrase)
        elif phrase.is_aside:
            fronted += [phrase] if phrase.form.endswith("ly") else []
        elif phrase.kind not in (Kind.COMMA, Kind.CONJUNCTION):
            lead.append(phrase)
    for phrase in before[first:]:
        if phrase.kind is Kind.CLAUSE:
            stretch.subordinates.append(phrase)
        elif phrase.is_aside and phrase.form != "so":
            stretch.links.add(phrase.form)
        elif phrase.kind is not Kind.COMMA:
            lead.append(phrase)
    return lead, fronted


def _governs(phrase: Phrase) -> bool:
    return phrase.kind is Kind.VERB or phrase.forms in (["i"], ["we"], ["you"], ["it"], ["time"])


def _is_addressee(noun: Phrase, following: Sequence[Phrase]) -> bool:
    """A singular with no determiner cannot be the subject of "open", nor of "can you"."""
    if noun.forms[0] in function_words.DETERMINERS or noun.head.pos in ("NNS", "PRP", "WP", "WDT"):
        return False
    verb = following[0]
    return verb.feature in ("b", "q") or verb.kind is Kind.NOUN


def _read_causative(
    stretch: Stretch, lead: list[Phrase], verb: Phrase, rest: Sequence[Phrase], fronted: Sequence[Phrase] = ()
) -> bool:
    """ "I want the door closed"."""
    if [phrase.form for phrase in lead[-2:]] == ["to", "be"]:
        lead = lead[:-2]
    for cut in range(1, len(lead)):
        said = "".join(f"{word} " for phrase in lead[:cut] for word in phrase.forms)
        patient = lead[cut:]
        is_perfect = lead[0].form == "have" and (lead[0].feature != "b" or patient[0].head.pos == "PRP")
        if (
            _BEFORE_OBJECT.fullmatch(said)
            and patient[0].kind is Kind.NOUN
            and not has_verb(patient)
            and not is_perfect
        ):
            stretch.actions.append(_action(stretch, verb, [*patient, *rest], fronted))
            return True
    return False


def _action(stretch: Stretch, verb: Phrase, rest: Sequence[Phrase], fronted: Sequence[Phrase] = ()) -> Action:
    lemma = verb.form if verb.feature == "b" else lemmatise(verb.form, _tag(verb))
    phrases: list[Phrase] = []
    for phrase in _with_infinitive(rest):
        if phrase.kind is Kind.VERB and phrase.feature == "ng":
            phrase = replace(phrase, kind=Kind.NOUN)
        elif phrase.kind is Kind.VERB and phrase is rest[-1]:
            phrase = replace(phrase, kind=Kind.WORD)
        if phrase.kind is not Kind.CLAUSE:
            phrases.append(phrase)
        elif phrase.relation == "if" and _takes_question(lemma, phrases):
            phrases.append(replace(phrase, relation="whether"))
        elif phrase.relation in function_words.CONDITIONS | function_words.EXPLANATIONS | {
            "without",
            "upon",
            "before",
        }:
            stretch.subordinates.append(phrase)
        else:
            phrases.append(phrase)
    arguments = with_roles(phrases)
    return Action(lemma, verb.head, (*arguments, *(replace(phrase, on_noun=False) for phrase in fronted)))


def _with_infinitive(phrases: Sequence[Phrase]) -> Sequence[Phrase]:
    """The "to take his pills" of "remind Joe to take his pills" as one phrase."""
    for index, (to, verb) in enumerate(pairwise(phrases)):
        if to.kind is Kind.WORD and to.form == "to" and verb.kind is Kind.VERB and verb.feature == "b":
            return [*phrases[:index], subordinate(to, phrases[index + 1 :])]
    return phrases


def _tag(verb: Phrase) -> str:
    if verb.form.endswith("ing") and verb.feature == "ng":
        return "VBG"
    return "VBN" if verb.feature in ("pss", "pt") else verb.head.pos


def _takes_question(verb: str, before: Sequence[Phrase]) -> bool:
    has_object = any(phrase.kind in (Kind.NOUN, Kind.COMMA) for phrase in before)
    return verb in function_words.ASKING and (
        not has_object or (verb in ("ask", "tell") and len(before) == 1)
    )


def _other_mood(run: Sequence[Phrase], verbs: Sequence[int]) -> Mood:
    content = [
        phrase for phrase in run if phrase.kind not in (Kind.COMMA, Kind.CONJUNCTION) and not phrase.is_aside
    ]
    if (
        content
        and content[0].spoken[0].form in _QUESTION_WORDS
        and not (verbs and content[0].relation == "when")
    ):
        return Mood.QUESTION
    if not verbs:
        return Mood.FRAGMENT
    lead = run[: verbs[-1]]
    subject = next((phrase for phrase in lead if phrase.kind is Kind.NOUN), None)
    is_tensed = run[verbs[0]].feature != "b" and run[verbs[0]].head.pos != "MD" and run[verbs[0]].form != "do"
    is_addressed = not subject or subject.form == "you" or run[verbs[0]].feature == "b"
    wants = any(phrase.head.lemma in function_words.DESIRING for phrase in lead) and any(
        p.form == "you" for p in lead
    )
    wants |= any(phrase.form in ("allowed", "permitted", "supposed", "rather") for phrase in lead)
    if _is_negated(lead) and (wants or (is_addressed and (not is_tensed or run[verbs[0]].feature == "ng"))):
        return Mood.PROHIBITION
    return Mood.QUESTION if run[verbs[0]].feature in ("q", "wq") else Mood.STATEMENT


def _inherited(earlier: Stretch, stretch: Stretch, governed: bool) -> Mood:
    """A bare verb may go on with what came before: "I will go there and open it"."""
    is_joined = bool(stretch.links & {"and", "or", "nor"})
    if earlier.mood is Mood.PROHIBITION:
        is_contrast = stretch.links & function_words.CONTRASTS or stretch.words[-1].form == "instead"
        runs_on = not stretch.links and earlier.phrases[-1].kind is not Kind.NOUN  # "don't you dare open it"
        goes_on = is_joined or runs_on or "then" in stretch.links
        return Mood.PROHIBITION if goes_on and not is_contrast else Mood.COMMAND
    if earlier.mood in (Mood.COMMAND, Mood.FRAGMENT):
        return Mood.COMMAND
    verbs = [phrase for phrase in earlier.phrases if phrase.kind is Kind.VERB]
    could_share = any(verb.form == verb.head.lemma and verb.head.pos != "MD" for verb in verbs)
    is_wish = any(verb.head.lemma in function_words.DESIRING for verb in verbs)
    if could_share and (is_joined or "then" in stretch.links or (governed and not is_wish)):
        return earlier.mood
    return Mood.COMMAND


def _extend_prohibitions(stretches: list[Stretch]) -> None:
    """In "don't move, lift or scan it" the comma is a list's."""
    for index, stretch in enumerate(stretches):
        if stretch.mood is not Mood.PROHIBITION:
            continue
        for end in range(index + 1, len(stretches)):
            if stretches[end].links & function_words.CONTRASTS or not stretches[end].is_bare:
                break
            if stretches[end].links & {"or", "nor"}:
                for listed in stretches[index + 1 : end + 1]:
                    listed.mood = Mood.PROHIBITION
