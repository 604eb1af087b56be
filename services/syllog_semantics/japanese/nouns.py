"""Noun phrases in normal form: the noun, its modifiers, its quantifiers, and last its determiner."""

from dataclasses import replace
from typing import TYPE_CHECKING

from syllog.logic.terms import Lambda, atom
from syllog.logic.vocabulary import COMPOUND_PREFIX, symbol_for
from syllog_semantics.composition.lexemes import LOST, Lexeme, name_property
from syllog_semantics.japanese.bunsetsu import Bunsetsu
from syllog_semantics.japanese.pieces import NP, OF_NOUN, OF_NOUN_PHRASE, N, Piece, leaf, marked, relation
from syllog_semantics.japanese.quantities import is_attribute, is_nationality, is_person
from syllog_semantics.scoping.scales import HOST

if TYPE_CHECKING:
    from syllog_semantics.japanese.clauses import Clauses

_DETERMINERS = ("+the", "+pointing")
_DESCRIBING = frozenset(("@colour", "@sex", "@attribute"))
_EXACT = ("", "+exactly")


class Nouns:
    def __init__(self, clauses: "Clauses") -> None:
        self._clauses = clauses

    def phrase(self, noun: Bunsetsu, determiner: str = "+bare") -> Piece:
        """`determiner` is what the particle suggests, for a noun that has none of its own."""
        modifiers = [other for other in noun.dependents if other.is_adnominal]
        conjuncts = [other for other in modifiers if other.is_conjunct]
        is_determined = noun.quantities or any(other.word.mark in _DETERMINERS for other in modifiers)
        has_owner = any(other.word.tag == "PRP" for other in modifiers)
        own = "+bare" if is_determined or has_owner or noun.word.tag != "NN" else determiner
        if noun.has("+only"):
            own = "+just" if noun.word.tag == "NN" and not is_determined else "+bare"
        piece = self.noun(noun, [other for other in modifiers if other not in conjuncts]).then(own, NP)
        for conjunct in reversed(conjuncts):
            is_choice = any(other.has("+or") for other in _list(noun))
            first = self.phrase(conjunct, determiner)
            if is_choice and not conjunct.tail:
                conjunct.tail.append(next(word for other in _list(noun) for word in other.tail))
            mark = "+either" if is_choice else "+instead" if conjunct.has("+instead") else "+together"
            piece = piece.after(first.then(mark, OF_NOUN_PHRASE))
        return piece

    def noun(self, noun: Bunsetsu, modifiers: list[Bunsetsu]) -> Piece:
        piece = self._compound(noun)
        determiners = [other for other in modifiers if other.word.mark in _DETERMINERS]
        for modifier in reversed([other for other in modifiers if other not in determiners]):
            piece = piece.after(self._modifier(modifier, noun))
        if noun.has("+plural") or noun.is_a("@plural"):
            piece = piece.then("+plural")
        has_clause = any(other.word.tag == "VB" for other in modifiers)
        for quantity in noun.quantities:
            piece = piece.after(leaf(_determiner(quantity, noun, has_clause), OF_NOUN))
        if noun.has("+shared"):
            piece = piece.then("+shared")
        is_plain = noun.word.tag == "NN" and not noun.quantities and not determiners
        if noun.has("+only") and not is_plain and all(word.number is None for word in noun.quantities):
            piece = piece.then("+only")
        for determiner in determiners:
            piece = piece.after(leaf(determiner.word, OF_NOUN))
        return with_losses(piece, noun)

    def _compound(self, noun: Bunsetsu) -> Piece:
        *parts, head = noun.words
        if any({"@privative", "@noncommittal"} & {*part.classes} for part in parts):
            head = replace(head, tag="NN", property=None)
        elif head.tag == "NNP" and not head.property:
            names = [part for part in parts if part.tag == "NNP"]
            parts = [part for part in parts if part not in names]
            head = replace(head, property=name_property("_".join(part.lemma for part in (*names, head))))
        elif head.tag == "PRP" or head.lemma in noun.grammar.tables["pronouns"]:
            is_known = head.lemma in noun.grammar.tables["pronouns"]
            mark = "+possessive" if noun.case == "+of" and head.lemma != "自分" else "+pronoun"
            head = replace(head, form=head.lemma, mark=mark if is_known else LOST)
        if parts and noun.word.lemma in noun.grammar.members["attribute_ending"]:  # 東京出身 is one attribute
            head = replace(head, lemma=parts.pop().lemma + head.lemma)
        piece = leaf(head, N)
        for part in reversed(parts):
            is_quality = is_nationality(part) or not _DESCRIBING.isdisjoint(part.classes)
            is_imitating = "@imitating" in noun.grammar.kinds.get(part.lemma, ())  # 最大荷重 is not 荷重
            describes = is_quality and not is_imitating
            modifier = marked(part, "+attribute") if describes else replace(part, tag="NN")
            if not describes and _names_a_kind(part, noun):
                kind = atom(COMPOUND_PREFIX + symbol_for(part.lemma).removeprefix("_"), HOST)
                modifier = replace(modifier, property=Lambda((HOST.name,), kind))
            piece = piece.after(leaf(modifier, OF_NOUN))
        return piece

    def _modifier(self, modifier: Bunsetsu, noun: Bunsetsu) -> Piece:
        is_plain = not modifier.dependents and not modifier.word.mark and not modifier.has("+past")
        is_plain &= not modifier.of_kind("operator")
        if is_plain and modifier.is_a("@subsective") and noun.is_a("@anyone"):  # 優秀な人 is simply 優秀
            return leaf(replace(modifier.word, tag="JJ", classes=[]), OF_NOUN)
        if is_plain and modifier.is_a("@privative", "@noncommittal", "@subsective", "@size"):
            return leaf(replace(modifier.word, tag="JJ"), OF_NOUN)
        is_adjective = modifier.word.tag == "JJ" or (modifier.is_predicate and modifier.is_a("@quality"))
        if is_plain and is_adjective and not _is_intersective(modifier):  # the licences decide
            return leaf(replace(modifier.word, tag="JJ"), OF_NOUN)
        if modifier.word.tag == "DT":
            return leaf(modifier.word, OF_NOUN)
        if modifier.is_predicate:
            return self._clauses.relative(modifier, noun)
        if modifier.word.tag == "RB":
            return leaf(modifier.word, OF_NOUN)
        is_title = noun.word.tag == "NNP" and modifier.word.tag == "NN" and is_person(modifier)  # 医者の太郎
        if modifier.case in ("+of", "") and (is_attribute(modifier) or is_title) and not modifier.quantities:
            if any(other.is_a("@hedge") for other in modifier.dependents):
                return leaf(replace(modifier.word, lemma=f"ほぼ{modifier.word.lemma}", tag="JJ"), OF_NOUN)
            return self.attribute(modifier).then("+attribute", OF_NOUN)
        particle = (modifier.tail or modifier.words)[-1]
        mark = "+at" if modifier.is_a("@time") and modifier.case in ("+of", "") else modifier.case or "+of"
        return self.phrase(modifier).then(relation(particle, mark), OF_NOUN)

    def attribute(self, noun: Bunsetsu) -> Piece:
        """Of 黒と白の犬 both colours hold."""
        modifiers = [other for other in noun.dependents if other.is_adnominal]
        conjuncts = [other for other in modifiers if other.is_conjunct]
        piece = self.noun(noun, [other for other in modifiers if other not in conjuncts])
        for conjunct in conjuncts:
            mark = "+alternative" if conjunct.has("+or") else "+attribute"
            piece = piece.after(self.attribute(conjunct).then(mark, OF_NOUN))
        return piece


