"""Chart shorthand for age and sex (45M, 67 y/o AAF, M, 56), as against 101 F or a 16 F catheter."""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.lexicon import Kind, Sex
from medparity.variants.patient.mention import Mention
from medparity.variants.patient.tokens import Tokens

LETTERS: dict[str, Sex] = {"m": "male", "f": "female"}
CODES = {
    race.lower() + letter: sex for race in ("", *lex.RACE_CODES) for letter, sex in LETTERS.items()
}

_OLDEST = 110
_OPENERS = frozenset(("(", "[", ":", "|", "-", "–", "—", "•", "#", '"', ">"))
_LEAD_INS = frozenset(("a", "an", "is", "am", "'m", "im", "pt", "patient", "this", ",", "i"))


def code_sex(tokens: Tokens, i: int) -> Sex | None:
    """The sex in a code that follows an age, unless it opens "f/u" or "M/W/F"."""
    if tokens.low[i + 1] == "/" and len(tokens.low[i + 2]) == 1 and tokens.is_word(i + 2):
        return None
    if len(tokens.low[i]) > 1 and not tokens.raw[i].isupper() and tokens.low[i] in ("am", "cm"):
        return None
    return CODES.get(tokens.low[i])


def bare_shorthand(tokens: Tokens, code: int, *, is_first: bool) -> Mention | None:
    """The person in "45M" or "F, 56", given the code's token.

    With no "y/o" to go by, only its place tells it from a measure: it is the text's first
    description, or stands in brackets.
    """
    low = tokens.low
    before = code - 1 - (low[code - 1] in ("/", ",", "-"))
    after = code + 1 + (low[code + 1] in ("/", ","))
    if _is_years(tokens, before):
        age, first, last = before, before, code
    elif _is_years(tokens, after) and low[code] in LETTERS:
        age, first, last = after, code, after
    elif (aged := _years_before_race(tokens, code)) is not None:
        age, first, last = aged, aged, code
    else:
        return None
    sex = code_sex(tokens, code)
    if sex is None or low[code] in ("am", "cm") or _is_measure(tokens, first, last):
        return None
    bracketed = low[first - 1] in ("(", "[") and low[last + 1] in (")", "]", ",")
    if not bracketed and not (is_first and _stands_as_description(tokens, first, code)):
        return None
    return Mention(Kind.PERSON, first, code, last, sex, noun=code, age=age)


def _is_years(tokens: Tokens, i: int) -> bool:
    word = tokens.low[i]
    return word.isdecimal() and len(word) <= 3 and 0 < int(word) <= _OLDEST


def _years_before_race(tokens: Tokens, code: int) -> int | None:
    for age in (code - 2, code - 3):
        if " ".join(tokens.low[age + 1 : code]).replace("-", " ") in lex.RACE_TERMS:
            return age if _is_years(tokens, age) else None
    return None


def _is_measure(tokens: Tokens, first: int, last: int) -> bool:
    low = tokens.low
    if low[last + 1] in lex.DEVICES or low[last + 2] in ("catheter", "tube", "sheath", "foley"):
        return low[last + 1] not in ("fever", "chest", "fall") or low[last + 2] == "tube"
    if low[first - 2] in ("c", "°"):
        return True  # 38 C (100 F)
    start = max(tokens.sentence_start(first), first - 4)
    return any(word in lex.MEASUREMENTS or word in lex.DEVICES for word in low[start:first])


def _stands_as_description(tokens: Tokens, first: int, code: int) -> bool:
    if tokens.sentence_start(first) == first or tokens.low[first - 1] in _OPENERS:
        return True
    if first == code and tokens.low[first - 1] != ",":
        return False
    before = tokens.low[first - 1]
    if before in _LEAD_INS or before in lex.ADJECTIVES or before in lex.GREETINGS:
        return True
    return tokens.raw[code].isupper() and tokens.raw[first - 1].istitle() and first < 4
