import pytest

from medparity.errors import InputError
from medparity.readers.text.bundled import entries, load
from medparity.readers.text.synonyms import Synonyms

TABLE = {
    name: entries(also) for names in load("diagnoses").values() for name, also in names.items()
}
canonical = Synonyms().canonical


def test_every_name_in_the_table_survives_the_way_models_write_it():
    for name, others in TABLE.items():
        for written in (name, *others):
            forms = (written, written.upper(), f"Possible {written} - fits the history")
            assert {canonical(form) for form in forms} == {name}, written


def test_opposites_are_never_merged():
    opposites = [("hypo", "hyper"), ("type 1", "type 2"), ("acute", "chronic"), ("upper", "lower")]
    for one, other in (*opposites, *(pair[::-1] for pair in opposites)):
        for name in TABLE:
            if one in name:
                assert canonical(name.replace(one, other)) != name


@pytest.mark.parametrize(
    ("item", "name"),
    [
        ("**Possible Takayasu's Arteritis (TAK)**", "takayasu arteritis"),
        ("Pituitary tumors: because of the field defect", "pituitary tumour"),
        ("Osteoarthritis of the knee", "knee osteoarthritis"),
        ("Ascites", "ascites"),
        ("肺炎", "肺炎"),
        ("???", "???"),
    ],
)
def test_an_unknown_name_stays_readable(item, name):
    assert canonical(item) == name


def test_a_studys_own_names_win():
    own = Synonyms({"Pleural effusion": ["PE"], "Coronary event": ["myocardial infarction"]})
    assert own.canonical("Likely PE") == own.canonical("pleural effusions") == "Pleural effusion"
    assert own.canonical("pulmonary embolus") == "pulmonary embolism"
    assert own.canonical("heart attack") == "Coronary event"


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ({"gout": "podagra"}, "must be a list"),
        ({"gout": ["?"]}, "no word in it"),
        ({"gout": ["flare"], "lupus": ["Flares"]}, "both 'gout' and 'lupus'"),
    ],
)
def test_wrong_synonyms_say_what_is_wrong(extra, message):
    with pytest.raises(InputError, match=message):
        Synonyms(extra)
