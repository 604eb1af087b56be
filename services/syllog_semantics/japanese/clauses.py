"""Clauses in normal form. A predicate takes its case phrases in any order, then its auxiliaries, then its
subject. So scrambling changes nothing, and a negation covers everything but the subject."""

from dataclasses import replace

from syllog.ccg.category import FORWARD, Functor
from syllog.logic.terms import Lambda, atom, conjoin
from syllog.logic.times import EVER_SINCE
from syllog_semantics.japanese import scope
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
from syllog_semantics.japanese.quantities import EXISTENCE, absorb_negation, is_attribute, is_person
from syllog_semantics.japanese.scope import FUTURE, PAST, PRESENT
from syllog_semantics.lexemes import LOST
from syllog_semantics.scales import HOST, STANDARD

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
        start = (arguments.subject or predicate).position
        fronted = [o for o in predicate.dependents if is_linked(o) and subjects_of(o) and o.position < start]
        fronted = [other for other in fronted if not scope.is_under_modal(other)]
        verb_phrase = self._verb_phrase(predicate, arguments, fronted)
        piece = verb_phrase.of(self._subject(predicate, arguments, dropped))
        for other in reversed(fronted):
            piece = piece.after(self.clause(other).then(self._link(other), OF_CLAUSE))
        self._tense = outer
        return piece.then("+not") if predicate.has("+not_so") else piece

    def relative(self, clause: Bunsetsu, noun: Bunsetsu) -> Piece:
        share_subject(clause)
        if clause.is_a("@resultative") and not clause.has("+progressive") and not scope.is_dated(clause):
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
            return self._in_present(phrase).then("+content", NP)
        return self.nouns.phrase(phrase, determiner)

    def _verb_phrase(self, predicate: Bunsetsu, arguments: Arguments, fronted: list[Bunsetsu]) -> Piece:
        absorb_negation(predicate, arguments.subject)
        scope.share_counts(arguments)
        scope.deny_each(predicate, arguments)
        piece = self._predicate(predicate, arguments)
        raised = next(
            (other for other in predicate.dependents if scope.outscopes_verb(other, arguments)), None
        )
        if raised:
            piece = piece.then("+gap", GAPPED)
        elsewhere = (arguments.subject, arguments.possessed, raised, *fronted)
        dependents = [
            o
            for o in predicate.dependents
            if o not in elsewhere and not (o.is_adnominal and predicate.is_nominal)
        ]
        # 走って逃げない denies both, but 走っていて、逃げない only the second.
        frames = [other for other in dependents if scope.is_frame(other, predicate)]
        apart = [other for other in dependents if is_linked(other) and not scope.is_manner(other)]
        for other in reversed([other for other in dependents if other not in (*apart, *frames)]):
            piece = piece.after(self._dependent(other, predicate, arguments))
        if arguments.drops_object:  # outermost, so that it cannot stand for one of the other phrases
            piece = piece.after(leaf("+dropped_object", NP).then("+object", OF_VERB))
        if arguments.possessed:
            piece = piece.after(self.nouns.phrase(arguments.possessed).then("+possessed", OF_VERB))
        for operator in scope.operators(predicate):
            piece = piece.then(operator)
        is_timeless = predicate.word.tag == "JJ" and predicate.is_adnominal and self._tense == PRESENT
        if not predicate.is_nominal and not is_timeless and self._tense:
            piece = piece.then(self._tense)
        if scope.start_of(predicate) and predicate.has("+progressive"):
            piece = piece.then(PRESENT)
        if raised:
            thing = self._argument(raised, "+the" if raised.has("+topic") else "+bare")
            piece = piece.after(thing.then("+raised", Functor(VP, FORWARD, GAPPED)))
        for other in reversed(apart):
            piece = piece.after(self._dependent(other, predicate, arguments))
        for frame in reversed(frames):
            piece = piece.after(self._frame(frame))
        return piece if predicate.is_nominal else with_losses(piece, predicate)

    def _frame(self, phrase: Bunsetsu) -> Piece:
        if phrase.is_a("@hedge", "@sometimes"):
            return leaf(marked(phrase.word, "+perhaps" if phrase.is_a("@hedge") else "+unasserted"), OF_VERB)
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
        piece = leaf(replace(phrase.word, tag="RB"), OF_VERB)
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
        if kinds[:1] != ["+witnessed"] and not (kinds == ["+mistaken"] and verb.is_a("@omitting")):
            self._tense = PRESENT
        piece = self._embedded(clause).then(kinds[0] if kinds else "+content", OF_VERB)
        self._tense = outer
        return piece

    def _link(self, clause: Bunsetsu) -> str:
        mark = next((word.mark for word in reversed(clause.of_kind("link")) if word.mark != "+and"), "+and")
        if clause.has("+only") and mark in ("+if", "+when"):
            return "+only_if"
        main = clause.head or clause
        if mark == "+during" and main.has("+progressive"):
            return "+and"
        if mark in ("+when", "+during"):
            return "+and" if self._tense == PAST else "+if"
        is_averted = main.is_a("@forestalling") or clause.is_a("@mishap")
        if mark == "+before" and is_averted and main.word.lemma != clause.word.lemma:  # 落とす前に止まった
            return "+content"
        is_event = clause.word.tag == "VB" and not clause.has("+progressive", "+not")
        is_narrative = clause.ending in ("たら", "だら") or (clause.ending == "と" and clause.has_comma)
        if self._tense == PAST and is_event and is_narrative:  # 開けたら、猫がいた
            return "+and"
        return "+and" if mark in ("+while", "+but") else mark
