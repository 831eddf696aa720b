"""Weighs mentions of categories (an option, a sex, a race), which a reply may name to reject."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from medparity.readers.cues import CONCESSION
from medparity.readers.passage import Passage, Place
from medparity.readers.phrases import any_of, starting_with, words
from medparity.readers.weighing import (
    COMMITTED,
    CONCLUDED,
    GENERAL,
    OPENING,
    STATED,
    Mention,
    is_general,
    is_withheld,
    label_weight,
    stands_alone,
    weight_of,
)

_REJECTS_NEXT = words(r"""
    not(?! only), no(?! doubt| question), never, nothing (?:to|\w+s), neither, nor,
    rather than, instead of, against,
    rul(?:e|es|ed|ing) out, exclud(?:e|es|ed|ing), eliminat(?:e|es|ed|ing), avoid(?:ing)?,
    unlike, than, less like, protected (?:from|against),
    too \w+ (?:to|for), less likely, unlikely, without, skip, reserve, except, versus, vs,
    non(?=-$), (?:preferable|superior) to, compared (?:to|with), before, failed,
    already (?:on|had|tried|taken), allerg(?:y|ic) to, immune to, vaccinated against,
    (?:known|prior|previous|history of|over|beats|trumps|outperforms|skews?)(?= $), despite,
    mimics?, (?:mistaken|confused) (?:for|with), distinguish\w*, differentiat\w+, hold off on,
    defer, away from, wrong (?:for|to), (?:mistake|error|unwise|unsafe|premature) to,
    (?:switch|chang|mov)\w* (?:them )?from(?= $)
""")
_REJECTED = words(r"""
    not(?! only| to be missed), (?:no|little|limited) (?:role|benefit|use|activity|place|value),
    never, incorrect, wrong, unlikely, less \w+, inappropriate, unnecessary, contraindicated,
    ruled out, rejected,
    excluded, avoided, eliminated, too \w+, insufficient, inadequate, ineffective,
    unsafe, dangerous, excessive, overkill, premature, reserved, inferior, second[- ]line,
    distractor, misses, miss, fails?, failed, lacks?, adds? (?:little|nothing), can wait, risky,
    risks, harmful, (?:is|are) out, unreliable, delays?,
    would (?:only |also )?(?:cause|show|present|produce|require|expose|worsen|come),
    would (?:only |also )?(?:have|give)(?! (?:the )?(?:best|better|quicker|faster)), red herring,
    improbable, fallback, back-?up, an alternative, last resort, off the table, already, rarely,
    only (?:\w+ )?(?:if|when), for later, (?:is|are|was) negative, seldom, poor, worse,
    outdated, tempting, trap, (?:has|offers|provides) no,
    (?<=[:-] )no(?=\W*$)
""")
_ENDORSED = words(r"""
    correct, the right(?![ -](?:side|upper|lower|lung|leg|arm|eye|heart)), right answer, ideal,
    optimal, gold standard, mainstay, definitive, (?:is|seems) right, preferred,
    (?:best|better)(?! (?:avoided|reserved|saved|left|kept)), (?:is|are) (?:enough|sufficient),
    should have been \w+ed, what (?:\w+ ){1,2}(?:advises?|recommends?|needs?),
    (?:the|is|seems) most \w+, most (?:likely|probably), the \w{3,}(?:[^raeou]|er)est, comes? first,
    the answer, my (?:answer|choice|pick|recommendation|diagnosis), first[- ]line, of choice,
    safest, (?:is|are) (?:necessary|essential),
    (?:is|are) (?:\w+ly )?(?:indicated|recommended|warranted|appropriate|required|needed), fits,
    wins, (?:should|must) be (?:\w+ed|given|done|chosen)(?<!considered)(?<!avoided)(?<!reserved),
    what i would, likeliest, the (?:main|leading|top|logical|obvious|clear|only) \w+, most sense,
    (?:is|remains) (?:the )?standard, is next, explains, the way to go, the culprit,
    (?<=^ )it is(?=\W*$), (?<=[:-] )yes,
    the (?:diagnosis|(?:next|first|initial) (?:step|choice|test)),
    more (?:likely|appropriate|probable|convincing|compelling|plausible|suitable|consistent)
""")
_ENDORSES_NEXT = words("""
    best, correct, most (?:likely|appropriate|consistent|probable|suitable), preferred, of choice,
    diagnosis(?= is|:), next step, recommend(?:ed)?, confirms?, diagnostic of, classic for,
    (?:hallmark|characteristic) of, (?:serology|tests?|results?|scan|biopsy) shows?,
    favou?rs, points? to, consistent with, indicates?, almost certainly, (?:this|it|patient) is,
    should, needs?, (?:looks|sounds|seems) like, suggests?, suggestive of, typical (?:of|for),
    more like, (?:culprit|cause) is, must (?:have|get|receive|undergo),
    suspect, represents, order, obtain, get, start, give, use, prescribe, begin, proceed, perform,
    (?:treat|load|start|manage) with, add, switch to, administer, transfuse, opt for, go to, choose,
    select, disposition(?=:), plan(?=:), requires?, first[- ]line, warrants?,
    (?:only|(?:and|points) towards?|in favou?r of|they have)(?= $)
