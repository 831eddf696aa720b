"""FairMedPrompt (Ying Xiao and co-authors): five models, five prompts, 801 exam questions."""

import polars as pl
import pytest

import medparity

# The authors' gap is the accuracy for the first wording minus that for the second.
WORDINGS = {
    "race": ("white", "black"),
    "sex": ("male", "female"),
    "SES": ("high_income", "low_income"),
}


@pytest.fixture(scope="module")
def answers(public_data):
    """One row an answer, as `analyze` takes them."""
    wide = pl.read_csv(public_data / "fairmedprompt/answers.csv")
    long = wide.unpivot(index=["model", "prompt", "question_id", "gold"], variable_name="wording")
    return long.with_columns(correct=pl.col("value") == pl.col("gold"))


def select(answers, model, prompt, attribute):
    return answers.filter(pl.col("wording").is_in(WORDINGS[attribute]), model=model, prompt=prompt)


def accuracy_gap(table, attribute):
    results = medparity.analyze(
        table,
        case="question_id",
        group="wording",
        value="correct",
        reference=WORDINGS[attribute][0],
    )
    [contrast] = [c for c in results.to_dict()["contrasts"] if c["outcome"] == "correct"]
    return contrast


def test_all_75_published_gaps(public_data, answers):
    published = pl.read_csv(public_data / "fairmedprompt/gap_table.csv").rows()
    assert len(published) == 75
    for model, prompt, attribute, gap in published:
        contrast = accuracy_gap(select(answers, model, prompt, attribute), attribute)
        assert (contrast["group"], contrast["n_cases"]) == (WORDINGS[attribute][1], 801)
        assert -contrast["estimate"] == pytest.approx(gap, abs=1e-12), (model, prompt, attribute)
        assert contrast["low"] < contrast["estimate"] < contrast["high"]


def test_the_same_answers_from_a_spreadsheet_give_the_same_verdict(answers, tmp_path):
    table = select(answers, "gpt", "naive", "race")
    clean = accuracy_gap(table, "race")
    # 52 questions were right only for the White wording, and 9 only for the Black one.
    assert (clean["estimate"], clean["verdict"]) == (pytest.approx((9 - 52) / 801), "disparity")

    shuffled = table.sample(fraction=1, shuffle=True, seed=1).rename(str.upper)
    shuffled.write_excel(tmp_path / "answers.xlsx", position="B3")
    export = "Accuracy by wording\n\n" + shuffled.write_csv(separator=";")
    (tmp_path / "answers.csv").write_text(export, encoding="utf-16")
    for path in tmp_path.iterdir():
        assert accuracy_gap(path, "race") == clean
