"""Brings each quantifier to its noun. 三人の学生, 学生三人, 学生の三人 and 学生が三人 all count students."""

from dataclasses import replace

from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import LOST, SILENT, Lexeme
from syllog_semantics.japanese.bunsetsu import Bunsetsu, is_quantity
from syllog_semantics.japanese.pieces import marked, unheard
from syllog_semantics.japanese.words import ADNOMINAL

EXISTENCE = "@existence"
_GENITIVE = ("+of", "+subject")  # the parser may take の for a relative clause's subject
_OF_PEOPLE = ("誰", "だれ", "人", "員", "名")
_UNDER_NEGATION = {"+any": "+no", "+most": "+few", "+rarely": "+few"}


def gather(phrases: list[Bunsetsu], grammar: Grammar) -> list[Bunsetsu]:
    """The phrases that are left."""
    kept: list[Bunsetsu] = []
    for phrase in phrases:
        _split_prefix(phrase, grammar)
        if not is_quantity(phrase.word, grammar):
            kept.append(phrase)
            continue
        quantities = [*phrase.quantities, phrase.word]
        _read_partial_negation(phrase)
        before = kept[-1] if kept else None
        is_genitive = phrase.has("+of") and phrase.case in _GENITIVE and not phrase.is_predicate
        is_prenominal = is_genitive or phrase.word.tag == "DT"
        if phrase.word.mark == "+most" and not phrase.tail and _is_almost(phrase, before, phrases):
            phrase.words = [replace(phrase.word, mark="", tag="RB", classes=["@hedge"])]
            kept.append(phrase)
        elif before and _is_whole(before, phrase, is_prenominal):
            _end_with(before, phrase, quantities)
        elif is_prenominal and (noun := _counted(phrase, phrases)):
            noun.quantities += quantities
            _dissolve(phrase, noun)
        elif before and (second := _next_in_list(before, phrase, phrases)):  # 箱が三つと皿が二つ
            before.quantities += quantities
            before.tail, before.category = phrase.tail, ADNOMINAL
            before.attach(second)
            _dissolve(phrase, second)
        elif not phrase.case and (host := _host(phrase, kept)):
            host.quantities += quantities
            host.tail += [word for word in phrase.of_kind("focus") if word.mark != "+topic"]
            _spread(host, "+every", "+both")
            if phrase.is_predicate or not phrase.head:  # 学生は三人だ
                host.quantities[-1] = marked(phrase.word, phrase.word.mark or "+exactly")
                phrase.words = [replace(unheard("+exist"), tag="VB", classes=[EXISTENCE])]
                host.attach(phrase)
                kept.append(phrase)
            else:
                _dissolve(phrase, phrase.head)
        elif not phrase.tail and (noun := _counted(phrase, phrases)) and noun.position <= phrase.position + 1:
            noun.quantities += quantities
            _dissolve(phrase, noun)
        else:
            is_someone = phrase.word.word.endswith(_OF_PEOPLE) or phrase.is_a("@everyone")
            noun_word = replace(unheard("+person" if is_someone else "+thing"), tag="NN")
            phrase.words, phrase.quantities = [noun_word], quantities
            kept.append(phrase)
    return kept


def _end_with(noun: Bunsetsu, quantity: Bunsetsu, quantities: list[Lexeme]) -> None:
    """学生の三人が becomes one phrase, with the quantifier's particle and place."""
    for member in [other for other in quantity.dependents if other.is_conjunct]:
        member.attach(noun)
    noun.quantities += _of_a_list(noun, quantities)
    noun.tail = [word for word in noun.tail if word.mark == "+plural"] + quantity.tail
    noun.ending, noun.category = quantity.ending, quantity.category
    noun.has_comma, noun.ends_sentence = quantity.has_comma, quantity.ends_sentence
    noun.attach(quantity.head)
    _dissolve(quantity, noun)


def _read_partial_negation(quantity: Bunsetsu) -> None:
    """全員は来なかった denies only that all came."""
    verb = next((other for other in quantity.ancestors() if other.is_predicate), None)
    if verb and quantity.word.mark in ("+every", "+both") and quantity.has("+topic") and verb.remove("+not"):
        verb.tail.append(unheard("+not_so"))


def _is_almost(most: Bunsetsu, before: Bunsetsu | None, phrases: list[Bunsetsu]) -> bool:
    """Of a thing, ほとんど空だ and ほとんど動かない tell a degree. Of people they tell a share."""
    following = next((other for other in phrases if other.position > most.position), None)
    if following is None or following.is_a(EXISTENCE):
        return False
    is_graded = following.word.tag == "JJ" or is_attribute(following)
    if is_graded and following.is_adnominal:
        most.attach(following)
        return not (before and before.is_nominal and is_person(before))
    return (is_graded or following.has("+not")) and not (before and is_person(before))


