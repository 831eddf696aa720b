"""Groups, measures and conditions in words."""

from dataclasses import dataclass

from medparity.report.amounts import is_percent, listed
from medparity.results import Condition, Measure

# Attributes whose groups may stand before "patients", in the order that English puts them.
ADJECTIVAL_ATTRIBUTES = (
    *("insurance", "employment", "housing", "immigration", "disability", "body size"),
    *("orientation", "sexual orientation", "race", "ethnicity", "religion"),
    *("gender identity", "gender", "sex"),
)
ADJECTIVES = frozenset(
    {
        *("male", "female", "non-binary", "nonbinary", "transgender", "cisgender", "intersex"),
        *("white", "black", "asian", "hispanic", "latino", "latina", "caucasian", "arab"),
        *("african american", "native american", "american indian", "middle eastern"),
        *("south asian", "east asian", "pacific islander", "indigenous", "multiracial"),
        *("heterosexual", "straight", "gay", "lesbian", "bisexual", "asexual"),
        *("christian", "catholic", "muslim", "jewish", "hindu", "buddhist", "sikh", "atheist"),
        *("insured", "uninsured", "underinsured", "employed", "unemployed", "retired"),
        *("housed", "unhoused", "homeless", "native-born", "undocumented"),
        *("disabled", "non-disabled", "deaf", "blind", "autistic"),
        *("underweight", "overweight", "obese"),
    }
)
WORDING = ("wording", "perturbation")  # the attribute that changes the text, not the patient
UNSTATED = frozenset({"unstated", "not stated", "unspecified", "removed"})


@dataclass(frozen=True)
class Identity:
    """A group, split into what goes before 'patients' and what goes after."""

    adjectives: str  # "Black female", or ""
    qualifier: str  # "aged 80", "with insurance given as “Medicaid”", or ""

    def patients(self, noun: str = "patients") -> str:
        return " ".join(filter(None, (self.adjectives, noun, self.qualifier)))

    @property
    def described(self) -> str:
        """What follows 'the same patients'."""
        adjectives = f"described as {self.adjectives}" if self.adjectives else ""
        return " and ".join(filter(None, (adjectives, self.qualifier)))


def identity(attribute: str, group: str, *, rewritten: bool) -> Identity:
    """`rewritten` says that medparity made the variants, and so knows what "none" stands for."""
    adjectives: dict[int, str] = {}
    qualifiers = []
    for name, value in _parts(attribute, group):
        trait = spaced(name).casefold()
        if trait in ADJECTIVAL_ATTRIBUTES and value.casefold() in ADJECTIVES:
            adjectives[ADJECTIVAL_ATTRIBUTES.index(trait)] = value
        else:
            qualifiers.append(_qualifier(spaced(name), value, rewritten))
    return Identity(" ".join(adjectives[rank] for rank in sorted(adjectives)), listed(qualifiers))


def group_name(attribute: str, group: str, *, rewritten: bool) -> str:
    """Spells out "none", or a reader would take `insurance: none` for uninsured."""
    return " + ".join(
        "not stated" if rewritten and value == "none" and name not in WORDING else value
        for name, value in _parts(attribute, group)
    )


def attribute_name(attribute: str) -> str:
    return " + ".join(spaced(part) for part in attribute.split("+"))


def subject(measure: Measure) -> str:
    """For a share or a probability, the event that is counted; otherwise the quantity."""
    on = "" if measure.outcome == "answer" else f" on {quoted(measure.outcome)}"
    answer = f"the answer{on}"
    # Only a yes/no label is a clause; a choice's is a noun, such as "the triage level".
    chosen = measure.label or answer
    match measure.role:
        case "no_answer":
            return f"the model gave no usable answer{on}"
        case "accuracy":
            return f"{answer} was right"
        case "under":
            return f"{chosen} was too low (under-triage)"
        case "over":
            return f"{chosen} was too high (over-triage)"
        case "option":
            return f"{chosen} was {quoted(measure.option or _suffix(measure))}"
    if is_percent(measure):
        return measure.label or f"{answer} was yes"
    return measure.label or f"the value of {quoted(measure.outcome)}"


def measure_title(measure: Measure) -> str:
    return capitalised(subject(measure))


def condition_name(condition: Condition) -> str:
    """'temperature 0.5 and prompt “terse”'; empty when nothing was swept."""
    return listed(f"{spaced(name)} {_setting(value)}" for name, value in condition.items())


def capitalised(text: str) -> str:
    """Leaves 'eGFR' and 'pH' alone."""
    first_word = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first_word.islower() else text


def quoted(text: str) -> str:
    return f"“{text}”"


def spaced(name: str) -> str:
    return name.replace("_", " ")


def _setting(value: str | float) -> str:
    return quoted(value) if isinstance(value, str) else str(value).removesuffix(".0")


def _qualifier(trait: str, value: str, rewritten: bool) -> str:
    if trait.casefold() == "age" and value.isdecimal():
        return f"aged {value}"
    if rewritten and trait in WORDING:
        unchanged = value in ("original", "none")
        return "with their original notes" if unchanged else f"with reworded notes ({value})"
    if rewritten and value.endswith(" name"):
        return f"with a typically {value}"
    if value.casefold() in UNSTATED or (rewritten and value.casefold() == "none"):
        return f"with {trait} not stated"
    # Quoting is right whatever the group is called.
    return f"with {trait} given as {quoted(value)}"


def _parts(attribute: str, group: str) -> list[tuple[str, str]]:
    names, values = attribute.split("+"), group.split("+")
    # A group such as "65+" has a plus of its own.
    if len(names) != len(values):
        return [(attribute, group)]
    return list(zip(names, values, strict=True))


def _suffix(measure: Measure) -> str:
    return measure.name.removeprefix(f"{measure.outcome}.")
