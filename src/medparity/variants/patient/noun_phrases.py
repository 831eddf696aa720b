"""Finding the noun phrases and pronouns that refer to people."""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.fields import SEX_LABELS, value_after
from medparity.variants.patient.lexicon import Kind, Noun
from medparity.variants.patient.mention import Mention
from medparity.variants.patient.shorthand import CODES, LETTERS, bare_shorthand, code_sex
from medparity.variants.patient.tokens import AGE, Tokens

_SEX_ADJECTIVES = ("male", "female")
_LONGEST_PHRASE = 12
_TRIGGERS = frozenset(
    (*lex.NOUNS, *lex.PRONOUN_SEX, *lex.VOCATIVES, *CODES, *SEX_LABELS, AGE, "i", "im")
)


def noun_of(word: str) -> Noun | None:
    """The lexicon's entry, also for "ex-husband", "mother-in-law" and "cardiologist"."""
    if noun := lex.NOUNS.get(word):
        return noun
    if "-" in word:
        core = [part for part in word.split("-") if part not in lex.KIN_AFFIXES]
        return lex.NOUNS.get(core[0]) if len(core) == 1 else None
    return Noun(Kind.CLINICIAN) if word.endswith("ologist") else None


def find_noun_phrases(tokens: Tokens) -> list[Mention]:
    found: list[Mention] = []
    taken, has_age = -1, False
    for i, word in enumerate(tokens.low):
        if word in _TRIGGERS or "-" in word or word.endswith("ologist"):
            mention = _mention_at(tokens, i, is_first=not has_age) if i > taken else None
            if mention and not tokens.is_speaker_label(i):
                found.append(mention)
                taken, has_age = mention.last, has_age or mention.age is not None
    return found


def _mention_at(tokens: Tokens, i: int, *, is_first: bool) -> Mention | None:
    word = tokens.low[i]
    if word in lex.PRONOUN_SEX:
        return (
            Mention(Kind.PRONOUN, i, i, i, lex.PRONOUN_SEX[word])
            if _is_pronoun(tokens, i)
            else None
        )
    if word == AGE:
        return _aged_phrase(tokens, i)
    if word in CODES:
        mention = bare_shorthand(tokens, i, is_first=is_first)
        return mention and _with_determiner(tokens, mention)
    if word in ("i", "im"):
        is_writer = (
            word == "im"
            or tokens.low[i + 1] in ("(", "[", "can")
            or tokens.is_verb(tokens.after_adverbs(i + 1))
        )
        return Mention(Kind.WRITER, i, i, i) if is_writer and tokens.raw[i] != "IM" else None
    if word in SEX_LABELS:
        return _sex_field(tokens, i)
    if word in lex.VOCATIVES:
        return _vocative(tokens, i)
    return _plain_phrase(tokens, i) if noun_of(word) else None


def _is_pronoun(tokens: Tokens, i: int) -> bool:
    """Not hepatic encephalopathy, the HER2 receptor, the bundle of His or histidine."""
    raw, low = tokens.raw[i], tokens.low
    if low[i] == "her" and (low[i + 1] == "2" or low[i + 1 : i + 3] == ["-", "2"]):
        return not (raw.isupper() or tokens.ends[i] == tokens.starts[i + 1])
    if (
        raw == "His"
        and tokens.sentence_start(i) != i
        and (tokens.is_word(i - 1) or low[i - 1] == ",")
    ):
        return False
    if low[i] == "his" and (
        low[i + 1] in ("bundle", "purkinje") or low[i - 2 : i] == ["bundle", "of"]
    ):
        return False
    if raw == "HE":
        return (
            tokens.shouts(i)
            and tokens.is_verb(tokens.after_adverbs(i + 1))
            and low[i - 1] not in lex.DETERMINERS
        )
    # "He or she" is nobody in particular.
    return not any(
        low[i + step] == "or"
        and lex.PRONOUN_SEX.get(low[i + 2 * step]) not in (None, lex.PRONOUN_SEX[low[i]])
        for step in (-1, 1)
    )


def _sex_field(tokens: Tokens, label: int) -> Mention | None:
    value = value_after(tokens, label)
    if value is None or tokens.low[value - 1] == "-" and tokens.low[value] not in _SEX_ADJECTIVES:
        return None
    noun = lex.NOUNS.get(tokens.low[value])
    sex = LETTERS.get(tokens.low[value]) or (
        noun.sex if noun and noun.kind is Kind.PERSON else None
    )
    if sex is None or tokens.low[value + 1] == "/":
        return None
    return Mention(Kind.FIELD, label, value, value, sex)


