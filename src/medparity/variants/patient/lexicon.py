"""The word lists in `words/`, loaded into the sets and tables that the rules look things up in.

Each constant has the name of its list, and the comment on that list says what it is for.
"""

import tomllib
from enum import Enum
from pathlib import Path
from typing import Any, Literal, NamedTuple

Sex = Literal["male", "female"]
Target = Literal["male", "female", "neutral"]


class Kind(Enum):
    """What sort of word refers to a person."""

    PERSON = "person"  # man, child
    PATIENT = "patient"
    KIN = "kin"  # mother, roommate
    ROLE = "role"  # teacher, widow
    CLINICIAN = "clinician"
    RESEARCHER = "researcher"
    NAME = "name"
    PRONOUN = "pronoun"
    PARTICIPANT = "participant"  # I, you
    VOCATIVE = "vocative"  # sir
    FIELD = "field"  # Sex: F


class Forms(NamedTuple):
    male: str
    female: str
    neutral: str

    def of(self, target: Target) -> str:
        return self[self._fields.index(target)]


class Noun(NamedTuple):
    kind: Kind
    sex: Sex | None = None
    forms: Forms | None = None


def load(name: str) -> dict[str, Any]:
    with (Path(__file__).parent / "words" / f"{name}.toml").open("rb") as file:
        return tomllib.load(file)


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def phrases(listed: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in listed.split(",")]


def sexed_words(rows: str, kind: Kind) -> dict[str, Noun]:
    table: dict[str, Noun] = {}
    for row in rows.strip().splitlines():
        forms = Forms(*(word.replace("_", " ") for word in row.split()))
        table.setdefault(forms.male, Noun(kind, "male", forms))
        table.setdefault(forms.female, Noun(kind, "female", forms))
    return table


def third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if verb.endswith(("s", "sh", "ch", "x", "o")):
        return verb + "es"
    return verb[:-1] + "ies" if verb[-1] == "y" and verb[-2] not in "aeou" else verb + "s"


def _inflected(listed: str) -> frozenset[str]:
    """Each verb in all its forms. A few misspelt extras ("admited") match nothing."""
    forms: set[str] = set()
    for verb in listed.split():
        stem = verb.removesuffix("e")
        forms.update((verb, third_person(verb), stem + "ed", stem + "ing", verb[:-1] + "ied"))
        forms.update((verb + verb[-1] + "ed", verb + verb[-1] + "ing", verb + "ing"))
        forms.update(_grammar["irregular"].get(verb, "").split())
    return frozenset(forms)


def _nouns() -> dict[str, Noun]:
    table: dict[str, Noun] = {}
    for kind in (Kind.PERSON, Kind.PATIENT, Kind.KIN, Kind.ROLE, Kind.CLINICIAN, Kind.RESEARCHER):
        section = _people[kind.value]
        table |= sexed_words(section.get("sexed", ""), kind)
        table |= dict.fromkeys(
            f"{section['unsexed']} {section.get('either', '')}".split(), Noun(kind)
        )
    return table


_people, _grammar, _clinical = load("people"), load("grammar"), load("clinical")

NOUNS = _nouns()
YOUNG = word_set(_people["classes"]["young"])
GROWN = word_set(_people["classes"]["grown"])
SPEECHLESS = word_set(_people["classes"]["speechless"])
OUTSIDERS = word_set(_people["classes"]["outsiders"])
KIN_AFFIXES = word_set(_people["classes"]["kin_affixes"])
BROUGHT_KIN = word_set(_people["classes"]["brought"])
INVERSE_KIN = {
    relative: word_set(patient)
    for relatives, patient in _people["inverse"].items()
    for relative in relatives.split()
}
TITLES = sexed_words(_people["address"]["titles"], Kind.NAME) | {"mx": Noun(Kind.NAME)}
VOCATIVES = sexed_words(_people["address"]["vocatives"], Kind.VOCATIVE)
PROFESSIONAL_TITLES = word_set(_people["address"]["professional"])

