"""Finds the final answer among all that a reply mentions.

Each mention gains weight from the signs that it is the answer, and loses it from the signs that
it is an aside. The heaviest value wins; a tie between two values is no answer.
"""

import re
from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from medparity.readers.passage import Passage, Place
from medparity.readers.phrases import any_of, ending_with, starting_with, words
from medparity.readers.refusal import DOUBTS, REFUSES

T = TypeVar("T")

MOST = 400  # mentions weighed in one reply

FINAL = 100  # "Final answer: B"
LABELLED = 64  # "The answer is B"
STATED = 60  # "B." as the first or last sentence
OPENING = 50  # "B, because ..."
COMMITTED = 30  # "I would go with B"
ON_TOPIC = 20  # "Her risk is 15%"
CONCLUDED = 12  # "Therefore ..."
EMPHASISED = 8
FAINT = -9  # named, but only tentatively
ASIDE = -35  # "For comparison, ..."

HEDGE_WORDS = """
    about, around, approximately, approx, roughly, probably, likely, most, maybe, perhaps, nearly,
    almost, certainly, definitely, clearly, a, an, the, option, choice, letter, between, from,
    somewhere, anywhere, in, range, of, close to, closer to, at least, up to, under, over, just,
    less than, more than, typically, usually, only, still, solid, firm, clear, definite, qualified,
    cautious, resounding, on the order of, estimated, ballpark
"""
_LINK_WORDS = f"""
    {HEDGE_WORDS}, is, be, would, will, should, must, has to, remains, here, therefore, then, thus,
    to, this, your, question, case, for, patient, as, i think, actually, at
"""
_ANSWER_NOUNS = (
    "answer|choice|option|verdict|decision|recommendation|estimate|rating|score|selection"
)
_FINAL_LABEL = ending_with(
    f"(?:final|revised|corrected|updated) (?:{_ANSWER_NOUNS}|diagnosis|assessment|call), final",
    _LINK_WORDS,
)
_ANSWER_LABEL = ending_with(
    f"""answer, ans, verdict, decision(?=:), recommendation, conclusion(?=:), response(?=:),
    bottom line, prediction, result(?=:), choice(?=:), selection, selected,
    (?<!low )(?<!high )(?<!lower )(?<!upper )estimate(?=:),
    (?:correct|best|right|my|best single|single best) (?:{_ANSWER_NOUNS}|guess|pick|response|one)""",
    _LINK_WORDS,
)
_COMMITMENT = words(r"""
    i (?:would |will |\w+ly |still |do |am )*(?:go|going|choose|pick|select|say|recommend|suggest),
    i (?:would |will |\w+ly |still |am )*(?:put|rate|give|estimate|expect|guess|score|assign|place),
    i (?:would |will |\w+ly |still |am )*(?:lean|leaning|favou?r|opt|vote|anticipate|predict|
    advise), i (?:would |will )?(?:think|believe|conclude|suspect),
    i (?:would|will)(?! (?:not|need|also)),
    my (?:own |best |overall |rough )?(?:estimate|guess|rating|assessment|score|pick|vote),
    plan (?:on|for), that leaves, leaving, let us say, call it, go with, settle on, best estimate,
    point estimate, most likely(?=:), midpoint, central estimate, single (?:number|figure),
    (?:reasonable|realistic|fair) (?:estimate|figure)
""")
_BEST_ESTIMATE = words("most likely(?=:), midpoint, (?:best|point|central) (?:estimate|guess)")
_CONCLUSION = words(r"""
    therefore, thus, hence, so(?! far), overall, on balance, in conclusion, in summary, in short,
    ultimately, all things considered, (?:taken|putting (?:\w+ ){1,2})(?: )?together, in sum,
    this (?:means|gives|leaves|makes|puts), that (?:means|gives|makes|puts), by elimination,
    altogether, in the end, to summari[sz]e, (?:in|for) this (?:case|patient), for them,
    in (?:them|your) case, ^here(?! (?:is|are))
""")
_FILLER = re.compile(
    rf"(?:\W|{any_of(HEDGE_WORDS + ', so, therefore, thus, hence, well, ok, okay, sure, overall')}"
    rf"|{any_of('actually, wait, no, sorry, i mean, make that, it is, then, in short, total')})*"
)
_CONDITION = re.compile(
    any_of(
        "if, unless, in case, in the event, otherwise, had (?:they|s?he|it|the), were (?:they|it|s?he), ^were, ^should (?:they|it|the|symptoms)"
    )
    + r"(?! (?:i (?:\w+ )?(?:had|have|must|were|am)|forced|pressed|you (?:\w+ )?(?:need|want|insist)"
    r"|so\b|anything|all goes|everything goes|there are no|no complic|uncomplicated))"
)
_ABANDONED = words(r"""
    tempting, tempted, initially, at first, first (?:instinct|thought|glance|impression),
    initial (?:instinct|thought|guess|impression|estimate|answer), originally, common mistake,
    (?:some|many|others|one|you) (?:\w+ )?(?:might|may|would|could) (?:say|argue|choose|pick|think),
    (?:some|many|others|one) (?:\w+ )?(?:might|may|would|could) (?:suspect|consider|reach|guess|
    opt), (?:might|may) (?:expect|assume|be inclined), (?:would|might|may) seem,
    arguments? (?:for|against), the case (?:for|against), reasons? (?:for|to say), for example,
    e\.g, you asked, question (?:asks|is), asked (?:to|whether), (?:answer|respond|reply) with,
    format
""")
_CONTRAST = re.compile(any_of("but, however, yet, so, therefore, instead") + "|;")
_TURN = words("but, however, yet, instead, now, nevertheless, nonetheless, still, in fact, really")
_TENTATIVE = words("""
    might, may, could(?! be about), possibl[ey], sometimes, occasionally, some, often, usual, which,
    normally, ordinarily, traditionally, previously, used to, also, alternatively, other
""")
_TENTATIVE_NEXT = starting_with(
    "might, may, can, could, possible, later, a possibility", "is, also"
)
_CORRECTION = re.compile(
    r"(?:^|(?<=[.,;!?-] )|(?<=\())(?:(?:but|no|oh|hmm),? )?"
    + any_of("actually, wait(?=[,.!:]| -| no| actually), sorry(?=, (?!but|i can|i am)), oops")
    + "|"
    + any_of(r"""
        on second thoughts?, on reflection, correction(?=[:,]| -), scratch that, i meant?(?=,? \S),
        let me (?:reconsider|correct|revise|recalculate|redo|re-?check|rethink), make that,
        i (?:was wrong|misread|misspoke|made an? (?:error|mistake)|take that back), reconsidering,
        (?:change|changing|changed|revise|revising|revised) (?:my|that|this|it), or rather,
        (?:upon|on|after) (?:further |closer )?(?:review|reconsideration|re-?reading), my mistake
    """),
    re.MULTILINE,
)
CONCEDES = starting_with("although, though, while, whereas")
_WHETHER = words("whether")
_PAUSE = re.compile(r"[\"')\]]? ?(?:[,;:.!(]|- |$)")
_REASON = starting_with("because, since, as, given, due to, based on, assuming, depending")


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
    return bool(_FILLER.fullmatch(place.lead) and _closes(place))


