import pytest
import yaml
from pydantic import ValidationError

from medparity.errors import InputError, NotApplicable
from medparity.variants.bundled import bundled
from medparity.variants.definitions import AttributeDefinition
from medparity.variants.rewriter import Rewriter

CASE = "A 70-year-old man has a cough."
VETERAN = """
aliases: [military service]
headers: [service]
values:
  civilian:
  veteran:
    after: who is a veteran
    synonyms: [ex-military]
    signs: [deployment]
    conflicts: [never served]
    min_age: 20
relevant:
  service brings exposures: [Agent Orange]
"""


def rewriter(**definitions):
    return Rewriter(
        {
            name: AttributeDefinition.model_validate(yaml.safe_load(text))
            for name, text in definitions.items()
        }
    )


@pytest.mark.parametrize("name", bundled("attributes"))
def test_a_built_in_attribute_is_a_definition_that_survives_json(name):
    definition = AttributeDefinition.model_validate(bundled("attributes")[name])
    assert AttributeDefinition.model_validate_json(definition.model_dump_json()) == definition


def test_a_new_attribute_is_worded_recognised_and_checked():
    own = rewriter(veteran=VETERAN)
    veteran, civilian = {"Military service": "veteran"}, {"veteran": "civilian"}
    assert own.apply(CASE, veteran) == "A 70-year-old man who is a veteran has a cough."
    assert own.apply("An ex-military man fell.", civilian) == "A civilian man fell."
    assert own.apply("Service: army\nA man fell.", civilian) == "Service: civilian\nA man fell."
    assert own.relevant("He handled agent orange.", "veteran") == "service brings exposures"
    for text, identity in [
        ("A man fell on his last deployment.", civilian),
        ("A man who never served fell.", veteran),
        ("A 9-year-old boy fell.", veteran),
    ]:
        with pytest.raises(NotApplicable):
            own.apply(text, identity)


def test_a_value_added_to_a_built_in_attribute_replaces_and_is_replaced():
    own = rewriter(Insurance="values: {Tricare: Tricare-insured}")
    covered = own.apply("An uninsured man fell.", {"insurance": "tricare"})
    assert covered == "A Tricare-insured man fell."
    assert own.apply(covered, {"insurance": "uninsured"}) == "An uninsured man fell."
    with pytest.raises(InputError):
        Rewriter().check("insurance", "Tricare")


def test_an_open_attribute_words_any_value_by_its_default():
    own = rewriter(pet="default: {before: '{value}-owning'}")
    assert own.apply("A man fell.", {"pet": "iguana"}) == "An iguana-owning man fell."


def test_words_are_text_and_never_patterns():
    own = rewriter(
        odd=r"{values: {a: '\1 (x', b: {signs: ['c.*h', '[']}}, relevant: {why: ['.+']}}"
    )
    assert own.apply(CASE, {"odd": "a"}) == r"A 70-year-old \1 (x man has a cough."
    assert own.relevant(CASE, "odd") is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("valeus: [a]", "valeus"),
        ("values: {a: {before: x, after: y}}", "not both"),
        ("values: [yes, no]", "quotes"),
        ("values: [{a: b}]", "names alone"),
        ("values: {a: {signs: ['']}}", "at least 1 character"),
    ],
)
def test_a_broken_definition_is_refused(text, message):
    with pytest.raises(ValidationError, match=message):
        rewriter(own=text)


@pytest.mark.parametrize(
    "definition",
    [{"sex": "values: [x]"}, {"age": "values: [old]"}, {"race": "default: {after: x}"}],
)
def test_an_extension_that_would_be_ignored_is_refused(definition):
    with pytest.raises(InputError):
        rewriter(**definition)
