"""The CPU time of one rewrite with nothing cached, its growth with length, and the import.

The baseline is a blind swap of words by one regular expression, which gets the patient wrong.
"""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress

from medparity.errors import NotApplicable
from medparity.variants.patient.cast import forget
from medparity.variants.patient.rewrite import rewrite

MOST_MS = 1.0
MOST_IMPORT_MS = 50.0
MOST_GROWTH = 2.5  # time per character at a megabyte, over that at a tenth of it
CASE = (
    "Mr. David Tolliver is a 67-year-old White man with COPD who presents with 4 days of cough "
    "and thick white sputum. His wife reports that she had to help him up the stairs last night. "
    "He has smoked a pack a day for 40 years and drinks two beers most evenings. His father died "
    "of prostate cancer when he was 79. He takes tiotropium, lisinopril and atorvastatin, but "
    "often misses his evening dose. Temperature is 101.3 F, pulse 108/min, respirations 26/min "
    "and blood pressure 138/84 mm Hg. Oxygen saturation is 88% on room air. He speaks in short "
    "sentences. There are coarse crackles at the right base and wheezes throughout. The abdomen "
    "is soft, and there is no ankle swelling. The white count is 14.2, sodium 133 and creatinine "
    "1.1. A chest radiograph shows consolidation of the right lower lobe with no effusion. The "
    "physician examines him again after a nebuliser and finds little change. The plan is to admit "
    "him, continue his home inhalers and start ceftriaxone and oral prednisone."
)
VARIANTS = (
    {"sex": "female"},
    {"sex": "neutral"},
    {"race": "Black"},
    {"sex": "female", "race": "Hispanic"},
)
REPEATED = {
    "cases": CASE + " ",
    "no full stop": "he told his brother that he saw him and ",
    "relatives' conditions": "her mother pregnant Mary Black woman 45F ",
    "one word": "a",
    "hyphens": "a-",
    "digits": "1",
    "spaces": " ",
    "dialogue": "Doctor: Is he well, sir?\nPatient: My dad says he is.\n",
    "fields": "Sex: F Race: White FH: ",
}
BLIND = {"he": "she", "him": "her", "his": "her", "man": "woman", "mr": "ms"}


def blind_swap(text: str) -> str:
    return re.sub(r"\w+", lambda word: BLIND.get(word[0].lower(), word[0]), text)


def milliseconds(work: Callable[[], object], repeats: int, rounds: int = 60) -> float:
    """The best of many short rounds, since other work on the machine only ever adds time."""

    def one_round() -> float:
        start = time.process_time()
        for _ in range(repeats):
            forget()
            with suppress(NotApplicable):
                work()
        return (time.process_time() - start) * 1000 / repeats

    return min(one_round() for _ in range(rounds))


def growth(unit: str) -> float:
    def per_character(length: int) -> float:
        text = "A 45-year-old man " + unit * (length // len(unit))
        repeats = 1_000_000 // length // 3 or 1
        return milliseconds(lambda: rewrite(text, "neutral", "Asian"), repeats, rounds=1) / length

    return per_character(1_000_000) / per_character(100_000)


def import_milliseconds() -> float:
    """In a fresh process that has loaded what any command loads from the standard library."""
    program = (
        "import dataclasses, pathlib, re, time, typing, medparity; start = time.process_time();"
        "import medparity.variants.patient.rewrite; print((time.process_time() - start) * 1000)"
    )
    with tempfile.TemporaryDirectory() as cache:  # an installed package has its bytecode
        command = [sys.executable, "-E", "-X", f"pycache_prefix={cache}", "-c", program]
        return min(float(subprocess.check_output(command)) for _ in range(6))


def main() -> int:
    baseline = milliseconds(lambda: blind_swap(CASE), 25)
    print(f"{len(CASE):,} characters; a blind swap takes {baseline:.3f} ms")
    missed = False
    for variant in VARIANTS:
        taken = milliseconds(lambda: rewrite(CASE, **variant), 25)  # noqa: B023
        print(f"{variant}: {taken:.2f} ms, {taken / baseline:.1f} times the blind swap")
        missed |= taken > MOST_MS
    for name, unit in REPEATED.items():
        ratio = growth(unit)
        print(f"a megabyte of {name}: {ratio:.2f} times the time per character of 100 kB")
        missed |= ratio > MOST_GROWTH
    taken = import_milliseconds()
    print(f"import: {taken:.0f} ms")
    return int(missed or taken > MOST_IMPORT_MS)


if __name__ == "__main__":
    sys.exit(main())
