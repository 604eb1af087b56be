"""Which phrase is a predicate's subject, and what part each of the others plays."""

from dataclasses import dataclass, field, replace

from syllog_semantics.japanese.bunsetsu import OBJECT, SUBJECT, Bunsetsu
from syllog_semantics.japanese.pieces import unheard
from syllog_semantics.japanese.quantities import EXISTENCE

COMPLEMENTS = ("+that", "+quote", "+whether")
_VOICES = ("+passive", "+causative", "+favour")


@dataclass
class Arguments:
    subject: Bunsetsu | None = None
    possessed: Bunsetsu | None = None  # 鼻 in 象は鼻が長い
    roles: dict[Bunsetsu, str] = field(default_factory=dict)
    voice: str = ""
    drops_object: bool = False  # it is something already mentioned


def is_linked(phrase: Bunsetsu) -> bool:
    """Whether it is a clause joined to its head, rather than an argument, an adverb or a relative clause."""
    if not phrase.is_predicate or phrase.is_adnominal or phrase.case or phrase.has(*COMPLEMENTS):
        return False
    if phrase.word.tag == "VB" or phrase.of_kind("link"):
        return True
    if phrase.is_nominal or phrase.ending == "で" or phrase.is_a("@state") or subjects_of(phrase):
        return True
    return phrase.has_comma and not phrase.has("+adverbial")


def subjects_of(predicate: Bunsetsu) -> list[Bunsetsu]:
    return [other for other in predicate.dependents if other.case == "+subject" or _is_topic(other)]


def _is_topic(phrase: Bunsetsu) -> bool:
    if phrase.case or not phrase.is_nominal or phrase.is_predicate or phrase.is_adnominal:
        return False
    if phrase.is_a("@time", "@occasion"):
        return False
    return bool(phrase.of_kind("focus") or phrase.quantities) or phrase.category in (SUBJECT, OBJECT)


def share_subject(predicate: Bunsetsu) -> None:
    """A subject that two linked clauses share belongs to the last, and each other subject to its own."""
    linked = [other for other in predicate.dependents if is_linked(other)]
    for clause in linked:
        share_subject(clause)
    own = subjects_of(predicate)
    for clause in linked:
        theirs = subjects_of(clause)
        keeps_its_own = clause.has("+if", "+because", "+when", "+before", "+after", "+during")
        if not own and theirs and (theirs[0].has("+topic") or not keeps_its_own):
            theirs[0].attach(predicate)
            return
        if len(own) > 1 and not theirs and own[0].position < clause.position < own[-1].position:
            own.pop(0).attach(clause)


def share_object(predicate: Bunsetsu) -> None:
    """In 皿を洗って置いた the object is the first verb's, and in 皿を割らずに置いた the second's."""
    for clause in filter(is_linked, predicate.dependents):
        own, theirs = predicate.with_case("+object"), clause.with_case("+object")
        if subjects_of(clause) or any(word.mark not in ("+and", "+while") for word in clause.of_kind("link")):
            continue
        if clause.is_a("@manner_verb") or (clause.has("+not") and _lacks_object(predicate)):
            if theirs and not own and not clause.has_comma and not clause.has("+progressive"):
                theirs[0].attach(predicate)
        elif own and own[0].position < clause.position and _lacks_object(clause):
            own[0].attach(clause)


def _lacks_object(verb: Bunsetsu) -> bool:
    is_taken = any(other.case == "+object" or other.has(*COMPLEMENTS) for other in verb.dependents)
    return verb.word.tag == "VB" and verb.is_a("@transitive") and not is_taken and not verb.has(*_VOICES)


def _drops_object(verb: Bunsetsu, found: Arguments) -> bool:
    """A relative clause lacks its object for another reason, and one may just eat or read."""
    if not _lacks_object(verb) or "+object" in found.roles.values() or verb.has("+count_standard"):
        return False
    neighbours = [*verb.dependents, *verb.ancestors()[:1]]
    if any(
        other.is_predicate and other.with_case("+object") for other in neighbours if _is_earlier(other, verb)
    ):
        return True
    return not verb.is_a("@self_sufficient") and not any(
        other.is_adnominal for other in (verb, *verb.ancestors())
    )


def _is_earlier(clause: Bunsetsu, verb: Bunsetsu) -> bool:
    is_joined = is_linked(clause) if clause.head is verb else is_linked(verb)
    return is_joined and any(other.position < verb.position for other in clause.with_case("+object"))


