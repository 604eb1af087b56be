"""Clauses in normal form. A predicate takes its case phrases in any order, then its auxiliaries, then its
subject. So scrambling changes nothing, and a negation covers everything but the subject."""

from dataclasses import replace

from syllog.ccg.category import FORWARD, Functor
from syllog.logic.terms import Lambda, atom, conjoin
from syllog.logic.times import EVER_SINCE
from syllog_semantics.japanese.arguments import (
    COMPLEMENTS,
    Arguments,
    is_linked,
    read_arguments,
    share_subject,
    subjects_of,
)
from syllog_semantics.japanese.bunsetsu import Bunsetsu
from syllog_semantics.japanese.nouns import Nouns, with_losses
from syllog_semantics.japanese.pieces import (
    GAPPED,
    NP,
    OF_ADVERB,
    OF_CLAUSE,
    OF_NOUN,
    OF_NOUN_PHRASE,
    OF_VERB,
    VP,
    Piece,
    leaf,
    marked,
    relation,
    unheard,
)
from syllog_semantics.japanese.quantities import EXISTENCE, absorb_negation, is_attribute, is_person
from syllog_semantics.japanese.words import LOST
from syllog_semantics.lexemes import Lexeme
from syllog_semantics.scales import HOST, STANDARD

PAST, PRESENT = "+past", "+present"
_MODALS = ("+can", "+must", "+must_not", "+may", "+want", "+intend", "+perhaps")
_ATTITUDES = {"@factive": "+fact", "@perceiving": "+witnessed", "@achieving": "+witnessed"}


