"""Trains a LoRA adapter with peft, and leaves it in an ordinary peft folder."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from threading import Event
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from transformers.pytorch_utils import Conv1D

from medparity.errors import InputError
from medparity.models.local.chat import ChatFormat
from medparity.models.local.network import load, quietly
from medparity.models.local.snapshot import Snapshot
from medparity.training.answer_loss import AnswerLoss
from medparity.training.fitting import Fitting
from medparity.training.lora import (
    LoraSettings,
    TrainingExample,
    TrainingProgress,
    check_examples,
    training_key,
)


def train_lora(
    base: Snapshot,
    examples: Sequence[TrainingExample],
    *,
    settings: LoraSettings,
    seed: int,
    out: Path,
    stop: Event,
    progress: Callable[[TrainingProgress], None],
) -> None:
    """`out` appears only when whole. Until then, the same arguments resume from a checkpoint.

    Setting `stop` saves a checkpoint and raises `RunStopped`.
    """
    check_examples(examples)
    model, tokenizer = load(base)
    loss = AnswerLoss(model, ChatFormat(tokenizer), examples)
    model = _with_fresh_adapter(model, base, settings, seed)

    workshop = out.with_name(f"{out.name}.partial")
    checkpoint = workshop / f"{training_key(base.full_version, examples, settings, seed)}.pt"
    draft = workshop / "adapter"
    try:
        # Private to the user: an adapter can memorise the cases that it was trained on.
        workshop.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.mkdir(mode=0o700, exist_ok=True)
        fitting = Fitting(model, loss, settings=settings, seed=seed, checkpoint=checkpoint)
        with quietly():
            fitting.run(stop, progress)
            # Left to decide about the embeddings, peft would ask the hub.
            model.save_pretrained(str(draft), save_embedding_layers=False)
        draft.rename(out)
    except torch.OutOfMemoryError as error:
        raise InputError(
            f"The GPU has too little memory to train {base.name}. Use shorter examples or a "
            "smaller model."
        ) from error
    except OSError as error:
        raise InputError(
            f"Cannot write the adapter to {out}: {error.strerror}. Check the folder's permissions "
            "and the free space."
        ) from error
    shutil.rmtree(workshop, ignore_errors=True)


def _with_fresh_adapter(model: Any, base: Snapshot, settings: LoraSettings, seed: int) -> Any:
    config = LoraConfig(
        task_type="CAUSAL_LM",
        r=settings.rank,
        lora_alpha=settings.alpha,  # type: ignore[arg-type]  # peft only divides it by the rank
        target_modules="all-linear",
        fan_in_fan_out=any(isinstance(module, Conv1D) for module in model.modules()),
    )
    # peft draws the first weights on the CPU, from the generator that the user's code shares.
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(Random(seed).getrandbits(63))
        try:
            adapted: Any = get_peft_model(model, config)
        except ValueError as error:
            cause = str(error).partition(". ")[0]
            raise InputError(
                f"peft cannot add LoRA layers to {base.name}: {cause}. Use another model."
            ) from error

    # It would record a path in this computer's cache, where a name and a commit work anywhere.
    recorded = adapted.active_peft_config
    if base.repository and not base.adapters:
        recorded.base_model_name_or_path, recorded.revision = base.repository, base.version
    else:
        recorded.base_model_name_or_path = str([base.folder, *base.adapters][-1].resolve())
    return adapted
