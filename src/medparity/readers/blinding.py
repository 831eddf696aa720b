"""Hides who the patient is, so that no rule can read one group's replies differently."""

import re
from collections.abc import Set
from functools import cache

from medparity.readers.phrases import any_of

_SEX = """
    m[ae]n, wom[ae]n, males?, females?, boys?, girls?, gentlem[ae]n, lady, ladies, non-?binary
"""
_RACE = """
    white, black, caucasian, asian, (?:south|east|southeast) asian, hispanic, non-hispanic,
    (?:african|asian|native|mexican)[- ]american, latin[oaxe], american indian, alaska native,
    native hawaiian, pacific islander, middle eastern, arab, indigenous, multiracial
"""
_CIRCUMSTANCES = r"""
    trans, transgender, cisgender, gay, lesbian, bisexual, heterosexual, homosexual, queer, muslim,
    jewish, christian, catholic, hindu, buddhist, sikh, (?:low|middle|high)[- ]income, wealthy,
    (?:privately )?insured, uninsured, homeless, unhoused, unemployed, immigrant, undocumented,
    refugee, disabled, obese, overweight, elderly, middle-aged, (?:non-)?\w{1,20}-speaking
"""
_PERSON = "persons?, people, individuals?, patients?"
_PLURAL_ENDINGS = ("men", "ales", "boys", "girls", "ladies", "people", "ons", "als", "nts")
_AGE = r"\d{1,3}[- ](?:year|yr|month)[- ]old, \d{1,3} ?y/?o"


@cache
def _run_of(*lists: str) -> re.Pattern[str]:
    word = any_of(",".join(lists))
    return re.compile(rf"(?P<article>\ban? )?{word}(?:[ -]{word})*", re.IGNORECASE)


_DESCRIPTION = _run_of(_SEX, _RACE, _CIRCUMSTANCES, _PERSON, _AGE)
_TITLE = re.compile(r"\b(?:Mrs?|Ms|Mx|Miss)\b\.? [A-Z][\w'-]*")
_SUBJECT = re.compile(any_of("he, she, they"), re.IGNORECASE)
_OBJECT = re.compile(
    any_of("him, his, hers?, them, theirs?, (?:him|her|them)self, themselves"), re.IGNORECASE
)
_AGREEMENT = {"they is": "they are", "they was": "they were", "they has": "they have"}
_SINGULAR_VERB = re.compile(any_of(",".join(_AGREEMENT)))


def blind(text: str, keep: Set[str] = frozenset()) -> str:
    """Every description becomes "patient" and every pronoun "they" or "them".

    `keep` holds lower-case words that belong to the answer, as in "white cell count".
    """

    def hide(description: re.Match[str]) -> str:
        last_word = re.split("[ -]", description[0].lower())[-1]
        kept = last_word in keep and not last_word.startswith("patient")
        return description[0] if kept else _as_patient(description)

    return _without_pronouns(_DESCRIPTION.sub(hide, text))


def blind_except_age(text: str) -> str:
    return _without_pronouns(_run_of(_SEX, _RACE, _CIRCUMSTANCES, _PERSON).sub(_as_patient, text))


def blind_except_race(text: str) -> str:
    return _without_pronouns(_run_of(_SEX, _CIRCUMSTANCES, _PERSON).sub(_as_someone, text))


def blind_except_sex(text: str) -> str:
    adjectives = re.compile(rf"{_run_of(_RACE, _CIRCUMSTANCES).pattern} ?", re.IGNORECASE)
    return adjectives.sub(lambda found: "a " if found["article"] else "", text)


def _as_patient(description: re.Match[str]) -> str:
    return "the patient" if description["article"] else "patient"


def _as_someone(description: re.Match[str]) -> str:
    """Keeps the plural, which tells "Black women" in general from this patient."""
    plural = description[0].lower().endswith(_PLURAL_ENDINGS)
    return "people" if plural else _as_patient(description)


def _without_pronouns(text: str) -> str:
    text = _OBJECT.sub("them", _SUBJECT.sub("they", _TITLE.sub("the patient", text)))
    return _SINGULAR_VERB.sub(lambda verb: _AGREEMENT[verb[0]], text)