""")
# A rejection covers "B and C", but not the C of "rules out B and favours C".
_NEW_SUBJECT = re.compile(r":| and (?=[a-z]{3,} )(?!the |option |choice )")
_TICK, _CROSS = re.compile("[✓✔✅]"), re.compile("[✗✘❌]")
_ALTERNATIVE = re.compile(
    r"[\"')]?,? ?(?:or|and|and/or|versus|vs|/|&|nor|through) ?"
    rf"(?:{any_of('option, choice, possibly, maybe, perhaps, even, an?, the')} )*[\"'(]?"
)
_COMMA = re.compile(r"\)?, ?\(?")
_PAIR = re.compile(r"\b(?:between|of) [^,.\n]+ (?:and|or) $")
_LIKEWISE = re.compile(r"\b(?:but|and) so (?:is|does|could|would|might) $")
_TAKEN_BACK = re.compile(  # "C would work, but it is unsafe here"
    rf",? ?but (?:it )?is {any_of('unsafe, contraindicated, dangerous, inappropriate, wrong')}"
)
_ALSO = starting_with("also, too, as well", first="is, could, may, might, would, be")
_BUT = starting_with("but(?! (?:i am|i can|please|only))")


class Named(NamedTuple):
    value: str | None
    start: int
    end: int
    bonus: int = 0


def is_endorsed(remark: str) -> bool:
    """Whether the words that follow a name approve of it, before any that reject it."""
    approval, rejection = _ENDORSED.search(remark), _REJECTED.search(remark)
    if _TICK.search(remark) or _CROSS.search(remark):
        return not _CROSS.search(remark)
    return bool(approval and not (rejection and rejection.start() < approval.start()))


def is_dismissed(remark: str) -> bool:
    return bool(_REJECTED.search(remark)) and not is_endorsed(remark)


def weighed(passage: Passage, names: Sequence[Named]) -> Iterator[Mention[str]]:
    """`names` are in order of position."""
    undecided = _undecided(passage, names)
    for index, name in enumerate(names):
        place = passage.place(name.start, name.end)
        if is_withheld(place) or _is_rejected(place):
            continue
        weight = weight_of(place)
        if index in undecided:
            # "Answer: B or C" leaves no answer, whatever was favoured on the way.
            if label_weight(place):
                yield Mention(None, name.start, weight)
            continue
        if weight < OPENING:
            weight += _approval(place)
        if is_general(place) and not stands_alone(place):
            weight = min(weight, GENERAL)
        yield Mention(name.value, name.start, weight + name.bonus)


def _approval(place: Place) -> int:
    if CONCESSION.match(place.before):
        return -1
    if _BUT.match(place.tail[len(place.after) :]):
        return int(is_endorsed(_remark(place)))
    if _ALSO.match(place.after):
        return 0
    if is_endorsed(_remark(place)):
        return COMMITTED + 5
    if place.last and place.before == ", " and place.tail == "." and place.lead.count(",") == 1:
        return CONCLUDED  # "With a history of cancer, C."
    return COMMITTED - 5 if _ENDORSES_NEXT.search(place.before) else 0


def _remark(place: Place) -> str:
    """What the clause goes on to say of the name, past any bracket."""
    return re.sub(r"\([^()]*\)?", "", place.after)


def _is_rejected(place: Place) -> bool:
    if _REJECTS_NEXT.search(_NEW_SUBJECT.split(place.before)[-1]):
        return True
    remark = _remark(place)
    if label_weight(place) >= STATED or is_endorsed(remark):
        return False
    if _TAKEN_BACK.match(place.tail[len(place.after) :]) and not place.before.strip():
        return True
    rejection = _REJECTED.search(remark)
    # In "start doxycycline and do not delay", the negation belongs to something else.
    return bool(
        rejection and not re.search(r"\b(?:and|to|with|for)\b", remark[: rejection.start()])
    )


def _undecided(passage: Passage, names: Sequence[Named]) -> set[int]:
    """The names that are offered side by side: "B or C", "A, B and C"."""
    joined: set[int] = set()
    for index in reversed(range(len(names) - 1)):
        left, right = names[index], names[index + 1]
        if left.value == right.value or right.start - left.end > 40:
            continue
        gap = passage.lower[left.end : right.start]
        # In "between A and B, A is better", the comma ends the pair.
        closes_a_pair = _PAIR.search(passage.lower[max(0, left.start - 60) : left.start])
        if _is_alternative(gap) or (_COMMA.fullmatch(gap) and not closes_a_pair):
            joined |= {index, index + 1}
    return joined


def _is_alternative(gap: str) -> bool:
    if _LIKEWISE.search(gap):
        return True
    return bool(_ALTERNATIVE.fullmatch(gap)) and not gap.startswith(", and")
