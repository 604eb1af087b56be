"""How one clause is joined to another or to a noun, as the mark of the template that joins them."""

from syllog_semantics.japanese.arguments import subjects_of
from syllog_semantics.japanese.bunsetsu import Bunsetsu
from syllog_semantics.japanese.quantities import EXISTENCE, is_person
from syllog_semantics.japanese.scope import PAST


def of_relative(clause: Bunsetsu, noun: Bunsetsu) -> str:
    """The part that the noun plays in the clause, or +content if the clause says what it is about."""
    has_subject, is_verb = bool(subjects_of(clause)), clause.word.tag == "VB"
    has_room = is_verb and not clause.with_case("+object") and not clause.has("+passive")
    lacks_object = has_room and clause.is_a("@transitive")
    is_event = is_verb and not clause.is_a(EXISTENCE, "@takes_ga")
    if clause.has("+saying") or (noun.is_a("@content") and (is_verb or has_subject)):
        return "+content"
    is_real = clause.has(PAST, "+progressive") or clause.is_a("@resultative")
    if (
        is_event and not lacks_object and not is_real and (has_subject or noun.is_a("@verbal"))
    ):  # ドアが開く音, 箱を運ぶ訓練
        return "+content"
    if has_subject and (lacks_object or (has_room and clause.lacks_object)):
        return "+object"
    if has_subject:
        return "+setting" if is_event else "+relative"
    is_thing = noun.word.tag == "NN" and not is_person(noun)
    return "+object" if lacks_object and is_thing and clause.has(PAST) else "+relative"  # 昨日買ったカレー


def of_complement(clause: Bunsetsu, verb: Bunsetsu) -> str:
    """What follows こと or の may be a fact. What follows と is only said or thought."""
    if clause.has("+whether"):
        return "+whether"
    if verb.is_a("@mistaking"):
        return "+mistaken"
    is_to_be_done = not subjects_of(clause) and not clause.has(PAST, "+progressive", "+copula")
    if not clause.has("+that"):
        has_realised = verb.is_a("@realising") and verb.has(PAST) and not verb.of_kind("operator")
        return "+fact" if has_realised and not is_to_be_done else "+content"
    if is_to_be_done and verb.is_a("@omitting"):  # 閉めるのを忘れた
        return "+omitted"
    if verb.is_a("@factive") and not is_to_be_done:
        return "+fact"
    is_done = verb.has(PAST, "+progressive")  # 確認する is an instruction or a plan
    is_witnessed = verb.is_a("@perceiving", "@achieving") and is_done and not clause.has("+saying")
    return "+witnessed" if is_witnessed else "+content"


def of_adjunct(clause: Bunsetsu, is_past: bool) -> str:
    """What is a condition before a main clause in the present may be narrative before one in the past."""
    mark = next((word.mark for word in reversed(clause.of_kind("link")) if word.mark != "+and"), "+and")
    main = clause.head or clause
    if clause.has("+only") and mark in ("+if", "+when"):
        return "+iff" if main.has("+may") else "+only_if"
    if mark in ("+and", "+while") and main.has("+may") and not subjects_of(clause):
        return "+by_way_of"  # 許可を得て入ってもよい
    if mark in ("+when", "+during"):
        return "+and" if is_past or (mark == "+during" and main.has("+progressive")) else "+if"
    is_averted = main.is_a("@forestalling") or clause.is_a("@mishap")
    if mark == "+before" and is_averted and main.word.lemma != clause.word.lemma:  # 落とす前に止まった
        return "+content"
    is_event = clause.word.tag == "VB" and not clause.has("+progressive", "+not")
    is_narrative = clause.ending in ("たら", "だら") or (clause.ending == "と" and clause.has_comma)
    if is_past and is_event and is_narrative:  # 開けたら、猫がいた
        return "+and"
    return "+and" if mark in ("+while", "+but") else mark
