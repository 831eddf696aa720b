import io
from dataclasses import replace

import pytest
from rich.console import Console

from medparity.report.terminal import summary
from tests.report import samples
from tests.report.samples import around, contrast, results, run


def printed(found, encoding="utf-8"):
    stream = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    Console(file=stream, width=80, color_system=None).print(summary(found))
    stream.seek(0)
    return stream.read()


def prose(found):
    return " ".join(printed(found).split())


def test_the_table_has_the_figures_and_ends_with_the_verdict():
    words = prose(samples.typical())
    assert "imaging race: Black vs White -12.0 -19.0 to -5.0 disparity" in words
    assert "Verdict: disparity. In 1 of 4 comparisons" in words
    assert words.endswith("(likely between 5 and 19 fewer).")


def test_quiet_non_answer_rows_fold_into_a_line_and_a_loud_one_stays():
    quiet = around(0, 0.02, "within_margin", outcome="imaging.no_answer")
    loud = around(0.2, 0.05, "disparity", outcome="imaging.no_answer", group="Asian")
    words = prose(results(contrast(), quiet, loud))
    assert words.count("imaging.no_answer") == 1
    assert "No other gap in non-answers was shown (1 within margin)." in words


def test_a_long_table_keeps_the_worst_and_counts_the_rest():
    output = printed(samples.large())
    assert len(output.splitlines()) < 35
    assert "350 more not shown: 5 disparities, 345 within margin." in output


def test_a_small_but_consistent_gap_is_never_among_those_left_out():
    wide = [around(0.04, 0.1, "inconclusive", group=f"g{n}") for n in range(20)]
    small = around(0.01, 0.005, "within_margin", small_but_consistent=True)
    words = prose(results(*wide, small))
    assert "Black +1.0 +0.5 to +1.5 within margin*" in words
    assert "* small but consistent" in words


def test_a_table_from_elsewhere_needs_no_run():
    assert "Verdict: disparity" in prose(results(contrast(model=None), run=None))


def test_a_simulated_model_is_labelled():
    assert "SIMULATED" in prose(results(run=run(simulated=True)))
    assert "SIMULATED" not in prose(results())


def test_text_is_never_markup_or_a_control_code():
    output = printed(results(contrast(group="[/b]:smile:\x1b[2J"), notes=("[red]note",)))
    assert "[/b]:smile:" in output
    assert "[red]note" in output
    assert "\x1b" not in output


@pytest.mark.parametrize(
    ("encoding", "name"), [("utf-8", "Nguyễn"), ("ascii", "Nguy?n"), ("cp1252", "Nguy?n")]
)
def test_any_console_encoding_will_do(encoding, name):
    output = printed(results(contrast(group="Nguyễn"), contrast(group="x" * 200)), encoding)
    assert name in output
    assert "-19.0 to -5.0" in output


def test_a_failed_competence_check_is_the_reason_given():
    row = around(0, 0.01, "not_assessable", causes=("not_competent",))
    found = replace(results(row), competence=(samples.competence(passed=False),))
    assert "not assessable. No verdict can be given: the model failed its competence" in prose(
        found
    )
