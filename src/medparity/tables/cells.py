"""Cells of any type as text, spelled as a CSV of the same table would hold them."""

import json
import math
from collections.abc import Iterable

import polars as pl

_SPACES = " \t\n\r\v\f\xa0\u2002\u2003\u2007\u2009\u202f\u3000"
_INVISIBLE = "\0\x1a\u200b\u200e\u200f\ufeff"  # left by fixed-width exports, DOS and web pages
PADDING = _SPACES + _INVISIBLE
_NO_BREAK_SPACE = "[\xa0\u202f]"
_EXACT_INTEGERS = 2**53


def as_text(column: pl.Series, *, tidy: bool = True) -> pl.Series:
    """Trimmed text, null where blank. `tidy` also gives accents, spaces and line ends one form."""
    if column.dtype.is_float():
        column = column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    elif column.dtype.is_nested() or column.dtype in (pl.Object, pl.Binary, pl.Duration):
        column = from_values(column.to_list())
    text = column.cast(pl.String).str.strip_chars(PADDING)
    blank = text.str.len_bytes() == 0
    if blank.any():
        text = text.set(blank.fill_null(False), None)
    return _tidy(text) if tidy else text


def _tidy(text: pl.Series) -> pl.Series:
    if text.str.contains("\r", literal=True).any():
        text = text.str.replace_all("\r\n?", "\n")
    if text.str.contains(_NO_BREAK_SPACE).any():
        text = text.str.replace_all(_NO_BREAK_SPACE, " ")
    # Normalising is slow, and only text with a combining mark or Korean jamo needs it.
    decomposed = text.str.contains(r"[\p{M}\u1100-\u11ff]").arg_true()
    if len(decomposed):
        text = text.clone().scatter(decomposed, text.gather(decomposed).str.normalize("NFC"))
    return text


def from_values(values: Iterable[object]) -> pl.Series:
    """A text column from Python values of mixed types."""
    return pl.Series([v if type(v) is str else to_text(v) for v in values], dtype=pl.String)


def to_text(value: object) -> str | None:
    if value is None:
        return None
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        if math.isnan(value):
            return None
        whole = value.is_integer() and abs(value) < _EXACT_INTEGERS
        return str(int(value) if whole else float(value))
    if isinstance(value, bytes):
        return value.decode("utf-8", "backslashreplace")
    if isinstance(value, list | tuple | dict):
        return _encode_json(value) if value else None
    return str(value)


_encode_json = json.JSONEncoder(ensure_ascii=False, default=str).encode
