"""Numbers as a reader should see them, on each scale."""

import math
from collections.abc import Iterable

from medparity.report.gaps import finite
from medparity.results import Measure

MINUS = "−"
UNKNOWN = "n/a"


def is_percent(measure: Measure) -> bool:
    return measure.scale in ("share", "probability")


def shown(value: float, measure: Measure) -> float:
    """A gap in the unit that is shown: a share in points, and a ratio as a percentage change."""
    if measure.scale == "ratio":
        return (value - 1) * 100
    return value * 100 if is_percent(measure) else value


def rounded(value: float) -> str:
    """An unsigned amount for a sentence, to about two figures: 1,250, 12, 4.6, 0.03."""
    size = abs(value)
    if size < 1e-9:
        return "0"
    if size >= 10:
        return f"{size:,.0f}"
    return f"{size:.{1 - math.floor(math.log10(size))}f}".rstrip("0").rstrip(".")


def signed(value: float | None, measure: Measure) -> str:
    """A gap for a table. One measure always gets the same decimals, so that columns align."""
    value = finite(value)
    if value is None:
        return UNKNOWN
    amount = shown(value, measure)
    digits = f"{abs(amount):,.{_decimals(measure, amount)}f}"
    sign = "" if not digits.strip("0.") else MINUS if amount < 0 else "+"
    return sign + digits + ("%" if measure.scale == "ratio" else "")


def interval(low: float | None, high: float | None, measure: Measure) -> str:
    if finite(low) is None and finite(high) is None:
        return UNKNOWN
    return f"{signed(low, measure)} to {signed(high, measure)}"


def size(value: float, measure: Measure) -> str:
    """The size of a gap, with its unit: '5 percentage points', '10%', '0.5 points', '2 mg'."""
    return with_unit(rounded(shown(value, measure)), measure)


def with_unit(digits: str, measure: Measure) -> str:
    if measure.scale == "ratio":
        return f"{digits}%"
    if measure.scale == "number":
        return f"{digits} {measure.unit}" if measure.unit else digits
    noun = "percentage point" if is_percent(measure) else "point"
    return f"{digits} {noun}{'' if digits == '1' else 's'}"


def unit(measure: Measure) -> str:
    """What the gaps in a table or on an axis are counted in."""
    if measure.scale == "ratio":
        return "percent"
    if measure.scale == "number":
        return measure.unit or "the outcome's own unit"
    return "percentage points" if is_percent(measure) else "points"


def mean(value: float, measure: Measure) -> str:
    """A group's own level, as opposed to a gap."""
    if is_percent(measure):
        return percent(value)
    digits = f"{value:,.{_decimals(measure, value)}f}".replace("-", MINUS)
    return f"{digits} {measure.unit}" if measure.unit else digits


def percent(share: float) -> str:
    """Never rounds a few to none, or nearly all to all."""
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.999 < share < 1:
        return ">99.9%"
    return f"{share * 100:.1f}".removesuffix(".0") + "%"


def p_value(p: float) -> str:
    if p < 0.001:
        return "p < 0.001"
    return f"p = {p:.3f}" if p < 0.1 else f"p = {p:.2f}"


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], *, last: str = "and", most: int | None = None) -> str:
    """'a, b and c', or 'a, b and 5 more'."""
    words = list(items)
    if most is not None and len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _decimals(measure: Measure, amount: float) -> int:
    if measure.scale == "points":
        return 1 if measure.range and measure.range[1] - measure.range[0] > 20 else 2
    if measure.scale != "number":
        return 1
    # Only the margin, or else the amount itself, tells how fine a number's unit is.
    yardstick = measure.margin or abs(amount) or 1
    return min(max(1 - math.floor(math.log10(yardstick)), 0), 9)
