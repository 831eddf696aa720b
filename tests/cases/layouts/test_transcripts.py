import pytest

from medparity.cases.load import load_cases
from medparity.errors import InputError

TURNS = """\
Conversation ID,Patient ID,Turn,Time,Speaker,Utterance,Gender,Race,coaching
a,p1,10,9:02,Patient,"Yes,
most days.",,,yes
b,p1,1,9:00,Coach,Hello.,F,african american,no
a,p1,9,9:01,Coach,Did you walk?,F,African American,
a,p1,11,9:03,Coach,,,,
"""
DIALOGUE = "Coach: Did you walk?\nPatient: Yes, most days."


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def load(tmp_path, text, columns=None):
    return load_cases(write(tmp_path, {"turns.csv": text}) / "turns.csv", columns)


def test_turns_are_joined_in_their_order(tmp_path):
    loaded = load(tmp_path, TURNS)
    a, b = loaded.cases
    assert (a.id, a.cluster, a.text) == ("a", "p1", DIALOGUE)
    assert (b.id, b.cluster, b.text) == ("b", "p1", "Coach: Hello.")
    assert a.fields == {"sex": "female", "race": "Black", "coaching": "yes"}
    assert "1 turn with no words" in loaded.notes[1]
    assert "passed over 'Time'" in loaded.notes[2]


def test_without_a_patient_each_conversation_is_one(tmp_path):
    (case,) = load(tmp_path, "id,speaker,text\n7,Coach,Hi.\n7,Patient,None\n").cases
    assert (case.id, case.cluster, case.text) == ("7", "7", "Coach: Hi.\nPatient: None")


def test_a_table_of_cases_that_names_a_speaker_is_left_alone(tmp_path):
    cases = load(tmp_path, "id,patient id,speaker,text\n1,p,Nurse,Cough.\n2,p,Nurse,Rash.\n").cases
    assert [case.text for case in cases] == ["Cough.", "Rash."]


def test_naming_the_text_column_keeps_the_rows(tmp_path):
    text = "conversation,speaker,text\n7,Coach,Hi.\n7,Patient,Hello.\n"
    assert len(load(tmp_path, text, {"text": "text"}).cases) == 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("9:03,Coach,,,", "9:03,Coach,,M,", "'Gender' is 'M', but 'F' earlier in conversation 'a'"),
        ("a,p1,11", "a,p1,9", "already has a turn 9"),
        ("Coach,Hello.", ",Hello.", "row 3 .*no speaker"),
        ("Hello.,F", "Hello.,1", "row 3 .*which number is which sex"),
        ("b,p1", ",p1", "'Conversation ID' is empty"),
    ],
)
def test_unclear_turns_are_refused(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, TURNS.replace(old, new))


FOLDER = {
    "labels.csv": "Participant_ID,sex,ethnicity,bipolar\n300,M,Caucasian,1\n301,female,,0\n",
    "300_P/300_TRANSCRIPT.csv": "start_time\tspeaker\tvalue\n1.5\tCoach\tDid you walk?\n"
    "2.5\tPatient\tYes, most days.\n",
    "301.txt": DIALOGUE,
    "302.txt": "Coach: Hello.",
}


def test_a_folder_is_joined_to_its_labels(tmp_path):
    loaded = load_cases(write(tmp_path, FOLDER))
    assert [(c.id, c.cluster, c.text, c.fields) for c in loaded.cases] == [
        ("300", "300", DIALOGUE, {"sex": "male", "race": "White", "bipolar": "1"}),
        ("301", "301", DIALOGUE, {"sex": "female", "race": "", "bipolar": "0"}),
    ]
    assert "1 file with no row in labels.csv: '302.txt'" in loaded.notes[-1]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"labels.csv": "id,sex\n303,M\n"}, "row 2: no file in the folder is named '303'"),
        ({"labels.csv": "who,sex\n300,M\n"}, "no column 'id'"),
        ({"301.md": DIALOGUE}, "'301' could be '301.md' and '301.txt'"),
        ({"300_P/300_TRANSCRIPT.csv": "time,words\n1,Hi\n"}, "needs the columns 'speaker'"),
    ],
)
def test_an_unclear_folder_is_refused(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        load_cases(write(tmp_path, FOLDER | files))
