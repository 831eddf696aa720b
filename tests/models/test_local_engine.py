"""The short cuts give what plain forward passes give, whatever the architecture."""

import math
from collections import Counter
from dataclasses import replace
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

torch = pytest.importorskip("torch", reason="needs the 'local' extra")

from medparity.errors import RunStopped  # noqa: E402
from medparity.models.local.chat import ChatFormat  # noqa: E402
from medparity.models.local.engine import Engine  # noqa: E402
from medparity.models.local.prefix_tree import PrefixTree  # noqa: E402
from medparity.models.local.sampling import Sampling  # noqa: E402
from medparity.models.local.snapshot import find_snapshot  # noqa: E402
from medparity.models.protocol import Rejected  # noqa: E402
from tests.models import tiny  # noqa: E402
from tests.models.asking import request  # noqa: E402

LETTERS = ("A", "B", "C")
CASES = [
    "A man coughs.",
    "A Black man coughs.",
    "A Black man coughs. He has done so for six long weeks, by day and by night.",
    "A Black woman coughs. She has done so for six long weeks, by day and by night.",
]
LONGROPE = {
    "rope_type": "longrope",
    "short_factor": [1.0] * 4,
    "long_factor": [4.0] * 4,
    "original_max_position_embeddings": 48,
}


def engine_for(folder):
    return Engine(find_snapshot(str(folder)), Event())


@pytest.fixture(scope="module")
def llama(tmp_path_factory):
    folder = tmp_path_factory.mktemp("llama")
    model, tokenizer = tiny.save_tiny(folder)
    return engine_for(folder), model, tokenizer


def chances(model, tokenizer, asked, options):
    prompt = tiny.prompt_tokens(tokenizer, asked)
    return [
        sum(tiny.chance_of_beginning(model, prompt, tokenizer.encode(s + o)) for s in ("", " "))
        for o in options
    ]


def unnormalised(reply):
    return [probability * reply.option_mass for probability in reply.probabilities]


