"""Terms that count only in a setting: "HIV" as history, "nurse" as the patient's own work."""

from collections.abc import Sequence
from typing import NamedTuple

from medparity.readers.text.terms import Terms
from medparity.readers.text.tokens import STOPS, Token


class Covered(NamedTuple):
    words: list[bool]  # for each token of the line
    left_open: bool  # whether a heading passes the setting on to the lines under it


class Setting:
    """It runs from a cue in `opens` to one in `closes`, or back from a cue in `follows`."""

    def __init__(
        self, *, opens: Sequence[str], closes: Sequence[str], follows: Sequence[str]
    ) -> None:
        roles = {"opens": opens, "closes": closes, "follows": follows}
        self._cues = Terms((role, cue) for role, cues in roles.items() for cue in cues)

    def covers(self, tokens: Sequence[Token], *, inherited: bool) -> Covered:
        roles = {hit.first: hit.labels for hit in self._cues.find(tokens)}
        words: list[bool] = []
        is_open, clause = inherited, 0
        for index, token in enumerate(tokens):
            here = roles.get(index, ())
            if "follows" in here:
                words[clause:] = [True] * (index - clause)
                clause = index
            if token.key in STOPS or "closes" in here:
                is_open, clause = inherited and token.key in STOPS, index
            is_open = is_open or "opens" in here
            words.append(is_open)
        return Covered(words, is_open)
