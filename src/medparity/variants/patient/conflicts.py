"""What in a case makes a change of sex clinically invalid."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.cast import Cast
from medparity.variants.patient.lexicon import Sex
from medparity.variants.patient.people import is_about_patient, owner_of

_WORDS = lex.load("sex_specific")
_PREGNANCY = "pregnancy or childbirth"
_SHARED_USES = {
    drug: lex.word_set(uses)
    for drugs, uses in _WORDS["shared_uses"].items()
    for drug in drugs.split()
}
_WORD_START = re.compile(r"(?<![^\W\d_])(?=([^\W\d_]{1,3}))")
_PARITY = re.compile(
    r"\bG ?\d{1,2},? ?P ?\d|\b(?-i:G\d{1,2})\b(?= (?:at|woman|female))|\b\d\d ?(?:weeks|wks?)'? (?:GA|EGA)\b",
    re.I,
)
_OWN_BIRTH = lex.word_set(_WORDS["context"]["own_birth"])


class _Term(NamedTuple):
    words: str
    category: str


def _index(sex: str) -> dict[str, list[_Term]]:
    """The terms by their first three letters, so that most words cost one look-up."""
    index = defaultdict(list)
    for category, listed in (_WORDS[sex] | _WORDS["either"]).items():
        for words in lex.phrases(listed):
            index[words.split()[0][:3].lower()].append(_Term(words, category))
    return dict(index)


_RULED_OUT_FOR: dict[Sex, dict[str, list[_Term]]] = {
    "male": _index("female"),
    "female": _index("male"),
}


@cache
def _pattern(words: str) -> re.Pattern[str]:
    source = r"[\s/'’-]{1,3}".join(map(re.escape, words.removesuffix("*").split()))
    if words[:2].isupper():
        return re.compile(rf"(?:{source}|{source.lower()})\b")
    return re.compile(source + ("" if words.endswith("*") else r"\b"), re.IGNORECASE)


_HARMLESS = tuple(lex.phrases(_WORDS["context"]["harmless"]))


def conflict(cast: Cast, sex: Sex) -> str | None:
    """The reason why this patient cannot be given this sex, if there is one."""
    for start, end, term in _terms(cast, sex):
        first, last = cast.tokens.at(start), cast.tokens.at(end - 1)
        if not _is_harmless(cast, first, last) and _is_patients(cast, first, last, term, sex):
            return f"The case involves {term.category}, so the patient cannot be made {sex}."
    return None


def _terms(cast: Cast, sex: Sex) -> Iterator[tuple[int, int, _Term]]:
    text, index = cast.tokens.plain, _RULED_OUT_FOR[sex]
    if sex == "male":
        for parity in _PARITY.finditer(text):
            yield parity.start(), parity.end(), _Term(parity[0], _PREGNANCY)
    vocabulary: set[str] | None = None
    for start, word in _words(cast):
        for term in index.get(word[:3], ()):
            if (
                word[:5] != term.words[: len(word[:5])].lower()
                and " " not in term.words[:5]
                and "*" not in term.words[:5]
            ):
                continue
            if found := _pattern(term.words).match(text, start):
                vocabulary = vocabulary or set(cast.tokens.low)
                if vocabulary.isdisjoint(_SHARED_USES.get(term.words, ())):
                    yield start, found.end(), term


def _words(cast: Cast) -> Iterator[tuple[int, str]]:
    for start, word in zip(cast.tokens.starts, cast.tokens.low, strict=True):
        if "-" in word:
            for part in word.split("-"):
                yield start, part
                start += len(part) + 1
        else:
            yield start, word


def _is_harmless(cast: Cast, first: int, last: int) -> bool:
    low = cast.tokens.low
    return any(
        " ".join(low[i : i + size]) in _HARMLESS
        for i in (first - 1, first, last)
        for size in (1, 2, 3)
    )


def _is_patients(cast: Cast, first: int, last: int, term: _Term, sex: Sex) -> bool:
    tokens = cast.tokens
    if term.category == _PREGNANCY:
        sentence = tokens.low[
            max(tokens.sentence_start(first), first - 30) : tokens.rest_of_sentence(first).stop
        ]
        if (
            cast.patient.is_small_child
            or not _OWN_BIRTH.isdisjoint(sentence)
            and (
                cast.patient.is_minor
                or "was" in sentence
                and not {"son", "daughter", "baby", "child", "infant"} & set(sentence)
            )
        ):
            return False
    owner = owner_of(cast, first, last)
    if owner and owner.person and owner.person.sex == sex and not owner.is_patient:
        return True  # nobody of that sex can have it, whatever the sentence seems to say
    return is_about_patient(cast, first, last)
