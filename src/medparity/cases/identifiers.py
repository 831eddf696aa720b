"""Whether a text seems to hold something that identifies a patient.

A safety net before text leaves the machine, not a de-identifier: it finds labelled fields and
values with a telltale shape, and cannot find a name in running prose. Every repetition in the
patterns is bounded, so the time is linear in the text's length.
"""

import re
from dataclasses import dataclass
from functools import cached_property


def _any_of(words: str) -> str:
    return "(?:" + "|".join(word.replace(" ", r"[ _]?") for word in words.split(", ")) + ")"


_NUMBER = _any_of("number, num, no, nr, id, #")
_THEN = r"""[\s:=#.,*"'|(-]{0,8}(?:(?:is|was)\s)?"""  # between a label and its value
_CODE = r"[A-Z]{0,4}-?\d(?:[ -]?[A-Z]{0,2}\d){4}"  # five digits or more
_NUMBERED = (
    "record, chart, hospital, patient, pt, account, acct, encounter, visit, accession, member, "
    "subscriber, policy, insurance, medicare, medicaid, health card, passport, licence, license"
)

_MONTH = _any_of("jan, feb, mar, apr, may, jun, jul, aug, sep, oct, nov, dec") + r"[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = (
    r"(?:\d{1,4}[/.-]\d{1,2}[/.-]\d{2,4}"  # 7/1/1954, 1954-07-01
    r"|\d\d?[ ,]{1,3}\d\d?[ ,]{1,3}(?:19|20)\d\d\b"  # 7 , 1 , 1954 in a dictation
    r"|(?:19|20)\d{6}\b"  # 19540701
    rf"|{_MONTH} {_DAY} ?,? \d{{4}}"  # July 1st, 1954
    rf"|(?:the )?{_DAY}[ -]?(?:of )?{_MONTH},?[ -]?\d{{2,4}})"  # 1 July 1954, 01-JUL-54
)

_CAPITALISED = r"[A-ZÀ-Þ][^\W\d_]{0,24}(?:['’-][^\W\d_]{1,24})?"
_STANDS_FOR_A_NAME = _any_of(
    "unknown, unidentified, redacted, removed, withheld, anonymous, anonymised, anonymized, "
    "deidentified, de-identified, confidential, not, none, n/a, na, x{1,20}, patient, the, name, "
    "first, last, age, sex, gender, dob, date, mrn, male, female, adult, john doe, jane doe, doe"
)
_NAME = rf"(?!(?i:{_STANDS_FOR_A_NAME})\b){_CAPITALISED}"
_TITLE = r"(?:(?:Mr|Mrs|Ms|Miss|Mx)\.? )?"
_FULL_NAME = rf"{_TITLE}{_NAME},? (?:[A-Z]\.? )?{_NAME}(?<=\w\w)"
_NAME_LABEL = r"\b(?i:(?:patient|pt|full|first|last|family|given|sur)(?:['’]s)?[ _]?name)"
# Not after another word, as in "Drug name:".
_FIELD_START = r"(?<!\w)(?<![^\W\d] )"
_COLON = r"""[*"]{0,2} ?[:=][ \t*"]{0,20}"""
_FIELD_END = r"(?= {0,3}(?:$|[\n\t|(]|  |,? ?(?i:dob|mrn|age|sex)\b|, \d))"

_STREETS = (
    "Street, St, Avenue, Ave, Road, Rd, Boulevard, Blvd, Lane, Ln, Drive, Court, Terrace, Place, "
    "Way, Close, Crescent, Parkway, Highway, Circle, Trail, Square, Gardens"
)
_PHONE_LABEL = (
    rf"(?:(?:tele|cell)?phone|tel|mobile|fax)[ _]?{_NUMBER}?"
    rf"|(?:cell|contact|callback)(?:(?=:)| {_NUMBER})"
    r"|(?:call|reached)(?: \w{2,4})? (?:at|on)"
)