class Clauses:
    def __init__(self) -> None:
        self.nouns = Nouns(self)
        self._tense = PRESENT  # of the clause being built, which a clause without its own takes over

    def clause(self, predicate: Bunsetsu, dropped: str = "+silent") -> Piece:
        """`dropped` stands for a subject that is not spoken."""
        share_subject(predicate)
        content = next((other for other in predicate.dependents if other.has("+that")), None)
        is_plain = all(word.mark == "+not" for word in predicate.of_kind("operator"))
        if content and is_plain and predicate.is_a("@true", "@false") and content.case in ("", "+subject"):
            is_denied = predicate.is_a("@false") != predicate.has("+not")
            if not (is_denied and predicate.is_a("@certain")):
                return self.clause(content).then("+not") if is_denied else self.clause(content)
        outer, self._tense = self._tense, self._tense_of(predicate)
        arguments = read_arguments(predicate, has_subject_gap=False)
        # A clause that comes before the subject has no share in it.
        start = arguments.subjects[0].position if arguments.subjects else predicate.position
        fronted = [o for o in predicate.dependents if is_linked(o) and subjects_of(o) and o.position < start]
        verb_phrase = self._verb_phrase(predicate, arguments, fronted)
        piece = verb_phrase.of(self._subject(predicate, arguments, dropped))
        for other in reversed(fronted):
            piece = piece.after(self.clause(other).then(self._link(other), OF_CLAUSE))
        self._tense = outer
        return piece.then("+not") if predicate.has("+not_so") else piece

    def relative(self, clause: Bunsetsu, noun: Bunsetsu) -> Piece:
        share_subject(clause)
        if clause.is_a("@resultative") and not clause.has("+progressive") and not _is_dated(clause):
            clause.remove(PAST)  # 帽子をかぶった男性 is wearing it
        own, is_verb = subjects_of(clause), clause.word.tag == "VB"
        takes_object = is_verb and not clause.with_case("+object") and not clause.has("+passive")
        is_transitive = takes_object and clause.is_a("@transitive")
        is_unrealised = (
            is_verb
            and not is_transitive
            and not clause.has(PAST, "+progressive")
            and not clause.is_a(EXISTENCE, "@takes_ga")
        )
        # Whatever the noun, ドアが開く確率 and 箱を運ぶ訓練 do not say that anything happens.
        is_content = noun.is_a("@content") or (is_unrealised and (bool(own) or noun.is_a("@verbal")))
        if (is_content and (is_verb or own)) or clause.has("+saying"):
            return self._in_present(clause).then("+content", OF_NOUN)
        if own and (is_transitive or (takes_object and clause.lacks_object)):
            return self.clause(clause).then("+object", OF_NOUN)
        if not own and is_transitive and clause.has(PAST) and not is_person(noun) and noun.word.tag == "NN":
            return self.clause(clause).then("+object", OF_NOUN)  # 昨日買ったカレー
        if own and clause.word.tag == "VB" and not clause.is_a(EXISTENCE, "@takes_ga"):
            return self.clause(clause).then("+setting", OF_NOUN)
        return self.open_clause(clause).then("+relative", OF_NOUN)

    def open_clause(self, predicate: Bunsetsu) -> Piece:
        """A clause that waits for its subject."""
        outer, self._tense = self._tense, self._tense_of(predicate)
        piece = self._verb_phrase(predicate, read_arguments(predicate, has_subject_gap=True), [])
        self._tense = outer
        return piece

    def _in_present(self, predicate: Bunsetsu) -> Piece:
        outer, self._tense = self._tense, PRESENT
        piece = self.clause(predicate)
        self._tense = outer
        return piece

    def _tense_of(self, predicate: Bunsetsu) -> str:
        if predicate.has("+command") or (predicate.word.mark == "+likewise" and predicate.has("+copula")):
            return (
                ""  # a command does not say that anything is done, and 次郎もだ has the last sentence's tense
            )
        is_timeless = predicate.is_adnominal and predicate.word.tag != "VB"
        return PAST if predicate.has(PAST) or _start(predicate) else PRESENT if is_timeless else self._tense

    def _subject(self, predicate: Bunsetsu, arguments: Arguments, dropped: str) -> Piece:
        if not arguments.subjects:
            return leaf("+silent" if arguments.voice == "+impersonal" else dropped, NP)
        *others, last = [self._argument(s, _determiner(s, predicate)) for s in arguments.subjects]
        for other in reversed(others):
            last = last.after(other.then("+together", OF_NOUN_PHRASE))
        return last

    def _argument(self, phrase: Bunsetsu, determiner: str = "+bare") -> Piece:
        if phrase.is_predicate and not phrase.is_nominal:
            return self._in_present(phrase).then("+content", NP)
        return self.nouns.phrase(phrase, determiner)

    def _verb_phrase(self, predicate: Bunsetsu, arguments: Arguments, fronted: list[Bunsetsu]) -> Piece:
        absorb_negation(predicate, next(iter(arguments.subjects), None))
        piece = self._predicate(predicate, arguments)
        raised = next((other for other in predicate.dependents if _outscopes_verb(other, arguments)), None)
        if raised:
            piece = piece.then("+gap", GAPPED)
        elif arguments.drops_object:
            piece = piece.after(leaf("+dropped_object", NP).then("+object", OF_VERB))
        elsewhere = (*arguments.subjects, arguments.possessed, raised, *fronted)
        dependents = [
            o
            for o in predicate.dependents
            if o not in elsewhere and not (o.is_adnominal and predicate.is_nominal)
        ]
        # 走って逃げない denies both, but 走っていて、逃げない only the second.
        apart = [other for other in dependents if is_linked(other) and not _is_manner(other)]
        for other in reversed([other for other in dependents if other not in apart]):
            piece = piece.after(self._dependent(other, predicate, arguments))
        if arguments.possessed:
            piece = piece.after(self.nouns.phrase(arguments.possessed).then("+possessed", OF_VERB))
        for operator in _operators(predicate):
            piece = piece.then(operator)
        is_timeless = predicate.word.tag == "JJ" and predicate.is_adnominal and self._tense == PRESENT
        if not predicate.is_nominal and not is_timeless and self._tense:
            piece = piece.then(self._tense)
        if _start(predicate) and predicate.has("+progressive"):
            piece = piece.then(PRESENT)
        if raised:
            thing = self._argument(raised, "+the" if raised.has("+topic") else "+bare")
            piece = piece.after(thing.then("+raised", Functor(VP, FORWARD, GAPPED)))
        for other in reversed(apart):
            piece = piece.after(self._dependent(other, predicate, arguments))
        return piece if predicate.is_nominal else with_losses(piece, predicate)

    def _predicate(self, predicate: Bunsetsu, arguments: Arguments) -> Piece:
        word = predicate.word
        if predicate.is_nominal:
            # It comes first, as "be" does, so that a small elephant is found to be small for an elephant.
            copula = leaf(replace(unheard("+was" if self._tense == PAST else "+is"), lemma="be"), GAPPED)
            if is_attribute(predicate) and not predicate.quantities:
                return self.nouns.attribute(predicate).then("+bare", NP).after(copula)
            return self.nouns.phrase(predicate).after(copula)
        if predicate.is_a(EXISTENCE):
            return leaf(marked(word, "+exist"), VP)
        if word.mark == "+graded":
            return leaf(marked(word, "+state"), VP).after(leaf(word, OF_VERB))
        piece = leaf(marked(word, arguments.voice or word.mark), VP)
        for part in reversed(predicate.words[:-1]):
            piece = piece.after(leaf(marked(part, "+part"), OF_VERB))
        return piece

    def _dependent(self, phrase: Bunsetsu, predicate: Bunsetsu, arguments: Arguments) -> Piece:
        if phrase.is_adnominal:
            return leaf(marked(phrase.word, LOST), OF_VERB)
        if phrase.is_predicate and phrase.has("+count_standard"):
            return self.clause(phrase).then("+count_standard", OF_VERB)
        if phrase.is_predicate and phrase.has(*COMPLEMENTS):
            return self._complement(phrase, predicate)
        if is_linked(phrase):
            return self._embedded(phrase).then(self._link(phrase), OF_VERB)
        if phrase in arguments.roles:
            return self._case_phrase(phrase, predicate, arguments)
        if phrase.is_a("@hedge"):
            return leaf(replace(phrase.word, tag="RB"), OF_VERB)
        if phrase.is_nominal and (phrase.is_a("@time") or phrase.dependents or phrase.quantities):
            return self.nouns.phrase(phrase).then(relation(phrase.word, "+at"), OF_VERB)
        piece = leaf(replace(phrase.word, tag="RB"), OF_VERB)
        if phrase.has("+not"):
            piece = leaf(replace(phrase.word, tag="RB", mark="+un"), OF_VERB)
        for other in reversed(phrase.dependents):  # とても速く
            inner = self._dependent(other, phrase, Arguments(roles={other: other.case} if other.case else {}))
            piece = piece.after(inner.then("+stacked", OF_ADVERB))
        return piece.after(leaf(LOST, OF_ADVERB)) if phrase.has(LOST) else piece

    def _case_phrase(self, phrase: Bunsetsu, predicate: Bunsetsu, arguments: Arguments) -> Piece:
        role, particle = arguments.roles[phrase], (phrase.of_kind("case") or phrase.words)[0]
        if phrase is _start(predicate):
            role = f"+{EVER_SINCE}"
        elif role == "+に" and (phrase.is_a("@time") or predicate.is_a(EXISTENCE)):
            role = "+at"
        elif role == "+until" and not phrase.is_a("@time", "@occasion"):
            role = "+to"
        elif role == "+in_front_of" and phrase.is_a("@time", "@occasion", "@verbal"):
            role = "+before"
        elif role == "+object" and arguments.voice == "+deprived":
            role = "+lost_possession"
        is_given = phrase.has("+topic") and role == "+object"
        link, last = relation(particle, role), phrase.of_kind("case")[-1:]
        if role in ("+in", "+on") and last[0].mark in ("+で", "+に") and not predicate.is_a(EXISTENCE):
            said = [atom(mark[1:], HOST, STANDARD) for mark in (role, last[0].mark)]  # 箱の中に is 箱に too
            link.relation = Lambda((HOST.name, STANDARD.name), conjoin(said))
        return self._argument(phrase, "+the" if is_given else "+bare").then(link, OF_VERB)

    def _embedded(self, predicate: Bunsetsu) -> Piece:
        share_subject(predicate)
        return self.clause(predicate) if subjects_of(predicate) else self.open_clause(predicate)

    def _complement(self, clause: Bunsetsu, verb: Bunsetsu) -> Piece:
        """What follows こと or の may be a fact. What follows と is only said or thought."""
        is_thing = clause.has("+that") and not clause.has("+whether")
        kinds = [mark for name, mark in _ATTITUDES.items() if verb.is_a(name) and is_thing]
        if clause.has("+saying") and kinds == ["+witnessed"]:
            kinds = []
        if verb.is_a("@mistaking"):
            kinds = ["+mistaken"]
        if (
            verb.is_a("@realising")
            and clause.has("+quote")
            and verb.has(PAST)
            and not verb.of_kind("operator")
        ):
            kinds = ["+fact"]
        if not subjects_of(clause) and not clause.has(PAST, "+progressive", "+copula"):  # 閉めるのを忘れた
            kinds = (
                ["+mistaken"] if verb.is_a("@omitting") and is_thing else [k for k in kinds if k != "+fact"]
            )
        if clause.has("+whether"):
            kinds = ["+whether"]
        outer = self._tense
        if kinds[:1] != ["+witnessed"] and not verb.is_a("@omitting"):
            self._tense = PRESENT
        piece = self._embedded(clause).then(kinds[0] if kinds else "+content", OF_VERB)
        self._tense = outer
        return piece

    def _link(self, clause: Bunsetsu) -> str:
        mark = next((word.mark for word in reversed(clause.of_kind("link")) if word.mark != "+and"), "+and")
        if clause.has("+only") and mark in ("+if", "+when"):
            return "+only_if"
        if mark == "+when":
            return "+and" if self._tense == PAST else "+if"
        if (
            mark == "+if"
            and self._tense == PAST
            and not (clause.has("+progressive", "+not") or clause.is_a("@state"))
        ):  # 開けたら、猫がいた
            if clause.ending in ("たら", "だら") or (clause.ending == "と" and clause.has_comma):
                return "+and"
        return "+and" if mark in ("+while", "+but") else mark


