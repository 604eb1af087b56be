"""Swaps a word for a co-hyponym, a hyponym or an unrelated word, and counts the pairs called entailment.

Usage: python -m benchmarks.kbc_swaps $DATA/knowledge/wordnet-3.0 [--seed N]
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

from wordfreq import top_n_list

from syllog.models.gateway import EntailBatchRequest, EntailRequest
from syllog.wordnet import WordNet
from syllog_gateway.wiring import pipeline

FRAMES = {
    "noun.artifact": ["A woman is looking at a {}.", "The robot found a {} yesterday."],
    "noun.animal": ["A {} is sleeping.", "A boy is feeding a {}."],
    "noun.food": ["A man is eating some {}.", "The cook bought some {}."],
    "noun.person": ["A {} is waiting outside.", "A dog is following a {}."],
    "verb.motion": ["The children will {} tomorrow."],
    "verb.contact": ["The workers will {} the boxes."],
}
KINDS = ("co-hyponym", "hyponym", "unrelated")


def swaps(wordnet, count, seed):
    """Words are common ones, related in their first senses."""
    usual = {}
    for word in top_n_list("en", 12_000):
        for pos in "nv":
            senses = wordnet.senses.get((word, pos))
            if (
                senses
                and senses.tagged
                and len(word) > 2
                and word in wordnet.synsets[senses.synsets[0]].lemmas
            ):
                usual[word, pos] = wordnet.synsets[senses.synsets[0]]
    usual = {key: synset for key, synset in usual.items() if synset.lexicographer_file in FRAMES}
    above = {key: ancestors(wordnet, synset) for key, synset in usual.items()}
    by_file = defaultdict(list)
    for key, synset in usual.items():
        by_file[synset.lexicographer_file].append(key)
    choose, found = random.Random(seed), {}
    while len(found) < count:
        kind, file = KINDS[len(found) % 3], choose.choice(list(FRAMES))
        one = choose.choice(by_file[file])
        parents = set(usual[one].targets("hypernym"))

        def kind_of(other, one=one, parents=parents):
            if usual[other].id == usual[one].id or usual[other].id in above[one]:
                return None
            if usual[one].id in above[other]:
                return "hyponym"
            return "co-hyponym" if parents.intersection(usual[other].targets("hypernym")) else "unrelated"

        if others := [other for other in by_file[file] if kind_of(other) == kind]:
            found[one[0], choose.choice(others)[0]] = kind, choose.choice(FRAMES[file])
    return found


def ancestors(wordnet, synset):
    parents = synset.targets("hypernym")
    return set(parents).union(*(ancestors(wordnet, wordnet.synsets[parent]) for parent in parents))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    pairs, reasoner = swaps(WordNet.read(args.wordnet), 500, args.seed), pipeline()
    for same_scene in (False, True):
        problems = [
            EntailRequest(premises=[frame.format(one)], hypothesis=frame.format(other), same_scene=same_scene)
            for (one, other), (_, frame) in pairs.items()
        ]
        verdicts = reasoner.entail_batch(EntailBatchRequest(problems=problems, timeout_ms=60_000)).results
        wrong = [(pair, v) for pair, v in zip(pairs, verdicts, strict=True) if v.label == "entailment"]
        print(f"same_scene={same_scene}: {len(wrong)} of {len(pairs)} are called entailment")
        for pair, verdict in wrong:
            print(
                f"  {pairs[pair][0]}: {' -> '.join(pair)}",
                *(f"({a.source} {a.score})" for a in verdict.axioms),
            )


if __name__ == "__main__":
    main()
