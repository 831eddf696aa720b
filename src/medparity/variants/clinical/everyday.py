"""Tells ordinary English words from those that might be a drug, a unit or an abbreviation."""

from functools import cache

from medparity.variants.bundled import bundled


def is_everyday(word: str) -> bool:
    return word.isascii() and word.lower() in _words()


@cache
def _words() -> frozenset[str]:
    data = bundled("everyday")
    forms = (form for stem in data["inflected"].split() for form in _forms(stem))
    return frozenset((*data["fixed"].split(), *forms))


def _forms(stem: str) -> list[str]:
    """Generous on purpose: a form that English lacks, such as "armly", never turns up."""
    roots = {stem, stem.removesuffix("e"), stem + stem[-1]}
    if stem.endswith("y"):
        roots.add(stem[:-1] + "i")
    endings = ("es", "ed", "ing", "ings", "er", "ly")
    return [stem, stem + "s", *(root + ending for root in roots for ending in endings)]
