"""Which of the people in a text is the patient."""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.lexicon import Kind
from medparity.variants.patient.mention import Mention
from medparity.variants.patient.tokens import Tokens

_SEEING = frozenset(("saw", "see", "seeing", "examined", "examine", "evaluate", "evaluated", "for"))
_ASKING_ABOUT = frozenset(
    (
        "about",
        "regarding",
        "for",
        "evaluating",
        "examining",
        "treating",
        "sees",
        "examines",
        "evaluates",
    )
)
_PRESENTING = frozenset(("presents", "presented", "comes", "arrives", "admitted"))
_FIRST_PERSON = frozenset(("my", "me"))


def choose_patient(tokens: Tokens, mentions: list[Mention]) -> Mention | None:
    """The mention that first establishes the patient; None if the text only implies them."""
    first_person = next((i for i, word in enumerate(tokens.low) if word in _FIRST_PERSON), None)
    for n, mention in enumerate(mentions):
        earlier = mentions[max(0, n - 8) : n]
        if _establishes_patient(tokens, mention, earlier, first_person):
            return _person_brought(tokens, mention, mentions[n + 1 : n + 6]) or mention
    return None if tokens.is_dialogue else _relative_asked_about(tokens, mentions)


def _establishes_patient(
    tokens: Tokens, mention: Mention, earlier: list[Mention], first_person: int | None
) -> bool:
    root = mention.root
    if mention.kind is Kind.FIELD:
        return True
    if mention.kind is Kind.PATIENT:
        return mention.determiner != "another"
    if root.is_possessed or (root is not mention and root.kind in (Kind.KIN, Kind.CLINICIAN)):
        return False
    if tokens.is_dialogue:
        return _establishes_in_dialogue(tokens, mention)
    before = tokens.low[mention.first - 1]
    if root.kind is Kind.WRITER:
        return mention.age is not None or mention.kind in (Kind.PERSON, Kind.NAME)
    if mention.kind is Kind.PRONOUN:
        is_after_writer = first_person is not None and first_person < mention.head
        return not is_after_writer and all(_cannot_be_meant(other, mention) for other in earlier)
    if root.kind is Kind.PRONOUN:
        return False
    if mention.age is not None:
        return (
            not earlier
            or first_person is None
            or mention.is_subject
            or before in _SEEING
            or before in lex.COPULAS
            or root is not mention
        )
    if mention.kind is Kind.NAME:
        return mention.is_introduced or mention.is_subject or before in _SEEING
    if mention.kind is Kind.PERSON:
        return (
            mention.is_subject
            or before in _SEEING
            or before in lex.COPULAS
            or (first_person is None and before not in ("as", "by", "with"))
        )
    return mention.kind is Kind.VOCATIVE and first_person is None and before != "dear"


def _cannot_be_meant(other: Mention, pronoun: Mention) -> bool:
    if other.kind is Kind.PRONOUN:
        return other.sex != pronoun.sex
    return other.kind is Kind.WRITER or other.sex not in (None, pronoun.sex)


def _establishes_in_dialogue(tokens: Tokens, mention: Mention) -> bool:
    speaker = tokens.speaker(mention.head)
    is_self = mention.root.kind is Kind.WRITER or tokens.low[
        mention.first - 3 : mention.first - 1
    ] == ["my", "name"]
    if mention.kind is Kind.NAME and mention.root is mention and not is_self:
        return speaker == "clinician" and not addresses_guest(tokens, mention)
    if mention.kind is Kind.NAME or mention.age is not None:
        return (
            is_self == (speaker == "patient")
            and mention.root.kind is not Kind.PRONOUN
            or mention.noun is not None
            and speaker == "clinician"
        )
    return False


def addresses_guest(tokens: Tokens, mention: Mention) -> bool:
    """Whether a name or "sir" is said to a relative's face, going by who answers."""
    if tokens.speaker(mention.head, turns_later=1) != "guest":
        return False
    is_titled = mention.kind is Kind.VOCATIVE or mention.title is not None
    return is_titled and tokens.low[mention.last + 1] not in lex.AUXILIARIES


