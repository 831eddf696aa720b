"""The word lists in `data/`."""

import re
from importlib.resources import files
from itertools import product
from typing import Any

_CHOICE = re.compile(r"\(([^()]*)\)")


def load(name: str) -> Any:
    import yaml

    text = files(__package__).joinpath(f"data/{name}.yaml").read_text("utf-8")
    return yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def entries(listed: str) -> list[str]:
    """A comma-separated list, where "(heart|cardiac) failure" stands for both phrases."""
    phrases = []
    for entry in listed.split(","):
        for pieces in product(*(part.split("|") for part in _CHOICE.split(entry))):
            phrases.append(" ".join("".join(pieces).split()))
    return [phrase for phrase in phrases if phrase]
