"""Decides which mentions in a problem's sentences are the same thing."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from syllog import deadline
from syllog.lexical.ids import Id
from syllog.logic.syntax import read_law
from syllog.logic.terms import (
    TRUE,
    Const,
    Term,
    Var,
    conjoin,
    conjuncts,
    constants,
    exists,
    instantiated,
    name_of,
    opened,
    predicate_of,
    replace,
)
from syllog.logic.vocabulary import AMONG, ELIDED
from syllog.meaning.acts import SpeechAct
from syllog.meaning.referents import Referent
from syllog.models.semantics import Reading
from syllog_semantics.discourse import ellipsis, groups, naming
from syllog_semantics.discourse.entities import Entities, Entity
from syllog_semantics.discourse.ignored import corrects_itself, takes_back
from syllog_semantics.discourse.names import is_surname_of, same_compounds, with_nouns_as_names
from syllog_semantics.discourse.symbols import symbols_of

_PERSONAL_PRONOUNS = ("me", "you", "we", "he", "she")
_FEW_SENTENCES = 6  # after more, it is not clear what "the others" leaves out
_SENTENCES_REMEMBERED = 3  # by a pronoun


@dataclass
class Discourse:
    premises: list[Term] = field(default_factory=list)
    goal: Term = TRUE  # what must follow for an entailment
    claim: Term = TRUE  # what must be impossible for a contradiction
    described: dict[int, Term] = field(default_factory=dict)  # of an instruction: what it takes for granted
    presuppositions: list[Term] = field(default_factory=list)
    facts: list[Term] = field(default_factory=list)  # what the hypothesis's own names and definites tell
    postulates: list[Term] = field(default_factory=list)  # of the premises' words
    granted: list[Term] = field(default_factory=list)  # the postulates of the hypothesis's words
    names: dict[str, Referent] = field(default_factory=dict)
    things: dict[str, Referent] = field(default_factory=dict)  # each constant's first mention
    people: dict[str, bool] = field(default_factory=dict)  # name -> whether it can be nothing else
    unresolved: set[int] = field(
        default_factory=set
    )  # sentences with an unfilled gap, or that take another back
    # For each sentence, the hypothesis last: which of its mentions were taken to be earlier ones.
    identities: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    claim_identities: list[str] = field(default_factory=list)  # those that only a contradiction rests on
    has_merged_indefinites: bool = False

    def rewrite(self, change: Callable[[Term], Term]) -> None:
        self.premises[:] = map(change, self.premises)
        self.goal, self.claim = change(self.goal), change(self.claim)


@dataclass
class Anchoring:
    """What the hypothesis's mentions stand for."""

    shared: dict[Term, Term]  # in the goal and in the claim
    linked: dict[Term, Term] = field(default_factory=dict)  # in the claim alone
    loose: dict[Term, Term] = field(default_factory=dict)  # in the goal: a definite may be any that fits
    used: set[Entity] = field(default_factory=set)
    told: list[Term] = field(default_factory=list)

    def loosen(self, mention: Term) -> None:
        self.loose[mention] = Var(f"d{len(self.loose) + 1}")


