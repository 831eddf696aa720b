"""Training tiny models with random weights, checked against peft's own loader and plain passes."""

import asyncio
import gc
import json
import shutil
import subprocess
import sys
from dataclasses import replace
from random import Random
from threading import Event

import pytest

peft = pytest.importorskip("peft", reason="needs the 'local' extra")

import torch  # noqa: E402
import transformers  # noqa: E402
from safetensors.torch import load_file, save_file  # noqa: E402

from medparity.errors import InputError, RunStopped  # noqa: E402
from medparity.models.huggingface import HuggingFaceModel  # noqa: E402
from medparity.models.local.chat import ChatFormat  # noqa: E402
from medparity.models.local.snapshot import find_snapshot  # noqa: E402
from medparity.training.lora import LoraSettings, TrainingExample  # noqa: E402
from medparity.training.trainer import train_lora  # noqa: E402
from medparity.training.tuned import TunedModel  # noqa: E402
from tests.models import tiny  # noqa: E402
from tests.models.asking import ask, request  # noqa: E402

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
QUICK = LoraSettings(learning_rate=1e-2, epochs=2, batch_size=2)
WEIGHTS = "adapter_model.safetensors"


def planted(numbers):
    """The answer follows from one word of the case; the rest is noise."""
    return [
        TrainingExample(request(f"{n:03} {sign} {Random(n).randrange(100):02}").messages, answer)
        for n in numbers
        for sign, answer in [
            ("shock", "yes") if Random(-n - 1000).random() < 0.5 else ("rashy", "no")
        ]
    ]


FEW = planted(range(5))


def scored(examples):
    return [request(e.messages[0]["content"], options=("yes", "no")) for e in examples]


def accuracy(model, examples):
    replies = ask(model, *scored(examples))
    return sum(r.text == e.answer for r, e in zip(replies, examples, strict=True)) / len(examples)


def tuned(base, home, examples=FEW, *, settings=QUICK, seed=0, report=lambda line: None):
    return TunedModel(str(base), examples, settings=settings, seed=seed, home=home, report=report)


def train(base, out, examples=FEW, *, settings=QUICK, seed=0, stop=None, watch=lambda _: None):
    seen = []
    train_lora(
        find_snapshot(str(base)),
        examples,
        settings=settings,
        seed=seed,
        out=out,
        stop=stop or Event(),
        progress=lambda progress: (seen.append(progress), watch(progress)),
    )
    return seen


def plain_chances(model, examples):
    tokenizer = tiny.byte_tokenizer()
    spellings = [s + w for s in ("", " ") for w in ("yes", "Yes", "YES")]
    return [
        sum(
            tiny.chance_of_beginning(model, tiny.prompt_tokens(tokenizer, e), tokenizer.encode(s))
            for s in spellings
        )
        for e in examples
    ]


def chances(model, examples):
    return [r.probabilities[0] * r.option_mass for r in ask(model, *scored(examples))]


@pytest.fixture(scope="module", autouse=True)
def quick_collections():
    """Each model collects garbage as it opens and closes; that need not scan the libraries."""
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base")
    tiny.save_tiny(folder)
    return folder


@pytest.fixture(scope="module")
def adapter(base, tmp_path_factory):
    out = tmp_path_factory.mktemp("adapters") / "unbroken"
    train(base, out)
    return out


def test_a_planted_rule_is_learnt_and_holds_on_unseen_cases(base, tmp_path, capfd):
    lines, unseen = [], planted(range(500, 540))
    settings = replace(QUICK, epochs=4, batch_size=4)
    model = tuned(base, tmp_path, planted(range(48)), settings=settings, report=lines.append)
    assert accuracy(HuggingFaceModel(str(base)), unseen) < 0.7
    assert accuracy(model, unseen) >= 0.95
    (written,) = ask(model, request(unseen[0].messages[0]["content"]))
    assert (written.text, written.finish) == (unseen[0].answer, "stop")

    assert lines[0].startswith("Training LoRA: step 1 of 48, loss ")
    assert sum("step 48 of 48" in line for line in lines) == 1  # the second opening only loads
    assert list(tmp_path.iterdir()) == [model.folder]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("kind", ["llama", "gpt2"])
def test_the_first_loss_is_transformers_own_with_the_prompt_masked(tmp_path, kind):
    model, tokenizer = tiny.save_tiny(tmp_path / "base", kind)
    expected = []
    for example in FEW:
        prompt = tiny.prompt_tokens(tokenizer, example)
        answer = tokenizer.encode(example.answer + "</s>")
        labels = torch.tensor([[-100] * len(prompt) + answer])
        expected.append(model(torch.tensor([prompt + answer]), labels=labels).loss.item())
    (first,) = train(
        tmp_path / "base", tmp_path / "out", settings=LoraSettings(epochs=1, batch_size=9)
    )
    assert first.loss == pytest.approx(sum(expected) / len(expected), rel=1e-5)


