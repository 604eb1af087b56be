"""Rules as notices put them: a question and its answer, or a label and an order."""

from dataclasses import replace

from syllog.meaning.deontic import Force
from syllog.meaning.norms import BE_IN, ENTER, TRAVEL
from syllog_semantics.sites.acts import Adjunct, Deed, is_place, normalised
from syllog_semantics.sites.cases import Draft, Statement, can_act
from syllog_semantics.sites.chart import phrase, rule
from syllog_semantics.sites.clauses import denied, exists, property_is, says
from syllog_semantics.sites.noun_phrases import NounPhrase, in_state
from syllog_semantics.sites.rulings import Adjuncts, Ruling
from syllog_semantics.sites.scope import Clause, Scope, Unreadable


@phrase("ruling", "[q]? proposed [?] [a]? [no|never|not] adjuncts")
def _answered_no(asked: tuple[NounPhrase, Deed], more: Adjuncts) -> Ruling:
    """ "May a tug enter the hall? Not while it is towing."."""
    return Ruling(Force.FORBIDDEN, asked[0], (asked[1].plus(more),))


@phrase("ruling", "[q]? proposed [?] [a]? [yes] adjuncts", "[q]? proposed [?] [a]? fronted")
def _answered_yes(asked: tuple[NounPhrase, Deed], more: Adjuncts) -> Ruling:
    return Ruling(Force.PERMITTED, asked[0], (asked[1].plus(more),))


# A condition as notices write it: "Worker in the row? Do not spray."
rule("terse", "np", lambda thing: exists(thing) if thing.modifiers and not thing.names else None)
rule("statement", "np [:|-] ruling", lambda thing, ruling: _done_to(thing, ruling), 0.3)
rule("terse", "np known_state", lambda thing, words: says(thing, in_state(words)))
rule("terse", "np [not] known_state", lambda thing, words: says(thing, denied(in_state(words))))
rule("terse", "property value_test", property_is)
rule("terse", "np predicates", says)
rule("statement", "terse [?|:|-|=|→] ruling", lambda clause, ruling: _if_so(clause, ruling), 0.5)


def _done_to(thing: NounPhrase, ruling: Ruling) -> Statement | None:
    """ "Unsealed kegs: do not lift"."""

    def meaning(draft: Draft) -> None:
        if can_act(Scope(draft.lexicon), thing) or any(
            one.verb in (TRAVEL, BE_IN, ENTER) for one in acts(draft)
        ):
            raise Unreadable("It is not clear what its first words are for.")
        Ruling(
            ruling.force,
            ruling.subject,
            tuple(replace(one, object=thing) for one in ruling.deeds),
            ruling.only,
        )(draft)
        draft.cost += 0.5 * is_place(thing, draft.lexicon)

    def acts(draft: Draft) -> list[Deed]:
        return [normalised(deed, draft.lexicon) for deed in ruling.deeds]

    return None if any(deed.object or deed.is_passive for deed in ruling.deeds) else meaning


def _if_so(clause: Clause, ruling: Ruling) -> Ruling:
    return ruling.after([Adjunct(clause=clause)])


rule(
    "terse",
    "known_state",
    lambda words: says(NounPhrase("any"), in_state(words)) if " " in words else None,
    0.2,
)
