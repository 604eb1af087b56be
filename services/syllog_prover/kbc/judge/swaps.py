"""Pairs of sentences that differ in one phrase, from the written examples and from WordNet's own.

A written line has a sentence with one phrase in brackets, then lists of others that could stand there:

    P is [lifting] the crate = raising hoisting > moving ! lowering putting_down ~ opening

After "=" they mean much the same, after ">" they are more general, after "!" opposite, after "~" merely
related, and after "?" they fit another sense of the phrase. "P" is any person.
"""

import random
import re
import tomllib
from collections.abc import Iterator
from itertools import cycle, product
from pathlib import Path
from typing import NamedTuple

from wordfreq import zipf_frequency

from syllog.wordnet import Synset, WordNet
from syllog_prover.kbc.judge.inflection import regular_forms
from syllog_prover.kbc.judge.network import EXCLUDES, IMPLIES, NEITHER

EXAMPLES = Path(__file__).with_name("examples")
_LINE = re.compile(r"(.*)\[(.*)\]([^=>!~?]*)(.*)")
_LIST = re.compile(r"([=>!~?])([^=>!~?]*)")
_PEOPLE = "man woman boy girl person child worker lady kid player robot nurse guy farmer student operator"
_ASIDES = (
    "in the morning, near the building, in the park, with the friend, at the back, on the left, "
    "in the room, by the road, at the camp, in the sun, outdoors, in the town, near the water"
)
_TRAITS = "young old tall small little blond"
_CROSSED_PER_LINE = 8
_FRAMES_PER_NOUN = 7
_LEAST_ZIPF = 3.2
_LONGEST_EXAMPLE = 10


class Swap(NamedTuple):
    known: str
    wanted: str
    label: int
    #: The line or synset that it came from. Pairs of one origin are held out together.
    origin: str


