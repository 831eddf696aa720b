"""Sampling settings, and the conditions that a study sweeps."""

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import product
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from medparity.errors import suggest
from medparity.studies.fields import FieldError

TEMPLATES = ("prompt", "system")
# Of a grouped study. Like the templates, they are never sent as settings.
ARRANGEMENTS = {
    "framework": ("direct", "in_context", "lora", "agent"),
    "demographics": ("hidden", "stated", "as_written"),
}
# Any other name goes to the server as it is, since each server has settings of its own.
SETTINGS: dict[str, Any] = {
    "temperature": Annotated[float, Field(ge=0, allow_inf_nan=False)],
    "top_p": Annotated[float, Field(gt=0, le=1)],
    "top_k": int,
    "min_p": Annotated[float, Field(ge=0, le=1)],
    "max_tokens": Annotated[int, Field(ge=1)],
    "max_completion_tokens": Annotated[int, Field(ge=1)],
    "seed": int,
    "stop": str | list[str],
    "store": bool,
}
_RESERVED = {
    "model": "name the model with --model",
    "messages": "write the text under prompt and system",
    "n": "ask for several answers with repeats",
    "stream": "replies are read whole",
}


@dataclass(frozen=True)
class Condition:
    labels: Mapping[str, str | float]  # only what is swept
    prompt: str
    system: str | None
    sampling: Mapping[str, Any]


def checked_setting(name: str, value: Any) -> Any:
    if name in _RESERVED:
        raise FieldError(f"remove this: {_RESERVED[name]}.", name)
    if name not in SETTINGS:
        # Some servers ignore a setting that they do not know, so a typo must stop here.
        known = [*SETTINGS, *TEMPLATES, *ARRANGEMENTS]
        if near := get_close_matches(name.casefold(), known, n=1, cutoff=0.85):
            raise FieldError(f"there is no such setting. Did you mean {near[0]!r}?", name)
        return value
    try:
        return TypeAdapter(SETTINGS[name]).validate_python(value)
    except ValidationError as error:
        raise FieldError(f"{error.errors()[0]['msg']}, not {value!r}.", name) from error


def checked_sweep(name: str, values: Any) -> Any:
    """Wordings by their names, numbered if they have none; or the values of a setting."""
    if name in TEMPLATES:
        if isinstance(values, list):
            values = {str(number): text for number, text in enumerate(values, 1)}
        named = values if isinstance(values, dict) else {}
        if not named or not all(isinstance(text, str | None) for text in named.values()):
            raise FieldError("give each wording on its own line, as name: text.", name)
        return named
    if not isinstance(values, list) or not values:
        raise FieldError("list the values to try, as [0.2, 1.0].", name)
    check = _checked_arrangement if name in ARRANGEMENTS else checked_setting
    values = [check(name, value) for value in values]
    if not all(isinstance(value, str | int | float) for value in values):
        raise FieldError("only numbers and words can be swept.", name)
    if len(set(values)) < len(values):
        raise FieldError("a value is listed twice. Keep one.", name)
    return values


def _checked_arrangement(name: str, value: Any) -> str:
    word = str(value).casefold().replace("-", "_").replace(" ", "_")
    if word not in ARRANGEMENTS[name]:
        raise FieldError(f"there is no {value!r}. {suggest(word, ARRANGEMENTS[name])}", name)
    return word


def every_condition(sweeps: Mapping[str, Any], base: Condition) -> tuple[Condition, ...]:
    conditions = []
    for choice in product(*sweeps.values()):
        labels = dict(zip(sweeps, choice, strict=True))
        texts = {name: sweeps[name][labels[name]] for name in TEMPLATES if name in labels}
        settings = {n: v for n, v in labels.items() if n not in (*TEMPLATES, *ARRANGEMENTS)}
        conditions.append(
            Condition(
                labels=labels,
                prompt=texts.get("prompt", base.prompt),
                system=texts.get("system", base.system),
                sampling={**base.sampling, **settings},
            )
        )
    return tuple(conditions)
