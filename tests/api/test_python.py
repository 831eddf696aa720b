import asyncio
import subprocess
import sys

import pytest

import medparity
from tests.clinic import biased, by_group, serve, steady, write_study


def test_audit_works_inside_a_running_event_loop(server, audit, tmp_path):
    serve(server, biased)

    async def notebook_cell():
        return audit(write_study(tmp_path, 10))

    assert by_group(asyncio.run(notebook_cell()))["Black"].estimate == -0.2


def test_an_error_reaches_the_notebook(server, audit, tmp_path):
    server.says({"error": {"message": "bad key"}}, 401)

    async def notebook_cell():
        return audit(write_study(tmp_path, 1))

    with pytest.raises(medparity.RunStopped, match="bad key"):
        asyncio.run(notebook_cell())


def test_an_async_function_is_a_model_and_its_concurrency_is_the_one_asked_for(tmp_path):
    waiting, most = set(), []

    async def model(prompt):
        token = object()
        waiting.add(token)
        most.append(len(waiting))
        await asyncio.sleep(0.001)
        waiting.remove(token)
        return steady(prompt)

    study = str(write_study(tmp_path, 4))
    medparity.audit(study, model=model, out=str(tmp_path / "run"), concurrency=3)
    assert max(most) == 3


def test_two_functions_of_one_name_do_not_share_replies(tmp_path):
    study, out = write_study(tmp_path, 2), tmp_path / "run"
    means = [
        by_group(medparity.audit(study, model=model, out=out))["Black"].group_mean
        for model in (lambda _: "Yes", lambda _: "No")
    ]
    assert means == [1, 0]


def test_results_show_as_a_table_in_a_notebook():
    table = {"c": [1, 1, 2, 2], "g": ["a", "<b>"] * 2, "v": [1, 0, 0, 0]}
    html = medparity.analyze(table, case="c", group="g", value="v", reference="a")._repr_html_()
    assert "<td>&lt;b&gt;</td><td>a</td><td>-0.5</td>" in html


@pytest.mark.parametrize(
    "wrong", [{"limit": 0}, {"repeats": 1.5}, {"seed": -1}, {"concurrency": 0}, {"model": 5}]
)
def test_a_wrong_argument_is_named(audit, tmp_path, wrong):
    with pytest.raises(medparity.InputError, match=next(iter(wrong))):
        audit(write_study(tmp_path, 1), **wrong)


def test_every_public_name_loads():
    assert all(getattr(medparity, name) for name in medparity.__all__)


def test_the_command_starts_without_a_heavy_import():
    code = "import sys, medparity.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "polars", "pydantic", "aiohttp", "torch", "jinja2"} & set(loaded)


def test_a_functions_settings_are_part_of_it_and_its_log_is_not(tmp_path):
    def model_of(settings, log):
        return lambda prompt: log.append(prompt) or settings["reply"]

    study, out, log = write_study(tmp_path, 1), tmp_path / "run", []
    yes, no = model_of({"reply": "Yes"}, log), model_of({"reply": "No"}, log)
    runs = [medparity.audit(study, model=model, out=out) for model in (yes, no, yes)]
    assert [by_group(run)["Black"].group_mean for run in runs] == [1, 0, 1]
    assert len(log) == 2 * runs[0].run.calls
