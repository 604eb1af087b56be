"""Marks the words of a rule: its modal, the words that bring in its conditions, and what "only" bears on."""

from itertools import pairwise

from syllog.ccg.category import is_modifier, target
from syllog.lexical import deontic
from syllog.lexical.morphology import is_known, lemmatise
from syllog.logic.terms import Lambda, Var, atom
from syllog.logic.vocabulary import symbol_for
from syllog.meaning.deontic import Force, Proviso
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import TIME, Lexeme
from syllog_semantics.composition.multiwords import heard, join
from syllog_semantics.composition.shapes import arguments, base, fits, read_pattern
from syllog_semantics.scoping.norms.acts import BEFORE, SUBJECT_TO
from syllog_semantics.scoping.norms.spelling import MUST

_NORM, _ENTRY, _DEED = "+norm", "+norm_of_entry", "+norm_of_deed"
_TAKES_VERB = read_pattern("VP/VP")
_VERB, _WHEN_DONE = read_pattern("VP"), read_pattern("S[qem]/VP")
_NEVER = ("under no circumstances", "in no circumstances", "in no case", "at no time", "on no account")
_FINITE = ("VBZ", "VBP", "VBD", "MD")
_OPENERS = frozenset(
    phrase.split()[0] for table in (deontic.MODALS, deontic.ADJECTIVES, deontic.ACCESS) for phrase in table
) - {"is", "are", "a", "out", "off"} | {
    "limits",
    "off-limits",
    "bounds",
    "never",
    "no-go",
    "sha",
    "keep",
    "stay",
}


def read_rules(lexemes: list[Lexeme], grammar: Grammar) -> None:
    if any(
        word.form in _OPENERS or (word.form, following.form) == ("not", "to")
        for word, following in pairwise(lexemes)
    ):
        _Reader(heard(lexemes), grammar).read()


def _property(predicate: str) -> Lambda:
    return Lambda(("x",), atom(symbol_for(predicate), Var("x")))


