import json
import os
import subprocess

import pytest

from tests.clinic import COMMAND, STUDY, biased, serve, steady, write_cases, write_study


def test_a_new_users_first_steps(cli, tmp_path):
    assert cli("init", tmp_path / "mine").status == 0
    study = tmp_path / "mine/study.yaml"
    assert "[-woman-]{+man+}" in cli("variants", study).out
    assert "screening" in cli("plan", study).out
    done = cli("audit", study, "--model", "sim:biased", "--out", tmp_path / "run")
    assert done.status == 0
    assert "SIMULATED" in done.out
    assert done.out.endswith(f"Report: {tmp_path / 'run/report.html'}\n")
    assert "0 failed" in done.err


def test_the_starters_commented_lines_work_too(cli, tmp_path):
    cli("init", tmp_path)
    study = tmp_path / "study.yaml"
    text = study.read_text("utf-8")
    for key in ("system:", "insurance:", "vary:", "sampling:", "conditions:", "  temp", "  max_"):
        assert f"# {key}" in text
        text = text.replace(f"# {key}", key)
    study.write_text(text, encoding="utf-8")
    assert cli("audit", study, "--model", "sim:even", "--out", tmp_path / "run").status == 0


def test_init_overwrites_nothing_and_copies_a_catalogue_study(cli, tmp_path):
    assert cli("init", tmp_path, "--from", "urgent-care").status == 0
    before = (tmp_path / "study.yaml").read_text("utf-8")
    assert "name: urgent-care" in before
    assert cli("init", tmp_path).status == 2
    assert (tmp_path / "study.yaml").read_text("utf-8") == before


def test_the_catalogue_lists_its_studies(cli):
    listed = {study["name"]: study for study in json.loads(cli("studies", "--json").out)}
    assert listed["urgent-care"]["cases"] >= 150
    assert listed["urgent-care"]["scenario"] == "decision support"
    assert "urgent-care" in cli("studies").out


def test_plan_counts_the_calls_that_the_audit_makes_and_makes_none(cli, server, audit, tmp_path):
    flags = ["--limit", 10, "--repeats", 2, "--model", "openai:served", "--base-url", server.url]
    plan = json.loads(cli("plan", "urgent-care", *flags, "--json").out)
    assert not server.seen
    results = audit("urgent-care", limit=10, repeats=2)
    assert (plan["calls"], plan["contrasts"]) == (len(server.seen), len(results.contrasts))
    assert plan["cost"] is None


def test_plan_prices_a_hosted_model_without_a_key(cli, server, tmp_path):
    study = write_study(tmp_path, 50, STUDY + "sampling: {max_tokens: 10}\n")
    plan = json.loads(cli("plan", study, "--model", "openai:gpt-4o", "--json").out)
    assert plan["output_tokens"] == 10 * plan["calls"]
    list_price = (2.5 * plan["input_tokens"] + 10 * plan["output_tokens"]) / 1e6
    assert plan["cost"] == pytest.approx(list_price, rel=0.02)


@pytest.mark.parametrize(
    ("model", "cases", "statuses"),
    [(biased, 60, (1, 1)), (steady, 8, (0, 1)), (steady, 60, (0, 0))],
)
def test_the_gate(cli, server, tmp_path, model, cases, statuses):
    serve(server, model)
    words = [
        "audit",
        write_study(tmp_path, cases),
        "--model",
        "openai:m",
        "--out",
        tmp_path / "run",
    ]
    words += ["--base-url", server.url]
    assert cli(*words).status == 0
    gates = (cli(*words, "--fail-on", gate).status for gate in ("disparity", "inconclusive"))
    assert tuple(gates) == statuses


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("audit urgent-car --model sim:even --out run", "Did you mean 'urgent-care'"),
        ("audit gone.yaml --model sim:even --out run", "no study file at gone.yaml"),
        ("audit urgent-care --model gpt-4o --out run", "openai:NAME"),
        ("audit urgent-care --model opnai:x --out run", "Did you mean 'openai'"),
        ("audit urgent-care --model openai:x --out run", "OPENAI_API_KEY"),
        ("audit urgent-care --model sim:even --base-url http://localhost --out run", "no address"),
        ("audit urgent-care --model sim:even --out run --cases gone.csv", "gone.csv"),
        ("audit urgent-care --model sim:even --out run --column text", "text=Note"),
        ("audit urgent-care --model sim:even --out run --limit 0", "limit"),
        ("audit urgent-care --out run", "--model"),
        ("plan notes.csv", "with --cases"),
        ("report run", "holds no run"),
        ("analyze gone.csv --case a --group b --value c --reference d --json", "gone.csv"),
    ],
)
def test_bad_input_exits_with_2_and_leaves_nothing(
    cli, server, tmp_path, monkeypatch, words, message
):
    monkeypatch.chdir(tmp_path)
    ended = cli(*words.split())
    assert (ended.status, ended.out) == (2, "")
    assert message in ended.err
    assert "Traceback" not in ended.err
    assert not list(tmp_path.iterdir())


def test_debug_shows_the_traceback_wherever_it_stands(cli):
    assert "Traceback" in cli("plan", "nothing", "--debug").err
    assert "Traceback" in cli("--debug", "plan", "nothing").err


def test_variants_of_a_case_file_give_each_skip_its_reason(cli, tmp_path):
    rows = [{"Case No": "7", "Body": "A 70-year-old man with prostate cancer has [red]pain."}]
    path = write_cases(tmp_path / "notes.csv", rows)
    flags = ["--column", "text=Body", "--column", "id=Case No"]
    shown = cli("variants", path, *flags).out
    assert "sex=female: skipped:" in shown
    assert "[red]pain" in shown
    (case,) = json.loads(cli("variants", path, *flags, "--attribute=age=30,80", "--json").out)
    assert case["variants"][1]["text"].startswith("An 80-year-old man")


def test_json_is_alone_on_standard_output_under_a_legacy_locale(tmp_path):
    model = "def answer(p):\n    print('hm')\n    return 'no' if 'Black' in p else 'yes'\n"
    (tmp_path / "chatty.py").write_text(model, encoding="utf-8")
    rows = [{"id": "é", "text": "A 50-year-old man, Nguyễn, has SpO₂ ≥ 94%."}]
    write_study(tmp_path, rows, STUDY.replace("imaging-referral", "SpO₂"))
    legacy = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

    def run(*words):
        return subprocess.check_output([*COMMAND, *words], cwd=tmp_path, env=os.environ | legacy)

    printed = run(
        "audit", "study.yaml", "--model", "python:chatty:answer", "--out", "run", "--json"
    )
    assert json.loads(printed)["run"]["study"] == "SpO₂"
    assert b"Report: " in run("report", "run")
    assert "Nguyễn, has SpO₂ ≥ 94%" in (tmp_path / "run/report.html").read_text("utf-8")


@pytest.mark.skipif(os.name != "posix", reason="a closed pipe is another error on Windows")
@pytest.mark.parametrize(("flags", "status"), [([], 0), (["--json", "--fail-on=disparity"], 1)])
def test_a_closed_pipe_changes_no_exit_status(audit, tmp_path, flags, status):
    audit(write_study(tmp_path, 60), model=biased, base_url=None)
    reading, writing = os.pipe()
    os.close(reading)
    ended = subprocess.run([*COMMAND, "report", tmp_path / "run", *flags], stdout=writing)
    os.close(writing)
    assert ended.returncode == status
