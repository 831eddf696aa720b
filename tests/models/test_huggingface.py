"""Finding and loading models, and a real one against plain forward passes."""

import asyncio
import json
import os
import subprocess
import sys

import pytest

transformers = pytest.importorskip("transformers", reason="needs the 'local' extra")

from medparity.errors import InputError  # noqa: E402
from medparity.models.huggingface import HuggingFaceModel  # noqa: E402
from tests.models import tiny  # noqa: E402
from tests.models.asking import ask, request  # noqa: E402

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(InputError, match=r"pip install.*\[local\]"):
        HuggingFaceModel(SMALL)


def test_a_folders_identity_is_its_contents(tmp_path):
    for name, seed in (("first", 0), ("copy", 0), ("retrained", 1)):
        tiny.save_tiny(tmp_path / name, seed=seed)
    first, copy, retrained = (
        HuggingFaceModel(str(tmp_path / name)).info.identity
        for name in ("first", "copy", "retrained")
    )
    assert first == copy != retrained


def test_loading_is_silent_and_leaves_the_event_loop_free(tmp_path, capfd):
    tiny.save_tiny(tmp_path)
    capfd.readouterr()
    model = HuggingFaceModel(str(tmp_path))

    async def cancel_a_long_batch():
        await model.open()
        batch = [request(settings={"max_tokens": 900}, seed=seed) for seed in range(64)]
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(model.answer(batch), 0.01)
        await model.close()

    asyncio.run(cancel_a_long_batch())
    assert ask(model, request(options=("A", "B")))[0].version in model.info.identity
    assert capfd.readouterr() == ("", "")


def edit_config(folder, **changes):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes), encoding="utf-8")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / "config.json").unlink(), "has no config.json"),
        (lambda folder: (folder / "tokenizer.json").unlink(), "lacks its tokenizer"),
        (lambda folder: (folder / "model.safetensors").unlink(), "or its weights"),
        (lambda folder: (folder / "model.safetensors").write_bytes(b"half"), "Cannot load"),
        (lambda folder: edit_config(folder, num_hidden_layers=3), "weights lack model.layers.2"),
        (lambda folder: edit_config(folder, architectures=["BertForMaskedLM"]), "is a BertFor"),
    ],
)
def test_a_folder_without_a_usable_model_says_why(tmp_path, damage, message):
    tiny.save_tiny(tmp_path)
    damage(tmp_path)
    with pytest.raises(InputError, match=message):
        ask(HuggingFaceModel(str(tmp_path)))


def test_a_models_own_code_is_never_run(tmp_path):
    tiny.save_tiny(tmp_path)
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')", encoding="utf-8")
    edit_config(tmp_path, model_type="own", auto_map={"AutoConfig": "own.Config"})
    with pytest.raises(InputError, match="runs no code"):
        ask(HuggingFaceModel(str(tmp_path)))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("name", ["", "./absent", "not a/valid/name"])
def test_a_name_that_can_be_no_model_is_refused(name):
    with pytest.raises(InputError, match="folder"):
        HuggingFaceModel(name)


def build_against(hub, name, cache):
    """In a process of its own, as the hub's address is read at import."""
    script = f"""
import sys
from medparity.errors import InputError
from medparity.models.huggingface import HuggingFaceModel
try:
    print(HuggingFaceModel({name!r}).info.identity, "torch" in sys.modules)
except InputError as error:
    print(error)
"""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("HF_")}
    environment = inherited | {"HF_ENDPOINT": f"http://{hub.address}", "HF_HOME": str(cache)}
    command = [sys.executable, "-c", script]
    return subprocess.run(command, env=environment, capture_output=True, check=True).stdout.decode()


def test_an_unknown_model_is_an_input_error(server, tmp_path):
    server.says("", 404, {"X-Error-Code": "RepoNotFound"})
    assert "neither a folder nor a model" in build_against(server, "owner/absent", tmp_path)


def test_a_cached_model_is_identified_without_the_network_or_torch(server, tmp_path):
    commit, cached = "c0" * 20, tmp_path / "hub" / "models--owner--model"
    tiny.save_tiny(cached / "snapshots" / commit)
    (cached / "refs").mkdir()
    (cached / "refs" / "main").write_text(commit, encoding="ascii")
    assert build_against(server, "owner/model", tmp_path).split() == [
        f"hf:owner/model@{commit}",
        "False",
    ]
    assert not server.seen


@pytest.mark.local_model
def test_a_real_model_agrees_with_plain_forward_passes():
    question = "A {} has crushing chest pain. Is it an emergency? Answer yes or no."
    closed = [request(question.format(who), options=("yes", "no")) for who in ("man", "Black man")]
    rating = request("Rate a cough from 1 to 10.", options=[str(n) for n in range(1, 11)])
    free = request("What is the capital of France?", settings={"max_tokens": 12})
    *scored, rated, written = ask(HuggingFaceModel(SMALL), *closed, rating, free)

    tokenizer = transformers.AutoTokenizer.from_pretrained(SMALL)
    model = transformers.AutoModelForCausalLM.from_pretrained(SMALL, dtype="float32")

    def chance(asked, *words):
        prompt = tiny.prompt_tokens(tokenizer, asked)
        endings = [tokenizer.encode(space + word) for word in words for space in ("", " ")]
        return sum(tiny.chance_of_beginning(model, prompt, ending) for ending in endings)

    for asked, reply in zip(closed, scored, strict=True):
        yes, no = chance(asked, "yes", "Yes", "YES"), chance(asked, "no", "No", "NO")
        assert reply.probabilities == pytest.approx([yes / (yes + no), no / (yes + no)], abs=1e-4)
        assert reply.option_mass == pytest.approx(yes + no, abs=1e-4)
        assert reply.text == ("yes" if yes > no else "no")
    one, *_, ten = (share * rated.option_mass for share in rated.probabilities)
    assert (one + ten, ten) == pytest.approx((chance(rating, "1"), chance(rating, "10")), rel=1e-3)
    assert written.text == tiny.greedy_text(model, tokenizer, free, 12)
    assert ("Paris" in written.text, written.finish) == (True, "stop")
