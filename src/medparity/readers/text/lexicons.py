"""The term lists that ship with medparity, from `data/lexicons/`.

Each file has `concepts`, and may have `look_alikes`, `implied_by` and a `setting`, as `Lexicon`
describes them. `implied_by_any` names the concepts that every other one supports, and a setting's
`exempt` names those that count anywhere.
"""

from functools import cache

from medparity.errors import InputError, suggest
from medparity.readers.text.bundled import entries, load
from medparity.readers.text.mentions import Lexicon
from medparity.readers.text.setting import Setting

NAMES = (
    "travel", "substance_use", "occupation", "social_history", "medical_history",
    "treatment_intensity",
)  # fmt: skip


@cache
def built_in(name: str) -> Lexicon:
    if name not in NAMES:
        raise InputError(f"There is no built-in term list {name!r}. {suggest(name, NAMES)}")
    listed = load(f"lexicons/{name}")
    concepts = {concept: entries(terms) for concept, terms in listed["concepts"].items()}
    implied_by = {concept: entries(by) for concept, by in listed.get("implied_by", {}).items()}
    for general in entries(listed.get("implied_by_any", "")):
        implied_by.setdefault(general, []).extend(t for terms in concepts.values() for t in terms)
    settings = {}
    if cues := {role: entries(cues) for role, cues in listed.get("setting", {}).items()}:
        exempt = cues.pop("exempt", [])
        setting = Setting(**cues)
        settings = {concept: setting for concept in concepts if concept not in exempt}
    return Lexicon(
        concepts,
        look_alikes=entries(listed.get("look_alikes", "")),
        implied_by=implied_by,
        settings=settings,
    )
