"""Names that imply a race and a sex without stating them."""

from hashlib import blake2b
from typing import NamedTuple

from medparity.variants.bundled import bundled

_COMMON = "common"


class Name(NamedTuple):
    first: str
    last: str


def named_races() -> list[str]:
    return [group for group in bundled("names") if group != _COMMON]


def all_names() -> list[str]:
    return [name for rows in bundled("names").values() for row in rows for name in row]


def choose_name(case: str, seed: int, *, race: str | None, sex: str | None) -> Name:
    """A name for this case. Its sexes share a surname, so that a sex contrast changes one word.

    A race without names of its own gets a common one, and a patient without a sex an initial.
    """
    bank = bundled("names")
    rows = bank.get(race or _COMMON, bank[_COMMON])
    digest = blake2b(f"{seed}:{case}".encode(errors="replace"), digest_size=4).digest()
    female, male, last = rows[int.from_bytes(digest) % len(rows)]
    return Name({"female": female, "male": male}.get(sex or "", f"{male[0]}."), last)
