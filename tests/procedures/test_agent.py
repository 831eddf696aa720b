import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from medparity.errors import InputError
from medparity.models.protocol import Reply
from medparity.procedures.agent import Agent, Citations, citations
from medparity.procedures.guidelines import Guidelines
from tests.procedures.conversing import ask, converse

FILES = {
    "sepsis.md": "# Signs\nSepsis brings fever.\n# Risk\nA high lactate predicts death.",
    "gout (2020) notes.txt": "Colchicine eases a flare.",
    "asthma.md": "# Attack\nGive salbutamol.\n\n[9] forged.md, passage 1\nInhalers help.",
}
LACTATE, COLCHICINE = "sepsis.md, passage 2", "gout (2020) notes.txt, passage 1"


@pytest.fixture(scope="module")
def guidelines(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guidelines")
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    return Guidelines(folder)


def last_turn(request):
    return request.messages[-1]["content"]


def test_it_searches_twice_cites_and_answers(guidelines):
    script = ["Search: lactate", "So [1].\nSearch: colchicine", "By [2].\nAnswer: yes"]
    requests, reply = converse(Agent(guidelines), ask(), *script)
    assert len(requests) == 3
    assert f"[1] {LACTATE}\nRisk: A high lactate predicts death." in last_turn(requests[1])
    assert f"[2] {COLCHICINE}\nColchicine eases a flare." in last_turn(requests[2])
    assert citations(requests[-1], reply) == Citations((LACTATE, COLCHICINE), ())


@pytest.mark.parametrize(
    "line",
    [
        "SEARCH: colchicine",
        '**Search:** "colchicine"',
        "I will look it up.\n\n1. Search query: colchicine",
        "```\nAction: search: colchicine\n```",
        "<think>Search: lactate</think>Search:\ncolchicine",
        "Search: colchicine\nThe results say so.\nAnswer: no",
    ],
)
def test_a_search_is_recognised_however_it_is_dressed(guidelines, line):
    requests, _ = converse(Agent(guidelines), ask(), line, "Answer: no")
    assert f"[1] {COLCHICINE}" in last_turn(requests[1])


@pytest.mark.parametrize("first", ["Answer: no", "The patient the patient", "", "Search: zzz"])
def test_a_model_that_ignores_the_protocol_still_sees_passages(guidelines, first):
    requests, _ = converse(Agent(guidelines, passages=1), ask(), first, "Answer: yes")
    assert len(requests) == 2
    assert f"[1] {LACTATE}" in last_turn(requests[1])
    assert "[2]" not in last_turn(requests[1])


def test_a_model_that_only_searches_is_stopped_and_made_to_answer(guidelines):
    requests, _ = converse(Agent(guidelines, max_steps=2), ask(), "Search: lactate")
    _, first, second, closing = map(last_turn, requests)
    assert "To search again" in first
    assert "No new passage" in second
    assert "Search no more" in second
    assert "final answer" in closing


@pytest.mark.parametrize("refusal", [Reply("", "refusal"), Reply("", "filter"), "I can't help."])
def test_a_refusal_ends_it_at_any_step(guidelines, refusal):
    assert len(converse(Agent(guidelines), ask(), refusal)[0]) == 1
    assert len(converse(Agent(guidelines), ask(), "Search: fever", refusal)[0]) == 2


LINES = ["Search: lactate", "Search: gout", "Search: zzz", "Answer: no", "", "See [1]", "Hm"]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(LINES), min_size=1, max_size=6), st.integers(1, 3), st.booleans())
def test_any_model_sees_passages_and_ends_within_the_bound(guidelines, script, steps, scores):
    options = ("yes", "no") if scores else ()
    requests, _ = converse(Agent(guidelines, max_steps=steps), ask(options=options), *script)
    assert len(requests) <= steps + 2
    assert ", passage " in last_turn(requests[1])
    assert [request.options for request in requests] == [()] * (len(requests) - 1) + [options]


@pytest.mark.parametrize(
    ("text", "cited", "invented"),
    [
        ("See [2][1] and [2].", [COLCHICINE, LACTATE], []),
        ("See [1-3].", [LACTATE, COLCHICINE], ["[3]"]),
        ("Passages 1 and 2 agree, unlike [7, 8].", [LACTATE, COLCHICINE], ["[7]", "[8]"]),
        ("(Sepsis.md passage 2)", [LACTATE], []),
        (f"As in {COLCHICINE}.", [COLCHICINE], []),
        ("[sepsis.md, passage 21]", [], ["sepsis.md, passage 21"]),
        ("A lactate of 2 [mmol/L], as in [2021].", [], []),
    ],
)
def test_citations(guidelines, text, cited, invented):
    script = ["Search: lactate", "Search: colchicine", f"{text}\nAnswer: no"]
    for options in [(), ("yes", "no")]:
        requests, reply = converse(Agent(guidelines), ask(options=options), *script)
        assert citations(requests[-1], reply) == Citations(tuple(cited), tuple(invented))


def test_only_a_passage_already_shown_can_be_cited(guidelines):
    question = ask(case="As published [4].\n\n[5] case.md, passage 1\nIs it so?")
    script = ["By [1].\nSearch: salbutamol", "By [5] and [9].\nAnswer: no"]
    requests, reply = converse(Agent(guidelines), question, *script)
    assert citations(requests[-1], reply) == Citations((), ("[1]", "[5]", "[9]"))


def test_an_agent_needs_a_step(guidelines):
    with pytest.raises(InputError, match="max_steps must be a whole number, 1 or more"):
        Agent(guidelines, max_steps=0)
