"""Mines phrase rules from the WordNet glosses that are whole definitions: a young dog, cut into slices."""

import re
from collections.abc import Iterator, Mapping, Sequence

from syllog.lexical.morphology import lemmatise
from syllog.logic.vocabulary import symbol_for
from syllog.wordnet import Synset, WordNet

Senses = Mapping[tuple[str, str], Sequence[str]]

_PREPOSITIONS = frozenset(("into", "in", "with", "on", "onto", "from", "through", "of", "for", "at", "over"))
_PARTICLES = frozenset(("up", "down", "off", "out", "away", "back", "together", "around"))
_IDLE = frozenset(("a", "an", "the", "one's", "something", "any", "domestic"))
_DOER = re.compile(r"(?:someone|one|person) who (.+)")
_SENSES = {"n": 2, "v": 3, "r": 1}


def definitions(wordnet: WordNet, senses: Senses) -> Iterator[tuple[str, list[str]]]:
    """For each word that has some, its rules as `rules.read_rules` takes them."""
    for (lemma, pos), found in senses.items():
        if not lemma.isalpha() or len(lemma) < 3 or symbol_for(lemma) != lemma:
            continue
        lines: list[str] = []
        for rank, sense in enumerate(found[: _SENSES.get(pos, 0)]):
            synset = wordnet.synsets[sense]
            for words in _clauses(synset):
                if lemma not in words or pos == "v":
                    lines += _rules(wordnet, senses, synset, lemma, words, rank)
        if lines:
            yield f"{lemma}.{pos}", list(dict.fromkeys(lines))


def _clauses(synset: Synset) -> Iterator[list[str]]:
    clause = re.sub(r"\(.*?\)", "", synset.definition).split(";")[0]
    clause = re.sub(r"\b(?:or as if|as if) .*|\bespecially .*|, as .*", "", clause)
    words = [word for word in clause.split() if word not in _IDLE]
    if words and all(word.isalpha() and word.islower() and symbol_for(word) == word for word in words):
        yield words


def _rules(
    wordnet: WordNet, senses: Senses, synset: Synset, lemma: str, words: list[str], rank: int
) -> Iterator[str]:
    """Only the first sense may be unfolded, but a phrase may be folded into a later one too."""
    arrow = "->" if rank else "<->"
    parents = [wordnet.synsets[parent] for parent in synset.targets("hypernym")]
    parents += [wordnet.synsets[parent] for nearer in parents for parent in nearer.targets("hypernym")]
    kinds = {name for parent in parents for name in parent.lemmas} - {lemma}
    if synset.pos == "n" and (doer := _DOER.fullmatch(" ".join(words))):
        verb, *rest = doer[1].split()
        if (
            not rank
            and (phrase := _verb_phrase(senses, [lemmatise(verb, "VBZ"), *rest]))
            and "(e,x)" not in phrase
        ):
            yield f"~{phrase} Subj(e,x) person(x) -> {lemma}(x)"
    elif synset.pos == "n":
        if words[-1] in kinds and len(words) in (2, 3) and all((word, "a") in senses for word in words[:-1]):
            yield f"{' '.join(f'{word}(x)' for word in words)} {arrow} {lemma}(x)"
        elif (
            len(words) == 3
            and words[0] in kinds
            and words[1] in _PREPOSITIONS
            and (noun := _noun(senses, words[2]))
        ):
            yield f"{words[0]}(x) {words[1]}(x,y) {noun}(y) {arrow} {lemma}(x)"
    elif synset.pos == "v" and words[0] != lemma and (phrase := _verb_phrase(senses, words)):
        # "Peel" is "remove the peel from": its own object is the preposition's.
        is_denominal = f" {lemma}(" in phrase
        if len(words) > 1 and (rank < 2 or is_denominal):
            takes = " Obj(e,x)" if "(e,x)" in phrase or "(y,x)" in phrase else ""
            yield f"{phrase} {'<->' if is_denominal else arrow} {lemma}.v(e){takes}"
    elif synset.pos == "r" and len(words) == 2 and words[0] == "with" and (noun := _noun(senses, words[1])):
        yield f"with(e,y) {noun}(y) <-> {lemma}(e)"


def _verb_phrase(senses: Senses, words: list[str]) -> str | None:
    """As atoms about the event e. A preposition that is left open takes x."""
    verb, *rest = words
    if (verb, "v") not in senses or verb in ("be", "have", "become", "cause"):
        return None
    atoms = [f"{verb}.v(e)"]
    if rest and (rest[0] in _PARTICLES or (rest[0].endswith("ly") and (rest[0], "r") in senses)):
        atoms.append(f"{rest.pop(0)}(e)")
    if rest and rest[0] not in _PREPOSITIONS:
        # "Make clean" has no object of its own.
        if (rest[0], "a") in senses or not (noun := _noun(senses, rest.pop(0))):
            return None
        atoms.append(f"Obj(e,y) {noun}(y)")
        if len(rest) == 1 and rest[0] in _PREPOSITIONS:
            return " ".join([*atoms, "of(y,x)" if rest[0] == "of" else f"{rest[0]}(e,x)"])
    if len(rest) == 2 and rest[0] in _PREPOSITIONS - {"of"} and (noun := _noun(senses, rest[1])):
        return " ".join([*atoms, f"{rest[0]}(e,z) {noun}(z)"])
    return None if rest else " ".join(atoms)


def _noun(senses: Senses, word: str) -> str | None:
    return next((noun for noun in (lemmatise(word, "NNS"), word) if (noun, "n") in senses), None)
