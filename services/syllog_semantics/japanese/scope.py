"""What stands inside a predicate's auxiliaries and what outside, and how far a topic generalises."""

from dataclasses import replace
from typing import NamedTuple

from syllog.meaning.deontic import Force
from syllog_semantics.composition.lexemes import Lexeme
from syllog_semantics.japanese.arguments import Arguments, is_linked, subjects_of
from syllog_semantics.japanese.bunsetsu import Bunsetsu
from syllog_semantics.japanese.pieces import marked, unheard
from syllog_semantics.japanese.quantities import EXISTENCE, is_attribute

PAST, PRESENT, FUTURE = "+past", "+present", "+future"
_MODALS = ("+can", "+must", "+must_not", "+may", "+want", "+intend", "+perhaps", "+unasserted")
_NORMS = {"+may": Force.PERMITTED, "+must": Force.REQUIRED, "+must_not": Force.FORBIDDEN}


class Layers(NamedTuple):
    """A predicate's dependents, by where they take scope."""

    raised: Bunsetsu | None  # an object outside the auxiliaries
    inside: list[Bunsetsu]
    outside: list[Bunsetsu]  # 走って逃げない denies both verbs, but 走っていて、逃げない only the second
    frames: list[Bunsetsu]


def layers(predicate: Bunsetsu, arguments: Arguments, fronted: list[Bunsetsu]) -> Layers:
    raised = next((other for other in predicate.dependents if _outscopes_verb(other, arguments)), None)
    found = Layers(raised, [], [], [])
    elsewhere = (arguments.subject, arguments.possessed, raised, *fronted)
    for other in predicate.dependents:
        if other in elsewhere or (other.is_adnominal and predicate.is_nominal):
            continue
        if _is_frame(other, predicate):
            found.frames.append(other)
        else:
            (found.outside if is_linked(other) and not _is_manner(other) else found.inside).append(other)
    return found


def fronted(predicate: Bunsetsu, arguments: Arguments) -> list[Bunsetsu]:
    """The clauses that come before the subject, and so have no share in it."""
    start = (arguments.subject or predicate).position
    earlier = [other for other in predicate.dependents if other.position < start]
    framed = next((other.position for other in earlier if _is_frame(other, predicate)), start)
    clauses = [other for other in earlier if is_linked(other) and subjects_of(other)]
    return [other for other in clauses if other.position < framed and not _is_under_modal(other)]


def operators(predicate: Bunsetsu) -> list[Lexeme]:
    found = [unheard("+progressive")] * predicate.has("+meanwhile") + [unheard("+can")] * predicate.is_a(
        "@potential"
    )
    for word in predicate.of_kind("operator"):
        if word.mark == "+not" and found and found[-1].mark == "+can":
            found[-1] = marked(word, "+cannot")
        elif word.mark == "+not" and predicate.has("+yet"):
            found.append(marked(word, "+not_yet"))
        elif word.mark in _NORMS:
            found.append(replace(word, mark="+norm", lemma=_NORMS[word.mark]))
        elif word.mark != "+progressive" or predicate.word.tag == "VB":
            found.append(word)
    return found


def _outscopes_verb(phrase: Bunsetsu, arguments: Arguments) -> bool:
    """Who can carry all the boxes can carry each, and who carries A and B may do so in two trips."""
    verb = phrase.head
    if verb is None or arguments.roles.get(phrase) != "+object" or phrase.is_predicate or arguments.voice:
        return False
    later = [other for other in verb.dependents if other.position > phrase.position]
    is_shared = any(is_linked(other) and other.has("+not") for other in later)
    is_universal = any(word.mark in ("+every", "+both", "+any") for word in phrase.quantities)
    is_many = is_universal or bool(phrase.conjuncts())
    return is_shared or phrase.has("+only") or (is_many and not verb.has("+not"))


def deny_each(predicate: Bunsetsu, arguments: Arguments) -> None:
    """Who did not eat A and B, or A and B too, did not eat A or B."""
    is_denied = predicate.has("+not") and not any(other.has("+nothing_but") for other in predicate.dependents)
    for phrase in arguments.roles if is_denied else ():
        if not any(member.has("+instead") for member in phrase.conjuncts()):
            for member in phrase.conjuncts():
                member.tail = [unheard("+or")]


def start_of(predicate: Bunsetsu) -> Bunsetsu | None:
    """The time from which it has held until now."""
    if predicate.has(PAST, "+not") or not (
        predicate.has("+progressive") or predicate.is_a(EXISTENCE, "@state")
    ):
        return None
    times = [other for other in predicate.dependents if other.is_a("@time") and other.case]
    return times[0] if [other.case for other in times] in (["+since"], ["+from"]) else None