def written_swaps(choose: random.Random) -> Iterator[Swap]:
    for path in sorted(EXAMPLES.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if not line.startswith("#") and (match := _LINE.fullmatch(line)):
                before, own, after, listed = match.groups()
                lists = {mark: words.split() for mark, words in _LIST.findall(listed)}
                pairs = _phrase_pairs(own, lists, choose)
                if path.stem == "modifiers":
                    pairs += [("", own, NEITHER), (choose.choice([own, *lists.get("=", [])]), "", IMPLIES)]
                for known, wanted, label in pairs:
                    yield Swap(*_varied(before + known + after, before + wanted + after, choose), label, line)


def kind_swaps(choose: random.Random) -> Iterator[Swap]:
    """A noun that may be a machine, a person or an animal is only what its sentence shows it to be."""
    written = tomllib.loads((EXAMPLES / "kinds.toml").read_text(encoding="utf-8"))
    kinds = list(written["kinds"].values())

    def swap(frame: str, noun: str, kind: dict[str, str], label: int) -> Swap:
        word = choose.choice(kind["words"].split())
        return Swap(*_varied(frame.format(noun), frame.format(word), choose), label, noun)

    for kind in kinds:
        for noun in kind["nouns"].split():
            rivals = [other for other in kinds if other is not kind and noun in other["nouns"].split()]
            for frame in choose.sample(kind["sentences"], _FRAMES_PER_NOUN):
                yield swap(frame, noun, kind, IMPLIES)
                yield from (swap(frame, noun, rival, NEITHER) for rival in rivals[:1])
            for frame in choose.sample(written["silent"], _FRAMES_PER_NOUN) if rivals else ():
                yield swap(frame, noun, kind, NEITHER)


def _phrase_pairs(own: str, lists: dict[str, list[str]], choose: random.Random) -> list[tuple[str, str, int]]:
    def against(phrases: list[str]) -> Iterator[tuple[str, str, int]]:
        for mark, forward, backward in (
            ("=", IMPLIES, IMPLIES),
            (">", IMPLIES, NEITHER),
            ("!", EXCLUDES, EXCLUDES),
            ("~", NEITHER, NEITHER),
        ):
            for one, other in product(phrases, lists.get(mark, [])):
                if one != other:
                    yield one, other, forward
                    yield other, one, backward

    crossed = list(against(lists.get("=", [])))
    # A word is seldom met in its rarer sense, so those lines count twice.
    senses = [(own, other, NEITHER) for other in lists.get("?", [])] * 2
    return [*against([own]), *choose.sample(crossed, min(len(crossed), _CROSSED_PER_LINE)), *senses]


def _varied(known: str, wanted: str, choose: random.Random) -> tuple[str, str]:
    """As in a proof, the known sentence often says more than is wanted."""
    person = choose.choice(_PEOPLE.split())
    described = f"{choose.choice(_TRAITS.split())} {person}" if choose.random() < 0.15 else person
    known = re.sub(r"^P\b", f"the {described}", known)
    wanted = re.sub(r"^P\b", f"the {person}", wanted)
    if choose.random() < 0.2 and "outdoors" not in wanted and "outside" not in wanted:
        known += " " + choose.choice(_ASIDES.split(", "))
    indefinite = [choose.random() < 0.5 for _ in range(3)]
    return _tidied(known, indefinite), _tidied(wanted, indefinite)


def _tidied(sentence: str, indefinite: list[bool]) -> str:
    """With "a" for some of its definite articles."""
    choices = cycle(indefinite)

    def article(match: re.Match[str]) -> str:
        is_kept = not next(choices) or match[1].endswith(("s", "ing"))
        return match[0] if is_kept else f"{'an' if match[1][0] in 'aeiou' else 'a'} {match[1]}"

    return re.sub(r"\bthe (\w+)", article, " ".join(sentence.replace("_", " ").split()))


def wordnet_swaps(wordnet: WordNet, choose: random.Random) -> Iterator[Swap]:
    """An example sentence shows its word in a known sense, so each swap can be labelled for that sense."""
    for synset in wordnet.synsets.values():
        for example in re.findall(r'"([a-zA-Z ]+)"', synset.gloss):
            words = example.lower().split()
            if not 2 < len(words) <= _LONGEST_EXAMPLE or {"not", "no", "never"}.intersection(words):
                continue
            for lemma in _usual_lemmas(wordnet, synset, 4):
                forms = _forms(lemma, synset.pos)
                if found := [(place, word) for place, word in enumerate(words) if word in forms]:
                    place, word = found[0]
                    for others, label in _substitutes(wordnet, lemma, synset):
                        fitting = [_forms(other, synset.pos)[forms.index(word)] for other in others]
                        if fitting := [form for form in fitting if zipf_frequency(form, "en") > 2.5]:
                            swapped = [*words[:place], choose.choice(fitting), *words[place + 1 :]]
                            yield Swap(" ".join(words), " ".join(swapped), label, synset.id)


def _substitutes(wordnet: WordNet, lemma: str, synset: Synset) -> Iterator[tuple[list[str], int]]:
    def step(synsets: list[Synset], relation: str) -> list[Synset]:
        return [wordnet.synsets[target] for one in synsets for target in one.targets(relation)]

    def words(synsets: list[Synset], senses: int) -> list[str]:
        return [word for one in synsets for word in _usual_lemmas(wordnet, one, senses) if word != lemma]

    heads = step([synset], "similar_to") if synset.satellite else [synset]
    parents = step([synset], "hypernym")
    implied = [synset, *parents, *heads]
    near = {word for one in [*implied, *step(parents, "hypernym")] for word in one.lemmas}
    near.update(word for one in step(heads, "similar_to") for word in one.lemmas)
    others = [wordnet.synsets[sense] for sense in wordnet.senses[lemma, synset.pos].synsets[:3]]
    distant = [one for one in others if one.lexicographer_file != synset.lexicographer_file]
    yield words(implied, 2), IMPLIES
    if synset.pos != "n":
        yield words(step(heads, "antonym"), 2), EXCLUDES
    yield [word for word in words(distant + step(distant, "hypernym"), 1) if word not in near], NEITHER
    opposite = words(step([synset], "antonym"), 9)
    kin = step(parents, "hyponym") + (step([synset], "hyponym") if synset.pos == "n" else [])
    yield [word for word in words(kin, 1) if word not in near and word not in opposite], NEITHER


def _usual_lemmas(wordnet: WordNet, synset: Synset, senses: int) -> list[str]:
    return [
        lemma
        for lemma in synset.lemmas
        if lemma.isalpha() and lemma.islower() and wordnet.sense_rank(lemma, synset) < senses
        if zipf_frequency(lemma, "en") >= _LEAST_ZIPF
    ]


def _forms(lemma: str, pos: str) -> list[str]:
    return regular_forms(lemma) if pos == "v" else [lemma]
