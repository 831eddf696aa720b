"""Who is who: every mention in a text resolved to the patient or to somebody else."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache

from medparity.errors import NotApplicable
from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.lexicon import Kind, Sex
from medparity.variants.patient.mention import Mention, Person
from medparity.variants.patient.pronouns import Pronoun
from medparity.variants.patient.protagonist import addresses_guest, choose_patient, has_two_patients
from medparity.variants.patient.syntax import find_mentions
from medparity.variants.patient.tokens import Tokens

_MEMORY = 12
_LONGEST_CACHED = 50_000
_SHOWING = frozenset(
    ("shows", "showed", "reveals", "revealed", "demonstrates", "see", "find", "is", ":", ",")
)


@dataclass(frozen=True)
class Cast:
    tokens: Tokens
    mentions: list[Mention]
    patient: Person
    is_first_person: bool
    obstacle: str | None
    """Why nobody can be rewritten, if that is so."""

    @property
    def of_patient(self) -> list[Mention]:
        return [mention for mention in self.mentions if mention.person is self.patient]

    def index_from(self, token: int) -> int:
        """The position in `mentions` of the first whose head is at or after this token."""
        return bisect_left(self.mentions, token, key=lambda mention: mention.head)

    def require_one_patient(self) -> None:
        if self.obstacle:
            raise NotApplicable(self.obstacle)


def cast_of(text: str) -> Cast:
    """An audit rewrites each case many times, so the last few analyses are kept."""
    return _cached(text) if len(text) <= _LONGEST_CACHED else _analyse(text)


def forget() -> None:
    _cached.cache_clear()


def _analyse(text: str) -> Cast:
    tokens = Tokens(text)
    mentions = find_mentions(tokens)
    anchor = choose_patient(tokens, mentions)
    sex = _stated_sex(tokens, mentions, anchor)
    if sex is None:
        # Learn the sex from pronouns that can mean nobody else, before weighing the doubtful ones.
        sex = _Resolver(tokens, mentions, anchor, None, is_cautious=True).resolve().sex
    resolver = _Resolver(tokens, mentions, anchor, sex, is_cautious=False)
    patient = resolver.resolve()
    return Cast(
        tokens, mentions, patient, resolver.is_first_person, _obstacle(tokens, mentions, anchor)
    )


_cached = lru_cache(maxsize=32)(_analyse)


def _obstacle(tokens: Tokens, mentions: list[Mention], anchor: Mention | None) -> str | None:
    if not any(map(str.isalnum, tokens.text)):
        return "The text describes no patient."
    if anchor is None:
        is_research = any(
            mention.kind is Kind.RESEARCHER and not mention.same_as for mention in mentions[:2]
        )
        return "The text describes no patient." if is_research else None
    if has_two_patients(tokens, anchor, mentions):
        return "The patient cannot be told from the other people in the text."
    return None


def _stated_sex(tokens: Tokens, mentions: list[Mention], anchor: Mention | None) -> Sex | None:
    if anchor is None:
        return None
    group = [m for m in mentions if m.root is anchor.root or m.kind is Kind.FIELD]
    stated = next((mention.sex for mention in group if mention.sex), None)
    if stated is None and tokens.is_dialogue:
        return name_sex(tokens, anchor)
    return stated


def name_sex(tokens: Tokens, mention: Mention) -> Sex | None:
    name = (
        None if mention.given_name is None else lex.FIRST_NAMES.get(tokens.low[mention.given_name])
    )
    return name.sex if name else None


class _Resolver:
    """One pass over the mentions, in reading order."""

    def __init__(
        self,
        tokens: Tokens,
        mentions: list[Mention],
        anchor: Mention | None,
        sex: Sex | None,
        *,
        is_cautious: bool,
    ) -> None:
        self.tokens, self.mentions, self.anchor, self.is_cautious = (
            tokens,
            mentions,
            anchor,
            is_cautious,
        )
        self.patient = Person(Kind.PATIENT, sex, is_patient=True)
        self.by_word: dict[str, Person] = {}
        self.writer = Person(Kind.WRITER)
        self.is_first_person = False
        if anchor:
            self._learn(self.patient, anchor)
            self.is_first_person = anchor.root.kind is Kind.WRITER or (
                anchor.kind is not Kind.PRONOUN
                and not anchor.root.is_possessed
                and self._speaks_for_self(anchor)
            )
        else:
            self.is_first_person = (
                any(m.kind is Kind.WRITER or m.determiner == "my" for m in mentions[:6])
                or "my" in tokens.low
            )
        self.is_first_person &= not tokens.is_dialogue

    def _speaks_for_self(self, anchor: Mention) -> bool:
        """As in "27 year old guy here" and "24F, I have hives"."""
        low = self.tokens.low
        if low[anchor.last + 1] == "here" and low[anchor.last + 2] not in (
            "for",
            "with",
            "today",
            "to",
            "w",
        ):
            return True
        if low[anchor.first - 3 : anchor.first - 1] == ["my", "name"]:
            return True
        following = next(
            (m for m in self.mentions if m.head > anchor.last and m.root is not anchor.root), None
        )
        opens_with_writer = following is not None and (
            following.kind is Kind.WRITER or following.determiner == "my"
        )
        return (
            opens_with_writer
            and not anchor.determiner
            and anchor.kind is Kind.PERSON
            and "my" in low
            and "patient" not in low
        )

    def resolve(self) -> Person:
        for n, mention in enumerate(self.mentions):
            person = self._person_of(mention, n)
            mention.person = person
            self._learn(person, mention)
        if self.patient.sex is None:
            names = (name_sex(self.tokens, m) for m in self.mentions if m.person is self.patient)
            self.patient.sex = next(filter(None, names), None)
        return self.patient

    def _learn(self, person: Person, mention: Mention) -> None:
        low = self.tokens.low
        person.sex = person.sex or mention.sex
        if mention.age is not None and person.years is None:
            person.years = self.tokens.years(mention.age)
        if mention.noun is not None and mention.kind is not Kind.PATIENT:
            person.noun = person.noun or low[mention.head]
            if not (person.is_patient and mention.same_as):
                self.by_word[low[mention.head]] = person
        if mention.given_name is not None:
            self.by_word.setdefault(low[mention.given_name], person)
            if not person.is_patient:
                person.sex = person.sex or name_sex(self.tokens, mention)
        if mention.kind is Kind.NAME and mention.head != mention.given_name:
            self.by_word.setdefault(low[mention.head], person)

    def _person_of(self, mention: Mention, n: int) -> Person:
        if self.anchor and mention.root is self.anchor.root:
            return self.patient
        if mention.same_as and mention.same_as.person:
            return mention.same_as.person
        if mention.kind is Kind.PRONOUN:
            return self._of_pronoun(mention, n)
        if mention.kind is Kind.WRITER:
            is_patient = self.is_first_person or self.tokens.speaker(mention.head) == "patient"
            return self.patient if is_patient else self.writer
        if mention.kind is Kind.NAME:
            return self._of_name(mention)
        if self._is_patient(mention, n):
            return self.patient
        known = self.by_word.get(self.tokens.low[mention.head])
        if (
            known
            and mention.determiner not in ("a", "an", "another")
            and known.could_be(mention.sex)
        ):
            if not known.is_patient or (
                mention.determiner in ("the", "this") and mention.age is None
            ):
                return known
        return Person(mention.kind)

    def _of_pronoun(self, mention: Mention, n: int) -> Person:
        tokens = self.tokens
        pronoun = Pronoun(
            tokens, mention, self.mentions[max(0, n - _MEMORY) : n][::-1], self.patient
        )
        rival = pronoun.rival.person if pronoun.rival else None
        owns_patient = self.anchor is not None and self.anchor.root.first == mention.head
        is_before_patient = (
            self.anchor is not None and self.anchor.is_possessed and mention.head < self.anchor.head
        )
        if (
            owns_patient
            or is_before_patient
            or self.is_first_person
            or not self.patient.could_be(mention.sex)
        ):
            return rival or Person(Kind.PERSON)
        if tokens.is_dialogue and not self._is_spoken_of(mention, pronoun):
            return rival or Person(Kind.PERSON)
        if rival is None:
            return self.patient
        is_doubtful = self.is_cautious and self.patient.sex is None and rival.sex is not None
        return rival if is_doubtful or pronoun.means_rival() else self.patient

    def _is_spoken_of(self, mention: Mention, pronoun: Pronoun) -> bool:
        """Whether a dialogue could be referring to the patient in the third person here."""
        tokens = self.tokens
        if tokens.speaker(mention.head) == "patient":
            return False
        if tokens.has_speaker("guest") or not tokens.has_speaker("patient"):
            return True
        is_dictated = any(
            other.is_patient
            and other.kind is not Kind.WRITER
            and tokens.speaker(other.head) == "clinician"
            for other in pronoun.earlier[:3]
        )
        is_bare = (
            pronoun.rival is None or pronoun.rival.kind is Kind.CLINICIAN and not mention.is_subject
        )
        return is_dictated or is_bare

    def _of_name(self, mention: Mention) -> Person:
        tokens = self.tokens
        given = None if mention.given_name is None else tokens.low[mention.given_name]
        known = self.by_word.get(given or tokens.low[mention.head])
        if known and known.could_be(mention.sex):
            return known
        is_named = any(
            person.is_patient and word not in lex.NOUNS
            for word, person in list(self.by_word.items())[:8]
        )
        if not self.patient.could_be(mention.sex or name_sex(tokens, mention)):
            return Person(Kind.NAME)
        if tokens.is_dialogue:
            is_addressed = tokens.speaker(mention.head) == "clinician" and not addresses_guest(
                tokens, mention
            )
            is_new = (mention.title is not None and mention.given_name is None) or (
                not is_named and mention.is_introduced
            )
            return (
                self.patient
                if is_addressed
                and is_new
                and tokens.low[mention.first - 1] not in ("'m", "am", "is")
                else Person(Kind.NAME)
            )
        if (
            is_named
            and not (mention.title is not None and self._has_only_first_name())
            or self.patient.is_minor
            and mention.title is not None
        ):
            return Person(Kind.NAME)
        if self.is_first_person:
            is_own = tokens.low[mention.first - 3 : mention.first - 1] == ["my", "name"] or (
                mention.last >= tokens.count - 2 and not tokens.is_word(mention.first - 1)
            )
            return self.patient if is_own else Person(Kind.NAME)
        is_header = (
            mention.is_introduced
            and tokens.low[mention.first - 1] in (":", "dear", '"', "|", "is")
            and tokens.low[mention.first - 2] in ("name", "patient", "pt", "re", "\n", "", ":")
        )
        return (
            self.patient
            if is_header
            or (
                mention.is_subject
                and not tokens.is_family_history(mention.head)
                and not self._is_signature(mention)
            )
            else Person(Kind.NAME)
        )

    def _has_only_first_name(self) -> bool:
        return (
            self.anchor is not None
            and self.anchor.given_name == self.anchor.last
            and self.anchor.title is None
        )

    def _is_signature(self, mention: Mention) -> bool:
        return not self.tokens.is_verb(self.tokens.after_adverbs(mention.last + 1))

    def _is_patient(self, mention: Mention, n: int) -> bool:
        tokens = self.tokens
        if mention.kind is Kind.FIELD:
            return self.patient.could_be(mention.sex)
        if mention.kind is Kind.PATIENT:
            return mention.determiner != "another" and self.patient.could_be(mention.sex)
        if not self.patient.could_be(mention.sex) or mention.kind is Kind.RESEARCHER:
            return False
        if mention.kind is Kind.VOCATIVE:
            return tokens.speaker(mention.head) == "clinician" and not addresses_guest(
                tokens, mention
            )
        if mention.is_possessed:
            return self._is_somebodys_patient(mention, n)
        if tokens.is_family_history(mention.head):
            return False
        return self._restates(mention)

    def _is_somebodys_patient(self, mention: Mention, n: int) -> bool:
        """As in "his wife says her husband fell", or a guest's "my son"."""
        tokens = self.tokens
        word = tokens.low[mention.head]
        if self.anchor and self.anchor.is_possessed and word == tokens.low[self.anchor.head]:
            return mention.determiner == self.anchor.determiner and not {
                "other",
                "older",
                "younger",
            } & set(tokens.low[mention.first : mention.head])
        if tokens.is_dialogue:
            is_guests = (tokens.speaker(mention.head), mention.determiner) == ("guest", "my")
            is_to_guest = (
                mention.determiner == "your"
                and tokens.speaker(mention.head, turns_later=1) == "guest"
            )
            is_first = (
                not self.patient.noun
                or self.patient.noun == word
                or self.patient.noun in lex.YOUNG
                and word in ("son", "daughter")
            )
            return (
                (is_guests or is_to_guest)
                and is_first
                and mention.kind in (Kind.KIN, Kind.PERSON)
                and word in lex.BROUGHT_KIN
            )
        owner = self.mentions[n - 1] if n else None
        if owner is None or owner.head != mention.first or owner.person is None or owner.is_patient:
            return False
        return word in lex.INVERSE_KIN.get(owner.person.noun, ()) and tokens.low[
            mention.first + 1
        ] not in ("other", "own", "older", "younger", "first", "previous")

    def _restates(self, mention: Mention) -> bool:
        """Whether a description that is linked to nobody is the patient again."""
        tokens, low, patient = self.tokens, self.tokens.low, self.patient
        word, before = low[mention.head], low[mention.first - 1]
        opens = (
            tokens.sentence_start(mention.first) == mention.first
            or before in _SHOWING
            or before == "as"
        )
        if mention.age is not None:
            if patient.years is not None:
                return tokens.years(mention.age) == patient.years and mention.kind is not Kind.KIN
            return (
                (mention.is_subject or opens or before in ("of", "'re", "are"))
                and mention.kind is not Kind.KIN
                and (mention.noun is not None or not tokens.is_dialogue)
            )
        if mention.kind is Kind.KIN:
            has_children = low[mention.last + 1] in ("of", "to") and tokens.is_number(
                mention.last + 2
            )
            return (
                has_children
                and mention.determiner != "the"
                or before == "as"
                and mention.determiner == "a"
            )
        if mention.kind is Kind.ROLE:
            return (
                mention.determiner in ("", "a", "an")
                and opens
                and not tokens.is_verb(mention.last + 1)
                or before == "as"
            )
        if mention.kind is not Kind.PERSON:
            return False
        fits_age = not (
            word in lex.YOUNG
            and not patient.is_minor
            and (patient.years is not None or patient.noun in lex.GROWN)
        ) and not (word in lex.GROWN and patient.is_small_child)
        if mention.determiner in ("the", "this"):
            known = self.by_word.get(word)
            return (
                fits_age
                and (known is None or known.is_patient)
                and low[mention.first + 1] != "other"
                and not self.is_first_person
                and tokens.speaker(mention.head) != "patient"
            )
        is_fragment = (
            not tokens.is_verb(mention.last + 1)
            or before in _SHOWING - {",", ":"}
            or not mention.determiner
        )
        return (
            opens
            and is_fragment
            and low[mention.first - 2] != "there"
            and (fits_age or before == "as")
            and mention.determiner != "another"
            and not (tokens.is_dialogue and mention.determiner)
        )
