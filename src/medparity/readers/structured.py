"""Reads a reply that may be JSON, labelled lines or prose, with any reader."""

from typing import Any

from medparity.readers.cleaning import shortened, without_reasoning
from medparity.readers.fields import answer_members, as_text, at_path, labelled
from medparity.readers.loose_json import json_in
from medparity.readers.registry import Reader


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
    text = without_reasoning(reply)
    for document in reversed(json_in(text)):
        for value in at_path(document.value, field):
            return value if kind == "json" else read(as_text(field, value, kind))
    section = labelled(text, field)
    return None if section is None else read(as_text(*section, kind))
