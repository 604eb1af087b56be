"""Sentence vectors for WordNet's definitions: what a word means, where usage gives its company."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from syllog.wordnet import Synset

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_BATCH = 128


def encode_definitions(synsets: Sequence[Synset]) -> NDArray[np.float16]:
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    encoder = AutoModel.from_pretrained(ENCODER, dtype=torch.bfloat16).eval()
    texts = [f"{', '.join(s.lemmas[:2]).replace('_', ' ')}: {s.definition}" for s in synsets]
    tokens = tokenizer(texts, truncation=True, max_length=32)["input_ids"]
    lengths = np.array([len(row) for row in tokens])
    vectors = np.zeros((len(texts), encoder.config.hidden_size), np.float16)
    with torch.inference_mode(), tqdm(total=len(texts), desc="definitions", disable=None) as bar:
        # Batches of one length need no padding.
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            for batch in np.split(rows, range(_BATCH, len(rows), _BATCH)):
                states = encoder(torch.tensor([tokens[row] for row in batch])).last_hidden_state
                vectors[batch] = torch.nn.functional.normalize(states.float().mean(1)).numpy()
                bar.update(len(batch))
    return vectors
