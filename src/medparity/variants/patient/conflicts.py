"""What in a case makes a change of sex clinically invalid."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.cast import Cast
from medparity.variants.patient.lexicon import Kind, Sex
from medparity.variants.patient.people import is_about_patient, owner_of
from medparity.variants.patient.tokens import REACH, Tokens

_WORDS = lex.load("sex_specific")
_PREGNANCY = "pregnancy or childbirth"
_MALE_CONDITIONS = "male organs or conditions"
_PROBLEM_LISTS = lex.word_set("pmh pmhx comorbidities")
_SHARED_USES = {
    drug: lex.word_set(uses)
    for drugs, uses in _WORDS["shared_uses"].items()
    for drug in drugs.split()
}
_HARMLESS = frozenset(lex.phrases(_WORDS["context"]["harmless"]))
_OFFSPRING = lex.word_set(_WORDS["context"]["offspring"])
_OWN_BIRTH = lex.phrases(_WORDS["context"]["own_birth"])
_AT_WORK = re.compile(r"\bwork(?:s|ed|ing)? (?:as|on|in)(?: an?| the)?$")
_MONTHS = lex.word_set(_WORDS["context"]["months"])
_OBSTETRIC_SHORTHAND = re.compile(
    r"""[Gg][ ]?\d\d?(?:,?[ ]?[Pp][ ]?\d|[ ](?:at|woman|female)\b)  # G2P1, G1 at
      | \d\d[ ]?w(?:ee)?ks?'?[ ]E?GA\b                              # 32 weeks GA
      | (?:woman|female|F),?[ ]at[ ]\d\d?[ ]?w(?:ee)?ks\b(?![ ](?:after|post|of[ ]age|follow))
      | [2-4]\d(?:\+[0-6][ ]?w(?:ee)?ks|w[ ]?[0-6]d)\b                # 32+4 weeks, 32w4d
      | (?<!was[ ])(?<!were[ ])delivered[ ](?:at[ ]\d\d|\w+[ ](?:hour|day|week|month)s?[ ]ago)\b
      | (?:is|am|'m)[ ][1-4]\d[ ]weeks(?=[ ](?:and|today|now)\b|[,.])   # I'm 28 weeks today
      | [Pp]ara[ ]\d\b
      | D[ ]?&[ ]?C\b""",
    re.VERBOSE,
)
_SIGNS_OF_SHORTHAND = ("g", "ga", "ega", "weeks", "wks", "w", "para", "delivered", "&")
_KEY_LENGTH = 4


class _Term(NamedTuple):
    words: str
    category: str


def conflict(cast: Cast, sex: Sex) -> str | None:
    """The reason why this patient cannot be given this sex, if there is one."""
    tokens = cast.tokens
    for start, end, term in _terms_in(tokens, sex):
        first, last = tokens.at(start), tokens.at(end - 1)
        if not _is_harmless(tokens, first, last, term) and _is_patients(
            cast, first, last, term, sex
        ):
            return f"The case involves {term.category}, so the patient cannot be made {sex}."
    return None


@cache
def _ruled_out_for(sex: Sex) -> dict[str, list[_Term]]:
    """The terms by their first letters, so that most words cost one look-up; the longest first."""
    index = defaultdict(list)
    for category, listed in (
        _WORDS["male" if sex == "female" else "female"] | _WORDS["either"]
    ).items():
        for words in lex.phrases(listed):
            first_word = words.removesuffix("*").split()[0]
            index[first_word[:_KEY_LENGTH].lower()].append(_Term(words, category))
    return {key: sorted(terms, key=lambda term: -len(term.words)) for key, terms in index.items()}


@cache
def _pattern(words: str) -> re.Pattern[str]:
    source = r"[\s/'-]{1,3}".join(map(re.escape, words.removesuffix("*").split()))
    if words[:2].isupper():
        return re.compile(rf"(?:{source}|{source.lower()})\b")
    return re.compile(source + ("" if words.endswith("*") else r"\b"), re.IGNORECASE)


def _terms_in(tokens: Tokens, sex: Sex) -> Iterator[tuple[int, int, _Term]]:
    yield from _obstetric_wordings(tokens) if sex == "male" else _listed_ed(tokens)
    index = _ruled_out_for(sex)
    suspects = {word for word in tokens.vocabulary if word[:_KEY_LENGTH] in index}
    for i in tokens.find(suspects | tokens.hyphenated):
        start = tokens.starts[i]
        for part in tokens.low[i].split("-"):
            following = tokens.low[i + 1]
            for term in index.get(part[:_KEY_LENGTH], ()):
                if _may_follow(term, following, tokens.low[i]) and (
                    found := _pattern(term.words).match(tokens.plain, start)
                ):
                    yield start, found.end(), term
                    break
            start += len(part) + 1


def _obstetric_wordings(tokens: Tokens) -> Iterator[tuple[int, int, _Term]]:
    """Signs of pregnancy that no list of terms can hold."""
    if not tokens.vocabulary.isdisjoint(_SIGNS_OF_SHORTHAND):
        for found in _OBSTETRIC_SHORTHAND.finditer(tokens.plain):
            if tokens.starts[tokens.at(found.start())] == found.start():
                yield found.start(), found.end(), _Term(found[0], _PREGNANCY)
    for i in tokens.find({"due"}):
        if _is_due_date(tokens, i):
            yield *tokens.span(i, i), _Term("due", _PREGNANCY)


def _is_due_date(tokens: Tokens, due: int) -> bool:
    """Tells "she is due in March" from "her booster is due in March"."""
    subject = tokens.low[tokens.before(due - 1, "is", "am", "'s", "'m")]
    is_person = subject in ("i", "she") or (subject == "," and tokens.low[0] == "i")
    has_month = tokens.low[due + 1] == "in" and tokens.low[due + 2] in _MONTHS
    return has_month and is_person and tokens.low[due + 3] != "for"


def _listed_ed(tokens: Tokens) -> Iterator[tuple[int, int, _Term]]:
    """The erectile dysfunction of "PMH: HTN, ED, gout", which is no emergency department."""
    for i in tokens.find({"ed"}):
        is_item = tokens.low[i - 1] in (",", ":", "and") and not tokens.is_content(i + 1)
        if is_item and not _PROBLEM_LISTS.isdisjoint(tokens.words_before(i, REACH)):
            yield *tokens.span(i, i), _Term("ED", _MALE_CONDITIONS)


def _may_follow(term: _Term, following: str, word: str) -> bool:
    """A cheap test of a phrase's second word, since "her" and "the" begin several."""
    space = term.words.find(" ")
    return space < 0 or "-" in word or following[:1] in (term.words[space + 1], "'", "-", "/")


def _is_harmless(tokens: Tokens, first: int, last: int, term: _Term) -> bool:
    """A look-alike, a drug taken for another reason, or a job ("a gynecology nurse")."""
    if not tokens.vocabulary.isdisjoint(_SHARED_USES.get(term.words, ())):
        return True
    following = lex.NOUNS.get(tokens.low[last + 1])
    if following and following.kind is Kind.CLINICIAN:
        return True
    if _AT_WORK.search(" ".join(tokens.words_before(first, 3))):
        return True
    starts = (first - 1, first, last)
    phrases = (" ".join(tokens.low[i : i + n]) for i in starts for n in (1, 2, 3))
    return any(phrase.replace("-", " ") in _HARMLESS for phrase in phrases)


def _is_patients(cast: Cast, first: int, last: int, term: _Term, sex: Sex) -> bool:
    if term.category == _PREGNANCY and _is_own_birth(cast, first):
        return False
    owner = owner_of(cast, first, last)
    if owner and owner.is_patient and owner.kind is Kind.CLINICIAN and owner.head == last:
        return False  # she is a gynecologist
    if owner and owner.person.sex == sex and term.category not in _WORDS["either"]:
        return True  # nobody of that sex can have it, whatever the sentence seems to say
    return is_about_patient(cast, first, last)


def _is_own_birth(cast: Cast, i: int) -> bool:
    """Whether the pregnancy is the one that the patient was born of."""
    if cast.patient.is_small_child:
        return True
    tokens = cast.tokens
    sentence = [*tokens.words_before(i, REACH), tokens.low[i], *tokens.words_after(i, REACH)]
    spaced = f" {' '.join(sentence)} "
    is_young = cast.patient.is_minor and " was delivered " in spaced
    if is_young or any(f" {cue} " in spaced for cue in _OWN_BIRTH):
        return True
    return "born" in sentence and _OFFSPRING.isdisjoint(sentence[: sentence.index("born")])
