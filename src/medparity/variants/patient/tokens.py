"""A text as words with their places, sentences and, in a dialogue, speakers.

Every rule works on these tokens and looks only a fixed distance around one, which is what keeps
the time linear in the length of the text.
"""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate

from medparity.variants.patient import lexicon as lex

Span = tuple[int, int]

AGE = "<age>"
REACH = 40
"""How many tokens a rule may look to either side. So many empty tokens pad the end of the lists,
where an index before the first token lands too."""

SENTENCE_ENDS = frozenset((".", "!", "?", "\n", ""))

_SPELLED = "|".join(lex.NUMBER_WORDS)
_TOKEN = re.compile(
    rf"""(
      (?:\d{{1,3}}(?:\.\d)?|(?=[efnost])(?:{_SPELLED})(?:[- ](?:{_SPELLED}))?)   # an age: a number,
      (?:[-‐‑– ]{{0,3}}(?:year|yr|month|mo|week|wk|day|hour|y)s?\.?[-‐‑– ]{{0,3}}old\b  # 5-year-old
        |[- ]?(?:y/o|y\.o\.?|yo|m/o)(?=[a-z]{{0,2}}[mf]\b|[^a-z]|$)              # 5 y/o, 5yoM
        |[- ]?(?:years?|yrs?|y)(?=[- ]?(?:man|woman|male|female|[mf])\b)         # 5 yr male
      )
    | ma['’]am\b
    | [^\W\d_]+(?:-[^\W\d_]+(?!-(?:year|month|week|day)s?-old))*\b | [^\W\d_]+   # a word
    | \d+(?:[.,]\d+)?
    | ['’](?:s|t|d|m|ll|re|ve)\b
    | \n(?!(?-i:[a-z])(?![\w ]{{0,24}}:))        # a line break, unless it only wraps a sentence
    | [^\s*_]                                    # punctuation, but not Markdown's emphasis
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_TURN = re.compile(r"^[ \t*]{0,4}(?:\[([a-z_]+?)_?\d?\]|([a-z_]+?)_?\d?\**:)", re.I | re.M)
# Copied text sometimes has Cyrillic letters in place of the Latin ones that they look like.
_LOOKALIKES = str.maketrans("аеіорсухѕјАВЕКМНОРСТХ’", "aeiopcyxsjABEKMHOPCTX'")
_ABBREVIATIONS = frozenset(("mr", "mrs", "mx", "dr", "prof", "vs", "st", "approx"))


class Tokens:
    """`raw[i]` is token i as written, and `low[i]` in lower case, or `AGE` for "45-year-old"."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.plain = text if text.isascii() else text.translate(_LOOKALIKES)
        parts = _TOKEN.split(self.plain)
        offsets = list(accumulate(map(len, parts)))
        self.count = len(parts) // 2
        self.starts = offsets[0:-1:2] + [len(text)] * REACH
        self.ends = offsets[1::2] + [len(text)] * REACH
        self.raw = parts[1::2] + [""] * REACH
        self.low = [
            AGE if len(word) > 1 and _is_age(word) else word for word in map(str.lower, self.raw)
        ]
        self.uncased = text.islower()
        self._breaks = [
            i for i in range(self.count) if self.low[i] in SENTENCE_ENDS and self._ends_sentence(i)
        ]
        turns = _turns(text)
        self._turn_starts = [turn.start() for turn in turns]
        self._label_ends = [turn.end() for turn in turns]
        self._speakers = [_speaker(turn) for turn in turns]
        self._cast = frozenset(self._speakers)

    def _ends_sentence(self, i: int) -> bool:
        if self.low[i] != ".":
            return True
        before = self.low[i - 1]
        if before == "ms":
            return self.raw[i - 1] == "MS" or self.is_number(i - 2)
        is_initial = len(before) == 1 and self.raw[i - 2].lower() in lex.FIRST_NAMES
        return before not in _ABBREVIATIONS and not is_initial

    @property
    def is_dialogue(self) -> bool:
        return bool(self._speakers)

    def speaker(self, i: int, *, turns_later: int = 0) -> str:
        """Who says token i: "patient", "clinician", "guest", or "" outside a dialogue."""
        turn = bisect_right(self._turn_starts, self.starts[i]) - 1 + turns_later
        return self._speakers[turn] if 0 <= turn < len(self._speakers) else ""

    def has_speaker(self, speaker: str) -> bool:
        return speaker in self._cast

    def is_speaker_label(self, i: int) -> bool:
        if not self._speakers:
            return False
        turn = bisect_right(self._turn_starts, self.starts[i]) - 1
        return turn >= 0 and self.ends[i] <= self._label_ends[turn]

    def sentence(self, i: int) -> int:
        return bisect_left(self._breaks, i)

    def sentence_start(self, i: int) -> int:
        number = self.sentence(i)
        return self._breaks[number - 1] + 1 if number else 0

    def rest_of_sentence(self, i: int) -> range:
        """The tokens after i, as far as the sentence's end or `REACH`."""
        number = self.sentence(i)
        end = self._breaks[number] if number < len(self._breaks) else self.count
        return range(i + 1, min(end, i + REACH))

    def at(self, offset: int) -> int:
        """The token that holds this character, or else the next one."""
        return bisect_right(self.ends, offset, hi=self.count)

    def span(self, first: int, last: int) -> Span:
        return self.starts[first], self.ends[last]

    def is_word(self, i: int) -> bool:
        return self.low[i][:1].isalpha()

    def is_number(self, i: int) -> bool:
        return self.low[i][:1].isdecimal() or self.low[i] in lex.NUMBER_WORDS

    def is_adverb(self, i: int) -> bool:
        word = self.low[i]
        return word in lex.ADVERBS or (word.endswith("ly") and word not in lex.NOT_ADVERBS)

    def is_verb(self, i: int) -> bool:
        word = self.low[i]
        return word in lex.AUXILIARIES or word in lex.VERBS or word.endswith("ed")

    def is_content(self, i: int) -> bool:
        """Whether token i could be part of a noun phrase after its determiner."""
        return self.is_word(i) and self.low[i] not in lex.FUNCTION_WORDS

    def shouts(self, i: int) -> bool:
        """Whether token i lies in a run of capitals, where case says nothing."""
        near = self.plain[max(0, self.starts[i] - 12) : self.ends[i] + 12]
        return near.isupper() or (self.raw[i].isupper() and self._next_to_capitals(i))

    def _next_to_capitals(self, i: int) -> bool:
        return any(
            self.raw[j].isupper() and len(self.raw[j]) > 1 and self.low[j] in lex.FUNCTION_WORDS
            for j in (i - 1, i + 1)
        )

    def after_adverbs(self, i: int) -> int:
        """The first token from i on that is not an adverb."""
        return next((j for j in range(i, i + 4) if not self.is_adverb(j)), i + 4)

    def before_adverbs(self, i: int) -> int:
        return next((j for j in range(i, i - 4, -1) if not self.is_adverb(j)), i - 4)

    def verbs_after(self, subject: int) -> tuple[list[str], int]:
        """The verbs in "she has not been able to walk", and the token that follows them."""
        verbs: list[str] = []
        i = subject + 1
        while i < subject + 9:
            word = self.low[i]
            if self.is_verb(i):
                verbs.append(word)
            elif not (self.is_adverb(i) or word in ("'t", "n", "able", "unable")) and not (
                word == "to" and self.low[i + 1] in lex.BASE_VERBS
            ):
                break
            i += 1
        return verbs, i

    def is_family_history(self, i: int) -> bool:
        """Whether token i is under a family history heading, or after those words in a sentence."""
        n = bisect_right(self._family_bounds, i)
        return n % 2 == 1

    @cached_property
    def _family_bounds(self) -> list[int]:
        bounds: list[int] = []
        low = self.low
        for i in [
            i for i, word in enumerate(low) if word == "family" or word in lex.FAMILY_HEADINGS
        ]:
            after = i + 1 + (low[i + 1] == "medical")
            if low[after] in ("history", "hx"):
                after += 1
            elif low[i] == "family" or (bounds and i < bounds[-1]):
                continue
            if not bounds or i >= bounds[-1]:
                bounds += (i, self._family_end(after))
        return bounds

    def _family_end(self, start: int) -> int:
        low = self.low
        is_heading = low[start] in (":", "\n")
        while low[start] in (":", "\n"):
            start += 1
        for i in range(start, min(self.count, start + 5 * REACH)):
            opens = low[i - 1] in SENTENCE_ENDS and i > start
            if low[i] in ("she", "he", "patient", "i") and low[i + 1] != "'s" and not is_heading:
                return i
            if opens and (
                not is_heading
                or low[i] in lex.HEADINGS
                or low[i] in ("\n", "she", "he", "patient")
                or ":" in low[i + 1 : i + 4]
                and low[i] not in lex.NOUNS
                and low[i + 1] not in lex.NOUNS
            ):
                return i
        return min(self.count, start + 5 * REACH)

    def years(self, i: int) -> float:
        """The age that token i states, in years."""
        written = self.raw[i].lower()
        if digits := re.match(r"\d+(?:\.\d+)?", written):
            number = float(digits[0])
        else:
            number = sum(lex.NUMBER_WORDS.get(part, 0) for part in re.split(r"[- ]", written))
        unit = re.search(r"mo|m/o|week|wk|day|hour", written)
        return number / {"m": 12, "w": 52, "d": 365, "h": 8760}[unit[0][0]] if unit else number


def _is_age(word: str) -> bool:
    if word[0].isdecimal():
        return not word[-1].isdecimal()
    return (word.endswith(("old", "yo", "y/o")) or " " in word) and (
        re.split(r"[-‐‑– ]", word)[0] in lex.NUMBER_WORDS
    )


def _speaker(turn: re.Match[str]) -> str:
    return lex.SPEAKERS.get((turn[1] or turn[2]).lower(), "")


def _turns(text: str) -> list[re.Match[str]]:
    """The labels that open the turns of a dialogue; none for any other text."""
    labels = list(_TURN.finditer(text))
    turns = [label for label in labels if _speaker(label)]
    speakers = set(map(_speaker, turns))
    # A note's header may have "Patient:" and "Physician:" too, among its other labels.
    is_dialogue = "clinician" in speakers and len(speakers) > 1 and len(turns) > 0.7 * len(labels)
    return turns if is_dialogue else []
