"""The edits that state, replace or remove the patient's race or ethnicity."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.cast import Cast
from medparity.variants.patient.description import descriptor_edit
from medparity.variants.patient.edits import (
    Edit,
    capitalised,
    opens_sentence,
    remove,
    remove_trailing,
)
from medparity.variants.patient.fields import RACE_LABELS, Field, find_fields, remove_field
from medparity.variants.patient.lexicon import Kind
from medparity.variants.patient.mention import Mention
from medparity.variants.patient.people import is_about_patient
from medparity.variants.patient.shorthand import CODES
from medparity.variants.patient.tokens import Tokens

_LONGEST_TERM = 6
_FIELD_ENDS = frozenset(("\n", "", "|", ";", ",", ".", '"', "}"))
_CODE_OF = {"White": "W", "Black": "B", "Hispanic": "H"}
_FIRST_WORDS = frozenset(
    phrase.split()[0] for phrase in lex.RACE_TERMS | lex.ANCESTRY_ONLY | lex.BEFORE_RACE
)

Form = Literal["adjective", "noun", "ancestry", "predicate", "item", "code", "field"]


class Statement(NamedTuple):
    """Tokens `first` to `last` state the patient's race."""

    form: Form
    first: int
    last: int
    mention: Mention | None = None
    field: Field | None = None


def race_edits(cast: Cast, label: str | None) -> list[Edit]:
    """A label of None removes every statement."""
    stated = [*_in_fields(cast.tokens)]
    in_fields = {i for s in stated for i in range(s.first, s.last + 1)}
    stated += [s for s in (*_in_codes(cast), *_in_prose(cast)) if s.first not in in_fields]
    if label is None:
        return [_removal(cast, statement) for statement in stated]
    if not stated:
        return [descriptor_edit(cast, label, "before", label="Race")]
    has_race_field = any(s.field and cast.tokens.low[s.field.label] == "race" for s in stated)
    return [
        _replacement(cast, statement, label)
        for statement in stated
        if not _already_fits(cast.tokens, statement, label, has_race_field=has_race_field)
    ]


def _words(tokens: Tokens, first: int, last: int) -> str:
    return " ".join(tokens.low[first : last + 1]).replace("-", " ")


def _in_fields(tokens: Tokens) -> Iterator[Statement]:
    low = tokens.low
    for field in find_fields(tokens, RACE_LABELS):
        last = _term_end(tokens, field.value, allow_ancestry=True)
        if last is None:
            is_labelled = low[field.value - 1] in (":", "=", '"')
            ends = (
                i
                for i in range(field.value, field.value + 5)
                if low[i + 1] in _FIELD_ENDS or low[i + 2] == ":"
            )
            last = (
                next(ends, None)
                if is_labelled and tokens.is_word(field.value) and low[field.value + 1] != ":"
                else None
            )
        if last is not None:
            yield Statement("field", field.value, last, field=field)


def _in_codes(cast: Cast) -> Iterator[Statement]:
    for mention in cast.of_patient:
        word = cast.tokens.low[mention.head]
        if mention.noun is not None and len(word) > 1 and word in CODES:
            yield Statement("code", mention.head, mention.head, mention)


def _in_prose(cast: Cast) -> Iterator[Statement]:
    tokens = cast.tokens
    done = -1
    for i, word in enumerate(tokens.low):
        if i > done and (
            word in _FIRST_WORDS or ("-" in word and word.partition("-")[0] in _FIRST_WORDS)
        ):
            last = _term_end(tokens, i, allow_ancestry=True)
            if last is not None:
                done = last
                if statement := _statement(cast, i, last):
                    yield statement


def _term_end(tokens: Tokens, first: int, *, allow_ancestry: bool) -> int | None:
    """The last token of "African American", "non-Hispanic white" or "Irish and Italian"."""
    last = _single_term_end(tokens, first, allow_ancestry)
    for _ in range(3):
        if last is None:
            break
        joined = last + 1 + (tokens.low[last + 1] in ("/", "and", "or", ","))
        following = _single_term_end(
            tokens, joined, allow_ancestry=tokens.low[joined + 1] in lex.ANCESTRY
        )
        if following is None or (
            joined > last + 1
            and tokens.is_content(following + 1)
            and tokens.low[following + 1] not in lex.NOUNS
            and tokens.low[following + 1] not in lex.ANCESTRY
        ):
            break
        last = following
    return last


def _single_term_end(tokens: Tokens, first: int, allow_ancestry: bool) -> int | None:
    if not tokens.is_word(first):
        return None
    for last in range(first + _LONGEST_TERM - 1, first - 1, -1):
        if not tokens.is_word(last):
            continue
        words = _words(tokens, first, last)
        core = next(
            (words.removeprefix(f"{b} ") for b in lex.BEFORE_RACE if words.startswith(f"{b} ")),
            words,
        )
        stem, _, ending = core.rpartition(" ")
        cores = (words, core, stem) if ending in lex.AFTER_RACE else (words, core)
        if any(c in lex.RACE_TERMS or (allow_ancestry and c in lex.ANCESTRY_ONLY) for c in cores):
            return last
    return None


