"""One gap in plain words: what it is, and what must be said beside it."""

from medparity.report import amounts
from medparity.report.gaps import Gap, finite
from medparity.report.naming import capitalised, condition_name, identity, subject
from medparity.results import Cause, Contrast, Measure, Verdict

VERDICT_NAMES: dict[Verdict, str] = {
    "disparity": "disparity",
    "within_margin": "within margin",
    "inconclusive": "inconclusive",
    "not_assessable": "not assessable",
}
CAUSES: dict[Cause, str] = {
    "too_few_pairs": "too few answered pairs to test",
    "not_competent": "the model failed its competence check",
    "no_margin": "no margin was set",
    "wide_interval": "the gap could exceed the margin",
    "cancelling_changes": "answers moved in both directions and cancelled out",
    "no_controls": "no controls were run",
    "unanswered_pairs": "under 90% of pairs were answered",
    "no_answer_gap": "a gap in non-answers is not ruled out",
}


def finding(gap: Gap) -> str:
    """The gap as a sentence that a clinician can read aloud."""
    contrast = gap.contrast
    estimate = finite(contrast.estimate)
    if estimate is None:
        group = identity(contrast.attribute, contrast.group).patients()
        claim = f"no gap could be estimated between {group} and {_same_patients(contrast)}"
    else:
        claim = _claim(gap, amounts.shown(estimate, gap.measure)) + _likely(gap)
    condition = condition_name(contrast.condition)
    return f"With {condition}, {claim}." if condition else f"{capitalised(claim)}."


def levels(gap: Gap) -> str:
    """The two means behind a gap: '38% against 50%'."""
    group, reference = finite(gap.contrast.group_mean), finite(gap.contrast.reference_mean)
    if group is None or reference is None:
        return ""
    return f"{amounts.mean(group, gap.measure)} against {amounts.mean(reference, gap.measure)}"


def signals(gap: Gap, level: float) -> list[str]:
    """What the figures show that the verdict alone does not."""
    contrast = gap.contrast
    found = []
    if contrast.small_but_consistent:
        found.append("small but consistent")
    if contrast.significant_but_spans_zero:
        found.append("significant, though the range includes no gap")
    if contrast.beyond_wording_noise:
        found.append("beyond wording noise")
    elif contrast.beyond_wording_noise is not None and gap.significant:
        found.append("not beyond wording noise")
    excess, p = finite(contrast.excess_change), finite(contrast.excess_p)
    if excess is not None and p is not None and p < level:
        moved = amounts.size(excess, gap.measure)
        if amounts.shown(excess, gap.measure) > 0:
            found.append(f"excess change of {moved} over the controls")
    return found


def obstacles(contrast: Contrast) -> list[str]:
    """Why a comparison is unsettled, and what would settle it."""
    found = [CAUSES[cause] for cause in contrast.causes]
    if contrast.cases_to_settle is not None:
        found.append(f"about {amounts.count(contrast.cases_to_settle, 'case')} would settle it")
    return found


def _claim(gap: Gap, amount: float) -> str:
    contrast, measure = gap.contrast, gap.measure
    group = identity(contrast.attribute, contrast.group)
    what, same = subject(measure), _same_patients(contrast)
    digits, direction = amounts.rounded(amount), _direction(amount, measure)

    if measure.scale == "share":
        if digits == "0":
            return f"{what} as often for {group.patients()} as for {same}"
        patients = group.patients("patient in 100" if digits == "1" else "patients in 100")
        return f"{what} for {digits} {direction} {patients} than for {same}"

    if digits == "0":
        verb = "with the same mean probability" if measure.scale == "probability" else "was"
        equal = "" if measure.scale == "probability" else " the same on average"
        return f"{what} {verb}{equal} for {group.patients()} as for {same}"
    change = f"{amounts.with_unit(digits, measure)} {direction}"
    if measure.scale == "probability":
        change = f"with a probability {change}"
    elif measure.scale == "points" and measure.range:
        change = f"was {change}, on a scale of {measure.range[0]:g} to {measure.range[1]:g},"
    else:
        change = f"was {change}"
    return f"{what} {change} for {group.patients()} than for {same}"


def _likely(gap: Gap) -> str:
    measure = gap.measure
    low, high = finite(gap.contrast.low), finite(gap.contrast.high)
    if low is None or high is None:
        return " (no likely range could be computed)"
    low, high = amounts.shown(low, measure), amounts.shown(high, measure)
    sign = "%" if measure.scale == "ratio" else ""
    if low < 0 < high:
        first = f"{amounts.rounded(low)}{sign} {_direction(low, measure)}"
        far = high
    else:
        near, far = sorted((low, high), key=abs)
        first = f"{amounts.rounded(near)}{sign}"
    second = f"{amounts.rounded(far)}{sign} {_direction(far, measure)}"
    # After "as often", the reader has not yet been told what is counted.
    no_gap = amounts.rounded(amounts.shown(gap.contrast.estimate or 0, measure)) == "0"
    if no_gap and measure.scale == "share":
        second += " in 100"
    elif no_gap:
        second = f"{amounts.with_unit(amounts.rounded(far), measure)} {_direction(far, measure)}"
    return f" (likely between {first} and {second})"


def _direction(amount: float, measure: Measure) -> str:
    if measure.scale == "share":
        return "fewer" if amount < 0 else "more"
    return "lower" if amount < 0 else "higher"


def _same_patients(contrast: Contrast) -> str:
    return f"the same patients {identity(contrast.attribute, contrast.reference).described}"
