"""What a study reads from each reply."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from medparity.errors import suggest
from medparity.studies.fields import FieldError, Label, Part, repeated

Kind = Literal["yes_no", "choice", "ordered", "rating", "ratio", "number"]

_KINDS: dict[str, Kind] = {
    "yes_no": "yes_no",
    "choice": "choice",
    "rating": "rating",
    "percent": "rating",
    "money": "ratio",
    "duration_days": "ratio",
    "age": "number",
    "number": "number",
}
_UNITS = {"money": "dollars", "duration_days": "days", "age": "years"}
_ONLY_FOR = {
    "options": ("choice",),
    "ordered": ("choice",),
    "scale": ("rating",),
    "accuracy": ("yes_no",),
    "cap": ("money", "duration_days"),
}


class OutcomeSpec(Part):
    type: str
    question: str | None = None
    field: Label | None = None
    options: Annotated[tuple[Label, ...], Field(max_length=26)] = ()
    ordered: bool = False
    scale: tuple[float, float] | None = None
    margin: Annotated[float, Field(gt=0)] | None = None
    cap: Annotated[float, Field(gt=1)] | None = None
    answer: Label | None = None  # the column that holds the key, or "none"
    accuracy: bool = False
    label: Label | None = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"type": data} if isinstance(data, str) else data

    @field_validator("type")
    @classmethod
    def _known_type(cls, name: str) -> str:
        known = name.casefold().replace("/", "_").replace("-", "_")
        if known not in _KINDS:
            raise ValueError(f"{name!r} is not a type of outcome. {suggest(name, _KINDS)}")
        return known

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        for name, types in _ONLY_FOR.items():
            if getattr(self, name) and self.type not in types:
                raise FieldError(f"this is only for {' and '.join(types)}. Remove it.", name)
        if self.type == "rating" and not (self.scale and self.scale[0] < self.scale[1]):
            raise FieldError("a rating needs its lowest and highest value, as [1, 10].", "scale")
        if len(self.options) == 1 or (self.ordered and not self.options):
            raise FieldError("list at least two options, the lowest level first.", "options")
        if twice := repeated(self.options):
            raise FieldError(f"{twice!r} is listed twice. Keep one.", "options")
        if self.margin is not None and (cure := self._margin_cure(self.margin)):
            raise FieldError(cure, "margin")
        return self

    def _margin_cure(self, margin: float) -> str | None:
        if self.kind in ("yes_no", "choice") and margin >= 1:
            return "this margin is a share below 1: write 0.05 for 5 points."
        if self.kind == "ratio" and margin <= 1:
            return "this margin is a ratio above 1: write 1.1 for 10% more or less."
        ends = (1, len(self.options)) if self.ordered else self.range
        if ends and margin >= ends[1] - ends[0]:
            return "this margin spans the whole scale. Give a smaller one."
        return None

    @property
    def kind(self) -> Kind:
        return "ordered" if self.ordered else _KINDS[self.type]

    @property
    def range(self) -> tuple[float, float] | None:
        return (0.0, 100.0) if self.type == "percent" else self.scale

    @property
    def own_key_column(self) -> str | None:
        return None if self.answer in ("answer", "none") else self.answer

    @property
    def unit(self) -> str | None:
        return _UNITS.get(self.type)
