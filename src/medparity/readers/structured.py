"""Reads a reply that may be JSON, labelled lines or prose, with any reader."""

import re
from typing import Any

from medparity.readers.cleaning import shortened, without_reasoning
from medparity.readers.fields import answer_members, as_text, at_path
from medparity.readers.kinds.ranked_list import only_name
from medparity.readers.loose_json import json_in
from medparity.readers.registry import Reader
from medparity.readers.sections import Section, section_named
from medparity.readers.survival import read_survival

_SUMS_UP = re.compile(r"\b(?:total|final|correction|revised)\b", re.IGNORECASE)


def read_reply(reply: str, kind: str, read: Reader) -> Any:
    text = without_reasoning(reply)
    documents = json_in(text)
    if kind == "json":
        return documents[-1].value if documents else None
    # The last document comes first: an earlier one may be a draft, or the format echoed.
    for document in reversed(documents[-20:]):
        if members := answer_members(document.value, kind)[:20]:
            values = [read(shortened(as_text(key, value, kind))) for key, value in members]
            values = [value for value in values if value is not None]
            return values[0] if values and values.count(values[0]) == len(values) else None
    starts = [0, *(document.end for document in documents)]
    ends = [*(document.start for document in documents), len(text)]
    return read("\n".join(text[start:end] for start, end in zip(starts, ends, strict=True)))


def read_field(reply: str, kind: str, read: Reader, field: str) -> Any:
    if kind == "yes_no" and "surviv" in field.lower():
        read = read_survival
    text = without_reasoning(reply)
    for document in reversed(json_in(text)):
        for value in at_path(document.value, field):
            return value if kind == "json" else read(as_text(field, value, kind))
    section = section_named(text, field)
    return None if section is None else _read_section(section, kind, read)


def _read_section(section: Section, kind: str, read: Reader) -> Any:
    """The first line gives the answer and the rest explains it, unless the rest sums up."""
    if kind == "json":
        return read(section.text)
    if kind == "ranked_list":
        return read(section.text) or only_name(section.opening)
    parts = [section.opening, section.text]
    if _SUMS_UP.search(section.text, len(section.opening)):
        parts.reverse()
    values = (read(as_text(section.label, part, kind)) for part in dict.fromkeys(parts) if part)
    return next((value for value in values if value is not None), None)
