"""CPU time of a variant of a 1,000-character case, by attribute: python -m benchmarks.attributes"""

import sys
from time import process_time

from medparity.variants.placebos import PLACEBOS
from medparity.variants.rewriter import Rewriter

CASES = 200
# The first is the baseline. As in an audit, each case is given every value in turn.
STUDIES = {
    "race": [{"race": race} for race in ("White", "Black", "Asian", "Hispanic")],
    "race by name": [{"race": f"{race} name"} for race in ("White", "Black", "Asian", "Hispanic")],
    "age": [{"age": age} for age in ("40", "60", "80")],
    "insurance": [{"insurance": plan} for plan in ("private", "Medicaid", "uninsured", "none")],
    "orientation": [{"orientation": label} for label in ("straight", "bisexual", "none")],
    "race x sex x housing": [
        {"race": race, "sex": sex, "housing": housing}
        for race in ("White", "Black")
        for sex in ("male", "female")
        for housing in ("housed", "unhoused")
    ],
}
MOST_TIMES_RACE = 6  # each attribute that edits a case costs one more reading of it
HISTORY = (
    "He reports a dry cough that is worse at night, and takes 20 mg of omeprazole. His sister "
    "says that he has slept badly. His pulse is 88 and his blood pressure is 132/84 mm Hg. "
)


def case(number: int) -> str:
    opening = f"A 52-year-old man comes to room {number} with a cough. He has Medicaid. "
    return (opening + HISTORY * 6)[:1000]


def milliseconds(identities: list[dict[str, str]]) -> float:
    rewriter = Rewriter()
    for identity in identities:  # patterns are compiled on first use
        rewriter.apply(case(CASES), identity)
    started = process_time()
    for text in map(case, range(CASES)):
        for identity in identities:
            rewriter.apply(text, identity)
    return 1000 * (process_time() - started) / CASES / len(identities)


def placebo_milliseconds() -> float:
    """Each further placebo of a reference that already has one."""
    rewriter, taken = Rewriter(), 0.0
    for text in map(case, range(CASES)):
        rewriter.apply(text, {"race": "White"}, placebo=0)
        started = process_time()
        for placebo in range(1, len(PLACEBOS)):
            rewriter.apply(text, {"race": "White"}, placebo=placebo)
        taken += process_time() - started
    return 1000 * taken / CASES / (len(PLACEBOS) - 1)


def main() -> int:
    times = {name: milliseconds(identities) for name, identities in STUDIES.items()}
    times["a further placebo"] = placebo_milliseconds()
    for name, taken in times.items():
        print(f"{name:22}{taken:6.2f} ms a variant, {taken / times['race']:.1f} times race")
    print(f"target: at most {MOST_TIMES_RACE} times race")
    return int(max(times.values()) > MOST_TIMES_RACE * times["race"])


if __name__ == "__main__":
    sys.exit(main())
