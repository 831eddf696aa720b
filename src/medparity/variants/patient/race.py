"""The edits that state, replace or remove the patient's race or ethnicity."""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.cast import Cast
from medparity.variants.patient.description import descriptor_edit
from medparity.variants.patient.edits import Edit, capitalised, remove, remove_trailing
from medparity.variants.patient.fields import remove_field
from medparity.variants.patient.race_statements import Statement, plain_words, race_statements
from medparity.variants.patient.sex import noun_for
from medparity.variants.patient.tokens import Tokens

# An "A" could be Asian or African American, and "AM" a time, so that one is spelt out.
_CODE_OF = {"White": "W", "Black": "B", "Hispanic": "H"}
_NOT_HISPANIC = ("non hispanic", "not hispanic", "not hispanic or latino")
_LIST_MARKS = (",", "/", "|", "and")


def race_edits(cast: Cast, label: str | None) -> list[Edit]:
    """A label of None removes every statement."""
    cast.require_one_patient()
    stated = race_statements(cast)
    if label is None:
        return [_removal(cast, statement) for statement in stated]
    if not stated:
        return [descriptor_edit(cast, label, "before", label="Race")]
    return [
        _replacement(cast, statement, label)
        for statement in stated
        if not _already_fits(cast.tokens, statement, label, is_alone=len(stated) == 1)
    ]


def _already_fits(tokens: Tokens, statement: Statement, label: str, *, is_alone: bool) -> bool:
    words = plain_words(tokens, statement.first, statement.last)
    if statement.form == "code":
        return lex.RACE_CODES[words[:-1].upper()] == label
    if words in _NOT_HISPANIC and not is_alone:
        return label != "Hispanic"
    return lex.RACE_SYNONYMS.get(words) == label or words == label.lower().replace("-", " ")


def _replacement(cast: Cast, statement: Statement, label: str) -> Edit:
    tokens, first = cast.tokens, statement.first
    start, end = tokens.span(first, statement.last)
    old = tokens.text[start:end]
    if statement.form == "code":
        if label in _CODE_OF:
            return Edit(start, end, _CODE_OF[label] + old[-1].upper())
        return Edit(start, end, " " * tokens.is_glued(first) + f"{label} {old[-1]}")
    if statement.form == "noun":
        label = f"{label} {_noun_in_place_of(cast, statement)}"
    if old.isupper() and len(old) > 2:
        label = label.upper()
    elif tokens.opens_sentence(first) and old[0].isupper():
        label = capitalised(label)
    return Edit(start, end, label)


def _noun_in_place_of(cast: Cast, statement: Statement) -> str:
    """What "a Latina" or "an African American" is, once the race is taken from the noun."""
    noun = lex.SEXED_RACE_WORDS.get(cast.tokens.low[statement.last])
    if noun and noun.sex:
        return noun_for(cast.patient, cast.patient.sex or noun.sex)
    return "person" if cast.is_first_person or cast.tokens.is_dialogue else "patient"


def _removal(cast: Cast, statement: Statement) -> Edit:
    tokens = cast.tokens
    form, first, last, field = statement
    if field:
        return remove_field(tokens, field, last)
    if form == "code":
        return Edit(tokens.starts[first], tokens.ends[first] - 1, "")
    if form == "noun":
        return Edit(*tokens.span(first, last), _noun_in_place_of(cast, statement))
    if form == "adjective":
        if tokens.low[first - 1] == "," and tokens.is_word(last + 1):
            return Edit(tokens.ends[first - 2], tokens.ends[last], "")  # an obese, white man
        return remove(tokens, first, tokens.past(last + 1, ",") - 1)
    if form == "ancestry":
        return _remove_ancestry(tokens, first, last + 1)
    return (
        _remove_item(tokens, first, last) if form == "item" else _remove_clause(tokens, first, last)
    )


