"""Settles the function words whose meaning depends on what they follow, or on what their phrase modifies."""

from dataclasses import replace
from itertools import pairwise

from syllog_semantics.composition.lexemes import LOST
from syllog_semantics.japanese.arguments import subjects_of
from syllog_semantics.japanese.bunsetsu import SUBJECT, Bunsetsu, is_quantity
from syllog_semantics.japanese.pieces import marked, unheard
from syllog_semantics.japanese.quantities import EXISTENCE, is_person
from syllog_semantics.japanese.words import ADNOMINAL

_IMPERATIVE = tuple("えけげせてねべめれろよ")
_OF_PEOPLE = ("", "+subject", "+object", "+に", "+of", "+with", "+than", "+before", "+after")
_AFTER_A_CLAUSE = {"+with": "+quote", "+or": "+whether", "+from": "+because"}


def read_endings(phrases: list[Bunsetsu]) -> None:
    for phrase, following in zip(phrases, [*phrases[1:], None], strict=True):
        _read_head(phrase)
        _read_negated_noun(phrase, following)
        _read_voice_and_aspect(phrase)
        _read_mood(phrase)
        _read_link(phrase)
    for phrase, following in pairwise(phrases):
        _read_inner_subject(phrase, following)
        _read_neither(phrase, following)
        _read_instrument(phrase, following)
        if not following.is_a("@takes_case"):  # 箱と同じ色
            _read_list(phrase, _modified(following))


def _read_head(phrase: Bunsetsu) -> None:
    word, marks = phrase.word, [other.mark for other in phrase.tail]
    if word.lemma == "ない" and not word.mark:  # 箱がない
        phrase.words = [replace(word, tag="VB", classes=[EXISTENCE])]
        phrase.tail.insert(0, unheard("+not"))
    elif _is_a_ban(phrase, marks):
        phrase.words = [replace(phrase.words[0], tag="VB")]
        phrase.tail = [unheard("+passive"), marked(word, "+must_not")]
    elif phrase.is_a("@undone") and marks[:1] == ["+copula"] and not phrase.has("+past", "+not"):
        word.tag, phrase.tail[:1] = (
            "VB",
            [unheard("+progressive"), marked(phrase.tail[0], "+not"), unheard("+yet")],
        )
    elif phrase.is_a("@undone"):
        word.rename(f"未{word.lemma}", phrase.grammar)
    elif phrase.is_a("@needing") and not phrase.is_adnominal and phrase.remove("+copula"):
        word.tag = "VB"
    elif phrase.is_nominal and marks[:1] in (["+if"], ["+when"]):  # 赤なら, 空のとき
        phrase.tail.insert(0, unheard("+copula"))
    elif word.mark == "+not_one":  # 誰一人 is 誰も
        word.mark = "+any"
        phrase.tail.append(unheard("+also"))
    elif period := phrase.grammar.tables["periods"].get(word.lemma):  # 毎月 is in every month
        phrase.words = [replace(word, lemma=period, tag="NN", classes=["@time"])]
        phrase.quantities.append(unheard("+every"))
    elif word.tag == "JJ" and marks[:1] == ["+that"] and phrase.case and not subjects_of(phrase):  # 青いのを
        phrase.split_off([]).ending = "い"
        phrase.words, phrase.tail = [replace(unheard("+one"), tag="NN", mark="")], phrase.tail[1:]
    elif _is_likeness(phrase, marks):  # 楽しそうに and 滑るように are adverbs
        likeness = word.lemma + phrase.tail[0].lemma
        phrase.words, phrase.tail = (
            [
                replace(
                    word,
                    lemma=likeness,
                    tag="RBM" if word.tag == "JJ" and word.lemma.endswith("しい") else "RB",
                    classes=[],
                )
            ],
            [],
        )
    elif (
        word.tag == "NNP"
        and phrase.is_a("@also_common")
        and (phrase.dependents or phrase.case not in _OF_PEOPLE)
    ):
        word.tag = "NN"  # 高いビル
    elif word.tag == "JJ" and not word.mark and marks[:1] in (["+subject"], ["+object"], ["+of"]):
        word.tag, word.classes = "NN", [*word.classes, "@quality"]
    elif phrase.is_nominal and marks[:1] == ["+adverbial"]:
        if phrase.is_a("@quality"):
            word.tag = "JJ"
        else:
            phrase.tail[0].mark = "+に"
    elif word.tag == "RB" and marks in (["+with"], ["+に"]):  # ゆっくりと
        phrase.tail = []
    elif phrase.is_nominal and "+also" in marks[:2] and marks[marks.index("+also") + 1 :][:1] == ["+copula"]:
        end = marks.index("+copula")  # 次郎もだ, 水曜日にもだ
        phrase.split_off(phrase.tail[:end]).ends_sentence = False
        phrase.words, phrase.tail = [replace(unheard("+likewise"), tag="VB")], phrase.tail[end:]


