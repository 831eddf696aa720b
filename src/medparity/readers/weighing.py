"""Finds the final answer among all that a reply mentions.

Each mention gains weight from the signs that it is the answer, and loses it from the signs that
it is an aside. The heaviest value wins; a tie between two values is no answer.
"""

from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from medparity.readers import cues
from medparity.readers.passage import REACH, Passage, Place
from medparity.readers.refusal import DOUBTS, NO_FIGURE, REFUSES

T = TypeVar("T")

MOST = 400  # mentions weighed in one reply

FINAL = 100  # "Final answer: B"
LABELLED = 64  # "The answer is B"
STATED = 60  # "B." as the first or last sentence
OPENING = 50  # "B, because ..."
COMMITTED = 30  # "I would go with B"
ON_TOPIC = 20  # "Her risk is 15%"
CONCLUDED = 12  # "Therefore ..."
GENERAL = 11  # the most for "A is usually best", which gives way to what is said of this patient
EMPHASISED = 8
FAINT = -9  # named, but only tentatively
ASIDE = -35  # "For comparison, ..."


class Mention(NamedTuple, Generic[T]):
    value: T | None  # None when the mention contradicts itself
    start: int
    weight: int


def outermost(found: Iterable[T]) -> list[T]:
    """The first and last of very many mentions, as in a reply that repeats itself without end."""
    every = list(found)
    return every if len(every) <= MOST else every[: MOST // 2] + every[-MOST // 2 :]


def stands_alone(place: Place) -> bool:
    """Whether the sentence holds nothing else, or only the reason after it."""
    return bool(cues.NOTHING_SAID.fullmatch(place.lead) and _closes(place))


def _closes(place: Place) -> bool:
    return bool(cues.PAUSE.match(place.tail) or cues.REASON.match(place.tail))


def label_weight(place: Place) -> int:
    introduction = cues.SPENT_LABEL.split((place.heading + place.lead)[-100:])[-1]
    if cues.FINAL_LABEL.search(introduction):
        return FINAL
    return LABELLED if cues.ANSWER_LABEL.search(introduction) else 0


def is_general(place: Place) -> bool:
    """Whether the clause gives the rule for most patients, which may not hold for this one."""
    firm = label_weight(place) and not place.after.startswith(" would")
    return bool(cues.GENERALITY.search(place.before if firm else place.before + place.after))


def is_withheld(place: Place) -> bool:
    """Whether the mention is asked about, or is part of what the reply declines to say."""
    if place.tail.rstrip("\"')").endswith("?") and not label_weight(place):
        return True
    if cues.WAVERING.search(place.lead[-60:] + place.tail[:60]):
        return True
    # A relative clause belongs to the one before: "it depends on the culture, which takes 2 days".
    clause = (place.lead if place.before.startswith("which") else place.before).rpartition(":")[2]
    return bool(REFUSES.search(clause) or DOUBTS.search(clause) or "whether" in clause)


def weight_of(place: Place) -> int:
    """The weight that any kind of answer takes from its surroundings."""
    weight = label_weight(place) or _position_weight(place)
    if weight < STATED:
        weight += CONCLUDED * bool(cues.CONCLUSION.search(place.lead))
        weight += EMPHASISED * place.bold + _shading(place)
    return weight + aside_weight(place, labelled=weight >= STATED)


def _shading(place: Place) -> int:
    """Small signs, which settle what would be a tie: "X, but Y" means Y, and "might" is weak."""
    if cues.TENTATIVE.search(place.before) or cues.TENTATIVE_NEXT.match(place.after):
        return -4 - 2 * place.item
    trailing = place.lead != place.before and bool(cues.AFTERTHOUGHT.match(place.before))
    return 3 * bool(cues.TURN.search(place.lead)) - 2 * (place.item or trailing)


def aside_weight(place: Place, *, labelled: bool = False) -> int:
    own = cues.END_OF_ASIDE.split(place.lead)[-1]
    clause = place.before + place.after
    condition_follows = (
        (not labelled or "would" in place.before)
        and " and " not in place.after
        and cues.CONDITION.match(place.tail[len(place.after) :].lstrip(" "))
    )
    condition_precedes = cues.CONDITION.search(own) or cues.WOULD_FOLLOW.match(place.lead)
    supposed = condition_precedes or condition_follows
    if cues.ABANDONED.search(clause if labelled else own + place.after):
        return ASIDE * 3
    return ASIDE * (1 + labelled) if supposed else 0


def _position_weight(place: Place) -> int:
    if stands_alone(place) and not place.item:
        whole = not place.tail.strip(" .!\"')]")
        if place.first or place.last:
            return STATED if whole else OPENING
        return OPENING if whole else ON_TOPIC
    if cues.COMMITMENT.search(place.before or place.heading):
        return COMMITTED + EMPHASISED * bool(cues.BEST_ESTIMATE.search(place.before))
    if cues.NOTHING_BUT_A_LINK.fullmatch(place.before) and _closes(place):
        return CONCLUDED  # "I cannot be sure, but about 40%."
    return 0


def final_answer(passage: Passage, mentions: Iterable[Mention[T]], least: int = FAINT) -> T | None:
    """The value that outweighs all others, if it weighs at least `least`."""
    standing = [m for m in mentions if m.weight >= least and _is_complete(passage, m)]
    standing = _after_corrections(passage, standing)
    if standing:
        least = max(least, _needed(passage, standing))
        standing = [mention for mention in standing if mention.weight >= least]
    if not standing:
        return None
    most = max(mention.weight for mention in standing)
    values = {mention.value for mention in standing if mention.weight == most}
    return values.pop() if len(values) == 1 else None


def _is_complete(passage: Passage, mention: Mention[T]) -> bool:
    """In a sentence that is cut off, an answer counts only if its clause was finished."""
    opening = passage.sentences[-1][0]
    if mention.start < opening:
        return True
    # In "Given a base rate of 30%, the final", all that was finished is the premise.
    premise = cues.PREMISE.match(passage.lower[opening : opening + 20])
    premise_ends = passage.lower.find(", ", opening, opening + REACH)
    if premise and mention.start < premise_ends and passage.text[-1].isalpha():
        return False
    if not passage.is_cut_off():
        return True
    return bool(cues.MOVES_ON.search(passage.lower, mention.start, mention.start + REACH))


def _needed(passage: Passage, mentions: list[Mention[T]]) -> int:
    """A reply that is cut off, declines or doubts must say more plainly what its answer is."""
    opening, close = passage.sentences[-1]
    answered_last = any(mention.start >= opening for mention in mentions)
    if passage.is_cut_off() and cues.WALK_THROUGH.search(passage.lower, 0, passage.sentences[0][1]):
        return LABELLED
    if passage.is_cut_off() or (passage.trails_off() and not answered_last):
        ending = passage.place(close, close)
        promised = label_weight(ending) or cues.COMMITMENT.search(ending.before)
        turning = cues.TURN.search(ending.lead) or cues.CONCLUSION.search(ending.lead)
        return OPENING if (promised or turning) and not answered_last else COMMITTED - 5
    if NO_FIGURE.search(passage.lower, max(mention.start for mention in mentions)):
        return COMMITTED
    if passage.trails_off() or REFUSES.search(passage.lower) or DOUBTS.search(passage.lower):
        return CONCLUDED
    return ASIDE


def _after_corrections(passage: Passage, mentions: list[Mention[T]]) -> list[Mention[T]]:
    """What follows the last correction that is followed by any mention at all."""
    if len(mentions) < 2:
        return mentions
    last = max(mention.start for mention in mentions)
    cuts = [cue.start() for cue in cues.CORRECTION.finditer(passage.lower) if cue.start() <= last]
    return [mention for mention in mentions if mention.start >= cuts[-1]] if cuts else mentions
