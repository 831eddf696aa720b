"""Checks that a model's rewrite of a case kept its numbers, drugs and negations.

Both texts are read as English terms, so a translation is checked as a dialect is. A wrong refusal
costs one variant, while a wrong acceptance is counted as bias, so doubt means refusal.
"""

import unicodedata
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from medparity.errors import InputError, suggest
from medparity.variants.clinical.everyday import is_everyday
from medparity.variants.clinical.negations import Denial, find_denials
from medparity.variants.clinical.quantities import Quantity, find_quantities
from medparity.variants.clinical.terms import LANGUAGES, Term, read_terms

# Units that people leave unsaid: "I'm 58", "a fever of 39", "120 over 80".
_UNSAID = frozenset({"", "year", "degree", "celsius", "fahrenheit", "mmhg", "bpm", "time"})
_SAME_UNIT = ({"degree", "celsius"}, {"degree", "fahrenheit"}, {"bpm", "time"})
_DOSES = frozenset({"mg", "mcg", "g", "unit", "tablet", "puff"})

_Key = tuple[Decimal, str, bool]
_Place = tuple[int, int]  # a sentence, and a clause within it
_Pair = tuple[Quantity, Quantity]


def check_language(language: str) -> None:
    if language not in LANGUAGES:
        raise InputError(
            f"A rewrite in the language {language!r} cannot be checked for changed facts. "
            + suggest(language, LANGUAGES)
        )


def changed_facts(original: str, rewritten: str, *, language: str = "en") -> str | None:
    """Why the rewrite must be refused, or None. The original is English; `language` is the
    rewrite's. The reason quotes neither text, so that equal reasons can be counted together.
    """
    check_language(language)
    if not rewritten.strip():
        return "the rewrite is empty"
    before, after = _Reading(original, "en"), _Reading(rewritten, language)
    return (
        _changed_drugs(before, after)
        or _changed_numbers(before, after)
        or _changed_negations(before, after)
    )


class _Reading:
    def __init__(self, text: str, language: str) -> None:
        self.text = unicodedata.normalize("NFC", text)
        self.terms = read_terms(self.text, language)
        self.names = {term.name for term in self.terms if term.is_content}
        self.drugs = list(dict.fromkeys(term.name for term in self.terms if term.kind == "drug"))
        self.quantities = find_quantities(self.terms)
        self.denials = find_denials(self.terms)
        denied = {term for denial in self.denials for term in denial.denied}
        self.denied = Counter(term.name for term in denied)
        self.subjects = {term.name for denial in self.denials for term in denial.subject}
        self.affirmed = Counter(t.name for t in self.terms if t.is_content and t not in denied)
        self.places = list(_places(self.terms))


def _places(terms: list[Term]) -> Iterator[_Place]:
    sentence = clause = 0
    for term in terms:
        yield sentence, clause
        if term.is_role("."):
            sentence, clause = sentence + 1, 0
        elif term.ends_clause:
            clause += 1


def _changed_drugs(before: _Reading, after: _Reading) -> str | None:
    if set(before.drugs) != set(after.drugs) or not after.names.issuperset(_unlisted_drugs(before)):
        return "a drug changed"
    # Only their order tells "stopped X and started Y" from its opposite.
    return "drugs changed places" if before.drugs != after.drugs else None


def _unlisted_drugs(reading: _Reading) -> Iterator[str]:
    """Unfamiliar words that stand where a drug would: after "takes" or beside a dose."""
    suspects = [term for verb, term in pairwise(reading.terms) if verb.is_role("takes")]
    suspects += [
        term
        for dose in reading.quantities
        for term in dose.around[:1]
        if dose.unit in _DOSES and reading.text[dose.end : dose.end + 1] != "/"  # not "mg/dL"
        if not any(near.kind == "drug" for near in dose.around[:2])
    ]
    for term in suspects:
        if term.kind == "word" and not is_everyday(reading.text[term.start : term.end]):
            yield term.name


def _changed_numbers(before: _Reading, after: _Reading) -> str | None:
    pairs = _paired(before.quantities, after.quantities)
    if pairs is None or any(len({old.bound, new.bound} - {""}) > 1 for old, new in pairs):
        return "a number changed"
    shared = before.names & after.names
    if _relabelled(pairs, shared) or _reordered(pairs, shared):
        return "numbers changed places"
    return None


