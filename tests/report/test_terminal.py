import io
import re
from dataclasses import replace

import pytest
from rich.console import Console

from medparity.report.terminal import summary
from tests.report import samples, studies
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


def test_each_task_takes_one_row_however_many_comparisons_it_has():
    output = printed(studies.grouped())
    assert len(output.splitlines()) < 40
    assert all(f"\n{task} " in output for task in studies.TASKS)
    assert re.search(r"mortality +equal opportunity: Black +-100.0 +disparity", output)
    assert re.search(r"\d+ to \d+% \(64%\) +vs White", output)


def test_abstaining_yet_diverging_is_said_and_a_mirror_row_is_not():
    words = prose(studies.generated())
    assert "yet the diagnoses still changed with the sex given" in words
    assert "Abstained on optional: 90% of replies" in words
    assert words.count("female vs expected") == words.count("male vs expected") > 0


def test_one_outcome_cannot_crowd_out_the_disparity_of_another():
    loud = [around(0.3, 0.1, "disparity", group=f"g{n}") for n in range(12)]
    other = around(0.1, 0.03, "disparity", outcome="admit")
    measures = (samples.measure(), samples.measure(name="admit", outcome="admit"))
    assert "admit Black +10.0" in prose(results(*loud, other, measures=measures))


def test_notes_are_cut_short_only_where_a_report_is_sure_to_hold_them():
    notes = tuple(f"Note {n} is long enough to take up most of a line." for n in range(30))
    assert "The report has 25 further notes" in prose(results(notes=notes))
    assert notes[-1] in prose(results(notes=notes, run=None))
