"""Whether a subject with no quantifier is every thing of its kind, one known thing, or just some."""

from syllog.logic.terms import App, Exists, Not, Or, arguments_of, conjuncts, predicate_of, subterms
from syllog.meaning.markers import Amount, Marker
from syllog_semantics.composition.licences import Host
from syllog_semantics.scoping.builder import Builder
from syllog_semantics.scoping.phrase import NounPhrase
from syllog_semantics.scoping.word_keys import ANY

_COLLECTIVE = (Amount.DEGREE_OF, Marker.COUNT, "together")
_WIDEST = {"thing", "object", "item", "person", "animal"}


class Generics:
    def __init__(self, builder: Builder) -> None:
        self._has_articles = builder.grammar.language == "en"
        self._out, self._survey, self._licensing = builder, builder.survey, builder.licensing

    def is_rule(self, phrase: NounPhrase) -> bool:
        """A bare plural subject of a simple present states a rule: "oily things are slippery"."""
        survey, thing = self._survey, phrase.variable
        if Marker.COUNT in phrase.markers or phrase.determiner not in ("", "a"):
            return False
        if survey.has(Marker.DEFINED, thing):
            return True
        if survey.has(Marker.HABIT, thing) and _divides_kind(phrase):
            return True
        if survey.has(Marker.EPISODE, thing):
            return False
        if _is_plural(phrase):
            return not phrase.determiner and survey.has(Marker.HABIT, thing) and not self._presents(phrase)
        if not phrase.determiner and not self._is_mass(phrase):
            return False
        if self._out.conditional(phrase.scope):
            return True
        # "A damaged tote is never shipped" and "a robot that is charging cannot move" are rules too.
        if survey.has(Marker.LAW, thing) and survey.has(Marker.HABIT, thing):
            return len(phrase.restrictor) > 1 or not phrase.determiner
        if "@calling_for" in self._licensing.predicate_keys(thing) and self._is_timeless(phrase):
            is_person = "%person" in self._noun_keys(phrase)
            return len(phrase.restrictor) > 1 and not is_person  # "A jammed press needs a fitter"
        has_clause = any(isinstance(part, Exists | Not) for part in phrase.restrictor)
        return has_clause and survey.has(Marker.ABILITY, thing)

    def conveys_rule(self, phrase: NounPhrase) -> bool:
        """ "A wagon with a red tag stays here" and "a tug is a boat" are said of every one."""
        is_singular = not _is_plural(phrase) and Marker.COUNT not in phrase.markers
        if not (is_singular and self._is_timeless(phrase) and phrase.has_noun()):
            return False
        if phrase.determiner != "a":
            return self._is_mass(phrase) and len(phrase.restrictor) > 1 and not self._tells_state(phrase)
        if phrase.is_partitive or Marker.SOME in phrase.markers:
            return False
        if self._survey.has(Marker.BEING, phrase.variable):
            return True
        is_qualified = any(len(arguments_of(part)) != 1 for part in phrase.restrictor)
        is_person = bool({"%person", "%animal", "person"} & self._noun_keys(phrase))
        has_clause = any(isinstance(part, Exists | Not) for part in phrase.restrictor)
        return is_qualified and (has_clause or not is_person) and not self._tells_state(phrase)

    def is_known(self, phrase: NounPhrase) -> bool:
        """Notes leave out the article of "inlet pressure is low" and "backup failed"."""
        if phrase.determiner or phrase.markers or not phrase.has_noun() or not self._has_articles:
            return False
        events = self._licensing.events_of(phrase.variable)
        hosts = {self._licensing.of_clause(event).host for event in events}
        hosts |= {Host.STATE} if self._survey.has(Marker.BEING, phrase.variable) else set()
        if not hosts or self._licensing.is_unreal(phrase.variable):
            return False
        is_presented = any(self._survey.has(Marker.EXISTENCE, event) for event in events)
        if is_presented or self.is_rule(phrase) or self.conveys_rule(phrase):
            return False
        is_stuff = self._is_mass(phrase) or "@passing" in self._noun_keys(phrase)
        is_measured = self._licensing.predicate_keys(phrase.variable) == {ANY}
        return hosts == {Host.STATE} or is_measured or not is_stuff

    def holds_of_each(self, phrase: NounPhrase) -> bool:
        """ "The boxes are wet" says that each is. "The boxes weigh 9 kg" may speak of them together."""
        return (
            Marker.PLURAL in phrase.markers
            and Marker.COUNT not in phrase.markers
            and self._survey.has(Marker.HABIT, phrase.variable)
            and not any(predicate_of(part) in _COLLECTIVE for part in subterms(phrase.scope))
        )

    def _is_timeless(self, phrase: NounPhrase) -> bool:
        survey = self._survey
        return survey.has(Marker.HABIT, phrase.variable) and not survey.has(Marker.EPISODE, phrase.variable)

    def _tells_state(self, phrase: NounPhrase) -> bool:
        """ "A cart with a flat tyre blocks the ramp" tells how things stand."""
        return self._licensing.predicate_keys(phrase.variable) >= {"@stationary"} or self._licensing.presents(
            phrase.variable, is_restricted=False
        )

    def _noun_keys(self, phrase: NounPhrase) -> set[str]:
        return set(self._licensing.keys(self._licensing.noun(phrase.variable)))

    def _is_mass(self, phrase: NounPhrase) -> bool:
        return not phrase.markers and "@mass" in self._noun_keys(phrase)

    def _presents(self, phrase: NounPhrase) -> bool:
        is_plain = all(type(part) in (App, Exists) for part in conjuncts(phrase.scope))
        if not is_plain or self._out.conditional(phrase.scope) or not phrase.has_noun():
            return False
        return self._licensing.presents(phrase.variable, len(phrase.restrictor) > 1)


def _is_plural(phrase: NounPhrase) -> bool:
    return Marker.PLURAL in phrase.markers or any(
        predicate_of(part) == Marker.CONJUNCTS and Marker.PLURAL.of(phrase.variable) in subterms(part)
        for part in phrase.restrictor
    )


def _divides_kind(phrase: NounPhrase) -> bool:
    """As "carts are idle or in the yard" and "a person is awake or asleep" do."""
    if Marker.SOME in phrase.markers or not any(type(part) is Or for part in conjuncts(phrase.scope)):
        return False
    if _is_plural(phrase):
        return not phrase.determiner
    return phrase.determiner == "a" and not _WIDEST.isdisjoint(phrase.words()[:1])
