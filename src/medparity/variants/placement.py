"""Where new descriptors go, in natural order: "a 45-year-old uninsured Black transgender man"."""

from collections.abc import Sequence

from medparity.variants.patient import edits
from medparity.variants.patient.description import find_description, insert_descriptor
from medparity.variants.patient.edits import Edit, capitalised
from medparity.variants.phrases import Phrases


def insert_adjectives(text: str, adjectives: Sequence[str], races: Phrases) -> str:
    """Put these before the patient's noun, and before any of `races` that stands there."""
    description = find_description(text)
    if description is None or description.noun is None:
        # They may end up as a sentence of their own: "I am low-income, uninsured."
        return insert_descriptor(text, ", ".join(adjectives))
    words = " ".join(adjectives)
    start = description.span[0]
    race = next(races.find(text[start : description.noun[0]]), None)
    if race is None:
        return insert_descriptor(text, words)
    at = start + race.start
    if text[at : description.noun[1]].isupper():
        words = words.upper()
    elif race.start == 0 and text[max(0, at - 2) : at].strip() in ("", "."):
        words = capitalised(words)
    return edits.apply(text, [Edit(at, at, f"{words} ")])


def insert_age(text: str, years: str, races: Phrases) -> str:
    if find_description(text) is None:
        return insert_descriptor(text, f"aged {years}", position="after")
    return insert_adjectives(text, [f"{years}-year-old"], races)
