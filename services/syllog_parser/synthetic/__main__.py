"""Writes generated derivations as AUTO: `python -m syllog_parser.synthetic --help`."""

import argparse
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random

from syllog.ccg.auto import write_auto
from syllog.wordnet import WordNet
from syllog_parser.synthetic.english import EnglishVocabulary
from syllog_parser.synthetic.generate import Generator
from syllog_parser.synthetic.japanese import JapaneseVocabulary
from syllog_parser.treebank.convert import convert
from syllog_parser.treebank.words import Unconvertible

options = argparse.ArgumentParser(description=__doc__)
language = options.add_mutually_exclusive_group(required=True)
language.add_argument("--english", type=Path, metavar="WORDNET_FOLDER")
language.add_argument("--japanese", action="store_true")
options.add_argument("--count", type=int, default=10_000)
options.add_argument("--seed", type=int, default=0)
args = options.parse_args()
vocabulary = JapaneseVocabulary() if args.japanese else EnglishVocabulary(WordNet.read(args.english))
generator = Generator(vocabulary, Random(args.seed))
for root in islice(generator.sentences(), args.count):
    with suppress(Unconvertible):
        print(write_auto(convert(root, "ja" if args.japanese else "en")))
