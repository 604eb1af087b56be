"""Clauses in normal form. A predicate takes its case phrases in any order, then its auxiliaries, then its
subject. So scrambling changes nothing, and a negation covers everything but the subject."""

from dataclasses import replace

from syllog_semantics.japanese.arguments import Arguments, is_linked, read_arguments, share_subject, subjects_of
from syllog_semantics.japanese.bunsetsu import Bunsetsu
from syllog_semantics.japanese.nouns import Nouns, with_losses
from syllog_semantics.japanese.pieces import (
    NP,
    OF_ADVERB,
    OF_CLAUSE,
    OF_NOUN,
    OF_NOUN_PHRASE,
    OF_VERB,
    VP,
    Piece,
    S,
    leaf,
    marked,
    relation,
)
from syllog_semantics.japanese.quantities import EXISTENCE, absorb_negation, is_attribute, is_person
from syllog_semantics.japanese.words import LOST

PAST, PRESENT = "+past", "+present"
_COMPLEMENTS = ("+that", "+quote", "+whether")
_ATTITUDES = {"@factive": "+fact", "@perceiving": "+witnessed", "@achieving": "+witnessed"}


class Clauses:
    def __init__(self) -> None:
        self.nouns = Nouns(self)
        self._tense = PRESENT  # of the clause being built, which a clause without its own takes over

    def clause(self, predicate: Bunsetsu, dropped: str = "+silent") -> Piece:
        """`dropped` stands for a subject that is not spoken."""
        share_subject(predicate)
        content = next((other for other in predicate.dependents if other.has("+that")), None)
        if content and predicate.is_a("@true", "@false") and content.case in ("", "+subject"):
            is_denied = predicate.is_a("@false") != predicate.has("+not")
            if not predicate.of_kind("operator") or [w.mark for w in predicate.of_kind("operator")] == ["+not"]:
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
        if noun.is_a("@content") or clause.has("+saying"):
            return self._in_present(clause).then("+content", OF_NOUN)
        own = subjects_of(clause)
        has_object = any(other.case == "+object" for other in clause.dependents)
        takes_object = clause.word.tag == "VB" and not has_object and not clause.has("+passive")
        is_transitive = takes_object and clause.is_a("@transitive")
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
        is_timeless = predicate.is_adnominal and predicate.word.tag != "VB"
        return PAST if predicate.has(PAST) else PRESENT if is_timeless else self._tense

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
        elsewhere = (*arguments.subjects, arguments.possessed, *fronted)
        dependents = [o for o in predicate.dependents if o not in elsewhere and not (o.is_adnominal and predicate.is_nominal)]
        # 走って逃げない denies both, but 走っていて、逃げない only the second.
        apart = [other for other in dependents if is_linked(other) and not _is_manner(other)]
        for other in reversed([other for other in dependents if other not in apart]):
            piece = piece.after(self._dependent(other, predicate, arguments))
        if arguments.possessed:
            piece = piece.after(self.nouns.phrase(arguments.possessed).then("+possessed", OF_VERB))
        if predicate.is_a("@potential"):
            piece = piece.then("+can")
        for operator in predicate.of_kind("operator"):
            if operator.mark != "+progressive" or predicate.word.tag == "VB":
                piece = piece.then(operator)
        is_timeless = predicate.word.tag == "JJ" and predicate.is_adnominal and self._tense == PRESENT
        if not predicate.is_nominal and not is_timeless:
            piece = piece.then(self._tense)
        for other in reversed(apart):
            piece = piece.after(self._dependent(other, predicate, arguments))
        return piece if predicate.is_nominal else with_losses(piece, predicate)

    def _predicate(self, predicate: Bunsetsu, arguments: Arguments) -> Piece:
        word = predicate.word
        if predicate.is_nominal:
            copula = "+was" if self._tense == PAST else "+is"
            if is_attribute(predicate) and not predicate.quantities:
                return self.nouns.attribute(predicate).then("+bare", NP).then(copula, VP)
            return self.nouns.phrase(predicate).then(copula, VP)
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
        if phrase.is_predicate and phrase.has(*_COMPLEMENTS):
            return self._complement(phrase, predicate)
        if is_linked(phrase):
            return self._embedded(phrase).then(self._link(phrase), OF_VERB)
        if phrase in arguments.roles:
            return self._case_phrase(phrase, predicate, arguments)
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
        if role == "+に" and (phrase.is_a("@time") or predicate.is_a(EXISTENCE)):
            role = "+at" if phrase.is_a("@time") else "+in"
        elif role == "+in_front_of" and phrase.is_a("@time", "@occasion", "@verbal"):
            role = "+before"
        elif role == "+object" and arguments.voice == "+suffering":
            role = "+lost_possession"
        is_given = phrase.has("+topic") and role == "+object"
        return self._argument(phrase, "+the" if is_given else "+bare").then(relation(particle, role), OF_VERB)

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
        if clause.has("+whether"):
            kinds = ["+whether"]
        outer = self._tense
        if kinds[:1] != ["+witnessed"]:
            self._tense = PRESENT
        if kinds == ["+fact"] and not subjects_of(clause) and not clause.has(PAST, "+progressive", "+copula"):
            kinds = []  # 閉めるのを忘れた
        piece = self._embedded(clause).then(kinds[0] if kinds else "+content", OF_VERB)
        self._tense = outer
        return piece

    def _link(self, clause: Bunsetsu) -> str:
        mark = next((word.mark for word in reversed(clause.of_kind("link")) if word.mark != "+and"), "+and")
        if mark == "+when" or (mark == "+if" and self._tense == PAST and clause.ending in ("と", "たら", "だら")):
            return "+and" if self._tense == PAST else "+if"
        if mark == "+if" and clause.has("+only"):
            return LOST
        return "+and" if mark in ("+while", "+but") else mark


def _is_dated(clause: Bunsetsu) -> bool:
    return any(other.is_a("@time", "@occasion") for other in clause.dependents)


def _is_manner(clause: Bunsetsu) -> bool:
    marks = {word.mark for word in clause.of_kind("link")}
    if marks & {"+before", "+after", "+purpose"}:
        return True
    is_tight = not clause.has_comma and not clause.has("+progressive") and not subjects_of(clause)
    return marks <= {"+and", "+while"} and (is_tight or clause.head is not None and clause.head.has("+can", "+must", "+want", "+may", "+must_not", "+perhaps")) and clause.word.tag == "VB"


def _determiner(subject: Bunsetsu, predicate: Bunsetsu) -> str:
    """A topic is something known. If its predicate holds at all times, it stands for its whole kind too."""
    if not subject.has("+topic") or (predicate.is_a(EXISTENCE) and len(predicate.dependents) == 1):
        return "+bare"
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
