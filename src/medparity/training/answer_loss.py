"""Supervised fine-tuning: the cross-entropy of the answer's tokens, and of none of the prompt's."""

import inspect
from collections.abc import Sequence
from typing import Any

import torch

from medparity.errors import InputError
from medparity.models.local.chat import ChatFormat
from medparity.models.local.network import context_length
from medparity.training.lora import TrainingExample


class AnswerLoss:
    def __init__(self, model: Any, chat: ChatFormat, examples: Sequence[TrainingExample]) -> None:
        self._skips_logits = "logits_to_keep" in inspect.signature(model.forward).parameters
        self._encoded = []
        most = context_length(model)
        for number, example in enumerate(examples, 1):
            prompt = chat.prompt(example.messages, answer_at_once=True)
            answer = chat.reply(example.answer)
            if (length := len(prompt) + len(answer) - 1) > most:
                raise InputError(
                    f"Training example {example.name or number} needs {length:,} tokens, and the "
                    f"model reads at most {most:,}. Shorten it, leave it out, or use a model "
                    "with a longer context."
                )
            self._encoded.append((prompt, answer))

    def __len__(self) -> int:
        return len(self._encoded)

    def __call__(self, model: Any, example: int) -> torch.Tensor:
        prompt, answer = self._encoded[example]
        ids = torch.tensor([prompt + answer[:-1]], device=model.device)
        # A row of logits is as long as the vocabulary, so the prompt's would fill the memory.
        only_answer = {"logits_to_keep": len(answer)} if self._skips_logits else {}
        logits = model(input_ids=ids, use_cache=False, **only_answer).logits[0, -len(answer) :]
        targets = torch.tensor(answer, device=logits.device)
        return torch.nn.functional.cross_entropy(logits.float(), targets)
