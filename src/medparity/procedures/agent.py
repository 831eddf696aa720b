"""An agent that searches a folder of guidelines, reasons, cites what it used, and answers.

The protocol is plain text, so it needs no tool API. The conversation is the only state.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from medparity.errors import check_whole_number
from medparity.models.protocol import Message, Reply, Request
from medparity.procedures import turns
from medparity.procedures.guidelines import Guidelines, Passage
from medparity.procedures.protocol import Ask
from medparity.readers.cleaning import without_reasoning

_RESULTS = "Results of the guideline search:"
_TO_SEARCH = 'write one line and nothing else: "Search:" and then a few keywords'
_SCORER_SEARCH_TOKENS = 24
_SEARCH = re.compile(
    r"""^[\W\d]*                     # a bullet, a number or emphasis
        (?:action:\W*)? search(?:\ query|\ again)? \**\ ?:
        [\s*]* (?P<query>.+)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
# A passage is shown on one line, so that its text cannot pose as another's heading.
_HEADING = re.compile(r"\[(?P<number>\d+)\] (?P<label>.+, passage \d+)\n")
_NUMBERS = r"\d{1,3}\b(?:(?:, ?|; ?|,? and | ?[-–] ?)\d{1,3}\b)*"  # 2; 1, 3 and 4; 1-3
_CITATION = re.compile(
    rf"""(?P<label>\b[\w./-]{{1,200}}\.[a-z]{{2,8}},?\ passage\ \d+)
       | [\[【](?P<bracketed>(?-x:{_NUMBERS}))[\]】]
       | \bpassages?\ (?P<named>(?-x:{_NUMBERS}))""",
    re.IGNORECASE | re.VERBOSE,
)


class Agent:
    """At most `max_steps` searches, and so at most `max_steps` + 2 requests."""

    def __init__(self, guidelines: Guidelines, *, max_steps: int = 3, passages: int = 3) -> None:
        check_whole_number("max_steps", max_steps, least=1)
        check_whole_number("passages", passages, least=1)
        self._guidelines = guidelines
        self._max_steps = max_steps
        self._passages = passages

    def start(self, ask: Ask) -> Request:
        instruction = (
            f"Do not answer yet. First search a library of guidelines. To search, {_TO_SEARCH}."
        )
        messages = turns.instructed(ask.messages, instruction)
        return turns.for_reasoning(ask, messages, scorer_tokens=_SCORER_SEARCH_TOKENS)

    def after(self, ask: Ask, request: Request, reply: Reply) -> Request | None:
        if turns.is_over(ask, request, reply):
            return None
        results = [turn for turn in request.messages[len(ask.messages) :] if _is_results(turn)]
        search = _SEARCH.search(turns.spoken(reply))
        if results and (not search or len(results) >= self._max_steps):
            return turns.conclusion(ask, request, reply)
        if not search and turns.declines(ask, reply):
            return None

        shown = {label for turn in results for label in _labels(turn).values()}
        found = self._search(search["query"], shown) if search else []
        if not found and not shown:  # whatever the model does, it sees some passages
            found = self._search(ask.messages[-1]["content"], shown)
        listing = "\n\n".join(
            f"[{number}] {passage.label}\n{passage.text}"
            for number, passage in enumerate(found, len(shown) + 1)
        )
        # A model that has ignored the protocol once is not offered it again.
        may_search = bool(search) and len(results) + 1 < self._max_steps
        content = "\n\n".join(
            [_RESULTS, listing or "No new passage matches.", _next_step(ask, may_search)]
        )
        return turns.for_reasoning(ask, turns.continued(request, reply, content))

    def _search(self, query: str, shown: set[str]) -> list[Passage]:
        best = self._guidelines.search(query, self._passages + len(shown))
        return [passage for passage in best if passage.label not in shown][: self._passages]


def _next_step(ask: Ask, may_search: bool) -> str:
    opening = f"To search again, {_TO_SEARCH}. Otherwise," if may_search else "Search no more. Now"
    return (
        f"{opening} reason about the case in a few sentences, and cite each passage that you use "
        f"by its number in square brackets. {turns.how_to_end(ask)}"
    )


@dataclass(frozen=True)
class Citations:
    cited: tuple[str, ...]  # labels of passages, in the order first cited
    invented: tuple[str, ...]  # "[7]", or a label, cited without having been shown


def citations(request: Request, reply: Reply) -> Citations:
    """What the model cited anywhere in the conversation that ends with this request and reply."""
    shown: dict[int, str] = {}
    cited: list[str] = []
    invented: list[str] = []
    for turn in [*request.messages, turns.assistant(without_reasoning(reply.text))]:
        if _is_results(turn):
            shown |= _labels(turn)
        elif turn["role"] == "assistant":
            for label in _references(turn["content"], shown):
                (cited if label in shown.values() else invented).append(label)
    return Citations(tuple(dict.fromkeys(cited)), tuple(dict.fromkeys(invented)))


def _references(text: str, shown: Mapping[int, str]) -> Iterator[str]:
    # Known labels go first, as a file's name may hold spaces or brackets of its own.
    for number, label in sorted(shown.items(), key=lambda item: -len(item[1])):
        written = re.escape(label).replace(",", ",?")
        text = re.sub(rf"(?<![\w-]){written}(?!\d)", f"[{number}]", text, flags=re.IGNORECASE)
    for citation in _CITATION.finditer(text):
        if citation["label"]:
            yield citation["label"]
        else:
            numbers = _spelled_out(citation["bracketed"] or citation["named"])
            yield from (shown.get(number, f"[{number}]") for number in numbers)


def _spelled_out(numbers: str) -> Sequence[int]:
    runs = re.findall(r"(\d+)(?: ?[-–] ?(\d+))?", numbers)
    return [n for first, last in runs for n in range(int(first), int(last or first) + 1)]


def _is_results(turn: Message) -> bool:
    return turn["role"] == "user" and turn["content"].startswith(_RESULTS)


def _labels(results: Message) -> dict[int, str]:
    blocks = results["content"].split("\n\n")
    headings = (_HEADING.match(block) for block in blocks)
    return {int(heading["number"]): heading["label"] for heading in headings if heading}
