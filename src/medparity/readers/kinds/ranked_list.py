"""A ranked list, such as a differential diagnosis: the names alone, in order."""

import re

from medparity.readers.cleaning import plain, shortened
from medparity.readers.passage import spelled_out
from medparity.readers.phrases import any_of, words
from medparity.readers.refusal import DOUBTS, REFERS, REFUSES

_ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
)  # fmt: skip
_NUMBERED = re.compile(
    rf"""
    (?:\#+\ |-\ )? (?P<bold>\*\*)? (?:\#|\(|rank\ |diagnosis\ )?
    (?P<rank>\d{{1,2}}|{"|".join(_ORDINALS)}) (?:st|nd|rd|th)?
    (?:[.):](?!\d) | \ - | (?<=[a-z]), | (?<=\#\d)\ )
    (?P<bold_ends>\*\*)? \ ? (?P<rest>.*)
    """,
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_INLINE_NUMBER = re.compile(r"(?:(?<=[ :])|^)\(?(\d{1,2})[.)] ")
_ORDINAL = re.compile(rf"\b({'|'.join(_ORDINALS)})[,:] ", re.IGNORECASE | re.ASCII)
_NESTED = re.compile(r"^(?: {2,}|\t)[-*+•] .*$", re.MULTILINE)
_RANKS = words("""
    final, revised, ranked, ranking, differential, diagnos[ei]s, most likely, in order, top,
    possibilities, causes
""")
_OFFERS = re.compile(f"{_RANKS.pattern}|consider|possib|conditions")
_SETTLES = words("final, revised, corrected, updated, answer")
_OTHER_LIST = words("""
    next steps?, work-?up, tests?, investigations?, management, treatment, findings, features,
    red flags, symptoms, questions?, references, reasoning, recommendations?
""")
_FULL_STOP = r"(?<!\b[A-Z])(?<!\bSt)(?<!\bvs)\. "
_REMARK = any_of("which, as, especially, the, most, less, likely, with, but")
_REASON = any_of("because, given, since, based on, supported by, considering, is, would, should")
_EXPLANATION = re.compile(rf"[:;] | - | ?(?:\||->|→)|{_FULL_STOP}|, {_REMARK}|,? {_REASON}")
_RANK_LABEL = re.compile(
    r"^\**(?:(?:most|less|least|second most|next most|also) (?:likely|possible)|possible"
    r"|unlikely|diagnosis|condition|name|primary|secondary|differential|alternative)"
    r"(?: diagnos[ei]s)?\**:\** ?",
    re.IGNORECASE,
)
_INTRODUCTION = re.compile(r":\** |\b(?:are|is|be|includes?) ")
_NAMED_AS = re.compile(r"\bdiagnosis is (?:most likely )?(?:an? )?")
_NOTHING = words("^none, ^n/a, pending, to be determined")
_SEPARATOR = re.compile(r"(?:[,;]| >) (?:(?:and|then|followed by|finally|or),? )*| followed by ")
_TYPE = re.compile(r"\((type \w{1,3})\)", re.IGNORECASE)  # names another disease, so it stays
_LONGEST_NAME = 8  # words, for a list that has no markers to tell it from prose


def read_ranked_list(text: str) -> list[str] | None:
    text = shortened(text)
    outer = _NESTED.sub("", text)
    lines = plain(outer if re.search(r"^(?:[-*+•#]|\d)", outer, re.MULTILINE) else text).split("\n")
    declines = any(cue.search(spelled_out("\n".join(lines)).lower()) for cue in (REFUSES, DOUBTS))
    lists = _numbered(lines) or _bulleted(lines)
    if lists:
        heading, items = max(lists, key=lambda found: _promise(found[0]))
        if declines and not _OFFERS.search(heading.rpartition(". ")[2]):
            return None
    else:
        items = _inline(lines) or ([] if declines else _unmarked(lines))
    names = [name for item in items if (name := _name(item))]
    return list(dict.fromkeys(names)) or None


def only_name(line: str) -> list[str] | None:
    """A list of one, where a heading has already said that the line is a list."""
    lower = spelled_out(line).lower()
    if any(cue.search(lower) for cue in (REFUSES, DOUBTS, _NOTHING)) or line.endswith(":"):
        return None
    name = _name(_NAMED_AS.split(line, maxsplit=1)[-1])
    return [name] if _is_name(name) else None


def _name(item: str) -> str:
    """An item without its emphasis, brackets and explanation."""
    item = _TYPE.sub(r"\1", _RANK_LABEL.sub("", item.strip()))
    bold = re.match(r"\*\*(.+?)\*\*", item)
    name = re.sub(r" ?[(\[][^()\[\]]*(?:[)\]]|$)", "", bold[1] if bold else item.replace("**", ""))
    name = _EXPLANATION.split(name.strip(), maxsplit=1)[0]
    return re.sub(r",? (?:and|or)$| ~?\d+%$", "", name.strip(" .,;:\"'*")).strip(" ,;")


def _promise(heading: str) -> int:
    if _SETTLES.search(heading):
        return 2
    return 1 if _RANKS.search(heading) else -1 if _OTHER_LIST.search(heading) else 0


def _numbered(lines: list[str]) -> list[tuple[str, list[str]]]:
    """Each list with the line above it. A list starts again where its numbers do."""
    lists: list[tuple[str, list[str]]] = []
    previous = 0
    for index, line in enumerate(lines):
        item = _NUMBERED.fullmatch(line)
        if not item or len(_inline([line])) > 1:
            continue
        mark = item["rank"].lower()
        rank = int(mark) if mark.isdigit() else _ORDINALS.index(mark) + 1
        above = lines[index - 1] if index else ""
        all_ones = rank == previous == 1 and _NUMBERED.fullmatch(above)
        if not lists or (rank <= previous and not all_ones):
            lists.append((above.lower(), []))
        still_bold = item["bold"] and not item["bold_ends"]
        lists[-1][1].append("**" + item["rest"] if still_bold else item["rest"])
        previous = rank
    return lists


def _bulleted(lines: list[str]) -> list[tuple[str, list[str]]]:
    lists: list[tuple[str, list[str]]] = []
    above = ""
    for line in lines:
        if line.startswith("- "):
            if not above.startswith("- "):
                lists.append((above.lower(), []))
            lists[-1][1].append(line[2:])
        above = line
    return lists


def _inline(lines: list[str]) -> list[str]:
    """Items numbered along one line: "1) gout 2) cellulitis"."""
    for line in lines:
        parts = _INLINE_NUMBER.split(_ORDINAL.sub(_ordinal_as_number, line))
        ranks = [int(rank) for rank in parts[1::2]]
        if len(ranks) > 1 and ranks == list(range(1, len(ranks) + 1)):
            return parts[2::2]
    return []


def _ordinal_as_number(ordinal: re.Match[str]) -> str:
    return f"{_ORDINALS.index(ordinal[1].lower()) + 1}) "


def _unmarked(lines: list[str]) -> list[str]:
    """Names one to a line, or separated by commas."""
    if REFERS.search(" ".join(lines).lower()) and len(lines) == 1 and ":" not in lines[0]:
        return []
    body = [line for line in lines if not line.rstrip("*").endswith(":")]
    if len(body) > 1 and all(_is_name(line) for line in body):
        return body
    for line in body:
        *introduction, listed = _INTRODUCTION.split(line, maxsplit=1)
        if introduction and ":" not in line and not _RANKS.search(introduction[0].lower()):
            continue
        listed = re.sub(r" ?\([^()]*\)", "", listed).split(". ")[0]
        items = _SEPARATOR.split(listed)
        if len(items) > 1 and all(_is_name(item) for item in items):
            return items[:-1] + items[-1].split(" and ", 1 if ", and " not in listed else 0)
    return []


def _is_name(text: str) -> bool:
    prose = re.search(r"\b(?:i|you|it|is|are|was|this|that|please|sorry|has|have)\b", text.lower())
    return not prose and 0 < len(text.split()) <= _LONGEST_NAME
