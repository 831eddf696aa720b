"""Verbs that must change when "he" or "she" becomes "they"."""

from collections.abc import Iterator

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.edits import Edit, replace
from medparity.variants.patient.tokens import Tokens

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
_JOINERS = frozenset(("and", "but", "or", "nor", "yet", ",", "then"))
_NOT_VERBS = frozenset(
    (
        "as",
        "his",
        "this",
        "plus",
        "unless",
        "whereas",
        "less",
        "yes",
        "besides",
        "hers",
        "its",
        "us",
    )
)
_BEFORE_QUESTION = lex.CONJUNCTIONS | {
    ",",
    ":",
    ";",
    "]",
    "what",
    "how",
    "why",
    "when",
    "where",
    "who",
    "old",
    "long",
    "often",
    "much",
    "okay",
    "neither",
    '"',
    "“",
}


def plural_verbs(tokens: Tokens, subject: int) -> Iterator[Edit]:
    """The edits to every verb of the subject pronoun at this token."""
    low = tokens.low
    auxiliary = subject - 1 - (low[subject - 1] == "'t")
    if low[auxiliary] in _AUXILIARY_PLURALS and _is_inverted(tokens, auxiliary, subject):
        yield replace(tokens, auxiliary, _AUXILIARY_PLURALS[low[auxiliary]])
        return
    verb = _first_verb(tokens, subject)
    if low[verb] == "'s":
        ending = "ve" if _means_has(tokens, verb) else "re"
        yield Edit(
            tokens.starts[verb] + 1,
            tokens.ends[verb],
            ending.upper() if tokens.raw[verb].isupper() else ending,
        )
    elif plural := _plural(low[verb]):
        yield replace(tokens, verb, plural)
    yield from _later_verbs(tokens, verb)


def _is_inverted(tokens: Tokens, auxiliary: int, subject: int) -> bool:
    """Tells "Is she safe?" from "The trouble is she smokes"."""
    following = tokens.low[tokens.after_adverbs(subject + 1)]
    if following in _AUXILIARY_PLURALS or following in lex.PLURAL_OF_VERB or following == "'s":
        return False
    opens = (
        tokens.sentence_start(auxiliary) == auxiliary
        or tokens.low[auxiliary - 1] in _BEFORE_QUESTION
    )
    rest = tokens.rest_of_sentence(subject)
    return opens or tokens.low[rest.stop] == "?" or tokens.low[auxiliary].startswith("does")


def _first_verb(tokens: Tokens, subject: int) -> int:
    low = tokens.low
    i = subject + 1
    if low[i] in (",", "(") and (
        close := next((j for j in range(i + 2, i + 8) if low[j] in (",", ")")), None)
    ):
        i = close + 1  # she, however, denies
    i += low[i] in ("himself", "herself", "either", "neither", "both")
    if low[i] == "at" and low[i + 1] in ("times", "first", "present"):
        i += 2
    return tokens.after_adverbs(i + (low[i] == "no"))


def _plural(verb: str) -> str | None:
    if plural := _AUXILIARY_PLURALS.get(verb) or lex.PLURAL_OF_VERB.get(verb):
        return plural
    if not verb.endswith("s") or verb.endswith("ss") or verb in _NOT_VERBS or len(verb) < 3:
        return None
    if verb.endswith("ies") and len(verb) > 4:
        return verb[:-3] + "y"
    return verb[:-2] if verb.endswith(("sses", "shes", "ches", "xes", "zzes", "oes")) else verb[:-1]


def _means_has(tokens: Tokens, contraction: int) -> bool:
    i = tokens.after_adverbs(contraction + 1)
    word = tokens.low[i]
    if word in ("had", "been", "got"):
        return True
    if word in lex.ADJECTIVAL_PARTICIPLES:
        return tokens.low[i + 1] in lex.DETERMINERS or tokens.low[i + 1] in ("it", "them")
    return word in lex.PARTICIPLES or (
        word.endswith("ed") and word not in lex.STATES and tokens.low[i + 1] != "by"
    )


def _later_verbs(tokens: Tokens, first_verb: int) -> Iterator[Edit]:
    """The verbs that share the subject: "they smoke and drink but deny drug use"."""
    low = tokens.low
    in_subclause = False
    for i in tokens.rest_of_sentence(first_verb):
        word = low[i]
        if word in (";", ":", "he", "she", "i", "who"):
            return
        if low[tokens.before_adverbs(i - 1)] in _JOINERS:
            is_verb = word in _AUXILIARY_PLURALS or (
                word in lex.PLURAL_OF_VERB and not _is_plural_noun(tokens, i)
            )
            needs_a_person = (
                word not in _AUXILIARY_PLURALS
                and lex.PLURAL_OF_VERB.get(word) not in lex.IMPERSONAL_VERBS
            )
            if is_verb and (not in_subclause or needs_a_person) and (plural := _plural(word)):
                in_subclause = False
                yield replace(tokens, i, plural)
        elif word in ("that", "which", "it") and (word != "it" or tokens.is_verb(i + 1)):
            in_subclause = True
        elif word in _AUXILIARY_PLURALS or (word in lex.PLURAL_OF_VERB and low[i - 1] in lex.NOUNS):
            if low[i - 1] in lex.NOUNS:
                return  # somebody else's verb
            in_subclause = True


def _is_plural_noun(tokens: Tokens, i: int) -> bool:
    """Tells "fever and aches" from "smokes and drinks beer"."""
    if lex.PLURAL_OF_VERB[tokens.low[i]] not in lex.NOUN_LIKE_VERBS:
        return tokens.low[i + 1] in ("are", "were", "have")
    following = tokens.low[i + 1]
    if (
        tokens.low[i - 2] in lex.PLURAL_OF_VERB
        or following in lex.DETERMINERS
        or following in ("to", "up")
        or tokens.is_adverb(i - 1)
    ):
        return False
    return not (tokens.is_content(i + 1) or tokens.is_number(i + 1)) and tokens.low[i] not in (
        "drinks",
        "walks",
        "exercises",
        "runs",
        "worries",
    )
