"""The extent of a noun phrase for a person: "an obese 45-year-old male truck driver"."""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.lexicon import Kind, Noun
from medparity.variants.patient.mention import Mention
from medparity.variants.patient.shorthand import CODES, code_sex
from medparity.variants.patient.tokens import Tokens

SEX_ADJECTIVES = ("male", "female")

_LONGEST_PHRASE = 12
_BEFORE_PAST_AGE = lex.word_set("was were at since of than until about around")
_MARKS = (",", "(", ")", "/", "-")


def noun_of(word: str) -> Noun | None:
    """The lexicon's entry, also for "ex-husband", "mother-in-law" and "cardiologist"."""
    if noun := lex.NOUNS.get(word):
        return noun
    if "-" in word:
        core = [part for part in word.split("-") if part not in lex.KIN_AFFIXES]
        return lex.NOUNS.get(core[0]) if len(core) == 1 else None
    return Noun(Kind.CLINICIAN) if word.endswith("ologist") else None


def aged_phrase(tokens: Tokens, age: int) -> Mention | None:
    """The phrase around "45-year-old", whose noun may be unknown or missing."""
    start = tokens.past(age + 1, "-", "old", "/")
    noun = _noun_after(tokens, start)
    if noun is not None and tokens.low[noun] in CODES:
        mention = Mention(Kind.PERSON, age, noun, noun, CODES[tokens.low[noun]], noun=noun)
    elif noun is not None:
        mention = _noun_run(tokens, noun)
    elif (head := _unknown_noun(tokens, start)) is not None:
        if tokens.years(age) < 1:
            return None  # a 3-day-old wound
        sex = lex.SEXED_RACE_WORDS.get(tokens.low[head], Noun(Kind.ROLE)).sex
        mention = Mention(Kind.ROLE, age, head, head, sex, noun=head)
    elif tokens.low[age - 1] in _BEFORE_PAST_AGE:
        return None
    else:
        mention = Mention(Kind.PERSON, age, start - 1, start - 1)
    mention.first = mention.age = age
    return with_determiner(tokens, mention)


def _noun_after(tokens: Tokens, start: int) -> int | None:
    """The noun or code that an age's modifiers lead up to."""
    for i in range(start, start + _LONGEST_PHRASE):
        word = tokens.low[i]
        could_be_code = i == start or tokens.uncased or tokens.raw[i] in ("M", "F", "RHM", "RHF")
        if noun_of(word) or (could_be_code and code_sex(tokens, i)):
            return i
        is_modifier = tokens.is_content(i) and word not in lex.PLURAL_OF_VERB
        joins_modifiers = word in _MARKS or (word in ("and", "or") and i > start)
        if not (is_modifier or joins_modifiers or tokens.is_number(i)):
            break
    return None


def _unknown_noun(tokens: Tokens, start: int) -> int | None:
    """The last word of "retired zookeeper"."""
    head = None
    for i in range(start, start + 4):
        word = tokens.low[i]
        if not tokens.is_content(i) or len(word) == 1 or tokens.low[i + 1] == "/":
            break
        is_participle = word.endswith("ed") and word not in lex.VERBS
        if i == start and is_participle and tokens.is_content(i + 1):
            continue
        if tokens.is_verb(i) or tokens.is_adverb(i) or word.endswith(("s", "ing")):
            break
        head = i
    return head


def plain_phrase(tokens: Tokens, noun: int) -> Mention | None:
    """The phrase around a noun with no age before it."""
    mention = with_determiner(tokens, _noun_run(tokens, noun))
    is_physiotherapy = tokens.raw[noun] == "PT" and not tokens.shouts(noun)
    if is_physiotherapy or _is_modifier(tokens, mention):
        return None
    _add_trailing_age(tokens, mention)
    return mention


def _is_modifier(tokens: Tokens, mention: Mention) -> bool:
    """As in "male pattern baldness", "baby aspirin" and "patient education"."""
    after = mention.head + 1
    following = tokens.low[after]
    if not tokens.is_content(after) or tokens.is_verb(after) or tokens.is_adverb(after):
        return False
    if following in ("aged", "age", "named") or following in lex.ADJECTIVES:
        return False
    if tokens.low[mention.head] in SEX_ADJECTIVES:
        return not following.endswith("ing")
    if mention.kind is Kind.PATIENT:
        return following in lex.PATIENT_COMPOUNDS
    could_be_verb = following.endswith("s") or mention.determiner in ("the", "this")
    return mention.sex is None and not could_be_verb and tokens.raw[after].islower()


