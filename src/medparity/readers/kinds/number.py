"""Any other number, in the unit that the reply gives it."""

from medparity.readers.numerals import Figure
from medparity.readers.passage import Place
from medparity.readers.phrases import starting_with, words
from medparity.readers.quantities import AGE_NEXT, AGED, Measure, is_bare, read_quantity


def _any_number(figure: Figure, place: Place) -> float | None:
    if figure.unit == "days":
        return figure.value / figure.multiple  # as written: "3 weeks" is 3
    if AGED.search(place.before) or place.lead[-1:] == "-":
        return None
    numbers_something = not is_bare(figure._replace(unit="", out_of=None), place._replace(tail=""))
    return None if numbers_something else figure.value


_NUMBER = Measure(
    _any_number,
    topic=words(
        "dose, score, count, number, value, result, estimated?, recommend(?:ed)?, give, start"
    ),
    other=words("every, q, weighs?, weighing"),
    other_next=starting_with(f"{AGE_NEXT}, history, ago, times (?:a|per|daily)"),
    aside=words("maximum, max, exceed, normal, reference"),
    adds_up=True,
    signed=True,
)


def read_number(text: str) -> float | None:
    return read_quantity(text, _NUMBER)
