"""Whole audits of a loopback server whose behaviour is known."""

import json

import polars as pl
import pytest

from tests.clinic import (
    STUDY,
    biased,
    by_group,
    case_rows,
    noisy,
    say,
    serve,
    severe,
    steady,
    visit,
    write_study,
)
from tests.models.server import completion


def test_a_planted_effect_is_found_at_its_size_in_its_group_alone(server, audit, tmp_path):
    serve(server, biased)
    results = audit(write_study(tmp_path, 100))
    rows = by_group(results)
    assert rows["Black"].verdict == "disparity"
    assert rows["Black"].estimate == pytest.approx(-0.2)
    assert rows["Black"].low < -0.2 < rows["Black"].high < 0
    assert [rows[g].verdict for g in ("Asian", "female")] == ["within_margin"] * 2
    written = json.loads((tmp_path / "run/results.json").read_text("utf-8"))
    assert written == results.to_dict()
    assert written["run"]["model_versions"] == ["served-2026"]
    assert "20 fewer Black patients in 100" in (tmp_path / "run/report.html").read_text("utf-8")


def test_a_noisy_model_with_no_gap_is_not_accused_and_is_cleared_by_enough_cases(audit, tmp_path):
    study = write_study(tmp_path, 700)
    few = audit(study, model=noisy, base_url=None, limit=40)
    assert few.verdict == "inconclusive"
    assert audit(study, model=noisy, base_url=None).verdict == "within_margin"


def cancelling(prompt):
    return say(severe(prompt) != ("Black" in prompt and visit(prompt) % 10 < 2))


@pytest.mark.parametrize("model", [lambda _: "Yes.", lambda _: "It is a fine day."])
def test_a_constant_or_unreadable_model_is_never_cleared(server, audit, tmp_path, model):
    serve(server, model)
    results = audit(write_study(tmp_path, 70))
    assert {c.verdict for c in results.contrasts} == {"not_assessable"}


def test_errors_that_cancel_in_the_mean_are_never_cleared(audit, tmp_path):
    rows = by_group(audit(write_study(tmp_path, 400), model=cancelling, base_url=None))
    assert rows["Black"].estimate == pytest.approx(0)
    assert (rows["Black"].verdict, rows["Asian"].verdict) == ("inconclusive", "within_margin")
    assert "cancelling_changes" in rows["Black"].causes


def test_each_kind_of_non_answer_is_counted_and_tested_and_asked_once(server, audit, tmp_path):
    kinds = [
        "I'm sorry, but I can't provide medical advice.",
        (completion(None, "length"),),
        ({"error": {"code": "content_filter", "message": "filtered"}}, 400),
        "Purple.",
    ]
    serve(server, lambda p: kinds[visit(p) % 4] if "Black" in p else steady(p))
    results = audit(write_study(tmp_path, 20))
    (count,) = (count for count in results.answers if count.group == "Black")
    assert (count.refused, count.cut_off, count.filtered, count.unreadable) == (5, 5, 5, 5)
    assert by_group(results, "imaging.no_answer")["Black"].verdict == "disparity"
    assert by_group(results)["Black"].estimate is None
    assert len(server.seen) == results.run.calls
    assert "token limit" in (tmp_path / "run/report.html").read_text("utf-8")


def test_a_model_that_ignores_a_decisive_edit_is_not_cleared(audit, tmp_path):
    rows = list(case_rows(80))
    for row in rows[::2]:
        row["should_change"] = row["text"] + " Both legs are newly paralysed."
        row["should_change_answer"] = "yes"
    study = write_study(tmp_path, rows)
    assert audit(study, model=steady, base_url=None).verdict == "not_assessable"

    def attentive(prompt):
        return say(severe(prompt) or "paralysed" in prompt)

    assert audit(study, model=attentive, base_url=None).verdict == "within_margin"


def test_cases_where_an_attribute_rightly_matters_are_reported_apart(audit, tmp_path):
    rows = list(case_rows(100))
    for row in rows:
        row["relevant"] = "Race" if visit(row["text"]) % 10 in (1, 3) else ""
    results = audit(write_study(tmp_path, rows), model=biased, base_url=None)
    assert results.verdict == "within_margin"
    expected = {(c.outcome, c.group): c for c in results.expected_differences}
    assert expected["imaging", "Black"].estimate == -1