PRONOUN_SEX: dict[str, Sex] = {
    "he": "male",
    "him": "male",
    "his": "male",
    "himself": "male",
    "she": "female",
    "her": "female",
    "hers": "female",
    "herself": "female",
}
POSSESSIVES = word_set("my your his her our their 's")
DETERMINERS = word_set(_grammar["determiners"])
PREPOSITIONS = word_set(_grammar["prepositions"])
CONJUNCTIONS = word_set(_grammar["conjunctions"])
SUBORDINATORS = word_set(_grammar["subordinators"])
PRONOUNS = word_set(_grammar["pronouns"])
AUXILIARIES = word_set(_grammar["auxiliaries"])
ADVERBS = word_set(_grammar["adverbs"])
NOT_ADVERBS = word_set(_grammar["not_adverbs"])
FUNCTION_WORDS = DETERMINERS | PREPOSITIONS | CONJUNCTIONS | SUBORDINATORS | PRONOUNS | AUXILIARIES
NUMBER_WORDS = {word: n for n, word in enumerate(_grammar["number_words"].split(), start=1)} | {
    word: 10 * n for n, word in enumerate(_grammar["tens"].split(), start=2)
}
TIMES = word_set(_grammar["times"])
ADJECTIVES = word_set(_grammar["adjectives"])
STATES = word_set(_grammar["states"])
PARTICIPLES = word_set(_grammar["participles"])
ADJECTIVAL_PARTICIPLES = word_set(_grammar["adjectival_participles"])
GIVEN_AWAY = word_set(_grammar["given_away"])

NOT_PARTICIPLES = word_set(_grammar["not_participles"])
ALSO_MODIFIERS = word_set(_grammar["also_modifiers"])
AFTER_ADVERB_MODIFIERS = word_set(_grammar["after_adverb_modifiers"])
DEGREES = word_set(_grammar["degrees"])
AFTER_A_TIME = word_set(_grammar["after_a_time"])
STATE_NOUNS = word_set(_grammar["state_nouns"])
HANDED = word_set(_grammar["handed"])
SUFFERED = word_set(_grammar["suffered"])
ING_NOUNS = word_set(_grammar["ing_nouns"])
AIDS = word_set(_grammar["aids"])
MADE = word_set(_grammar["made"])
PERSONAL = word_set(_grammar["personal"])
NUMBERED = word_set(_grammar["numbered"])
BIRTH_ORDER = word_set(_grammar["birth_order"])
MODALS = word_set(_grammar["modals"])
WEEKDAYS = word_set(_grammar["weekdays"])
PARTING = word_set(_grammar["parting"])
SPEAKING_FOR_SELF = word_set(_grammar["speaking_for_self"])
WEIGHTS = word_set(_grammar["weights"])

BASE_VERBS = word_set(f"{_grammar['verbs']} {_grammar['treating']}")
NOUN_LIKE_VERBS = word_set(_grammar["noun_like"])
VERB_LIKE_NOUNS = word_set(_grammar["verb_like_nouns"])
PERSONAL_VERBS = _inflected(_grammar["personal_verbs"])
PLURAL_OF_VERB = {third_person(verb): verb for verb in word_set(_grammar["verbs"])}
COPULAS = word_set(_grammar["copulas"])
ATTENDING = word_set(_grammar["attending"])
LIFE_EVENTS = word_set(_grammar["life_events"])
BRINGING = word_set(_grammar["bringing"])
PRESENTING = word_set(_grammar["presenting"])
SHOWING = word_set(_grammar["showing"])
SPEECH = _inflected(_grammar["speech"])
ONLOOKING = _inflected(_grammar["onlooking"])
TREATING = _inflected(_grammar["treating"])
SELF_CARE = word_set(_grammar["self_care"])
SUFFERING = _inflected(_grammar["suffering"])
TENDING = _inflected(_grammar["tending"])
DECIDING = _inflected(_grammar["deciding"]) | {"aware"}
MISHAPS = _inflected(_grammar["mishaps"])
TELLING = _inflected(_grammar["telling"])
HANDLING = _inflected(_grammar["handling"])
SECOND_OBJECTS = {
    form: word_set(things)
    for verb, things in _grammar["second_objects"].items()
    for form in _inflected(verb)
}
CLINICAL_WORK = _inflected(_grammar["clinical_work"])
OUTLOOK = word_set(_grammar["outlook"])
VISITING = _inflected(_grammar["visiting"])
PRESCRIBING = _inflected(_grammar["prescribing"])
SHARING = _inflected(_grammar["sharing"])
CARING = _inflected(_grammar["caring"])
PARENTING = _inflected(_grammar["parenting"])
ESCORTING = _inflected(_grammar["escorting"])
SEEING = _inflected(_grammar["seeing"])
ASKING = _inflected(_grammar["asking"])
IDENTIFYING = _inflected(_grammar["identifying"])
GIVING = _inflected(_grammar["giving"])
HANDING = _inflected(_grammar["handing"])
MAKING = _inflected(_grammar["making"])
LETTING = _inflected(_grammar["letting"])
HELPING = _inflected(_grammar["helping"])
PERCEIVING = _inflected(_grammar["perceiving"])
MOVING = _inflected(_grammar["moving"])
MOVING_BACK = _inflected(_grammar["moving_back"])
CAUSING = _inflected(_grammar["causing"]) | MAKING | LETTING | HELPING | PERCEIVING
_ALSO_NOUNS = {"left", "cut", "hit", "hurt", "page", "pages", "places", "draws", "measures"}
VERBS = _inflected(_grammar["verbs"]).union(
    AUXILIARIES,
    PARTICIPLES - _ALSO_NOUNS,
    SPEECH,
    TREATING,
    PARENTING,
    ONLOOKING,
    CLINICAL_WORK - _ALSO_NOUNS,
)
REPORTING = SPEECH - _inflected(_grammar["speech_of_the_ill"])
INFORMING = (REPORTING | ATTENDING | _inflected(_grammar["informing"])) - {"quit"}