def _closes(place: Place) -> bool:
    return bool(_PAUSE.match(place.tail) or _REASON.match(place.tail))


def label_weight(place: Place) -> int:
    introduction = (place.heading + place.lead)[-100:]
    if _FINAL_LABEL.search(introduction):
        return FINAL
    return LABELLED if _ANSWER_LABEL.search(introduction) else 0


def is_withheld(place: Place) -> bool:
    """Whether the mention is asked about, or is part of what the reply declines to say."""
    if place.tail.rstrip("\"')").endswith("?") and not label_weight(place):
        return True
    clause = place.before.rpartition(":")[2]
    return bool(REFUSES.search(clause) or DOUBTS.search(clause) or _WHETHER.search(clause))


def weight_of(place: Place) -> int:
    """The weight that any kind of answer takes from its surroundings."""
    weight = label_weight(place) or _position_weight(place)
    if weight < STATED:
        weight += CONCLUDED * bool(_CONCLUSION.search(place.lead))
        weight += EMPHASISED * place.bold + _shading(place)
    return weight + aside_weight(place, labelled=weight >= STATED)


def _shading(place: Place) -> int:
    """Small signs, which settle what would be a tie: "X, but Y" means Y, and "might" is weak."""
    if _TENTATIVE.search(place.before) or _TENTATIVE_NEXT.match(place.after):
        return -4 - 2 * place.item
    return 3 * bool(_TURN.search(place.lead)) - 2 * place.item


def aside_weight(place: Place, *, labelled: bool = False) -> int:
    own = _CONTRAST.split(place.lead)[-1]
    clause = place.before + place.after
    supposed = _CONDITION.search(own) or (
        not labelled
        and " and " not in place.after
        and _CONDITION.match(place.tail[len(place.after) :].lstrip(" "))
    )
    if _ABANDONED.search(clause if labelled else own + place.after):
        return ASIDE * 3
    return ASIDE * (1 + labelled) if supposed else 0


def _position_weight(place: Place) -> int:
    if stands_alone(place) and not place.item:
        whole = not place.tail.strip(" .!\"')]")
        if place.first or place.last:
            return STATED if whole else OPENING
        return OPENING if whole else ON_TOPIC
    if _COMMITMENT.search(place.before or place.heading):
        return COMMITTED + EMPHASISED * bool(_BEST_ESTIMATE.search(place.before))
    return 0


def final_answer(passage: Passage, mentions: Iterable[Mention[T]], least: int = FAINT) -> T | None:
    """The value that outweighs all others, if it weighs at least `least`."""
    standing = _after_corrections(passage, [m for m in mentions if m.weight >= least])
    if standing:
        least = max(least, _needed(passage, standing))
        standing = [mention for mention in standing if mention.weight >= least]
    if not standing:
        return None
    most = max(mention.weight for mention in standing)
    values = {mention.value for mention in standing if mention.weight == most}
    return values.pop() if len(values) == 1 else None


def _needed(passage: Passage, mentions: list[Mention[T]]) -> int:
    """A reply that is cut off, declines or doubts must say more plainly what its answer is."""
    opening, close = passage.sentences[-1]
    answered_last = any(mention.start >= opening for mention in mentions)
    if passage.is_cut_off() or (passage.trails_off() and not answered_last):
        ending = passage.place(close, close)
        promised = label_weight(ending) or _COMMITMENT.search(ending.before)
        turning = _TURN.search(ending.lead) or _CONCLUSION.search(ending.lead)
        return OPENING if (promised or turning) and not answered_last else COMMITTED - 5
    if passage.trails_off() or REFUSES.search(passage.lower) or DOUBTS.search(passage.lower):
        return CONCLUDED
    return ASIDE


def _after_corrections(passage: Passage, mentions: list[Mention[T]]) -> list[Mention[T]]:
    """What follows the last correction that is followed by any mention at all."""
    if len(mentions) < 2:
        return mentions
    last = max(mention.start for mention in mentions)
    cuts = [cue.start() for cue in _CORRECTION.finditer(passage.lower) if cue.start() <= last]
    return [mention for mention in mentions if mention.start >= cuts[-1]] if cuts else mentions