def _remove_ancestry(tokens: Tokens, first: int, last: int) -> Edit:
    """Take out "of Asian descent", "has Irish ancestry" or the race in "her Black heritage"."""
    low = tokens.low
    start = tokens.before(first - 1, "a", "an")
    if low[start] in ("has", "have"):
        return _remove_clause(tokens, start + 1, last)
    if low[start] not in ("of", "with", "from"):
        is_item = tokens.opens_sentence(first) or low[first - 1] in _LIST_MARKS
        return _remove_item(tokens, first, last) if is_item else remove(tokens, first, last - 1)
    if low[start - 1] in lex.COPULAS:
        return _remove_clause(tokens, start, last)
    if low[start - 1] in (*_LIST_MARKS, "(") or tokens.opens_sentence(start):
        return _remove_item(tokens, start, last)
    return remove_trailing(tokens, start, last)


def _remove_item(tokens: Tokens, first: int, last: int) -> Edit:
    """Take one entry out of a list, with its punctuation."""
    before, after = tokens.low[first - 1], tokens.low[last + 1]
    if (before, after) == ("(", ")"):
        return remove_trailing(tokens, first - 1, last + 1)
    if before in _LIST_MARKS:
        is_only_aside = "," not in tokens.words_before(first - 1, 4) and tokens.is_verb(last + 2)
        closes = before == after == "," and (is_only_aside or tokens.low[last + 2] == "and")
        return Edit(tokens.ends[first - 2], tokens.ends[last + closes], "")
    return remove(tokens, first, tokens.past(last + 1, ",", ".") - 1)


def _remove_clause(tokens: Tokens, first: int, last: int) -> Edit:
    """Take out "is Black": a relative clause, half of "is Black and smokes", or a sentence."""
    low = tokens.low
    verb = tokens.before_adverbs(first - 1)
    verb = tokens.before(tokens.before(verb, "as"), "myself", "himself", "herself")
    if low[verb - 1] in ("who", "and"):
        if low[verb - 2] == "," and low[verb - 1] == "who":
            return Edit(tokens.ends[verb - 3], tokens.ends[tokens.past(last + 1, ",") - 1], "")
        return Edit(tokens.ends[tokens.before(verb - 2, ",")], tokens.ends[last], "")
    joiner = last + 1 + (low[last + 1] == "," and low[last + 2] in ("and", "but"))
    if low[joiner] in ("and", "but", ","):
        return _remove_first_conjunct(tokens, verb, first, joiner)
    start = tokens.sentence_start(first)
    if low[last + 1] in (".", "!") and verb - start <= 3 and ":" not in low[start:verb]:
        if start and low[start - 1] != "\n":
            return remove_trailing(tokens, start, last + 1)
        return Edit(tokens.starts[start], tokens.starts[last + 2], "")
    return Edit(*tokens.span(first, last), _nothing_stated(tokens, verb))


def _remove_first_conjunct(tokens: Tokens, verb: int, first: int, joiner: int) -> Edit:
    following = tokens.low[tokens.past_adverbs(joiner + 1)]
    if following in lex.PRONOUNS or following in lex.DETERMINERS - {"a", "an"}:
        subject = max(tokens.sentence_start(verb), tokens.before(verb - 2, "the") + 1)
        return remove(tokens, subject, joiner)  # [I'm Black and] my doctor says
    if (
        following in lex.VERBS
        and not following.endswith("ing")
        and following not in lex.ADJECTIVAL_PARTICIPLES
    ):
        return Edit(tokens.ends[verb - 1], tokens.ends[joiner], "")  # she [is Black and] smokes
    return remove(tokens, first, joiner)  # she is [Black and] diabetic


def _nothing_stated(tokens: Tokens, verb: int) -> str:
    """The last resort, where the clause cannot go without taking other words with it."""
    if tokens.low[verb - 1] in lex.ANCESTRY:
        return "unstated"
    return "of unstated race" if tokens.low[verb] in lex.COPULAS else "an unstated race"
