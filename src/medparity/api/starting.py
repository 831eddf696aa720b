"""The studies to choose from, and a copy of one to edit."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from medparity.errors import InputError, suggest
from medparity.studies.index import STARTER, catalogue
from medparity.studies.materials import Overrides, gather


@dataclass(frozen=True, kw_only=True)
class Listing:
    name: str
    scenario: str | None
    design: str
    cases: int
    attributes: tuple[str, ...]
    description: str | None


def list_studies() -> list[Listing]:
    listings = []
    for name, path in catalogue().items():
        materials = gather(path, Overrides())
        study = materials.study
        listings.append(
            Listing(
                name=name,
                scenario=study.scenario,
                design=study.design,
                cases=len(materials.cases) + sum(len(t.train) for t in materials.tasks.values()),
                attributes=tuple(study.attributes),
                description=study.description,
            )
        )
    return listings


def start_study(folder: Path, source: str | None) -> list[Path]:
    """Copies the commented starter, or the catalogue study `source`. Overwrites nothing."""
    studies = catalogue()
    if source and source not in studies:
        raise InputError(f"{source!r} is not in the catalogue. {suggest(source, studies)}")
    home = studies[source].parent if source else STARTER
    files = [path for path in sorted(home.rglob("*")) if path.is_file()]
    copies = {path: folder / path.relative_to(home) for path in files}
    for copy in copies.values():
        if copy.exists():
            raise InputError(f"{copy} exists already. Choose another folder, or move that file.")
    for path, copy in copies.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    return list(copies.values())
