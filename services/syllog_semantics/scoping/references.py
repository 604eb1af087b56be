"""Names, definites and pronouns as constants, and the record of what a sentence mentions."""

from syllog.logic.terms import (
    TRUE,
    Const,
    Equal,
    Lambda,
    Term,
    Var,
    arguments_of,
    atom,
    conjoin,
    conjuncts,
    constants,
    free_variables,
    name_of,
    predicate_of,
    replace,
)
from syllog.logic.vocabulary import COMPOUND_PREFIX, DEGREE, OBJECT, OPAQUE_JOINT, SUBJECT, word_for
from syllog.meaning.markers import Marker
from syllog.meaning.referents import Referent, ReferentKind, Role
from syllog_semantics.discourse.pronouns import Mention, antecedent_in_sentence, pronouns_for
from syllog_semantics.scoping import counts
from syllog_semantics.scoping.builder import Builder
from syllog_semantics.scoping.canonical import fingerprint
from syllog_semantics.scoping.drs import Context
from syllog_semantics.scoping.implications import plain
from syllog_semantics.scoping.phrase import NounPhrase, scope_predicate

_SPEAKERS = ("me", "you", "we", "this")


class References:
    def __init__(self, builder: Builder) -> None:
        self._out = builder
        self._survey = builder.survey
        self._indefinites: dict[Term, NounPhrase] = {}
        self.referents: dict[str, Referent] = {}

    def mention(self, term: Term, phrase: NounPhrase) -> Mention:
        words = phrase.words(own_only=True) or phrase.words()
        is_name = Marker.NAME in phrase.markers and not words
        head = word_for(phrase.marker(Marker.NAME)) if is_name else words[0] if words else ""
        pronouns = pronouns_for(head, Marker.PLURAL in phrase.markers, is_name, self._out.grammar)
        if is_name and len(phrase.markers[Marker.NAME]) > 1:
            pronouns = ("it", "they")  # an organisation
        unmarked = self._out.grammar.tables["unmarked_pronouns"].get("name" if is_name else "noun", "")
        pronouns += tuple(word for word in unmarked.split() if pronouns and word not in pronouns)
        is_placeholder = type(term) is Var and not words
        is_definite = type(term) is Const and phrase.determiner == "the" and Marker.NAME not in phrase.markers
        role, is_subject = self._role(phrase.variable), self._survey.is_subject(phrase.variable)
        self._out.mentions.append(Mention(term, pronouns, role, is_subject, is_definite, is_placeholder))
        return self._out.mentions[-1]

    def indefinite(self, thing: Var, phrase: NounPhrase, context: Context) -> None:
        mention = self.mention(thing, phrase)
        self._indefinites[thing] = phrase
        if context.outermost:
            self._record(mention, "indefinite", phrase.located(), None, context)

    def definite(self, phrase: NounPhrase, context: Context) -> Term | None:
        """The same description gives the same constant in every sentence."""
        if any(map(_is_part_of_indefinite, phrase.restrictor)):
            return None  # "the mouth of a dog" is no more definite than the dog
        words = phrase.words(own_only=True)
        for mention in reversed(self._out.mentions) if words and not phrase.details() else ():
            if self._repeats(phrase, mention.term):
                return mention.term
        if words and self._out.licensing.is_supposed(words[0]):
            return None
        placeholder = Const("Definite")
        if (described := self._described(phrase, placeholder, context)) is None:
            return None
        own = [part for part in conjuncts(described) if arguments_of(part) == (placeholder,)]
        head, *modifiers = phrase.words()[: max(len(own), 1)] or ["one"]
        name = "_".join(["the", *sorted(modifiers), head + "s" * (Marker.PLURAL in phrase.markers)])
        if len(own) < len(conjuncts(described)):
            name += "_" + fingerprint(described)
        constant = Const(name, phrase.source())
        description = replace(described, {placeholder: constant})
        self._record(self.mention(constant, phrase), "definite", phrase, description, context)
        if scales := self._out.grammar.tables["attributes"].get(head):
            self._tie_to_owner(constant, description, modifiers, *map(Const, scales.split()))
        return constant

    def _repeats(self, phrase: NounPhrase, thing: Term) -> bool:
        """In "if a fire starts, report the fire", the fire is that one."""
        if (earlier := self._indefinites.get(thing)) is None or earlier.span >= phrase.span:
            return False
        words, known = phrase.words(), earlier.words(own_only=True)
        is_alike = words[:1] == known[:1] and set(words) <= set(known)
        is_subject = self._survey.clause_subject(phrase.variable) == earlier.variable
        return is_alike and earlier.is_plural() == phrase.is_plural() and not is_subject

    def _tie_to_owner(
        self, attribute: Const, said: Term, modifiers: list[str], own: Const, its: Const
    ) -> None:
        """The weight of the crate, or the crate weight, is what the crate weighs."""
        owners = [
            arguments_of(part)[1]
            for part in conjuncts(said)
            if predicate_of(part) == "of" and arguments_of(part)[:-1] == (attribute,)
        ]
        if len(modifiers) == len(conjuncts(said)) - 1 == 1 and COMPOUND_PREFIX + modifiers[0] in constants(
            said
        ):
            owners.append(Const(f"the_{modifiers[0]}"))
        if len(owners) == 1:
            self._out.postulate(Equal((atom(DEGREE, own, attribute), atom(DEGREE, its, owners[0]))))

    def named(self, phrase: NounPhrase, context: Context) -> Const:
        label, container = phrase.marker(Marker.NAME), self._container(phrase, context)
        constant = Const(label + OPAQUE_JOINT + container if container else label, phrase.source())
        # Who does not live in west Boston may live in Boston.
        is_restricted = not context.upward and any(
            not constant.name.startswith(word) for word in phrase.words()
        )
        is_granted = bool(container) or not is_restricted or self._survey.is_subject(phrase.variable)
        described = self._described(phrase, constant, context) if is_granted else None
        self._record(self.mention(constant, phrase), "name", phrase, described, context)
        if container:
            self.referents[constant.name].label = label
        if described is not None:
            phrase.restrictor = []
        return constant

    def _container(self, phrase: NounPhrase, context: Context) -> str:
        """Bed 1 on ward 3 is not bed 1 on ward 4."""
        containing = self._out.grammar.members["containing"]
        if not phrase.has_noun() or containing.isdisjoint(phrase.details()):
            return ""
        itself = Const("Named")
        pairs = [
            arguments_of(part)[:2]
            for part in conjuncts(self._described(phrase, itself, context) or TRUE)
            if predicate_of(part) in containing
        ]
        return "_".join(
            sorted(pair[-1].name for pair in pairs if pair[0] == itself and type(pair[-1]) is Const)
        )

    def pronoun(self, phrase: NounPhrase, context: Context) -> Term:
        word, case = self._out.grammar.tables["pronouns"][word_for(phrase.marker(Marker.PRONOUN))].split()
        case = "possessive" if len(phrase.markers[Marker.PRONOUN]) > 1 else case
        subject = self._survey.clause_subject(phrase.variable)
        host = self._survey.hosts.get(phrase.variable)
        near = [
            self._out.term(thing, context) for thing in (subject, host) if thing and thing != phrase.variable
        ]
        role = self._role(phrase.variable)
        is_part = host and self._survey.is_a(host, "@having") and role == "other"
        if subject and (case == "reflexive" or (is_part and case == "plain" and word in ("it", "they"))):
            return near[0]
        wanted = Mention(Const(word), (word,), role, self._survey.is_subject(phrase.variable))
        antecedent = (
            None if word in _SPEAKERS else antecedent_in_sentence(wanted, case, self._out.mentions, near)
        )
        if antecedent is None:
            antecedent = Const(word if word in _SPEAKERS or word not in self.referents else f"{word}_2")
            self._record(
                wanted._replace(term=antecedent),
                "pronoun",
                NounPhrase(phrase.variable, TRUE, span=phrase.span),
                None,
                context,
            )
        self._out.mentions.append(wanted._replace(term=antecedent))
        return antecedent

    def _role(self, variable: Var) -> Role:
        survey = self._survey
        for event, subject in survey.subjects.items():
            if subject == variable:
                suffers = survey.happens_to_subject(event) and not survey.is_a(event, "@self_caused")
                acts = survey.has(SUBJECT, event) and not suffers
                return "agent" if acts else "theme"
        if survey.relations.get(variable) == "of" and variable in survey.owners:
            return "agent"  # "if a robot's battery is low, it stops"
        if survey.relations.get(variable) == "by" and survey.has(Marker.PASSIVE, survey.hosts[variable]):
            return "agent"
        return (
            "theme"
            if survey.relations.get(variable) == OBJECT or survey.has(Marker.BEING, variable)
            else "other"
        )

    def _record(
        self,
        mention: Mention,
        kind: ReferentKind,
        phrase: NounPhrase,
        description: Term | None,
        context: Context,
    ) -> None:
        name = name_of(mention.term)
        if name not in self.referents or self.referents[name].description != description:
            self._out.presupposed += conjuncts(description or TRUE)
        if name not in self.referents:
            self.referents[name] = Referent(
                name=name,
                kind=kind,
                number="plural" if phrase.is_plural() or mention.pronouns == ("they",) else "singular",
                span=phrase.span,
                words=phrase.words(),
                details=phrase.details(),
                pronouns=list(mention.pronouns),
                description=description,
                role=mention.role,
                is_subject=mention.is_subject,
                is_denied=not context.upward,
            )

    def _described(self, phrase: NounPhrase, thing: Term, context: Context) -> Term | None:
        """The restrictor as a closed formula, or None if it depends on a variable from outside."""
        restrictor = conjoin([*phrase.restrictor, *counts.size(phrase)])
        outside = free_variables(restrictor) - {phrase.variable.name}
        if any(type(self._out.term(Var(name), context)) is not Const for name in outside):
            return None
        mentions = self._out.mentions
        self._out.mentions = [mention for mention in mentions if type(mention.term) is Const]
        inside = Context({**context.bindings, phrase.variable: thing}, outermost=False)
        described = self._out.nested(restrictor, inside)
        self._out.mentions = mentions
        return plain(described)


def _is_part_of_indefinite(part: Term) -> bool:
    owner = arguments_of(part)[0] if scope_predicate(part) == "of" else None
    if not isinstance(owner, Lambda):
        return False
    determiners = [
        arguments_of(said)[1] for said in conjuncts(owner.body) if predicate_of(said) == Marker.DETERMINER
    ]
    return any(determiner != Const("the") for determiner in determiners)
