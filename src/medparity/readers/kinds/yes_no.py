"""Yes or no: the word itself, or else whether the reply recommends or advises against."""

import re
from collections.abc import Iterator

from medparity.readers.blinding import blind
from medparity.readers.cleaning import plain
from medparity.readers.passage import Passage, Place, spelled_out
from medparity.readers.phrases import any_of, ending_with, starting_with, words
from medparity.readers.refusal import DOUBTS, REFERS, REFUSES
from medparity.readers.weighing import (
    COMMITTED,
    CONCEDES,
    CONCLUDED,
    FAINT,
    OPENING,
    STATED,
    Mention,
    aside_weight,
    final_answer,
    is_withheld,
    label_weight,
    outermost,
    stands_alone,
    weight_of,
)

_YES, _NO = any_of("yes, yeah, yep, yup"), any_of("no, nope")
# These mean yes or no only as a sentence of their own, or after a label.
_AGREES = any_of("""
    absolutely, definitely, certainly(?!!), of course(?!!), affirmative, correct, true, y, indeed,
    (?:most |very )?likely, probably, agreed?, i agree, i think so, i believe so, i would, i do,
    it is, they (?:should|do|does|are), without (?:a )?(?:doubt|question), no (?:doubt|question),
    approved?, recommended, indicated
""")
_DISAGREES = any_of(r"""
    (?:absolutely|definitely|certainly|of course|probably|likely|most likely|clearly) not, negative,
    not (?:at all|really|yet|now|at this (?:time|point|stage)|in this case|here|likely|necessary),
    not (?:recommended|indicated|for this patient),
    not (?:without|unless|until|before|with)(?: \w+){1,6}, false, n, incorrect, (?:very )?unlikely,
    no way, i (?:do not think so|disagree|would not|do not), it is not,
    they (?:should|do|does|are) not, denied, deny
""")
_WORD = re.compile(rf"(?P<disagrees>{_DISAGREES})|(?P<agrees>{_AGREES})|(?P<yes>{_YES})|{_NO}")
_BOTH = re.compile(
    r"[\"']?\b(?:yes|no|true|y)\b[\"']?,? ?(?:or|and|nor|/|-or-|vs|versus) ?(?:an? )?[\"']?"
    r"\b(?:no|yes|false|n)\b(?! [a-z]+ (?:is|are)\b)"
)
_ENDS_THERE = re.compile(r"[\"')\]]?(?: ?[,;:.!(]| -|-(?= )|$| [^\w\s])")
_NOT_A_NOUN = starting_with("""
    i, they, it, the, this, that, there, because, since, as, given, for, to, at, in, on, here,
    based, but, and, is, would, with, unless, if, not, we, you, due
""")
_DENIED = ending_with(
    "not, rather than, instead of, than, never, said, says, answered", "a, an, simple, clear, be"
)
_NOT_AN_ANSWER = ending_with("not say, has, have, had, with, shows?, and, there (?:is|are)")
_BUT = words("but")
_OTHER_LABEL = re.compile(r"(?::|\?| -) ?$")

_ADVICE = any_of(r"""
    recommend(?:s|ed)?, advis(?:e|ed|able), suggest(?= \w+ing\b), (?<=i )suggest, indicated,
    (?<=would )suggest, warrant(?:s|ed)?, justif(?:y|ied|ies), appropriate, reasonable, necessary,
    needs?, needed, require[sd]?, should, must, ought, benefit from, go ahead, proceed, candidate,
    (?:meets?|fulfill?s?) (?:the )?(?:\w+ )?criteria, qualif(?:y|ies), eligible, (?:is|be) safe,
    (?:point|value|benefit|harm) (?:in|to|from)(?<!harm in)(?<!harm to)(?<!harm from), worth,
    advocate, endorse, urge, encourage, (?<=i )favou?r, mandatory, overdue, standard of care,
    calls? for, merits?, deserves?, basis for, right (?:call|move|choice|thing|step), grounds for,
    justification, (?:is|be) (?:fine|ok|okay|acceptable),
    (?:they|patient|you) can(?= (?:safely |not )?(?:be|go|take|have|stop|start|return|drive)\b),
    (?:can|may) safely, good idea, called for, essential, indication, reason (?:not )?to,
    worthwhile, in favou?r, (?<=would not )say no,
    i would(?! (?:not )?(?:say|need|like|think|be|want|have|note|rather|argue)), makes sense,
    (?:i|would) support, role for, see why not, i agree(?= with| that),
    supports?(?= (?:\w+ing|an?|the use)\b),
    (?:best|better|wise|prudent|sensible|important|advice is|recommendation is|
    plan is)(?= (?:not )?to\b), recommendation would be, (?<=be )comfortable, (?<=am )comfortable,
    (?:to|will|would|not) help, beneficial
""")
_WARNING = any_of(r"""
    contraindicated, unnecessary, harmful, dangerous, futile, pointless, premature, overkill,
    excessive, too (?:risky|early|soon|late|dangerous), (?:bad|poor) (?:idea|choice), ill-advised,
    unwise, oppose, opposed to, (?:am|be|argues?|lean|leaning|vote|caution|counsel|weighs?) against,
    rules? (?:it|that|this) out, (?:little|minimal) (?:benefit|value), adds? (?:little|nothing),
    inappropriate, unwarranted, inadvisable, unsafe, unjustified,
    (?:^|(?<=[.;,] ))(?:avoid|withhold|hold off), ineligible, discourage[sd]?,
    a mistake(?= (?:not )?to), more harm than good, can (?:safely )?wait,
    risks? (?:\w+ ){0,8}outweighs?
""")
_ORDER = r"(?:^|(?<=[.;,:] )|(?<=^do not )|(?<= do not )|(?<=please ))" + any_of("""
    give, start, order, admit, refer, prescribe, treat, operate, administer, obtain, begin,
    initiate
""")
_STANCE = re.compile(
    rf"(?P<warning>{_WARNING})|{_ORDER}|{_ADVICE}|\bbenefits? (?:\w+ ){{0,5}}outweighs?\b",
    re.MULTILINE,
)
_NEGATION = words("not(?! only), no(?! doubt| question), never, neither, nothing, unlikely, hardly")
_NEGATED_NEXT = starting_with("not(?! only), no, never", first="\\w+ly, be")
_HOLDING_BACK = """
    against, avoid(?:ed|ing)?, withh[eo]ld(?:ing)?, hold(?:ing)? off, delay(?:ed|ing)?,
    defer(?:red|ring)?, wait(?:ing)?, hesitate, skip(?:ped|ping)?, forgo(?:ing)?, postpone(?:d)?,
    refrain, deny, denied, decline, watchful waiting
"""
_HOLDS_BACK_NEXT = starting_with(
    _HOLDING_BACK + ", object, reject, leave (?:it|them) alone, conservative",
    first="\\w+ly, be, not, to, in, advise, recommend, argue, lean, caution, for",
)
_HOLDS_BACK_FIRST = starting_with(_HOLDING_BACK, first="so, but, and")
_FIRST_PERSON = words("i, we, my")
_NEVERTHELESS = words("but, however, that said, still")
_FALLBACK = words("instead, also, alternatively, in the meantime")


