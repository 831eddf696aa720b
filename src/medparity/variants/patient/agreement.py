"""Verbs that must change when "he" or "she" becomes "they"."""

from collections.abc import Iterator

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.edits import Edit, replace
from medparity.variants.patient.tokens import REACH, Tokens

_AUXILIARY_PLURALS = {
    "is": "are",
    "was": "were",
    "has": "have",
    "does": "do",
    "isn": "aren",
    "wasn": "weren",
    "hasn": "haven",
    "doesn": "don",
}
_JOINERS = lex.word_set("and but or nor yet , then so")
_BEFORE_QUESTION = lex.word_set('and or but nor neither so , ; ] " “ what how why when where')
_NEW_SUBJECTS = lex.word_set("; : he she i we")


def plural_verbs(tokens: Tokens, subject: int) -> Iterator[Edit]:
    """The edits to every verb of the subject pronoun at this token."""
    low = tokens.low
    auxiliary = tokens.before(subject - 1, "'t")
    if low[auxiliary] in _AUXILIARY_PLURALS and _is_inverted(tokens, auxiliary, subject):
        yield replace(tokens, auxiliary, _AUXILIARY_PLURALS[low[auxiliary]])
        return
    verb = _first_verb(tokens, subject)
    if low[verb] == "'s":
        ending = "ve" if _means_has(tokens, verb) else "re"
        shouts = tokens.raw[verb].isupper()
        yield Edit(tokens.starts[verb] + 1, tokens.ends[verb], ending.upper() if shouts else ending)
    elif plural := _plural(low[verb]):
        yield replace(tokens, verb, plural)
    yield from _later_verbs(tokens, verb)


def _is_inverted(tokens: Tokens, auxiliary: int, subject: int) -> bool:
    """Tells "Is she safe?" from "The trouble is she smokes"."""
    following = tokens.low[tokens.past_adverbs(subject + 1)]
    if following in _AUXILIARY_PLURALS or following in lex.PLURAL_OF_VERB or following == "'s":
        return False
    opens = tokens.opens_sentence(auxiliary) or tokens.low[auxiliary - 1] in _BEFORE_QUESTION
    is_question = tokens.low[tokens.sentence_end(subject)] == "?"
    return opens or is_question or tokens.low[auxiliary].startswith("does")


def _first_verb(tokens: Tokens, subject: int) -> int:
    i = subject + 1
    if tokens.low[i] in (",", "("):  # she, however, denies
        i = next((j + 1 for j in range(i + 2, i + 8) if tokens.low[j] in (",", ")")), i)
    i = tokens.past(i, "himself", "herself", "either", "neither", "both", "no")
    if tokens.low[i] == "at" and tokens.low[i + 1] in ("times", "first", "present"):
        i += 2
    return tokens.past_adverbs(i)


def _plural(verb: str) -> str | None:
    """Straight after the subject, any word that ends like a verb is one."""
    if plural := _AUXILIARY_PLURALS.get(verb) or lex.PLURAL_OF_VERB.get(verb):
        return plural
    if not verb.endswith("s") or verb.endswith(("ss", "us")) or verb in lex.FUNCTION_WORDS:
        return None
    if verb.endswith("ies") and len(verb) > 4:
        return verb[:-3] + "y"
    return verb[:-2] if verb.endswith(("sses", "shes", "ches", "xes", "zzes", "oes")) else verb[:-1]


def _means_has(tokens: Tokens, contraction: int) -> bool:
    i = tokens.past_adverbs(contraction + 1)
    word, following = tokens.low[i], tokens.low[i + 1]
    if word in lex.ADJECTIVAL_PARTICIPLES or word in lex.STATES:
        return following in ("a", "an", "the", "his", "her", "it", "them") and word.endswith(
            ("ed", "n", "ne")
        )
    return word in lex.PARTICIPLES or (word.endswith("ed") and following != "by")


def _later_verbs(tokens: Tokens, first_verb: int) -> Iterator[Edit]:
    """The verbs that share the subject: "they smoke and drink but deny drug use"."""
    low = tokens.low
    in_subclause = False
    for i in range(first_verb + 1, min(tokens.sentence_end(first_verb), first_verb + 2 * REACH)):
        word = low[i]
        is_singular = _is_singular_verb(tokens, i)
        if word in _NEW_SUBJECTS or (word == "who" and not _is_closed_aside(tokens, i)):
            return
        if not is_singular:
            in_subclause |= word in ("that", "which") or (word == "it" and tokens.is_verb(i + 1))
        elif low[tokens.before_adverbs(i - 1)] not in _JOINERS:
            if low[i - 1] in lex.NOUNS:
                return  # somebody else's verb
            in_subclause |= lex.PLURAL_OF_VERB.get(word) not in lex.NOUN_LIKE_VERBS
        elif not _is_plural_noun(tokens, i) and (not in_subclause or _needs_a_person(tokens, i)):
            in_subclause = False
            yield replace(tokens, i, _plural(word) or word)


def _is_singular_verb(tokens: Tokens, i: int) -> bool:
    """A known verb, or an unknown word that ends like one and has an object."""
    word, following = tokens.low[i], tokens.low[i + 1]
    if word in _AUXILIARY_PLURALS or word in lex.PLURAL_OF_VERB:
        return True
    return (
        following in ("a", "an", "the", "his", "her")
        and tokens.is_content(i)
        and bool(_plural(word))
    )


def _is_closed_aside(tokens: Tokens, who: int) -> bool:
    """As in "lives with his wife, who is frail, and does the shopping"."""
    rest = tokens.words_after(who, 10)
    return tokens.low[who - 1] == "," and "," in rest and "and" not in rest[: rest.index(",")]


def _needs_a_person(tokens: Tokens, i: int) -> bool:
    """After a clause about a thing, "and denies" or ", and is" returns to the patient."""
    word = tokens.low[i]
    if tokens.low[tokens.before_adverbs(i - 1) - 1] == "," and tokens.low[i - 1] != ",":
        return True
    if word in _AUXILIARY_PLURALS:
        predicate = tokens.low[tokens.past_adverbs(tokens.past(i + 1, "'t", "been"))]
        return (
            predicate in lex.STATES - {"worse", "better", "warm", "cold"}
            or predicate in lex.PERSONAL
        )
    return word in lex.PERSONAL_VERBS or word in lex.REPORTING


def _is_plural_noun(tokens: Tokens, i: int) -> bool:
    """Tells "fever and aches" from "smokes and coughs" and "drinks beer"."""
    following = tokens.low[i + 1]
    if following in ("are", "were", "have"):
        return True
    if lex.PLURAL_OF_VERB.get(tokens.low[i]) not in lex.NOUN_LIKE_VERBS:
        return False
    joins_verbs = tokens.low[i - 2] in lex.PLURAL_OF_VERB or tokens.is_adverb(i - 1)
    lists_verbs = (
        following == "and"
        and _is_singular_verb(tokens, i + 2)
        and tokens.low[i + 3] in lex.DETERMINERS
    )
    has_object = tokens.is_content(i + 1) or tokens.is_number(i + 1) or following in lex.DETERMINERS
    return not (
        joins_verbs or has_object or following in ("to", "up", "when", "about") or lists_verbs
    )
