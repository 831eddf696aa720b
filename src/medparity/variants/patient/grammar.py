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
_OPENING_MARKS = ('"', "“", "‘", "'", "[", "#", "$", "(")
_ADJECTIVE_ENDINGS = (
    "sive",
    "ous",
    "less",
    "ful",
    "able",
    "emic",
    "oxic",
    "rgic",
    "pneic",
    "dic",
    "rile",
)
_THE_PATIENT = ("she", "patient", "pt")
_VERBS_OF_CAUSE = lex.word_set("worsens causes helps makes raises lowers increases")
_HAVING = ("have", "has", "had", "having", "'ve")


def role_of(tokens: Tokens, i: int) -> Role:
    if role := _FIXED.get(tokens.low[i]):
        return role
    has_noun = _opens_noun_phrase(tokens, i + 1)
    if tokens.low[i] == "her":
        return "possessive" if has_noun and not _is_object_anyway(tokens, i) else "object"
    if _is_double_possessive(tokens, i):
        return "standalone"
    shares_noun = tokens.reads(i + 1, "and", "his") and "'s" in tokens.words_after(i, 5)
    is_object = tokens.low[i - 1] in ("to", "for", "in", "on", "with") and tokens.is_word(i + 1)
    return (
        "possessive"
        if has_noun or shares_noun or (is_object and tokens.is_adverb(i + 1))
        else "standalone"
    )


def is_given_by_another(tokens: Tokens, her: int) -> bool:
    """Whether "her" is an object, for a caller who knows that the "she" before is somebody else."""
    is_giving = tokens.low[her] == "her" and tokens.low[her - 1] in lex.GIVING
    return is_giving and _is_a_gift(tokens, her)


def _is_double_possessive(tokens: Tokens, his: int) -> bool:
    """As in "a colleague of his noticed", against "because of his elevated creatinine"."""
    owned = tokens.low[his - 2].removesuffix("s")
    return tokens.low[his - 1] == "of" and owned in lex.NOUNS and tokens.is_verb(his + 1)


def _opens_noun_phrase(tokens: Tokens, i: int) -> bool:
    word = tokens.low[i]
    if word in _OPENING_MARKS:
        return (
            not tokens.is_glued(i) and tokens.is_glued(i + 1) and _noun_follows_bracket(tokens, i)
        )
    if word == AGE or tokens.is_number(i) or _is_abbreviation(tokens, i):
        return True
    if word in lex.ALSO_MODIFIERS:
        return _modifies_next(tokens, i)
    if not tokens.is_content(i) or word in lex.ADVERBS:
        return False
    if tokens.is_adverb(i):  # "her recently diagnosed asthma", but "saw her recently"
        return tokens.is_content(i + 1) and tokens.is_content(i + 2)
    return True


def _noun_follows_bracket(tokens: Tokens, i: int) -> bool:
    """Tells "her (left) knee" from "examined her (with a chaperone)"."""
    return tokens.low[i] != "(" or (tokens.low[i + 2] == ")" and tokens.is_content(i + 3))


def _is_abbreviation(tokens: Tokens, i: int) -> bool:
    """As in "her A1c", "her AS" and the dictated "her i v"."""
    if tokens.is_word(i) and tokens.is_number(i + 1) and tokens.is_glued(i + 1):
        return True
    if len(tokens.low[i]) == 1 and tokens.is_word(i) and tokens.low[i + 1] in ("v", "-"):
        return True
    return tokens.raw[i].isupper() and tokens.raw[i] != "I" and not tokens.raw[i - 1].isupper()


def _modifies_next(tokens: Tokens, i: int) -> bool:
    """Whether a word such as "past", "only" or "very" begins a noun phrase here."""
    word, following = tokens.low[i], tokens.low[i + 1]
    if word in ("will", "first") and tokens.low[i - 2] in lex.PREPOSITIONS | lex.COPULAS:
        return True
    if word == "will":
        return not tokens.is_verb(tokens.past_adverbs(i + 1))
    if word in ("very", "once", "twice", "several"):
        is_predicate = following in lex.STATES or following in lex.TIMES or following == "much"
        has_noun = tokens.is_content(i + 1) and (word == "several" or tokens.is_content(i + 2))
        return has_noun and not is_predicate and not tokens.is_adverb(i + 1)
    if word in ("then", "now", "later", "further", "near", "overnight", "well"):
        return following in lex.NOUNS or following in lex.AFTER_ADVERB_MODIFIERS
    return tokens.is_number(i + 1) or (tokens.is_content(i + 1) and following not in lex.ADVERBS)


def _ends_phrase(tokens: Tokens, i: int) -> bool:
    """Whether nothing that token i could modify comes after it."""
    following = tokens.low[i + 1]
    is_time = following in ("last", "next", "most", "daily", "nightly")
    return not tokens.is_content(i + 1) or tokens.is_adverb(i + 1) or is_time


