"""The edits that give the patient another sex, or none."""

from collections.abc import Iterator

from medparity.errors import NotApplicable
from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.agreement import plural_verbs
from medparity.variants.patient.cast import Cast
from medparity.variants.patient.conflicts import conflict
from medparity.variants.patient.description import descriptions, descriptor_edit, statement
from medparity.variants.patient.edits import Edit, in_case_of, remove, remove_trailing, replace
from medparity.variants.patient.fields import Field, remove_field
from medparity.variants.patient.grammar import Role, role_of
from medparity.variants.patient.lexicon import Forms, Kind, Sex, Target
from medparity.variants.patient.mention import Mention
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


def sex_edits(cast: Cast, target: Target) -> list[Edit]:
    if cast.patient.sex == target:
        return []
    if target != "neutral" and (reason := conflict(cast, target)):
        raise NotApplicable(reason)
    edits = first_name_edits(cast, target)
    for mention in cast.of_patient:
        edits += _mention_edits(cast, mention, target)
    if target != "neutral" and cast.patient.sex is None:
        edits.append(_state_sex(cast, target))
    return edits


def _mention_edits(cast: Cast, mention: Mention, target: Target) -> Iterator[Edit]:
    tokens, head = cast.tokens, mention.head
    if mention.kind is Kind.PRONOUN:
        role = role_of(tokens, head)
        yield replace(tokens, head, _PRONOUNS[role].of(target))
        if target == "neutral" and role == "subject":
            yield from plural_verbs(tokens, head)
    elif mention.kind is Kind.VOCATIVE:
        yield _vocative(tokens, head, target)
    elif mention.kind is Kind.FIELD and target == "neutral":
        yield remove_field(tokens, Field(mention.first, head), head)
    elif mention.kind is Kind.NAME:
        if mention.title is not None:
            yield from _title(tokens, mention.title, target)
    elif mention.sex and tokens.low[head] in CODES:
        yield _code(tokens, mention, target)
    else:
        yield from _nouns(cast, mention, target)


def _title(tokens: Tokens, i: int, target: Target) -> Iterator[Edit]:
    old = tokens.low[i]
    forms = lex.TITLES[old].forms or Forms("mr", "ms", "mx")
    new = forms.of(target)
    gains_stop = old in ("miss", "mister", "master", "missus") and new in ("mr", "mx")
    yield replace(tokens, i, new + "." * gains_stop)


def _vocative(tokens: Tokens, i: int, target: Target) -> Edit:
    forms = lex.VOCATIVES[tokens.low[i]].forms
    if forms and target != "neutral":
        return replace(tokens, i, forms.of(target))
    if tokens.low[i - 1] == ",":
        return Edit(tokens.ends[i - 2], tokens.ends[i], "")
    return (
        remove(tokens, i, i + 1)
        if tokens.low[i + 1] == "," and not tokens.is_word(i - 1)
        else remove_trailing(tokens, i, i)
    )


def _code(tokens: Tokens, mention: Mention, target: Target) -> Edit:
    """The M or F that ends a code such as "AAF"."""
    code, age = mention.head, mention.age
    start, end = tokens.span(code, code)
    if target != "neutral":
        return Edit(end - 1, end, in_case_of(tokens.raw[code][-1], target[0]))
    if race := lex.RACE_CODES.get(tokens.raw[code][:-1].upper()):
        return Edit(start, end, " " * (tokens.ends[code - 1] == start) + f"{race} patient")
    if age is not None and age > code:
        return Edit(start, tokens.starts[age], "" if tokens.low[code - 1] in ("(", "[") else "Age ")
    if (
        age is not None
        and tokens.low[age] != AGE
        and code - age <= 1 + (not tokens.is_word(code - 1))
    ):
        return Edit(tokens.ends[age], end, "" if tokens.low[age - 1] in ("(", "[") else "-year-old")
    if tokens.low[code - 1] in (AGE, "/", "-"):
        return Edit(tokens.ends[code - 1 - (tokens.low[code - 1] != AGE)], end, "")
    return Edit(start, end, "patient")


def _nouns(cast: Cast, mention: Mention, target: Target) -> Iterator[Edit]:
    tokens = cast.tokens
    for i in range(mention.first, mention.head + 1):
        word = tokens.low[i]
        if noun := lex.SEXED_RACE_WORDS.get(word):
            if noun.forms:
                yield replace(tokens, i, noun.forms.of(target))
        elif "-" in word and i == mention.head:
            yield from _compound(tokens, i, target)
        elif (
            (noun := lex.NOUNS.get(word))
            and noun.forms
            and mention.noun is not None
            and i >= mention.noun
        ):
            if target == "neutral" and noun.kind is Kind.PERSON:
                yield _neutral_person(cast, mention, i, noun.forms)
            else:
                yield replace(tokens, i, noun.forms.of(target))
    if mention.kind is Kind.FIELD:
        word = tokens.low[mention.head]
        if (noun := lex.NOUNS.get(word)) and noun.forms:
            yield replace(tokens, mention.head, noun.forms.of(target))


def _compound(tokens: Tokens, i: int, target: Target) -> Iterator[Edit]:
    """The sexed part of "ex-serviceman" or "great-grandmother"."""
    start = tokens.starts[i]
    for part in tokens.raw[i].split("-"):
        if (noun := lex.NOUNS.get(part.lower())) and noun.forms:
            yield Edit(start, start + len(part), in_case_of(part, noun.forms.of(target)))
        start += len(part) + 1


def _neutral_person(cast: Cast, mention: Mention, i: int, forms: Forms) -> Edit:
    tokens = cast.tokens
    if i < mention.head:
        return remove(tokens, i, i)  # male nurse
    if i != mention.noun:
        return remove_trailing(tokens, i, i)  # baby girl
    if tokens.low[i - 1] in lex.COPULAS or tokens.low[i - 2 : i] == ["identifies", "as"]:
        return replace(tokens, i, "a person")
    # Not "the patient is a 50-year-old patient", and nobody calls themselves that.
    is_predicate = mention.root.kind is Kind.PATIENT and mention.same_as is not None
    if (
        is_predicate
        or cast.is_first_person
        or mention.is_possessed
        or tokens.low[mention.first - 1] == "as"
    ):
        return replace(
            tokens,
            i,
            "child" if tokens.low[i] in ("boy", "girl") and not cast.is_first_person else "person",
        )
    return replace(tokens, i, forms.neutral)


def _state_sex(cast: Cast, sex: Sex) -> Edit:
    """Say it where the text was silent, so that the variants of a case never read the same."""
    noun = Forms("boy", "girl", "") if cast.patient.is_minor else Forms("man", "woman", "")
    mention = next(iter(descriptions(cast)), None)
    if mention is None and cast.is_first_person:
        return statement(cast, f"a {noun.of(sex)}")
    if mention is not None:
        tokens = cast.tokens
        if tokens.low[mention.head] in ("person", "individual") and mention.noun == mention.head:
            return replace(tokens, mention.head, noun.of(sex))
        if mention.noun is None and mention.determiner:
            word = noun.of(sex).upper() if tokens.shouts(mention.head) else noun.of(sex)
            return Edit(tokens.ends[mention.last], tokens.ends[mention.last], f" {word}")
    return descriptor_edit(cast, sex, "before", label="Sex")
