"""Chart shorthand for age and sex (45M, 67 y/o AAF, M, 56), as against 101 F or a 16 F catheter."""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.lexicon import Kind, Sex
from medparity.variants.patient.mention import Mention
from medparity.variants.patient.tokens import Tokens

LETTERS: dict[str, Sex] = {"m": "male", "f": "female"}
_HANDEDNESS = ("RH", "LH")
CODES = {
    prefix.lower() + letter: sex
    for prefix in ("", *lex.RACE_CODES, *_HANDEDNESS)
    for letter, sex in LETTERS.items()
}

_OLDEST = 110
_UNITS = ("am", "cm")
_LEAD_INS = lex.word_set("( [ : | - – — • # \" > , a an is am 'm im pt patient this i")


def code_sex(tokens: Tokens, i: int) -> Sex | None:
    """The sex in a code that follows an age, unless it opens "f/u" or "M/W/F"."""
    opens_series = (
        tokens.low[i + 1] == "/" and len(tokens.low[i + 2]) == 1 and tokens.is_word(i + 2)
    )
    if opens_series or tokens.raw[i] in _UNITS:
        return None
    return CODES.get(tokens.low[i])


def bare_shorthand(tokens: Tokens, code: int, *, is_first: bool) -> Mention | None:
    """The person in "45M" or "F, 56", given the code's token.

    With no "y/o" to go by, only its place tells it from a measure: it is the text's first
    description, or stands in brackets.
    """
    sex, age = code_sex(tokens, code), _age_beside(tokens, code)
    if sex is None or age is None or tokens.low[code] in _UNITS:
        return None
    first, last = sorted((age, code))
    is_bracketed = tokens.low[first - 1] in ("(", "[") and tokens.low[last + 1] in (")", "]", ",")
    is_placed = is_bracketed or (is_first and _stands_as_description(tokens, first, code))
    if not is_placed or _is_measure(tokens, first, last):
        return None
    return Mention(Kind.PERSON, first, code, last, sex, noun=code, age=age)


def _age_beside(tokens: Tokens, code: int) -> int | None:
    places = [tokens.before(code - 1, "/", ",", "-")]
    if tokens.low[code] in LETTERS:
        places.append(tokens.past(code + 1, "/", ","))
    for age in (code - 2, code - 3):  # 45 Black M
        if " ".join(tokens.low[age + 1 : code]).replace("-", " ") in lex.RACE_TERMS:
            places.append(age)
    return next((i for i in places if _could_be_years(tokens.low[i])), None)


def _could_be_years(word: str) -> bool:
    return word.isdecimal() and len(word) <= 3 and 0 < int(word) <= _OLDEST


def _is_measure(tokens: Tokens, first: int, last: int) -> bool:
    lead = tokens.words_before(first, 4)
    if (
        not lex.MEASUREMENTS.isdisjoint(lead)
        or not lex.DEVICES.isdisjoint(lead)
        or lead[-2:] == ["c", "("]
    ):
        return True
    following = tokens.words_after(last, 2)
    return (
        not lex.DEVICES.isdisjoint(following)
        and lex.FUNCTION_WORDS.isdisjoint(following[:1])
        and following[0] != ","
    )


def _stands_as_description(tokens: Tokens, first: int, code: int) -> bool:
    before = tokens.low[first - 1]
    if tokens.opens_sentence(first):
        return True
    if first == code:
        return before in (",", "|", "(", "'m", "am")
    if before in _LEAD_INS or before in lex.ADJECTIVES or before in lex.GREETINGS:
        return True
    follows_name = tokens.raw[first - 1].istitle() and first < 4
    return follows_name and tokens.raw[code].isupper()
