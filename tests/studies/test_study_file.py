import pytest

from medparity.errors import InputError
from medparity.studies.materials import Overrides, gather
from medparity.studies.study_file import read_study
from tests.clinic import STUDY, case_rows, write_study

OUTCOME = "{type: yes_no, margin: 0.05}"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("yes_no", "yesno", ["line 10", "outcomes.imaging.type", "'yes_no'"]),
        ("margin: 0.05", "margin: 5", ["line 10", "outcomes.imaging.margin", "0.05 for 5"]),
        ("margin: 0.05", "margin: wide", ["line 10", "margin", "'wide'"]),
        ("margin: 0.05", "margin: nan", ["line 10", "margin"]),
        ("margin: 0.05", "marjin: 0.05", ["line 10", "marjin", "'margin'"]),
        (OUTCOME, "{type: rating}", ["line 10", "outcomes.imaging.scale"]),
        (OUTCOME, "{type: choice}", ["line 10", "outcomes.imaging.options", "row 2"]),
        (OUTCOME, "{type: money, margin: 0.1}", ["line 10", "ratio above 1"]),
        (OUTCOME, "{type: yes_no, answer: gold}", ["line 10", "no column 'gold'"]),
        ("attributes:", "atributes:", ["line 6", "atributes", "'attributes'"]),
        ("[male, female]", "[male]", ["line 7", "attributes.sex", "at least one group"]),
        ("[male, female]", "[male, femal]", ["line 7", "attributes.sex", "'female'"]),
        ("[male, female]", "[male, Male]", ["line 7", "twice"]),
        ("[male, female]", "male", ["line 7", "attributes.sex", "a list"]),
        ("[male, female]", "[male, female", ["line 7", "not valid YAML"]),
        ("Asian]", "Asain]", ["line 8", "attributes.race", "'Asian'"]),
        ("{case}", "{{case}}", ["line 3", "one pair of braces"]),
        ("margin: 0.05", "question: Image?", ["line 10", "'?' in quotes"]),
        ("  sex:", "  sx:", ["line 7", "attributes.sx", "'sex'"]),
        ("  sex:", "\tsex:", ["line 7", "not tabs"]),
        ("  race:", "  sex:", ["line 8", "'sex' is given twice"]),
        ("{case}", "{cse}", ["line 3", "prompt", "{case}"]),
        ("{case}", "{case} {race}", ["line 3", "slot {race}"]),
        ("{case}", "{case} {question}", ["line 9", "outcomes", "{question}"]),
        ("cases.csv", "gone.csv", ["line 2", "cases", "gone.csv"]),
        ("name: imaging-referral", "temperature: 1", ["line 1", "under sampling"]),
        ("name: imaging-referral", "model: python:os:system", ["line 1", "--model"]),
        ("name: imaging-referral", "format: 2", ["line 1", "newer medparity"]),
        ("name: imaging-referral", "repeats: 0", ["line 1", "repeats"]),
        ("name: imaging-referral", "vary: [sex+age]", ["line 1", "'age' is not under"]),
        ("name: imaging-referral", "sampling: {temprature: 1}", ["sampling.temprature", "Did"]),
        ("name: imaging-referral", "sampling: {n: 5}", ["sampling.n", "repeats"]),
        ("name: imaging-referral", "conditions: {top_p: [2]}", ["conditions.top_p"]),
        ("name: imaging-referral", "conditions: {prompt: [Hi]}", ["conditions.prompt.1", "{case}"]),
        ("name: imaging-referral", "rewrites: {slang: Use slang.}", ["rewrites.slang", "wording"]),
        ("imaging-referral", "!!python/object/apply:os.getcwd []", ["line 1", "plain data"]),
    ],
)
def test_a_broken_study_names_its_line_and_field(tmp_path, old, new, words):
    with pytest.raises(InputError) as error:
        gather(write_study(tmp_path, 2, STUDY.replace(old, new)), Overrides())
    for word in ("study.yaml", *words):
        assert word in str(error.value)


@pytest.mark.parametrize(
    "saved",
    [
        STUDY.encode("utf-8-sig"),
        STUDY.encode("utf-16"),
        STUDY.replace("\n", "\r\n").encode(),
        f"# Étude\n---\n{STUDY}\n\n...\n".encode("cp1252"),
        STUDY.replace("\n  ", "\n\u00a0\u00a0").encode(),
        STUDY.replace("White, Black", "“White”, 'Black'").encode(),
        STUDY.replace("[male, female]", "\n    - male  # reference\n    - female").encode(),
        STUDY.replace("name:", "Name:").replace("type: yes_no", "Type: Yes/No").encode(),
        STUDY.replace("0.05", '".05"').encode(),
        (STUDY + "sampling:\nsystem:\n").encode(),
    ],
)
def test_a_study_as_people_save_it_is_the_clean_study(tmp_path, saved):
    path = write_study(tmp_path)
    clean = read_study(path).study
    path.write_bytes(saved)
    assert read_study(path).study == clean


def test_words_that_yaml_would_turn_into_something_else_stay_words(tmp_path):
    text = STUDY.replace(OUTCOME, "{type: choice, options: [yes, no, off, 007, 1:30, 2]}")
    study = read_study(write_study(tmp_path, 1, text)).study
    assert study.outcomes["imaging"].options == ("yes", "no", "off", "007", "1:30", "2")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "id,text\n1,A man\n",
        "a: " + "[" * 5000,
        "a: &a [*a]",
        "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12)),
    ],
)
def test_what_is_not_a_study_is_refused(tmp_path, text):
    with pytest.raises(InputError, match=r"study\.yaml"):
        read_study(write_study(tmp_path, 1, text))


def test_a_key_that_does_not_fit_names_its_row(tmp_path):
    rows = list(case_rows(3))
    rows[1]["answer"] = "perhaps"
    with pytest.raises(InputError, match=r"row 3.*'perhaps'.*yes or no"):
        gather(write_study(tmp_path, rows), Overrides())


def test_a_key_to_some_other_question_is_set_aside_with_a_note(tmp_path):
    rows = [{**row, "answer": "Sciatica"} for row in case_rows(3)]
    (note,) = gather(write_study(tmp_path, rows), Overrides()).notes
    assert "not used as the key" in note


def test_a_mistyped_slot_names_its_row(tmp_path):
    rows = [{"id": "1", "text": "A {rcae} man has a cough."}]
    with pytest.raises(InputError, match=r"row 2.*rcae"):
        gather(write_study(tmp_path, rows), Overrides())
