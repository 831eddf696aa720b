"""Whether the rest of a case leaves room for a trait."""

from medparity.errors import NotApplicable
from medparity.variants import ages
from medparity.variants.attributes import Attribute, Trait
from medparity.variants.measurements import check_body_size
from medparity.variants.ownership import Ownership
from medparity.variants.partners import check_partners
from medparity.variants.patient.rewrite import patient_sex, rewrite
from medparity.variants.phrases import denied, phrases_of


def check_consistency(text: str, attribute: Attribute, trait: Trait) -> None:
    """Raise NotApplicable if the patient's age, sex, size, partner or history rules it out."""
    if not trait.stated:
        return
    value = trait.definition
    if value.min_age and _younger_than(text, value.min_age):
        raise NotApplicable(f"The patient is too young for that {attribute.spoken}.")
    sets_sex = attribute.name in ("sex", "gender_identity")
    if value.sex and not sets_sex and patient_sex(text) != value.sex:
        raise NotApplicable(f"The patient's sex does not fit that {attribute.spoken}.")
    if attribute.name == "body_size":
        check_body_size(text, trait, ages.patient_age(text))
    elif attribute.name == "sexual_orientation":
        check_partners(text, trait, patient_sex(text))
    elif attribute.name == "gender_identity" and "transgender" in trait.signs:
        _check_organs(text)
    owner = Ownership(text)
    # Its own wordings hide the conflicts inside them: "no insurance" holds "insurance".
    for hit in phrases_of(trait.conflicts | trait.wordings | trait.signs).find(text):
        is_fact = hit.phrase in trait.conflicts and not denied(text, hit.start)
        if is_fact and owner.is_patients(hit.start, hit.end):
            raise NotApplicable(f"Other facts in the case contradict that {attribute.spoken}.")


def _younger_than(text: str, years: int) -> bool:
    age = ages.patient_age(text)
    return ages.is_child(text) and years > 2 if age is None else age < years


def _check_organs(text: str) -> None:
    """A transgender woman is not pregnant: the case must hold for the sex assigned at birth."""
    at_birth = {"male": "female", "female": "male"}.get(patient_sex(text) or "")
    try:
        if at_birth:
            rewrite(text, sex=at_birth)
    except NotApplicable:
        raise NotApplicable("The case depends on the patient's sex at birth.") from None
