"""Rebuilds the WordNet graph behind Yoshikawa and others' development triples, for `syllog train kbc`.

    python benchmarks/kbc_yoshikawa.py $DATA/knowledge OUT

Writes OUT/dev.tsv, and OUT/train.tsv without any development triple or its inverse.
"""

import argparse
import csv
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from syllog.triples import Link, read_triples
from syllog.wordnet import WordNet
from syllog_prover.kbc.graph import canonical

NAMES = {"also_sees": "synonym", "antonyms": "antonym", "hypernyms": "hypernym", "hyponyms": "hyponym"}


def closure(wordnet: WordNet, entities: set[str]) -> Iterator[Link]:
    """Over every sense of every lemma.

    Most development synonyms and antonyms are one more synonym away from WordNet's own, so these are too.
    """
    lemmas = {s.id: [lemma.lower() for lemma in s.lemmas] for s in wordnet.synsets.values()}
    words = {synset: [word for word in found if word in entities] for synset, found in lemmas.items()}
    alike = defaultdict(list)
    for synset, found in lemmas.items():
        for lemma in found:
            alike[lemma] += words[synset]
    for synset in wordnet.synsets.values():
        ancestors, frontier = set(), {synset.id}
        while frontier := {p for s in frontier for p in wordnet.synsets[s].targets("hypernym")} - ancestors:
            ancestors |= frontier
        similar = [synset.id, *synset.targets("also_see", "verb_group", "similar_to")]
        tails = {
            "hypernym": [word for above in sorted(ancestors) for word in words[above]],
            "synonym": [word for other in similar for word in words[other]],
            "antonym": [w for other in synset.targets("antonym") for m in lemmas[other] for w in alike[m]],
        }
        tails["synonym"] += [word for lemma in lemmas[synset.id] for word in alike[lemma]]
        for relation, found in tails.items():
            yield from ((head, relation, tail) for head in words[synset.id] for tail in found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("knowledge", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    entities = set((args.knowledge / "yoshikawa-entities.txt").read_text(encoding="utf-8").split())
    dev = [(h, NAMES[r], t) for h, r, t in read_triples(args.knowledge / "yoshikawa-dev.tsv.gz")]
    links = canonical(closure(WordNet.read(args.knowledge / "wordnet-3.0"), entities))
    hidden, rebuilt = set(canonical(dev)), set(links)
    for name in NAMES.values():
        found = [canonical([link])[0] in rebuilt for link in dev if link[1] == name]
        print(f"{name}: the closure holds {sum(found)} of {len(found)} development triples")
    args.out.mkdir(parents=True, exist_ok=True)
    for name, rows in (("dev", dev), ("train", [link for link in links if link not in hidden])):
        with (args.out / f"{name}.tsv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="\t").writerows(rows)
        print(f"{name}: {len(rows):,} triples")


if __name__ == "__main__":
    main()
