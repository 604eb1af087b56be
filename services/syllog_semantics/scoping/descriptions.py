"""What a noun phrase's modifiers leave of its noun, and the time at which they hold."""

from collections.abc import Iterator

from syllog.logic.syntax import read_law
from syllog.logic.terms import (
    TRUE,
    App,
    Const,
    Exists,
    Term,
    Var,
    arguments_of,
    atom,
    conjoin,
    name_of,
    predicate_of,
    replace,
    source_of,
    substituted,
    subterms,
)
from syllog.logic.vocabulary import OPAQUE_JOINT, PAST, SUBJECT
from syllog.meaning.markers import Marker
from syllog_semantics.scoping.builder import Builder
from syllog_semantics.scoping.drs import SOUGHT, THEN, Context
from syllog_semantics.scoping.licensing import is_given_by
from syllog_semantics.scoping.phrase import NounPhrase, scope_predicate

_GONE = frozenset(("@unrealised", "@ended"))


def fold_opaque_modifiers(phrase: NounPhrase, builder: Builder) -> None:
    """ "A suspected leak" becomes suspected__leak(x), from which nothing follows about leaks."""
    licensing = builder.licensing
    opaque = [
        one
        for one in licensing.of_thing(phrase.variable)
        if any(is_given_by(part, [one]) for part in phrase.restrictor)
    ]
    if not opaque:
        return
    builder.has_opaque_words = True
    prefix, noun = licensing.signature(opaque) + OPAQUE_JOINT, licensing.noun(phrase.variable)
    head = next((part for part in phrase.restrictor if noun and source_of(part) is noun.source), None)
    kept: list[Term] = []
    for part in phrase.restrictor:
        if part is head:
            kept.append(App(Const(prefix + predicate_of(part), source_of(part)), arguments_of(part)))
        elif (word := source_of(part)) and is_given_by(part, opaque):
            if "@stand_in" in builder.grammar.kinds.get(lemma := word.lemma, ()):  # a toy car is a toy
                kept.append(atom(lemma, phrase.variable))
            if head and len(opaque) == 1:
                builder.postulates.append(_both_make_one(predicate_of(part), predicate_of(head), prefix))
        elif is_given_by(part, opaque) or head is None:
            kept.append(Marker.WORLD.of(SOUGHT, part))
        else:
            kept.append(part)
    if Marker.NAME in phrase.markers:
        name, *others = phrase.markers[Marker.NAME]
        phrase.markers[Marker.NAME] = (Const(prefix + name_of(name)), *others)
        builder.lost += [one.symbol for one in opaque if one.object is not None and not head]
    elif Marker.PRONOUN in phrase.markers:
        builder.lost.append(opaque[0].symbol)
    elif head is None:
        kept.append(atom(prefix + "thing", phrase.variable))
    phrase.restrictor = kept


def _both_make_one(adjective: str, noun: str, prefix: str) -> Term:
    return read_law(f"all x.(({adjective}(x) & {noun}(x)) -> {prefix}{noun}(x))")


def keep_to_its_time(phrase: NounPhrase, context: Context, builder: Builder) -> None:
    """In "Mia filled the empty silo", the silo was empty then, and need not be so now."""
    licensing, noun = builder.licensing, phrase.restrictor[-1] if phrase.restrictor else TRUE
    is_passing = "@passing" in builder.grammar.kinds.get(predicate_of(noun), ())
    if is_passing and not _GONE.isdisjoint(licensing.predicate_keys(phrase.variable)):  # "The fire is out"
        phrase.restrictor[-1] = Marker.WORLD.of(SOUGHT, noun)
        builder.postulates.append(
            read_law(f"all x.({predicate_of(noun)}(x) -> {predicate_of(noun)}(x,{SOUGHT.name}))")
        )
    elif builder.survey.tenses != {PAST} or context.world or phrase.determiner == "every":
        return
    kinds, state = builder.grammar.kinds, Var("state")
    for index, part in enumerate(phrase.restrictor):
        word = scope_predicate(part) or predicate_of(part)
        if "@passing" in kinds.get(word, ()) and arguments_of(part) == (phrase.variable,):
            phrase.restrictor[index] = Marker.WORLD.of(THEN, part)
            builder.postulates.append(read_law(f"all x.({word}(x) -> {word}(x,{THEN.name}))"))
            builder.postulates.append(read_law(f"all x.({word}(x,{THEN.name}) -> {word}(x,{SOUGHT.name}))"))
        elif part is phrase.restrictor[-1] and not scope_predicate(part):
            continue
        elif "@transient" in kinds.get(word, ()) and arguments_of(part) == (phrase.variable,):
            phrase.restrictor[index] = Marker.WORLD.of(THEN, part)
            was = [replace(part, {phrase.variable: state}), atom(PAST, state)]
            then = Exists((state.name,), conjoin([*was, atom(SUBJECT, state, phrase.variable)]))
            phrase.scope = conjoin([phrase.scope, Marker.IMPLIED.of(then)])
            builder.postulates += _now_or_before(word, "")
        elif "@locative" in builder.grammar.relations.get(word, ()) and scope_predicate(part):
            place = next(
                inner for inner in subterms(arguments_of(part)[1]) if predicate_of(inner) == word
            )  # fmt: skip
            if builder.licensing.is_place(arguments_of(place)[1]):
                phrase.restrictor[index] = substituted(part, place, Marker.WORLD.of(THEN, place))
                builder.postulates += _now_or_before(word, ",y")


def _now_or_before(word: str, other: str) -> Iterator[Term]:
    """Either is enough to describe a thing so in a tale of the past."""
    variables, then = "x y" if other else "x", f"{word}(x{other},{THEN.name})"
    yield read_law(f"all {variables}.({word}(x{other}) -> {then})")
    yield read_law(f"all e {variables}.(({word}(e{other}) & {PAST}(e) & {SUBJECT}(e,x)) -> {then})")
