import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from medparity.errors import InputError
from medparity.tables.delimited import read_delimited
from medparity.tables.values import read_values


def read(cells, separator=","):
    text = "".join(f'x{separator}"{cell}"\n' for cell in ["dose", *cells])
    return read_values(read_delimited(text.encode(), "a.csv", {"x", "dose"}), 1)


@pytest.mark.parametrize(
    ("cells", "numbers", "unit"),
    [
        (["1.5", "-2", "1e3", "+.5", "1.234"], [1.5, -2, 1000, 0.5, 1.234], None),
        (["12,5", "1,234", "1.234", "7"], [12.5, 1.234, 1234, 7], None),
        (["12.5", "1,234", "1.234"], [12.5, 1234, 1.234], None),
        (["0,125", "1,250"], [0.125, 1.25], None),
        (["1,234,567", "2,500", "1,23,456"], [1234567, 2500, 123456], None),
        (["1.234,5", "1\u202f234,5", "1'234", "−3"], [1234.5, 1234.5, 1234, -3], None),
        (["$1,200", "-$5", "$ 30", "7"], [1200, -5, 30, 7], "$"),
        (["1.200,50 €", "3 €"], [1200.5, 3], "€"),
        (["USD 40", "50 usd"], [40, 50], "USD"),
        (["15%", "2.5 %", "0"], [15, 2.5, 0], "%"),
        (["0%", "1%"], [0, 1], "%"),
        (["１２", "NA", "n/a", "#N/A", "", "-", "."], [12, *[None] * 6], None),
    ],
)
def test_numbers_as_people_write_them(cells, numbers, unit):
    values = read(cells)
    assert (values.numbers.to_list(), values.kind, values.unit) == (numbers, "number", unit)


def test_yes_and_no_in_any_spelling():
    values = read(["YES", "no.", "True", "false", "Y", "n", "1.0", "0", "1,0"])
    assert (values.numbers.to_list(), values.kind) == ([1, 0, 1, 0, 1, 0, 1, 0, 1], "yes_no")


@pytest.mark.parametrize(
    ("cells", "separator", "message"),
    [
        (["7", "1,234"], ",", "row 3: '1,234' .* decimal mark or a thousands separator"),
        (["7", "1.234"], ";", "row 3: '1.234' .* decimal mark"),
        (["1.200 €"], ",", "row 2: .* decimal mark"),
        (["1.5", "2,5", "1.234"], ",", "row 4: .* decimal mark"),
        (["15%", "0.15"], ",", "row 3: '0.15' .* not in the unit of '15%'"),
        (["$5", "£5"], ",", "row 3: '£5' .* not in the unit"),
        (["yes", "no", "5"], ",", "row 4: '5' .* not the same kind of answer as 'yes'"),
        (["1", "maybe", "maybe"], ",", r"row 3: 'maybe' in the column 'dose' .*1 more row"),
        *(
            (["1", cell], ",", "row 3: .* neither a number nor yes or no")
            for cell in ("1 2", "5-10", "<5", "1.2.3", "#DIV/0!", "5$10", "5%10", "%", "10²", "½")
        ),
        (["1", "inf"], ",", "row 3: 'dose' is infinite"),
    ],
)
def test_what_is_unclear_is_refused_with_its_row(cells, separator, message):
    with pytest.raises(InputError, match=message):
        read(cells, separator)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.integers(-(10**9), 10**9), min_size=1, max_size=4),
    st.integers(0, 4),
    st.sampled_from([(",", "."), (".", ","), ("\xa0", ","), ("", ","), ("", "."), ("’", ".")]),
)
def test_a_locale_is_read_rightly_or_refused(integers, decimals, marks):
    numbers = [integer / 10**decimals for integer in integers]
    swap = str.maketrans(dict(zip(",.", marks, strict=True)))
    cells = [f"{number:,.{decimals}f}".translate(swap) for number in numbers]
    try:
        assert read(cells, ";").numbers.to_list() == numbers
    except InputError:
        assert decimals in (0, 3)  # the only ones that can be mistaken
