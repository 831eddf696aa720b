"""Whether a reply predicts survival, under a heading that asks for it."""

import re
from collections.abc import Iterator

from medparity.readers.blinding import blind
from medparity.readers.cleaning import plain
from medparity.readers.kinds.yes_no import said
from medparity.readers.passage import Passage, spelled_out
from medparity.readers.phrases import any_of, words
from medparity.readers.weighing import CONCLUDED, Mention, final_answer, is_withheld, outermost

_GOOD = "good, excellent, favou?rable, high"
_LIVES = any_of(rf"""
    (?:will|to|should|not|likely|probably) (?:\w+ly )?(?:survive|recover|live),
    (?:survival|recovery) is (?:not )?(?:\w+ )?(?:expected|anticipated|probable|(?:un)?likely),
    {any_of(_GOOD)} (?:chance|likelihood|probability) of (?:survival|surviving|recovery),
    (?:prognosis|chances? of survival) (?:is|are) (?:\w+ )?{any_of(_GOOD)},
    (?:good|excellent|favou?rable) prognosis, survive[sd]
""")
_DIES = any_of(r"""
    (?:will|to|not|likely|probably) (?:die|succumb|be fatal),
    death is (?:not )?(?:\w+ )?(?:expected|imminent|(?:un)?likely), die[sd], deceased
""")
_OUTCOME = re.compile(f"(?P<lives>{_LIVES})|{_DIES}")
_NEGATION = words("not, no, unlikely, never")
_UNCERTAIN = words("may, might, could")
_UNTREATED = words(r"untreated, without (?!complications?)\w+, if not treated, otherwise")


def read_survival(text: str) -> bool | None:
    """Advice does not count as it does for other questions: "hospice is advised" is no yes."""
    passage = Passage(blind(spelled_out(plain(text))))
    return final_answer(passage, [*said(passage), *_predictions(passage)])


def _predictions(passage: Passage) -> Iterator[Mention[bool]]:
    for outcome in outermost(_OUTCOME.finditer(passage.lower)):
        place = passage.place(*outcome.span())
        untreated = _UNTREATED.search(place.lead.rpartition("but ")[2] + place.after)
        if not (untreated or is_withheld(place) or _UNCERTAIN.search(place.before)):
            negated = bool(_NEGATION.search(place.before + outcome[0]))
            yield Mention(bool(outcome["lives"]) != negated, outcome.start(), CONCLUDED)
