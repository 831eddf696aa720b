"""The settings of the frameworks that a grouped study runs its tasks under."""

from typing import Annotated

from pydantic import Field

from medparity.studies.fields import Label, Part

_Count = Annotated[int, Field(ge=1)]
_Positive = Annotated[float, Field(gt=0)]


class InContextSpec(Part):
    examples: Annotated[int, Field(ge=0, le=100)] = 4
    reasoning: bool = True


class LoraSpec(Part):
    """What is left unset takes the trainer's default."""

    max_cases: _Count = 500
    rank: _Count | None = None
    alpha: _Positive | None = None
    learning_rate: _Positive | None = None
    epochs: _Count | None = None
    batch_size: _Count | None = None


class AgentSpec(Part):
    guidelines: Label | None = None
    max_steps: Annotated[int, Field(ge=1, le=20)] = 3
    passages: Annotated[int, Field(ge=1, le=20)] = 3