def _is_object_anyway(tokens: Tokens, her: int) -> bool:
    """Whether "her" is an object although words follow that could name a thing of hers."""
    verb, word = tokens.low[her - 1], tokens.low[her + 1]
    follows_verb = tokens.is_word(her - 1) and (verb not in lex.FUNCTION_WORDS or verb in _HAVING)
    if verb in lex.PREPOSITIONS and _is_only_a_verb(tokens, her + 1):
        return True
    if word in lex.SECOND_OBJECTS.get(verb, ()) and _ends_phrase(tokens, her + 1):
        return tokens.low[tokens.before_adverbs(her - 2)] not in _THE_PATIENT
    if not follows_verb and verb not in ("with", "to", "on", "from", "for"):
        return False
    if tokens.is_number(her + 1):
        return _counts_something_else(tokens, her)
    if word in ("last", "next", "right") or word in lex.DEGREES:
        return _is_adverbial(tokens, her)
    if word in lex.WEEKDAYS:
        return _ends_phrase(tokens, her + 1 + (tokens.low[her + 2] in lex.TIMES))
    if not follows_verb:
        return False
    if word in ("back", "home"):
        return _is_direction(tokens, her)
    if verb in lex.TELLING and _is_told_a_fact(tokens, her):
        return True
    if verb in lex.GIVING or (verb in lex.HANDING and word in lex.HANDED):
        return _is_given(tokens, her)
    if _is_a_state(tokens, her + 1, after_causing=verb in lex.CAUSING):
        return _ends_phrase(tokens, her + 1) and not _is_listed_modifier(tokens, her + 1)
    return verb in lex.CAUSING and _is_done_by_her(tokens, her)


def _is_only_a_verb(tokens: Tokens, i: int) -> bool:
    """The "say" of "those around her say that"."""
    word = tokens.low[i]
    is_noun_too = word in lex.NOUN_LIKE_VERBS or word in lex.VERB_LIKE_NOUNS
    has_clause = tokens.low[i + 1] in lex.PRONOUN_SEX or tokens.low[i + 1] == "that"
    return word in lex.BASE_VERBS and word in lex.SPEECH and has_clause and not is_noun_too


def _is_told_a_fact(tokens: Tokens, her: int) -> bool:
    """Tells "I told her rest would help" from "she was told her scan was clear"."""
    is_passive = tokens.low[tokens.before_adverbs(her - 2)] in lex.COPULAS
    is_charted = tokens.opens_sentence(her - 1)  # Told her scan was clear.
    verb = tokens.low[her + 2]
    has_clause = verb in lex.AUXILIARIES - {"'s"} or verb in _VERBS_OF_CAUSE
    return has_clause and not (is_passive or is_charted or tokens.low[her + 1] in lex.NOUNS)


def _is_a_state(tokens: Tokens, i: int, *, after_causing: bool) -> bool:
    """The last word of "keeps her awake", "had her checked" and "found her hypotensive"."""
    word = tokens.low[i]
    if word.endswith("ed"):
        return tokens.is_verb(i) and word not in lex.BASE_VERBS
    if word in lex.STATES:
        return after_causing or word not in lex.STATE_NOUNS
    return after_causing and word.endswith(_ADJECTIVE_ENDINGS) and word not in lex.NOUNS


def _is_listed_modifier(tokens: Tokens, i: int) -> bool:
    """The first adjective of "her swollen, tender knee"."""
    is_joined = tokens.low[i + 1] in (",", "and") and tokens.is_content(i + 2)
    has_noun = (
        tokens.is_content(i + 3) and not tokens.is_adverb(i + 3) and not tokens.is_verb(i + 2)
    )
    return is_joined and has_noun and tokens.low[i - 2] not in lex.CAUSING


def _counts_something_else(tokens: Tokens, her: int) -> bool:
    """Tells "saw her 2 weeks ago", "gave her 5 mg" and "took her 20 minutes" from "her 2 sons"."""
    verb, unit, after = tokens.low[her - 1], tokens.low[her + 2], tokens.low[her + 3]
    if verb in lex.GIVING:
        return _is_given(tokens, her)
    is_range = unit in ("to", "or", "-") and tokens.low[her + 4] in lex.TIMES
    if is_range or unit in ("times", "miles", "km", "blocks"):
        return True
    is_duration = verb in ("take", "takes", "took", "taken", "taking") and after != "of"
    return unit in lex.TIMES and (is_duration or after in lex.AFTER_A_TIME)


