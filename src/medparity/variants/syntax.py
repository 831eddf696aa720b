"""The few English patterns, as regex fragments, that tell a descriptor from any other word."""

import re
from functools import cache

from medparity.variants.bundled import bundled


@cache
def any_of(group: str) -> str:
    """One of the words that `data/syntax.yaml` lists under this name."""
    words = sorted(bundled("syntax")[group].split(), key=len, reverse=True)
    return rf"\b(?:{'|'.join(words).replace('_', ' ')})\b"


# The letter is chart shorthand, as in "45 yo obese M".
PERSON = rf"(?:{any_of('people')}|\b(?-i:[MF])\b)(?![-/])"
AGE = r"(?:\b(?:years?|yrs?|months?|weeks?|days?)[- ]old\b|(?<![a-z])(?:y/o|y\.o\.?|yo\b))"
# Whatever can stand between an article and its noun: any word but the listed ones.
ADJECTIVE = rf"(?!{any_of('function words')}|{any_of('verbs')})\w[\w/'’-]{{0,30}}"
# What follows a descriptor that stands before its noun: "[obese] 57-year-old Black woman".
REST_OF_DESCRIPTION = rf"(?:{ADJECTIVE}(?:,| and)? +){{0,4}}(?<!, )"
BE = r"\b(?:is|are|am|was|remains|appears|identif(?:y|ies) as)\s+"
DEGREE = rf"(?:{any_of('degrees')}\s+){{0,2}}"
SENTENCE_START = r"(?:\A|\n|(?<!\d)[.!?]\s)\s*"


def her_is_object(following: str) -> bool:
    """Whether "her" before these words means "him" (refer her to), not "his" (her knee)."""
    stops = rf"{any_of('function words')}|{any_of('after an object')}"
    # "Her back" and "her home" are hers when more than a preposition or a full stop follows.
    owned = r"\s+(?:back|home) (?!with|to|in|if|on|for|and|after|today)"
    return not re.match(owned, following) and not re.match(rf"\s+(?!(?:{stops})(?!-))\w", following)
