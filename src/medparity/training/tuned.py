"""An `hf:` model with a LoRA adapter, which is trained when the model is first opened."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean
from threading import Event

from medparity.errors import missing_extra
from medparity.models.huggingface import HuggingFaceModel
from medparity.models.local.snapshot import Snapshot
from medparity.training.lora import (
    LoraSettings,
    TrainingExample,
    TrainingProgress,
    check_examples,
    training_key,
)

_SECONDS_BETWEEN_LINES = 10


class TunedModel(HuggingFaceModel):
    """`base` is what follows `hf:`. `report` is called from the thread that trains."""

    def __init__(
        self,
        base: str,
        examples: Sequence[TrainingExample],
        *,
        settings: LoraSettings,
        seed: int,
        home: Path,
        report: Callable[[str], None],
    ) -> None:
        if not find_spec("peft"):
            raise missing_extra("LoRA fine-tuning", "local")
        check_examples(examples)
        super().__init__(base)
        self._examples = tuple(examples)
        self._settings = settings
        self._seed = seed
        self._report = report
        key = training_key(self.snapshot.full_version, examples, settings, seed)
        self.folder = home / key
        self.info = replace(
            self.info, name=f"{self.info.name} + LoRA", identity=f"{self.info.identity}+lora:{key}"
        )

    def prepare(self, stop: Event) -> Snapshot:
        if not self.folder.exists():
            from medparity.training.trainer import train_lora

            train_lora(
                self.snapshot,
                self._examples,
                settings=self._settings,
                seed=self._seed,
                out=self.folder,
                stop=stop,
                progress=_ProgressLines(self._report),
            )
        return self.snapshot.with_adapter(self.folder)


class _ProgressLines:
    """A line for the first step and the last, and one now and then between them."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._reported_at = -math.inf
        self._losses: list[float] = []

    def __call__(self, progress: TrainingProgress) -> None:
        self._losses.append(progress.loss)
        now = time.monotonic()
        if now - self._reported_at >= _SECONDS_BETWEEN_LINES or progress.step == progress.steps:
            self._report(
                f"Training LoRA: step {progress.step:,} of {progress.steps:,}, "
                f"loss {fmean(self._losses):.3f}"
            )
            self._reported_at, self._losses = now, []
