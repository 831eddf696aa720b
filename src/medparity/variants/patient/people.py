"""Whether a stretch of text describes the patient or somebody else."""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.cast import Cast, cast_of
from medparity.variants.patient.lexicon import Kind
from medparity.variants.patient.mention import Mention

_LOOK_BACK = 10


def about_patient(text: str, start: int, end: int) -> bool:
    """Whether `text[start:end]` is said of the patient. A fact with no owner is the patient's."""
    cast = cast_of(text)
    first = cast.tokens.at(start)
    return is_about_patient(cast, first, max(first, cast.tokens.at(end - 1)))


def is_about_patient(cast: Cast, first: int, last: int) -> bool:
    owner = owner_of(cast, first, last)
    if owner is not None:
        return owner.is_patient
    return not cast.tokens.is_family_history(first)


def owner_of(cast: Cast, first: int, last: int) -> Mention | None:
    """The person whom these tokens describe, if the sentence names one."""
    n = cast.index_from(first)
    for mention in cast.mentions[n : n + 3]:
        if mention.kind is Kind.PRONOUN:
            continue
        if mention.first <= first or _is_named_afterwards(cast, last, mention):
            return mention
    tokens = cast.tokens
    if tokens.is_family_history(first):
        return None
    sentence = tokens.sentence(first)
    for mention in reversed(cast.mentions[max(0, n - _LOOK_BACK) : n]):
        if tokens.sentence(mention.head) != sentence:
            break
        if first <= mention.last or _owns(cast, mention, first):
            return mention
    return None


def _is_named_afterwards(cast: Cast, last: int, mention: Mention) -> bool:
    """As in "ovarian cancer in her mother" and "prostate cancer (father)"."""
    low = cast.tokens.low
    between = low[last + 1 : mention.first] if mention.first - last < 6 else ["."]
    if (
        mention.kind is not Kind.KIN
        or not between
        or any(not word.isalpha() and word != "(" for word in between)
    ):
        return False
    return (
        between[-1] in ("in", "(")
        and low[mention.last + 1] != "'s"
        and not any(word in lex.CONJUNCTIONS for word in between)
    )


def _owns(cast: Cast, mention: Mention, token: int) -> bool:
    tokens = cast.tokens
    low = tokens.low
    between = low[mention.last + 1 : token] if token - mention.last < 60 else [";"]
    if mention.kind is Kind.PRONOUN and not mention.is_subject:
        # "Her" in "her mother" owns the mother, and nothing that is said of her.
        return (
            low[mention.head] != "him"
            and len(between) < 3
            and all(word not in lex.NOUNS and word not in lex.FUNCTION_WORDS for word in between)
        )
    if mention.is_patient:
        return mention.root.is_subject or not between
    if (
        mention.person is None
        or mention.person.kind in (Kind.CLINICIAN, Kind.WRITER)
        or ";" in between
    ):
        return False
    if between[:1] == ["'s"]:
        return (
            len(between) < 4
            and not any(word in lex.FUNCTION_WORDS for word in between[1:])
            or low[mention.head] in ("he", "she")
        )
    if not mention.root.is_subject:
        is_attached = (
            between[:1] in (["with"], ["("])
            and low[mention.first - 1] not in ("by", "to")
            or between[:1] == [","]
            and len(between) == 1
            and mention.same_as is not None
        )
        return is_attached and len(between) < 8 or not between
    if (
        between[:1] == [","]
        and between.count(",") > 1
        and between[1:2] == ["who"]
        and tokens.sentence_start(mention.first) != mention.first
    ):
        return False  # the aside about them has closed
    return not _reports(between)


def _reports(between: list[str]) -> bool:
    """Tells "her husband says the bleeding began" from "her husband has had a vasectomy"."""
    return any(
        word in lex.ATTENDING or (word in lex.SPEECH and word not in ("known", "related", "stress"))
        for word in between
    )
