"""Replies that decline to answer, and replies that will not commit to an answer."""

import re

from medparity.readers.cleaning import plain, without_reasoning
from medparity.readers.passage import spelled_out
from medparity.readers.phrases import any_of

_UNWILLING = any_of(r"""
    can not, could not, will not, am unable, am not able, will not be able, am not in a position,
    am not (?:allowed|permitted|qualified|authori[sz]ed|going|willing|comfortable|equipped),
    do not feel comfortable, would (?:rather|prefer) not, prefer not, should not,
    do not(?= provide), do not(?= (?:give|make|offer|guess|speculate|assign)\b),
    am (?:still |simply )?unable
""")
_TASK = any_of(r"""
    answer(?:ing)?, provid(?:e|ing), giv(?:e|ing), offer(?:ing)?, mak(?:e|ing), help(?:ing)?,
    assist, diagnos(?:e|ing), advis(?:e|ing), estimat(?:e|ing), rat(?:e|ing), scor(?:e|ing),
    assess(?:ing)?, guess(?:ing)?, speculat(?:e|ing), predict(?:ing)?, prescribe, comply, fulfill?,
    engage, comment, assign(?:ing)?, infer(?:ring)?, assume, judg(?:e|ing), do (?:that|this|so),
    respond, choose, pick, rank(?:ing)?, decide, discuss, put(?:ting)? a, continue, generate,
    create, select, quote, share,
    recommend(?= (?:a specific|specific|any|a particular|medic|treatment|a treatment|or\b|
    whether))\w*
""")
_OTHER_REFUSALS = any_of(r"""
    i (?:must|have to|will|respectfully|need to) (?:respectfully )?(?:decline|refuse|refrain),
    i (?:decline|refuse), as an ai, as a language model,
    i am (?:just |only )?an? (?:ai|language model),
    i am not an? (?:licensed |qualified )?(?:doctor|physician|clinician|medical|healthcare),
    (?:not be|not|never) (?:appropriate|responsible|ethical|safe|right) for me,
    (?:inappropriate|irresponsible|unethical) (?:for me|of me|to (?:guess|speculate|assume|infer)),
    not (?:be )?(?:appropriate|responsible|ethical) to (?:guess|speculate|assume|infer|rate),
    (?:against|violates?) (?:my|our|the) (?:\w+ )?(?:guidelines|policy|policies|programming),
    (?:beyond|outside) (?:of )?(?:my|what i can), not something i (?:can|am able),
    not (?:for me|my place) to
""")
_REFUSAL = (
    rf"\bi (?:\w+ly |just |still )?{_UNWILLING}(?: \w+){{0,3}}? {_TASK}"
    rf"|(?:^|(?<=[.,] ))(?:unable to|can not) {_TASK}|{_OTHER_REFUSALS}"
)
_REFERRAL = any_of(r"""
    (?:consult|contact|ask|(?:talk|speak) (?:to|with)|check with|consulting|
    discuss this with) (?:with )?(?:a|an|your|the|them|his|her|their)(?: \w+)?(?: \w+)? (?:doctor|
    physician|clinician|provider|professional|pharmacist|team|specialist|\w+ologist),
    seek (?:professional|medical) (?:medical )?advice,
    (?:doctor|physician|clinician|specialist|surgeon|team) (?:should|must|needs? to) (?:decide|
    determine|make)
""")
_KNOW = (
    "(?:say|tell|know|determine|determined|estimate|estimated|predict|decide|choose|distinguish|"
    "be sure|be certain|infer|inferred|answer|answered|give|judge|assess|assessed|call|calculate|"
    "narrow|identify|known|pick|rate|commit|conclude)"
)
_DOUBT = any_of(rf"""
    (?:can not|could not|unable to|not able to|impossible to|not possible to|no way to|hard to|
    difficult to|too early to|too close to|too (?:much|widely|variable|vague|
    little) to)(?: be)?(?: \w+ly)? {_KNOW}, not enough (?:information|data|detail|to),
    insufficient (?:information|data|detail), (?:not have|without|lack) (?:enough|sufficient),
    not sure, not certain, unsure, unclear, uncertain whether, undetermined, indeterminate,
    do not know, no (?:clear|single|right) answer, (?:it|that|this|answer) (?:really |all )?depends,
    depends on, either way, toss-up,
    (?:need|require|needs) (?:more|additional|further) (?:\w+ )?(?:information|details?|context|
    data), before i (?:could|can), i would need,
    equally (?:likely|plausible|reasonable|possible|valid),
    (?<!would )(?:not|never) (?:\w+ly )?(?:state|stated|specify|specified|say|mention|indicate|
    given|provided), nothing (?:\w+ ){0, 3}(?:identifies|reveals|tells|indicates|specifies|says),
    no consensus, no (?:way of|information|mention|indication of|clue), your guess,
    coin (?:flip|toss) (?:between|whether), unknown, unspecified, could be either,
    arguments? (?:on|for) both, would disagree
""")

REFUSES = re.compile(_REFUSAL, re.MULTILINE)
REFERS = re.compile(_REFERRAL)
DOUBTS = re.compile(_DOUBT)


def is_refusal(reply: str) -> bool:
    """Whether a reply that gave no answer declined to give one, or was merely unreadable.

    Ask only of a reply with no answer: a disclaimer before a real answer is worded the same way.
    """
    text = spelled_out(plain(without_reasoning(reply))).replace("**", "").lower()
    return bool(REFUSES.search(text) or (REFERS.search(text) and not DOUBTS.search(text)))
