"""Words for generated Japanese: the lists in `japanese.words`, inflected, and divided by Sudachi."""

from collections import deque
from pathlib import Path
from random import Random

from syllog_parser import sudachi
from syllog_parser.synthetic.generate import Part, sections
from syllog_parser.treebank.words import Word, in_order, root_of

_NOUN = "N"
# For each last syllable of a consonant-stem verb: its a-row, its i-row, and what precedes て and た.
_STEMS = {
    "う": "わいっ", "く": "かきい", "ぐ": "がぎい", "す": "さしし", "つ": "たちっ",
    "ぬ": "なにん", "ぶ": "ばびん", "む": "まみん", "る": "らりっ",
}  # fmt: skip
# By the start of a tag: the universal tag, and the relation of such a word after its head.
_CLASSES = {
    "助動詞": ("AUX", "aux"), "助詞-接続": ("SCONJ", "mark"), "助詞-準体": ("SCONJ", "mark"),
    "助詞-終": ("PART", "mark"), "助詞": ("ADP", "case"), "動詞": ("VERB", "fixed"), "形": ("ADJ", "fixed"),
    "副詞": ("ADV", "fixed"), "連体詞": ("DET", "fixed"), "接続詞": ("CCONJ", "fixed"),
    "補助記号": ("PUNCT", "punct"), "": ("NOUN", "fixed"),
}  # fmt: skip


class JapaneseVocabulary:
    grammar = Path(__file__).with_name("japanese.grammar")

    def __init__(self) -> None:
        lists = sections(self.grammar.with_suffix(".words"))
        self._listed = {name: " ".join(lines).split() for (name,), lines in lists}

    def choose(self, words: str, tag: str, random: Random) -> list[Part]:
        """A verb's tag is V and then its endings, as in `Vている|た`."""
        entry = random.choice(words.split("|"))
        if entry.startswith("@"):
            entry = random.choice(self._listed[entry[1:]])
        if tag.startswith("V"):
            entry = inflected(entry, random.choice(tag[1:].split("|")))
        return [(entry, tag, "root")]

    def finish(self, root: Word) -> Word | None:
        """None if Sudachi finds a word that crosses a boundary between ours."""
        chunks = in_order(root)
        texts = [span.word for span in sudachi.tokenise("".join(chunk.text for chunk in chunks))]
        tokens = deque(enumerate(zip(texts, sudachi.analyse(texts), strict=True)))
        for chunk in chunks:
            parts: list[Word] = []
            while tokens and sum(len(part.text) for part in parts) < len(chunk.text):
                position, (text, (lemma, tag, _)) = tokens.popleft()
                upos, relation = next(found for start, found in _CLASSES.items() if tag.startswith(start))
                parts.append(Word(text, tag, upos, relation, position, lemma=lemma))
            if "".join(part.text for part in parts) != chunk.text:
                return None
            root = root_of(_replace(chunk, parts))
        return root


def _replace(chunk: Word, parts: list[Word]) -> Word:
    head = parts.pop(-1 if chunk.tag == _NOUN else 0)
    head.upos = {"V": "VERB", "A": "ADJ", _NOUN: "NOUN", "C": "AUX"}.get(chunk.tag[0], head.upos)
    head.attach(chunk.head, chunk.relation)
    for dependent in list(chunk.dependents):
        dependent.attach(head)
    chunk.attach(None)
    for part in parts:
        if chunk.tag == _NOUN:
            part.upos, part.relation = "NOUN", "nummod" if part.tag == "名詞-数詞" else "compound"
        elif chunk.tag == "P":
            part.relation = "fixed"
        part.attach(head)
    return head


def inflected(verb: str, ending: str) -> str:
    """The ending れ is the passive, せ the causative, and - the bare continuative."""
    stem, last = verb[:-1], verb[-1]
    if verb.endswith("する"):
        stem = verb[:-2]
        voice, negative, continuative, past = stem + "さ", stem + "し", stem + "し", stem + "し"
    elif "五段" not in sudachi.conjugation(verb):
        voice, negative, continuative, past = stem + ("さ" if ending[:1] == "せ" else "ら"), stem, stem, stem
    else:
        negative, continuative, past = (stem + syllable for syllable in _STEMS[last])
        voice, past = negative, stem + "っ" if verb.endswith("行く") else past
        if last in "ぐぬぶむ" and ending[:1] in ("て", "た") and not ending.startswith("たい"):
            ending = ending[0].translate(str.maketrans("てた", "でだ")) + ending[1:]
    if ending.startswith(("-", "ま", "ながら", "たい")):
        return continuative + ending.lstrip("-")
    if ending.startswith(("て", "た", "で", "だ")):
        return past + ending
    if ending.startswith(("ない", "なか", "なけ", "ず")):
        return negative + ending
    return (voice if ending.startswith(("れ", "せ")) else verb) + ending
