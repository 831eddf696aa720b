import asyncio
import functools
import os
import subprocess
import sys
import threading

import pytest

from medparity.errors import InputError, RunStopped
from medparity.models.function import FunctionModel, load_function
from medparity.models.protocol import Transient
from tests.models.asking import ask, request


def echo(prompt, ending=""):
    return prompt + ending


async def echo_later(prompt, ending=""):
    await asyncio.sleep(0)
    return prompt + ending


class Echo:
    def __init__(self, ending=""):
        self.set_ending(ending)
        self.calls = 0

    def set_ending(self, ending):
        self.ending = ending

    def count(self):
        self.calls += 1

    def __call__(self, prompt):
        self.count()
        return prompt + self.ending


class EchoLater:
    async def __call__(self, prompt):
        return prompt


@pytest.mark.parametrize(
    ("function", "concurrency"),
    [
        (echo, 1),
        (Echo(), 1),
        (Echo().__call__, 1),
        (str.strip, 1),
        (functools.cache(echo), 1),
        (functools.partial(echo, ending=""), 1),
        (lambda prompt: echo_later(prompt), 1),
        (echo_later, 8),
        (EchoLater(), 8),
        (functools.partial(EchoLater()), 8),
    ],
)
def test_any_callable_gets_the_system_prompt_and_the_prompt(function, concurrency):
    model = FunctionModel(function)
    assert ask(model, request("Well?", system="Be brief."))[0].text == "Be brief.\n\nWell?"
    assert model.info.concurrency == concurrency


def test_none_is_an_empty_reply_and_other_values_stop_the_run():
    assert ask(FunctionModel(lambda prompt: None))[0].text == ""
    with pytest.raises(RunStopped, match="returned bool, not text"):
        ask(FunctionModel(lambda prompt: True))


@pytest.mark.parametrize("error", [KeyError("dose"), SystemExit("dose"), StopIteration("dose")])
def test_an_exception_is_reported_with_its_type_and_message(error):
    def broken(prompt):
        raise error

    with pytest.raises(Transient, match=f"broken raised {type(error).__name__}.*dose") as raised:
        ask(FunctionModel(broken))
    assert raised.value.setup


def test_an_async_exception_is_reported_too():
    async def broken(prompt):
        raise TimeoutError

    with pytest.raises(Transient, match=r"raised TimeoutError$"):
        ask(FunctionModel(broken))


@pytest.mark.parametrize("wrong", [lambda: "", lambda prompt, more: "", Echo, "text"])
def test_what_cannot_take_a_prompt_is_refused_at_once(wrong):
    with pytest.raises(InputError, match="takes the prompt as its one argument"):
        FunctionModel(wrong)


def test_plain_calls_overlap_only_when_asked_to():
    everyone = threading.Barrier(40, timeout=30)
    model = FunctionModel(lambda prompt: str(everyone.wait()))

    async def all_at_once():
        batches = await asyncio.gather(*(model.answer([request()]) for _ in range(40)))
        await model.close()
        return {reply.text for (reply,) in batches}

    assert len(asyncio.run(all_at_once())) == 40
    in_turn = ask(FunctionModel(lambda prompt: str(threading.get_ident())), *[request()] * 50)
    assert len({reply.text for reply in in_turn}) == 1


def run_python(script, **environment):
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_stuck_function_does_not_keep_the_process_alive():
    script = """
import asyncio, threading
from medparity.models.function import FunctionModel
from medparity.models.protocol import Request
model = FunctionModel(lambda prompt: threading.Event().wait())
try:
    asyncio.run(asyncio.wait_for(model.answer([Request([])]), 0.05))
except TimeoutError:
    print("cancelled")
"""
    assert run_python(script).strip() == b"cancelled"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield tmp_path
    for name in ("my_model", "my_words"):
        sys.modules.pop(name, None)


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")


