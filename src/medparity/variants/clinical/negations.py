"""Finds what a text denies. "No fever, cough or chest pain" makes three denials."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from medparity.variants.clinical.terms import Term

CUES = ("not", "denies", "negative", "non")
_REACH = 12  # terms before a cue that it may refer back to


@dataclass(frozen=True, slots=True)
class Denial:
    denied: tuple[Term, ...]
    subject: tuple[Term, ...]  # what its clause names before the cue: "the knee is not swollen"
    at: int  # the place of the cue among the terms


def find_denials(terms: Sequence[Term]) -> list[Denial]:
    found: list[Denial] = []
    for at, cue in enumerate(terms):
        if not cue.is_role(*CUES):
            continue
        subject = tuple(_subject(terms, at))
        if cue.name == "non":
            items = [[term] for term in terms[at + 1 : at + 2] if term.is_content]
        elif cue.name == "negative" and subject:
            items = []
        else:
            items = _items_after(terms, at)
        # "Fever: none" and "er raucht nicht" look back. In "ain't got no" the last cue speaks.
        if not items and subject and not _another_cue_follows(terms, at):
            items = [list(subject)]
        found += [Denial(tuple(item), subject, at) for item in items]
    return found


def _subject(terms: Sequence[Term], at: int) -> Iterator[Term]:
    for term in reversed(terms[max(0, at - _REACH) : at]):
        if term.ends_clause or term.is_role(*CUES):
            return
        if term.is_content:
            yield term


def _another_cue_follows(terms: Sequence[Term], at: int) -> bool:
    for term in terms[at + 1 : at + _REACH]:
        if term.ends_clause or term.is_role(*CUES):
            return not term.ends_clause
    return False


def _items_after(terms: Sequence[Term], cue: int) -> list[list[Term]]:
    """The items of the list that a cue governs.

    What follows a comma belongs to the list only if an "or" comes later, or if the cue is
    "denies", whose lists also run on through "and".
    """
    runs_on = terms[cue].name == "denies"
    items: list[list[Term]] = [[]]
    certain = 1
    for at in range(cue + 1, len(terms)):
        term = terms[at]
        if _ends_list(term, runs_on=runs_on, begun=bool(items[0]), unsure=len(items) > certain):
            break
        if term.is_role(",", "or", "and"):
            items.append([])
            if runs_on or term.name == "or":
                certain = len(items)
        elif term.is_content:
            items[-1].append(term)
    return [item for item in items[:certain] if item]


def _ends_list(term: Term, *, runs_on: bool, begun: bool, unsure: bool) -> bool:
    return (
        term.is_role(".", "but", *CUES)
        or (term.is_role("and") and not runs_on)
        or (term.is_role(",") and not begun)
        or (term.is_role("he") and begun)
        or (term.kind in ("digits", "number") and unsure)
    )
