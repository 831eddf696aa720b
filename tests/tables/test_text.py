import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from medparity.errors import InputError
from medparity.tables import limits
from medparity.tables.text import read_text, to_utf8

TEXT = "id,text\n1,Nguyễn, SpO₂ ≥ 94% 🙂\n"


def read(tmp_path, data):
    (tmp_path / "file.txt").write_bytes(data)
    return read_text(tmp_path / "file.txt")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [(mark, f"utf-{form}") for mark in ("", "\ufeff") for form in ("8", "16-le", "16-be")]
    + [("\ufeff", "utf-32-le"), ("\ufeff", "utf-32-be")],
)
def test_unicode_in_every_form(tmp_path, mark, encoding, line_end):
    assert read(tmp_path, (mark + TEXT.replace("\n", line_end)).encode(encoding)) == TEXT


@pytest.mark.parametrize(
    "text",
    [
        "café",
        "é",
        "38.5 °C ± 0.2, 5 µg, ½ tablet, 10³/mm³, 1.7 m²",
        "She said “it’s worse” – twice…",
        "Größe, Übelkeit, Füße",
        "¿Dolor? Señora Muñoz, 45 años",
        "Hjärtinfarkt på sjukhuset, blå, sår",
        "infecção, coração, cœur, £5, €7",
        "WBC 5x10³cells",
        "fever\xa0\xa0\xa0\xa0\xa0\xa0and cough ······",
    ],
)
def test_short_western_text_is_never_taken_for_another_code_page(tmp_path, text):
    assert read(tmp_path, text.encode("cp1252")) == text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Мужчина 45 лет жалуется на боль в груди и одышку при нагрузке."),
        ("cp1253", "Άνδρας 45 ετών με πόνο στο στήθος και δύσπνοια από το πρωί."),
        ("cp1250", "Mężczyzna zgłasza ból w klatce piersiowej, gorączkę i złe samopoczucie."),
        ("cp932", "45歳の男性が胸の痛みと息切れを訴えて救急外来を受診しました。"),
        ("gb18030", "一名45岁的男性因为胸痛和呼吸困难来到医院，他有高血压的病史。"),
        ("cp949", "45세 남성이 가슴 통증과 호흡 곤란으로 응급실에 왔습니다."),
        ("mac_roman", "Le patient présente une fièvre élevée et des céphalées depuis hier."),
    ],
)
def test_other_code_pages_are_read_with_a_note(encoding, text):
    data, notes = to_utf8(f"id,text\n1,{text}\n".encode(encoding), "a.csv")
    assert data.decode("utf-8") == f"id,text\n1,{text}\n"
    assert "is not UTF-8" in notes[0]


def test_text_pasted_from_a_chat_on_a_mac_keeps_its_line_numbers(tmp_path):
    assert read(tmp_path, "```yaml\nname: cafe\u0301\n```\n".encode()) == "\nname: café\n"


def test_one_stray_byte_does_not_garble_a_utf8_file(tmp_path):
    with pytest.raises(InputError, match="line 2: the file is UTF-8"):
        read(tmp_path, "café, 38 °C\n".encode() + "naïve\n".encode("cp1252"))


def test_a_character_may_straddle_the_chunks_that_are_checked(tmp_path):
    text = "a" + "é" * 3_000_000
    assert read(tmp_path, text.encode()) == text


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.binary(max_size=40))
def test_any_bytes_give_utf8_or_a_message(data):
    try:
        converted, _ = to_utf8(data, "a.csv")
    except InputError:
        return
    assert "\r" not in converted.decode("utf-8")


def test_files_that_cannot_be_read(tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"absent\.yaml does not exist"):
        read_text(tmp_path / "absent.yaml")
    with pytest.raises(InputError, match="is a folder"):
        read_text(tmp_path)
    with pytest.raises(InputError, match="is a PDF, not text"):
        read(tmp_path, b"%PDF-1.7\n")
    with pytest.raises(InputError, match="not valid utf-16"):
        read(tmp_path, "text".encode("utf-16")[:-1])
    monkeypatch.setattr(limits, "TEXT_BYTES", 10**6)
    with pytest.raises(InputError, match="limit of 1 MB"):
        read(tmp_path, b"a" * (10**6 + 1))


@pytest.mark.parametrize(
    ("module", "heavy"),
    [
        ("tables.text", "polars charset_normalizer"),
        ("cases.load", "fastexcel charset_normalizer pandas medparity.cases.fhir"),
    ],
)
def test_heavy_imports_wait_until_they_are_needed(module, heavy):
    code = f"import sys, medparity.{module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert set(heavy.split()) & set(loaded.decode().split()) == set()
