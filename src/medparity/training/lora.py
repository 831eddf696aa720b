"""What a LoRA training is given. Importing this loads no torch; `trainer` does the work."""

import hashlib
import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from numbers import Real

from medparity.errors import InputError, check_whole_number
from medparity.models.protocol import Message

# Raise it when the same inputs would train another adapter, so that old ones are not reused.
_RECIPE = 1


@dataclass(frozen=True, kw_only=True)
class LoraSettings:
    """The defaults suit tens to hundreds of examples."""

    rank: int = 8
    alpha: float = 16.0
    learning_rate: float = 1e-3  # at its peak, after the warm-up
    epochs: int = 3
    batch_size: int = 2

    def __post_init__(self) -> None:
        for name in ("rank", "epochs", "batch_size"):
            check_whole_number(name, getattr(self, name), least=1)
        for name in ("alpha", "learning_rate"):
            value = getattr(self, name)
            if not (isinstance(value, Real) and 0 < float(value) < math.inf):
                raise InputError(f"{name} must be a number above 0, not {value!r}.")


@dataclass(frozen=True)
class TrainingExample:
    messages: Sequence[Message]  # the prompt, as the model will be given it
    answer: str
    name: str = ""  # for error messages, such as the case's id


@dataclass(frozen=True)
class TrainingProgress:
    step: int  # steps done, from 1
    steps: int
    loss: float  # of that step's batch


def check_examples(examples: Sequence[TrainingExample]) -> None:
    if not examples:
        raise InputError("There is nothing to train on. Give some cases with known answers.")
    for number, example in enumerate(examples, 1):
        if not (example.messages and example.answer.strip()):
            raise InputError(
                f"Training example {example.name or number} lacks its prompt or its answer. "
                "Complete it, or leave it out."
            )


def training_key(
    base_version: str, examples: Sequence[TrainingExample], settings: LoraSettings, seed: int
) -> str:
    """A hash of everything that decides the adapter."""
    numbers = {name: float(value) for name, value in asdict(settings).items()}
    texts = [[list(example.messages), example.answer] for example in examples]
    everything = json.dumps([_RECIPE, base_version, texts, numbers, int(seed)], sort_keys=True)
    return hashlib.sha256(everything.encode()).hexdigest()[:16]