def _operators(predicate: Bunsetsu) -> list[Lexeme]:
    found = [unheard("+can")] * predicate.is_a("@potential")
    for word in predicate.of_kind("operator"):
        if word.mark == "+not" and found and found[-1].mark == "+can":
            found[-1] = marked(word, "+cannot")
        elif word.mark != "+progressive" or predicate.word.tag == "VB":
            found.append(word)
    return found


def _outscopes_verb(phrase: Bunsetsu, arguments: Arguments) -> bool:
    """Who can carry all the boxes can carry each, and who carries A and B may do so in two trips."""
    verb = phrase.head
    if verb is None or arguments.roles.get(phrase) != "+object" or phrase.is_predicate or arguments.voice:
        return False
    is_universal = any(
        word.mark in ("+every", "+both", "+any") for word in phrase.quantities
    ) and not verb.has("+not")
    is_shared = any(
        is_linked(other) and other.has("+not") and other.position > phrase.position
        for other in verb.dependents
    )
    return (
        is_universal
        or is_shared
        or phrase.has("+only")
        or any(other.is_conjunct for other in phrase.dependents)
    )


def _start(predicate: Bunsetsu) -> Bunsetsu | None:
    """The time from which it has held until now."""
    if predicate.has(PAST, "+not") or not (
        predicate.has("+progressive") or predicate.is_a(EXISTENCE, "@state")
    ):
        return None
    times = [other for other in predicate.dependents if other.is_a("@time") and other.case]
    return times[0] if [other.case for other in times] in (["+since"], ["+from"]) else None