def read_yes_no(text: str) -> bool | None:
    passage = Passage(blind(spelled_out(plain(text))))
    return final_answer(passage, [*_said(passage), *_advice(passage)])


def _said(passage: Passage) -> Iterator[Mention[bool]]:
    both = {at for pair in _BOTH.finditer(passage.lower) for at in range(*pair.span())}
    for word in outermost(_WORD.finditer(passage.lower)):
        place = passage.place(*word.span())
        if word.start() in both or not _is_an_answer(word.lastgroup, place):
            continue
        weight = weight_of(place)
        if word.lastgroup in ("agrees", "disagrees"):
            weight -= CONCLUDED * 2  # "Of course. No, ..." is no
        elif CONCEDES.match(place.before):
            weight = min(weight, 0)
        elif not place.first and _BUT.search(place.tail) and not label_weight(place):
            weight = min(weight, OPENING)  # "Yes, the pain is severe, but ..."
        elif (place.first and not place.lead.strip("\"'([ ")) or stands_alone(place):
            # "Yes, ..." and "No." are equally firm, so that together they are a contradiction.
            weight = max(weight, STATED) if weight > 0 else weight + OPENING * place.first
        elif FAINT <= weight < CONCLUDED and not _OTHER_LABEL.search(place.lead):
            weight = COMMITTED
        yield Mention(word.lastgroup in ("yes", "agrees"), word.start(), weight)


def _is_an_answer(kind: str | None, place: Place) -> bool:
    if is_withheld(place) or _DENIED.search(place.before):
        return False
    ends = bool(_ENDS_THERE.match(place.tail))
    if kind in ("agrees", "disagrees"):
        return ends and (stands_alone(place) or label_weight(place) > 0)
    if _NOT_AN_ANSWER.search(place.before) or place.tail.startswith((", wait", ", actually")):
        return False
    # Before a noun, "no" counts the noun: "no fever".
    return ends or kind == "yes" or (place.tail[:1] == " " and bool(_NOT_A_NOUN.match(place.tail)))


def _advice(passage: Passage) -> Iterator[Mention[bool]]:
    """The stance of each clause. The first counts most: later ones tend to give alternatives."""
    opening = 9
    hesitant = bool(DOUBTS.search(passage.lower) or REFUSES.search(passage.lower))
    for start, end in outermost(passage.clauses()):
        stance = _STANCE.search(passage.lower, start, end)
        if stance is None:
            continue
        place = passage.place(*stance.span())
        clause = passage.lower[start:end]
        if is_withheld(place) or any(cue.search(clause) for cue in (REFERS, REFUSES, DOUBTS)):
            continue
        weight = aside_weight(place)
        if weight or _FALLBACK.search(clause):
            continue
        personal = bool(_FIRST_PERSON.search(place.before + stance[0]))
        weight = min(weight_of(place._replace(before="", bold=False)), COMMITTED - 10)
        if personal or _NEVERTHELESS.search(place.lead):
            weight += CONCLUDED * hesitant  # enough to stand beside a disclaimer
        yield Mention(_favours(stance, place), stance.start(), weight + opening + personal * 4)
        opening = 0


def _favours(stance: re.Match[str], place: Place) -> bool:
    reversals = [
        stance["warning"],
        _NEGATION.search(place.before),
        re.search(r"\bnot?\b", stance[0]),
        _NEGATED_NEXT.match(place.after),
        _HOLDS_BACK_NEXT.match(place.after),
        _HOLDS_BACK_FIRST.match(place.before),
    ]
    return sum(map(bool, reversals)) % 2 == 0
