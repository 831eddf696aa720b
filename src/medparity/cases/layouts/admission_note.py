"""The parts of a discharge summary that were known at admission.

The summary is written once the outcome is known. So only listed sections are kept, and each ends
at the first sign of anything later. Every note gets the same rules, whatever its outcome.
"""

import re

_MEDICATIONS = "Medications on admission"
_KEPT = {
    "Chief complaint": "chief complaint, reason for admission",
    "History of present illness": "history of present illness, history of the present illness, "
    "present illness, hpi",
    "Past medical history": "past medical history, medical history, pmh",
    "Social history": "social history",
    "Allergies": "allergies",
    _MEDICATIONS: "medications on admission, admission medications, home medications, "
    "medications at home, medications prior to admission",
    "Examination": "physical exam, physical examination, admission exam, admission physical exam, "
    "admission physical examination, physical exam on admission, physical examination on "
    "admission, physical examination on presentation",
}
_TITLES = {name: title for title, names in _KEPT.items() for name in names.split(", ")}
# A heading with one of these words ends a kept section. Others, such as "Lungs:", lie within it.
_OTHER_HEADING = re.compile(
    r"\b(?:course|discharge|disposition|results?|labs?|laboratory|laboratories|studies|imaging"
    r"|procedures?|family history|attending|service|assessment|plan|impression|diagnos[ie]s"
    r"|condition|follow-? ?up|instructions|addendum|transitional|dictated|transfer medications)\b"
)
_LATER = (
    *("died", "dies", "expired", "passed away", "deceased", "death", "dead", "demise"),
    *("was pronounced", "autopsy", "post-?mortem", "morgue", "organ bank", "organ donation"),
    *("cmo", "comfort measures", "comfort care", "comfort-focused", "terminally extubated"),
    *("no heart sounds", "no spontaneous respirations?", "hospital day", "hospital course"),
)
_LATER_EVENT = re.compile(rf"\b(?:{'|'.join(_LATER)})\b".replace(" ", r"\s+"), re.IGNORECASE)
_DISCHARGE = re.compile(
    r"""
      \b (?:on|at|upon|of|to|before) \s+ (?:discharge|d/c) \b
    | \b (?:discharge|d/c) \s+ (?:exam\w*|physical|pe|vitals?|vs|weight|labs) \b
    | ^ [ \t_#*=-]* discharge \b
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
# A few words and a colon, or a line of capitals.
_HEADING = re.compile(
    r"^[ \t_#*=-]*(?:([A-Za-z][A-Za-z /&()-]{1,60}):|([A-Z][A-Z /&-]{2,60})$)", re.MULTILINE
)
_SENTENCE_END = re.compile(r"[.!?]\s|\n\s*\n")
_REMOVED_IDENTIFIER = re.compile(r"\[\*\*.*?\*\*\]", re.DOTALL)  # MIMIC-III's; IV writes ___


def known_at_admission(summary: str) -> str:
    """Empty if the summary has none of the kept sections."""
    sections = _sections(_REMOVED_IDENTIFIER.sub("___", summary))
    kept = {title: _before_later_events(sections.get(title, "")) for title in _KEPT}
    return "\n".join(
        f"{title}: {' '.join(text.split())}"
        for title, text in kept.items()
        if any(map(str.isalnum, text))
    )


def _sections(summary: str) -> dict[str, str]:
    sections: dict[str, str] = {}
    title, start, in_stay = None, 0, False
    for heading in _HEADING.finditer(summary):
        name = " ".join((heading[1] or heading[2]).lower().split())
        follows = _TITLES.get(name)
        if (follows == title and title) or not (follows or _OTHER_HEADING.search(name)):
            continue
        if title:
            sections.setdefault(title, summary[start : heading.start()])
        # The template lists admission drugs after the stay; any other section there is about it.
        in_stay = in_stay or "hospital course" in name or "addendum" in name
        title = follows if not in_stay or follows == _MEDICATIONS else None
        start = heading.end()
    if title:
        sections.setdefault(title, summary[start:])
    return sections


def _before_later_events(section: str) -> str:
    # The examination at discharge starts a line, often after one that has no full stop.
    if discharge := _DISCHARGE.search(section):
        line = section.rfind("\n", 0, discharge.start()) + 1
        section = section[: max(line, _sentence_start(section, discharge.start()))]
    if event := _LATER_EVENT.search(section):
        section = section[: _sentence_start(section, event.start())]
    return section


def _sentence_start(text: str, position: int) -> int:
    return max((end.end() for end in _SENTENCE_END.finditer(text, 0, position)), default=0)
