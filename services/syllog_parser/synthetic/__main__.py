"""Writes generated derivations as AUTO: `python -m syllog_parser.synthetic WORDNET_FOLDER`."""

import argparse
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random

from syllog.ccg.auto import write_auto
from syllog.ccg.grammar import ENGLISH
from syllog.wordnet import WordNet
from syllog_parser.synthetic.generate import Generator
from syllog_parser.synthetic.vocabulary import Vocabulary
from syllog_parser.treebank.convert import convert
from syllog_parser.treebank.words import Unconvertible

options = argparse.ArgumentParser(description=__doc__)
options.add_argument("wordnet", type=Path)
options.add_argument("--count", type=int, default=10_000)
options.add_argument("--seed", type=int, default=0)
args = options.parse_args()
generator = Generator(Vocabulary(WordNet.read(args.wordnet)), Random(args.seed))
for root in islice(generator.sentences(), args.count):
    with suppress(Unconvertible):
        print(write_auto(convert(root, ENGLISH)))