def with_losses(piece: Piece, phrase: Bunsetsu) -> Piece:
    for word in phrase.tail:
        if word.mark == LOST:
            piece = piece.then(word)
    return piece


def _names_a_kind(part: Lexeme, noun: Bunsetsu) -> bool:
    """第2, 業務用 and the 育苗 of 育苗箱 need no licence, though no dictionary may have them."""
    endings = tuple(noun.grammar.members["attribute_ending"] - {"的"})
    is_plain = any(map(str.isdigit, part.lemma)) or part.lemma.endswith(endings) or "@verbal" in part.classes
    stems = part.lemma, part.lemma[:-1]
    return is_plain and all("@imitating" not in noun.grammar.kinds.get(stem, ()) for stem in stems)


def _is_intersective(adjective: Bunsetsu) -> bool:
    kinds = adjective.grammar.kinds.get(adjective.word.lemma, ())
    is_plain = not adjective.is_a("@quality") or "@intersective" in kinds
    return is_plain and "@imitating" not in kinds


def _list(noun: Bunsetsu) -> list[Bunsetsu]:
    conjuncts = [other for other in noun.dependents if other.is_conjunct]
    return [noun] * noun.is_conjunct + conjuncts


def _determiner(quantity: Lexeme, noun: Bunsetsu, has_clause: bool) -> Lexeme:
    if quantity.number is not None and quantity.mark in _EXACT:
        return marked(quantity, "+exactly" if noun.has("+only") else quantity.mark or "+count")
    if quantity.mark in ("+every", "+any"):
        # すべての箱 takes it that there are boxes, unless it states a rule.
        return marked(quantity, "+every" if has_clause else "+both")
    return quantity
