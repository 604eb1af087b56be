"""Word pairs read off WordNet's definitions: "destitute: lacking money" gives destitute, lacks, money.

They are noisier than the written examples, but there are many more, and they reach rare words.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from syllog.lexical.morphology import lemmatise
from syllog.triples import Link
from syllog.wordnet import WordNet

_ARTICLE = r"(?:(?:an?|the|any|some|great|extreme|intense) )*"
PATTERNS = Path(__file__).with_name("gloss_patterns.txt")
_TAGS = {"n": ["NNS"], "v": ["VBZ", "VBG", "VBD"]}
_EMPTY = {"be", "have", "make", "do", "use", "person", "something", "thing", "one", "more", "or", "not", "in"}
_USUAL_SENSES = 2


def gloss_pairs(wordnet: WordNet) -> Iterator[Link]:
    lines = PATTERNS.read_text(encoding="utf-8").replace("ART", _ARTICLE).splitlines()
    rows = (line.split(" ", 3) for line in lines if not line.startswith("#"))
    patterns = [(name, own, re.compile(text), pos) for name, own, pos, text in rows]
    for synset in wordnet.synsets.values():
        lemmas = [lemma for lemma in synset.lemmas if wordnet.sense_rank(lemma, synset) < _USUAL_SENSES]
        for part in re.sub(r"\([^)]*\) ?", "", synset.definition).split("; "):
            for name, own, pattern, pos in patterns:
                if own == synset.pos and (match := pattern.search(part.strip())):
                    forms = [*(lemmatise(match[1], tag) for tag in _TAGS.get(pos, [])), match[1]]
                    other = next((form for form in forms if (form, pos) in wordnet.senses), "be")
                    # A pair with one stem would teach spelling, which the affixes already do.
                    heads = [lemma for lemma in lemmas if other[:4] not in lemma and lemma.islower()]
                    yield from ((head, name, other) for head in heads if other not in _EMPTY)
