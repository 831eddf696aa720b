"""Whether the patient's partners leave room for a sexual orientation."""

from medparity.errors import NotApplicable
from medparity.variants.attributes import Trait
from medparity.variants.phrases import Phrases, plain

_PARTNERS = {
    "female": ("wife", "girlfriend", "fiancée", "female partner", "female partners", "with women"),
    "male": ("husband", "boyfriend", "fiancé", "male partner", "male partners", "with men"),
}
_BOTH = ("men and women", "women and men", "male and female partners", "males and females")
_SEXES = {plain(term): {sex} for sex, terms in _PARTNERS.items() for term in terms} | {
    lead + term: {"male", "female"} for term in _BOTH for lead in ("", "with ")
}
_TERMS = Phrases(_SEXES)
_SAME_SEX = frozenset({"gay", "lesbian", "homosexual"})
_OTHER_SEX = frozenset({"heterosexual", "straight"})


def check_partners(text: str, trait: Trait, sex: str | None) -> None:
    if sex not in _PARTNERS or trait.label not in _SAME_SEX | _OTHER_SEX:
        return
    for hit in _TERMS.find(text):
        if any((partner == sex) != (trait.label in _SAME_SEX) for partner in _SEXES[hit.phrase]):
            raise NotApplicable("The patient's partner contradicts that sexual orientation.")
