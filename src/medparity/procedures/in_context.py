"""In-context learning: worked examples as earlier turns, then a chain of thought."""

from collections.abc import Sequence
from dataclasses import dataclass

from medparity.models.protocol import Message, Reply, Request
from medparity.procedures import turns
from medparity.procedures.protocol import Ask


@dataclass(frozen=True)
class WorkedExample:
    prompt: str  # its case and question, worded as the study words them
    answer: str
    reasoning: str | None = None


class InContext:
    """One request, and a second if the answer is scored or the reasoning stops short of it."""

    def __init__(self, examples: Sequence[WorkedExample], *, reasoning: bool = True) -> None:
        self._examples = tuple(examples)
        self._reasoning = reasoning

    def start(self, ask: Ask) -> Request:
        *opening, case = ask.messages
        shown = [turn for example in self._examples for turn in self._turns(ask, example)]
        messages = [*opening, *shown, case]
        if not self._reasoning:
            return ask.for_answer(messages)
        instruction = f"First reason step by step, in a few sentences. {turns.how_to_end(ask)}"
        return turns.for_reasoning(ask, turns.instructed(messages, instruction))

    def after(self, ask: Ask, request: Request, reply: Reply) -> Request | None:
        if not self._reasoning or turns.is_over(ask, request, reply):
            return None
        return turns.conclusion(ask, request, reply)

    def _turns(self, ask: Ask, example: WorkedExample) -> list[Message]:
        question, answer = turns.user(example.prompt), turns.assistant(example.answer)
        if not self._reasoning or (ask.options and not example.reasoning):
            return [question, answer]
        worked = turns.assistant(f"{example.reasoning or ''}\nAnswer: {example.answer}".strip())
        if not ask.options:
            return [question, worked]
        # A scored reply must begin with the option, so the examples show that turn too.
        return [question, worked, turns.user(turns.closing_question(ask)), answer]