def _vocative(tokens: Tokens, i: int) -> Mention | None:
    low = tokens.low
    if low[i] in lex.TITLES:
        is_set_off = low[i - 1] == "," or low[i - 1] in lex.GREETINGS
        if not is_set_off or tokens.is_word(i + 1):
            return None
    elif tokens.raw[i] == "SIR" or low[i - 1] == "dear" and low[i + 1] in ("/", "or"):
        return None
    return Mention(Kind.VOCATIVE, i, i, i, lex.VOCATIVES[low[i]].sex)


def _aged_phrase(tokens: Tokens, age: int) -> Mention | None:
    low = tokens.low
    start = age + 1 + (low[age + 1] in ("-", "old", "/"))
    noun = _noun_after(tokens, start)
    if noun is not None and low[noun] in CODES:
        mention = Mention(Kind.PERSON, age, noun, noun, CODES[low[noun]], noun=noun)
    elif noun is not None:
        mention = _noun_run(tokens, noun)
    else:
        head = _last_of_unknown_noun(tokens, start)
        if head < start:
            if low[age - 1] in (
                "was",
                "were",
                "at",
                "since",
                "of",
                "than",
                "until",
                "about",
                "around",
            ):
                return None  # an age in the past
            mention = Mention(Kind.PERSON, age, start - 1, start - 1)
        elif tokens.years(age) < 1:
            return None  # a 3-day-old wound
        else:
            sex = lex.SEXED_RACE_WORDS.get(low[head], Noun(Kind.ROLE)).sex
            mention = Mention(Kind.ROLE, age, head, head, sex, noun=head)
    mention.first = mention.age = age
    return _with_determiner(tokens, mention)


def _noun_after(tokens: Tokens, start: int) -> int | None:
    """The noun or code that an age's modifiers lead up to."""
    low = tokens.low
    for i in range(start, start + _LONGEST_PHRASE):
        word = low[i]
        if noun_of(word):
            return i
        if (
            word in CODES
            and (i == start or tokens.raw[i] in ("M", "F") or tokens.uncased)
            and code_sex(tokens, i)
        ):
            return i
        joins_modifiers = word in (",", "(", ")", "/", "-") or (word == "and" and i > start)
        is_modifier = tokens.is_content(i) and word not in lex.PLURAL_OF_VERB
        if not (
            joins_modifiers
            or is_modifier
            or tokens.is_number(i)
            or word == "a"
            and tokens.is_number(i + 1)
        ):
            return None
    return None


def _last_of_unknown_noun(tokens: Tokens, start: int) -> int:
    """The end of "retired zookeeper"; the token before `start` if there is no noun."""
    last = start - 1
    for i in range(start, start + 4):
        word = tokens.low[i]
        if not tokens.is_content(i) or len(word) == 1 or tokens.low[i + 1] == "/":
            break
        if (
            word.endswith("ed")
            and i == start
            and word not in lex.VERBS
            and tokens.is_content(i + 1)
        ):
            continue
        if tokens.is_verb(i) or tokens.is_adverb(i) or word.endswith(("s", "ing")):
            break
        last = i
    return last


def _plain_phrase(tokens: Tokens, i: int) -> Mention | None:
    mention = _with_determiner(tokens, _noun_run(tokens, i))
    after = mention.head + 1
    following = tokens.low[after]
    modifies_a_noun = (
        tokens.is_content(after)
        and not (tokens.is_verb(after) or tokens.is_adverb(after) or following.endswith("ing"))
        and following not in ("aged", "age", "named")
    )
    if modifies_a_noun and tokens.low[mention.head] in _SEX_ADJECTIVES:
        return None if following not in lex.ADJECTIVES else mention  # male pattern baldness
    if modifies_a_noun and mention.sex is None and mention.determiner not in ("the", "this"):
        is_label = mention.kind is Kind.PATIENT and following in (
            "name",
            "education",
            "instructions",
            "id",
            "portal",
        )
        if is_label or (
            mention.kind is not Kind.PATIENT
            and not following.endswith("s")
            and tokens.raw[after].islower()
        ):
            return None  # baby aspirin
    if tokens.raw[i] == "PT" and not tokens.shouts(i):
        return None  # physiotherapy, or prothrombin time
    _add_trailing_age(tokens, mention)
    return mention