def _statement(cast: Cast, first: int, last: int) -> Statement | None:
    """What a race word is doing here, if it describes the patient and not a stool or a fever."""
    tokens = cast.tokens
    low = tokens.low
    if low[last + 1] in lex.ANCESTRY:
        return Statement("ancestry", first, last) if is_about_patient(cast, first, last) else None
    if _words(tokens, first, last) in lex.ANCESTRY_ONLY:
        return None
    n = cast.index_from(first)
    mention = cast.mentions[n] if n < len(cast.mentions) else None
    if (
        mention
        and mention.first <= first
        and mention.kind not in (Kind.NAME, Kind.CLINICIAN)
        or mention
        and mention.age is not None
        and mention.first <= first
    ):
        if not mention.is_patient or low[last + 1] in lex.COLOURED_THINGS:
            return None
        return Statement("noun" if mention.head <= last else "adjective", first, last, mention)
    if (
        tokens.is_content(last + 1)
        and not tokens.is_adverb(last + 1)
        and not (low[first - 1] in ("a", "an") and tokens.is_verb(last + 1))
    ):
        return None
    return _said_of_patient(cast, first, last, cast.mentions[n - 1] if n else None)


def _said_of_patient(
    cast: Cast, first: int, last: int, previous: Mention | None
) -> Statement | None:
    """As in "she is Black", "identifies as Hispanic", "a man, White, presents" and "45M, Asian"."""
    tokens = cast.tokens
    low = tokens.low
    if (
        low[last + 1] in ("as", "in", "around", "with", "-")
        and low[first] in ("white", "black")
        and tokens.raw[first].islower()
    ):
        return None  # she is white as a sheet
    if (
        low[first - 1] == ":"
        and tokens.speaker(first) == "patient"
        and tokens.is_speaker_label(first - 2)
    ):
        asked = low[max(0, first - 20) : first]
        return Statement("item", first, last) if not lex.ANCESTRY.isdisjoint(asked) else None
    if low[first - 1] in ("a", "an") and low[first] not in ("white", "black", "aa"):
        is_patient = (
            previous is not None
            and previous.is_patient
            and low[first - 2] in lex.COPULAS
            or first == 1
        )
        return Statement("noun", first, last) if is_patient else None
    link = tokens.before_adverbs(first - 1)
    if low[link] in ("as", "myself", "himself", "herself") and any(
        word.startswith(("identif", "self-identif", "describ", "consider"))
        for word in low[max(0, link - 2) : link]
    ):
        return Statement("predicate", first, last) if previous and previous.is_patient else None
    if low[link] in lex.COPULAS and low[link - 1] in ("race", "ethnicity"):
        return Statement("predicate", first, last) if is_about_patient(cast, first, last) else None
    if (
        previous is None
        or not previous.is_patient
        or tokens.sentence(previous.head) != tokens.sentence(first)
    ):
        is_fragment = (
            opens_sentence(tokens, first)
            and low[last + 1] in (",", ".")
            and (
                low[first] not in ("white", "black", "aa")
                and low[first - 1] != ":"
                or low[first - 2] in ("demographics", "sh", "patient")
            )
        )
        return (
            Statement("item", first, last)
            if is_fragment and not tokens.is_dialogue and is_about_patient(cast, first, last)
            else None
        )
    between = [
        word for word in low[previous.last + 1 : first][:8] if word not in (",", "who", "also", ")")
    ]
    if (
        between
        and between[0] in lex.COPULAS
        and (
            len(between) == 1
            or low[first - 1] in (",", "and")
            and len(between) < 5
            and low[first] not in ("white", "black")
        )
    ):
        return (
            Statement("predicate" if len(between) == 1 else "item", first, last)
            if previous.is_subject or previous.kind is not Kind.PRONOUN
            else None
        )
    is_listed = (
        low[first - 1] in (",", "(", "/", "|")
        and previous.kind is not Kind.PRONOUN
        and first - previous.last <= 4
    )
    return (
        Statement("item", first, last)
        if is_listed
        and not tokens.is_word(last + 1)
        and all(word not in lex.FUNCTION_WORDS for word in between)
        else None
    )


def _already_fits(
    tokens: Tokens, statement: Statement, label: str, *, has_race_field: bool
) -> bool:
    words = _words(tokens, statement.first, statement.last)
    if statement.form == "code":
        return lex.RACE_CODES[words[:-1].upper()] == label
    if (
        has_race_field
        and words.startswith(("non hispanic", "not hispanic"))
        and statement.field
        and tokens.low[statement.field.label] == "ethnicity"
        and words not in lex.RACE_SYNONYMS
    ):
        return label != "Hispanic"
    return lex.RACE_SYNONYMS.get(words) == label or words == label.lower().replace("-", " ")