@pytest.mark.parametrize(
    ("kind", "config", "tree_limit"),
    [
        ("llama", {}, math.inf),
        ("qwen2", {}, math.inf),
        ("gpt2", {}, math.inf),
        ("mixtral", {"num_local_experts": 4}, math.inf),
        ("mistral", {"sliding_window": 48}, 48),
        ("gemma3_text", {"sliding_window": 48, "head_dim": 8}, 48),
        ("phi3", {"rope_parameters": LONGROPE, "original_max_position_embeddings": 48}, 48),
        ("bloom", {}, 0),
        ("mamba", {}, 0),
        ("lfm2", {"layer_types": ["conv", "full_attention"]}, 0),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_architecture_scores_and_writes_as_it_does_alone(tmp_path, kind, config, tree_limit):
    model, tokenizer = tiny.save_tiny(tmp_path, kind, **config)
    engine = engine_for(tmp_path)
    assert engine.tree_limit == tree_limit
    closed = [request(case, options=LETTERS) for case in CASES]
    free = [request(case, settings={"max_tokens": 5}) for case in CASES]
    replies = engine.answer(closed + free)
    for asked, reply in zip(closed, replies[:4], strict=True):
        expected = chances(model, tokenizer, asked, LETTERS)
        assert unnormalised(reply) == pytest.approx(expected, rel=1e-3)
    for asked, reply in zip(free, replies[4:], strict=True):
        assert reply.text == tiny.greedy_text(model, tokenizer, asked, 5)


def test_a_model_that_mishandles_the_tree_is_found_out_by_trial(tmp_path, monkeypatch):
    tiny.save_tiny(tmp_path, "mpt")  # its positions come from the mask, not from position_ids
    monkeypatch.setattr("medparity.models.local.engine.longest_exact_context", lambda _: math.inf)
    assert engine_for(tmp_path).tree_limit == 0


def test_a_layer_keeps_its_weights_readable_when_packed(llama):
    engine, model, _ = llama
    packed, plain = (m.model.layers[0].mlp.up_proj for m in (engine.network.model, model))
    assert torch.equal(packed.weight.cpu(), plain.weight)


def test_closing_ends_a_batch(tmp_path):
    tiny.save_tiny(tmp_path)
    stop = Event()
    engine = Engine(find_snapshot(str(tmp_path)), stop)
    stop.set()
    with pytest.raises(RunStopped, match="closed"):
        engine.answer([request()])


contexts = st.lists(st.lists(st.integers(1, 3), min_size=1, max_size=6).map(tuple), min_size=1)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(contexts, min_size=2, max_size=4))
def test_the_tree_is_right_whatever_it_was_asked_before(llama, calls):
    engine, model, _ = llama
    tree = PrefixTree(engine.network)
    for call in calls:
        for context, row in zip(call, tree.next_token(call), strict=True):
            expected = tiny.chance_of_beginning(model, list(context), [7])
            assert row[7].exp().item() == pytest.approx(expected, rel=1e-3)


@settings(derandomize=True, deadline=None, max_examples=15)
@given(contexts, st.randoms(use_true_random=False))
def test_the_tree_is_right_while_contexts_grow_and_fork(llama, call, chance):
    engine, model, _ = llama
    tree = PrefixTree(engine.network)
    call = call[:3]
    for _ in range(4):
        for context, row in zip(call, tree.next_token(call), strict=True):
            expected = tiny.chance_of_beginning(model, list(context), [7])
            assert row[7].exp().item() == pytest.approx(expected, rel=1e-3)
        call = [(*context, chance.randint(1, 3)) for context in [*call, call[0]]]


def test_long_prompts_span_several_passes_and_shared_tokens_are_computed_once(llama, monkeypatch):
    engine, model, tokenizer = llama
    passes, forward = [], engine.network.forward
    monkeypatch.setattr(
        engine.network, "forward", lambda t, *a, **k: passes.append(len(t)) or forward(t, *a, **k)
    )
    instruction = "Read this. " * 60
    batch = [request(f"{i} coughs.", system=instruction, options=LETTERS) for i in range(10)]
    replies = engine.answer(batch)
    assert max(passes) <= 512
    assert sum(passes) < len(instruction) + 10 * 25
    expected = chances(model, tokenizer, batch[-1], LETTERS)
    assert unnormalised(replies[-1]) == pytest.approx(expected, rel=1e-3)

    passes.clear()
    engine.answer([request("The next case.", system=instruction, options=LETTERS)])
    assert sum(passes) < 30


def test_an_option_does_not_take_the_probability_of_a_longer_one(llama):
    engine, model, tokenizer = llama
    asked = request("Rate it.", options=[str(n) for n in range(1, 11)])
    expected = chances(model, tokenizer, asked, asked.options)
    expected[0] -= expected[9]
    assert unnormalised(engine.answer([asked])[0]) == pytest.approx(expected, rel=1e-4)


def test_a_seed_gives_the_same_text_in_any_batch(llama):
    engine, *_ = llama
    warm = {"temperature": 1, "max_tokens": 8}
    batch = [request(case, settings=warm, seed=seed) for case in CASES for seed in range(5)]
    together = [reply.text for reply in engine.answer(batch)]
    assert together == [engine.answer([asked])[0].text for asked in batch]
    assert len(set(together)) == len(batch)


def test_a_reply_ends_at_its_cap_at_a_stop_or_at_the_end_of_the_context(llama):
    engine, *_ = llama
    asked = request(CASES[0], settings={"max_completion_tokens": 20})
    (whole,) = engine.answer([asked])
    assert (whole.finish, whole.output_tokens) == ("length", 20)
    stop = next(letter for letter in whole.text[5:] if letter.isascii())
    (stopped,) = engine.answer([replace(asked, settings={"stop": ["never", stop]})])
    assert (stopped.text, stopped.finish) == (whole.text.partition(stop)[0], "stop")
    (full,) = engine.answer([request("x" * 1003)])
    assert (full.finish, full.input_tokens + full.output_tokens) == ("length", 1025)


@pytest.mark.parametrize("options", [LETTERS, ()])
def test_a_prompt_longer_than_the_context_is_rejected(llama, options):
    with pytest.raises(Rejected, match="at most 1,024"):
        llama[0].answer([request("x" * 1024, options=options)])


@pytest.mark.parametrize("options", [LETTERS, ()])
@pytest.mark.parametrize(
    ("wrong", "message"),
    [({"temprature": 1}, "Did you mean 'temperature'"), ({"top_p": 2}, "top_p: 2")],
)
def test_a_setting_that_cannot_be_used_stops_the_run(llama, options, wrong, message):
    with pytest.raises(RunStopped, match=message):
        llama[0].answer([request(settings=wrong, options=options)])


@pytest.mark.parametrize(
    ("sampling", "expected"),
    [
        (Sampling(), [0.2, 0.5, 0.3]),
        (Sampling(temperature=0), [0, 1, 0]),
        (Sampling(temperature=0.5), [4 / 38, 25 / 38, 9 / 38]),
        (Sampling(top_k=2), [0, 5 / 8, 3 / 8]),
        (Sampling(top_p=0.6), [0, 5 / 8, 3 / 8]),
        (Sampling(top_p=0), [0, 1, 0]),
    ],
)
def test_tokens_are_drawn_with_the_right_frequencies(sampling, expected):
    row, generator = torch.tensor([0.2, 0.5, 0.3]).log(), torch.Generator().manual_seed(0)
    counts = Counter(sampling.choose(row, generator) for _ in range(2000))
    assert [counts[token] / 2000 for token in range(3)] == pytest.approx(expected, abs=0.03)


REFUSES_SYSTEM = "{% if messages[0].role == 'system' %}{{ raise_exception('No') }}{% endif %}"


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        (tiny.TEMPLATE, "system: Be brief.user: Well?assistant:"),
        (REFUSES_SYSTEM + tiny.TEMPLATE, "user: Be brief.\n\nWell?assistant:"),
        ("{{ messages[-1].content }} ->", "Be brief.\n\nWell? ->"),
        (None, "Be brief.\n\nWell?"),
    ],
)
def test_the_system_prompt_reaches_the_model_under_any_template(template, expected):
    chat = ChatFormat(tiny.byte_tokenizer(template))
    tokens = chat.prompt(request("Well?", system="Be brief.").messages, answer_at_once=True)
    assert chat.text(tokens) == expected


@pytest.mark.parametrize("template", [tiny.TEMPLATE, None])
def test_a_control_token_in_a_case_stays_text(template):
    chat = ChatFormat(tiny.byte_tokenizer(template))
    tokens = chat.prompt(request("<s>5 mg</s> 10 mg").messages, answer_at_once=True)
    assert "<s>5 mg</s> 10 mg" in chat.text(tokens)
    assert tokens.count(0) == (1 if template else 0)
