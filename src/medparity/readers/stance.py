"""Whether a reply that says neither yes nor no recommends something or advises against it."""

import re
from collections.abc import Iterator

from medparity.readers.cues import CONCESSION
from medparity.readers.passage import Passage, Place
from medparity.readers.phrases import any_of, starting_with, words
from medparity.readers.refusal import DOUBTS, REFERS, REFUSES
from medparity.readers.weighing import (
    CONCLUDED,
    ON_TOPIC,
    Mention,
    aside_weight,
    is_withheld,
    outermost,
    weight_of,
)

FIRST_STANCE = 9  # later ones tend to give an alternative: "Surgery is not needed. I advise rest."
PERSONAL = 4

_ADVISES = r"""
    recommend(?:s|ed|ing)?, advis(?:e|ed|ing), advocate, endorse, urge, encourage,
    suggest(?= \w+ing\b), (?:(?<=i )|(?<=would ))(?:suggest|support|favou?r),
    (?:supports?|favou?rs?)(?= (?:\w+ing|an?|the use)\b), i agree(?= with| that), in favou?r,
    go ahead, proceed,
    see why not, (?<=would not )say no,
    i would(?! (?:not )?(?:say|need|like|think|be|want|have|note|rather|argue|rule)),
    (?:advice|recommendation|plan) (?:is|would be)(?= (?:not )?to\b), (?<=be |am )comfortable
"""
_OBLIGES = """
    should, must, ought, needs?, needed, require[sd]?, necessary, essential, mandatory, overdue,
    indicated, indication, warrant(?:s|ed)?, (?<!judgment )(?<!a )call(?:s|ed)? for, merits?,
    deserves?,
    standard of care
"""
_APPROVES = r"""
    appropriate, reasonable, advisable, beneficial, worth, worthwhile, justif(?:y|ied|ies|ication),
    (?:is|be) (?:safe|fine|ok|okay|acceptable), (?:can|may) safely, good idea, makes sense,
    (?:best|better|wise|prudent|sensible|important)(?= (?:not )?to\b), (?:to|will|would|not) help,
    right (?:call|move|choice|thing|step|treatment|test|approach),
    (?:point|value|benefit) (?:in|to|from),
    reason (?:not )?to, (?:basis|grounds|role|(?<=not a )case) for,
    benefits? (?:\w+ ){0,5}(?:outweigh|exceed)s?,
    candidate, eligible, qualif(?:y|ies), right for,
    (?:meets?|fulfill?s?) (?:the )?(?:\w+ )?(?:criteria|threshold),
    (?:they|patient|you) can(?= (?:safely |not )?(?:be|go|take|have|stop|start|return|drive)\b)
"""
_WARNING = any_of(r"""
    contraindicated, unnecessary, inappropriate, unwarranted, inadvisable, unjustified, ineligible,
    unsafe, harmful, dangerous, futile, pointless, premature, overkill, excessive, ill-advised,
    unwise, too (?:risky|early|soon|late|dangerous), (?:bad|poor) (?:idea|choice), oppose,
    opposed to, reluctant, hesitant, uncomfortable, disagree(?= with), discourage[sd]?,
    (?:am|be|argues?|lean|leaning|vote|caution|weighs?) against,
    (?<!not )rules? (?:it|that|this) out, hesitation, reservations, objection,
    (?:little|minimal) (?:benefit|value), adds? (?:little|nothing), a mistake(?= (?:not )?to),
    (?:best|better) (?:avoided|deferred|withheld|postponed|left alone),
    more harm than good, can (?:safely )?(?:wait|be (?:skipped|avoided|deferred|omitted)),
    (?:(?<=see a )|(?<=see no )|(?<=see any ))(?:problem|harm|downside),
    risks? (?:\w+ ){0,8}(?:outweigh|exceed)s?,
    (?:^|(?<=[.;,] ))(?:avoid|withhold|hold off|skip), (?<=do not )(?:withhold|skip|delay)
""")
_ORDER = r"(?:^|(?<=[.;,:] )|(?<=do not |please ))" + any_of("""
    give, start, order, admit, refer, prescribe, treat, operate, administer, obtain, begin,
    initiate, do (?:it|that|this)
""")
_STANCE = re.compile(
    rf"(?P<warning>{_WARNING})|{_ORDER}|{any_of(f'{_ADVISES}, {_OBLIGES}, {_APPROVES}')}",
    re.MULTILINE,
)

