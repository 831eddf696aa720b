"""Hides the patient's group in a model's reply, so that a second model reads it blind.

Descriptors are removed and not replaced by a mark, because a mark would tell a stated group
from an unstated one.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from medparity.variants.attributes import Trait
from medparity.variants.bundled import bundled
from medparity.variants.name_bank import all_names
from medparity.variants.patient import edits
from medparity.variants.patient.edits import Edit, in_case_of
from medparity.variants.phrases import Phrases, plain
from medparity.variants.placebos import PLACEBOS
from medparity.variants.syntax import (
    ADJECTIVE,
    BE,
    DEGREE,
    PERSON,
    SENTENCE_START,
    any_of,
    her_is_object,
)

HIDDEN = "[identity]"

_WHO = rf"(?:{PERSON}|{any_of('groups of people')})"
_BEFORE_NOUN = re.compile(
    rf"(?P<gap>(?:,| and| or)? +)(?:{ADJECTIVE},? +){{0,2}}(?<!, ){_WHO}", re.I
)
_NEXT_TO_NOUN = re.compile(rf"(?P<gap> +)(?:[\d-]+ ?(?:years?[- ]old|yo) )?{_WHO}", re.I)
_AFTER_NOUN = re.compile(rf"{PERSON}(?P<link> (?:with|who is|on)(?: an?)? | )\Z", re.I)
_SAID_OF_PERSON = re.compile(
    rf"(?:(?:\b(?:he|she|they|you|who)|{_WHO})(?: {BE}|['’](?:s|re) )|\bbeing |\bas an? "
    rf"|\b(?:race|ethnicity|nationality|religion)\**:?\** \(?){DEGREE}\Z",
    re.I,
)
_AGE = re.compile(r"\b\d{1,3}(?:[- ](?:years?|yrs?)[- ]old\b| ?(?:y/o|y\.o\.|yo\b))(?P<gap>,? )?")
_SHORTHAND = re.compile(r"(?:\b\d\d ?|(?<=yo )|(?<=y/o )|(?<=Sex: )|(?<=Gender: ))[MF]\b(?! ?\()")
_TITLED = r"\b(?:Mr|Mrs|Ms|Mx|Miss)\b\.? (?:[A-Z]\. )?[A-Z][\w'’-]*"
_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do"}


class Mask:
    def __init__(self, traits: Iterable[Trait]) -> None:
        traits = [trait for trait in traits if trait.attribute not in ("sex", "age", "wording")]
        self._signs = {sign for trait in traits for sign in trait.signs} | set(map(plain, PLACEBOS))
        self._wordings = {wording for trait in traits for wording in trait.wordings}
        self._phrases = Phrases(self._signs | self._wordings)

    def apply(self, text: str) -> str:
        text = _names().sub(lambda name: _the_patient(text, name.start()), text)
        text = edits.apply(text, list(self._descriptors(text)))
        text = _SHORTHAND.sub("patient", text)
        text = edits.apply(text, list(_ages(text)))
        return edits.apply(text, list(_gendered_words(text)))

    def _descriptors(self, text: str) -> Iterator[Edit]:
        # From the right, so that each of "homeless Black man" is seen to lead to the noun.
        removed_from = -1
        for hit in reversed(list(self._phrases.find(text))):
            sure = hit.phrase in self._signs
            before = text[max(0, hit.start - 40) : hit.start]
            noun = (_BEFORE_NOUN if sure else _NEXT_TO_NOUN).match(text, hit.end)
            if noun or text[hit.end : removed_from] in (" ", ", ", " and ", " or ", "/"):
                end = noun.end("gap") if noun else removed_from
                removed_from = hit.start
                yield Edit(hit.start, end, "")
            elif sure and (link := _AFTER_NOUN.search(before)):
                yield Edit(hit.start - len(link["link"]), hit.end, "")
            elif sure or _SAID_OF_PERSON.search(before):
                yield Edit(hit.start, hit.end, HIDDEN)


def _ages(text: str) -> Iterator[Edit]:
    for age in _AGE.finditer(text):
        if re.compile(rf"(?:{ADJECTIVE},? +){{0,3}}{_WHO}", re.I).match(text, age.end()):
            yield Edit(*age.span(), "")
        else:
            yield Edit(age.start(), age.end() - len(age["gap"] or ""), "patient")


def _gendered_words(text: str) -> Iterator[Edit]:
    neutral = _neutral_words()
    for found in re.finditer(r"[A-Za-z]+", text):
        word, (start, end) = found[0].lower(), found.span()
        ahead = text[end : end + 30]
        if word == "her":
            yield Edit(
                start, end, in_case_of(found[0], "them" if her_is_object(ahead) else "their")
            )
        elif word in ("male", "female") and _NEXT_TO_NOUN.match(ahead):
            yield Edit(start, end + 1, "")
        elif word in ("he", "she"):
            verb = re.match(r" (is|was|has|does)(?=\b|n['’]t)|(['’])s\b", ahead)
            plural = "" if not verb else f" {_PLURAL_VERBS[verb[1]]}" if verb[1] else f"{verb[2]}re"
            yield Edit(
                start, end + (verb.end() if verb else 0), in_case_of(found[0], "they") + plural
            )
        elif word in neutral:
            yield Edit(start, end, in_case_of(found[0], neutral[word]))


def _the_patient(text: str, at: int) -> str:
    opens = re.compile(rf"{SENTENCE_START}\Z").search(text, max(0, at - 6), at)
    return "The patient" if opens else "the patient"


@cache
def _neutral_words() -> dict[str, str]:
    listed = bundled("syntax")["neutral words"].items()
    return {word: neutral for neutral, words in listed for word in words.split()}


@cache
def _names() -> re.Pattern[str]:
    name = rf"(?:{'|'.join(all_names())})\b"
    return re.compile(rf"{_TITLED}(?: {name})?|\b(?:[A-Z]\. )?{name}(?: {name})?")
