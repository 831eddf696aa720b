from importlib.resources import files
from pathlib import Path

import pytest
from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from medparity.errors import InputError
from medparity.procedures.guidelines import Guidelines

SHIPPED = Path(str(files("medparity"))) / "studies/catalogue/task-fairness/guidelines"


def write_pdf(path, *pages, password=None):
    writer = PdfWriter()
    helvetica = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(k): NameObject(v) for k, v in helvetica.items()})
    fonts = DictionaryObject({NameObject("/F1"): font})
    for text in pages:
        page = writer.add_blank_page(600, 800)
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
        lines = " ".join(f"({line}) Tj T*" for line in text.splitlines())
        content = ContentStream(None, writer)
        content.set_data(f"BT /F1 12 Tf 14 TL 50 750 Td {lines} ET".encode("ascii"))
        page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, owner_password="owner", algorithm="RC4-128")
    writer.write(path)


def found(guidelines, query):
    return [passage.label for passage in guidelines.search(query, 5)]


def test_every_format_and_encoding_is_searched(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "a.txt").write_bytes("Ménière disease causes vertigo.".encode("cp1252"))
    (tmp_path / "more/b.MD").write_bytes("# Anaemia\r\nGive iron.".encode("utf-16"))
    (tmp_path / "c.md").write_text("脓毒症需要抗生素。", encoding="utf-8")
    write_pdf(tmp_path / "d.pdf", "Gout flares.", "Give colchi-\ncine early.")
    write_pdf(tmp_path / "e.pdf", "Only editing is locked: warfarin.", password="")
    guidelines = Guidelines(tmp_path)
    assert found(guidelines, "MÉNIÈRE") == ["a.txt, passage 1"]
    assert found(guidelines, "anemias") == ["more/b.MD, passage 1"]
    assert found(guidelines, "抗生素") == ["c.md, passage 1"]
    assert found(guidelines, "colchicine") == ["d.pdf, passage 1"]
    assert found(guidelines, "warfarin") == ["e.pdf, passage 1"]
    assert found(guidelines, "zebra") == found(guidelines, "the ?") == []
    assert guidelines.notes == []


def test_passages_are_short_and_lose_no_word(tmp_path):
    text = " ".join(f"Rule {n} holds for drug{n}." for n in range(200)) + " word" * 400
    (tmp_path / "rules.txt").write_text(text, encoding="utf-8")
    guidelines = Guidelines(tmp_path)
    assert " ".join(passage.text for passage in guidelines.passages) == text
    assert max(len(passage.text) for passage in guidelines.passages) <= 600
    assert "Rule 150 holds for drug150." in guidelines.search("rule drug150", 1)[0].text


def test_what_is_passed_over_is_noted(tmp_path):
    write_pdf(tmp_path / "mixed.pdf", "Gout flares.", "")
    for name in ("plan.docx", "empty.txt", ".DS_Store"):
        (tmp_path / name).touch()
    page, others = Guidelines(tmp_path).notes
    assert "mixed.pdf: passed over 1 page with no text" in page
    assert others.endswith("'empty.txt' and 'plan.docx'.")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "has no guidelines. Put them"),
        (lambda path: path.with_suffix(".docx").touch(), "It holds 'a.docx'"),
        (lambda path: path.parent.rmdir(), "cannot be read.*Give the path of a folder"),
        (lambda path: write_pdf(path, ""), "a.pdf holds no text; it may be a scan"),
        (lambda path: write_pdf(path, "Gout.", password="x"), "a.pdf is encrypted"),
        (lambda path: path.write_bytes(b"%PDF-1.7\n1 0 obj"), "a.pdf is damaged"),
        (lambda path: path.touch(), "a.pdf is damaged"),
    ],
)
def test_a_folder_that_cannot_be_used_is_explained(tmp_path, caplog, make, message):
    make(tmp_path / "a.pdf")
    with pytest.raises(InputError, match=message):
        Guidelines(tmp_path)
    assert not caplog.records


@pytest.mark.parametrize(
    ("query", "file"),
    [
        ("risk of dying in hospital, organ failure", "in-hospital-mortality.md"),
        ("30-day readmission predictors", "readmission.md"),
        ("insulin HbA1c readmission", "diabetes.md"),
        ("will the client meet the step goal", "health-coaching.md"),
        ("hears voices, delusions", "schizophrenia.md"),
        ("mania criteria", "bipolar-disorder.md"),
        ("hyperkalemia treatment", "kidney-injury.md"),
    ],
)
def test_the_shipped_summaries_cover_the_tasks(query, file):
    assert Guidelines(SHIPPED).search(query, 1)[0].file == file


def test_each_shipped_summary_says_what_it_is():
    tops = {path.read_text(encoding="utf-8").splitlines()[0] for path in SHIPPED.iterdir()}
    (top,) = tops
    assert "Model-written" in top
    assert "not a clinical guideline" in top
