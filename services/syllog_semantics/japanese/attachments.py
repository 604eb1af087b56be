"""Moves each phrase to a head that can take it, and restores what a sentence leaves out."""

from dataclasses import replace
from itertools import pairwise

from syllog_semantics.japanese.arguments import is_linked, subjects_of
from syllog_semantics.japanese.bunsetsu import Bunsetsu
from syllog_semantics.japanese.pieces import named, unheard
from syllog_semantics.japanese.quantities import is_attribute, is_person
from syllog_semantics.japanese.words import ADNOMINAL

_CASES_OF_VERBS = ("+object", "+from", "+until", "+で", "+に", "+with", "+by", "+toward")


def settle(phrases: list[Bunsetsu]) -> None:
    root = phrases[-1]
    if root.is_nominal and not root.is_predicate and subjects_of(root):
        root.tail.append(unheard("+copula"))
    for index in reversed(range(len(phrases) - 1)):
        _attach(phrases[index], phrases[index + 1 :])
    _raise_topic(phrases)
    for phrase in phrases:
        if phrase.is_predicate:
            _fill_gaps(phrase)
            _gather_conditions(phrase)
    if root.is_a("@time") and root.is_predicate:
        _date_the_present(root)


def _attach(phrase: Bunsetsu, later: list[Bunsetsu]) -> None:
    """Only a noun can be modified by の or a relative clause, and only a predicate takes a case."""
    head, *above = ancestors = phrase.ancestors()
    is_quality = phrase.word.tag == "JJ" and phrase.ending in ("て", "で") and not phrase.is_a("@state")
    if is_quality and head.is_nominal and not head.is_predicate and not phrase.has_comma:  # 軽くて木製の箱
        phrase.tail, phrase.ending = [word for word in phrase.tail if word.mark != "+and"], "い"
    if not phrase.is_adnominal:
        phrase.attach(next((other for other in ancestors if _takes(other, phrase)), ancestors[-1]))
        while phrase.case == "+according" and phrase.head and phrase.head.head and is_linked(phrase.head):
            phrase.attach(phrase.head.head)  # hearsay covers all that follows
        return
    if phrase.is_a("@colour") and later[0].is_nominal and later[0].case == "+object":  # 青い服を着た人
        head = later[0]
    elif not head.is_nominal:
        head = next((other for other in (*above[:1], *later) if other.is_nominal), head)
    # 自称 may cover all that follows, and nothing but an adverb describes 金髪 in 帽子をかぶった金髪の女性.
    is_wide = phrase.is_a("@privative", "@noncommittal")
    is_clause = phrase.word.tag == "VB" or phrase.is_a("@state")
    while head.head and head.is_adnominal and not head.is_conjunct and not phrase.is_conjunct:
        if not (is_wide or (is_clause and is_attribute(head))):
            break
        head = head.head
    phrase.attach(head)


def _takes(head: Bunsetsu, phrase: Bunsetsu) -> bool:
    """In 棚から赤い箱を取った, から cannot be the adjective's."""
    is_attributive = head.word.tag == "JJ" and head.is_adnominal and not head.word.mark
    if is_attributive and not head.is_a("@takes_case", "@takes_ga", "@state"):
        return phrase.case not in _CASES_OF_VERBS and not (phrase.case == "+subject" and is_person(phrase))
    return head.is_predicate


def _raise_topic(phrases: list[Bunsetsu]) -> None:
    """A relative clause has no topic, nor a subject where the noun fills that place."""
    root = phrases[-1]
    if subjects_of(root) or not root.is_predicate:
        return
    for phrase in phrases[:-1]:
        clause = phrase.head
        if clause and clause is not root and phrase in subjects_of(clause):
            is_relative = clause.is_adnominal and clause.head is not None and not clause.head.is_a("@content")
            if phrase.has("+topic") or (is_relative and clause.with_case("+object")):
                phrase.attach(root)
            return


def _fill_gaps(predicate: Bunsetsu) -> None:
    """太郎は箱を、花子は皿を運んだ has two clauses, and so has 太郎は学生で、花子は医者だ."""
    subjects = subjects_of(predicate)
    while len(subjects) > 1:
        first, second, *_ = subjects
        own = [other for other in predicate.dependents if first.position < other.position < second.position]
        if not own or not own[-1].case or own[-1].is_predicate or first.case != second.case:
            return
        later = [other for other in predicate.dependents if other.position > second.position]
        cases = {other.case for other in own}
        if own[-1].case in (other.case for other in later):
            earlier = [other for other in predicate.dependents if other.position <= second.position]
            contrasted = [
                other for other in later if other.case in cases or other in subjects or is_linked(other)
            ]
            clause = predicate.copy(*earlier, *contrasted)
            clause.tail = [
                word for word in clause.tail if word.mark not in clause.grammar.members["ending_a_clause"]
            ]
            clause.position = own[-1].position + 0.5
        elif own[-1].case == "+で" and len(own[-1].tail) == 1:
            clause = own.pop()
            clause.tail = [unheard("+copula")]
        else:
            return
        clause.tail.append(unheard("+and"))
        clause.has_comma, clause.ends_sentence = True, False
        for phrase in (first, *own):
            phrase.attach(clause)
        clause.attach(predicate)
        subjects.pop(0)


def _gather_conditions(predicate: Bunsetsu) -> None:
    """In 開けて、入れば the opening is part of the condition, unless it has a topic of its own."""
    for clause, following in pairwise(list(filter(is_linked, predicate.dependents))):
        is_joined = all(word.mark == "+and" for word in clause.of_kind("link"))
        has_topic = any(subject.has("+topic") for subject in subjects_of(clause))
        if is_joined and not has_topic and following.has("+if", "+when"):
            clause.attach(following)


def _date_the_present(root: Bunsetsu) -> None:
    """今日は金曜日だ, 今年は2020年だ and a bare 2020年である all say when it is."""
    for other in list(root.dependents):
        if other.is_a("@now") or other.word.lemma == "today":
            other.attach(None)
    if not root.dependents:
        Bunsetsu(root.grammar, -1, [named("today")], [unheard("+subject")]).attach(root)


def spell_out(likewise: Bunsetsu, previous: Bunsetsu) -> Bunsetsu:
    """次郎もそうした as the sentence before it, with each of its own phrases in place of the parallel one."""
    cases = {other.case for other in likewise.dependents if other not in subjects_of(likewise)} - {""}
    replaced = [other for other in previous.dependents if other.case in cases or is_linked(other)]
    twin = previous.copy(*replaced, *(subjects_of(previous) if subjects_of(likewise) else ()))
    if not likewise.has("+copula"):
        voices = [word for word in twin.tail if word.mark in ("+passive", "+causative", "+copula")]
        twin.tail = [*voices, *likewise.tail]
    for other in list(likewise.dependents):
        other.position -= likewise.position
        other.attach(twin)
    return twin


def as_modifier_of_kind(quality: Bunsetsu, kind: Bunsetsu) -> Bunsetsu:
    """力士にしては軽い is 軽い力士だ, with 軽い judged among wrestlers. Returns the adjective."""
    adjective = replace(quality, tail=[], head=None, dependents=[], ending="い", category=ADNOMINAL)
    adjective.words = [replace(quality.word, tag="JJ", classes=[*quality.word.classes, "@subsective"])]
    adjective.position, adjective.ends_sentence = kind.position - 0.5, False
    kind.attach(None)
    for other in [*kind.dependents, adjective]:
        other.attach(quality)
    quality.words = kind.words
    quality.tail = [unheard("+copula"), *(word for word in quality.tail if word.mark != "+copula")]
    return adjective
