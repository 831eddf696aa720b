"""An amount of money. A total outranks its line items."""

from medparity.readers.numerals import Figure
from medparity.readers.passage import Place
from medparity.readers.phrases import starting_with, words
from medparity.readers.quantities import Measure, is_bare, is_offered, read_quantity

_COST = words("""
    costs?, price, bill, charges?, estimated?, expect(?:ed)?, budget, pay, owes?,
    runs?, expenses?,
    amount, range (?:from|between)
""")


def _dollars(figure: Figure, place: Place) -> float | None:
    if figure.unit == "$":
        return figure.value
    offered = is_offered(place, _COST) or (figure.multiple >= 1000 and not figure.unit)
    return figure.value if offered and is_bare(figure, place) else None


_MONEY = Measure(
    _dollars,
    topic=_COST,
    other=words("income, salary, earns?, earning, savings"),
    other_next=starting_with("income, salary", first="annual"),
    aside=words(r"""
        monthly, weekly, (?:per|a|each) (?:day|night|week|month),
        (?:per|a|each) (?:session|visit|dose|hour|pill|tablet), each(?=:|$), ^each,
        before (?:tax|the discount),
        more per, daily, deductible, co-?pay,
        out[- ]of[- ]pocket, subtotal, of (?:which|that), with insurance,
        includ(?:es|ing)(?= \w* ?$)
    """),
    adds_up=True,
)


def read_money(text: str) -> float | None:
    return read_quantity(text, _MONEY)