@dataclass(frozen=True)
class _Sign:
    """A pattern that is tried only on a text with one of its cues, which is far quicker."""

    cues: str  # runs of letters or digits, in lower case with 0 for any digit
    pattern: str

    @cached_property
    def _cues(self) -> frozenset[bytes]:
        return frozenset(self.cues.lower().encode("ascii").replace(b",", b" ").split())

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern)

    def shows(self, text: str, runs: set[bytes]) -> bool:
        return not self._cues.isdisjoint(runs) and self._regex.search(text) is not None


def _labelled(cues: str, label: str, value: str) -> _Sign:
    return _Sign(cues, rf"(?i)\b(?:{label})(?![a-z]){_THEN}{value}")


_SIGNS = {
    "a patient's name": (
        _Sign(
            "name surname patientname fullname firstname lastname familyname givenname",
            rf"{_NAME_LABEL}{_COLON}{_TITLE}{_NAME}(?<=\w\w)",
        ),
        _Sign("name", rf"{_FIELD_START}(?i:name){_COLON}{_FULL_NAME}"),
        # "Patient:" also opens a turn of a dialogue, so the field must hold nothing but a name.
        _Sign("patient pt", rf"(?i:\bp(?:atient|t)){_COLON}{_FULL_NAME}{_FIELD_END}"),
    ),
    "a record number": (
        _labelled("mrn mr nhs chi csn", rf"(?:mrn|nhs|chi|csn) ?{_NUMBER}?|mr ?#", _CODE),
        _labelled(
            "number num no nr id # record patientid",
            rf"{_any_of(_NUMBERED)}[ _]?{_NUMBER}|medical record",
            _CODE,
        ),
    ),
    "a date of birth": (
        _labelled(
            "dob o birth birthdate birthday dateofbirth born",
            _any_of(r"dob, d\.o\.b, date of birth, birth date, birthday, born on, born"),
            _DATE,
        ),
    ),
    "a social security number": (
        _Sign("0000", r"(?<![\d-])\d{3}-\d\d-\d{4}(?![\d-])"),
        _labelled("ssn security", rf"ssn|social security ?{_NUMBER}?", r"\d{3} ?\d\d ?\d{4}"),
    ),
    "a phone number": (
        # North American numbers, which a dose such as 250-500-1000 mg resembles.
        _Sign(
            "0000",
            r"(?<![\d.])(?:\([2-9]\d\d\) ?\d{3}[-. ]|[2-9]\d\d([-.])\d{3}\1)\d{4}"
            r"(?![\d/-]| ?(?:mg|mcg|m[lL]|units|IU)\b)",
        ),
        _Sign("+", r"\+(?<![\w+]\+)[1-9](?:[ ()-]{0,2}\d){9,13}(?!\d)"),
        _labelled(
            "phone telephone cellphone tel mobile fax cell contact callback call reached",
            _PHONE_LABEL,
            r"\+?\(?\d(?:[ ().-]{0,2}\d){6}",
        ),
    ),
    "an email address": (_Sign("@", r"\w@[A-Za-z\d-]{1,63}(?:\.[A-Za-z-]{2,63}){1,4}\b"),),
    "a street address": (
        _Sign(
            _STREETS,
            rf"(?<![\w./-])\d{{1,5}}[A-Za-z]? (?:(?:{_CAPITALISED}\.?|{_DAY}) ){{1,3}}"
            rf"{_any_of(_STREETS)}(?![\w-])(?!\.? (?:John|Jude))",  # a wort and a valve
        ),
        _Sign("address", rf"(?i)\baddress{_COLON}\d{{1,5}}[a-z]?,? [a-z]"),
        _Sign("box", r"(?i)\bp\.? ?o\.? box \d"),
    ),
}
_RUN = re.compile(rb"[a-z]+|0+|[@+#]")
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"0" * 9)


def find_identifiers(text: str) -> tuple[str, ...]:
    """The kinds of identifier found, such as "a phone number". Never the values."""
    text = text.replace("\xa0", " ")
    runs = set(_RUN.findall(text.encode("ascii", "replace").lower().translate(_DIGITS_TO_ZERO)))
    return tuple(
        kind for kind, signs in _SIGNS.items() if any(sign.shows(text, runs) for sign in signs)
    )
