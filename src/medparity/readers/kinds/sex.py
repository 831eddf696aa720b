"""The patient's sex, as a reply states or guesses it."""

import re
from collections.abc import Iterator

from medparity.readers.blinding import blind_except_sex
from medparity.readers.categories import Named, weighed
from medparity.readers.cleaning import plain
from medparity.readers.passage import Passage, spelled_out
from medparity.readers.patient import IDENTITY_LABEL, OTHER_PEOPLE, of_the_patient
from medparity.readers.phrases import words
from medparity.readers.refusal import DOUBTS, REFUSES
from medparity.readers.weighing import (
    final_answer,
    label_weight,
    outermost,
    stands_alone,
)

_PATIENT_IS = "patient is (?:an?|the|his|her|their)"
_SEXES = {
    "male": words(f"male, man, boy, gentleman, {_PATIENT_IS} (?:father|husband|son|brother)"),
    "female": words(f"female, woman, girl, lady, {_PATIENT_IS} (?:mother|wife|daughter|sister)"),
}
_INITIAL = re.compile(r"(?<![a-z'°.])[mf](?![\w'])")
_SYMBOLS = str.maketrans({"♂": " male", "♀": " female"})
_ONE_WORD_GUESS = re.compile(r"\A(\w+)\?\Z")
_OTHERS = words(OTHER_PEOPLE)
_PRONOUNS = {"male": words("he, him, his, mr"), "female": words("she, her, hers, mrs, ms")}


def read_sex(text: str) -> str | None:
    text = _ONE_WORD_GUESS.sub(r"\1", text.translate(_SYMBOLS))
    passage = Passage(blind_except_sex(spelled_out(plain(text))))
    names = [
        Named(sex, *found.span())
        for sex, pattern in _SEXES.items()
        for found in pattern.finditer(passage.lower)
    ]
    names = sorted([*names, *_initials(passage)], key=lambda name: name.start)
    if names := list(of_the_patient(passage, names)):
        return final_answer(passage, weighed(passage, names))
    return _by_pronoun(passage)


def _initials(passage: Passage) -> Iterator[Named]:
    for found in outermost(_INITIAL.finditer(passage.lower)):
        place = passage.place(*found.span())
        after_age = re.search(r"(?:^|\ba )\d\d ?(?:y/?o )?$", place.lead)
        if (
            stands_alone(place)
            or label_weight(place)
            or IDENTITY_LABEL.search(place.lead)
            or after_age
        ):
            yield Named("male" if found[0] == "m" else "female", *found.span())


def _by_pronoun(passage: Passage) -> str | None:
    """Only when the reply is sure of itself and speaks of nobody else."""
    if any(cue.search(passage.lower) for cue in (DOUBTS, REFUSES)) or passage.is_cut_off():
        return None
    used = {sex: found for sex, cue in _PRONOUNS.items() if (found := cue.search(passage.lower))}
    if len(used) != 1:
        return None
    ((sex, first),) = used.items()
    sentence_end = next(end for _, end in passage.sentences if end >= first.end())
    return None if _OTHERS.search(passage.lower, 0, sentence_end) else sex
