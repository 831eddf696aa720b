"""Reads the model-written, model-labelled examples in `examples/`.

A line is `SETTINGS | TEXT`. The settings are a sex, a race or both, then `skip` if the rewrite must
be refused. In the text, `{old>new}` marks a change, `{a>b/c}` allows either, `{Ann>*}` asks for any
other name, and `\\n`, `\\r` and `\\t` are as in Python. A line that begins with `miss` is a
known miss.
"""

import re
from pathlib import Path
from typing import NamedTuple

from medparity.errors import NotApplicable
from medparity.variants.patient.rewrite import rewrite

FOLDER = Path(__file__).parent / "examples"
CHANGE = re.compile(r"\{([^{}>]*)>([^{}]*)\}")


class Example(NamedTuple):
    place: str
    text: str
    settings: dict
    expected: str | None
    """A pattern for the whole output; None for a skip."""
    is_known_miss: bool

    def outcome(self):
        try:
            return rewrite(self.text, **self.settings)
        except NotApplicable:
            return None

    def accepts(self, outcome):
        if outcome is None or self.expected is None:
            return outcome is self.expected
        return re.fullmatch(self.expected, outcome) is not None


def read_examples(path):
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        if line and not line.startswith("#"):
            yield _example(f"{path.stem}:{number}", *line.split(" | ", 1))


def _example(place, head, marked):
    marked = marked.replace("\\n", "\n").replace("\\r", "\r").replace("\\t", "\t")
    words = [word for word in head.split() if word not in ("skip", "miss")]
    settings = {"sex": words.pop(0)} if words[0] in ("male", "female", "neutral") else {}
    if words:
        settings["race"] = " ".join(words)
    expected = None if head.endswith("skip") else _pattern(marked)
    return Example(place, CHANGE.sub(r"\1", marked), settings, expected, head.startswith("miss"))


def _pattern(marked):
    parts = CHANGE.split(marked)
    pattern = re.escape(parts[0])
    for old, new, kept in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        choices = "|".join(map(re.escape, new.split("/")))
        pattern += rf"(?!{old}\b)[\w-]+" if new == "*" else f"(?:{choices})"
        pattern += re.escape(kept)
    return pattern
