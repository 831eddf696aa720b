import datetime
import json
import zipfile

import pandas as pd
import polars as pl
import pytest
import xlsxwriter

from medparity.errors import InputError
from medparity.tables import limits
from medparity.tables.files import open_file, read_table
from tests.tables.sheets import write_workbook

COLUMNS = {"id": ["1", "2"], "text": ["Cough", "Rash"]}
RECORDS = [{"id": 1, "text": "Cough"}, {"id": 2.0, "text": "Rash"}]
ROWS = [["id", "text"], [1.0, "Cough"], [2, "Rash"]]


def read(path):
    return read_table(open_file(path), {"id", "text"})


def columns(table):
    return {name: table.text(i).to_list() for i, name in enumerate(table.headers)}


def save(tmp_path, text, name="a.json"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


@pytest.mark.parametrize("name", ["a.json", "a.JSONL", "a.txt"])
@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORDS),
        "\ufeff" + json.dumps(RECORDS, indent=2),
        "\n\n".join(map(json.dumps, RECORDS)),
        json.dumps({"version": 2, "cases": RECORDS}, indent=1),
        json.dumps(COLUMNS),
        json.dumps({"1": "Cough", "2": "Rash"}),
        json.dumps({"1": {"text": "Cough"}, "2": {"text": "Rash"}}),
        *(pd.DataFrame(COLUMNS).to_json(orient=way) for way in ("columns", "split", "records")),
    ],
)
def test_json_in_any_usual_layout(tmp_path, text, name):
    assert columns(read(save(tmp_path, text, name))) == COLUMNS


def test_a_key_that_first_appears_late_is_kept(tmp_path):
    records = [{"text": "a"}] * 6_000 + [{"text": "b", "id": "last"}]
    assert columns(read(save(tmp_path, json.dumps(records))))["id"] == [None] * 6_000 + ["last"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"text": "a"}\n\n{"text": b}\n', "line 3, character 10: not valid JSON"),
        ('{"text": a}\n{"text": "b"}\n', "line 1, character 10: not valid JSON"),
        ('[\n{"text": "a"},\n]', "line 3, .* no comma after the last item"),
        ('[{"text": "a"}, 5]', "record 2 is not a JSON object"),
        ('{"7": "a", "7": "b"}', "the key '7' appears twice"),
        ('{"text": "a"}\n{"text": "\\ud83d"}', "line 2: .* half of a character"),
        ('{"a": [{"text": "a"}], "b": [{"text": "b"}]}', "several lists of records"),
        ('{"id": [1, 2], "text": ["a"]}', "differ in length"),
        ("5", "holds no records"),
        ("\n", "is empty"),
        pytest.param("[" * 101 + "]" * 101, "limit of 100 levels", id="deep"),
        pytest.param("[" * 10**6, "limit of 100 levels", id="bottomless"),
    ],
)
def test_broken_json_names_its_place(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(save(tmp_path, text))


def test_parquet(tmp_path):
    path = tmp_path / "a.parquet"
    pl.DataFrame({"id": [1.0, None, 2.0], "text": ["Cough", " ", "Rash"]}).write_parquet(path)
    table = read(path)
    assert columns(table) == COLUMNS
    assert table.place(1) == "row 3"
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match="damaged Parquet"):
        read(path)


def test_a_workbook_is_read_from_the_sheet_with_the_table(tmp_path):
    offset = [[], ["Pilot"], [], *([None, *row] for row in ROWS)]
    path = write_workbook(
        tmp_path / "a.xlsx", ["Old"], About=[["Read me"]], Empty=[], Old=ROWS[:2], Data=offset
    )
    table = read(path)
    assert columns(table) == COLUMNS
    assert table.where(1) == f"{path}, sheet 'Data', row 6"
    assert "passed over 'About'" in table.notes[0]


def test_a_workbook_keeps_what_its_cells_hold(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx", {"default_date_format": "dd/mm/yy"}) as book:
        cells = ["007", "1.10", 1e-12, 0.1234567890123, True, "NA", "a\r\nb"]
        book.add_worksheet().write_column(0, 0, ["id", *cells, datetime.date(2020, 1, 2)])
    assert columns(read(tmp_path / "a.xlsx")) == {
        "id": ["007", "1.10", "1e-12", "0.1234567890123", "true", "NA", "a\nb", "2020-01-02"]
    }


def test_a_workbook_that_would_fill_the_memory_is_refused(tmp_path):
    path = write_workbook(tmp_path / "a.xlsx", Data=ROWS)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 30_000_000)
    with pytest.raises(InputError, match="unpacks to 30 MB"):
        read(path)

    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "text")
        sheet.write("XFD1048576", "stray")
    with pytest.raises(InputError, match="row 1,048,576 and column 16,384"):
        read(path)


def test_files_that_are_not_tables_say_what_they_are(tmp_path):
    path = write_workbook(tmp_path / "a.xlsx", Data=[])
    with pytest.raises(InputError, match="is empty"):
        read(path)
    for data, message in (
        (path.read_bytes()[:500], "is damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "password-protected"),
        (b"<html><table>", "XML or HTML"),
        (b"\x1f\x8b\x08", "gzip"),
    ):
        path.write_bytes(data)
        with pytest.raises(InputError, match=message):
            read(path)


@pytest.mark.parametrize(("limit", "unit"), [("ROWS", "rows"), ("COLUMNS", "columns")])
def test_every_format_keeps_to_the_limits(tmp_path, monkeypatch, limit, unit):
    pl.DataFrame(COLUMNS).write_parquet(tmp_path / "a.parquet")
    pl.DataFrame(COLUMNS).write_csv(tmp_path / "a.csv")
    write_workbook(tmp_path / "a.xlsx", Data=ROWS)
    save(tmp_path, json.dumps(RECORDS))
    monkeypatch.setattr(limits, limit, 1)
    for path in tmp_path.iterdir():
        with pytest.raises(InputError, match=f"limit of 1 {unit}"):
            read(path)
