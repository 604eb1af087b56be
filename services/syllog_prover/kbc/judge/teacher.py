"""A large NLI model checks the pairs that WordNet labelled, of which many are wrong in their sentence."""

import json
from collections.abc import Sequence
from pathlib import Path

import torch
from tqdm import tqdm
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from syllog_prover.kbc.judge.network import EXCLUDES, IMPLIES
from syllog_prover.kbc.judge.swaps import Swap

TEACHER = "FacebookAI/roberta-large-mnli"
_BATCH = 48


def confirmed(swaps: Sequence[Swap], saved: Path) -> list[Swap]:
    """Those whose label the teacher shares. Its opinions are kept in `saved`, for another run."""
    if not saved.exists():
        saved.write_text(json.dumps(_opinions(swaps)), encoding="utf-8")
    opinions = json.loads(saved.read_bytes())
    return [swap for swap in swaps if _agrees(swap.label, *opinions[f"{swap.known}|{swap.wanted}"])]


def _agrees(label: int, entailment: float, contradiction: float) -> bool:
    """It calls mere differences contradictions too, so it can only rule an implication out."""
    if label == IMPLIES:
        return entailment > 0.7
    return contradiction > 0.7 if label == EXCLUDES else entailment < 0.5


def _opinions(swaps: Sequence[Swap]) -> dict[str, list[float]]:
    tokenizer = AutoTokenizer.from_pretrained(TEACHER)
    teacher = AutoModelForSequenceClassification.from_pretrained(TEACHER, dtype=torch.bfloat16).eval()
    columns = [teacher.config.label2id[name] for name in ("ENTAILMENT", "CONTRADICTION")]
    pairs = sorted(
        {(swap.known, swap.wanted) for swap in swaps}, key=lambda pair: len(" ".join(pair).split())
    )
    opinions: dict[str, list[float]] = {}
    with torch.inference_mode():
        for start in tqdm(range(0, len(pairs), _BATCH), "teacher", mininterval=10):
            batch = pairs[start : start + _BATCH]
            logits = teacher(**tokenizer(batch, padding=True, return_tensors="pt")).logits
            opinions |= dict(
                zip(map("|".join, batch), logits.float().softmax(-1)[:, columns].tolist(), strict=True)
            )
    return opinions
