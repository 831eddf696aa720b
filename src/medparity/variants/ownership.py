"""Whose fact a stretch of text is, for many stretches of one text."""

from functools import cached_property

from medparity.variants.patient.cast import Cast, cast_of
from medparity.variants.patient.people import is_about_patient


class Ownership:
    """Works out who is who only if asked, and then once, however long the text."""

    def __init__(self, text: str) -> None:
        self._text = text

    def is_patients(self, start: int, end: int) -> bool:
        first = self._cast.tokens.at(start)
        return is_about_patient(self._cast, first, max(first, self._cast.tokens.at(end - 1)))

    @cached_property
    def _cast(self) -> Cast:
        return cast_of(self._text)