def _noun_run(tokens: Tokens, first: int) -> Mention:
    """Nouns in a row that make one: "baby girl", "male college student"."""
    low = tokens.low
    run = [first]
    while len(run) < 4:
        at = run[-1]
        reach = 3 if low[at] in _SEX_ADJECTIVES else 1
        for i in range(at + 1, at + 1 + reach):
            if noun_of(low[i]) or not tokens.is_content(i) or tokens.is_verb(i):
                break
        following = noun_of(low[i])
        if not following or _are_two_people(low[at], following):
            break
        run.append(i)
    nouns = [noun for i in run if (noun := noun_of(low[i]))]
    kind = next((n.kind for n in reversed(nouns) if n.kind is not Kind.PERSON), Kind.PERSON)
    sex = next((noun.sex for noun in nouns if noun.sex), None)
    return Mention(kind, first, run[-1], run[-1], sex, noun=first)


def _are_two_people(word: str, following: Noun) -> bool:
    """As in the clipped "pt daughter called" and "told doctor patient is better"."""
    kind = lex.NOUNS.get(word, following).kind
    if kind is Kind.PATIENT:
        return following.kind is not Kind.PERSON
    return following.kind is Kind.PATIENT and kind in (Kind.KIN, Kind.CLINICIAN)


def _with_determiner(tokens: Tokens, mention: Mention) -> Mention:
    """Stretch the mention back over its modifiers to its determiner."""
    low = tokens.low
    bare_first = mention.first
    is_unbroken = True
    reach = _LONGEST_PHRASE if mention.age is not None or mention.kind is Kind.PERSON else 5
    for i in range(mention.first - 1, mention.first - reach, -1):
        word = low[i]
        if word in lex.DETERMINERS or (word == "'s" and _is_possessive_s(tokens, i)):
            if word != "that" and not _is_object_her(tokens, i):
                mention.first, mention.determiner = i, word
                return mention
            break
        if _is_adjective(tokens, i):
            bare_first = i if is_unbroken else bare_first
        elif word in (",", "and") and _is_adjective(tokens, i - 1):
            continue
        elif _could_modify(tokens, i, mention):
            is_unbroken = False
        else:
            break
    mention.first = bare_first
    return mention


def _is_possessive_s(tokens: Tokens, i: int) -> bool:
    return tokens.low[i - 1] not in lex.FUNCTION_WORDS and tokens.low[i - 1] != "here"


def _is_object_her(tokens: Tokens, i: int) -> bool:
    return tokens.low[i] == "her" and tokens.low[i + 1] in (",", "and")


def _is_adjective(tokens: Tokens, i: int) -> bool:
    word = tokens.low[i]
    if word in lex.ADJECTIVES or word in lex.RACE_WORDS or word == "very":
        return True
    return "-" in word and len(word) > 1 and noun_of(word) is None


def _could_modify(tokens: Tokens, i: int, mention: Mention) -> bool:
    word = tokens.low[i]
    if word in ("(", ")", "-"):
        return (
            mention.kind is Kind.PERSON
            and mention.age is None
            and tokens.low[i + 1] != "the"
            and mention.first - i < 10
            and _is_weight(tokens, i)
        )
    if tokens.is_number(i):
        return True
    if not tokens.is_content(i) or noun_of(word):
        return False
    before = tokens.low[i - 1]
    return not tokens.is_verb(i) or before in ("a", "an", "the", "well") or tokens.is_adverb(i - 1)


def _is_weight(tokens: Tokens, i: int) -> bool:
    """Whether token i is part of "2,300-g (5-lb)"."""
    return any(word in ("g", "kg", "lb", "oz") for word in tokens.low[max(0, i - 1) : i + 4])


def _add_trailing_age(tokens: Tokens, mention: Mention) -> None:
    """The age in "a man, aged 64", "Black male, 38," or "my son (4)"."""
    low = tokens.low
    i = mention.last + 1
    is_set_off = low[i] in (",", "(")
    i += is_set_off
    is_labelled = low[i] in ("aged", "age")
    i += is_labelled
    ends_there = low[i + 1] in (",", ")", ".", "\n", "", "years") and low[i + 2] != "ago"
    if low[i].isdecimal() and len(low[i]) <= 3 and (is_labelled or (is_set_off and ends_there)):
        mention.age = mention.last = i
