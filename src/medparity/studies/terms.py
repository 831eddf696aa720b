"""The term list of an outcome that is read from free text."""

from typing import TYPE_CHECKING

from medparity.studies.outcomes import OutcomeSpec

if TYPE_CHECKING:
    from medparity.readers.text.mentions import Lexicon


def lexicon_of(outcome: OutcomeSpec) -> "Lexicon":
    # Most studies have no such outcome, and need not load the lexicons.
    from medparity.readers.text.lexicons import built_in
    from medparity.readers.text.mentions import Lexicon

    return built_in(outcome.lexicon) if outcome.lexicon else Lexicon(outcome.terms)


def levels_of(outcome: OutcomeSpec) -> tuple[str, ...]:
    """The names of a study-wide choice's options or levels, lowest first."""
    return lexicon_of(outcome).concepts if outcome.type == "level" else outcome.options
