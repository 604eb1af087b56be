"""What a word's neighbours say about it: names and ids, paired conjunctions, commas, "one"."""

import re
from itertools import pairwise, takewhile

from syllog.ccg.category import parse_category, target
from syllog.lexical.ids import is_written_id
from syllog.lexical.morphology import is_known, lemmatise
from syllog.logic.terms import Const, Lambda, Var, atom, conjoin, conjuncts, predicate_of
from syllog.meaning.markers import Marker
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import SILENT, Lexeme, name_property
from syllog_semantics.composition.multiwords import heard
from syllog_semantics.composition.shapes import arguments, base

_INITIAL = re.compile(r"[A-Z]\.")
_OF_ADJECTIVE = parse_category("(N/N)/(N/N)")
_KIND_AND_NUMBER = re.compile(r"([a-z]{3,})[_-]?(\d+)")


def read_names(lexemes: list[Lexeme], grammar: Grammar) -> None:
    """ "New York" becomes one name, carried by its last word, and "robot_2" says that it is a robot."""
    for index, word in enumerate(lexemes):
        if "@name_like" in word.classes and word.form == word.lemma:
            is_bare = not any(other.modifies_next() for other in lexemes[max(index - 1, 0) : index + 1])
            if is_bare:
                word.tag, word.classes = "NNP", []
    for word in lexemes:
        word.tag = "NNP" if _INITIAL.fullmatch(word.word) else word.tag
    for title, name in pairwise(lexemes):
        if (
            title.form.rstrip(".") in grammar.members["title"]
            and title.modifies_next()
            and name.form.isalpha()
        ):
            title.tag, name.tag, name.classes = "NNP", "NNP", []
    for before, word in pairwise(lexemes):
        if before.form in ("all", "no", "every", "each") and word.word.islower() and word.tag == "NN":
            word.classes = word.classes or ["@common"]
    for index, lexeme in enumerate(lexemes):
        if not _is_proper(lexeme, grammar):
            continue
        if lexeme.modifies_next():
            following = lexemes[min(index + 1, len(lexemes) - 1)]
            if following is not lexeme and _is_proper(following, grammar):
                following.form = following.lemma = f"{lexeme.form.rstrip('.')}_{following.form}"
                lexeme.mark = SILENT
            lexeme.tag = "NNP"
        elif (parts := _KIND_AND_NUMBER.fullmatch(lexeme.form)) and is_known(parts[1], "n"):
            lexeme.property = name_property(f"{parts[1]}_{parts[2]}", kind=parts[1])
        else:
            is_acronym = len(lexeme.word) > 1 and lexeme.word.isalpha() and lexeme.word.isupper()
            lexeme.property = name_property(lexeme.form, is_organisation=is_acronym)


def read_named_owners(lexemes: list[Lexeme], grammar: Grammar) -> None:
    """ "Door 3 sensor" is the sensor of door 3, and is not the door."""
    for index, word in enumerate(lexemes):
        if word.tag != "NNP" and not word.property:
            continue
        is_first = index == 0 or not lexemes[index - 1].modifies_next()
        if is_first and not (word.mark or word.property) and is_written_id(word.word):
            word.property = name_property(word.form)
        if isinstance(name := word.property, Lambda) and is_name(name) and _stands_before_noun(word, lexemes):
            thing, owner = Var("x"), Var("y")
            link = "in" if word.lemma in grammar.members["room"] else "of"
            owned = Marker.QUANTIFIER.of(name, Lambda((owner.name,), atom(link, thing, owner)))
            article = [Marker.DETERMINER.of(thing, Const("the"))] * is_first
            word.property = Lambda((thing.name,), conjoin([*article, owned]))


def is_name(property_: Lambda) -> bool:
    return any(predicate_of(part) == Marker.NAME for part in conjuncts(property_.body))


def _stands_before_noun(word: Lexeme, lexemes: list[Lexeme]) -> bool:
    following = heard(lexemes[lexemes.index(word) + 1 :])[:1]
    return word.modifies_next() and any(other.tag.startswith(("NN", "JJ")) for other in following)


def _is_proper(lexeme: Lexeme, grammar: Grammar) -> bool:
    if len(lexeme.word) == 1 and lexeme.word.isupper() and not (lexeme.mark or lexeme.modifies_next()):
        return base(lexeme.category) in ("N", "NP") and lexeme.word != "I"  # "A is behind B"
    if lexeme.mark or lexeme.property or lexeme.form in grammar.templates:
        return False
    if target(lexeme.category).base not in ("N", "NP"):
        return False
    if {"@male_name", "@female_name"} & {*lexeme.classes} and lexeme.tag.startswith("NN"):
        return lexeme.tag == "NNP" or not is_known(lexeme.form, "n")
    if lexeme.classes and lexeme.form.rstrip(".") not in grammar.members["title"]:
        return False
    if lexeme.tag == "NNP" or is_written_id(lexeme.form):
        return True
    # A speech recogniser writes names in lower case.
    return lexeme.tag == "NN" and not lexeme.modifies_next() and not is_known(lexeme.form, "n", "a", "v")


