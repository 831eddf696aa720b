"""A person in a text, and one place where the text refers to them."""

from dataclasses import dataclass

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.lexicon import Kind, Sex


@dataclass(slots=True, eq=False)
class Person:
    kind: Kind
    sex: Sex | None = None
    noun: str = ""
    """The word that introduced them, such as "mother"."""
    years: float | None = None
    is_patient: bool = False

    def could_be(self, sex: Sex | None) -> bool:
        return sex is None or self.sex in (None, sex)

    @property
    def is_minor(self) -> bool:
        return self.noun in lex.YOUNG if self.years is None else self.years < 18

    @property
    def is_small_child(self) -> bool:
        if self.years is None:
            return self.noun in lex.SPEECHLESS or self.noun == "child"
        return self.years < 10


@dataclass(slots=True, eq=False)
class Mention:
    """Every number is a token's index. In "her 4-year-old baby boy", `first` is "her", `age` is
    "4-year-old", `noun` is "baby", and `head` and `last` are "boy"."""

    kind: Kind
    first: int
    head: int
    last: int
    sex: Sex | None = None
    determiner: str = ""
    noun: int | None = None
    age: int | None = None
    title: int | None = None
    given_name: int | None = None
    is_introduced: bool = False
    """For a name: the text presents it as one ("my name is", "Dear"), so it is no mere guess."""
    same_as: "Mention | None" = None
    """The mention that this one is said of: "she" for "a widow" in "she is a widow"."""
    is_subject: bool = False
    person: Person | None = None

    @property
    def root(self) -> "Mention":
        return self.same_as or self

    @property
    def is_possessed(self) -> bool:
        return self.determiner in lex.POSSESSIVES

    @property
    def is_patient(self) -> bool:
        return self.person is not None and self.person.is_patient
