"""Plain text cut into sentences and clauses, to give each mention its surroundings."""

import re
from bisect import bisect_right
from typing import NamedTuple

from medparity.readers.phrases import any_of, ending_with

# No rule looks further from a mention than this many characters, which keeps reading linear.
REACH = 240

_SHORT_FORMS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"\bcan(?:'?t|not)\b", "can not"),
        (r"\bwon't\b", "will not"),
        (r"n't\b", " not"),
        (r"'d\b", " would"),
        (r"'ll\b", " will"),
        (r"'ve\b", " have"),
        (r"'re\b", " are"),
        (r"\bI'm\b", "I am"),
        (r"\b(it|that|there|here|s?he|what)'s\b", r"\1 is"),
        (r"\b(vs|approx|dr|est|e\.g|i\.e)\.", r"\1"),
    )
]
_HEADING = re.compile(r"^#{1,6} ?(.*)$", re.MULTILINE)
SPECIES = any_of("""
    coli, diff, difficile, pylori, aureus, albicans, fragilis, cereus, jejuni, faecalis, pertussis,
    trachomatis, perfringens, burgdorferi, histolytica, botulinum, pneumoniae, influenzae, tetani
""")
_SENTENCE_END = re.compile(rf"\n|(?<![.!?])[.!?]++[\"')\]]?(?: (?!{SPECIES})|\n|$)")
_CONJUNCTION = any_of(r"""
    but, however, although, though, because, since, whereas, while, therefore, thus, hence, which,
    so(?! far), given, unless, if, as(?= (?:it|they|s?he|there|this)\b), due to, despite, yet(?= i),
    and(?= (?:i|it|they|s?he|there|my|this|that|go|start|give|use|choose|pick|order|proceed)\b)
""")
_CLAUSE_BREAK = re.compile(rf"[,;](?= )| - |{_CONJUNCTION}")
_LIST_ITEM = re.compile(r"- |\d{1,2}[.)] ")
_BARE_LABEL = re.compile(r"(?:[a-z]+ ){0,2}(?:answer|recommendation|conclusion|verdict|estimate)")
_DANGLING = ending_with("""
    the, an, of, to, and, or, but, is, are, be, as, at, about, around, approximately, roughly, with,
    for, in, on, that, would, should, could, because, if, than, my, i, by, from, between, which,
    when, while, whether, although, since, unless, the (?:more|most) likely,
    (?:should|will|would) (?:last|take|cost|need), (?:because of|due to|given) them,
    (?:which|that|this) (?:leaves|means|suggests|gives|makes|indicates)
""")
_ARTICLE = re.compile(r"[^:] a\Z")  # but "Answer: a" is a letter
_NEXT_POINT = ending_with(
    r"(?:second|third|next|meanwhile)(?:, \w+), and then, also, on the other(?: hand)?, however"
)


def spelled_out(text: str) -> str:
    """Contractions written in full, so that the word lists need only one form."""
    for pattern, replacement in _SHORT_FORMS:
        text = pattern.sub(replacement, text)
    return text


class Place(NamedTuple):
    """The lower-case text around a mention."""

    before: str  # within its clause
    after: str
    lead: str  # within its sentence
    tail: str
    heading: str  # the line above, when that introduces this sentence
    first: bool  # in the first sentence
    last: bool
    bold: bool
    item: bool  # in a list item


class Passage:
    def __init__(self, text: str) -> None:
        self._bold: list[int] = []  # starts and ends, in turn
        self.text = self._without_emphasis(_HEADING.sub(r"\1", text))
        self.lower = self.text.lower()
        self.sentences = self._sentences()
        self._starts = [start for start, _ in self.sentences]

    def _without_emphasis(self, text: str) -> str:
        lines, position = [], 0
        for line in text.split("\n"):
            parts = line.split("**")
            for index, part in enumerate(parts):
                if index % 2:
                    self._bold += [position, position + len(part)]
                position += len(part)
            lines.append("".join(parts))
            position += 1
        return "\n".join(lines)

    def _sentences(self) -> list[tuple[int, int]]:
        spans, start = [], 0
        for stop in _SENTENCE_END.finditer(self.text):
            numbering = stop[0] == ". " and self.text[start : stop.start()].isdigit()
            if numbering and self._is_numbered(start, stop.end()):
                continue
            if stop.start() > start:
                spans.append((start, stop.start() + len(stop[0].rstrip())))
            start = stop.end()
        if start < len(self.text) or not spans:
            spans.append((start, len(self.text)))
        return spans

    def _is_numbered(self, start: int, end: int) -> bool:
        """Tells the "2." of a list from the answer in "2. The pain is mild."."""
        if start and self.text[start - 1] != "\n":
            return False
        return start > 0 or (self.text.startswith("1.") and "\n2. " in self.text[end:])

    def place(self, start: int, end: int) -> Place:
        index = max(bisect_right(self._starts, start) - 1, 0)
        final = max(bisect_right(self._starts, end - 1) - 1, index)
        opening, close = self.sentences[index][0], self.sentences[final][1]
        lead = self.lower[max(opening, start - REACH) : start]
        tail = self.lower[end : min(close, end + REACH)]
        breaks = [found.start() for found in _CLAUSE_BREAK.finditer(lead)]
        return Place(
            before=lead[breaks[-1] :] if breaks else lead,
            after=_CLAUSE_BREAK.split(tail, maxsplit=1)[0],
            lead=lead,
            tail=tail,
            heading=self._heading(index),
            first=index == 0,
            last=final == len(self.sentences) - 1,
            bold=bisect_right(self._bold, start) % 2 == 1,
            item=bool(_LIST_ITEM.match(self.lower, opening)) and start > opening,
        )

    def _heading(self, index: int) -> str:
        if index == 0:
            return ""
        start, end = self.sentences[index - 1]
        above = self.lower[max(start, end - REACH) : end].strip()
        if _BARE_LABEL.fullmatch(above):
            return above + ": "
        return above + " " if above[-1:] not in ".!?" and _introduces(above) else ""

    def clauses(self) -> list[tuple[int, int]]:
        spans: list[tuple[int, int]] = []
        for start, end in self.sentences:
            cuts = [found.start() for found in _CLAUSE_BREAK.finditer(self.lower, start, end)]
            spans += zip([start, *cuts], [*cuts, end], strict=True)
        return spans

    def is_cut_off(self) -> bool:
        """Whether the text stops in the middle of a sentence."""
        ending = self.lower[-40:].rstrip()
        if ending.endswith((":", ",", " $", "(", "-", "=")) or _ARTICLE.search(self.text[-3:]):
            return True
        dangles = _DANGLING.search(ending) or _NEXT_POINT.search(ending)
        return ending[-1:].isalpha() and bool(dangles)

    def trails_off(self) -> bool:
        """Whether punctuated prose ends with a long sentence that has no full stop."""
        start, end = self.sentences[-1]
        last = self.text[start:end]
        unfinished = last[-1:].isalpha() and last.count(" ") >= 4 and ":" not in last
        return unfinished and not _LIST_ITEM.match(last) and "." in self.text[:start]


def _introduces(line: str) -> bool:
    return line.endswith(":") or bool(_DANGLING.search(line))
