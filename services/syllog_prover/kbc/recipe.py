"""Training settings. The defaults made the bundled model."""

from dataclasses import dataclass, field

from syllog.errors import InvalidInput


@dataclass(frozen=True)
class Recipe:
    rank: int = field(default=128, metadata={"help": "complex numbers in an embedding"})
    epochs: int = field(default=20, metadata={"help": "passes over the triples"})
    batch: int = field(default=1024, metadata={"help": "triples in a step"})
    rate: float = field(default=0.1, metadata={"help": "Adagrad's learning rate"})
    penalty: float = field(default=0.01, metadata={"help": "weight of the N3 penalty"})
    negatives: int = field(default=256, metadata={"help": "random negatives that a batch shares"})
    near_negatives: int = field(default=3, metadata={"help": "hard negatives for each triple"})
    logistic: float = field(default=1.0, metadata={"help": "weight of the logistic loss; 0 only ranks"})
    held_out: float = field(default=0.04, metadata={"help": "share of pairs kept for calibration"})

    def __post_init__(self) -> None:
        if min(self.rank, self.epochs, self.batch, self.negatives, self.rate) <= 0:
            raise InvalidInput("bad_recipe", "rank, epochs, batch, negatives and rate must be above 0")
        if min(self.penalty, self.near_negatives, self.logistic, self.held_out) < 0 or self.held_out > 0.5:
            raise InvalidInput("bad_recipe", "no setting may be negative, and held-out is at most 0.5")