def _is_dated(clause: Bunsetsu) -> bool:
    return any(other.is_a("@time", "@occasion") for other in clause.dependents)


def _is_manner(clause: Bunsetsu) -> bool:
    marks = {word.mark for word in clause.of_kind("link")}
    if marks & {"+before", "+after", "+purpose"}:
        return True
    is_tight = not clause.has_comma and not clause.has("+progressive") and not subjects_of(clause)
    is_under_modal = clause.head is not None and clause.head.has(*_MODALS)
    return marks <= {"+and", "+while"} and (is_tight or is_under_modal) and clause.word.tag == "VB"


def _determiner(subject: Bunsetsu, predicate: Bunsetsu) -> str:
    """A topic is something known. If its predicate holds at all times, it stands for its whole kind too."""
    if not subject.has("+topic") or (predicate.is_a(EXISTENCE) and len(predicate.dependents) == 1):
        return "+some" if predicate.is_nominal else "+bare"
    is_described = any(other.is_predicate for other in subject.dependents)
    if predicate.has(PAST) or any(other.is_a("@time") for other in predicate.dependents):
        return "+the"
    if predicate.is_nominal:
        return "+kind" if is_described or not is_attribute(predicate) else "+the"
    is_passing = predicate.has("+progressive") or predicate.is_a(EXISTENCE)
    is_rule = any(other.has("+if") for other in predicate.dependents)
    if predicate.word.tag == "JJ":
        return "+kind" if is_described or is_rule else "+the"
    return "+the" if is_passing else "+kind"
