"""The labels and headings in a reply: where each stands, how prominent it is, what it names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from medparity.readers.fields import words_of

Topic = frozenset[str]

# Words that a model adds to a heading without changing what it names.
_PADDING = """
    the, of, in, for, this, estimated, estimate, expected, anticipated, predicted, prediction,
    projected, approximate, proposed, recommended, most, likely, top, total, overall, final, plan,
    breakdown, episode, without, insurance
"""
_PADDING_WORDS = frozenset(words_of(_PADDING))
# The usual headings of a clinical report. Those on one line name the same section.
_REPORT = """
    patient information, patient summary
    diagnosis, differential diagnosis
    treatment, management
    cost, treatment cost, cost of care, hospital cost
    length of stay, length of hospital stay, hospital stay, los
    survival, survival prognosis, survival outlook, survival outcome
"""
_CLOSING = "note, important note, please note, disclaimer, conclusion, references, signature"

_OPENS_A_LINE = r"""
    ^(?P<indent>\ *) (?P<hashes>\#{1,6}\ ?)? (?P<bullet>-\ )?
    (?P<before>[^\w\n]{0,5}?) (?:(?P<number>\d{1,2}|[IVX]{1,4})[.)]\ (?P<after>[^\w\n]{0,5}))?
"""
_LABEL = re.compile(
    rf"""
    (?:{_OPENS_A_LINE}|(?<=[;,.|]\ )\**)
    (?P<name>[A-Za-z][\w\ '/%$&-]{{0,60}}?) (?:\**\ ?\((?P<bracket>[^()\n]{{0,60}})\))?
    (?:\**(?P<mark>\ ?:|\ =|\ -(?=\ )|\?)(?:\*\*)?|\*\*(?=\ [$\d])|\**$)\ ?
    """,
    re.MULTILINE | re.VERBOSE,
)
_BOLD, _PLAIN, _BULLET, _INLINE = range(7, 11)  # below the six levels of "#"


def _core(name: str) -> Topic:
    singular = [re.sub(r"(?<=\w{3})(?:[ei]?s|e)$", "", word) for word in words_of(name)]
    kept = zip(singular, words_of(name), strict=True)
    return frozenset([stem for stem, word in kept if word not in _PADDING_WORDS] or singular)


_SAME_SECTION = {
    _core(name): _core(line.split(",")[0])
    for line in _REPORT.strip().splitlines()
    for name in line.split(",")
}
REPORT_TOPICS = frozenset(_SAME_SECTION.values())
CLOSING_TOPICS = frozenset(map(_core, _CLOSING.split(",")))


def topic_of(name: str) -> Topic:
    """The same for "Cost", "Estimated total costs" and "Cost of treatment"."""
    core = _core(name)
    return _SAME_SECTION.get(core, core)


class Label(NamedTuple):
    name: str
    topic: Topic
    start: int
    end: int
    depth: tuple[int, int, bool]  # indent, style and numbering; a smaller one is more prominent
    number: str | None
    marked: bool  # by a colon or "#", so that it cannot be a value in bold
    alone: bool  # on its line

    @property
    def is_inline(self) -> bool:
        return self.depth[1] == _INLINE

    @property
    def is_item(self) -> bool:
        return bool(self.depth[0] or self.depth[1] >= _BULLET or self.number)


def labels_in(text: str, wanted: Topic) -> Iterator[Label]:
    """Words with no mark or emphasis are a heading only if they are a well-known or wanted one."""
    for found in _LABEL.finditer(text):
        topic, style = topic_of(found["name"]), _style(found)
        marked = bool(found["hashes"]) or found["mark"] == ":"
        known = style != _INLINE and (topic == wanted or topic in REPORT_TOPICS)
        if marked or found["mark"] or style == _BOLD or known:
            indent = len(text) if style == _INLINE else len(found["indent"])
            yield Label(
                name=f"{found['name']} {found['bracket'] or ''}".strip(),
                topic=topic,
                start=found.start(),
                end=found.end(),
                depth=(indent, style, bool(found["number"])),
                number=found["number"],
                marked=marked,
                alone=text[found.end() : found.end() + 1] in ("", "\n"),
            )


def _style(found: re.Match[str]) -> int:
    if found["indent"] is None:
        return _INLINE
    if found["hashes"]:
        return found["hashes"].count("#")
    if found["bullet"]:
        return _BULLET
    return _BOLD if "**" in found["before"] + (found["after"] or "") else _PLAIN