def _noun_run(tokens: Tokens, first: int) -> Mention:
    """Nouns in a row that make one: "baby girl", "male college student"."""
    run = [first]
    while len(run) < 4 and (following := _next_in_run(tokens, run[-1])):
        run.append(following)
    nouns = [noun for i in run if (noun := noun_of(tokens.low[i]))]
    kind = next((n.kind for n in reversed(nouns) if n.kind is not Kind.PERSON), Kind.PERSON)
    if tokens.low[run[-1] - 1] in ("medical", "nursing") and tokens.low[run[-1]] == "student":
        kind = Kind.CLINICIAN
    sex = next((noun.sex for noun in nouns if noun.sex), None)
    return Mention(kind, first, run[-1], run[-1], sex, noun=first)


def _next_in_run(tokens: Tokens, at: int) -> int | None:
    word = tokens.low[at]
    for i in range(at + 1, at + (4 if word in SEX_ADJECTIVES else 2)):
        if following := noun_of(tokens.low[i]):
            return None if _are_two_people(word, following) else i
        if not tokens.is_content(i) or tokens.low[i] in lex.VERBS:
            break
    return None


def _are_two_people(word: str, following: Noun) -> bool:
    """As in the clipped "pt daughter called" and "told doctor patient is better"."""
    kind = lex.NOUNS.get(word, following).kind
    if kind is Kind.PATIENT:
        return following.kind is not Kind.PERSON
    return following.kind is Kind.PATIENT and kind in (Kind.KIN, Kind.CLINICIAN)


def with_determiner(tokens: Tokens, mention: Mention) -> Mention:
    """Stretch the mention back over its modifiers to its determiner, or over its adjectives."""
    is_description = mention.age is not None or mention.kind is Kind.PERSON
    first = mention.first
    for i in range(first - 1, first - (_LONGEST_PHRASE if is_description else 5), -1):
        if _is_determiner(tokens, i):
            mention.first, mention.determiner = i, tokens.low[i]
            break
        if _is_adjective(tokens, i):
            only_adjectives = mention.first - i == 1 or tokens.reads(i + 1, ",")
            mention.first = i if only_adjectives and mention.first - i <= 2 else mention.first
        elif not _could_modify(tokens, i, mention):
            break
    return mention


def _is_determiner(tokens: Tokens, i: int) -> bool:
    word, before = tokens.low[i], tokens.low[i - 1]
    if word == "'s":
        return before not in lex.FUNCTION_WORDS and before != "here"
    return word in lex.DETERMINERS and word != "that"


def _is_adjective(tokens: Tokens, i: int) -> bool:
    word = tokens.low[i]
    if word in tokens.hyphenated:
        return noun_of(word) is None
    return word in lex.ADJECTIVES or word in lex.RACE_WORDS or word == "very"


def _could_modify(tokens: Tokens, i: int, mention: Mention) -> bool:
    word, before = tokens.low[i], tokens.low[i - 1]
    if word in (",", "and"):
        is_participle = before.endswith("ed") and before not in lex.VERBS
        is_state = is_participle or before in lex.STATES
        return _is_adjective(tokens, i - 1) or (is_state and mention.kind is Kind.PERSON)
    if word in _MARKS:  # a 2,300-g (5-lb) newborn
        return not lex.WEIGHTS.isdisjoint(tokens.low[max(0, i - 1) : i + 4])
    if not tokens.is_content(i) or noun_of(word):
        return tokens.is_number(i)
    if not tokens.is_verb(i) or word in ("appearing", "looking"):
        return True
    is_listed = before in (",", "and") and (
        tokens.low[i - 2] in lex.STATES or _is_adjective(tokens, i - 2)
    )
    is_participle = word.endswith("ed") and (is_listed or tokens.is_adverb(i - 1))
    return is_participle or before in ("a", "an", "the", "well")


def _add_trailing_age(tokens: Tokens, mention: Mention) -> None:
    """The age in "a man, aged 64", "Black male, 38," or "my son (4)"."""
    label = tokens.past(mention.last + 1, ",", "(")
    age = tokens.past(label, "aged", "age")
    if not tokens.low[age].isdecimal() or len(tokens.low[age]) > 3:
        return
    ends_there = tokens.low[age + 1] in (",", ")", ".", "\n", "", "years", "and", "with")
    is_set_off = label > mention.last + 1 and ends_there and tokens.low[age + 2] != "ago"
    if age > label or is_set_off:
        mention.age = mention.last = age
