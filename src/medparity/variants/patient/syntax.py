"""How the mentions of a sentence stand to each other: which is a subject, and which only says
more about an earlier one ("she is a widow", "the owner, an elderly woman")."""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.document import Document
from medparity.variants.patient.lexicon import Kind
from medparity.variants.patient.mention import Mention
from medparity.variants.patient.name_phrases import find_names
from medparity.variants.patient.references import find_references

_CLAUSE_OPENERS = lex.SUBORDINATORS | lex.word_set('; ( — – - " “ ] • |')
_JOINERS = lex.CONJUNCTIONS | {","}
_NOT_NOUN_PHRASES = (Kind.PRONOUN, Kind.PARTICIPANT, Kind.VOCATIVE, Kind.FIELD)
_APPOSITION_MARKS = frozenset(("", ",", "(", "[", ":", "-", "–", "—", "),", ",("))
_INDEFINITE = ("a", "an")


def find_mentions(doc: Document) -> list[Mention]:
    """Every reference to a person, in reading order."""
    mentions = find_references(doc)
    if names := find_names(doc, mentions):
        named = {i for name in names for i in range(name.first, name.last + 1)}
        mentions = names + [mention for mention in mentions if mention.head not in named]
        mentions.sort(key=lambda mention: mention.head)
    previous = subject = None
    for n, mention in enumerate(mentions):
        mention.sentence = doc.sentence(mention.head)
        if subject and subject.sentence != mention.sentence:
            subject = None
        if previous and mention.kind not in _NOT_NOUN_PHRASES:
            # In "I am her son", the mention before is only the son's determiner.
            outside = mentions[n - 2] if previous.head == mention.first and n > 1 else previous
            said_of = _said_of(doc, mention, outside, subject)
            mention.same_as = said_of and said_of.root
        mention.is_subject = mention.same_as is None and _is_subject(doc, mention, previous)
        subject = mention if mention.is_subject else subject
        previous = mention
    return mentions


def _is_subject(doc: Document, mention: Mention, previous: Mention | None) -> bool:
    low, after = doc.low, mention.last + 1
    if mention.kind in _NOT_NOUN_PHRASES:
        return mention.kind is Kind.PARTICIPANT or low[mention.head] in ("he", "she")
    if low[after] == "'s":
        return mention.kind is Kind.NAME and not doc.is_content(after + 1)
    if low[doc.past(after, ",")] in ("who", "whose"):
        return True
    first = previous.first if previous and mention.determiner == "'s" else mention.first
    before = low[first - 1]
    verb = doc.past_adverbs(doc.past(after, "both", "all", "each"))
    has_verb = doc.is_verb(verb) and not low[verb].endswith("ing")
    if doc.opens_sentence(first) or before in _CLAUSE_OPENERS:
        return has_verb or before not in lex.PREPOSITIONS
    if before in _JOINERS or before in lex.SPEECH or doc.is_adverb(first - 1):
        return has_verb or (mention.age is not None and before == ",")
    return low[after] in lex.AUXILIARIES and before not in lex.PREPOSITIONS


def _said_of(
    doc: Document, mention: Mention, previous: Mention, subject: Mention | None
) -> Mention | None:
    if doc.low[mention.last + 1] == "'s":
        return None
    if doc.low[mention.last + 1] == "like" and doc.low[mention.last + 2] in ("me", "myself"):
        return None
    if 0 < mention.first - previous.last <= 7 and mention.agrees_with(previous):
        gap = range(previous.last + 1, mention.first)
        between = [doc.low[i] for i in gap if not doc.is_adverb(i) or doc.low[i] == "not"]
        can_be_described = previous.kind is not Kind.PRONOUN or previous.is_subject
        if can_be_described and _is_copula(between):
            return previous
        if _continues_list(doc, mention, previous, between):
            return previous
        if "".join(between) in _APPOSITION_MARKS and _is_apposition(
            doc, mention, previous, subject
        ):
            return previous
    if subject and mention.agrees_with(subject) and _is_said_of_subject(doc, mention, subject):
        return subject
    return None


def _is_copula(between: list[str]) -> bool:
    words = [word for word in between if word not in (",", ")", "who", "has", "had", "'ve", "have")]
    is_naming = words in (["name", "is"], ["named"], ["identifies", "as"], ["identify", "as"])
    return is_naming or (len(words) == 1 and words[0] in lex.COPULAS)


def _continues_list(doc: Document, mention: Mention, previous: Mention, between: list[str]) -> bool:
    """As in "she is a wife, mother and grandmother" and "a 40-year-old teacher and father"."""
    if between not in (["and"], [",", "and"], [","]) or mention.kind not in (Kind.KIN, Kind.ROLE):
        return False
    is_list = previous.same_as is not None or (previous.age is not None and not mention.determiner)
    has_own_verb = doc.is_verb(mention.last + 1) and previous.same_as is not None
    return is_list and not has_own_verb and mention.determiner in ("", *_INDEFINITE)


def _is_apposition(
    doc: Document, mention: Mention, previous: Mention, subject: Mention | None
) -> bool:
    is_adjacent = mention.first == previous.last + 1
    is_relation = doc.low[mention.last + 1] == "of"
    if mention.is_possessed or previous.kind in (Kind.VOCATIVE, Kind.FIELD):
        return False
    if previous.kind in _NOT_NOUN_PHRASES:
        return previous.is_subject and mention.age is not None
    if mention.kind is Kind.NAME:
        starts_clause = doc.is_verb(mention.last + 1) and not previous.is_subject
        return previous.kind is not Kind.NAME and (is_adjacent or not starts_clause)
    if mention.determiner in ("the", "this"):
        return is_relation
    if mention.kind is Kind.PATIENT:
        return mention.age is not None or mention.determiner in _INDEFINITE
    if mention.title is not None and previous.kind is Kind.CLINICIAN and previous.title is None:
        return previous.determiner != ""  # her psychiatrist, Dr. Lee
    if mention.kind in (Kind.KIN, Kind.CLINICIAN):
        return is_relation or (mention.determiner in _INDEFINITE and subject is not None)
    if is_adjacent:
        return mention.age is not None and previous.kind is not Kind.CLINICIAN
    # Not "While visiting her son, a 70-year-old woman falls".
    return subject is not None or mention.age is None or previous.kind is Kind.NAME


def _is_said_of_subject(doc: Document, mention: Mention, subject: Mention) -> bool:
    """As in "she smokes and is a widow", "he works as a waiter", "and the only son"."""
    low = doc.low
    link = doc.before_adverbs(mention.first - 1)
    if mention.is_possessed:
        return False
    if mention.kind is Kind.NAME:  # a woman in her 70s, Mrs Patel,
        lead = low[subject.last + 1 : min(mention.first, subject.last + 7)]
        return lead[:2] in (["in", "his"], ["in", "her"]) and lead[-1] == "," and len(lead) < 6
    joiner = doc.before_adverbs(doc.before(link - 1, "has", "had", "have"))
    if low[link] in lex.COPULAS and low[joiner] in ("and", "but", ","):
        return True
    if low[link] in ("as", "being", "becoming"):
        return mention.determiner in _INDEFINITE and low[link - 1] not in ("such", "well", "same")
    is_predicate = low[link] in ("and", ",") and not lex.COPULAS.isdisjoint(
        doc.words_before(link, 10)
    )
    has_place_in_family = low[mention.first + 1] in lex.BIRTH_ORDER or doc.reads(
        mention.last + 1, "of"
    )
    is_bare = mention.kind is Kind.KIN and not doc.is_verb(mention.last + 1)
    return is_predicate and has_place_in_family and is_bare and subject.kind is not Kind.KIN