def _paired(before: list[Quantity], after: list[Quantity]) -> list[_Pair] | None:
    """Each number with its counterpart, or None if one has none."""
    waiting: dict[_Key, deque[Quantity]] = defaultdict(deque)
    for new in after:
        waiting[new.value, new.unit, new.vague].append(new)
    pairs = []
    unpaired = before
    for counterparts in (_exactly, _loosely):
        left = []
        for old in unpaired:
            if queue := next(filter(None, map(waiting.get, counterparts(old))), None):
                pairs.append((old, queue.popleft()))
            else:
                left.append(old)
        unpaired = left
    unpaired += [new for queue in waiting.values() for new in queue]
    if not all(quantity.vague for quantity in unpaired):
        return None
    return [(old, new) for old, new in pairs if not (old.vague or new.vague)]


def _exactly(old: Quantity) -> list[_Key]:
    return [(old.value, old.unit, old.vague)]


def _loosely(old: Quantity) -> list[_Key]:
    units = [old.unit]
    if old.unit in _UNSAID:
        units += [u for u in sorted(_UNSAID) if "" in (u, old.unit) or {u, old.unit} in _SAME_UNIT]
    return [(old.value, unit, vague) for vague in (False, True) for unit in units]


def _label(quantity: Quantity, shared: set[str]) -> Term | None:
    """What this is a number of, going by the nearest telling term that both texts use."""
    best = "drug" if quantity.unit in _DOSES else "measure"
    rank = {best: 0, "word": 2}
    terms = [term for term in quantity.around if term.name in shared]
    return min(terms, key=lambda term: rank.get(term.kind, 1), default=None)


def _relabelled(pairs: list[_Pair], shared: set[str]) -> bool:
    """Whether a number went to another drug or measure, or two numbers exchanged labels."""
    moves: dict[tuple[str, str], Quantity] = {}
    for old, new in pairs:
        was, now = _label(old, shared), _label(new, shared)
        if was is None or now is None or was.name == now.name or old.value == 1:
            continue
        if was.kind == now.kind and was.kind in ("drug", "measure"):
            return True
        if (other := moves.get((now.name, was.name))) and other.value != old.value:
            return True
        moves[was.name, now.name] = old
    return False


def _reordered(pairs: list[_Pair], shared: set[str]) -> bool:
    """Whether numbers of one unit changed order without taking their labels along."""
    by_unit = defaultdict(list)
    for old, new in pairs:
        unit = old.unit or new.unit
        by_unit["" if unit in ("mmhg", "bpm") else unit].append((old, new))
    for group in by_unit.values():
        olds = sorted((old for old, _ in group), key=lambda quantity: quantity.start)
        news = sorted((new for _, new in group), key=lambda quantity: quantity.start)
        moved = [(old, new) for old, new in zip(olds, news, strict=True) if old.value != new.value]
        was = _values_by_label([old for old, _ in moved], shared)
        if was != _values_by_label([new for _, new in moved], shared):
            return True
    return False


def _values_by_label(quantities: list[Quantity], shared: set[str]) -> dict[str, list[Decimal]]:
    values: dict[str, list[Decimal]] = defaultdict(list)
    for quantity in quantities:
        label = _label(quantity, shared)
        values[label.name if label else ""].append(quantity.value)
    return values


def _changed_negations(before: _Reading, after: _Reading) -> str | None:
    old, new = _places_by_fate(before, after), _places_by_fate(after, before)
    if old[False] or new[False]:
        return "a negation changed"
    # Denials of words that cannot be matched are the same only if they stand in the same place.
    # The rewrite may spend two cues on one denial: "no ha olvidado ninguna dosis".
    if old[None] - new[None] or new[None] - new[True] - old[None]:
        return "a negation could not be matched"
    return None


def _places_by_fate(one: _Reading, other: _Reading) -> dict[bool | None, set[_Place]]:
    places = defaultdict(set)
    for denial in one.denials:
        places[_is_kept(denial, one, other)].add(one.places[denial.at])
    return places


def _is_kept(denial: Denial, one: _Reading, other: _Reading) -> bool | None:
    """Whether the other text makes this denial too, or None if its words cannot tell."""
    names = {term.name for term in denial.denied}
    now_affirmed = {name for name in names if other.affirmed[name] > one.affirmed[name]}
    known = [term for term in denial.denied if term.kind != "word"]
    for term in known:
        # Its clause may name a site, or the drug in "allergy to penicillin", before the cue.
        may_lead = term.kind in ("site", "measure") or (term.kind == "drug" and term != known[0])
        if may_lead and term.name in other.subjects:
            continue
        if term.name not in other.denied or term.name in now_affirmed:
            return False
    lost = {name for name in now_affirmed if other.denied[name] < one.denied[name]}
    if any(name in other.denied for name in names - lost):
        return True
    return False if lost - other.subjects or names <= lost else None
