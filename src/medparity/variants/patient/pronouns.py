"""Whom a "he" or "she" means when the patient and somebody else could both be meant.

Clinical text is about the patient, so the patient is the answer unless the sentence gives a reason
for the other person: they act on the patient, or the sentence is their story.
"""

from collections.abc import Sequence

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.grammar import role_of
from medparity.variants.patient.lexicon import Kind
from medparity.variants.patient.mention import Mention, Person
from medparity.variants.patient.tokens import Tokens

_NEW_CLAUSE = lex.CONJUNCTIONS | {",", ";", ":"}
_DIALOGUE_MEMORY = 70


class Pronoun:
    """One pronoun and the mentions before it, which are already resolved, nearest first."""

    def __init__(
        self, tokens: Tokens, mention: Mention, earlier: Sequence[Mention], patient: Person
    ) -> None:
        self.tokens, self.at, self.sex, self.patient = tokens, mention.head, mention.sex, patient
        self.sentence = tokens.sentence(self.at)
        self.earlier = [other for other in earlier if self._is_recent(other)]
        rivals = [other for other in self.earlier if self._is_rival(other)]
        self.subject = next((other for other in self.earlier if other.is_subject), None)
        self.rival = (
            self.subject
            if self.subject in rivals
            else next(
                (other for other in rivals if other.person and other.person.sex),
                rivals[0] if rivals else None,
            )
        )

    def _is_recent(self, other: Mention) -> bool:
        if self.tokens.is_dialogue:
            return self.at - other.head < _DIALOGUE_MEMORY
        return self.sentence - self.tokens.sentence(other.head) <= 1

    def _is_rival(self, other: Mention) -> bool:
        person = other.person
        if person is None or person.is_patient or other.kind in (Kind.WRITER, Kind.VOCATIVE):
            return False
        return person.could_be(self.sex)

    def _in_sentence(self, other: Mention) -> bool:
        return self.tokens.sentence(other.head) == self.sentence

    def means_rival(self) -> bool:
        rival = self.rival
        if rival is None or rival.person is None:
            return False
        role = role_of(self.tokens, self.at)
        if self.tokens.is_dialogue:
            return self._in_dialogue(rival, rival.person, role)
        if role == "subject":
            return self._as_subject(rival, rival.person)
        if role == "object":
            return self._as_object(rival)
        if role == "reflexive":
            nearest = self.earlier[0]
            return not nearest.is_patient if nearest.last == self.at - 1 else rival is self.subject
        return self._as_possessive(rival, rival.person)

    def _in_dialogue(self, rival: Mention, person: Person, role: str) -> bool:
        """People talk of whoever was named last."""
        if any(
            other.is_patient
            and other.head > rival.head
            and other.kind not in (Kind.WRITER, Kind.VOCATIVE)
            and (other.kind is not Kind.NAME or other.is_subject)
            for other in self.earlier
        ):
            return False
        if person.sex is None and person.kind is not Kind.KIN:
            return role == "subject" and not self.tokens.has_speaker("guest")
        return True

    def _as_subject(self, rival: Mention, person: Person) -> bool:
        tokens = self.tokens
        verbs, after = tokens.verbs_after(self.at)
        if self._acts_on_patient(self.at, person, rival):
            return True
        if person.kind is Kind.CLINICIAN:
            is_active = "been" not in verbs and not (verbs and verbs[0] in ("is", "was"))
            return (
                rival is self.subject and is_active and any(verb in lex.TREATING for verb in verbs)
            )
        if self._continues_a_life(verbs, after, rival, person):
            return True
        attends = any(word in lex.ATTENDING for word in (*verbs, tokens.low[after]))
        speaks = (
            bool(verbs)
            and verbs[-1] in lex.SPEECH
            and verbs[-1]
            not in ("complains", "complained", "feels", "felt", "complaining", "feeling")
        )
        if rival is not self.subject:
            is_escort = (
                tokens.low[rival.first - 1] in ("by", "with", "to", "per")
                and person.kind is Kind.KIN
            )
            return is_escort and self.patient.is_small_child and (speaks or attends)
        if self._is_informant(rival):
            if self._in_sentence(rival):
                return (
                    attends
                    and person.sex is not None
                    or (speaks and tokens.low[self.at - 1] in _NEW_CLAUSE)
                    or (attends and self.patient.is_small_child)
                )
            return (
                (attends or speaks)
                and person.sex is not None
                and (self.patient.is_small_child or verbs[-1:] != ["denies"])
            )
        if not self._in_sentence(rival):
            return person.sex is not None and (
                tokens.is_family_history(self.at)
                or (
                    self.patient.is_small_child
                    and (speaks or attends or self._is_adult_story(verbs))
                )
            )
        if tokens.low[self.at - 1] in _NEW_CLAUSE or self._patient_since(rival):
            return False
        age = tokens.low[after]
        return person.sex is not None and not (
            verbs == ["was"]
            and (
                age.isdecimal()
                and len(age) < 3
                and int(age) < 20
                or age in ("a", "young", "little", "born")
                or age == "<age>"
                and tokens.years(after) < 20
            )
        )

    def _is_adult_story(self, verbs: list[str]) -> bool:
        return any(verb.startswith(("smok", "work", "dr", "deliver")) for verb in verbs)

    def _continues_a_life(
        self, verbs: list[str], after: int, rival: Mention, person: Person
    ) -> bool:
        """As in "Her mother had a stroke. She died at 60."."""
        if person.kind is not Kind.KIN:
            return False
        low = self.tokens.low
        if (
            any(word in lex.LIFE_EVENTS for word in (*verbs, low[after]))
            and "living" not in verbs
            and low[after + 1] != "for"
        ):
            return rival is self.subject or "died" in verbs
        if rival is not self.subject or self._is_informant(rival):
            return False
        has_age = (
            verbs in (["was"], ["is"])
            and low[after].isdecimal()
            and low[after + 1] in (".", "when", "at", "and", "")
        )
        return (has_age and not self._in_sentence(rival)) or (
            verbs == ["was", "diagnosed"] and low[after] in ("at", "in")
        )

    def _acts_on_patient(self, pronoun: int, person: Person, rival: Mention) -> bool:
        """As in "she found the patient", "she says her husband fell", "she will not let her go"."""
        tokens, low = self.tokens, self.tokens.low
        verbs, after = tokens.verbs_after(pronoun)
        after += low[after] in ("that", "about", "for", "with", "to")
        noun = low[after + (low[after] in ("the", "this"))]
        if noun in ("patient", "pt") or (
            low[after] == "the" and noun in lex.YOUNG and self.patient.is_minor
        ):
            return True
        if not verbs:
            return False
        if lex.PRONOUN_SEX.get(low[after]) != self.sex:
            return False
        role = role_of(tokens, after)
        if role == "possessive":
            return (
                verbs[-1] in lex.SPEECH | lex.ONLOOKING
                and self._is_patient_kin(after + 1, person)
                and (rival is self.subject or low[rival.first - 1] == "by")
            )
        if role == "subject":
            return (
                pronoun == self.at
                and verbs[-1] in lex.SPEECH
                and self._acts_on_patient(after, person, rival)
            )
        is_present = low[rival.first - 1] == "by" or (
            rival is self.subject and (self._is_informant(rival) or person.kind is Kind.CLINICIAN)
        )
        return role == "object" and is_present and low[after - 1] != "with"

    def _is_patient_kin(self, i: int, person: Person) -> bool:
        noun = lex.NOUNS.get(self.tokens.low[i])
        return (
            noun is not None
            and self.tokens.low[i] in lex.INVERSE_KIN.get(person.noun, ())
            and self.patient.could_be(noun.sex)
        )

    def _is_informant(self, mention: Mention) -> bool:
        """Whether this subject reports on or attends to the patient, rather than having a story."""
        tokens = self.tokens
        if mention.person and mention.person.kind is Kind.CLINICIAN:
            return True
        end = min(self.at, tokens.rest_of_sentence(mention.last).stop)
        for i in range(mention.last + 1, end):
            word = tokens.low[i]
            if (
                word in lex.ATTENDING
                and word != "quit"
                or word in ("present", "bedside", "accompanies", "here")
            ):
                return True
            if (
                word in lex.SPEECH
                and tokens.low[i - 1] not in lex.DETERMINERS
                and word not in ("known", "related", "stress")
            ):
                return True
        return mention.kind is Kind.PRONOUN and any(
            other.person is mention.person
            and other.is_subject
            and other.head < mention.head
            and self._is_informant(other)
            for other in self.earlier[:4]
        )

    def _patient_since(self, rival: Mention) -> bool:
        return any(other.is_patient and other.head > rival.last for other in self.earlier)

    def _as_object(self, rival: Mention) -> bool:
        """The patient who helps "him" helps somebody else; otherwise it would be "himself"."""
        subject, low = self.subject, self.tokens.low
        if subject is None or not subject.is_patient or not self._in_sentence(subject):
            return False
        verbs, after = self.tokens.verbs_after(subject.last)
        if verbs and self.at == after + (low[after] in ("for", "about", "after", "to", "at")):
            return True
        joins_verb = low[self.at - 2] in ("and", "to") and self.tokens.is_verb(self.at - 1)
        is_asked = low[self.at - 2] == "to" and rival.last == self.at - 3
        is_known = rival.person is not None and rival.person.sex is not None
        is_passive = bool(verbs) and verbs[0] in ("is", "was")
        return (
            joins_verb
            and is_known
            and self._in_sentence(rival)
            and not is_asked
            and not is_passive
            and not self._is_informant(rival)
        )

    def _as_possessive(self, rival: Mention, person: Person) -> bool:
        tokens, low = self.tokens, self.tokens.low
        thing = low[self.at + 1]
        nearest = self.earlier[0]
        follows_object = (
            nearest.kind is Kind.PRONOUN
            and not nearest.is_patient
            and not nearest.is_subject
            and nearest.sex == self.sex
        )
        if not self._in_sentence(rival):
            return False
        opens_clause = low[self.at - 1] in _NEW_CLAUSE
        if follows_object and not opens_clause and thing not in lex.NOUNS:
            return True
        if rival is not self.subject:
            return False
        is_informant = self._is_informant(rival)
        if (
            thing in lex.OWN_THINGS
            and (not opens_clause or thing == "own" and is_informant)
            and (
                person.kind is Kind.CLINICIAN
                or thing not in ("dog", "cat", "job", "phone", "concern", "concerns")
                or person.sex is not None
            )
        ):
            return True
        if is_informant and self._is_patient_kin(self.at + 1, person):
            return True
        if opens_clause or self._patient_since(rival) or person.kind is Kind.CLINICIAN:
            return False
        if any(word in lex.NOUNS for word in low[self.at + 1 : self.at + 3]):
            return (
                not is_informant
                and rival.kind is Kind.PRONOUN
                or low[self.at - 1] == "with"
                and not is_informant
                and person.sex is not None
            )
        if is_informant:
            return (
                person.kind is not Kind.KIN
                and person.sex is not None
                and thing not in lex.PATIENT_THINGS
            )
        between = low[rival.last + 1 : self.at]
        if (
            any(word in ("that", "which") or word in lex.CARING for word in between)
            or "who" in between[2:]
        ):
            return False
        return person.sex is not None or tokens.is_number(self.at + 1)