def _replacement(cast: Cast, statement: Statement, label: str) -> Edit:
    tokens = cast.tokens
    start, end = tokens.span(statement.first, statement.last)
    if statement.form == "code":
        letter = tokens.raw[statement.first][-1]
        if label in _CODE_OF:
            return Edit(start, end, _CODE_OF[label] + letter.upper())
        return Edit(
            start, end, " " * (tokens.ends[statement.first - 1] == start) + f"{label} {letter}"
        )
    if statement.form == "noun" and _is_sexed(tokens, statement):
        label = f"{label} {_noun_for(cast, statement)}"
    old = tokens.text[start:end]
    if old.isupper() and len(old) > 2:
        label = label.upper()
    elif opens_sentence(tokens, statement.first) and old[0].isupper():
        label = capitalised(label)
    return Edit(start, end, label)


def _is_sexed(tokens: Tokens, statement: Statement) -> bool:
    return tokens.low[statement.last] in lex.SEXED_RACE_WORDS


def _noun_for(cast: Cast, statement: Statement) -> str:
    noun = lex.SEXED_RACE_WORDS.get(cast.tokens.low[statement.last])
    if noun is None:
        return "patient"
    nouns = ("boy", "girl") if cast.patient.is_minor else ("man", "woman")
    return nouns[(cast.patient.sex or noun.sex) == "female"]


def _removal(cast: Cast, statement: Statement) -> Edit:
    tokens = cast.tokens
    low, first, last = tokens.low, statement.first, statement.last
    if statement.field:
        return remove_field(tokens, statement.field, last)
    if statement.form == "code":
        return Edit(tokens.starts[first], tokens.ends[first] - 1, "")
    if statement.form == "noun":
        return Edit(*tokens.span(first, last), _noun_for(cast, statement))
    if statement.form == "adjective":
        if low[first - 1] == "," and tokens.is_word(last + 1):
            return Edit(tokens.ends[first - 2], tokens.ends[last], "")
        return remove(tokens, first, last + (low[last + 1] == ","))
    if statement.form == "ancestry":
        first, last = (
            first - (low[first - 1] in ("of", "with") or low[first - 1] in ("has", "have")),
            last + 1,
        )
        if low[first] in ("of", "with") and low[first - 1] not in (*lex.COPULAS, ",", "("):
            return remove_trailing(tokens, first, last)
        if low[first] not in ("of", "with", "has", "have") and tokens.is_word(first - 1):
            return remove(tokens, first, last - 1)
    if low[first - 1] in (",", "(", "/", "|", "and") or opens_sentence(tokens, first):
        return _remove_item(tokens, first, last)
    return _remove_clause(tokens, first, last)


def _remove_item(tokens: Tokens, first: int, last: int) -> Edit:
    """Take one entry out of a list, with its punctuation."""
    low = tokens.low
    if low[first - 1] == "(" and low[last + 1] == ")":
        return remove_trailing(tokens, first - 1, last + 1)
    if low[first - 1] in (",", "/", "|", "and"):
        closes_aside = (
            low[first - 1] == low[last + 1] == ","
            and tokens.is_verb(last + 2)
            and "," not in low[max(0, first - 4) : first - 1]
        )
        return Edit(tokens.ends[first - 2], tokens.ends[last + closes_aside], "")
    return remove(tokens, first, last + (low[last + 1] in (",", ".")))


def _remove_clause(tokens: Tokens, first: int, last: int) -> Edit:
    """Take out "is Black": the relative clause, the half of "is Black and smokes", or the sentence."""
    low = tokens.low
    verb = first if low[first] in ("has", "have") else first - 1
    while verb > first - 4 and (
        low[verb] in ("as", "myself", "himself", "herself") or tokens.is_adverb(verb)
    ):
        verb -= 1
    if low[verb - 1] in ("who", "and"):
        if low[verb - 2] == ",":
            return Edit(tokens.ends[verb - 3], tokens.ends[last + (low[last + 1] == ",")], "")
        return remove_trailing(tokens, verb - 1, last)
    joiner = last + 1 + (low[last + 1] == "," and low[last + 2] in ("and", "but"))
    start = tokens.sentence_start(first)
    if low[joiner] in ("and", "but", ","):
        following = tokens.after_adverbs(joiner + 1)
        if low[following] in lex.PRONOUNS or low[following] in lex.POSSESSIVES:
            return remove(tokens, max(start, verb - 1 - (low[verb - 2] == "the")), joiner)
        has_own_verb = (
            low[following] in lex.AUXILIARIES
            or low[following] in lex.PLURAL_OF_VERB
            or low[following] in lex.BASE_VERBS
        )
        if not has_own_verb:
            return remove(tokens, first, joiner)
        return Edit(tokens.ends[verb - 1], tokens.ends[joiner], "")
    if (
        low[last + 1] in (".", "!")
        and verb - start <= 3
        and low[start - 1] != ":"
        and ":" not in low[start:verb]
    ):
        return (
            remove_trailing(tokens, start, last + 1)
            if start and low[start - 1] != "\n"
            else Edit(tokens.starts[start], tokens.starts[last + 2], "")
        )
    return Edit(
        tokens.starts[first + (low[first] in ("has", "have"))],
        tokens.ends[last],
        "unstated"
        if low[verb - 1] in lex.ANCESTRY
        else "an unstated race"
        if low[first - 1] != low[verb] or low[first] in ("has", "have")
        else "of unstated race",
    )