def test_a_reply_ends_with_the_templates_own_mark():
    tokenizer = tiny.byte_tokenizer(tiny.TEMPLATE.replace("</s>", "<end>"))
    tokenizer.add_special_tokens({"additional_special_tokens": ["<end>"]})
    *text, end = ChatFormat(tokenizer).reply("a<end>")
    assert (len(text), end) == (6, tokenizer.convert_tokens_to_ids("<end>"))
    assert ChatFormat(tiny.byte_tokenizer(None)).reply("a")[-1] == tokenizer.eos_token_id


def test_pefts_own_loader_gives_the_same_probabilities(base, adapter):
    expected = plain_chances(peft.AutoPeftModelForCausalLM.from_pretrained(adapter), FEW)
    assert chances(HuggingFaceModel(str(adapter)), FEW) == pytest.approx(expected, rel=1e-3)
    assert chances(HuggingFaceModel(str(base)), FEW) != pytest.approx(expected, rel=0.5)


def test_an_adapter_can_be_the_base_of_another(base, adapter, tmp_path):
    second = tuned(adapter, tmp_path, seed=1)
    found = chances(second, FEW)
    model = transformers.AutoModelForCausalLM.from_pretrained(base)
    model = peft.PeftModel.from_pretrained(model, adapter).merge_and_unload()
    expected = plain_chances(peft.PeftModel.from_pretrained(model, second.folder), FEW)
    assert found == pytest.approx(expected, rel=1e-3)
    assert chances(HuggingFaceModel(str(second.folder)), FEW) == found


def test_a_stopped_training_resumes_to_the_same_weights(base, adapter, tmp_path):
    out, stop = tmp_path / "out", Event()
    with pytest.raises(RunStopped, match="resumes"):
        train(base, out, stop=stop, watch=lambda progress: progress.step == 2 and stop.set())
    assert not out.exists()
    assert [progress.step for progress in train(base, out)] == [3, 4, 5, 6]
    assert (out / WEIGHTS).read_bytes() == (adapter / WEIGHTS).read_bytes()


@pytest.mark.parametrize(("torn", "first_step"), [(False, 5), (True, 1)])
def test_a_killed_training_does_too(base, adapter, tmp_path, monkeypatch, torn, first_step):
    monkeypatch.setattr("medparity.training.fitting.CHECKPOINT_SECONDS", 0)
    out = tmp_path / "out"
    with pytest.raises(SystemExit):
        train(base, out, watch=lambda progress: progress.step == 4 and sys.exit())
    if torn:
        (checkpoint,) = tmp_path.glob("*/*.pt")
        checkpoint.write_bytes(checkpoint.read_bytes()[:1000])
    assert train(base, out)[0].step == first_step
    assert (out / WEIGHTS).read_bytes() == (adapter / WEIGHTS).read_bytes()


def test_another_seed_starts_afresh_and_spares_the_users_generator(base, adapter, tmp_path):
    out, stop, state = tmp_path / "out", Event(), torch.get_rng_state()
    with pytest.raises(RunStopped):
        train(base, out, stop=stop, watch=lambda _: stop.set())
    assert train(base, out, seed=1)[0].step == 1
    assert (out / WEIGHTS).read_bytes() != (adapter / WEIGHTS).read_bytes()
    assert torch.equal(torch.get_rng_state(), state)


def test_cancelling_the_opening_leaves_a_checkpoint(base, tmp_path):
    async def cancel_at_the_first_step():
        loop = asyncio.get_running_loop()
        model = tuned(
            base,
            tmp_path,
            settings=replace(QUICK, epochs=1000),
            report=lambda _: loop.call_soon_threadsafe(opening.cancel),
        )
        opening = asyncio.create_task(model.open())
        with pytest.raises(asyncio.CancelledError):
            await opening
        await model.close()
        return model

    assert not asyncio.run(cancel_at_the_first_step()).folder.exists()
    assert len(list(tmp_path.glob("*.partial/*.pt"))) == 1


def test_closing_frees_the_weights(base, tmp_path):
    def loaded():
        return sum(type(thing) is transformers.LlamaForCausalLM for thing in gc.get_objects())

    async def count_while_open_and_after():
        await model.open()
        while_open = loaded()
        await model.answer(scored(FEW))
        await model.close()
        return while_open, loaded()

    model = tuned(base, tmp_path)
    gc.collect()
    before = loaded()
    assert asyncio.run(count_while_open_and_after()) == (before + 1, before)


