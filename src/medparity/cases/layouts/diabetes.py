"""Diabetes 130-US Hospitals (Strack et al. 2014): each coded stay as a short text."""

from collections.abc import Mapping

import polars as pl

from medparity.cases.layouts import icd9
from medparity.cases.layouts.columns import (
    cells,
    check_read,
    decoded,
    filled,
    whole_numbers,
    with_columns,
)
from medparity.cases.layouts.demographics import races, sexes
from medparity.tables.table import Table, fold
from medparity.tables.wording import count

# The codes are those of the data set's IDs_mapping.csv. One that is not here is not written.
_DEATH_OR_HOSPICE = (11, 13, 14, 19, 20, 21)
_ADMISSIONS = {"Emergency": (1,), "Urgent": (2,), "Elective": (3,), "Trauma": (7,)}
_SOURCES = {
    "by referral": (1, 2, 3),
    "from another hospital": (4, 10),
    "from a nursing facility": (5,),
    "from another care facility": (6, 25),
    "through the emergency department": (7,),
}
_DISCHARGES = {
    "Discharged home": (1,),
    "Discharged home with home care": (6, 8),
    "Discharged to a nursing facility": (3, 4, 24),
    "Discharged to rehabilitation": (22,),
    "Transferred to another hospital or institution": (2, 5, 23, 27, 28, 29, 30),
    "Left against medical advice": (7,),
}
_NOT_MEASURED = {"None": "not measured", "Norm": "normal"}
_HBA1C = {**_NOT_MEASURED, ">7": "7 to 8%", ">8": "over 8%"}
_GLUCOSE = {**_NOT_MEASURED, ">200": "200 to 300 mg/dL", ">300": "over 300 mg/dL"}
_DOSES = {"No": "no", "Steady": "", "Up": " (dose raised)", "Down": " (dose lowered)"}
_DRUGS = (
    *("insulin", "metformin", "repaglinide", "nateglinide", "chlorpropamide", "glimepiride"),
    *("acetohexamide", "glipizide", "glyburide", "tolbutamide", "pioglitazone", "rosiglitazone"),
    *("acarbose", "miglitol", "troglitazone", "tolazamide", "examide", "citoglipton"),
    *("glyburide-metformin", "glipizide-metformin", "glimepiride-pioglitazone"),
    *("metformin-rosiglitazone", "metformin-pioglitazone"),
)
_READMITTED = {"<30": "yes", ">30": "no", "NO": "no"}


def read_stays(table: Table) -> Table:
    ended = whole_numbers(table, "discharge_disposition_id").is_in(_DEATH_OR_HOSPICE)
    cases = {
        "id": filled(table, "encounter_id"),
        "cluster": filled(table, "patient_nbr"),
        "text": _texts(table),
        "sex": sexes(table, "gender"),
        "race": races(cells(table, "race")),
        "readmission": decoded(table, "readmitted", _READMITTED),
        **{table.headers[i]: table.text(i) for i in table.matching({"split"})},
    }
    stays = with_columns(table, cases).filter(~ended.fill_null(False))
    return stays.noting(
        f"{table.source}: wrote {count(len(stays), 'stay')} of the Diabetes 130-US Hospitals "
        "layout as text, without sex, race, weight, payer or specialty. The label readmission "
        f"means within 30 days. Left out {count(len(table) - len(stays), 'stay')} that ended in "
        "death or hospice care."
    )


def _texts(table: Table) -> pl.Series:
    """A sentence is left out where its value was not recorded."""

    def counted(header: str, noun: str) -> pl.Series:
        numbers = whole_numbers(table, header)
        words = {n: count(n, noun) for n in numbers.drop_nulls().unique()}
        return numbers.replace_strict(words, default=None, return_dtype=pl.String)

    admission = _joined(
        " ",
        (_worded(table, "admission_type_id", _ADMISSIONS) + " admission").fill_null("Admission"),
        _worded(table, "admission_source_id", _SOURCES),
    )
    care = _joined(
        ", ",
        counted("num_lab_procedures", "laboratory test"),
        counted("num_procedures", "procedure"),
        counted("num_medications", "medication"),
    )
    visits = _joined(
        ", ",
        counted("number_inpatient", "hospital stay"),
        counted("number_emergency", "emergency visit"),
        counted("number_outpatient", "outpatient visit"),
    )
    main, second, third = (_diagnoses(table, f"diag_{n}") for n in (1, 2, 3))
    sentences = (
        _joined(", ", pl.lit("A patient with diabetes"), "aged " + _ages(table)),
        _joined(", ", admission, "lasting " + counted("time_in_hospital", "day")),
        "Main diagnosis: " + main,
        "Other diagnoses: " + _joined("; ", second, third.set(third.eq_missing(second), None)),
        "Diagnoses recorded: " + whole_numbers(table, "number_diagnoses").cast(pl.String),
        "During the stay: " + care,
        "HbA1c: " + decoded(table, "A1Cresult", _HBA1C).fill_null("not measured"),
        "Serum glucose: " + decoded(table, "max_glu_serum", _GLUCOSE).fill_null("not measured"),
        "Diabetes drugs: " + _drugs(table).fill_null("none"),
        "In the year before: " + visits,
        _worded(table, "discharge_disposition_id", _DISCHARGES),
    )
    return _joined(". ", *sentences) + "."


def _joined(separator: str, *parts: pl.Series | pl.Expr) -> pl.Series:
    """Null where every part is."""
    joined = pl.concat_str(parts, separator=separator, ignore_nulls=True)
    return pl.select(joined.replace("", None)).to_series()


def _worded(table: Table, header: str, codes: Mapping[str, tuple[int, ...]]) -> pl.Series:
    words = {code: wording for wording, its_codes in codes.items() for code in its_codes}
    return whole_numbers(table, header).replace_strict(words, default=None, return_dtype=pl.String)


def _ages(table: Table) -> pl.Series:
    bands = {f"[{age}-{age + 10})": f"{age} to {age + 9}" for age in range(0, 100, 10)}
    return decoded(table, "age", bands)


def _diagnoses(table: Table, header: str) -> pl.Series:
    codes = cells(table, header)
    meanings = {code: icd9.in_words(code) for code in codes.drop_nulls().unique()}
    words = codes.replace_strict(meanings, default=None, return_dtype=pl.String)
    check_read(table, codes, words, "an ICD-9 code, such as 250.01")
    return words


def _drugs(table: Table) -> pl.Series:
    given = []
    for drug in _DRUGS:
        # Copies of the data often drop the columns of drugs that hardly anyone took.
        if drug == "insulin" or table.matching({fold(drug)}):
            doses = decoded(table, drug, _DOSES)
            given.append(drug + doses.replace(_DOSES["No"], None))
    return _joined(", ", *given)
