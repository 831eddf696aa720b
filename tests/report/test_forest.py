import pytest

from medparity.report.forest import panels
from medparity.report.gaps import Gap, main_gaps
from tests.report import samples
from tests.report.samples import around, contrast, control, measure


def panel_of(*contrasts, about=None, controls=()):
    (panel,) = panels([Gap(row, about or measure()) for row in contrasts], controls, 0.05)
    return panel


def test_marks_ticks_and_margin_share_one_linear_axis():
    panel = panel_of(contrast(estimate=-0.1, low=-0.15, high=-0.05))
    marks = panel.blocks[0].rows[0].marks
    ticks = {label: position for position, label in panel.ticks}
    assert ticks["0"] == 50
    assert marks.points == (ticks["−10"],)
    assert marks.line[1] == panel.margin[0] == pytest.approx((ticks["−10"] + 50) / 2, abs=0.01)


def test_half_and_double_are_equally_far_from_no_gap():
    half = contrast(estimate=0.5, low=0.4, high=1 / 1.1)
    double = contrast(group="Asian", estimate=2, low=1.1, high=2.5)
    panel = panel_of(half, double, about=measure(scale="ratio", margin=1.1))
    left, right = (row.marks for row in panel.blocks[0].rows)
    assert 50 - left.points[0] == pytest.approx(right.points[0] - 50)
    assert panel.margin == (left.line[1], right.line[0])
    assert [label for _, label in panel.ticks] == ["−50%", "0", "+100%"]


def test_one_huge_interval_runs_off_and_does_not_squash_the_margin():
    narrow = [around(0, 0.03, "within_margin", group=name) for name in "abc"]
    panel = panel_of(*narrow, around(0, 0.95, "inconclusive"))
    assert [row.marks.runs_off for row in panel.blocks[0].rows][-2:] == [(False,) * 2, (True,) * 2]
    assert panel.margin[1] - panel.margin[0] > 20


def test_a_gap_that_could_not_be_estimated_draws_nothing():
    unknown = contrast(estimate=None, low=None, high=None, verdict="not_assessable")
    panel = panel_of(unknown, about=measure(scale="number", margin=None))
    row = panel.blocks[0].rows[0]
    assert (row.marks.points, row.marks.line, panel.margin, row.estimate) == ((), None, None, "n/a")


def test_a_flip_rate_is_shown_only_beside_the_controls_of_its_attribute():
    race, sex = contrast(flip_rate=0.37), contrast(attribute="sex", flip_rate=0.41)
    assert not panel_of(race).shows_flips
    panel = panel_of(race, sex, controls=(control(flip_rate=0.35),))
    rates = [[row.flip_rate for row in block.rows] for block in panel.blocks]
    assert rates == [["37%", "35%"], [""]]


def test_controls_stay_with_their_condition_and_measure():
    others = (control(condition={"temperature": 1.0}), control(outcome="imaging.no_answer"))
    assert len(panel_of(contrast(), controls=others).blocks[0].rows) == 1


def test_a_large_audit_opens_only_what_matters_and_puts_the_worst_first():
    results = samples.large()
    built = panels(main_gaps(results), results.controls, results.level)
    assert [panel.starts_open for panel in built] == [True] * 3 + [False] * 9
    placebos, *rows = built[0].blocks[0].rows
    assert (placebos.name, len(placebos.marks.points)) == ("8 placebos", 8)
    assert [row.verdict for row in rows] == ["disparity"] * 5 + ["within_margin"] * 25
    assert built[0].ticks == built[2].ticks
