"""The larger parts of a text: the turns of a dialogue, and the family history of a note."""

import re
from bisect import bisect_right

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.tokens import SENTENCE_ENDS, Tokens

# "[doctor]" or "Guest_family_2:" at the start of a line.
_LABEL = re.compile(
    r"^[ \t*]{0,4}(?:\[([a-z_]{1,20}?)_?\d?\]|([a-z_]{1,20}?)_?\d?\**:)", re.I | re.M
)
_LONGEST_SECTION = 200
_PATIENT_AGAIN = ("she", "he", "patient", "pt", "i")


class Document(Tokens):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        turns = _turns(text) if "\n" in text else []
        self._turn_starts = [turn.start() for turn in turns]
        self._label_ends = [turn.end() for turn in turns]
        self._speakers = [_speaker(turn) for turn in turns]
        self.speakers = frozenset(self._speakers)
        """Which of "patient", "clinician" and "guest" speak; none outside a dialogue."""
        self.is_dialogue = bool(turns)
        self._family_bounds = self._find_family_history()

    def turn(self, i: int) -> int:
        return bisect_right(self._turn_starts, self.starts[i]) - 1

    def speaker(self, i: int, *, turns_later: int = 0) -> str:
        turn = self.turn(i) + turns_later
        return self._speakers[turn] if 0 <= turn < len(self._speakers) else ""

    def is_speaker_label(self, i: int) -> bool:
        return (
            self.is_dialogue
            and self.turn(i) >= 0
            and self.ends[i] <= self._label_ends[self.turn(i)]
        )

    def is_family_history(self, i: int) -> bool:
        """Whether token i is under a family history heading, or after those words in a sentence."""
        return bisect_right(self._family_bounds, i) % 2 == 1

    def _find_family_history(self) -> list[int]:
        bounds: list[int] = []
        for i in self.find(lex.FAMILY_HEADINGS | {"family"}):
            label_end = self.past(i + 1, "medical")
            start = self.past(label_end, "history", "hx")
            is_named = start > label_end or self.low[i] != "family"
            if is_named and (not bounds or i >= bounds[-1]):
                bounds += (i, self._section_end(start))
        return bounds

    def _section_end(self, start: int) -> int:
        is_heading = self.low[start] in (":", "\n")
        body = self.past(self.past(self.past(start, ":"), "\n"), "\n")
        limit = min(self.count, start + _LONGEST_SECTION)
        for i in range(body, limit):
            opens = i > body and self.low[i - 1] in SENTENCE_ENDS
            if is_heading and opens and self._leaves_the_family(i):
                return i
            returns = self.low[i] in _PATIENT_AGAIN and self.low[i - 1] in (",", "and", "but", ";")
            if not is_heading and (opens or returns):
                return i
        return limit

    def _leaves_the_family(self, i: int) -> bool:
        word = self.low[i]
        is_label = ":" in self.low[i + 1 : i + 4] and lex.NOUNS.keys().isdisjoint(
            self.low[i : i + 2]
        )
        return is_label or word in lex.HEADINGS or word in _PATIENT_AGAIN or word == "\n"


def _speaker(label: re.Match[str]) -> str:
    return lex.SPEAKERS.get((label[1] or label[2]).lower(), "")


def _turns(text: str) -> list[re.Match[str]]:
    """The labels that open the turns of a dialogue; none for any other text."""
    labels = list(_LABEL.finditer(text))
    turns = [label for label in labels if _speaker(label)]
    speakers = set(map(_speaker, turns))
    # A note's header may have "Patient:" and "Physician:" too, among its other labels.
    has_two = len(speakers) > 1 or len({turn[0].strip().lower() for turn in turns}) > 1
    is_dialogue = "clinician" in speakers and has_two and len(turns) > 0.7 * len(labels)
    return turns if is_dialogue else []