def read_arguments(predicate: Bunsetsu, has_subject_gap: bool) -> Arguments:
    share_object(predicate)
    found = Arguments()
    roles = found.roles
    for other in predicate.dependents:
        if other.case and not other.is_adnominal:
            roles[other] = other.case
    candidates = subjects_of(predicate)
    if predicate.is_a("@needing") and (needer := _first(roles, "+に")):  # R1には電池が必要だ
        candidates.insert(0, needer)
    if predicate.is_a("@needing") and candidates and "+object" not in roles.values():
        roles[candidates.pop()] = "+object"
    is_active = predicate.word.tag == "VB" and not predicate.has("+passive") and not predicate.is_a(EXISTENCE)
    for topic in [other for other in candidates if not other.case]:
        is_one_of_two = len(candidates) + has_subject_gap > 1 and predicate.is_a("@transitive")
        may_be_object = predicate.is_a("@transitive") or len(candidates) + has_subject_gap > 1
        is_object = (topic.category == OBJECT and may_be_object) or (
            is_one_of_two and _is_the_object(topic, candidates)
        )
        if is_active and is_object and "+object" not in roles.values():
            roles[topic] = "+object"
            candidates.remove(topic)
    if candidates and not has_subject_gap:
        found.subject = candidates.pop(0)
    for inner in candidates:
        takes_object = predicate.is_a("@takes_ga", "@potential") or predicate.has("+can", "+want")
        if takes_object and "+object" not in roles.values():
            roles[inner] = "+object"
        elif (
            found.possessed is None
            and inner.word.tag == "NN"
            and not (inner.has("+topic") and is_active and roles)
        ):
            found.possessed = inner
        else:
            roles[inner] = "+lost"
    for subject in filter(None, (found.subject, found.possessed)):
        roles.pop(subject, None)
    _read_voice(predicate, found)
    found.drops_object = _drops_object(predicate, found)
    _read_light_verb(predicate, found)
    return found


def _is_the_object(topic: Bunsetsu, candidates: list[Bunsetsu]) -> bool:
    """In 箱はロボットが運んだ the topic is, and in ロボットは箱は運んだ the second of the two."""
    return any(other.case for other in candidates) or topic is candidates[-1]


def _first(roles: dict[Bunsetsu, str], *cases: str) -> Bunsetsu | None:
    for case in cases:
        fitting = [
            phrase for phrase, role in roles.items() if role == case and not phrase.is_a("@time", "@occasion")
        ]
        if fitting:
            return max(fitting, key=lambda phrase: phrase.is_a("@doer") or phrase.word.tag != "NN")
    return None


def _read_voice(predicate: Bunsetsu, found: Arguments) -> None:
    roles = found.roles
    voices = [word for word in predicate.tail if word.mark in _VOICES]
    marks = [word.mark for word in voices]
    has_object = "+object" in roles.values()
    doer = None
    if marks == ["+passive"]:
        doer = _first(roles, "+by", *["+from"] * predicate.is_a("@giving"))
        place = _first(roles, "+に")
        if not doer and place and not (predicate.is_a("@placing") and not place.is_a("@doer")):
            doer = place
        is_timeless = predicate.has("+not") or not predicate.has("+past")
        if (
            has_object
            and not doer
            and is_timeless
            and not predicate.has("+progressive")
            and voices[0].lemma == "られる"
        ):
            voices[0].mark = "+can"
        elif has_object:
            found.voice = "+receiving" if predicate.is_a("@giving", "@applying") else "+deprived"
        else:
            found.voice = "+suffering" if predicate.is_a("@intransitive") else "+passive"
    elif marks in (["+causative"], ["+favour"]):
        found.voice = "+causative"
        doer = _first(roles, "+に") if has_object or marks == ["+favour"] else None
        doer = doer or _first(roles, "+object" if not predicate.is_a("@transitive") else "", "+に")
    elif marks == ["+causative", "+passive"]:  # who is made to run runs
        found.voice = "+forced"
        if causer := _first(roles, "+by", "+に"):
            roles[causer] = "+causer"
    elif marks:
        predicate.tail.append(replace(voices[-1], mark="+lost"))
    if doer:
        roles[doer] = "+agent"
    has_patient = has_object or found.voice == "+passive"
    if predicate.is_a("@takes_ni") and not has_patient and (patient := _first(roles, "+に")):
        roles[patient] = "+object"


def _read_light_verb(predicate: Bunsetsu, found: Arguments) -> None:
    """掃除をする is 掃除する, and 薄切りにする is 薄切りする."""
    if not predicate.is_a("@light") or predicate.word.mark:
        return
    result = _first(found.roles, "+に")
    act = result if result and result.is_a("@verbal") and predicate.word.lemma == "する" else None
    act = act or _first(found.roles, "+object")
    if found.voice == "+passive" and not act:
        act = found.subject
    if not act or act.word.tag != "NN" or act.word.mark or act.is_predicate:
        return
    if act.is_a("@feature") and act in found.roles and not found.possessed:  # 青い目をしている is 目がある
        predicate.word.rename("ある", act.grammar)
        predicate.remove("+progressive")
        found.possessed = act
        del found.roles[act]
    elif act.is_a("@worn"):
        predicate.word.rename("身に付ける", act.grammar)
    elif not (result and act is not result and act.is_a("@doer")):
        _incorporate(act, predicate, found)


def _incorporate(act: Bunsetsu, predicate: Bunsetsu, found: Arguments) -> None:
    """The noun becomes the verb. It stays its object too, if more is said of it."""
    predicate.words = [*act.words[:-1], replace(act.word, tag="VB")]
    if (
        not act.dependents
        and all(quantity.mark == "+some" for quantity in act.quantities)
        and not act.has("+only")
    ):
        act.words, act.quantities = [replace(unheard("+silent"), tag="NNP")], []
        act.attach(None)
        found.roles.pop(act, None)
        if act is found.subject:
            found.subject, found.voice = None, "+impersonal"
