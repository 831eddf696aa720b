import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from medparity.errors import InputError
from medparity.tables import limits
from medparity.tables.delimited import read_delimited

WANTED = {"id", "text", "note", "notes"}
CLEAN = [["id", "text"], ["1", "Cough, fever"], ["2", "Rash"]]


def read(text):
    return read_delimited(text.encode(), "a.csv", WANTED)


def rows(table):
    columns = [table.text(i) for i in range(len(table.headers))]
    return [list(table.headers), *map(list, zip(*columns, strict=True))]


@pytest.mark.parametrize(
    "text",
    [
        'id,text\n1,"Cough, fever"\n2,Rash',
        "id;text\n1;Cough, fever\n2;Rash\n",
        "id\ttext\n1\tCough, fever\n2\tRash\n",
        "id|text\n1|Cough, fever\n2|Rash\n",
        "sep=;\nid;text\n1;Cough, fever\n2;Rash\n",
        'id , text \n1 , "Cough, fever"\n2, Rash \n',
        '\n\nid,text\n\n1,"Cough, fever"\n   \n,\n2,Rash\n,,,\n\n',
        'id,text,\n1,"Cough, fever",\n2,Rash\n',
        'id,text\n1,"Cough, fever",\n2,Rash,\n',
        ',,\n,id,text\n,1,"Cough, fever"\n,2,Rash\n',
        'Notes\n\nid,text\n1,"Cough, fever"\n2,Rash\n',
        "Cases, ward 4, March\nid;text\n1;Cough, fever\n2;Rash\n",
        'Exported,2024-03-01\nNote,draft\nid,text\n1,"Cough, fever"\n2,Rash\n',
        '"Pilot" cases\nid,text\n1,"Cough, fever"\n2,Rash\n',
        'id,text\n1,"Cough, fever"\nid,text\n2,Rash\n',
        'id,text\n1,"Cough, fever"  \n"2" ,Rash\n',
        "| id | text |\n|:--|---|\n| 1 | Cough, fever |\n| 2 | Rash |\n",
        'Notes,Note\nid,text\n1,"Cough, fever"\n2,Rash\n',
        ',id,text\n0,1,"Cough, fever"\n1,2,Rash\n',
    ],
)
def test_ordinary_variants_give_the_clean_table(text):
    assert rows(read(text)) == CLEAN


def test_what_is_passed_over_is_noted():
    notes = read("Pilot\nid,text,\n1,a,\nid,text,\n2,b,check this\n").notes
    assert notes == (
        "a.csv: passed over 1 row above the column names, starting 'Pilot'.",
        "a.csv: passed over column 3, which has no name but holds 'check this' in row 5.",
        "a.csv: passed over 1 row repeating the column names, first in row 4.",
    )


@pytest.mark.parametrize(
    ("text", "headers"),
    [
        ("Notes\npid,story\n1,a\n2,b\n", ["pid", "story"]),
        ("pid,story,kind\n1,a,note\n2,b,letter\n", ["pid", "story", "kind"]),
        ("text\nA man of 45, cough\nA woman, rash\n", ["text"]),
        ("pid;text\n1;Has no, id, note, text\n2;b\n", ["pid", "text"]),
        (",text\n0,a\n1,b\n", ["text"]),
    ],
)
def test_one_familiar_word_does_not_make_a_header(text, headers):
    assert list(read(text).headers) == headers


def test_commas_in_a_table_of_one_column_are_prose():
    table = read('text\nA man, 45, coughs; no fever\n"Two\nlines"\n')
    assert rows(table) == [["text"], ["A man, 45, coughs; no fever"], ["Two\nlines"]]


def test_a_tsv_with_no_quoting_keeps_its_quotes():
    table = read('id\ttext\n1\t"Worst ever" headache\n')
    assert table.text(1).to_list() == ['"Worst ever" headache']
    assert "quotation marks" in table.notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,text\n1,a\n2,Cough, fever\n", "row 3 has 3 cells, but the header has 2"),
        ("id,text\n1,Cough, fever\n2,Rash, itch\n", "row 2 has 3 cells"),
        ("id,text,key\n1,a,\n2,Cough, fever,\n", "row 3 has 4 cells"),
        ("id,text,key\n1,Cough, fever,\n2,a,\n", "row 2 has 4 cells"),
        ("id,text,key\n1,Cough\nand fever,yes\n", "row 2 has 2 cells"),
        ('id,text\n1,"a\nb"\n\n2,c,d\n', r"row 4 \(line 5\) has 3 cells"),
        ("sep=,\nid,text\n1,a,b\n", r"row 2 \(line 3\)"),
        ('id,text\n1,a\n2,"Cough\n3,c\n', "row 3: a quote opens a cell and is never closed"),
        ('id,text\n1,"Cough\n2,b\n3,"Rash"\n', r"row 2: a quote .* \(see line 4\)"),
        ('id\ttext\n1\t"Cough\n2\tb\tc\n', "row 2: a quote"),
        ("id,text\n1,a\n\nid,text,note\n2,b,c\n", "row 4 has 3 cells"),
        ("A man, coughing\nA woman\n", "are not the column names, add them"),
        (" \n\n", "is empty"),
    ],
)
def test_a_broken_row_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_long_note_loads_and_an_endless_cell_does_not():
    before = csv.field_size_limit()
    assert len(read(f"id,text\n1,{'a' * 500_000}\n").text(1)[0]) == 500_000
    with pytest.raises(InputError, match="row 2: a cell is longer than the limit"):
        read(f'id,text\n1,"{"a" * (limits.CELL_CHARACTERS + 1)}"\n')
    assert csv.field_size_limit() == before


cell = st.text('ab é,;|\t"\n', min_size=1, max_size=12).map(lambda text: f"x{text}x")


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.lists(cell, min_size=3, max_size=3), max_size=5), st.sampled_from(",;\t|"))
def test_whatever_a_csv_writer_wrote_comes_back(body, separator):
    written = [["id", "text", "more"], *body]
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows(written)
    assert rows(read(file.getvalue())) == written