def read_unmarked_owners(lexemes: list[Lexeme]) -> None:
    if all(word.word.islower() or word.word.isdigit() for word in lexemes):
        for article, word in pairwise(lexemes):
            if article.form == "the" and word.tag[:2] == "NN" and word.modifies_next() and not word.mark:
                singular = lemmatise(word.form, "NNS")
                if singular != word.form:
                    word.mark, word.lemma = "+owner", singular


def read_connectives(lexemes: list[Lexeme], grammar: Grammar) -> None:
    """Silences the first half of "either ... or" and the second of "if ... then", and reads list commas."""
    forms = [lexeme.lemma for lexeme in lexemes]
    for index, lexeme in enumerate(lexemes):
        if (
            "@conditional" in lexeme.classes
            and forms[index + 1 : index + 2]
            and _is_verb(lexeme, forms[index + 1])
        ):
            lexeme.classes = []
        closer = grammar.tables["opens"].get(lexeme.form)
        opener = grammar.tables["closes"].get(lexeme.form)
        if closer in forms[index:] and lexeme.form == "both":  # "Both fans started and ran" has no pair
            first = lexemes[index + 1 : forms.index(closer, index)]
            has_subject = bool(first) and any(word.tag.startswith(("VB", "MD")) for word in first[1:])
            closer = None if has_subject and not first[0].tag.startswith("VB") else closer
        if (closer and closer in forms[index + 2 :]) or (opener and opener in forms[:index]):
            lexeme.mark = SILENT
        elif lexeme.form == "nor" and "neither" not in forms[:index]:
            lexeme.mark = "+and_not"
        elif lexeme.form in (",", ";"):
            later = next((form for form in forms[index:] if form in ("and", "or", "nor")), None)
            lexeme.mark = "+apposition" if later is None and forms[index + 1 : index + 2] != ["not"] else ""
            lexeme.lemma = "or" if later in ("or", "nor") else "and"


def _is_verb(conditional: Lexeme, following: str) -> bool:
    """As "provided" is in "provided with gloves"."""
    is_verbal = target(conditional.category).feature in ("pss", "ng") and conditional.tag.startswith("VB")
    slots = [base(slot) for slot in arguments(conditional.category)]
    return conditional.tag.startswith("VB") and (
        following in ("with", "by") or (is_verbal and "S" not in slots)
    )


def read_questioned(lexemes: list[Lexeme], grammar: Grammar) -> None:
    """ "Is any press jammed?" asks about some press, and not about every one."""
    is_inverted = lexemes[0].tag.startswith(("VB", "MD"))
    for word in lexemes if is_inverted and lexemes[-1].form == "?" else ():
        if (some := grammar.tables["questioned"].get(word.form)) and not word.mark:
            word.rename(some, grammar)


def read_stacked_adjectives(lexemes: list[Lexeme], grammar: Grammar) -> None:
    """In "heavy coated paper" the paper is heavy, though in "dark green paper" the green is dark."""
    for word, following in pairwise(lexemes):
        kinds = grammar.kinds.get(word.form, ())
        if word.tag == "JJ" and word.category is _OF_ADJECTIVE and not word.mark and "@intersective" in kinds:
            is_shade = "@colour" in following.classes or "@colour" in word.classes
            if not is_shade and {"@intensifying", "@weakening"}.isdisjoint(kinds):
                word.mark = "+stacked"


def read_one(lexemes: list[Lexeme], grammar: Grammar) -> None:
    """ "A blue one" repeats the last common noun. Failing that, the prover looks further back."""
    noun = None
    for lexeme in lexemes:
        if lexeme.mark or lexeme.property or base(lexeme.category) not in ("N", "NP"):
            continue
        if lexeme.form in ("one", "ones"):
            lexeme.tag, lexeme.number = "NN" if lexeme.form == "one" else "NNS", None
            lexeme.rename(noun.lemma if noun else "one", grammar)
            lexeme.classes = []
        elif lexeme.tag in ("NN", "NNS") and lexeme.form not in grammar.templates:
            noun = lexeme


def read_contrasts(lexemes: list[Lexeme], grammar: Grammar) -> None:
    """ "But" after "is not" corrects, and after "every" or "no" it excepts."""
    for index, lexeme in enumerate(lexemes[:-1]):
        if lexeme.form != "but" or lexemes[index + 1].form == "not":
            continue
        clause = list(
            takewhile(lambda word: not word.tag.startswith(("VB", "MD")), reversed(lexemes[:index]))
        )
        after = [word.tag for word in lexemes[index + 1 :]]
        negation = next((word for word in clause if word.lemma == "not" and not word.mark), None)
        if negation and not any(tag.startswith(("VB", "MD")) for tag in after):
            negation.mark, lexeme.mark = SILENT, "+correction"
        elif len(clause) == index and clause and "@exceptable" in clause[-1].classes:
            lexeme.rename("except", grammar)


def comparison_classes(lexemes: list[Lexeme]) -> dict[str, str]:
    """What "is a small elephant" is small among."""
    found = {}
    for index, adjective in enumerate(lexemes[:-1]):
        if "@size" in adjective.classes and adjective.modifies_next():
            before = [word.lemma for word in lexemes[:index] if word.lemma not in ("a", "not", "very")]
            found[adjective.form] = lexemes[index + 1].lemma if before[-1:] == ["be"] else ""
    return found