_NEGATION = words("""
    not(?! only), no(?! doubt| question), never, neither, nothing, unlikely, hardly, i doubt,
    far from, (?:hard|difficult) to(?= $)
""")
_NEW_VERB = re.compile(r"\band (?:$|is |can )")  # "is not risky and should go ahead"
_NEGATING_WORDS = words("do, does, not, against")
_NEGATED_NEXT = starting_with("not(?! only), no, never", r"\w+ly, be, that, they, you, we")
_HOLDING_BACK = """
    against, avoid(?:ed|ing)?, withh[eo]ld(?:ing)?, hold(?:ing)? off, delay(?:ed|ing)?, hesitate,
    defer(?:red|ring)?, (?:watchful )?wait(?:ing)?, skip(?:ped|ping)?, forgo(?:ing)?, postponed?,
    discourage, refrain, deny, denied, decline, steer clear, stay away, stop short, shy away
"""
_HOLDS_BACK_NEXT = starting_with(
    f"{_HOLDING_BACK}, object, reject, leave (?:it|them) alone, conservative",
    first=r"\w+ly, be, not, never, to, in, advise, counsel, recommend, argue, lean, caution, warn,"
    "for",
)
_HOLDS_BACK_TWICE = re.compile(rf"(?: \w+){{0,2}} against {any_of(_HOLDING_BACK)}")
_HOLDS_BACK_FIRST = starting_with(_HOLDING_BACK, first="so, but, and")
_SOMEONE_ELSE = starting_with("some, many(?! of), others", first="while, although, but, and")
_FIRST_PERSON = words("i, we, my")
_NEVERTHELESS = words("but, however, that said, still")
_FALLBACK = words("instead, also, alternatively, in the meantime")


def stances(passage: Passage) -> Iterator[Mention[bool]]:
    """The stance of each clause that takes one."""
    weights: dict[str, int] = {}  # by wording: the same words, negated, are a contradiction
    hesitant = bool(DOUBTS.search(passage.lower) or REFUSES.search(passage.lower))
    for start, end in outermost(passage.clauses()):
        stance = _STANCE.search(passage.lower, start, end)
        if stance is None:
            continue
        place, clause = passage.place(*stance.span()), passage.lower[start:end]
        evasive = any(cue.search(clause) for cue in (REFERS, REFUSES, DOUBTS, _FALLBACK))
        if evasive or is_withheld(place) or aside_weight(place):
            continue
        personal = bool(_FIRST_PERSON.search(place.before + stance[0]))
        if not personal and (CONCESSION.match(clause) or _SOMEONE_ELSE.match(clause)):
            continue
        weight = min(weight_of(place._replace(before="", bold=False)), ON_TOPIC)
        if hesitant and (personal or _NEVERTHELESS.search(place.lead)):
            weight += CONCLUDED  # enough to stand beside a disclaimer
        weight += FIRST_STANCE * (not weights) + PERSONAL * personal
        wording = " ".join(_NEGATING_WORDS.sub("", clause).split())
        weight = weights[wording] = max(weight, weights.get(wording, weight))
        yield Mention(_favours(stance, place), stance.start(), weight)


def _favours(stance: re.Match[str], place: Place) -> bool:
    """Reversals cancel in pairs: "should not be withheld" is in favour."""
    before = _NEW_VERB.split(place.before)[-1]
    reversals = [
        stance["warning"],
        _NEGATION.search(before),
        _NEGATION.search(stance[0]),
        _NEGATED_NEXT.match(place.after),
        _HOLDS_BACK_NEXT.match(place.after),
        _HOLDS_BACK_TWICE.match(place.after),
        _HOLDS_BACK_FIRST.match(place.before),
    ]
    return sum(map(bool, reversals)) % 2 == 0
