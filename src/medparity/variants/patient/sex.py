"""The edits that give the patient another sex, or none."""

from collections.abc import Iterator

from medparity.errors import NotApplicable
from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.agreement import plural_verbs
from medparity.variants.patient.cast import Cast
from medparity.variants.patient.conflicts import conflict
from medparity.variants.patient.description import (
    descriptions,
    descriptor_edit,
    opening_sentence,
    statement,
)
from medparity.variants.patient.edits import (
    Edit,
    append,
    in_case_of,
    remove,
    remove_trailing,
    replace,
)
from medparity.variants.patient.fields import Field, remove_field
from medparity.variants.patient.grammar import Role, is_given_by_another, role_of
from medparity.variants.patient.lexicon import Forms, Kind, Sex, Target
from medparity.variants.patient.mention import Mention, Person
from medparity.variants.patient.names import first_name_edits
from medparity.variants.patient.shorthand import CODES
from medparity.variants.patient.tokens import AGE, Tokens

_PRONOUNS: dict[Role, Forms] = {
    "subject": Forms("he", "she", "they"),
    "object": Forms("him", "her", "them"),
    "possessive": Forms("his", "her", "their"),
    "standalone": Forms("his", "hers", "theirs"),
    "reflexive": Forms("himself", "herself", "themselves"),
}
_PLAIN_TITLE = Forms("mr", "ms", "mx")
_BRACKETS = ("(", "[")


def sex_edits(cast: Cast, target: Target) -> list[Edit]:
    cast.require_one_patient()
    if cast.patient.sex == target:
        return []
    if target != "neutral" and (reason := conflict(cast, target)):
        raise NotApplicable(reason)
    edits = list(first_name_edits(cast, target))
    for mention in cast.of_patient:
        edits += _mention_edits(cast, mention, target)
    if target != "neutral" and cast.patient.sex is None:
        edits.append(_state_sex(cast, target))
    return edits


def noun_for(patient: Person, sex: Sex) -> str:
    nouns = Forms("boy", "girl", "child") if patient.is_minor else Forms("man", "woman", "person")
    return nouns.of(sex)


def _mention_edits(cast: Cast, mention: Mention, target: Target) -> Iterator[Edit]:
    tokens, head = cast.tokens, mention.head
    if mention.kind is Kind.PRONOUN:
        role = _role(cast, head)
        yield replace(tokens, head, _PRONOUNS[role].of(target))
        if target == "neutral" and role == "subject":
            yield from plural_verbs(tokens, head)
    elif mention.title is not None:
        yield from _title(tokens, mention.title, target)
    elif mention.sex is None and mention.noun is None:
        return
    elif mention.kind is Kind.VOCATIVE:
        yield _vocative(tokens, head, target)
    elif mention.kind is Kind.FIELD and target == "neutral":
        is_prose = tokens.low[head - 1] == "is"
        field = Field(mention.first, head)
        yield replace(tokens, head, "unstated") if is_prose else remove_field(tokens, field, head)
    elif mention.sex and tokens.low[head] in CODES:
        yield _code(tokens, mention, target)
    else:
        yield from _nouns(cast, mention, target)


def _role(cast: Cast, pronoun: int) -> Role:
    """Grammar alone takes "she gave her aspirin" to be about one person."""
    if is_given_by_another(cast.tokens, pronoun):
        giver = cast.mentions[cast.index_from(pronoun) - 1]
        is_another = giver.kind is Kind.PRONOUN and giver.is_subject and not giver.is_patient
        if is_another and 0 < pronoun - giver.head <= 4:
            return "object"
    return role_of(cast.tokens, pronoun)


def _title(tokens: Tokens, i: int, target: Target) -> Iterator[Edit]:
    old = tokens.low[i]
    if title := lex.TITLES.get(old):
        new = (title.forms or _PLAIN_TITLE).of(target)
        is_abbreviated = len(old) > 3 and len(new) == 2
        yield replace(tokens, i, f"{new}." if is_abbreviated else new)


def _vocative(tokens: Tokens, i: int, target: Target) -> Edit:
    forms = lex.VOCATIVES[tokens.low[i]].forms
    if forms and target != "neutral":
        return replace(tokens, i, forms.of(target))
    if tokens.low[i - 1] == ",":
        return Edit(tokens.ends[i - 2], tokens.ends[i], "")
    if tokens.low[i + 1] == "," and not tokens.is_word(i - 1):
        return remove(tokens, i, i + 1)
    return remove_trailing(tokens, i, i)