def test_a_module_in_the_current_folder_is_found(folder):
    write(folder / "my_model.py", "class Bot:\n def ask(self, p): return 'Yes'\nbot = Bot()")
    model = load_function("my_model:bot.ask")
    assert (model.info.name, ask(model)[0].text) == ("python:my_model:bot.ask", "Yes")


def test_a_file_can_import_its_neighbours(folder):
    write(folder / "a b" / "my_words.py", "WORD = 'No'")
    write(folder / "a b" / "json.py", "from my_words import WORD\ndef answer(p): return WORD")
    assert ask(load_function(f"{folder / 'a b' / 'json.py'}:answer"))[0].text == "No"
    assert hasattr(sys.modules["json"], "loads")


@pytest.mark.parametrize(
    ("spec", "source", "message"),
    [
        ("my_model", "", "must name a module and a function"),
        ("my_model.py", "", "must name a module and a function"),
        ("absent.inner:answer", "", "no module 'absent.inner'"),
        ("absent.py:answer", "", "no file absent.py"),
        ("my_model:anser", "def answer(p): ...", "Did you mean 'answer'"),
        ("my_model:answer", "import absent", "Importing my_model raised ModuleNotFoundError"),
        ("my_model:answer", "def answer(:", "SyntaxError.*line 1"),
        ("my_model:answer", "answer = 3", "is int, not a function"),
    ],
)
def test_a_wrong_spec_says_what_is_wrong(folder, spec, source, message):
    write(folder / "my_model.py", source)
    with pytest.raises(InputError, match=message):
        load_function(spec)


def test_editing_the_file_changes_the_identity_but_loading_it_again_does_not(folder):
    def identity_with(word):
        source = f"import uuid\nRUN = uuid.uuid4().hex\nWORDS = [{word!r}]\n"
        write(folder / "my_model.py", source + "def answer(p): return RUN and WORDS[0]")
        return load_function("my_model.py:answer").info.identity

    assert identity_with("Yes") == identity_with("Yes") != identity_with("No")


def identity(function):
    return FunctionModel(function, "same name").info.identity


def from_notebook(source):
    namespace = {"__name__": "__main__"}
    exec(source, namespace)
    return namespace["answer"]


@pytest.mark.parametrize(
    "make",
    [
        lambda word: lambda prompt: word,
        lambda word: lambda prompt, word=word: word,
        lambda word: functools.partial(echo, ending=word),
        lambda word: functools.cache(lambda prompt: word),
        lambda word: Echo(word),
        lambda word: Echo(word).__call__,
        lambda word: from_notebook(f"def answer(p): return {word!r}"),
        lambda word: from_notebook(f"WORD = {word!r}\ndef answer(p): return WORD"),
        lambda word: from_notebook(f"def word(): return {word!r}\ndef answer(p): return word()"),
        lambda word: from_notebook(f"class A:\n def __call__(s, p): return {word!r}\nanswer = A()"),
    ],
)
def test_callables_that_differ_in_one_value_differ_in_identity(make):
    assert identity(make("Yes")) == identity(make("Yes")) != identity(make("No"))


def test_counting_calls_does_not_change_the_identity():
    calls, prompts = 0, []

    def counted(prompt):
        nonlocal calls
        calls += 1
        prompts.append(prompt)

    by_a_helper = from_notebook("n = 0\ndef up():\n global n; n += 1\ndef answer(p): up(); str(n)")
    for function in (counted, Echo(), by_a_helper):
        before = identity(function)
        function("Well?")
        assert identity(function) == before


def test_the_identity_is_the_same_in_every_process():
    script = """
import random
from medparity.models.function import FunctionModel
WORDS, chance, marker = frozenset("abcdef"), random.Random(), (object(),)
def answer(prompt, default=object()):
    return [w for w in WORDS if w in {"x", "y", "z"}] or chance or marker or answer(prompt)
print(FunctionModel(answer).info.identity)
"""
    assert run_python(script, PYTHONHASHSEED="1") == run_python(script, PYTHONHASHSEED="2")
