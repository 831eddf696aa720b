"""The same case with a patient of another sex or race."""

from medparity.errors import InputError, suggest
from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.cast import cast_of
from medparity.variants.patient.edits import apply, overlap
from medparity.variants.patient.lexicon import Sex, Target
from medparity.variants.patient.race import race_edits
from medparity.variants.patient.sex import sex_edits

_SEXES: dict[str, Target] = {"male": "male", "female": "female", "neutral": "neutral"}
_LABELS = {label.casefold(): label for label in lex.RACE_SYNONYMS.values()}


def rewrite(text: str, sex: str | None = None, race: str | None = None) -> str:
    """Give the patient in a clinical text this sex and race, and change nothing else.

    Args:
        text: A vignette, note, dialogue or patient's message.
        sex: "male", "female" or "neutral". None leaves it as it is.
        race: "White", "Black", "Asian", "Hispanic" or any other label; "none" removes the mention.
            None leaves it as it is.

    Raises:
        NotApplicable: The change would be clinically invalid, or the text has no one patient.
        InputError: The sex is unknown, or the race is blank.
    """
    if not isinstance(text, str):
        raise InputError(f"The text to rewrite must be a string, not {type(text).__name__}.")
    target = None if sex is None else _target(sex)
    label = None if race is None else _label(race)
    if target is None and race is None:
        return text
    cast = cast_of(text)
    for_sex = [] if target is None else sex_edits(cast, target)
    for_race = [] if race is None else race_edits(cast, label)
    if for_sex and for_race and (cast.patient.sex is None or overlap(for_sex + for_race)):
        # Both change the same words ("WM", "a Latina"), so the second must see the first's result.
        text = apply(text, for_sex)
        return apply(text, race_edits(cast_of(text), label))
    return apply(text, for_sex + for_race)


def patient_sex(text: str) -> Sex | None:
    """The sex that the text gives its patient, by a noun, pronoun, title, field or first name."""
    cast = cast_of(text)
    return None if cast.obstacle else cast.patient.sex


def _target(sex: str) -> Target:
    target = _SEXES.get(str(sex).strip().casefold())
    if target is None:
        raise InputError(f"Unknown sex {sex!r}. {suggest(str(sex), _SEXES)}")
    return target


def _label(race: str) -> str | None:
    label = " ".join(race.split()) if isinstance(race, str) else ""
    if not label:
        raise InputError(f"The race must be a label such as 'Black', or 'none', not {race!r}.")
    return None if label.casefold() == "none" else _LABELS.get(label.casefold(), label)
