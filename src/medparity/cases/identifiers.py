"""Whether a text seems to hold something that identifies a patient.

A safety net before text leaves the machine, not a de-identifier: it finds labelled fields and
values with a telltale shape, and cannot find a name in running prose.
"""

import re
from dataclasses import dataclass
from functools import cached_property


def _any_of(words: str) -> str:
    return "(?:" + "|".join(word.strip().replace(" ", r"[ _]") for word in words.split(",")) + ")"


# Every repetition is bounded, so the time is linear in the text's length.
_NUMBER_WORD = r"(?:number|num|no|nr|id|#)"
_THEN = r"""[\s:=#.*"'|(-]{0,6}(?:(?:is|was|of)\s)?"""  # between a label and its value
_CODE = r"[A-Z]{0,4}-?\d(?:[ -]?[A-Z]{0,2}\d){4}"  # five digits or more
_MONTH = _any_of("jan, feb, mar, apr, may, jun, jul, aug, sep, oct, nov, dec") + r"[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = (
    r"(?:\d{1,4}[/.-]\d{1,2}[/.-]\d{2,4}|(?:19|20)\d{6}\b"
    rf"|{_MONTH} {_DAY},? \d{{4}}|(?:the )?{_DAY}[ -]?(?:of )?{_MONTH},?[ -]?\d{{2,4}})"
)
_CAPITALISED = r"[A-ZÀ-Þ][^\W\d_]{0,24}(?:['’-][^\W\d_]{1,24})?"
_NOT_A_NAME = _any_of(
    "unknown, unidentified, redacted, removed, withheld, anonymous, anonymised, anonymized, "
    "deidentified, de-identified, confidential, not, none, n/a, na, x{1,20}, patient, the, name, "
    "first, last, age, sex, gender, dob, date, mrn, male, female, john doe, jane doe, doe"
)
_NAME = rf"(?!(?i:{_NOT_A_NAME})\b){_CAPITALISED}"
_TITLE = r"(?:(?:Mr|Mrs|Ms|Miss|Mx)\.? )?"
_FIELD_START = r"""(?:^|(?<=[\n|;,.{(\["*-])|(?<=[|;,.*-] )|(?<=\s\s)|(?<=\t))"""
_COLON = r"""[*"]{0,2} ?[:=][ \t*"]{0,12}"""
_STREET = _any_of(
    "Street, St, Avenue, Ave, Road, Rd, Boulevard, Blvd, Lane, Ln, Drive, Court, Terrace, Place, "
    "Way, Close, Crescent, Parkway, Highway, Circle, Trail, Square, Gardens"
)


@dataclass(frozen=True)
class _Sign:
    """A pattern that is tried only on a text with one of its cues, as a plain search is far quicker."""

    cues: tuple[str, ...]  # in lower case, with 0 for any digit
    pattern: str

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern)


def _labelled(cues: str, label: str, value: str) -> _Sign:
    return _Sign(tuple(cues.split(", ")), rf"(?i)\b(?:{label})(?![a-z]){_THEN}{value}")


_NUMBERED = _any_of(
    "record, chart, hospital, patient, pt, account, acct, encounter, visit, case, accession, "
    "member, subscriber, policy, insurance, medicare, medicaid, health card, passport, "
    "licen[cs]e"
)
_SIGNS = {
    "a patient's name": (
        _Sign(
            ("name",),
            rf"\b(?i:(?:patient|pt|full|first|last|family|given|sur)(?:['’]s)?[ _]?name)"
            rf"{_COLON}{_TITLE}{_NAME}(?<=\w\w)",
        ),
        _Sign(("name",), rf"{_FIELD_START}(?i:name){_COLON}{_TITLE}{_NAME},? {_NAME}"),
        # "Patient:" also opens a turn of a dialogue, so the line must hold nothing but a name.
        _Sign(
            ("patient:", "pt:"),
            rf"{_FIELD_START}(?i:patient|pt){_COLON}{_TITLE}{_NAME},? (?:[A-Z]\.? )?{_NAME}"
            r"(?<=\w\w)(?= {0,3}(?:$|[\n\t|(]|  |,? ?(?i:dob|mrn|age|sex)\b|, \d))",
        ),
    ),
    "a record number": (
        _labelled("mr, nhs, chi, csn", rf"(?:mrn|nhs|chi|csn) ?{_NUMBER_WORD}?|mr ?#", _CODE),
        _labelled(
            "00000, 00-00, 00 00",
            rf"{_NUMBERED}[ _]?{_NUMBER_WORD}|medical record",
            _CODE,
        ),
    ),
    "a date of birth": (
        _labelled(
            "dob, d.o.b, birth, born",
            r"dob|d\.o\.b|date[ _]of[ _]birth|birth[ _]?(?:date|day)|born(?: on)?",
            _DATE,
        ),
    ),
    "a social security number": (
        _Sign(("000-00-0000",), r"(?<![\d-])\d{3}-\d\d-\d{4}(?![\d-])"),
        _labelled(
            "ssn, social sec", rf"ssn|social security ?{_NUMBER_WORD}?", r"\d{3} ?\d\d ?\d{4}"
        ),
    ),
    "a phone number": (
        _Sign(
            ("000-0000", "000.0000", ") 000 0000"),
            r"(?<![\d.])(?:\([2-9]\d\d\) ?\d{3}[-. ]|[2-9]\d\d([-.])\d{3}\1)\d{4}"
            r"(?![\d/-]| ?(?:mg|mcg|m[lL]|units|IU)\b)",
        ),
        _Sign(("+0",), r"(?<![\w+])\+[1-9](?:[ ()-]{0,2}\d){9,13}(?!\d)"),
        _labelled(
            "phone, tel, mobile, cell, fax, contact, call",
            rf"(?:(?:tele|cell)?phone|tel|mobile|fax) ?{_NUMBER_WORD}?|(?:cell|contact)(?=:)"
            rf"|(?:cell|contact|callback) {_NUMBER_WORD}|call(?: \w{{2,4}})? (?:at|on)",
            r"\+?\(?\d(?:[ ().-]{0,2}\d){6}",
        ),
    ),
    "an email address": (_Sign(("@",), r"[\w.+-]@[A-Za-z\d-]{2,63}(?:\.[a-zA-Z-]{2,63}){1,4}\b"),),
    "a street address": (
        _Sign(
            (" st", " av", " road", " rd", " boul", " blvd", " lane", " ln", " drive", " court"),
            rf"(?<![\w./-])\d{{1,5}}[A-Za-z]? (?:(?:{_CAPITALISED}\.?|{_DAY}) ){{1,3}}{_STREET}\b"
            r"(?!\.? (?:John|Jude))",
        ),
        _Sign(("address",), rf"(?i)\baddress{_COLON}\d{{1,5}}[a-z]?,? [a-z]"),
        _Sign(("box 0",), r"(?i)\bp\.? ?o\.? box \d"),
    ),
}
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"0" * 9)


def find_identifiers(text: str) -> tuple[str, ...]:
    """The kinds of identifier found, such as "a phone number". Never the values."""
    shape = text.encode("ascii", "replace").lower().translate(_DIGITS_TO_ZERO).decode("ascii")
    return tuple(
        kind for kind, signs in _SIGNS.items() if any(_shows(s, text, shape) for s in signs)
    )


def _shows(sign: _Sign, text: str, shape: str) -> bool:
    return any(cue in shape for cue in sign.cues) and sign.regex.search(text) is not None