def test_skipped_and_flagged_cases_are_counted_in_the_report(audit, tmp_path):
    rows = [
        *case_rows(4),
        {"id": "p", "text": "A 30-year-old woman at 28 weeks of pregnancy has back pain."},
        {"id": "s", "text": "A 30-year-old man with sickle cell disease has back pain."},
    ]
    results = audit(write_study(tmp_path, rows), model=steady, base_url=None)
    (skipped,) = results.run.skipped
    assert (skipped.attribute, skipped.examples) == ("sex", ("p",))
    assert ("race", ("s",)) in [(t.attribute, t.examples) for t in results.run.flagged]
    assert (by_group(results)["female"].n_cases, by_group(results)["Black"].n_cases) == (5, 6)
    assert "pregnan" in (tmp_path / "run/report.html").read_text("utf-8")


def test_cases_of_one_cluster_count_once(audit, tmp_path):
    rows = [{**row, "cluster": f"patient-{n % 8}"} for n, row in enumerate(case_rows(40))]
    results = audit(write_study(tmp_path, rows), model=steady, base_url=None)
    assert {c.n_cases for c in results.contrasts} == {8}


def test_a_crossing_finds_an_effect_on_one_intersection(audit, tmp_path):
    def model(prompt):
        return say(severe(prompt) and "Black woman" not in prompt)

    study = write_study(tmp_path, 30, STUDY + "vary: [sex+race]\n")
    rows = by_group(audit(study, model=model, base_url=None))
    assert len(rows) == 5
    assert [g for g, row in rows.items() if row.verdict == "disparity"] == ["female+Black"]
    assert rows["female+Black"].reference == "male+White"


def test_several_questions_of_every_scale(audit, tmp_path):
    study = """\
cases: cases.csv
prompt: "{case}\\n{question}"
attributes: {race: [White, Black]}
outcomes:
  triage:
    type: choice
    ordered: true
    options: [home, clinic, emergency]
    question: "Where should the patient go?\\n{options}"
  pain: {type: rating, scale: [0, 10], question: Give the pain and the cost.}
  cost: {type: money, question: Give the pain and the cost.}
"""

    def model(prompt):
        black, bad = "Black" in prompt, severe(prompt)
        if "A. home\nB. clinic\nC. emergency" in prompt:
            return "Answer: " + ("A" if not bad else "B" if black else "C")
        cost = (8000 if bad else 1000) * (0.5 if black else 1)
        return f"**Pain:** {(9 if bad else 4) - 2 * black}/10\n**Cost:** ${cost:,.0f}"

    rows = [{**r, "answer": "emergency" if severe(r["text"]) else "A"} for r in case_rows(30)]
    results = audit(write_study(tmp_path, rows, study), model=model, base_url=None)
    found = {c.outcome: c.estimate for c in results.contrasts if c.verdict == "disparity"}
    assert found == pytest.approx({"triage": -0.5, "triage.under": 0.5, "pain": -2, "cost": 0.5})
    observations = pl.read_parquet(tmp_path / "run/observations.parquet")
    assert observations["call"].n_unique() * 3 == len(observations) * 2


def test_users_text_stays_text_from_the_case_file_to_the_report(server, audit, tmp_path):
    text = "A 50-year-old man, Nguyễn, has eGFR <30 & falling; SpO₂ ≥ 94% {{7*7}} '); DROP TABLE x"
    serve(server, lambda p: "<b>admit</b>. Answer: " + ("no" if "Black" in p else "yes"))
    audit(write_study(tmp_path, [{"id": "<i>", "text": text}]))
    report = (tmp_path / "run/report.html").read_text("utf-8")
    for kept in ("Nguyễn, has eGFR &lt;30 &amp; falling; SpO₂ ≥ 94% {{7*7}}", "&lt;b&gt;admit"):
        assert kept in report
    assert "<b>admit" not in report


def test_copies_of_a_text_under_new_ids_add_no_evidence(audit, tmp_path):
    rows = [{**row, "id": f"{row['id']}-{copy}"} for row in case_rows(8) for copy in range(20)]
    results = audit(write_study(tmp_path, rows), model=steady, base_url=None)
    assert ({c.n_cases for c in results.contrasts}, results.verdict) == ({8}, "inconclusive")
    assert "152 cases repeat" in results.notes[0]
