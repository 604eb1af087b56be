"""Noun phrases: "any damaged pallet in Zone C", "R-1, R-2 and R-5", "it", "its home dock"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, OBJECT, Condition, Name, Referent, all_of, any_of, negated
from syllog_semantics.sites.chart import phrase, rule
from syllog_semantics.sites.kinds import ITEM, PERSON, PLACE, kind_key, singular
from syllog_semantics.sites.lexicon import Scale, State, Types
from syllog_semantics.sites.scope import UNMATCHED_COST, Mention, Predicate, Scope, Unreadable

Body = Callable[[Referent], Condition]


@dataclass(frozen=True)
class NounPhrase:
    determiner: str = ""  # a sub-class of =determiner or =pronoun, or "own" after "its"
    noun: str = ""
    names: tuple[str, ...] = ()
    options: tuple["NounPhrase", ...] = ()
    conjunction: str = "or"
    modifiers: tuple[Predicate, ...] = ()
    count: tuple[str, int] | None = None  # a sub-class of =bound, and the number
    superlative: Sequence[Scale] = ()
    is_anyone: bool = False  # as a rule's subject, "nobody" covers robots too
    is_one: bool = False  # "a wet one"

    @property
    def is_pronoun(self) -> bool:
        return self.determiner in ("it", "they", "you")

    @property
    def is_definite(self) -> bool:
        return (
            self.determiner in ("the", "that") and bool(self.noun) and not self.names and not self.superlative
        )

    def modified(self, modifiers: Sequence[Predicate]) -> "NounPhrase":
        return replace(self, modifiers=(*self.modifiers, *modifiers)) if modifiers else self


IT, YOU = NounPhrase("it"), NounPhrase("you")
_ANYTHING = {
    "thing": NounPhrase("a"),
    "nothing": NounPhrase("no"),
    "everything": NounPhrase("every"),
    "person": NounPhrase("a", "person", is_anyone=True),
    "nobody": NounPhrase("no", "person", is_anyone=True),
    "everyone": NounPhrase("every", "person", is_anyone=True),
}


def join(conjunction: str, conditions: Sequence[Condition]) -> Condition:
    return all_of(conditions) if conjunction == "and" else any_of(conditions)


def in_state(words: str, states: Sequence[State] | None = None) -> Predicate:
    def meaning(scope: Scope, thing: Referent) -> Condition:
        options = states or scope.lexicon.states(words.lower().replace("-", " ").split())
        if not options:
            scope.unmatched(words)
            scope.cost -= 3  # the terminal has paid for it
            return c.Unmatched(thing, words)
        best = min(options, key=lambda state: state.cost + scope.misfit(thing, state.types))
        scope.fit(thing, best.types, words)
        return best.build(thing)

    return meaning


def types_of(scope: Scope, phrase: NounPhrase) -> Types:
    """None if they could be any."""
    lexicon = scope.lexicon
    if phrase.options:
        each = [types_of(scope, option) for option in phrase.options]
    elif phrase.noun and (term := lexicon.term(phrase.noun.lower().replace("-", " ").split(), "noun")):
        each = [
            types_of(scope, NounPhrase(noun=kind))
            for kind in term.kinds
            if kind_key(kind) != kind_key(term.words)
        ]
    elif phrase.noun and (kind := lexicon.kinds[phrase.noun]).is_matched and not lexicon.is_empty:
        each = [frozenset(kind.types)]
    else:
        each = [types for name in phrase.names if (types := lexicon.name_types(name))]
    return None if not each or None in each else frozenset(one for types in each for one in types or ())


def antecedent(scope: Scope, phrase: NounPhrase) -> Mention | None:
    """What "the pallet" points back to. "The vehicle" may point to a forklift."""
    key, types = kind_key(phrase.noun), types_of(scope, phrase)
    earlier = [one for one in scope.mentions if not one.is_addressee]
    same = [one for one in earlier if one.word and kind_key(one.word)[-len(key) :] == key]
    known = {name for name in types or () if scope.lexicon.kinds.is_type(name)}
    theirs = [
        (one, {name for name in one.types or () if scope.lexicon.kinds.is_type(name)}) for one in earlier
    ]
    wider = [one for one, own in theirs if known and own and (own <= known or known <= own)]
    addressee = [
        one for one in scope.mentions if one.is_addressee and key in (kind_key("robot"), kind_key("vehicle"))
    ]
    return next(iter(same[::-1] + wider + addressee), None)


def _kind(scope: Scope, phrase: NounPhrase, thing: Referent) -> Condition:
    if term := scope.lexicon.term(phrase.noun.lower().replace("-", " ").split(), "noun"):
        return c.Defined(thing, term.words)
    kind = scope.lexicon.kinds[phrase.noun]
    if phrase.determiner == "own":  # a part of its owner, as in "its horn"
        part = c.OfKind(thing, f"its {kind.word}", kind.types)
        if not scope.lexicon.kinds.is_own(phrase.noun):
            return part
        scope.unmatched(f"its {kind.word}")  # no attribute tells which of them is its own
        return all_of([c.OfKind(thing, kind.word, kind.types, kind.doubtful), c.Unmatched(thing, "its own")])
    if not kind.is_matched:
        scope.unmatched(phrase.noun, "type")
        scope.strange_nouns += [phrase.noun] * (scope.lexicon.kinds.cost(phrase.noun.lower().split()) is None)
        scope.cost -= 2.5
    return c.OfKind(thing, kind.word, kind.types, kind.doubtful, kind.complete)


def describe(scope: Scope, phrase: NounPhrase, thing: Referent, is_new: bool = True) -> Condition:
    """That the thing fits the phrase. From here on, it can be referred to."""
    if phrase.is_pronoun:
        return quantify(scope, phrase, lambda other: c.Among(thing, (other,)))
    parts: list[Condition] = []
    types = types_of(scope, phrase)
    earlier = antecedent(scope, phrase) if phrase.is_definite and not phrase.modifiers else None
    if phrase.determiner in ("another", "no_other"):
        others = [
            one
            for one in scope.mentions
            if one.referent != thing and _may_be_alike(scope, one, phrase, types)
        ]
        if not others:
            raise Unreadable("It does not say what “other” is other than.")
        parts.append(c.Not(c.Among(thing, tuple(one.referent for one in others))))
    mention = Mention(thing, singular(phrase.noun) if phrase.noun else "", types)
    mention.is_plural = (
        singular(phrase.noun).lower() != phrase.noun.lower() if phrase.noun else len(phrase.names) > 1
    )
    if is_new:
        scope.mentions.append(mention)
    if earlier and earlier.referent != thing:
        parts.append(c.Among(thing, (earlier.referent,)))
    elif phrase.options:
        parts.append(any_of([_option(scope, option, thing) for option in phrase.options]))
    elif phrase.names:
        parts.append(c.Among(thing, tuple(map(Name, phrase.names))))
    elif phrase.noun:
        parts.insert(0, _kind(scope, phrase, thing))
    with scope.about(thing):
        parts += [modifier(scope, thing) for modifier in phrase.modifiers]
    scope.cost += 0.8 * (len(phrase.names) == 1 and bool(phrase.modifiers))  # a name needs no describing
    mention.description = all_of(parts)
    if phrase.superlative:
        parts.append(
            extreme(
                scope,
                thing,
                mention.description,
                scale_attributes(scope, thing, phrase.superlative),
                phrase.superlative[0].is_more,
            )
        )
    return all_of(parts)


def _may_be_alike(scope: Scope, mention: Mention, phrase: NounPhrase, types: Types) -> bool:
    if mention.types is None or types is None:
        return mention.referent == ACTOR or not phrase.noun or kind_key(mention.word) == kind_key(phrase.noun)
    return not mention.types.isdisjoint(types)


def _option(scope: Scope, option: NounPhrase, thing: Referent) -> Condition:
    if option.count or option.determiner in ("no", "no_other"):
        raise Unreadable("A number or “no” inside a list is not understood.")
    known = len(scope.mentions)
    condition = describe(scope, option, thing)
    del scope.mentions[known:]
    return condition


def scale_attributes(scope: Scope, thing: Referent, scales: Sequence[Scale]) -> tuple[str, ...]:
    types = scope.types(thing)
    for scale in scales:
        if named := scope.lexicon.named(scale.name, types, ["measure"]):
            return tuple(name for cost, name in named if cost <= max(named[0][0], 0.5))[
                : 1 if named[0][0] > 0.5 else None
            ]
    scope.unmatched(scales[0].name)
    return (scales[0].name,)


def extreme(
    scope: Scope, thing: Referent, rivals: Condition, attributes: tuple[str, ...], greatest: bool
) -> Condition:
    variable = scope.variable()
    return c.Extreme(thing, attributes, greatest, variable, c.substituted(rivals, {thing: variable}))


def pronoun_options(scope: Scope, word: str, is_subject: bool) -> list[Referent]:
    """A subject is first taken for the actor. An object is first taken for the latest other thing."""
    if word == "you":
        return [scope.actor] if scope.mention_of(scope.actor) else []
    mentions = [one for one in scope.mentions if not one.is_addressee or word == "any"]
    if is_subject:
        first = scope.topics[-1:] or (
            [OBJECT] if word == "any" and scope.mentions[:1] and scope.mentions[0].is_addressee else []
        )
        mentions.sort(
            key=lambda one: (one.referent not in first, word == "any" or one.referent != scope.last_subject)
        )
        return [one.referent for one in mentions]
    others = [one.referent for one in reversed(mentions) if one.referent not in scope.topics[-1:]]
    return sorted(others, key=lambda referent: (isinstance(referent, Name), referent == ACTOR))


def _of_pronoun(scope: Scope, word: str, is_subject: bool, body: Body) -> Condition:
    """If "it" fits two things equally, the condition is settled only where it is the same of both."""

    def agreeing(thing: Referent) -> Condition:
        mention = scope.mention_of(thing)
        scope.cost += 0.4 * (
            word in ("it", "they") and mention is not None and mention.is_plural != (word == "they")
        )
        return body(thing)

    options = list(dict.fromkeys(pronoun_options(scope, word, is_subject)))
    is_guided = word not in ("it", "they") or not is_subject or scope.topics or scope.last_subject in options
    if not is_guided and len(options) > 1 and not scope.lexicon.is_empty:
        tried = [scope.attempted(partial(agreeing, one)) for one in options]
        least = min((one[0] for one in tried if one), default=0.0)
        equals = [one for one, found in zip(options, tried, strict=True) if found and found[0] < least + 0.01]
        if len(equals) > 1 and least < UNMATCHED_COST - 1:
            nouns = [
                f"the {mention.word}" for one in equals if (mention := scope.mention_of(one)) and mention.word
            ]
            scope.problems.append(
                f"“{word}” could be {' or '.join(nouns) or 'either thing'}. Name the one that is meant."
            )
            meanings = [body(one) for one in equals]
            return any_of([all_of(meanings), all_of([any_of(meanings), c.Unmatched(None, word)])])
    return scope.best(options, agreeing, "It is not clear what “it” or “they” points to.")


def quantify(scope: Scope, phrase: NounPhrase, body: Body, is_subject: bool = False) -> Condition:
    """That `body` holds of what the phrase speaks of."""

    def of_known(thing: Referent) -> Condition:
        with scope.about(thing):
            described = [modifier(scope, thing) for modifier in phrase.modifiers]
        return all_of([*described, body(thing)])

    if phrase.is_pronoun or phrase.determiner == "any":
        return _of_pronoun(scope, phrase.determiner, is_subject, of_known)
    if phrase.is_definite and (earlier := antecedent(scope, phrase)):
        return of_known(earlier.referent)
    if role := _awaited_role(scope, phrase, is_subject):
        scope.lifted.append(describe(scope, phrase, role))
        return body(role)
    if phrase.options:
        each = [
            quantify(scope, option.modified(phrase.modifiers), body, is_subject) for option in phrase.options
        ]
        return join("and" if phrase.determiner == "no" else phrase.conjunction, each)
    if phrase.names and phrase.determiner not in ("no", "every"):
        for name in phrase.names[:1] if len(phrase.names) == 1 else ():
            scope.mentions.append(Mention(Name(name), phrase.noun, types_of(scope, phrase)))
        if (is_subject and len(phrase.names) > 1) or len(phrase.names) == 1:
            return join(phrase.conjunction, [of_known(Name(name)) for name in phrase.names])
    return _bound(scope, phrase, body, is_subject)


def _awaited_role(scope: Scope, phrase: NounPhrase, is_subject: bool) -> str | None:
    if (
        phrase.count
        or phrase.determiner in ("no", "no_other", "another", "own")
        or not (phrase.noun or phrase.names or phrase.options)
    ):
        return None
    sort = scope.lexicon.kinds.sort(phrase.noun) if phrase.noun else None
    for awaited in scope.awaited:
        if awaited.word:
            theirs, own = types_of(scope, NounPhrase(noun=awaited.word)), types_of(scope, phrase)
            fits = kind_key(phrase.noun)[-1:] == kind_key(awaited.word)[-1:] or bool(
                own and theirs and own <= theirs
            )
        else:
            fits = (
                is_subject and sort not in (PLACE, ITEM)
                if awaited.role == ACTOR
                else is_subject or sort != PERSON
            )
        if fits and (not awaited.is_place or awaited.word or sort == PLACE):
            scope.awaited.remove(awaited)
            return awaited.role
    return None


def _bound(scope: Scope, phrase: NounPhrase, body: Body, is_subject: bool) -> Condition:
    if phrase.is_definite and any(kind_key(one.word) == kind_key(phrase.noun) for one in scope.ended):
        raise Unreadable(f"It is not clear which {phrase.noun} “the {phrase.noun}” is.")
    if phrase.determiner == "own":
        raise Unreadable(f"“{phrase.noun}” matches no attribute of the site.")
    variable, known = scope.variable(), len(scope.mentions)
    description = describe(scope, phrase, variable)
    said = body(variable)
    scope.ended += [one for one in scope.mentions[known:] if not phrase.is_definite]
    del scope.mentions[known:]
    if phrase.determiner == "every":
        return c.Not(c.Some(variable, all_of([description, negated(said)])))
    is_one = (
        phrase.is_definite and singular(phrase.noun).lower() == phrase.noun.lower() and not phrase.modifiers
    )
    is_here = is_one and scope.lexicon.kinds.sort(phrase.noun) == PLACE
    if phrase.determiner in ("the", "that") and (is_subject or is_here) and not phrase.count:
        return c.The(variable, description, said, is_here)
    both = all_of([description, said])
    if phrase.count:
        return counted(variable, both, *phrase.count)
    return (
        c.Not(c.Some(variable, both)) if phrase.determiner in ("no", "no_other") else c.Some(variable, both)
    )


def counted(variable: str, condition: Condition, bound: str, number: int) -> Condition:
    def at_least(count: int) -> Condition:
        return c.Some(variable, condition, count) if count > 0 else c.ALWAYS

    if bound == "=":
        return all_of([at_least(number), negated(at_least(number + 1))])
    reached = at_least(number + (bound in (">", "<=", "cap")))
    return negated(reached) if bound in ("<", "<=", "cap") else reached


def owned(owner: NounPhrase, words: str) -> NounPhrase:
    """The thing that an attribute names: "its home dock"."""

    def link(scope: Scope, thing: Referent) -> Condition:
        def of_owner(holder: Referent) -> Condition:
            if named := scope.lexicon.named(words, scope.types(holder), ["text"]):
                return c.Related(holder, thing, (named[0][1],))
            if words in ("load", "cargo") and (carrying := scope.lexicon.link(["carrying"])):
                return c.Related(holder, thing, *carrying)
            scope.unmatched(words)
            return c.Related(holder, thing, (words,))

        return quantify(scope, owner, of_owner)

    return NounPhrase("the", modifiers=(link,))


def _determined(determiner: str | None, nominal: NounPhrase) -> NounPhrase:
    options = tuple(_determined(determiner if determiner != "no" else "a", one) for one in nominal.options)
    return replace(nominal, determiner=determiner or "", options=options)


def _coordinated(first: NounPhrase, conjunction: str, rest: NounPhrase) -> NounPhrase | None:
    if first.is_pronoun or rest.is_pronoun:
        return None
    is_flat = bool(rest.options) and not rest.modifiers
    conjunction = rest.conjunction if conjunction == "," else conjunction
    options = (first, *(rest.options if is_flat else [rest]))
    if all(one.names and not one.modifiers for one in options):
        nouns = {one.noun for one in options}
        names = tuple(name for one in options for name in one.names)
        return NounPhrase(noun=nouns.pop() if len(nouns) == 1 else "", names=names, conjunction=conjunction)
    return NounPhrase(options=options, conjunction=conjunction)


rule("joint", "=conjunction")
rule("joint", "comma", cost=0.3)

# Before the noun.
rule("adjective", "state", in_state)
rule("adjective", "[non|not] known_state", lambda words: lambda scope, x: negated(in_state(words)(scope, x)))


@phrase("adjective", "state joint adjective", cost=0.2)
def _either_adjective(words: str, joint: str, rest: Predicate) -> Predicate:
    """ "Damaged or leaking totes". With "and", "red and blue crates" may be two sorts or one."""

    def meaning(scope: Scope, thing: Referent) -> Condition:
        both = [in_state(words)(scope, thing), rest(scope, thing)]
        are_rivals = all(isinstance(one, c.HasValue) for one in both)
        is_choice = joint == "or" or are_rivals or (joint == "," and isinstance(both[1], c.Either))
        return join("or" if is_choice else "and", both)

    return meaning


rule("nominal", "noun", lambda noun: NounPhrase(noun=noun))
rule("nominal", "[one|ones]", lambda: NounPhrase(is_one=True), 1.0)
rule(
    "nominal",
    "known_state",
    lambda words: NounPhrase(modifiers=(in_state(words),)) if words.endswith("s") else None,
    1.2,
)
rule("nominal", "adjective close nominal", lambda adjective, _, nominal: nominal.modified([adjective]), 0.05)
rule("nominal", "superlative nominal", lambda scales, nominal: replace(nominal, superlative=scales))


@phrase("nominal", "name noun", cost=1.2)
def _of_place(name: str, noun: str) -> NounPhrase:
    """ "Zone C aisles"."""
    return NounPhrase(noun=noun, modifiers=(lambda scope, thing: c.Inside(thing, Name(name)),))


rule("nominals", "nominal")
rule("nominals", "nominal joint nominals", _coordinated, 0.1)


@phrase("nominals", "adjective noun joint nominals", cost=0.12)
def _shared_adjective(adjective: Predicate, noun: str, joint: str, rest: NounPhrase) -> NounPhrase | None:
    """In "a damaged pallet or crate" both are damaged."""
    both = None if rest.modifiers else _coordinated(NounPhrase(noun=noun), joint, rest)
    return both and both.modified([adjective])


rule("bound_number", "=bound number", lambda bound, number: (bound, number))
rule("bound_number", "number =open_end", lambda number, bound: (bound, number))
rule("bound_number", "number", lambda number: (">=", number), 0.2)

rule("simple_np", "=determiner? nominals", _determined)
rule("simple_np", "[the]? name", lambda name: NounPhrase(names=(name,)))
rule("simple_np", "[the]? noun name", lambda noun, name: NounPhrase(noun=noun, names=(name,)), 0.1)
rule("simple_np", "[the]? name noun", lambda name, noun: NounPhrase(noun=noun, names=(name,)), 1.5)
rule(
    "simple_np",
    "[the|any of|any of the]? labels",
    lambda one: NounPhrase("", one[0], one[1], conjunction=one[2]),
)
rule(
    "simple_np",
    "ids",
    lambda ids: NounPhrase(names=tuple(ids)) if len(ids) > 1 and not ids[0].isdigit() else None,
)
rule("simple_np", "=pronoun", NounPhrase)
rule("simple_np", "=anything", _ANYTHING.get)
rule("simple_np", "[those|any]", lambda: NounPhrase("a", is_one=True), 1.0)
rule("simple_np", "number nominal =open_end", lambda number, one, bound: replace(one, count=(bound, number)))
rule("simple_np", "bound_number nominals", lambda count, nominal: replace(nominal, count=count))
rule(
    "simple_np",
    "bound_number [other] nominal",
    lambda count, one: replace(one, count=count, determiner="another"),
)
rule("owner", "[its|its own]", lambda: IT)
rule("owner", "[their|their own|his|her|his or her]", lambda: NounPhrase("they"))
rule("owner", "[your|your own|my]", lambda: YOU)
rule("simple_np", "$own attribute", lambda words: owned(NounPhrase("any"), words), 0.1)
rule("simple_np", "$own nominal", lambda nominal: replace(nominal, determiner="own"), 0.3)
rule("simple_np", "possessor attribute", owned, 0.1)
rule("simple_np", "[the] attribute [of] np", lambda words, owner: owned(owner, words), 0.4)
rule("possessor", "=determiner? nominal ['s]", _determined)
rule("possessor", "[the]? name ['s]", lambda name: NounPhrase(names=(name,)))
rule("possessor", "noun name ['s]", lambda noun, name: NounPhrase(noun=noun, names=(name,)))

rule(
    "modified_np",
    "simple_np postmodifier*",
    lambda one, more: None if one.is_pronoun and more else one.modified(more),
)
rule("np", "[both|either]? modified_np")
rule("np", "[both|either]? modified_np joint np", _coordinated, 0.15)


@phrase("np", "simple_np joint plain_nps postmodifier postmodifier*", cost=0.1)
def _shared_modifier(
    first: NounPhrase, joint: str, rest: NounPhrase, modifier: Predicate, more: Sequence[Predicate]
) -> NounPhrase | None:
    """In "a forklift or an AMR that is loaded" both are loaded."""
    both = _coordinated(first, joint, rest)
    return both and both.modified([modifier, *more])


rule("np", "modified_np [including] np", lambda first, rest: _coordinated(first, "or", rest), 0.2)
rule("plain_nps", "simple_np")
rule("plain_nps", "simple_np joint plain_nps", _coordinated)
rule("np", "[neither] modified_np [nor] np", lambda a, b: NounPhrase("no", options=(a, b), conjunction="or"))

# A bulleted list of things.
rule("list_mark", "[∧]", lambda: "and")
rule("list_mark", "[∨]", lambda: "or")
rule("list_mark", "[¦]", lambda: "")
rule("np_items", "np [⟧]")
rule("np_items", "np list_mark np_items", lambda first, mark, rest: _coordinated(first, mark or "or", rest))
rule("np", "following? [⟦] np_items", lambda _, items: items)
rule("following", "=quantifier? [the following|these] noun?", lambda quantifier, noun: quantifier or "")
