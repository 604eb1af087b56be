"""Rebuilds the WordNet graph behind Yoshikawa and others' development triples, for `syllog train kbc`.

    python benchmarks/kbc_yoshikawa.py $DATA/knowledge OUT

Writes OUT/dev.tsv, and OUT/train.tsv without any development triple or its inverse.
"""

import argparse
import csv
from collections.abc import Iterator
from pathlib import Path

from syllog.triples import Link, read_triples
from syllog.wordnet import WordNet
from syllog_prover.kbc.graph import canonical

NAMES = {"also_sees": "synonym", "antonyms": "antonym", "hypernyms": "hypernym", "hyponyms": "hyponym"}


def closure(wordnet: WordNet, entities: set[str]) -> Iterator[Link]:
    """Over every sense of every lemma."""
    words = {s.id: [w for w in map(str.lower, s.lemmas) if w in entities] for s in wordnet.synsets.values()}
    for synset in wordnet.synsets.values():
        ancestors, frontier = set(), {synset.id}
        while frontier:
            frontier = {
                above for s in frontier for above in wordnet.synsets[s].targets("hypernym")
            } - ancestors
            ancestors |= frontier
        targets = {
            "hypernym": sorted(ancestors),
            "synonym": [synset.id, *synset.targets("also_see", "verb_group", "similar_to")],
            "antonym": synset.targets("antonym"),
        }
        for relation, ids in targets.items():
            yield from ((h, relation, t) for h in words[synset.id] for target in ids for t in words[target])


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