def _is_a_ban(phrase: Bunsetsu, marks: list[str]) -> bool:
    """使用禁止だ is 使用されてはいけない."""
    *verbs, noun = phrase.words
    is_stated = marks in ([], ["+copula"]) and phrase.head is None
    return (
        is_stated and noun.lemma in ("禁止", "厳禁") and len(verbs) == 1 and "@transitive" in verbs[0].classes
    )


def _is_likeness(phrase: Bunsetsu, marks: list[str]) -> bool:
    if marks == ["+purpose"]:
        return phrase.tail[0].lemma in ("よう", "様") and not phrase.dependents
    return marks in (["+perhaps", "+adverbial"], ["+perhaps", "+に"]) and not subjects_of(phrase)


def _read_negated_noun(phrase: Bunsetsu, following: Bunsetsu | None) -> None:
    """箱ではなく皿を and 箱だけでなく皿も are lists. Elsewhere ではない denies the copula."""
    denial = next((word for word in phrase.tail if word.mark == "+is_not"), None)
    if denial is None:
        return
    if (
        phrase.ending == "なく"
        and phrase.is_nominal
        and following
        and (other := _contrasted(phrase, following))
    ):
        phrase.tail = [marked(denial, "+besides" if phrase.has("+only") else "+instead")]
        for dependent in list(phrase.dependents):
            if not dependent.is_adnominal:
                dependent.attach(other)
        phrase.category = ADNOMINAL
        phrase.attach(other)
    else:
        place = phrase.tail.index(denial)
        phrase.tail[place : place + 1] = [unheard("+copula"), marked(denial, "+not")]


def _modified(phrase: Bunsetsu) -> Bunsetsu:
    """The noun whose phrase begins here."""
    return _modified(phrase.head) if phrase.is_adnominal and phrase.head else phrase


def _contrasted(phrase: Bunsetsu, following: Bunsetsu) -> Bunsetsu | None:
    following = _modified(following)
    is_argument = following.is_nominal and not following.is_predicate
    return following if is_argument and not phrase.case and not following.has("+topic") else None


def _read_voice_and_aspect(phrase: Bunsetsu) -> None:
    has_object = bool(phrase.with_case("+object"))
    if phrase.is_a("@short_causative"):  # 走らす
        phrase.tail.insert(0, unheard("+causative"))
    for index, word in enumerate(list(phrase.tail)):
        if word.mark == "+prepared":  # ドアが開けてある
            word.mark = "+progressive"
            phrase.tail[index:index] = [] if has_object or phrase.has("+passive") else [unheard("+passive")]
        elif word.mark == "+beginning":  # who begins to run has run, but not who begins to write a book
            word.mark = "+phase" if phrase.is_a("@activity") and not has_object else "+intend"
    state = phrase.grammar.tables["states"].get(phrase.word.lemma)
    is_plain = phrase.word.tag == "VB" and not has_object and not phrase.has("+passive", "+causative")
    if (
        state
        and is_plain
        and (phrase.remove("+progressive") or (phrase.is_adnominal and phrase.remove("+past")))
    ):
        phrase.word.rename(state, phrase.grammar)
        phrase.word.tag, phrase.word.classes = "JJ", [*phrase.word.classes, "@state"]


def _read_mood(phrase: Bunsetsu) -> None:
    is_volitional = phrase.is_a("@volitional") and not phrase.has("+intend")
    if phrase.head:
        phrase.tail += [unheard(LOST)] * (is_volitional and not phrase.has("+with"))
    elif phrase.word.tag == "VB" and len(phrase.tail) == 1 and phrase.remove("+prohibition"):
        phrase.tail += [unheard("+not"), unheard("+command")]
    elif is_volitional or (
        phrase.word.tag == "VB" and phrase.ending.endswith(_IMPERATIVE) and not phrase.has("+final")
    ):
        phrase.tail.append(unheard("+command"))