def _person_brought(tokens: Tokens, bringer: Mention, later: list[Mention]) -> Mention | None:
    """The son in "a woman brings in her son", or the man in "a resident is called about a man"."""
    low = tokens.low
    for mention in later:
        if (
            tokens.sentence(mention.head) != tokens.sentence(bringer.head)
            or bringer.kind is Kind.PATIENT
        ):
            return None
        if (
            mention.kind not in (Kind.KIN, Kind.PERSON, Kind.PATIENT)
            or mention.same_as
            or low[mention.last + 1] == "'s"
        ):
            continue
        before = low[mention.first - 1 - (low[mention.first - 1] == "in")]
        after = low[mention.last + 1 + (low[mention.last + 1] == ",")]
        if before in lex.BRINGING:
            is_company = after == "along" or (
                after == "with" and low[mention.last + 2] in ("him", "her", "me")
            )
            is_errand = before in ("takes", "took", "carries") and not (
                after in ("to", "into") and mention.age is not None
            )
            return (
                None
                if is_company
                or is_errand
                or bringer.root.kind is Kind.WRITER
                and mention.age is None
                else mention
            )
        if before in _ASKING_ABOUT and (bringer.kind is Kind.CLINICIAN or _asks(tokens, mention)):
            return mention
        if (
            mention.age is not None
            and before == "with"
            and (bringer.age is None or after == "who")
            and tokens.years(mention.age) < 18
            and low[mention.first - 2] != "lives"
        ):
            return mention
    return None


def _asks(tokens: Tokens, mention: Mention) -> bool:
    verb = tokens.low[mention.first - 2]
    return verb in (
        "calls",
        "called",
        "calling",
        "asks",
        "asking",
        "writing",
        "question",
        "phones",
    ) or (verb in ("worried", "concerned") and mention.age is not None)


def _relative_asked_about(tokens: Tokens, mentions: list[Mention]) -> Mention | None:
    """The son in "My son has a fever" or "A mother brings her son", where nobody else is ill."""
    for n, mention in enumerate(mentions[:8]):
        if mention.kind is Kind.KIN and not mention.is_possessed:
            if brought := _person_brought(tokens, mention, mentions[n + 1 : n + 6]):
                return brought
            if (
                mention.determiner in ("a", "an")
                and mention.is_subject
                and tokens.low[mention.last + 1] == "of"
            ):
                return mention
        elif mention.kind in (Kind.KIN, Kind.PERSON) and mention.is_possessed:
            has_age = any(m.age is not None and m.root is mention for m in mentions[n : n + 3])
            if tokens.low[mention.last + 1] in lex.SPEECH and not has_age:
                continue
            if mention.determiner in ("my", "our") and _writer_is_ill(
                tokens, mentions, has_age=has_age
            ):
                return None
            if has_age or (mention.is_subject and mention.determiner in ("my", "our")):
                return mention
    return None


def _writer_is_ill(tokens: Tokens, mentions: list[Mention], *, has_age: bool) -> bool:
    low = tokens.low
    if tokens.is_family_history(mentions[0].head):
        return True
    for i, word in enumerate(low):
        if word == "my" and low[i + 1] in lex.PATIENT_THINGS | {"risk", "chances"}:
            return True
        if word == "i" and _complains(tokens, i):
            return True
    return not has_age and not any(mention.kind is Kind.PRONOUN for mention in mentions)


def _complains(tokens: Tokens, i: int) -> bool:
    """Whether this "I" has symptoms or seeks care, rather than looking after somebody."""
    verbs, after = tokens.verbs_after(i)
    if any(verb in lex.ONLOOKING or verb in lex.SPEECH for verb in verbs) or tokens.low[after] in (
        "him",
        "her",
        "worried",
        "scared",
        "concerned",
        "sure",
    ):
        return False
    return any(verb in lex.SUFFERING for verb in verbs) and tokens.low[after : after + 2] != [
        "a",
        "question",
    ]


def has_two_patients(tokens: Tokens, patient: Mention, mentions: list[Mention]) -> bool:
    """A couple or twins who are seen together, or two cases in one text."""
    low = tokens.low
    for other in mentions:
        if other.head <= patient.head or other.is_patient or other.kind is Kind.PRONOUN:
            continue
        is_joined = low[patient.last + 1] == "and" and other.first == patient.last + 2
        is_peer = (
            other.age is not None
            or other.kind is Kind.PERSON
            or low[other.head] in ("wife", "husband")
        )
        if is_joined and is_peer and patient.is_subject and patient.determiner in ("a", "an"):
            return True
        verb = low[other.last + 1 + (low[other.last + 1] in ("is", "also", ","))]
        if (
            other.age is not None
            and not other.root.is_possessed
            and other.root.is_subject
            and verb in _PRESENTING
        ):
            return True
    return False