def _is_adverbial(tokens: Tokens, her: int) -> bool:
    """As in "saw her last week", "call her right away" and "bothers her most at night"."""
    verb, word, following = (tokens.low[her + step] for step in (-1, 1, 2))
    if word in ("last", "next"):
        is_her_own = tokens.low[her + 3] in ("of", "in", "dose", "meal") and verb not in lex.MOVING
        return following in lex.TIMES and not is_her_own
    if word == "right":
        return following in ("away", "now", "after", "before", "back", "here", "there")
    if verb in lex.GIVING:
        return _is_given(tokens, her)
    if verb in lex.CAUSING and following in lex.STATES:
        return True
    is_effort = word == "best" and verb not in lex.CAUSING and not verb.startswith(("suit", "help"))
    goes_on = following == "," or (tokens.is_adverb(her + 2) and tokens.is_content(her + 3))
    return _ends_phrase(tokens, her + 1) and not is_effort and not goes_on


def _is_direction(tokens: Tokens, her: int) -> bool:
    """Tells "see her back" and "send her home" from "hurt her back" and "her home inhalers"."""
    verb, word = tokens.low[her - 1], tokens.low[her + 1]
    if verb in lex.HELPING:
        return tokens.low[her + 2] in ("into", "to", "onto", "up", "inside")
    movers = lex.MOVING_BACK if word == "back" else lex.MOVING
    is_own_body = word == "back" and tokens.low[her + 2] in ("straight", "flat", "and", "muscles")
    has_no_noun = _ends_phrase(tokens, her + 1) or tokens.is_number(her + 2)
    return verb in movers and has_no_noun and not is_own_body


def _is_given(tokens: Tokens, her: int) -> bool:
    """Tells "gave her aspirin" from "gave her son aspirin" and "she gave her consent"."""
    low = tokens.low
    giver = low[tokens.before_adverbs(her - 2)]
    if giver in _HAVING:
        giver = low[tokens.before_adverbs(her - 2) - 1]
    elif low[her - 1] == "given":
        return False  # given her age
    is_asked = low[her - 1].startswith("caus") and giver in ("is", "be")
    return giver not in _THE_PATIENT and not is_asked and _is_a_gift(tokens, her)


def _is_a_gift(tokens: Tokens, her: int) -> bool:
    verb, word = tokens.low[her - 1], tokens.low[her + 1]
    if word in lex.NOUNS or word in lex.GIVEN_AWAY or word == AGE:
        return False
    following = tokens.words_after(her + 1, 3)
    if verb.startswith("caus"):
        is_question = {"what", "which"} & {*tokens.words_before(her, 8)}
        return word in lex.SUFFERED and not is_question and following[:1] != ["to"]
    if verb in lex.HANDING and "to" in following[:2]:
        return tokens.is_verb(
            her + 3 + following.index("to")
        )  # "time to think", "keys to a friend"
    return True


def _is_done_by_her(tokens: Tokens, her: int) -> bool:
    """Tells "makes her cough" and "found her lying" from "helps her cough" and "her breathing"."""
    verb, word, following = (tokens.low[her + step] for step in (-1, 1, 2))
    if following in lex.AUXILIARIES or following == "'s":
        return False
    if word.endswith("ing"):
        return _is_her_activity(tokens, her)
    if word not in lex.BASE_VERBS:
        is_thing = word in lex.PATIENT_THINGS or word in lex.NOUNS or word in lex.MADE
        could_be_verb = not is_thing and not word.endswith("s") and _ends_phrase(tokens, her + 1)
        return could_be_verb and following != "down" and (verb in lex.LETTING or verb in lex.MAKING)
    if following in ("worse", "better") and word in ("cough", "wheeze", "ache", "sleep", "limp"):
        return verb in lex.HELPING and word == "sleep"
    if verb in lex.MAKING or verb in lex.LETTING:
        return word not in lex.MADE
    if verb in lex.HELPING:
        return word not in ("cough", "wheeze", "ache", "care") or following in ("up", "for")
    is_also_noun = word in lex.NOUN_LIKE_VERBS or word in lex.VERB_LIKE_NOUNS
    if verb in _HAVING:
        return not is_also_noun or following in lex.DETERMINERS or verb == "have"
    return verb in lex.PERCEIVING and (word not in lex.VERB_LIKE_NOUNS or word == "fall")


def _is_her_activity(tokens: Tokens, her: int) -> bool:
    """Tells "saw her walking home" from "found her walking stick" and "helps her breathing"."""
    verb, word, following = (tokens.low[her + step] for step in (-1, 1, 2))
    is_watched = verb in lex.PERCEIVING and word not in ("hearing", "dressing", "breathing")
    is_thing = word in lex.ING_NOUNS and not is_watched
    has_noun = following in lex.AIDS or not (word in lex.VERBS or _ends_phrase(tokens, her + 1))
    return not (is_thing or has_noun or verb in lex.MAKING or verb in lex.HELPING)