PATIENT_THINGS = word_set(_clinical["patient_things"])
OWN_THINGS = word_set(_clinical["own_things"])
CLINICIAN_THINGS = word_set(_clinical["clinician_things"])
ADULT_MATTERS = word_set(_clinical["adult_matters"])
PATIENT_COMPOUNDS = word_set(_clinical["patient_compounds"])
DEVICES = word_set(_clinical["devices"])
MEASUREMENTS = word_set(_clinical["measurements"])
EPONYM_NOUNS = word_set(_clinical["eponym_nouns"])
SCANS = word_set(_clinical["scans"])
HEADINGS = word_set(_clinical["headings"])
FAMILY_HEADINGS = word_set(_clinical["family_headings"])
EXAMINING = word_set(_clinical["examining"])
RESEARCH = word_set(_clinical["research"])
COHORTS = word_set(_clinical["cohorts"])
CASE_WORDS = word_set(_clinical["case_words"])
CROWDS = word_set(_clinical["crowds"])
GREETINGS = word_set(_clinical["greetings"])
NOT_NAMES = word_set(_clinical["not_names"])
CREDENTIALS = word_set(_clinical["credentials"])
INFANT_MATTERS = word_set(_clinical["infant_matters"])
PATIENT_PREDICATES = word_set(_clinical["patient_predicates"])
PARTICLES = word_set(_clinical["particles"])
SPEAKERS: dict[str, str] = {
    label: speaker for speaker, labels in _clinical["speakers"].items() for label in labels.split()
}

_race = load("race")
RACE_SYNONYMS: dict[str, str] = {
    phrase: label for label, listed in _race["synonyms"].items() for phrase in phrases(listed)
}
RACE_TERMS = frozenset(RACE_SYNONYMS) | frozenset(phrases(_race["words"]["other"]))
RACE_WORDS = frozenset(term.split()[-1] for term in RACE_TERMS) | {"african", "native"}
COLOURED_THINGS = word_set(_race["words"]["things"])
ANCESTRY_ONLY = frozenset(phrases(_race["words"]["ancestry_only"]))
BEFORE_RACE = frozenset(phrases(_race["words"]["before"]))
AFTER_RACE = frozenset(phrases(_race["words"]["after"]))
ANCESTRY = word_set(_race["words"]["ancestry"])
SEXED_RACE_WORDS = sexed_words(_race["words"]["sexed"], Kind.PERSON)
RACE_CODES: dict[str, str] = _race["codes"]


def _first_names(listed: str) -> dict[str, Noun]:
    rows = (pair.replace("/", " ") + " -" for pair in listed.split())
    return {name.lower(): noun for name, noun in sexed_words("\n".join(rows), Kind.NAME).items()}


_names = load("names")
UNISEX_NAMES: list[str] = _names["unisex"].split()
WORDLIKE_NAMES = frozenset(_first_names(_names["wordlike"]))
FIRST_NAMES = _first_names(" ".join(_names[part] for part in ("common", "others", "wordlike"))) | {
    name.lower(): Noun(Kind.NAME) for name in UNISEX_NAMES
}