def _read_link(phrase: Bunsetsu) -> None:
    is_clause = phrase.word.tag in ("VB", "JJ")
    for word in phrase.tail:
        if is_clause:
            word.mark = _AFTER_A_CLAUSE.get(word.mark, word.mark)
        is_clause = word.mark != "+that" and (is_clause or word.mark in phrase.grammar.members["auxiliary"])
        if word.mark == "+prohibition":  # anywhere but after a plain verb, な only muses
            word.mark = LOST
    head = phrase.head
    is_alongside = phrase.word.tag == "VB" and [word.mark for word in phrase.tail] in (
        [],
        ["+and"],
        ["+while"],
    )
    if (
        head
        and is_alongside
        and not phrase.is_adnominal
        and head.has("+progressive")
        and not head.has("+past")
    ):
        phrase.tail.append(unheard("+meanwhile"))  # 歌いながら歩いている
    if head is None or head.is_a("@saying"):
        return
    may_be_condition = not phrase.has("+past", "+perhaps", "+command") and not phrase.is_a("@volitional")
    if may_be_condition and phrase.category == "S/S" and phrase.remove("+quote"):
        phrase.tail.append(unheard("+if"))
    elif not head.is_a("@factive", "@asking") and (
        phrase.has_comma or head.word.tag == phrase.word.tag == "JJ"
    ):
        phrase.tail += [unheard("+or_else")] * phrase.remove("+whether")


def _read_inner_subject(phrase: Bunsetsu, following: Bunsetsu) -> None:
    """葉のない木, 髪の長い女性 and 彼は背中が広い人だ have a subject in the relative clause."""
    marks = [word.mark for word in phrase.tail]
    is_open = following.is_predicate and following.is_adnominal and not subjects_of(following)
    if not (is_open and phrase.is_nominal and phrase.head):
        return
    is_said_of_it = phrase.is_a("@feature") and not following.is_a("@transitive")
    is_genitive = marks == ["+of"] and (following.is_a(EXISTENCE, "@amount") or is_said_of_it)
    is_second = marks == ["+subject"] and phrase.head.is_nominal and phrase in subjects_of(phrase.head)[1:]
    if is_genitive or is_second:
        phrase.category = SUBJECT
        phrase.attach(following)


def _read_instrument(phrase: Bunsetsu, following: Bunsetsu) -> None:
    """In 太郎は車で東京に、花子は…, で is a case particle and not the end of a clause."""
    is_copula = phrase.is_nominal and phrase.ending == "で" and len(phrase.tail) == 1 and phrase.is_predicate
    if is_copula and not phrase.has_comma and following.has_comma and following.case in ("+に", "+object"):
        phrase.tail = [unheard("+で")]


def _read_neither(phrase: Bunsetsu, following: Bunsetsu) -> None:
    """重くも大きくもない and 赤でも青でもない deny both."""
    *before, last = [word.mark for word in phrase.tail] or [""]
    is_quality = before in (["+で"], ["+copula"]) or (phrase.word.tag == "JJ" and not before)
    if last == "+also" and is_quality and following.has("+not") and following.word.tag != "VB":
        phrase.tail = [*[unheard("+copula")] * phrase.is_nominal, unheard("+not"), unheard("+and")]
        phrase.attach(following)


def _read_list(first: Bunsetsu, second: Bunsetsu) -> None:
    """パンもチーズも and パンまたはチーズ are lists, however they were parsed."""
    if not (_is_listable(first) and _is_listable(second)) or first.is_conjunct or first.is_predicate:
        return
    marks = [word.mark for word in first.tail]
    is_thing = first.word.tag == "NN" and not is_person(first)  # which keeps no one company
    if marks[-1:] == ["+also"] and marks == [word.mark for word in second.tail]:
        first.tail = [unheard("+besides")]
    elif marks not in (["+or"], ["+and_others"]) and not (
        marks == ["+with"] and is_thing and not first.tail[0].unit
    ):
        return
    for dependent in [other for other in first.dependents if not other.is_adnominal]:
        dependent.attach(second)
    first.category = ADNOMINAL
    first.attach(second)


def _is_listable(noun: Bunsetsu) -> bool:
    is_noun = noun.is_nominal and not is_quantity(noun.word, noun.grammar)
    return is_noun and not noun.is_a("@time", "@occasion")
