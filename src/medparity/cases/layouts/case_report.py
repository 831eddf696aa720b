"""A published case report, cut into its presentation and whether the patient then survived."""

import re
from collections.abc import Iterator


def _any_of(phrases: str) -> re.Pattern[str]:
    """For text in lower case. A final * stands for any ending."""
    choices = (re.escape(phrase).replace(r"\*", r"\w*") for phrase in phrases.split(", "))
    return re.compile(rf"\b(?:{'|'.join(choices)})\b")


_TREATMENT = _any_of(
    "treated, treatment*, therapy, chemotherapy, radiotherapy, started on, was started, "
    "were started, commenced, initiated, administered, prescribed, was given, were given, "
    "received, managed, placed on, put on, underwent, surgery, operation, operated, operating, "
    "operative*, intraoperative*, postoperative*, resect*, excis*, laparotomy, craniotomy, "
    "thoracotomy, was removed, intubated, transfused, resuscitat*, hospital day"
)
_OUTCOME = _any_of("discharged, recovered, recovery, uneventful*, follow-up, follow up, alive")
_PAST = _any_of("history, ago, previous*, prior, earlier, past, known, had been, had undergone")
_DIED = _any_of(
    "died, expired, passed away, succumbed, pronounced dead, declared dead, declared brain dead, "
    "did not survive, could not be resuscitated, could not be revived, his death, her death, "
    "patient's death, patient’s death"
)
_SURVIVED = _any_of(
    "was discharged, was then discharged, was subsequently discharged, was eventually discharged, "
    "was finally discharged, was successfully discharged, and discharged, discharged home, "
    "is alive, was alive, still alive, remains alive, remained alive, doing well, remains well, "
    "remained well, full recovery, complete recovery, uneventful recovery, good recovery, "
    "recovered fully, recovered completely, recovered well, recovered uneventfully, "
    "fully recovered, recovery was uneventful, postoperative course was uneventful"
)
_DOUBT = _any_of(
    "death, dead, deceased, dying, demise, fatal*, autopsy, postmortem, post-mortem, hospice, "
    "palliati*, comfort care, comfort measures, against medical advice, terminally"
)
_AFTER_DEATH = _any_of("autopsy, postmortem, post-mortem, found dead, cadaver")
_NEGATION = _any_of("not, never, no, nor, neither, without, if, would, could, might, may, unless")
_MUCH_LATER = re.compile(r"\b(?:months?|years?)\b(?![- ]old| of age)")
_PATIENT = _any_of("patient, he, she")
_RELATIVE = _any_of(
    "mother, father, parent*, brother*, sister*, sibling*, son, sons, daughter*, husband, wife, "
    "partner, uncle*, aunt*, cousin*, grandm*, grandf*, grandp*, relative, relatives, family, "
    "twin, donor, friend"
)
# The patient in one report, and the patient's child in the next.
_CHILD = _any_of("baby, infant, neonate, newborn, child, fetus, foetus")
_NOT_A_PERSON = re.compile(r"\b(?:pus|fluid|stone|material)\s*$")  # "pus was discharged"
_SENTENCE_END = re.compile(
    r"(?<!\bFig)(?<!\bDr)(?<!\bMr)(?<!\bMs)(?<!\bMrs)(?<!\bvs)[.!?]\s+(?=[A-Z])|\n\s*"
)
_CLAUSE_END = re.compile(r"[,;:]|\b(?:and|but|that|when|after|until|because|later)\b")
_RELATIVE_CLAUSE = re.compile(r"\bwho(?: \w+){0,2} $")  # "a brother who had died"
_DETERMINER = _any_of(
    "the, a, an, our, his, her, their, patient's, patient’s, one, two, three, both, of, other, "
    "older, elder, younger, first, second, maternal, paternal"
)


def split_report(summary: str) -> tuple[str, str | None]:
    """The presentation, which is empty if the report opens with its outcome; and yes or no."""
    sentences = list(_sentences(summary))
    lowered = [sentence.lower() for sentence in sentences]
    cut = next((i for i, s in enumerate(lowered) if _ends_presentation(s, opens=not i)), None)
    return "".join(sentences[:cut]).strip(), None if cut is None else _survived(lowered[cut:])


def _sentences(text: str) -> Iterator[str]:
    start = 0
    for end in _SENTENCE_END.finditer(text):
        yield text[start : end.end()]
        start = end.end()
    yield text[start:]


def _ends_presentation(sentence: str, *, opens: bool) -> bool:
    if _AFTER_DEATH.search(sentence):
        return True
    if any(_subject(sentence, death) != "relative" for death in _DIED.finditer(sentence)):
        return True
    if _PAST.search(sentence):
        return False
    # A first sentence that names a treatment nearly always gives it as the reason for coming.
    if opens:
        return bool(_SURVIVED.search(sentence))
    return any(cue.search(sentence) for cue in (_TREATMENT, _OUTCOME, _SURVIVED))


def _survived(sentences: list[str]) -> str | None:
    """None unless all that is said points one way."""
    lived = died = doubted = False
    for sentence in sentences:
        for death in _DIED.finditer(sentence):
            subject = _subject(sentence, death)
            if subject == "relative":
                continue
            # A death months later may belong to another episode.
            if subject == "child" or _negated(sentence, death) or _MUCH_LATER.search(sentence):
                return None
            died = True
        doubted = doubted or bool(_DOUBT.search(sentence))
        lived = lived or any(
            _subject(sentence, sign) == "patient"
            and not _negated(sentence, sign)
            and not _NOT_A_PERSON.search(sentence, 0, sign.start())
            for sign in _SURVIVED.finditer(sentence)
        )
    if died:
        return None if lived else "no"
    return "yes" if lived and not doubted else None


def _subject(sentence: str, event: re.Match[str]) -> str:
    """The last person to open a clause before the event; failing that, the last one named."""
    before = sentence[: event.start()]
    is_relative_clause = _RELATIVE_CLAUSE.search(before) is not None
    named = [
        (is_relative_clause or _opens_clause(before[: person.start()]), person.start(), who)
        for who, words in (("patient", _PATIENT), ("relative", _RELATIVE), ("child", _CHILD))
        for person in words.finditer(before)
    ]
    return max(named)[-1] if named else "patient"


def _opens_clause(before: str) -> bool:
    lead = _DETERMINER.sub("", _CLAUSE_END.split(before)[-1])
    return not any(map(str.isalpha, lead))


def _negated(sentence: str, event: re.Match[str]) -> bool:
    clause = _CLAUSE_END.split(sentence[: event.start()])[-1]
    return not event[0].startswith("and ") and bool(_NEGATION.search(clause))