class Resolver:
    """Reads one problem. It makes no identification whose sentence is among `withdrawn`."""

    def __init__(self, entities: Entities, withdrawn: Collection[str] = ()) -> None:
        self._entities, self._withdrawn = entities, withdrawn
        self._out = Discourse()
        self._known: dict[str, Const] = {}  # a name, definite or pronoun -> what it stands for
        self._grounds: dict[str, str] = {}  # of some of those, the identification that was made
        self._sentences: list[list[Entity]] = []
        self._last_said: Term | None = None
        self._last_reading: Reading | None = None
        self._descriptions = naming.Descriptions()
        self._labels: dict[str, list[str]] = defaultdict(list)  # "a3" -> the names that end in it
        self._bare_labels: dict[str, list[str]] = defaultdict(list)  # "a3" -> "A3" and "A-3"

    def resolve(self, readings: Sequence[Reading]) -> Discourse:
        """The hypothesis comes last."""
        *premises, hypothesis = readings = with_nouns_as_names(naming.with_ids_merged(list(readings)))
        for reading in premises:
            deadline.check()
            if takes_back(reading) and (
                self._sentences or "following" in reading.wording or corrects_itself(reading)
            ):
                self._out.unresolved.add(len(self._sentences))
            self._premise(self._with_noun_for_one(reading))
        self._hypothesis(self._with_noun_for_one(hypothesis))
        out = self._out
        out.postulates += same_compounds(readings)
        if any("thing" in symbols_of(premise) for premise in out.premises):
            out.postulates.append(read_law("all x.thing(x)"))
        if "you" in self._known and "you" not in symbols_of(out.claim):
            orders = {i for i, reading in enumerate(premises) if reading.act == SpeechAct.INSTRUCTION}
            out.premises = groups.with_anyone_for_you(out.premises, orders)
        out.people = {
            n: "it" not in r.pronouns for n, r in out.names.items() if {"he", "she"} & {*r.pronouns}
        }
        out.people |= {word: True for word in _PERSONAL_PRONOUNS if word in self._known}
        return out

    def _asserted(self, reading: Reading) -> Term:
        return reading.asserted or reading.formula

    def _expected(self, reading: Reading) -> list[Term]:
        return reading.expected

    def _premise(self, reading: Reading) -> None:
        out, index = self._out, len(self._sentences)
        meant = self._shared(reading)
        reading = self._settled(reading, meant)
        changed: dict[Term, Term] = {}
        mentioned = []
        for referent in reading.referents:
            constant = None
            if referent.kind != "indefinite":
                constant = meant.get(referent.name) or self._earlier(referent) or Const(referent.name)
                if constant.name != referent.name:
                    changed[Const(referent.name)] = constant
            mentioned.append(Entity(referent, index, constant))
        for entity in mentioned:
            referent, constant = entity.referent, entity.constant
            if referent.words and (not constant or (constant.name == referent.name not in self._known)):
                self._entities.add(entity)
            if constant:
                self._known[referent.name] = constant
                out.things.setdefault(constant.name, referent)
        out.postulates += [replace(postulate, changed) for postulate in reading.postulates]
        formula = self._filled(replace(self._asserted(reading), changed), index)
        if "they" in meant and meant["they"].name == "they" and (members := self._group()):
            formula = conjoin(replace(formula, {Const("they"): member}) for member in members)
        elif index and AMONG in symbols_of(formula):
            formula = groups.with_members_described(formula, out.premises[-1])
        if 0 < index <= _FEW_SENTENCES and "other" in symbols_of(formula):
            earlier = [e for sentence in self._sentences for e in sentence]
            things = [e.constant for e in earlier if e.role != "other" or e.referent.kind == "name"]
            out.postulates += [groups.others_than(filter(None, things))] if all(things) else []
        out.premises.append(formula)
        if reading.act == SpeechAct.INSTRUCTION and (
            parts := [p for r in reading.referents for p in _parts(r)]
        ):
            out.described[index] = replace(conjoin(parts), changed)
        self._last_said = (
            formula if reading.asserted is None else self._filled(replace(reading.formula, changed), index)
        )
        self._sentences.append(mentioned)
        self._last_reading = reading

    def _hypothesis(self, reading: Reading) -> None:
        out, index = self._out, len(self._sentences)
        meant = self._shared(reading, is_hypothesis=True)
        reading = self._settled(reading, meant)
        found = Anchoring({Const(name): constant for name, constant in meant.items()})
        # Those that a premise calls by the same noun choose first.
        for referent in sorted(reading.referents, key=lambda r: not self._entities.has_noun_of(r)):
            if referent.kind != "indefinite":
                out.things.setdefault(referent.name, referent)
            if referent.kind in ("name", "pronoun"):
                found.told += [p for p in _parts(referent) if referent.name.startswith(f"{predicate_of(p)}_")]
            else:
                self._anchor(referent, found)
        changed = {old: new for old, new in found.shared.items() if old != new}
        loose, linked = found.loose, found.linked
        out.facts += [replace(p, changed) for p in found.told if constants(p).isdisjoint(map(name_of, loose))]
        out.granted = [replace(replace(postulate, changed), linked) for postulate in reading.postulates]
        variables, body = opened(self._filled(replace(reading.formula, changed), index))
        out.goal = exists([*variables, *map(name_of, loose.values())], replace(body, loose))
        out.claim = instantiated(self._filled(replace(self._asserted(reading), changed), index), linked)
        if expected := self._expected(reading):
            out.claim = conjoin([out.claim, *(replace(replace(part, changed), linked) for part in expected)])
        new = [r.description for r in reading.referents if r.description and r.name not in self._known]
        if reading.mood != "fragment":  # A bare description would follow from what it takes for granted.
            out.presuppositions = [replace(part, changed) for part in new]

    def _anchor(self, referent: Referent, found: Anchoring) -> None:
        """Ties a definite to the premises. One that they never mention may be any that fits."""
        if referent.kind == "indefinite":
            return
        mention = Const(referent.name)
        if referent.name in self._known:
            found.shared[mention] = self._recalled(referent)
            return
        candidates = [entity for entity in self._entities.fitting(referent) if entity not in found.used]
        if referent.is_denied and not referent.is_subject:
            if (vaguer := self._entities.vaguer(referent)) is not None:
                found.shared[mention] = vaguer
                found.told += _parts(referent)
                return
            if any(len(e.referent.words) > len(referent.words) and e.referent.is_denied for e in candidates):
                return  # who did not open the red door may have opened the door
        if len(candidates) == 1:
            self._link(mention, referent, candidates[0], found)
        # What is true of one of the boxes need not be true of the boxes.
        is_vague = referent.number == "plural" and not self._entities.has_noun_of(referent)
        if len(candidates) < 2 and not (is_vague or self._entities.has_rival(referent)):
            found.loosen(mention)

    def _link(self, mention: Term, referent: Referent, entity: Entity, found: Anchoring) -> None:
        found.used.add(entity)
        found.linked[mention] = self._constant(entity)
        self._out.claim_identities.append(_identity(referent, entity.referent, " in the hypothesis"))

    def _settled(self, reading: Reading, meant: dict[str, Const]) -> Reading:
        known = {r.name: self._known[r.name] for r in reading.referents if r.name in self._known} | meant
        changes = {Const(name): constant for name, constant in known.items() if constant.name != name}
        return self._descriptions.settled(reading, changes)

    def _assume(self, mention: Referent, earlier: Referent, place: str = "") -> bool:
        """Records that the two are one thing, unless that has been withdrawn."""
        if (identity := _identity(mention, earlier, place)) in self._withdrawn:
            return False
        self._grounds[mention.name] = identity
        self._out.identities[len(self._sentences)].append(identity)
        return True

    def _recalled(self, referent: Referent) -> Const:
        """What the same words stood for before."""
        if identity := self._grounds.get(referent.name):
            self._out.identities[len(self._sentences)].append(identity)
        return self._known[referent.name]

    def _shared(self, reading: Reading, is_hypothesis: bool = False) -> dict[str, Const]:
        """What its names and pronouns stand for. A pronoun is none of the things that it is named beside."""
        found = {r.name: self._name(r) for r in reading.referents if r.kind == "name"}
        if pronouns := [referent for referent in reading.referents if referent.kind == "pronoun"]:
            definites = (self._known.get(r.name) for r in reading.referents if r.kind == "definite")
            beside = {*found.values(), *definites}
            place = " in the hypothesis" if is_hypothesis else f" in P{len(self._sentences)}"
            for pronoun in pronouns:
                is_settled = is_hypothesis and pronoun.name in self._known
                antecedent = (
                    self._recalled(pronoun)
                    if is_settled
                    else self._antecedent(pronoun, reading, beside, place)
                )
                found[pronoun.name] = antecedent
                beside.add(antecedent)
        return found

    def _antecedent(
        self, pronoun: Referent, reading: Reading, excluded: set[Const | None], place: str
    ) -> Const:
        self._grounds.pop(pronoun.name, None)
        if pronoun.name == "they" and pronoun.is_subject and self._group():
            return Const(pronoun.name)
        for sentence in reversed(self._sentences[-_SENTENCES_REMEMBERED:]):
            free = [entity for entity in sentence if not (entity.constant and entity.constant in excluded)]
            if not (best := self._entities.antecedents(pronoun, reading, free)):
                continue
            first, *others = best
            # "Ann and Bob went to a meeting" has a meeting for each, and "it" shows that they are one.
            are_twins = all(e.referent.words == first.referent.words and not e.constant for e in best)
            if others and not are_twins:
                break
            earlier = self._out.things.get(first.constant.name) if first.constant else None
            if (earlier or first.referent).kind != "pronoun" and not self._assume(
                pronoun, earlier or first.referent, place
            ):
                break
            for other in others:
                self._constant(other, self._constant(first))
            return self._constant(first)
        else:
            return Const(pronoun.name)
        return Const(f"{pronoun.name}_of_{len(self._sentences)}")

    def _group(self) -> list[Const]:
        """The several subjects of the last sentence, which "they" may sum up."""
        last = self._sentences[-1] if self._sentences else []
        subjects = [entity.constant for entity in last if entity.is_subject and entity.constant]
        words = self._last_reading.parts_of_speech if self._last_reading else {}
        verbs = sum("v" in tags for word, tags in words.items() if word != "be")
        return subjects if len(subjects) > 1 and verbs < 2 else []

    def _name(self, referent: Referent) -> Const:
        """ "A3" is the one thing called "bin A3" so far, and the other way round."""
        names = self._out.names
        if referent.name in self._known:
            return self._recalled(referent)
        if referent.words:
            label = referent.name.rpartition("_")[2]
            others = [] if label.isdigit() else self._bare_labels.get(label, [])
        else:
            key, bare = Id.written(referent.name).key, referent.name.lstrip("_")
            others = self._labels.get(key) or self._labels.get(bare, [])
        is_short_form = len(others) == 1 and (
            not others[0].replace("_", "").isalpha() or is_surname_of(referent.name, names[others[0]])
        )
        if is_short_form and self._assume(referent, names[others[0]]):
            return Const(others[0])
        if referent.name not in names:
            names[referent.name] = referent
            if not referent.words:
                self._bare_labels[Id.written(referent.name).key].append(referent.name)
            pieces = referent.name.split("_")
            for start in range(1, len(pieces)):
                self._labels["_".join(pieces[start:])].append(referent.name)
        return Const(referent.name)

    def _earlier(self, definite: Referent) -> Const | None:
        """What a premise's definite refers back to, if exactly one thing fits."""
        if definite.name in self._known:
            return self._recalled(definite)
        if len(candidates := self._entities.fitting(definite)) != 1:
            return None
        earlier = candidates[0].referent
        fits = definite.number == earlier.number and (
            earlier.words[0] == definite.words[0] or earlier.kind == "indefinite"
        )
        return self._constant(candidates[0]) if fits and self._assume(definite, earlier) else None

    def _constant(self, entity: Entity, same_as: Const | None = None) -> Const:
        if entity.constant is None:
            referent, premises = entity.referent, self._out.premises
            entity.constant = same_as or Const(
                f"a_{(referent.words or ['thing'])[0]}_{entity.sentence}{referent.name}"
            )
            change: dict[Term, Term] = {Var(referent.name): entity.constant}
            premises[entity.sentence] = instantiated(premises[entity.sentence], change)
            self._out.things[entity.constant.name] = referent
        return entity.constant

    def _with_noun_for_one(self, reading: Reading) -> Reading:
        if not self._sentences or not any(r.words and r.words[0] == "one" for r in reading.referents):
            return reading
        return ellipsis.with_noun_for_one(reading, [entity.referent for entity in self._sentences[-1]])

    def _filled(self, formula: Term, index: int) -> Term:
        if ELIDED not in symbols_of(formula):
            return formula
        last = self._sentences[-1] if self._sentences else []
        mentions = [(entity.referent, entity.constant) for entity in last]
        filled = self._last_said and ellipsis.filled(formula, self._last_said, mentions)
        if filled is None:
            self._out.unresolved.add(index)
        return filled or formula


def _identity(mention: Referent, earlier: Referent, place: str) -> str:
    return f'"{mention.text or mention.name}"{place} is "{earlier.text or earlier.name}".'


def _parts(referent: Referent) -> list[Term]:
    return conjuncts(referent.description) if referent.description else []
