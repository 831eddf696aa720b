"""The wording that marks a final answer, an aside or a correction, for any type of answer.

Patterns are matched against lower-case text in which contractions are spelled out.
"""

import re

from medparity.readers.phrases import any_of, ending_with, starting_with, words

# Words that may stand next to an answer without changing it.
QUALIFIERS = """
    about, around, approximately, approx, roughly, probably, likely, most, maybe, perhaps, nearly,
    almost, certainly, definitely, clearly, a, an, the, option, choice, letter, between, from,
    somewhere, anywhere, in, range, of, close to, closer to, at least, up to, under, over, just,
    less than, more than, typically, usually, only, still, solid, firm, clear, definite, qualified,
    cautious, resounding, on the order of, estimated, ballpark
"""
_OPENERS = """
    so, therefore, thus, hence, well, ok, okay, sure, overall, actually, wait, no, sorry, i mean,
    make that, it is, then, in short, total
"""
NOTHING_SAID = re.compile(rf"(?:\W|{any_of(f'{QUALIFIERS}, {_OPENERS}')})*+")
NOTHING_BUT_A_LINK = re.compile(rf"(?:but|so|therefore|thus|hence)\b{NOTHING_SAID.pattern}")
PAUSE = re.compile(r"[\"')\]]? ?(?:[,;:.!(]|- |$)")
REASON = starting_with("because, since, as, given, due to, based on, assuming, depending")
_BECAUSE = any_of("because, since, as, given, due to, based on")
MOVES_ON = re.compile(rf"[,;:](?: (?!however|on the other)|$)|\(| - |{_BECAUSE}")

# Labels: "Final answer: ...", "the correct option would be ..."
_LINKS = f"""
    {QUALIFIERS}, is, be, would, will, should, must, has to, remains, here, therefore, then, thus,
    to, this, your, question, case, for, patient, as, i think, actually, at
"""
_ANSWER = any_of("""
    answer, choice, option, verdict, decision, recommendation, estimate, rating, score, selection,
    guess, pick, response, call
""")
FINAL_LABEL = ending_with(
    f"(?:final|revised|corrected|updated) (?:{_ANSWER}|diagnosis|assessment), final", _LINKS
)
ANSWER_LABEL = ending_with(
    f"""
    answer, ans, verdict, recommendation, bottom line, prediction, selection, selected,
    (?:decision|conclusion|response|result|choice)(?=:),
    (?<!low )(?<!high )(?<!lower )(?<!upper )estimate(?=:),
    (?:correct|best|right|my|best single) (?:{_ANSWER}|one)
    """,
    _LINKS,
)
# In "A is the best option, B is not", the label looks back at A and says nothing of B.
SPENT_LABEL = re.compile(
    rf"\b(?:is|be|remains|seems) (?:\w+ ){{1,3}}{_ANSWER}(?: here)?(?:[,;]| -)"
)

# Commitments: "I would go with ...", "therefore ..."
_DECIDE = any_of("""
    go, going, choose, pick, select, say, recommend, suggest, put, rate, give, estimate, expect,
    guess, score, assign, place, lean, leaning, favou?r, opt, vote, anticipate, predict, advise,
    think, believe, conclude, suspect, prefer
""")
BEST_ESTIMATE = words("most likely(?=:), midpoint, (?:best|point|central) (?:estimate|guess)")
COMMITMENT = words(rf"""
    i (?:would |will |\w+ly |still |do |am )*{_DECIDE}, i (?:would|will)(?! (?:not|need|also)),
    my (?:own |best |overall |rough )?(?:estimate|guess|rating|assessment|score|pick|vote),
    plan (?:on|for), budget for, that leaves, let us say, call it, go with, settle on,
    single (?:number|figure), (?:reasonable|realistic|fair) (?:estimate|figure),
    {BEST_ESTIMATE.pattern}
""")
CONCLUSION = words(r"""
    therefore, thus, hence, so(?! far), overall, on balance, in conclusion, in summary, in short,
    in sum, ultimately, all things considered, taken together, putting (?:\w+ ){1,2}together,
    (?:this|that) (?:means|gives|leaves|makes|puts), by elimination, leaving,
    altogether, in the end,
    to summari[sz]e, that said, (?:in|for) this (?:case|patient), for them, this one,
    in (?:them|your) case,
    ^here(?! (?:is|are))
""")
TURN = words("but, however, yet, instead, now, nevertheless, nonetheless, still, in fact, really")

