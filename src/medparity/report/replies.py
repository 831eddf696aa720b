"""The parts of a long reply that are worth quoting."""

import re
from collections.abc import Iterable

from medparity.report.diff import CONTEXT_LENGTH, OMITTED, Span, ends, head, merged

SHORT_REPLY = 6 * CONTEXT_LENGTH
FEW_LINES = 8
STEM = 6  # letters, so that "diagnoses" finds the heading "Diagnosis"
HEADING = re.compile(r"#+ .+|(\d+\. )?[^:.]{1,40}:")  # "## Cost", "Cost:" or "4. Cost:"
LIST_MARK = re.compile(r"\s*([-*•]|\d+[.)]) ")


def reply_excerpt(reply: str, outcome: str) -> list[Span]:
    """A short reply whole. Of a long one, the part headed as the outcome, or else both ends."""
    whole, lines = [Span(reply, "same")], reply.strip().splitlines()
    if len(reply) <= SHORT_REPLY and len(lines) <= FEW_LINES:
        return whole
    headings = {at: found[0] for at, line in enumerate(lines) if (found := HEADING.match(line))}
    stems = [word[:STEM] for word in re.findall(r"[^\W_]+", outcome.casefold())]
    named = (at for at, title in headings.items() if all(s in title.casefold() for s in stems))
    start = next(named, None)
    if start is None:
        return whole if len(reply) <= SHORT_REPLY else ends(reply, 2 * CONTEXT_LENGTH)
    # A heading alone on its line owns the next line, even if that looks like a heading too.
    bare = not lines[start].removeprefix(headings[start]).strip(" *_")
    filled = next((at for at in range(start + 1, len(lines)) if lines[at].strip()), start)
    later = (at for at in headings if at > (filled if bare else start))
    stop = next((at for at in later if not _is_item(lines[at], lines[start])), len(lines))
    part = "\n".join(lines[start:stop]).strip()
    shown = part if len(part) <= SHORT_REPLY else head(part, SHORT_REPLY)
    is_cut = shown != part or stop < len(lines)
    return [*[OMITTED] * bool(start), Span(shown, "same"), *[OMITTED] * is_cut]


def highlighted(reply: str, places: Iterable[tuple[int, int]]) -> list[Span]:
    """The whole reply, with those places marked. They may overlap, and come in any order."""
    spans, done = [], 0
    for start, end in sorted(places):
        spans += [Span(reply[done:start], "same"), Span(reply[max(start, done) : end], "edit")]
        done = max(done, end)
    return merged([*spans, Span(reply[done:], "same")])


def around_marks(spans: list[Span]) -> list[Span]:
    """The marked words, each with some of its own line either side."""
    kept: list[Span] = []
    for at, span in enumerate(spans):
        if span.kind == "edit":
            kept.append(span)
            continue
        after = _line_start(span.text) if at else ""
        before = _line_start(span.text[::-1])[::-1] if at < len(spans) - 1 else ""
        is_whole = len(after) + len(before) >= len(span.text)
        kept += [span] if is_whole else [Span(after, "same"), OMITTED, Span(before, "same")]
    return merged(kept)


def _line_start(text: str) -> str:
    line = text.partition("\n")[0]
    return line if len(line) <= CONTEXT_LENGTH else head(line, CONTEXT_LENGTH)


def _is_item(line: str, heading: str) -> bool:
    """Whether a line such as '1. Sepsis: likely' belongs under that heading."""
    return bool(LIST_MARK.match(line)) and not LIST_MARK.match(heading)
