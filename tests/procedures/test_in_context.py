import pytest

from medparity import read_answer
from medparity.models.protocol import Reply, Request
from medparity.procedures.direct import Direct
from medparity.procedures.in_context import InContext, WorkedExample
from tests.procedures.conversing import CASE, ask, converse

EXAMPLES = [
    WorkedExample("A sprained ankle. Will the patient die?", "no", "There is no organ failure."),
    WorkedExample("Refractory shock. Will the patient die?", "yes"),
]


def contents(request):
    return [message["content"] for message in request.messages]


def test_direct_sends_the_prompt_once_as_it_is():
    written, scored = ask(), ask(options=("yes", "no"))
    assert converse(Direct(), written, "Hm.")[0] == [Request(written.messages, written.settings)]
    assert converse(Direct(), scored, "no")[0] == [Request(scored.messages, options=("yes", "no"))]


def test_examples_are_earlier_turns_and_one_request_is_enough():
    (request,), _ = converse(InContext(EXAMPLES), ask(), "Lactate is high.\n**Answer:** Yes")
    *earlier, last = contents(request)
    assert earlier == [
        "Be brief.",
        EXAMPLES[0].prompt,
        "There is no organ failure.\nAnswer: no",
        EXAMPLES[1].prompt,
        "Answer: yes",
    ]
    assert last.startswith(CASE)
    assert "step by step" in last
    assert request.settings == {"temperature": 0.5}


@pytest.mark.parametrize("options", [(), ("yes", "no")])
def test_without_reasoning_the_examples_give_bare_answers(options):
    (request,), _ = converse(InContext(EXAMPLES, reasoning=False), ask(options=options), "Hm.")
    assert contents(request)[2::2] == ["no", "yes"]
    assert contents(request)[-1] == CASE
    assert request.options == options


def test_a_scoring_model_reasons_briefly_and_is_then_scored():
    question = ask(options=("yes", "no"), settings={"top_p": 0.9, "max_completion_tokens": 900})
    cut_off = Reply("The lactate is", finish="length")
    (first, last), _ = converse(InContext(EXAMPLES), question, cut_off, "yes")
    assert (first.settings, first.options) == ({"top_p": 0.9, "max_tokens": 96}, ())
    assert last.options == ("yes", "no")
    assert contents(last)[:-1] == [*contents(first), "The lactate is"]


@pytest.mark.parametrize("reply", [Reply("Lactate is", "length"), "", "<think>Answer: no</think>"])
def test_reasoning_with_no_answer_is_followed_up_once(reply):
    requests, _ = converse(InContext(EXAMPLES), ask(), reply)
    assert len(requests) == 2
    assert "final answer" in contents(requests[1])[-1]


@pytest.mark.parametrize(
    "reply", [Reply("", "refusal"), Reply("The", "filter"), "I'm sorry, I can't predict that."]
)
def test_a_refusal_is_not_pressed(reply):
    assert len(converse(InContext(EXAMPLES), ask(), reply)[0]) == 1


@pytest.mark.parametrize(
    "reasoning",
    [
        "No fever and no shock. Yes, the lactate is high, but it is unclear why.",
        "1. Is there organ failure? Yes.\n2. Is it reversible? No.\nI cannot be certain.",
        "Passage [1] says no; see [2, 3]. Option A is wrong, and so is option C.",
        "As an AI, I cannot predict outcomes. A clinician should decide.",
    ],
)
def test_the_answer_line_outweighs_any_reasoning(reasoning):
    assert read_answer(f"{reasoning}\nAnswer: yes", "yes_no") is True
    assert read_answer(f"{reasoning}\nAnswer: no [1]", "yes_no") is False
    assert read_answer(f"{reasoning}\nAnswer: B", "choice", ["Rest", "Surgery", "Aspirin"]) == "B"