class _Reader:
    def __init__(self, words: list[Lexeme], grammar: Grammar) -> None:
        self._words, self._grammar = words, grammar
        self._forms = [word.form for word in words]

    def read(self) -> None:
        modals = [
            index
            for index, word in enumerate(self._words)
            if not word.mark
            and (self._ban(index) or self._modal(index) or self._adjective(index) or self._access(index))
        ]
        if modals:
            self._fronted(modals[0])
        for start, end in zip(modals, [*modals[1:], len(self._words)], strict=False):
            self._after_modal(start, end)

    def _form(self, index: int) -> str:
        return self._forms[index] if 0 <= index < len(self._forms) else ""

    def _give(self, word: Lexeme, mark: str, force: str) -> bool:
        word.mark, word.lemma, word.classes = mark, force, []
        return True

    def _ban(self, index: int) -> bool:
        """ "Do not enter" and "never enter" forbid."""
        word = self._words[index]
        if self._form(index - 1) not in ("", ",", ":", "please"):
            return False
        if word.tag == "VB" and self._stays_out(index):
            return self._give(word, _ENTRY, Force.FORBIDDEN)
        if not fits(_TAKES_VERB, word.category):
            return False
        is_do = word.form == "do" and self._form(index + 1) in ("not", "n't")
        following = self._words[index + 1 + is_do :][:1]
        has_subject = self._form(index - 1) == "," and target(word.category).feature == "dcl"
        if not (is_do or word.form == "never") or has_subject or not following or following[0].tag != "VB":
            return False
        join(self._words[index : index + 1 + is_do], word)
        return self._give(word, _NORM, Force.FORBIDDEN)

    def _modal(self, index: int) -> bool:
        word = self._words[index]
        if word.lemma not in self._grammar.members["ruling"] or not any(
            fits(_VERB, slot) for slot in arguments(word.category)
        ):
            return False
        if not (found := deontic.read_modal(self._forms, index)) or not self._is_present(index):
            return False
        rest, force = self._words[index + 1 : found.end], found.value
        if word.lemma == "be" and [other.form for other in rest] not in (["not", "to"], ["never", "to"]):
            return False
        if any(other.tag.startswith("VB") for other in rest):  # "must avoid"
            rest, force = [], Force.REQUIRED
        if " ".join(self._forms[:index]) in _NEVER:  # "under no circumstances may they go"
            join(self._words[:index])
            force = Force.FORBIDDEN
        following = self._form(index + 1 + len(rest))
        is_promise = word.lemma == "shall" and {self._form(index - 1), following} & {"i", "we"}
        is_guess = (
            following == "have"
            and self._words[index + 2 + len(rest) :][:1]
            and self._words[index + 2 + len(rest)].tag == "VBN"
        )
        if is_promise or is_guess:
            return False
        if (word.lemma, following) == ("may", "be") and rest and not self._is_passive(found.end + 1):
            force = Force.OPTIONAL  # "it may not be safe"
        if force is Force.REQUIRED and self._stays_out(index + 1 + len(rest)):
            force = Force.FORBIDDEN
        join([word, *(other for other in rest if other.form != "to")], word)
        return self._give(word, _NORM, MUST if force is Force.REQUIRED and word.tag == "MD" else force)

    def _is_passive(self, index: int) -> bool:
        return any(
            word.tag == "VBN" and word.form not in self._grammar.members["state_participle"]
            for word in self._words[index : index + 1]
        )

    def _is_present(self, index: int) -> bool:
        """ "Had to" and "will be allowed to" tell of other times' rules."""
        start = index
        while start and self._words[start - 1].tag.startswith(("VB", "MD", "RB", "TO")):
            start -= 1
        group = self._words[start : index + 1]
        if self._words[index].tag == "MD":
            return True
        first = self._words[0] if self._forms[-1] == "?" else group[0]
        return not any(
            word.tag in ("MD", "TO") or word.form in ("was", "were", "had", "did", "needed", "been")
            for word in (first, *group)
        )

    def _stays_out(self, index: int) -> bool:
        """To keep out of a place is not to enter it."""
        if not (found := deontic.read_phrase(deontic.STAYING_OUT, self._forms, index)):
            return False
        verb, *particles, preposition = self._words[index : found.end]
        if not any(base(slot) == "NP" for slot in arguments(preposition.category)[:1]):
            return False
        verb.rename("enter", self._grammar)
        join([*particles, preposition], preposition)
        preposition.mark = "+entered"
        return True

    def _adjective(self, index: int) -> bool:
        """ "Is allowed to go", "are barred from going", "are not allowed in the lab", "smoking is banned"."""
        word, following = self._words[index], self._words[index + 1 : index + 3]
        force = deontic.ADJECTIVES.get(word.form)
        if (
            force is None
            or target(word.category).feature not in ("pss", "adj")
            or not self._is_present(index)
        ):
            return False
        copula = next((place for place in range(index)[::-1] if self._words[place].lemma == "be"), None)
        if copula is None or any(one.tag.startswith("VB") for one in self._words[copula + 1 : index]):
            return False
        link = following[0] if following else None
        if link and link.form == "to" and fits(_TAKES_VERB, word.category):
            found = self._give(word, _NORM, force)
        elif link and link.form == "from" and following[-1].tag == "VBG" and force is not Force.PERMITTED:
            word.mark, found = "+itself", self._give(link, "+norm_from", force)
        elif word.form in self._grammar.members["also_plain"] or len(arguments(word.category)) > 2:
            return False
        elif (deed := self._deed(copula)) is not None and force is not Force.REQUIRED:
            join([*self._words[:copula], word], word)
            word.property, found = _property(deed), self._give(word, _DEED, force)
        elif (
            self._words[0].tag == "VBG"
            and not self._words[0].modifies_next()
            and self._forms[copula] == "is"
            and force is not Force.REQUIRED
        ):
            found = self._give(word, "+norm_of_gerund", force)
        elif link and link.form in ("in", "into", "inside") and force in (Force.PERMITTED, Force.FORBIDDEN):
            link.mark, found = "+entered", self._give(word, _ENTRY, force)
        else:
            return False
        for other in self._words[copula + 1 : index]:
            if other.form in deontic.EMPHATIC:
                join([other])
        if self._forms[copula + 1 : index] == ["no", "longer"]:
            join(self._words[copula + 1 : index], self._words[copula + 1])
            self._words[copula + 1].rename("not", self._grammar)
        return found

    def _deed(self, copula: int) -> str | None:
        """The verb of a subject such as "smoking"."""
        subject = [word for word in self._words[:copula] if word.form.isalpha()]
        if len(subject) == 1 and subject[0].form.endswith("ing") and self._forms[copula] == "is":
            verb = lemmatise(subject[0].form, "VBG")
            return verb if verb != subject[0].form and is_known(verb, "v") else None
        return None

    def _access(self, index: int) -> bool:
        """ "The yard is closed to visitors" forbids them to enter it."""
        found = deontic.read_phrase(deontic.ACCESS, self._forms, index)
        copula = index - 1 - (self._form(index - 1) in ("not", "n't", *deontic.EMPHATIC))
        if not found or self._form(copula) not in ("is", "are"):
            return False
        *said, link = self._words[index : found.end]
        if not any(base(slot) == "NP" for slot in arguments(link.category)[:1]):
            return False
        carrier = said[0] if target(said[0].category).feature in ("adj", "pss") else self._words[copula]
        join([carrier, *(word for word in said if word is not carrier)], carrier)
        link.mark = "+doer"
        for word in self._words:
            if word.mark == "+whenever":  # its hours are the rule's
                word.mark = ""
                word.rename("at", self._grammar)
        return self._give(carrier, "+norm_of_access", found.value)

    def _fronted(self, modal: int) -> None:
        """Before the subject, a proviso is a plain "if" or "unless"."""
        found = deontic.read_phrase(deontic.PROVISOS, self._forms)
        if not found or found.end > modal or found.value in (Proviso.ONLY_IF, Proviso.EXCEPT):
            return
        words = self._words[: found.end]
        carrier = _carrier(words)
        if carrier and base(arguments(carrier.category)[0]) == "S" and self._is_live(found.end):
            join(words, carrier)
            carrier.rename("if" if found.value is Proviso.IF else "unless", self._grammar)

    def _is_live(self, index: int) -> bool:
        """A clause in the past tense tells what happened: "after the belt stopped"."""
        verb = next((word for word in self._words[index:] if word.tag in _FINITE), None)
        return verb is None or verb.tag != "VBD"

    def _after_modal(self, index: int, end: int) -> None:
        """Reads up to the next main clause."""
        force = self._words[index].lemma
        only = self._words[index - 1] if self._form(index - 1) in deontic.ONLY else None
        provisos: list[tuple[Lexeme, str]] = []
        prepositions: list[Lexeme] = []
        awaits_verb = False
        while (index := index + 1) < end:
            word = self._words[index]
            if word.mark:
                continue
            if proviso := self._proviso(index, force):
                provisos.append(proviso)
                awaits_verb = base(arguments(proviso[0].category)[0]) == "S"
            elif word.tag in _FINITE and not awaits_verb:
                break
            elif word.tag in _FINITE or word.tag.startswith("W"):
                awaits_verb = word.tag.startswith("W")
            elif provisos or awaits_verb:
                continue
            elif self._forms[index : index + 3] in (["at", "all", "times"], ["at", "any", "time"]):
                join(self._words[index : index + 3])
            elif word.form in ("everywhere", "anywhere") and word.tag == "RB" and force == Force.FORBIDDEN:
                join([word])
            elif word.form in deontic.ONLY and not self._is_determiner(index):
                only = word
            elif (
                word.tag in ("IN", "TO")
                and word.form not in ("of", "without", "except")
                and _takes_noun(word)
            ):
                if only and self._words[index - 1] is only:
                    join([only])
                    only, word.mark = None, "+only"
                prepositions.append(word)
        if only and provisos and provisos[0][1] is Proviso.IF:
            provisos[0] = provisos[0][0], Proviso.ONLY_IF
            join([only])
        elif only and prepositions and not prepositions[-1].mark:
            prepositions[-1].mark = "+only"
            join([only])
        for carrier, kind in provisos:
            carrier.rename(kind, self._grammar)
            carrier.classes = []

    def _is_determiner(self, index: int) -> bool:
        """ "Only empty pallets", "only 5 kg"."""
        return self._words[index].modifies_next() and TIME not in self._words[index].classes

    def _proviso(self, index: int, force: str) -> tuple[Lexeme, str] | None:
        found = deontic.read_phrase(deontic.PROVISOS, self._forms, index)
        kind: str
        if self._form(index) == BEFORE and force != Force.PERMITTED:
            is_duty = force in (MUST, Force.REQUIRED) and "not" not in self._forms[:index]
            words, kind = self._words[index : index + 1], BEFORE if is_duty else Proviso.UNTIL
        elif self._forms[index : index + 2] == ["subject", "to"]:
            words, kind = self._words[index : index + 2], SUBJECT_TO
        elif self._is_emergency(index):
            words, kind = self._words[index : index + 1], Proviso.IF
        elif found and self._form(index - 1) not in ("even", "as"):
            words, kind = self._words[index : found.end], found.value
        else:
            return None
        if len(words) == 2 and fits(_WHEN_DONE, words[1].category):  # "except when escorted"
            words[1].mark, words = "+of_the_subject", words[:1]
        carrier, end = _carrier(words), index + len(words)
        if carrier is None or not self._is_live(end):
            return None
        complement = arguments(carrier.category)[0]
        if base(complement) in ("NP", "N"):  # "in case of fire", but not "after lunch" or "except bay 2"
            is_event = words[-1].form in ("of", "in", "during") and kind is Proviso.IF
            if kind != SUBJECT_TO and (not is_event or self._form(end) == "the"):
                return None
        elif (
            target(complement).feature == "ng"
            and kind != BEFORE
            and words[-1].form in ("after", "until", BEFORE)
        ) or (kind is Proviso.IF and words[0].form == "where" and carrier.modifies_next()):
            return None
        join(words, carrier)
        carrier.mark, carrier.classes = "+proviso", []
        return carrier, kind

    def _is_emergency(self, index: int) -> bool:
        nouns = self._forms[index + 2 : index + 4]
        is_indefinite = self._form(index) in ("in", "during") and self._form(index + 1) in ("a", "an", "any")
        return is_indefinite and any(noun in self._grammar.members["incident"] for noun in nouns)


def _takes_noun(word: Lexeme) -> bool:
    return any(base(slot) == "NP" for slot in arguments(word.category)[:1]) and not is_modifier(word.category)


def _carrier(words: list[Lexeme]) -> Lexeme | None:
    """The word that takes the clause: "when" in "only when", and "provided" in "provided that"."""
    takers = [word for word in words if arguments(word.category) and not is_modifier(word.category)]
    takers = [word for word in takers if not is_modifier(arguments(word.category)[0])] or takers
    if len(takers) > 1 and takers[-1].form == "that" and base(arguments(takers[-2].category)[0]) != "NP":
        return takers[-2]
    return takers[-1] if takers else None