def is_dated(clause: Bunsetsu) -> bool:
    return any(other.is_a("@time", "@occasion") for other in clause.dependents)


def _is_manner(clause: Bunsetsu) -> bool:
    marks = {word.mark for word in clause.of_kind("link")}
    if marks & {"+before", "+after", "+purpose"}:
        return True
    is_tight = not clause.has_comma and not clause.has("+progressive") and not subjects_of(clause)
    return _is_under_modal(clause) or (marks <= {"+and", "+while"} and is_tight and clause.word.tag == "VB")


def _is_under_modal(clause: Bunsetsu) -> bool:
    """In 開けて、入ったらしい the opening may be hearsay too, so it is not claimed."""
    is_joined = all(word.mark in ("+and", "+while") for word in clause.of_kind("link"))
    return is_joined and clause.head is not None and clause.head.has(*_MODALS)


def determiner_of(subject: Bunsetsu, predicate: Bunsetsu) -> str:
    """A topic is something known. If its predicate holds at all times, it stands for its whole kind too."""
    if not subject.has("+topic") or (predicate.is_a(EXISTENCE) and len(predicate.dependents) == 1):
        is_classed = predicate.is_nominal or any(o.is_nominal and is_linked(o) for o in predicate.dependents)
        return "+some" if is_classed else "+bare"  # a bare subject of the copula would be taken for a name
    is_described = any(other.is_predicate for other in subject.dependents)
    if predicate.has(PAST) or any(other.is_a("@time") for other in predicate.dependents):
        return "+the"
    is_rule = any(other.has("+if") for other in predicate.dependents)
    if predicate.is_nominal:
        return "+kind" if is_described or is_rule or not is_attribute(predicate) else "+the"
    is_passing = predicate.has("+progressive") or predicate.is_a(EXISTENCE)
    if predicate.word.tag == "JJ":
        return "+kind" if is_described or is_rule else "+the"
    return "+the" if is_passing else "+rule" if is_described else "+kind"


def _is_frame(phrase: Bunsetsu, predicate: Bunsetsu) -> bool:
    """Whether the rest is claimed only within it: 花子によれば, 夢の中で, たぶん, or 夜は before 暗い."""
    if phrase.case == "+according" or phrase.is_a("@hedge"):
        return True
    if phrase.is_a("@unreal") and phrase.case in ("+で", "+in", "+on"):
        return True
    is_occasion = phrase.is_a("@circumstance") or (phrase.is_a("@occasion") and phrase.has("+topic"))
    if phrase.is_a("@sometimes") or (is_occasion and not phrase.is_a("@now") and not phrase.is_predicate):
        return not predicate.has(PAST)
    is_state = (
        (predicate.word.tag != "VB" or predicate.has("+progressive"))
        and not predicate.has(PAST)
        and predicate.word.mark != "+graded"
    )
    if predicate.is_nominal and is_attribute(predicate) and phrase.case == "+に" and not phrase.is_a("@time"):
        return True  # 台車に安全だ
    is_elsewhen = _is_a_time(phrase) and not phrase.is_a("@now") and phrase.word.lemma != "today"
    if is_state and predicate.has("+passive") and phrase.case in ("+against", "+for"):
        return True  # 台車に対して開放されている
    is_limit = (is_elsewhen and not phrase.quantities) or (
        phrase.case in ("+に", "+で") and phrase.has("+topic") and not predicate.is_a("@presence")
    )
    return is_state and is_limit and phrase is not start_of(predicate) and not phrase.is_predicate


def _is_a_time(phrase: Bunsetsu) -> bool:
    """When, or how often: 3時に, 夜間, 作業中に, 毎晩."""
    kinds = phrase.grammar.kinds.get(phrase.word.lemma, ())
    is_derived = (
        phrase.is_nominal and len(phrase.word.lemma) > 2 and phrase.word.lemma.endswith(("中", "時", "後"))
    )
    is_bare = phrase.case in ("", "+に")
    return phrase.is_a("@time", "@occasion") or (
        is_bare and (is_derived or "@period" in kinds or "@recurrent" in kinds)
    )


def is_to_come(predicate: Bunsetsu) -> bool:
    return any(other.is_a("@later") or other.word.lemma == "tomorrow" for other in predicate.dependents)


def share_counts(arguments: Arguments) -> None:
    """If 太郎 and 花子 carried ten boxes, neither need have carried ten."""
    subject = arguments.subject
    if subject and not subject.quantities and any(other.has("+with") for other in subject.conjuncts()):
        for phrase in arguments.roles:
            is_counted = any(word.number is not None and word.number > 1 for word in phrase.quantities)
            phrase.tail += [unheard("+shared")] * is_counted