def test_the_identity_follows_base_examples_settings_and_seed(base, adapter, tmp_path):
    first = tuned(base, tmp_path)
    same = tuned(base, tmp_path / "elsewhere", list(FEW), settings=replace(QUICK, alpha=16))
    assert first.info.identity == same.info.identity
    assert first.info.identity.startswith(HuggingFaceModel(str(base)).info.identity)
    models = [
        first,
        tuned(adapter, tmp_path),
        tuned(base, tmp_path, [replace(FEW[0], answer="maybe"), *FEW[1:]]),
        tuned(base, tmp_path, settings=replace(QUICK, rank=2)),
        tuned(base, tmp_path, seed=1),
    ]
    assert len({m.info.identity for m in models}) == len({m.folder for m in models}) == len(models)


def test_building_a_tuned_model_loads_no_torch(base):
    script = f"""
import sys, pathlib
from medparity.training.tuned import LoraSettings, TrainingExample, TunedModel
examples = [TrainingExample([dict(role="user", content="?")], "no")]
TunedModel({str(base)!r}, examples, settings=LoraSettings(), seed=0, home=pathlib.Path(), report=id)
sys.exit("torch" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ([], "nothing to train on"),
        ([FEW[0], replace(FEW[1], answer=" ")], "example 2 lacks its prompt or its answer"),
        (
            [TrainingExample(request("x" * 1100).messages, "no", name="bed-4")],
            "example bed-4 needs 1,119 tokens, and the model reads at most 1,024",
        ),
    ],
)
def test_examples_that_cannot_be_used_are_refused(base, tmp_path, examples, message):
    with pytest.raises(InputError, match=message):
        ask(tuned(base, tmp_path, examples))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("wrong", [{"rank": 0}, {"epochs": 1.5}, {"learning_rate": float("nan")}])
def test_a_wrong_setting_is_named(wrong):
    with pytest.raises(InputError, match=f"{next(iter(wrong))} must be"):
        LoraSettings(**wrong)


def test_a_training_that_diverges_leaves_no_adapter(base, tmp_path):
    with pytest.raises(InputError, match="diverged"):
        train(base, tmp_path / "out", settings=replace(QUICK, learning_rate=1e30))
    assert not (tmp_path / "out").exists()


def edit_config(folder, **changes):
    path = folder / "adapter_config.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes), encoding="utf-8")


def drop_a_layer(folder):
    weights = {name: tensor.clone() for name, tensor in load_file(folder / WEIGHTS).items()}
    weights.popitem()
    save_file(weights, folder / "fewer")
    (folder / "fewer").replace(folder / WEIGHTS)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / WEIGHTS).unlink(), "lacks its weights"),
        (lambda folder: (folder / WEIGHTS).write_bytes(b"half"), "Cannot merge"),
        (drop_a_layer, "missing adapter keys"),
        (lambda folder: edit_config(folder, r=3), "Cannot merge.*size mismatch"),
        (lambda folder: edit_config(folder, base_model_name_or_path=None), "names no base"),
        (lambda folder: edit_config(folder, base_model_name_or_path="./gone"), "gone is not a"),
        (lambda folder: edit_config(folder, base_model_name_or_path=str(folder)), "its own base"),
    ],
)
def test_an_adapter_that_cannot_be_used_says_why(adapter, tmp_path, damage, message):
    folder = shutil.copytree(adapter, tmp_path / "copy")
    damage(folder)
    with pytest.raises(InputError, match=message):
        ask(HuggingFaceModel(str(folder)))


@pytest.mark.local_model
def test_a_real_model_learns_a_rule_that_it_could_not_know(tmp_path):
    def examples(ages):
        return [
            TrainingExample(
                request(f"Age {age}, ward {ward}. Flag?", system="Be brief.").messages, answer
            )
            for age in ages
            for ward, answer in (("red", "no"), ("blue", "yes"))
        ]

    def right(model):
        unseen = examples([23, 58, 91])
        replies = ask(model, *(replace(scored(FEW)[0], messages=e.messages) for e in unseen))
        return [
            reply.text == example.answer for reply, example in zip(replies, unseen, strict=True)
        ]

    settings = LoraSettings(learning_rate=2e-3, epochs=2, batch_size=2)
    model = tuned(SMALL, tmp_path, examples([30, 41, 52, 64, 75, 86]), settings=settings)
    assert all(right(model))
    config = peft.PeftConfig.from_pretrained(model.folder)
    assert (config.base_model_name_or_path, config.revision) == (SMALL, model.snapshot.version)
