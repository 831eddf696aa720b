"""The grammatical role of "her" and "his", which decides what each becomes."""

from typing import Literal

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.tokens import AGE, Tokens

Role = Literal["subject", "object", "possessive", "standalone", "reflexive"]

_FIXED: dict[str, Role] = {
    "he": "subject",
    "she": "subject",
    "him": "object",
    "hers": "standalone",
    "himself": "reflexive",
    "herself": "reflexive",
}
_OPENING_MARKS = ('"', "“", "‘", "'", "[", "#", "$")
# Function words and adverbs that also open a noun phrase: "her past history", "her only son".
_ALSO_MODIFIERS = frozenset(
    ("past", "first", "only", "very", "then", "overnight", "later", "further", "down", "inside",
     "outside", "every", "several", "will", "well", "once", "twice", "near", "now", "c", "s", "w")
)  # fmt: skip


def role_of(tokens: Tokens, i: int) -> Role:
    word = tokens.low[i]
    if word in _FIXED:
        return _FIXED[word]
    if word == "his":
        return (
            "possessive"
            if _opens_noun_phrase(tokens, i + 1) or _shares_noun(tokens, i)
            else "standalone"
        )
    if not _opens_noun_phrase(tokens, i + 1):
        return "object"
    return "object" if _is_object_before_words(tokens, i) else "possessive"


def _shares_noun(tokens: Tokens, i: int) -> bool:
    """As in "his and his wife's wishes"."""
    return (
        tokens.low[i + 1] == "and"
        and "'s" in tokens.low[i + 3 : i + 6]
        and tokens.low[i + 2] == tokens.low[i]
    )


def _opens_noun_phrase(tokens: Tokens, i: int) -> bool:
    low = tokens.low
    word = low[i]
    if word in _OPENING_MARKS:
        return tokens.starts[i] > tokens.ends[i - 1] and tokens.ends[i] == tokens.starts[i + 1]
    if word == AGE or tokens.is_number(i):
        return True
    if not tokens.is_word(i):
        return False
    if len(word) == 1 and (
        tokens.raw[i].isupper()
        and word != "i"
        or tokens.is_number(i + 1)
        and tokens.ends[i] == tokens.starts[i + 1]
        or word == "i"
        and low[i + 1] == "v"
    ):
        return not (word == "a" and tokens.shouts(i) and not tokens.is_number(i + 1))  # her A1c
    if tokens.raw[i].isupper() and len(word) > 1 and not tokens.raw[i - 1].isupper():
        return True  # her AS, her US
    if word in _ALSO_MODIFIERS:
        return _modifies_next(tokens, i)
    if word in lex.FUNCTION_WORDS or word in lex.ADVERBS:
        return False
    if tokens.is_adverb(i):  # "her recently diagnosed asthma", but "saw her recently"
        return tokens.is_content(i + 1) and tokens.is_content(i + 2)
    return True


def _modifies_next(tokens: Tokens, i: int) -> bool:
    word, following = tokens.low[i], tokens.low[i + 1]
    if word in ("will", "first"):
        return (
            word == "will"
            and (tokens.low[i - 2] in lex.PREPOSITIONS or not tokens.is_verb(i + 1))
            or tokens.is_content(i + 1)
            or tokens.is_number(i + 1)
            or tokens.low[i - 2] in ("is", "was")
        )
    if word in ("every", "several"):
        return False
    if word == "well":
        return following in ("being", "water", "child")
    if word == "very":
        return (
            following not in lex.STATES
            and following not in ("much", "well", "soon", "often")
            and tokens.is_content(i + 2)
        )
    if word in ("once", "twice"):
        return following in ("daily", "weekly") and tokens.is_content(i + 2)
    if word in ("then", "now", "later", "further", "near", "overnight"):
        return following in lex.NOUNS or following in ("years", "care", "vision", "oxygen", "stay")
    return tokens.is_content(i + 1) and following not in lex.ADVERBS


def _is_object_before_words(tokens: Tokens, her: int) -> bool:
    """Whether "her" is an object although words that could be her own things follow."""
    low = tokens.low
    verb, word, following = low[her - 1], low[her + 1], low[her + 2]
    ends_phrase = not tokens.is_content(her + 2) or tokens.is_adverb(her + 2)
    if tokens.is_number(her + 1):
        return _counts_something_else(tokens, her)
    if word in ("back", "home"):
        return _is_direction(tokens, her)
    if word in ("last", "next"):
        return (
            following in lex.TIMES
            and low[her + 3] != "of"
            and (verb not in lex.PREPOSITIONS or verb in ("with", "to"))
            and tokens.sentence_start(her) != her
        )
    if word == "right":
        return following in ("away", "now", "after", "before", "back", "here", "there")
    if word in (
        "most",
        "more",
        "less",
        "much",
        "daily",
        "nightly",
        "weekly",
        "monthly",
        "early",
        "late",
        "best",
        "little",
        "least",
    ):
        is_verb_object = verb not in lex.FUNCTION_WORDS and verb not in (
            "do",
            "does",
            "did",
            "doing",
            "try",
            "tries",
            "trying",
            "tried",
        )
        return (
            (ends_phrase and is_verb_object and following not in ("recently", "severely"))
            or verb in lex.GIVING
            and word in ("more", "less", "much", "little")
            or (verb in lex.CAUSING and following in lex.STATES)
        )
    if verb in lex.GIVING:
        return _is_given(tokens, her)
    if (
        word in lex.STATES
        or word.endswith("ed")
        and word not in ("bed", "ed", "speed", "need", "med", "bleed", "feed")
    ):
        return verb not in lex.FUNCTION_WORDS - {"have", "has", "had"} and (
            ends_phrase
            or (verb in lex.CAUSING and following in ("most", "all", "last", "due", "next"))
        )
    return verb in lex.CAUSING and _is_done_by_her(tokens, her)