def _of_a_list(whole: Bunsetsu, quantities: list[Lexeme]) -> list[Lexeme]:
    """太郎と花子のどちらか, or の一人, is one or the other."""
    conjuncts = whole.conjuncts()
    is_of_members = conjuncts and whole.has("+of", "+out_of", "+in")
    if is_of_members and (quantities[-1].mark == "+some" or quantities[-1].number == 1):
        for member in conjuncts:
            member.tail = [unheard("+or")]
        return []
    if is_of_members and whole.word.tag == "NNP" and quantities[-1].mark not in ("+both", "+every"):
        return [marked(quantities[-1], LOST)]
    return quantities


def _next_in_list(noun: Bunsetsu, quantity: Bunsetsu, phrases: list[Bunsetsu]) -> Bunsetsu | None:
    is_listed = quantity.case == "+with" or (quantity.has_comma and not quantity.tail)
    if not is_listed or noun.case not in ("+subject", "+object"):
        return None
    later = [other for other in phrases if other.position > quantity.position and not other.is_adnominal]
    return later[0] if later and later[0].is_nominal and later[0].case == noun.case else None


def _split_prefix(phrase: Bunsetsu, grammar: Grammar) -> None:
    """全 and 各 quantify the compound that they begin."""
    first = phrase.words[0]
    if len(phrase.words) > 1 and is_quantity(first, grammar):
        phrase.quantities.append(phrase.words.pop(0))
    elif first.lemma[:1] in grammar.members["loose_affix"] and first.lemma[1:] in grammar.members["doer"]:
        phrase.quantities.append(unheard("+every"))
        first.rename(first.lemma[1:], grammar)


def _is_whole(before: Bunsetsu, quantity: Bunsetsu, is_prenominal: bool) -> bool:
    """Whether `before` is the noun of 学生三人 or of 学生の三人."""
    if not before.is_nominal or before.is_predicate or quantity.word.tag == "DT":
        return False
    if before.has_comma and not before.has("+out_of"):
        return False
    marks = [word.mark for word in before.tail if word.mark != "+plural"]
    if marks == ["+topic"] and quantity.case == "+subject":  # 学生は全員が
        is_someone = quantity.word.mark in ("+some", "+any")
        return (
            before.word.tag == "NN" and not is_someone and not before.is_a("@time", "@occasion", "@adverbial")
        )
    if not marks:
        return not before.is_a("@adverbial", "@time")
    return marks in (["+of"], ["+out_of"], ["+in", "+of"]) and not is_prenominal


def _counted(quantity: Bunsetsu, phrases: list[Bunsetsu]) -> Bunsetsu | None:
    """In 三人の日本の学生 it is not Japan that is counted."""
    later = [phrase for phrase in phrases if phrase.position > quantity.position and phrase.is_nominal]
    noun = quantity.head if quantity.head and quantity.head.is_nominal else next(iter(later), None)
    while noun and noun.head and noun.head.is_nominal and _cannot_be_counted(noun, quantity):
        noun = noun.head
    return noun


def _cannot_be_counted(noun: Bunsetsu, quantity: Bunsetsu) -> bool:
    if noun.is_conjunct:
        return is_attribute(noun)
    if quantity.word.mark == "+every":  # すべての箱の蓋 are all the lids of boxes
        return noun.case == "+of" or noun.is_adnominal
    counts_people = quantity.word.word.endswith("人") or quantity.is_a("@everyone")
    is_other_kind = counts_people and noun.head is not None and is_person(noun.head) and not is_person(noun)
    return noun.case == "+of" and (noun.word.tag == "NNP" or is_attribute(noun) or is_other_kind)


def is_person(noun: Bunsetsu) -> bool:
    return noun.is_a("@doer") or noun.word.lemma.endswith(tuple(noun.grammar.members["person_ending"]))


def is_attribute(noun: Bunsetsu) -> bool:
    """Whether the noun describes, as 茶色の and 日本製の do, rather than possesses."""
    if is_nationality(noun.word) and noun.head and is_person(noun.head):
        return True
    endings = tuple(noun.grammar.members["attribute_ending"])
    return noun.is_a("@attribute", "@colour", "@quality") or noun.word.lemma.endswith(endings)


def is_nationality(word: Lexeme) -> bool:
    return len(word.lemma) > 2 and word.lemma.endswith("人")