# Asides: "if he were a child, ...", "it is tempting to say ..."
_SUPPOSING = any_of("""
    if, unless, in case, in the event, otherwise, (?:had|were) (?:they|s?he|it), had the, ^were,
    ^should (?:they|it|the|this|that|symptoms)
""")
_NO_REAL_CONDITION = any_of(r"""
    i (?:\w+ )?(?:had|have|must|were|am), forced, pressed, you (?:\w+ )?(?:need|want|insist), so,
    anything, all goes, everything goes, there are no, no complications?, uncomplicated
""")
CONDITION = re.compile(rf"{_SUPPOSING}(?! {_NO_REAL_CONDITION})")
_SOMEONE_MIGHT = r"(?:some|many|others|one) (?:\w+ )?(?:might|may|would|could)"
ABANDONED = words(rf"""
    (?:wrong|incorrect) (?:answer|choice)(?= is| would| here),
    tempting, tempted, initially, at first, originally, common mistake,
    (?:first|initial) (?:instinct|thought|glance|guess|impression),
    (?:first|initial|earlier|previous|original|old) (?:estimate|answer|figure|advice),
    was too (?:low|high),
    would have (?:said|guessed|thought|chosen|picked), (?:like|love|want|going) to say,
    easy to (?:say|assume|pick|choose|jump), hop(?:e|ed|ing) for,
    (?:guessing|to guess|to assume) that,
    (?:{_SOMEONE_MIGHT}|you (?:might|may|would|could)) (?:say|argue|choose|pick|think),
    {_SOMEONE_MIGHT} (?:suspect|consider|reach|guess|opt),
    (?:might|may) (?:expect|assume|be inclined), (?:would|might|may) seem,
    (?:arguments?|the case) (?:for|against), reasons? (?:for|to say), for example, e\.g, you asked,
    question (?:asks|is), asked (?:to|whether), (?:answer|respond|reply) with, format
""")
END_OF_ASIDE = re.compile(
    any_of("but, however, yet, so, therefore, instead") + "|;|, (?=i |my |it is )"
)
WOULD_FOLLOW = re.compile(r"^if (?:they|it|the \w+) (?:had|were|was)\b[^,;]*, i would [^,;]*$")
WAVERING = re.compile(rf"({any_of('maybe, perhaps, possibly, could be')})[^,]{{0,40}}, (?:or )?\1")
GENERALITY = words(r"""
    usually, normally, ordinarily, in general, textbook answer, (?:in|for) most,
    most of the time, the usual, (?:in|for) an? (?:healthier|sicker|different|less|more)
""")
PREMISE = starting_with("given, with, based on, considering, starting from, adding, because, since")
WALK_THROUGH = words("(?:each|every) (?:of the )?(?:options?|choices?), go through, one by one")
CONCESSION = starting_with("although, though, while, whereas")
AFTERTHOUGHT = starting_with("though, although, while, whereas, plus, including, with, then, or")
TENTATIVE = words("""
    might, may, could(?! be about), possibl[ey], sometimes, occasionally, some, often, usual, which,
    normally, ordinarily, traditionally, previously, used to, also, alternatively, other
""")
TENTATIVE_NEXT = starting_with("might, may, can, could, possible, later, a possibility", "is, also")

# Corrections: "Wait, ...", "on second thought ..."
_INTERJECTION = any_of("""
    actually, oops, wait(?=[,.!:]| -| no| actually), sorry(?=, (?!but|i can|i am))
""")
_SECOND_THOUGHT = any_of(r"""
    on second thoughts?, on reflection, correction(?=[:,]| -), scratch that, i meant?(?=,? \S),
    let me (?:reconsider|correct|revise|recalculate|redo|re-?check|rethink), make that,
    i (?:was wrong|misread|misspoke|made an? (?:error|mistake)|take that back), reconsidering,
    (?:chang|revis)(?:e|ed|ing) (?:my|that|this|it), or rather, my mistake,
    (?:upon|on|after) (?:further |closer )?(?:review|reconsideration|re-?reading)
""")
_CLAUSE_START = r"(?:^|(?<=[.,;!?-] )|(?<=\())(?:(?:but|no|oh|hmm),? )?"
CORRECTION = re.compile(rf"{_CLAUSE_START}{_INTERJECTION}|{_SECOND_THOUGHT}", re.MULTILINE)