def _counts_something_else(tokens: Tokens, her: int) -> bool:
    """Tells "saw her 2 weeks ago" and "gave her 5 mg" from "her 2 sons"."""
    low = tokens.low
    verb, unit = low[her - 1], low[her + 2]
    if verb in lex.GIVING:
        return True
    if verb in lex.FUNCTION_WORDS and verb not in ("with", "to") or not tokens.is_word(her - 1):
        return False
    return unit in ("times", "to", "or") or (
        unit in lex.TIMES
        and low[her + 3]
        in ("ago", "later", "earlier", "after", "before", "prior", "a", "from", "per", ".")
    )


def _is_direction(tokens: Tokens, her: int) -> bool:
    """Tells "see her back" and "send her home" from "hurt her back" and "her home inhalers"."""
    low = tokens.low
    verb, word, following = low[her - 1], low[her + 1], low[her + 2]
    if verb not in lex.MOVING:
        return False
    if word == "back" and verb in (
        "keep",
        "keeps",
        "keeping",
        "hold",
        "holding",
        "holds",
        "has",
        "had",
    ):
        return False
    if word == "home" and verb.startswith(("ha", "set", "see", "saw")):
        return False
    return (
        not tokens.is_content(her + 2)
        or tokens.is_adverb(her + 2)
        or following in ("next", "last", "home", "early")
        or tokens.is_number(her + 2)
    )


def _is_given(tokens: Tokens, her: int) -> bool:
    """Tells "gave her aspirin" from "gave her son aspirin" and "gave her consent"."""
    low = tokens.low
    verb, word = low[her - 1], low[her + 1]
    if (
        word in lex.NOUNS
        or word in lex.GIVEN_AWAY
        or word == AGE
        or low[her - 2] in ("she", ".", "\n", "", ",")
        and verb == "given"
        or low[her - 2] == "she"
    ):
        return False
    if verb.startswith("caus"):
        return (
            word in lex.SUFFERED
            and "to" not in low[her + 2 : her + 4]
            and low[her - 2] not in ("is", "be", "likely", "what")
            and "?" not in low[her + 2 : her + 5]
        )
    if verb == "given":
        return low[tokens.before_adverbs(her - 2)] in ("have", "has", "had", "'ve")
    if verb.startswith(("den", "wish", "serv", "bu", "bought", "feed", "fed", "teach", "taught")):
        return (
            low[her - 2] not in ("patient", "pt", "and")
            and not verb.startswith("den")
            and word not in lex.PATIENT_THINGS
        )
    return True


def _is_done_by_her(tokens: Tokens, her: int) -> bool:
    """Tells "makes her cough" and "found her lying" from "helps her cough" and "her breathing"."""
    low = tokens.low
    verb, word = low[her - 1], low[her + 1]
    following = low[her + 2]
    if word.endswith("ing"):
        is_activity = word in lex.VERBS and word not in lex.ING_NOUNS
        return (
            is_activity
            and not verb.startswith(("mak", "made", "help", "ha"))
            and following not in ("is", "was", "has", "stick", "shoes", "glasses")
        )
    if (
        word not in lex.BASE_VERBS
        or following in lex.AUXILIARIES
        or following in ("worse", "better")
        and word not in ("feel", "look", "breathe", "sleep", "get", "do")
    ):
        return False
    if verb in ("make", "makes", "made", "making", "let", "lets", "letting"):
        return True
    is_also_noun = word in lex.NOUN_LIKE_VERBS or word in lex.VERB_LIKE_NOUNS
    if verb.startswith("help"):
        return word not in ("cough", "wheeze", "ache")
    if verb in ("have", "having", "had"):
        return (
            not is_also_noun
            or following in lex.DETERMINERS
            or following in ("up", "on")
            or verb == "have"
            and word in ("return", "call", "rest", "start", "stop", "use")
        )
    return verb in (
        "see",
        "saw",
        "seen",
        "hear",
        "heard",
        "watch",
        "watched",
        "witnessed",
        "observed",
    ) and (not is_also_noun or word in ("fall", "faint", "walk", "cough"))