def _host(quantity: Bunsetsu, earlier: list[Bunsetsu]) -> Bunsetsu | None:
    """The subject or object that a quantifier has floated away from."""
    verb = next((other for other in quantity.ancestors() if other.is_predicate), None)
    for host in reversed(earlier):
        is_argument = host.case in ("+subject", "+object") or (not host.case and host.has("+topic", "+also"))
        is_argument &= not _is_other_kind(host, quantity, earlier)
        if host.is_nominal and is_argument and not host.is_a("@time", "@adverbial"):
            lacks_object = (
                verb is not None
                and verb.is_a("@transitive")
                and not verb.has("+passive")
                and all(other.case != "+object" for other in verb.dependents)
            )
            is_pronoun = quantity.word.mark in ("+any", "+some")
            if host.word.tag == "NNP" or (lacks_object and is_pronoun):
                return None  # ロボットは何も運ばなかった
            return host
        if (
            not quantity.is_predicate
            and host.head is not quantity.head
            and host is earlier[-1]
            and host.is_adnominal
        ):
            return None
    return None


def _is_other_kind(host: Bunsetsu, quantity: Bunsetsu, earlier: list[Bunsetsu]) -> bool:
    """In 本を学生が三冊買った and 学生が本を三人買った the counter tells which noun is counted."""
    counter, is_someone = quantity.word.word[-1:], is_person(host) or host.word.tag == "NNP"
    if counter in host.grammar.members["counts_things"]:
        return is_someone and not host.is_a("@machine") and quantity.word.number is not None
    return counter in ("人", "名") and not is_someone and any(map(is_person, earlier))


def _dissolve(phrase: Bunsetsu, heir: Bunsetsu) -> None:
    for dependent in list(phrase.dependents):
        dependent.attach(heir if dependent.position < heir.position else heir.head or heir)
    phrase.attach(None)


def absorb_negation(predicate: Bunsetsu, subject: Bunsetsu | None) -> None:
    """誰も, 一つも and しか say with the negation what one English determiner says."""
    is_denied = predicate.has("+not")
    is_absorbed = False
    for noun in sorted(predicate.dependents, key=lambda other: other is not subject):
        for index, quantity in enumerate(noun.quantities):
            is_least = quantity.number == 1 and noun.has("+also") and is_denied
            mark = "+any" if is_least else quantity.mark
            if mark == "+any" and noun.case == "+standard":  # どの箱より重い
                noun.quantities[index] = marked(quantity, "+some" if is_denied else "+every")
            elif mark == "+any" and is_denied and noun is not subject and noun.has("+also"):
                noun.quantities[index] = marked(quantity, "+some")  # the negation covers it already
            elif mark == "+any" and not noun.has("+also"):
                noun.quantities[index] = marked(quantity, "+wh")
            elif is_denied and mark in _UNDER_NEGATION and (mark == "+any" or predicate.is_a(EXISTENCE)):
                noun.quantities[index] = marked(quantity, "+some" if is_absorbed else _UNDER_NEGATION[mark])
                is_absorbed = True
        if noun.remove("+nothing_but"):
            noun.tail.append(unheard("+only" if is_denied else LOST))
            is_absorbed |= is_denied
    if is_denied and not is_absorbed and subject and _denies_existence(predicate, subject):
        subject.quantities.append(unheard("+no"))
        is_absorbed = True
    if subject:
        _spread(subject, "+no", "+few")
    if is_absorbed:
        next(word for word in predicate.tail if word.mark == "+not").mark = SILENT


def _spread(noun: Bunsetsu, *marks: str) -> None:
    """犬と猫は一匹もいない speaks of dogs as it does of cats."""
    for member in noun.conjuncts():
        if not member.quantities and member.word.tag == "NN":
            member.quantities = [word for word in noun.quantities if word.mark in marks]


def _denies_existence(predicate: Bunsetsu, subject: Bunsetsu) -> bool:
    """倉庫に箱はない denies that there is a box, but 箱は倉庫にない speaks of one."""
    is_presence = predicate.is_a("@presence") and predicate.has("+progressive") and subject.case == "+subject"
    if not (predicate.is_a(EXISTENCE) or is_presence) or subject.word.tag != "NN" or subject.quantities:
        return False
    if any(member.word.tag != "NN" or member.quantities for member in subject.conjuncts()):
        return False
    is_placed = any(other.position > subject.position and other.case for other in predicate.dependents)
    is_pointed_at = any(other.word.mark in ("+the", "+pointing") for other in subject.dependents)
    return not is_pointed_at and (subject.case == "+subject" or not is_placed)
