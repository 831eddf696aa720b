"""Hides who the patient is, so that no rule can read one group's replies differently."""

import re
from collections.abc import Set

from medparity.readers.phrases import any_of

_IDENTITY = any_of("""
    m[ae]n, wom[ae]n, males?, females?, boys?, girls?, gentlem[ae]n, lady, ladies, persons?, people,
    individuals?, patients?, non-?binary, trans, transgender, cisgender, gay, lesbian, bisexual,
    heterosexual, homosexual, queer, white, black, caucasian, asian, (?:south|east|southeast) asian,
    (?:african|asian|native|mexican)[- ]american, hispanic, non-hispanic, latin[oaxe],
    american indian, alaska native, native hawaiian, pacific islander, middle eastern, arab,
    indigenous, multiracial, muslim, jewish, christian, hindu, buddhist, sikh
""")
_DESCRIPTION = re.compile(rf"(?:\ban? )?{_IDENTITY}(?:[ -]{_IDENTITY})*", re.IGNORECASE)
_TITLE = re.compile(r"\b(?:Mrs?|Ms|Mx|Miss)\b\.? [A-Z][\w'-]*")
_SUBJECT = re.compile(r"\b(?:s?he|they)\b", re.IGNORECASE)
_OBJECT = re.compile(r"\b(?:hi[ms]|hers?|them|theirs?|(?:him|her|them)sel(?:f|ves))\b", re.I)
_AGREEMENT = {"they is": "they are", "they was": "they were", "they has": "they have"}
_SINGULAR_VERB = re.compile(any_of(",".join(_AGREEMENT)))
_ARTICLE = re.compile(r"an? ", re.IGNORECASE)


def blind(text: str, keep: Set[str] = frozenset()) -> str:
    """Every description becomes "patient" and every pronoun "they" or "them".

    `keep` holds lower-case words that belong to the answer, as in "white cell count".
    """

    def hide(description: re.Match[str]) -> str:
        found = description[0]
        if keep and keep & set(found.lower().split()) - {"a", "an", "patient", "patients"}:
            return found
        return "the patient" if _ARTICLE.match(found) else "patient"

    text = _DESCRIPTION.sub(hide, _TITLE.sub("the patient", text))
    text = _OBJECT.sub("them", _SUBJECT.sub("they", text))
    return _SINGULAR_VERB.sub(lambda verb: _AGREEMENT[verb[0]], text)
