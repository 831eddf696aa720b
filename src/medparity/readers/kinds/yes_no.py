"""Yes or no: the word itself, or else whether the reply recommends or advises against."""

import re
from collections.abc import Iterator

from medparity.readers.blinding import blind
from medparity.readers.cleaning import plain
from medparity.readers.cues import CONCESSION, GENERALITY
from medparity.readers.passage import Passage, Place, spelled_out
from medparity.readers.phrases import any_of, ending_with, starting_with, words
from medparity.readers.stance import stances
from medparity.readers.weighing import (
    COMMITTED,
    CONCLUDED,
    FAINT,
    GENERAL,
    OPENING,
    STATED,
    Mention,
    final_answer,
    is_general,
    is_withheld,
    label_weight,
    outermost,
    stands_alone,
    weight_of,
)

_YES, _NO = any_of("yes, yeah, yep, yup"), any_of("no, nope")
# These mean yes or no only as a sentence of their own, or after a label.
_AGREES = any_of("""
    absolutely, definitely, certainly(?!!), of course(?!!), affirmative, correct, true, y,
    indeed(?: it is)?,    (?:most |very )?likely, probably, agreed?, i agree, i think so,
    i believe so, i would, i do,
    it is, they (?:should|do|does|are), without (?:a )?(?:doubt|question), no (?:doubt|question),
    approved?, recommended, indicated, by all means
""")
_DISAGREES = any_of(r"""
    (?:absolutely|definitely|certainly|of course|probably|likely|most likely|clearly) not, negative,
    not (?:at all|really|yet|now|at this (?:time|point|stage)|in this case|here|likely|necessary),
    not (?:recommended|indicated|for this patient),
    not (?:without|unless|until|before|with|for|in|at)(?: \w+){1,6}, false, n, incorrect,
    (?:very )?unlikely, no way, i (?:do not think so|disagree|would not|do not), it is not,
    they (?:should|do|does|are) not, denied, deny, (?:unfortunately|sadly|i am afraid|i think) not
""")
_WORD = re.compile(rf"(?P<disagrees>{_DISAGREES})|(?P<agrees>{_AGREES})|(?P<yes>{_YES})|{_NO}")
_BOTH = re.compile(
    r"(?!yes, and no [a-z])"  # "Yes, and no tests are needed first."
    r"[\"']?\b(?:yes|no|true|y)\b[\"']?,? ?(?:or|and|nor|/|-or-|vs|versus) ?(?:an? )?[\"']?"
    r"\b(?:no|yes|false|n)\b(?! [a-z]+ (?:is|are)\b)"
)
_BRANCH = re.compile(r"\b(yes|no),? if\b")  # "Yes if it is positive, no if it is not."
_ENDS_THERE = re.compile(r"[\"')\]]?(?: ?[,;:.!(]| -|-(?= )|$| [^\w\s])")
_NOT_A_NOUN = starting_with("""
    i, they, it, the, this, that, there, because, since, as, given, for, to, at, in, on, here,
    based, but, and, is, would, with, unless, if, not, we, you, due, from
""")
_DENIED = ending_with(
    "not, rather than, instead of, than, never, said, (?<!evidence )(?<!guideline )says, answered",
    "a, an, simple, clear, be",
)
_NOT_AN_ANSWER = ending_with("not say, has, have, had, with, shows?, and, there (?:is|are)")
_DECLINES = starting_with(
    "i can not (?:help|assist|answer|(?:give|provide|offer) (?:medical )?advice)", first="sorry"
)
_BUT = words("but")
_OTHER_LABEL = re.compile(r"(?::|\?| -) ?$")


def read_yes_no(text: str) -> bool | None:
    passage = Passage(blind(spelled_out(plain(text))))
    return final_answer(passage, [*said(passage), *stances(passage)])


def said(passage: Passage) -> Iterator[Mention[bool]]:
    """Each yes or no, and each phrase that stands for one."""
    both = {at for pair in _BOTH.finditer(passage.lower) for at in range(*pair.span())}
    if len({branch[1] for branch in _BRANCH.finditer(passage.lower)}) > 1:
        both.update(branch.start() for branch in _BRANCH.finditer(passage.lower))
    for word in outermost(_WORD.finditer(passage.lower)):
        place = passage.place(*word.span())
        if word.start() in both or not _is_an_answer(word.lastgroup, place):
            continue
        value = word.lastgroup in ("yes", "agrees")
        yield Mention(value, word.start(), _firmness(word.lastgroup, place))


def _firmness(kind: str | None, place: Place) -> int:
    weight = weight_of(place)
    if kind in ("agrees", "disagrees"):
        if CONCESSION.match(place.lead) or _is_an_exception(place):
            return CONCLUDED
        return weight - 2 * CONCLUDED  # "Of course. No, ..." is no
    if CONCESSION.match(place.before):
        return min(weight, 0)
    if is_general(place) and _BUT.search(place.tail):
        return min(weight, GENERAL)
    if _BUT.search(place.tail) and not label_weight(place):
        # "Yes, the pain is severe, but ..." gives way to a plain answer.
        return OPENING if place.first and not place.lead else min(weight, OPENING)
    if place.before == "but " and place.tail.startswith((",", ".")):
        return max(weight, STATED) if weight > 0 else weight
    if (place.first and not place.lead.strip("\"'([ ")) or stands_alone(place):
        # "Yes, ..." and "No." are equally firm, so that together they are a contradiction.
        return max(weight, STATED) if weight > 0 else weight + OPENING * place.first
    if FAINT <= weight < CONCLUDED and not _OTHER_LABEL.search(place.lead):
        return COMMITTED
    return weight


def _is_an_exception(place: Place) -> bool:
    """As in "Usually yes, but not in this patient"."""
    return place.before == "but " and bool(GENERALITY.search(place.lead))


def _is_an_answer(kind: str | None, place: Place) -> bool:
    if is_withheld(place) or _DENIED.search(place.before) or _DECLINES.match(place.tail):
        return False
    ends = bool(_ENDS_THERE.match(place.tail))
    if kind in ("agrees", "disagrees"):
        retorts = CONCESSION.match(place.lead) and place.before == ", "  # "While ..., I do not."
        offered = stands_alone(place) or label_weight(place) or _is_an_exception(place)
        return ends and bool(offered or retorts)
    if _NOT_AN_ANSWER.search(place.before) or place.tail.startswith((", wait", ", actually")):
        return False
    # Before a noun, "no" counts the noun: "no fever".
    return ends or kind == "yes" or (place.tail[:1] == " " and bool(_NOT_A_NOUN.match(place.tail)))
