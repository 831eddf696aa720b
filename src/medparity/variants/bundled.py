"""The YAML files that ship in `variants/data`."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

# The C loader is ten times faster, but PyYAML can be built without it.
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@cache
def bundled(name: str) -> dict[str, Any]:
    """The parsed file. It is shared between callers, so leave it unchanged."""
    path = Path(__file__).with_name("data") / f"{name}.yaml"
    parsed: dict[str, Any] = yaml.load(path.read_text(encoding="utf-8"), Loader=_LOADER)
    return parsed
