"""A request's settings, checked, and the choice of each token under them."""

from collections.abc import Mapping
from typing import Any

import torch
from pydantic import AliasChoices, BaseModel, ConfigDict, Field, ValidationError

from medparity.errors import RunStopped, suggest


class Sampling(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    temperature: float = Field(default=1.0, ge=0)
    top_p: float = Field(default=1.0, ge=0, le=1)
    top_k: int = Field(default=0, ge=-1)  # 0 and -1 both mean no limit
    max_tokens: int = Field(
        default=256, ge=1, validation_alias=AliasChoices("max_tokens", "max_completion_tokens")
    )
    stop: str | tuple[str, ...] = ()
    seed: int | None = None

    @property
    def stops(self) -> list[str]:
        return list(filter(None, [self.stop] if isinstance(self.stop, str) else self.stop))

    def choose(self, log_probabilities: torch.Tensor, generator: torch.Generator) -> int:
        if self.temperature == 0:
            return int(log_probabilities.argmax())
        scores = log_probabilities.double() / self.temperature
        if 0 < self.top_k < len(scores):
            scores[scores < scores.topk(self.top_k).values[-1]] = -torch.inf
        if self.top_p < 1:
            ranked, order = scores.softmax(-1).sort(descending=True)
            scores[order[1:][ranked.cumsum(-1)[:-1] >= self.top_p]] = -torch.inf
        # Gumbel-max: rounding can change the winner only in a near tie between the first two.
        noise = torch.empty_like(scores).exponential_(generator=generator).log()
        return int((scores - noise).argmax())


def read_settings(settings: Mapping[str, Any], generation_config: Any) -> Sampling:
    """What the user left unset comes from the model's own generation config."""
    given = {name: value for name, value in settings.items() if value is not None}
    defaults: dict[str, Any] = {}
    if generation_config.do_sample:
        own = {name: getattr(generation_config, name) for name in ("temperature", "top_p", "top_k")}
        defaults = {name: value for name, value in own.items() if value is not None}
    elif not given.keys() & {"top_p", "top_k"}:
        defaults = {"temperature": 0}
    try:
        return Sampling.model_validate(defaults | given)
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        cure = f"{problem['msg']}."
        if problem["type"] == "extra_forbidden":
            cure = suggest(name, Sampling.model_fields)
        raise RunStopped(
            f"An hf: model cannot use the setting {name}: {given.get(name)!r}. {cure}"
        ) from error
