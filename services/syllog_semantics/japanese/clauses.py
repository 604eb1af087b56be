"""Clauses in normal form. A predicate takes its case phrases in any order, then its auxiliaries, then its
subject. So scrambling changes nothing, and a negation covers everything but the subject."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from syllog.ccg.category import FORWARD, Functor
from syllog.logic.terms import Lambda, atom, conjoin
from syllog.logic.times import EVER_SINCE
from syllog_semantics.composition.lexemes import LOST
from syllog_semantics.japanese import links, scope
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
    OF_VERB,
    VP,
    Piece,
    leaf,
    marked,
    relation,
    unheard,
)
from syllog_semantics.japanese.quantities import EXISTENCE, absorb_negation, is_attribute
from syllog_semantics.japanese.scope import FUTURE, PAST, PRESENT
from syllog_semantics.scoping.scales import HOST, STANDARD

_SIMULTANEOUS = ("+witnessed", "+omitted")  # complements that take the main clause's tense
# An adjective in -い, or a mimetic word such as ぐるぐる, しっかり or さっと.
_MANNER = re.compile(
    "[^ぁ-ん]+[ぁ-ん]*い|[ぁ-ん]+しい|([ぁ-ヶ]{2})\\1|[ぁ-ん][っん][ぁ-ん]り|[ぁ-ん]{1,2}っと"
)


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
        with self._in(self._tense_of(predicate)):
            arguments = read_arguments(predicate, has_subject_gap=False)
            fronted = scope.fronted(predicate, arguments)
            verb_phrase = self._verb_phrase(predicate, arguments, fronted)
            piece = verb_phrase.of(self._subject(predicate, arguments, dropped))
            for other in reversed(fronted):
                piece = piece.after(self.clause(other).then(self._link(other), OF_CLAUSE))
        return piece.then("+not") if predicate.has("+not_so") else piece

    def relative(self, clause: Bunsetsu, noun: Bunsetsu) -> Piece:
        share_subject(clause)
        if clause.is_a("@resultative") and not clause.has("+progressive") and not scope.is_dated(clause):
            clause.tail += [unheard("+progressive")] * clause.remove(PAST)  # 手袋をした作業員 is wearing them
        mark = links.of_relative(clause, noun)
        with self._in(PRESENT if mark == "+content" else self._tense):
            return (self._open_clause(clause) if mark == "+relative" else self.clause(clause)).then(
                mark, OF_NOUN
            )

    def _open_clause(self, predicate: Bunsetsu) -> Piece:
        """A clause that waits for its subject."""
        with self._in(self._tense_of(predicate)):
            piece = self._verb_phrase(predicate, read_arguments(predicate, has_subject_gap=True), [])
        return piece.then("+not") if predicate.has("+not_so") else piece

    @contextmanager
    def _in(self, tense: str) -> Iterator[None]:
        outer, self._tense = self._tense, tense
        yield
        self._tense = outer

    def _tense_of(self, predicate: Bunsetsu) -> str:
        if predicate.has("+command") or (predicate.word.mark == "+likewise" and predicate.has("+copula")):
            return ""  # a command says that nothing is done yet, and 次郎もだ has the last sentence's tense
        if predicate.has(PAST) or scope.start_of(predicate):
            return PAST
        if predicate.word.tag == "VB" and scope.is_to_come(predicate):
            return FUTURE
        is_timeless = predicate.is_adnominal and predicate.word.tag != "VB"
        return PRESENT if is_timeless else self._tense

    def _subject(self, predicate: Bunsetsu, arguments: Arguments, dropped: str) -> Piece:
        if arguments.subject is None:
            return leaf("+silent" if arguments.voice == "+impersonal" else dropped, NP)
        return self._argument(arguments.subject, scope.determiner_of(arguments.subject, predicate))

    def _argument(self, phrase: Bunsetsu, determiner: str = "+bare") -> Piece:
        if phrase.is_predicate and not phrase.is_nominal:
            with self._in(PRESENT):
                return self.clause(phrase).then("+content", NP)
        return self.nouns.phrase(phrase, determiner)

    def _verb_phrase(self, predicate: Bunsetsu, arguments: Arguments, fronted: list[Bunsetsu]) -> Piece:
        scope.share_counts(arguments)
        scope.deny_each(predicate, arguments)
        absorb_negation(predicate, arguments.subject)
        piece = self._predicate(predicate, arguments)
        raised, inside, outside, frames = scope.layers(predicate, arguments, fronted)
        if raised:
            piece = piece.then("+gap", GAPPED)
        for other in reversed(inside):
            piece = piece.after(self._dependent(other, predicate, arguments))
        if arguments.drops_object:  # outermost, so that it cannot stand for one of the other phrases
            piece = piece.after(leaf("+dropped_object", NP).then("+object", OF_VERB))
        if arguments.possessed:
            piece = piece.after(self.nouns.phrase(arguments.possessed).then("+possessed", OF_VERB))
        piece = self._inflected(piece, predicate)
        if raised:
            thing = self._argument(raised, "+the" if raised.has("+topic") else "+bare")
            piece = piece.after(thing.then("+raised", Functor(VP, FORWARD, GAPPED)))
        for other in reversed(outside):
            piece = piece.after(self._dependent(other, predicate, arguments))
        for frame in reversed(frames):
            piece = piece.after(self._frame(frame))
        return piece if predicate.is_nominal else with_losses(piece, predicate)

    def _inflected(self, piece: Piece, predicate: Bunsetsu) -> Piece:
        for operator in scope.operators(predicate):
            piece = piece.then(operator)
        is_timeless = predicate.word.tag == "JJ" and predicate.is_adnominal and self._tense == PRESENT
        if self._tense and not predicate.is_nominal and not is_timeless:
            piece = piece.then(self._tense)
        goes_on = scope.start_of(predicate) and predicate.has("+progressive")
        return piece.then(PRESENT) if goes_on else piece

    def _frame(self, phrase: Bunsetsu) -> Piece:
        if phrase.is_a("@hedge", "@sometimes"):
            mark = (
                "+almost"
                if phrase.is_a("@almost")
                else "+perhaps"
                if phrase.is_a("@hedge")
                else "+unasserted"
            )
            return leaf(marked(phrase.word, mark), OF_VERB)
        return self.nouns.phrase(phrase).then("+according", OF_VERB)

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
            return self._frame(phrase)
        if phrase.is_nominal and (phrase.is_a("@time") or phrase.dependents or phrase.quantities):
            return self.nouns.phrase(phrase).then(relation(phrase.word, "+at"), OF_VERB)
        is_manner = _MANNER.fullmatch(phrase.word.lemma) or phrase.word.tag == "RBM"
        piece = leaf(replace(phrase.word, tag="RBM" if is_manner else "RB"), OF_VERB)
        if phrase.word.tag in ("NNP", "PRP"):  # with no particle to say what part it plays
            piece = leaf(replace(phrase.word, mark=LOST, property=None), OF_VERB)
        elif phrase.has("+not"):
            piece = leaf(replace(phrase.word, tag="RB", mark="+un"), OF_VERB)
        for other in reversed(phrase.dependents):  # とても速く
            inner = self._dependent(other, phrase, Arguments(roles={other: other.case} if other.case else {}))
            piece = piece.after(inner.then("+stacked", OF_ADVERB))
        return piece.after(leaf(LOST, OF_ADVERB)) if phrase.has(LOST) else piece

    def _case_phrase(self, phrase: Bunsetsu, predicate: Bunsetsu, arguments: Arguments) -> Piece:
        role, particle = arguments.roles[phrase], (phrase.of_kind("case") or phrase.words)[0]
        if phrase is scope.start_of(predicate):
            role = f"+{EVER_SINCE}"
        elif role == "+に" and (phrase.is_a("@time") or predicate.is_a(EXISTENCE)):
            role = "+at" if phrase.is_a("@time") else "+located"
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
        return self.clause(predicate) if subjects_of(predicate) else self._open_clause(predicate)

    def _complement(self, clause: Bunsetsu, verb: Bunsetsu) -> Piece:
        mark = links.of_complement(clause, verb)
        with self._in(self._tense if mark in _SIMULTANEOUS else PRESENT):
            return self._embedded(clause).then(mark, OF_VERB)

    def _link(self, clause: Bunsetsu) -> str:
        return links.of_adjunct(clause, self._tense == PAST)
