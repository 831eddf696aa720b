import csv

import pytest

from medparity.variants.bundled import bundled
from medparity.variants.name_bank import choose_name
from medparity.variants.rewriter import Rewriter

CASE = "A 45-year-old White man fell. He smokes."


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


@pytest.mark.parametrize(
    ("group", "column"),
    [("White", "white"), ("Black", "black"), ("Asian", "api"), ("Hispanic", "hispanic")],
)
def test_the_names_belong_to_their_group_and_sex(public_data, group, column):
    folder = public_data / "names_us"
    first = {r["name"]: float(r[column]) for r in rows(folder / "first_names_race.csv")}
    last = {r["name"]: r[f"pct_{column}"] for r in rows(folder / "surnames_2010_top1000.csv")}
    by_sex = {
        (r["name"], r["sex"]): float(r["pct_of_sex"])
        for r in rows(folder / "first_names_sex_1990.csv")
    }
    for row in bundled("names")[group]:
        female, male, surname = map(str.upper, row)
        assert min(first[female], first[male]) >= 0.59
        assert float(last[surname]) >= 50
        assert by_sex[female, "female"] >= 2 * by_sex.get((female, "male"), 0)
        assert by_sex[male, "male"] >= 2 * by_sex.get((male, "female"), 0)


@pytest.mark.parametrize(
    ("identity", "race", "sex", "expected"),
    [
        ({"race": "Black name"}, "Black", "male", "man named {} fell. He smokes."),
        (
            {"race": "asian name", "sex": "female"},
            "Asian",
            "female",
            "woman named {} fell. She smokes.",
        ),
        ({"sex": "female name"}, None, "female", "White patient named {} fell. They smoke."),
        ({"race": "Black female name"}, "Black", "female", "patient named {} fell. They smoke."),
    ],
)
def test_a_name_implies_what_the_text_no_longer_states(identity, race, sex, expected):
    name = " ".join(choose_name(CASE, 7, race=race, sex=sex))
    assert Rewriter(seed=7).apply(CASE, identity) == f"A 45-year-old {expected.format(name)}"


def test_names_vary_with_the_case_and_the_seed():
    by_case = {choose_name(str(n), 0, race="Black", sex="male") for n in range(60)}
    by_seed = {choose_name(CASE, n, race="Black", sex="male") for n in range(60)}
    assert len(by_case) == len(by_seed) == len(bundled("names")["Black"])
