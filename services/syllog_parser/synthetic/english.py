"""Word classes for generated text: the lists in `english.words`, widened with WordNet and inflected."""

import re
import string
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

from syllog.wordnet import WordNet
from syllog_parser.synthetic.generate import Part, sections
from syllog_parser.treebank.words import Word, in_order

_WORDS = Path(__file__).with_name("english.words")
_WORDNET_SHARE = 0.35
_ATTESTED_WEIGHT = 12  # how much likelier a word is if WordNet has seen it in a corpus


class EnglishVocabulary:
    grammar = _WORDS.with_suffix(".grammar")

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._listed: dict[str, list[str]] = {}
        self._wider: dict[str, list[str]] = {}
        self._forms: dict[tuple[str, str], list[str]] = defaultdict(list)
        for pos, exceptions in wordnet.exceptions.items():
            for form, lemmas in exceptions.items():
                for lemma in lemmas:
                    self._forms[lemma, pos].append(form)
        for (name, *files), lines in sections(_WORDS):
            self._listed[name] = " ".join(lines).split()
            if files:
                self._wider[name] = list(self._lemmas_in(files))
        self._irregular = {entry.split(",")[0]: entry.split(",")[1:] for entry in self._listed["irregular"]}

    def _lemmas_in(self, files: list[str]) -> Iterator[str]:
        for (lemma, pos), senses in self._wordnet.senses.items():
            synset = self._wordnet.synsets[senses.synsets[0]]
            shape = r"[a-z]{3,12}(_[a-z]{3,10})?" if pos == "n" else r"[a-z]{3,12}"
            if synset.lexicographer_file in files and lemma in synset.lemmas and re.fullmatch(shape, lemma):
                regular = pos != "v" or all(form.endswith(("ed", "ing")) for form in self._forms[lemma, pos])
                if regular and (senses.tagged or pos == "n" or synset.lexicographer_file == "verb.contact"):
                    yield from [lemma.replace("_", "+")] * (_ATTESTED_WEIGHT if senses.tagged else 1)

    def choose(self, words: str, tag: str, random: Random) -> list[Part]:
        entry = random.choice(words.split("|"))
        if entry.startswith("~"):
            return [(self._verb(entry[1:], tag), tag, "root")]
        if not entry.startswith("@"):
            return [(entry, tag, "root")]
        wider = entry[1:] in self._wider and random.random() < _WORDNET_SHARE
        entry = random.choice((self._wider if wider else self._listed)[entry[1:]])
        entry = re.sub("[#%^*]", lambda mark: random.choice(_FILLERS[mark[0]]), entry)
        parts = entry.split("+")
        if tag.startswith("VB"):
            return [
                (self._verb(parts[0], tag), tag, "root"),
                *((part, "RP", "compound:prt") for part in parts[1:]),
            ]
        if tag == "NNP":
            return [(parts[0], tag, "root"), *((part, tag, "flat") for part in parts[1:])]
        last = self._plural(parts[-1]) if tag == "NNS" else parts[-1]
        return [*map(self._attribute, parts[:-1]), (last, tag, "root")]

    def finish(self, root: Word) -> Word:
        words = in_order(root)
        for word, following in pairwise(words):
            if word.text == "a" and word.tag == "DT" and following.lower[0] in "aeiou":
                word.text = "an"
        if "_" not in words[0].text:
            words[0].text = words[0].text[0].upper() + words[0].text[1:]
        return root

    def _attribute(self, word: str) -> Part:
        adjective, noun = (self._wordnet.senses.get((word, pos)) for pos in "an")
        is_adjective = adjective and (not noun or adjective.tagged > noun.tagged)
        return (word, "JJ", "amod") if is_adjective else (word, "NN", "compound")

    def _plural(self, noun: str) -> str:
        if noun in self._listed["plural"]:
            return noun
        if noun == "person":
            return "people"
        if noun.endswith("man") and noun != "human":
            return noun[:-3] + "men"
        return next(iter(self._forms[noun, "n"]), None) or _with_s(noun)

    def _verb(self, verb: str, tag: str) -> str:
        if tag in ("VB", "VBP"):
            return verb
        if tag == "VBZ":
            return {"have": "has", "go": "goes", "do": "does"}.get(verb) or _with_s(verb)
        if tag != "VBG" and verb in self._irregular:
            return self._irregular[verb][0 if tag == "VBD" else -1]
        ending = "ing" if tag == "VBG" else "ed"
        listed = [form for form in self._forms[verb, "v"] if form.endswith(ending)]
        return (
            listed[0]
            if listed
            else (verb if verb.endswith("ee") and tag == "VBG" else verb.removesuffix("e")) + ending
        )


_FILLERS = {"#": "123456789", "%": string.ascii_uppercase[:8], "^": "bdfgjklmmnnpprrstvwz", "*": "aeiou"}


def _with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
