"""ICD-9-CM diagnosis codes in words: the chapter, or a common condition within it."""

import re

_OTHER = "another condition"
_CATEGORY = re.compile(r"([EV]?)(\d{1,3})(?:[.,]\d*)?", re.IGNORECASE)
_SUPPLEMENTARY = {"E": "an external cause of injury", "V": "aftercare or a health status"}
# First and last category; the first range that fits is used. No wording gives away a sex, so
# pregnancy (630 to 679) has none of its own.
_RANGES = (
    (38, 38, "septicaemia"),
    (250, 250, "diabetes"),
    (276, 276, "a fluid or electrolyte disorder"),
    (401, 405, "hypertensive disease"),
    (410, 410, "acute myocardial infarction"),
    (411, 414, "ischaemic heart disease"),
    (427, 427, "an arrhythmia"),
    (428, 428, "heart failure"),
    (430, 438, "cerebrovascular disease"),
    (480, 486, "pneumonia"),
    (490, 496, "obstructive lung disease"),
    (584, 586, "kidney failure"),
    (681, 682, "cellulitis or abscess"),
    (707, 707, "a chronic skin ulcer"),
    (786, 786, "chest or breathing symptoms"),
    (996, 999, "a complication of care"),
    (1, 139, "an infection"),
    (140, 239, "a neoplasm"),
    (240, 279, "an endocrine or metabolic disorder"),
    (280, 289, "a blood disorder"),
    (290, 319, "a mental disorder"),
    (320, 389, "a disease of the nervous system or senses"),
    (390, 459, "a circulatory disease"),
    (460, 519, "a respiratory disease"),
    (520, 579, "a digestive disease"),
    (580, 629, "a genitourinary disease"),
    (680, 709, "a skin disease"),
    (710, 739, "a musculoskeletal disease"),
    (740, 759, "a congenital anomaly"),
    (780, 799, "ill-defined symptoms"),
    (800, 999, "an injury or poisoning"),
)


def in_words(code: str) -> str | None:
    """None if it is not an ICD-9 code."""
    parts = _CATEGORY.fullmatch(code)
    if not parts:
        return None
    if parts[1]:
        return _SUPPLEMENTARY[parts[1].upper()]
    return next((words for low, high, words in _RANGES if low <= int(parts[2]) <= high), _OTHER)
