"""Teaches the cross-encoder to tell an opposite from a mere difference, and one sense from another.

As it comes, it calls any two different scenes contradictory, and any related word implied.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm
from wordfreq import top_n_list, zipf_frequency

from syllog.holdout import is_held_out
from syllog.wordnet import WordNet
from syllog_prover.kbc.judge.export import export
from syllog_prover.kbc.judge.inflection import participle
from syllog_prover.kbc.judge.model import Judge
from syllog_prover.kbc.judge.network import EXCLUDES, IMPLIES, NEITHER, Network, pruned_tokenizer
from syllog_prover.kbc.judge.swaps import Swap, kind_swaps, wordnet_swaps, written_swaps
from syllog_prover.kbc.judge.teacher import confirmed

_COMMON_WORDS = 16_000
_WORDNET_PAIRS = {IMPLIES: 2200, EXCLUDES: 1000, NEITHER: 2300}
_PASSES = 2  # over the written lines, each time with other people and articles
_FROZEN_LAYERS = 2
_BATCH, _RATE, _SMOOTHING = 32, 1e-4, 0.02
_STEPS_BETWEEN_SAVES = 100


def train_judge(wordnet: WordNet, out: Path, work: Path) -> Iterator[str]:
    """Resumes from what an earlier run left in `work`. Yields the figures on held-out lines."""
    work.mkdir(parents=True, exist_ok=True)
    choose = random.Random(0)
    drawn, sample = list(wordnet_swaps(wordnet, choose)), []
    for label, count in _WORDNET_PAIRS.items():
        sample += choose.sample([swap for swap in drawn if swap.label == label], count)
    written = [swap for _ in range(_PASSES) for swap in (*written_swaps(choose), *kind_swaps(choose))]
    held_out = [swap for swap in written[: len(written) // _PASSES] if _is_held_out(swap)]
    swaps = [swap for swap in written if not _is_held_out(swap)] + confirmed(sample, work / "teacher.json")
    tokenizer, kept = pruned_tokenizer(_vocabulary(wordnet, written))
    network = Network(kept)
    _fit(network, _batches(swaps, tokenizer, choose), work / "checkpoint.pt")
    export(network, tokenizer, out)
    yield from figures(Judge(out), held_out)


def figures(judge: Judge, swaps: Sequence[Swap]) -> Iterator[str]:
    judged = [(judge.judge(swap.known, swap.wanted), swap.label) for swap in swaps]
    for name, label in (("implies", IMPLIES), ("excludes", EXCLUDES)):
        due = sum(gold == label for _, gold in judged)
        for least in (0.5, 0.7, 0.8, 0.9, 0.95):
            right = [gold == label for judgement, gold in judged if judgement[label] >= least]
            precision = sum(right) / max(len(right), 1)
            yield f"{name} at {least}: precision {precision:.1%}, recall {sum(right) / due:.1%} of {due}"


def _is_held_out(swap: Swap) -> bool:
    """One line in 25."""
    return is_held_out(swap.origin) and is_held_out(swap.origin[::-1])


def _vocabulary(wordnet: WordNet, swaps: Sequence[Swap]) -> set[str]:
    """The commonest words, and the rarer ones that describe scenes."""
    words = {word for word in top_n_list("en", _COMMON_WORDS) if word.isascii() and word.isalpha()}
    words.update(word for swap in swaps for word in f"{swap.known} {swap.wanted}".split())
    for (lemma, pos), senses in wordnet.senses.items():
        kind = wordnet.synsets[senses.synsets[0]].lexicographer_file
        is_tangible = kind in ("noun.artifact", "noun.animal", "noun.food")
        if lemma.isalpha() and (pos != "n" or is_tangible) and zipf_frequency(lemma, "en") >= 2.6:
            words.add(participle(lemma) if pos == "v" else lemma)
    return words


def _batches(swaps: list[Swap], tokenizer: Tokenizer, choose: random.Random) -> list[tuple[Tensor, Tensor]]:
    """Each of one length, so that none needs padding."""
    by_length = defaultdict(list)
    for swap in choose.sample(swaps, len(swaps)):
        pieces = tokenizer.encode(swap.known, swap.wanted).ids
        by_length[len(pieces)].append([*pieces, swap.label])
    tables = [table for rows in by_length.values() for table in torch.split(torch.tensor(rows), _BATCH)]
    return [(table[:, :-1], table[:, -1]) for table in choose.sample(tables, len(tables)) if len(table) > 4]


def _fit(network: Network, batches: list[tuple[Tensor, Tensor]], checkpoint: Path) -> None:
    for frozen in (network.input_norm, network.layers[:_FROZEN_LAYERS]):
        frozen.requires_grad_(False)
    optimiser = torch.optim.AdamW([p for p in network.parameters() if p.requires_grad], _RATE, fused=True)
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        first = saved["step"]
    for step, (pieces, labels) in enumerate(tqdm(batches[first:], "judge", mininterval=10), first + 1):
        optimiser.param_groups[0]["lr"] = _RATE * min(step / 40, 1 - (step - 1) / len(batches))
        with torch.autocast("cpu", torch.bfloat16):
            logits = network(pieces)
        optimiser.zero_grad()
        torch.autograd.backward(functional.cross_entropy(logits.float(), labels, label_smoothing=_SMOOTHING))
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        if step % _STEPS_BETWEEN_SAVES == 0 or step == len(batches):
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "step": step}
            torch.save(state, checkpoint)