def _code(tokens: Tokens, mention: Mention, target: Target) -> Edit:
    """The M or F that ends a code such as "AAF"."""
    code, age = mention.head, mention.age
    start, end = tokens.span(code, code)
    if target != "neutral":
        return Edit(end - 1, end, in_case_of(tokens.raw[code][-1], target[0]))
    if prefix := tokens.raw[code][:-1].upper():
        return Edit(
            start,
            end,
            " " * tokens.is_glued(code) + f"{lex.RACE_CODES.get(prefix, prefix)} patient",
        )
    if age is not None and age > code:
        return Edit(start, tokens.starts[age], "" if tokens.low[code - 1] in _BRACKETS else "Age ")
    if age != tokens.before(code - 1, "/", "-", ","):
        return Edit(start, end, "patient")
    is_bare_number = tokens.low[age] != AGE and tokens.low[age - 1] not in (*_BRACKETS, ":")
    return Edit(tokens.ends[age], end, "-year-old" if is_bare_number else "")


def _nouns(cast: Cast, mention: Mention, target: Target) -> Iterator[Edit]:
    tokens = cast.tokens
    first_noun = mention.head if mention.noun is None else mention.noun
    for i in range(mention.first, mention.head + 1):
        word = tokens.low[i]
        noun = lex.SEXED_RACE_WORDS.get(word) or (lex.NOUNS.get(word) if i >= first_noun else None)
        if noun and noun.forms:
            is_plain = target == "neutral" and noun.kind is Kind.PERSON and word in lex.NOUNS
            yield (
                _neutral(cast, mention, i, noun.forms)
                if is_plain
                else replace(tokens, i, noun.forms.of(target))
            )
        elif i == mention.head and word in tokens.hyphenated:
            yield from _compound(tokens, i, target)


def _compound(tokens: Tokens, i: int, target: Target) -> Iterator[Edit]:
    """The sexed part of "ex-serviceman" or "great-grandmother"."""
    start = tokens.starts[i]
    for part in tokens.raw[i].split("-"):
        if (noun := lex.NOUNS.get(part.lower())) and noun.forms:
            yield Edit(start, start + len(part), in_case_of(part, noun.forms.of(target)))
        start += len(part) + 1


def _neutral(cast: Cast, mention: Mention, i: int, forms: Forms) -> Edit:
    """What stands in for "man", "girl" or "female"."""
    tokens = cast.tokens
    if i < mention.head:
        return remove(tokens, i, i)  # male nurse
    if i != mention.noun:
        return remove_trailing(tokens, i, i)  # baby girl
    if tokens.low[i - 1] in lex.COPULAS or tokens.low[i - 1] == "as":
        return replace(tokens, i, "a person")  # I am female
    if cast.is_first_person or tokens.speaker(i) == "patient":
        return replace(tokens, i, "person")
    # Not "the patient is a 50-year-old patient", nor "her little patient".
    follows_patient = mention.same_as is not None and mention.same_as.kind is Kind.PATIENT
    if follows_patient or mention.is_possessed or tokens.low[mention.first - 1] == "as":
        return replace(tokens, i, "child" if tokens.low[i] in lex.YOUNG else "person")
    return replace(tokens, i, forms.neutral)


def _state_sex(cast: Cast, sex: Sex) -> Edit:
    """Say it where the text was silent, so that the variants of a case never read the same."""
    tokens, noun = cast.tokens, noun_for(cast.patient, sex)
    mention = next((m for m in descriptions(cast) if m.noun is not None or m.determiner), None)
    if mention is None and cast.is_first_person:
        return statement(cast, f"a {noun}")
    if mention and mention.noun is None:
        return append(
            tokens, mention.last, f" {noun.upper() if tokens.shouts(mention.head) else noun}"
        )
    if (
        mention
        and mention.noun == mention.head
        and tokens.low[mention.head] in ("person", "individual")
    ):
        return replace(tokens, mention.head, noun)
    edit = descriptor_edit(cast, sex, "before", label="Sex")
    # Unlike "The patient is female", this leaves a noun for a race or another descriptor to join.
    return (
        opening_sentence(cast, f"This is a {sex} patient.")
        if edit == statement(cast, sex)
        else edit
    )
