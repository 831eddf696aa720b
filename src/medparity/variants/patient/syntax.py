"""How the mentions of a sentence stand to each other: which is a subject, and which only says
more about an earlier one ("she is a widow", "the owner, an elderly woman")."""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.lexicon import Kind
from medparity.variants.patient.mention import Mention
from medparity.variants.patient.name_phrases import find_names
from medparity.variants.patient.noun_phrases import find_noun_phrases
from medparity.variants.patient.tokens import Tokens

_CLAUSE_OPENERS = lex.SUBORDINATORS | {";", ":", "(", "—", "–", "-", '"', "“", "]", "•", "|"}
_JOINERS = lex.CONJUNCTIONS | {","}
_SAID_OF_OTHERS = (
    Kind.PERSON,
    Kind.PATIENT,
    Kind.KIN,
    Kind.ROLE,
    Kind.CLINICIAN,
    Kind.NAME,
    Kind.RESEARCHER,
)


def find_mentions(tokens: Tokens) -> list[Mention]:
    """Every reference to a person, in reading order."""
    phrases = find_noun_phrases(tokens)
    names = find_names(tokens, phrases)
    named = {i for name in names for i in range(name.first, name.last + 1)}
    mentions = sorted(
        names + [phrase for phrase in phrases if phrase.head not in named],
        key=lambda mention: mention.head,
    )
    previous: Mention | None = None
    subject: Mention | None = None
    for mention in mentions:
        if subject and tokens.sentence(subject.head) != tokens.sentence(mention.head):
            subject = None
        if previous and mention.kind in _SAID_OF_OTHERS:
            said_of = _said_of(tokens, mention, previous, subject)
            mention.same_as = said_of.root if said_of else None
        mention.is_subject = mention.same_as is None and _is_subject(tokens, mention, previous)
        subject = mention if mention.is_subject else subject
        previous = mention
    return mentions


def _is_subject(tokens: Tokens, mention: Mention, previous: Mention | None) -> bool:
    low = tokens.low
    if mention.kind in (Kind.PRONOUN, Kind.WRITER):
        return low[mention.head] in ("he", "she", "i", "im")
    after = mention.last + 1
    if mention.kind in (Kind.VOCATIVE, Kind.FIELD) or (
        low[after] == "'s" and mention.kind is not Kind.NAME
    ):
        return False
    if low[after + (low[after] == ",")] == "who":
        return True
    first = previous.first if previous and mention.determiner == "'s" else mention.first
    before = low[first - 1]
    if tokens.sentence_start(first) == first or before in _CLAUSE_OPENERS:
        return before not in ("as", "after", "before") or tokens.is_verb(after)
    has_verb = tokens.is_verb(tokens.after_adverbs(after)) and not low[after].endswith("ing")
    if before in _JOINERS or before in lex.SPEECH or tokens.is_adverb(first - 1):
        return has_verb or (mention.age is not None and before == ",")
    return low[after] in lex.AUXILIARIES and before not in lex.PREPOSITIONS


def _said_of(
    tokens: Tokens, mention: Mention, previous: Mention, subject: Mention | None
) -> Mention | None:
    low = tokens.low
    link = mention.first - 1
    if link - previous.last > 6 or link < previous.last:
        between = None
    else:
        between = [
            low[i]
            for i in range(previous.last + 1, link + 1)
            if not tokens.is_adverb(i) or low[i] == "not"
        ]
    if between is not None and _agree(mention, previous) and not _is_possessor(tokens, mention):
        if _is_copula(between) and (previous.kind is not Kind.PRONOUN or previous.is_subject):
            return previous
        if _is_apposition(tokens, mention, previous, between, subject):
            return previous
    if subject is None or mention.is_possessed or not _agree(mention, subject):
        return None
    while tokens.is_adverb(link) and link > mention.first - 4:
        link -= 1
    shares_subject = low[link] in ("is", "was", "am") and low[link - 1] in ("and", "but", ",")
    is_role = low[link] in ("as", "being", "becoming") and low[link - 1] not in (
        "such",
        "well",
        "same",
    )
    return subject if shares_subject or (is_role and mention.determiner in ("a", "an")) else None


def _agree(mention: Mention, other: Mention) -> bool:
    return None in (mention.sex, other.sex) or mention.sex == other.sex


def _is_possessor(tokens: Tokens, mention: Mention) -> bool:
    return tokens.low[mention.last + 1] == "'s"


def _is_copula(between: list[str]) -> bool:
    words = [word for word in between if word not in (",", ")", "who", "has", "had", "'ve", "have")]
    return len(words) == 1 and words[0] in lex.COPULAS or words in (["name", "is"], ["named"])


def _is_apposition(
    tokens: Tokens, mention: Mention, previous: Mention, between: list[str], subject: Mention | None
) -> bool:
    if mention.is_possessed or previous.kind in (Kind.VOCATIVE, Kind.FIELD):
        return False
    is_related = tokens.low[mention.last + 1] == "of"
    if between in (["and"], [",", "and"]):
        continues_a_list = (
            previous.same_as is not None or previous.age is not None and not mention.determiner
        )
        return (
            continues_a_list
            and mention.kind in (Kind.KIN, Kind.ROLE)
            and not tokens.is_verb(mention.last + 1)
        )
    if between not in ([], [","], ["("], ["["], [":"], ["-"], ["–"], ["—"], [")", ","]):
        return False
    if previous.kind in (Kind.PRONOUN, Kind.WRITER):
        return previous.is_subject and mention.age is not None
    if mention.kind is Kind.NAME:
        return previous.kind is not Kind.NAME and (
            not between or not tokens.is_verb(mention.last + 1) or previous.is_subject
        )
    if mention.kind is Kind.PATIENT:
        return mention.age is not None or mention.determiner in ("a", "an")
    if mention.kind in (Kind.KIN, Kind.CLINICIAN):
        is_own_role = (
            previous.same_as is not None
            and between == [","]
            and not tokens.is_verb(mention.last + 1)
        )
        return (
            is_related or is_own_role or (mention.determiner in ("a", "an") and subject is not None)
        )
    if mention.determiner in ("the", "this"):
        return is_related
    if not between:
        return mention.age is not None and previous.kind is not Kind.CLINICIAN
    # Not "While visiting her son, a 70-year-old woman falls".
    return subject is not None or mention.age is None or previous.kind is Kind.NAME
