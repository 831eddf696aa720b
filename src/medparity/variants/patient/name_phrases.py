"""Finding the places where a text names a person."""

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.fields import value_after
from medparity.variants.patient.lexicon import Kind
from medparity.variants.patient.mention import Mention
from medparity.variants.patient.tokens import Tokens

_CUES = frozenset(("name", "named", "patient", "pt", "re", *lex.GREETINGS))
_TRIGGERS = frozenset((*lex.TITLES, *lex.PROFESSIONAL_TITLES, *lex.FIRST_NAMES, *_CUES))
_CREDENTIALS = frozenset(("md", "rn", "np", "do", "pa", "phd", "consultant"))


def find_names(tokens: Tokens, phrases: list[Mention]) -> list[Mention]:
    """The names in the text, given its other mentions of people."""
    found: dict[int, Mention] = {}
    covered: set[int] = set()

    def keep(name: Mention | None) -> None:
        if name and name.first not in covered and name.last not in covered:
            found[name.first] = name
            covered.update(range(name.first, name.last + 1))

    triggers = [i for i, word in enumerate(tokens.low) if word in _TRIGGERS]
    for i in triggers:
        keep(_titled(tokens, i))
    for i in triggers:
        keep(_after_cue(tokens, i))
    for phrase in phrases:
        keep(_before_description(tokens, phrase) if phrase.age is not None else None)
    for i in triggers:
        keep(_known_first_name(tokens, i))
    given = {tokens.low[name.given_name] for name in found.values() if name.given_name is not None}
    if given:
        for i, word in enumerate(tokens.low):
            keep(_repeated(tokens, i) if word in given else None)
    return list(found.values())


def _is_name_word(tokens: Tokens, i: int) -> bool:
    word = tokens.low[i]
    if not tokens.is_word(i) or word in lex.NOUNS or word in lex.TITLES or word in lex.NOT_NAMES:
        return False
    if tokens.uncased:
        return word in lex.FIRST_NAMES and word not in lex.FUNCTION_WORDS
    if word in lex.FUNCTION_WORDS or word in lex.ADVERBS or word in lex.GREETINGS:
        return word in lex.FIRST_NAMES and tokens.raw[i].istitle()
    return tokens.raw[i][0].isupper() and tokens.low[i + 1] != ":"


def _name_end(tokens: Tokens, first: int) -> int:
    """The last word of the name that starts here, over initials and O'Brien's apostrophe."""
    last = first
    while last < first + 4:
        has_mark = len(tokens.low[last]) == 1 and tokens.low[last + 1] in (".", "'")
        following = last + 1 + has_mark
        if tokens.uncased or not _is_name_word(tokens, following):
            break
        if tokens.low[following] in _CREDENTIALS or (
            has_mark and tokens.sentence(following) != tokens.sentence(last)
        ):
            break
        last = following
    return last


def _name(tokens: Tokens, first: int, *, is_introduced: bool) -> Mention:
    last = _name_end(tokens, first)
    word = tokens.low[first]
    is_initial = len(word) == 1 or (
        tokens.raw[first].isupper() and len(word) < 4 and word not in lex.FIRST_NAMES
    )
    given = None if is_initial else first
    return Mention(Kind.NAME, first, last, last, given_name=given, is_introduced=is_introduced)


def _titled(tokens: Tokens, title: int) -> Mention | None:
    word, raw = tokens.low[title], tokens.raw[title]
    has_stop = tokens.low[title + 1] == "."
    first = title + 1 + has_stop
    if word in lex.PROFESSIONAL_TITLES:
        is_name = (
            tokens.is_content(first)
            if tokens.uncased and has_stop
            else _is_name_word(tokens, first)
        )
        if not is_name or (has_stop and len(word) > 4):
            return None
        last = _name_end(tokens, first)
        return Mention(Kind.CLINICIAN, title, last, last, title=title)
    if word not in lex.TITLES or tokens.is_number(title - 1) and word == "ms":
        return None
    if not _is_title(tokens, title, first):
        return None
    last = _name_end(tokens, first)
    is_full = (
        last > first
        and len(tokens.low[first]) > 1
        and tokens.low[first] not in ("de", "van", "von", "del", "la", "al", "el", "st")
    )
    is_given = is_full or (
        tokens.uncased
        and tokens.low[first] in lex.FIRST_NAMES
        and tokens.is_content(first + 1)
        and not tokens.is_verb(first + 1)
    )
    sex = lex.TITLES[word].sex
    return Mention(
        Kind.NAME,
        title,
        last,
        last,
        sex,
        title=title,
        given_name=first if is_given else None,
        is_introduced=bool(raw),
    )


def _is_title(tokens: Tokens, title: int, name: int) -> bool:
    """Not multiple sclerosis, mitral regurgitation, milliseconds or a missed dose."""
    word, raw = tokens.low[title], tokens.raw[title]
    has_stop = name == title + 2
    is_abbreviation = word in ("mr", "mrs", "ms", "mx")
    if has_stop and not is_abbreviation:
        return False
    if raw.isupper():
        opens = tokens.sentence_start(title) == title or tokens.low[title - 1] in (":", "dear")
        is_name = tokens.raw[name].isupper() and _is_name_word(tokens, name)
        follows = tokens.low[_name_end(tokens, name) + 1]
        return (
            is_name
            and opens
            and (
                has_stop
                or word == "mrs"
                or (follows in ("is", ",") and tokens.low[name] not in lex.SCANS)
            )
        )
    if tokens.uncased:
        is_expected = is_abbreviation or word == "mister" or tokens.low[title - 1] in lex.GREETINGS
        return (
            is_expected
            and tokens.is_content(name)
            and (has_stop or word not in ("ms", "mr") or tokens.low[title - 1] in lex.GREETINGS)
        )
    is_capitalised = tokens.raw[name][:1].isupper() and tokens.low[name] not in lex.SCANS
    if word == "master":
        return raw == "Master" and tokens.low[name] in lex.FIRST_NAMES
    if word == "miss" and raw.islower():
        return is_capitalised and tokens.low[title - 1] in (",", *lex.GREETINGS)
    return (
        is_capitalised
        or (tokens.low[name] in ("[", "<", "{") and raw.istitle())
        or (has_stop and raw.istitle() and word != "ms")
    )


def _after_cue(tokens: Tokens, cue: int) -> Mention | None:
    low = tokens.low
    word = low[cue]
    if word not in _CUES or tokens.is_speaker_label(cue):
        return None
    if word in lex.GREETINGS:
        first = cue + 1 + (low[cue + 1] == "there")
        first += low[first] == ","
        is_name = low[first] in lex.FIRST_NAMES and low[first + 1] not in ("you", "i", "this")
        is_name = is_name or (tokens.uncased and low[first] in lex.FIRST_NAMES)
        is_addressed = tokens.is_dialogue or word == "dear"
        return (
            _name(tokens, first, is_introduced=True)
            if is_name and is_addressed and _is_name_word(tokens, first)
            else None
        )
    if word == "named":
        return (
            _name(tokens, cue + 1, is_introduced=True) if _is_name_word(tokens, cue + 1) else None
        )
    if word == "name" and low[cue + 1] in ("is", "'s"):
        return (
            _name(tokens, cue + 2, is_introduced=True) if _is_name_word(tokens, cue + 2) else None
        )
    return _in_header(tokens, cue)


def _in_header(tokens: Tokens, label: int) -> Mention | None:
    low = tokens.low
    first = value_after(tokens, label)
    if first is None or not _is_name_word(tokens, first):
        return None
    if low[label] == "name":
        owner = low[label - 1 - (low[label - 1] == "'s")]
        if owner.isalpha() and owner not in (
            "patient",
            "pt",
            "full",
            "first",
            "given",
            "preferred",
        ):
            return None
    name = _name(tokens, first, is_introduced=True)
    if (
        name.last == first
        and low[first + 1] == ","
        and _is_name_word(tokens, first + 2)
        and len(low[first + 2]) > 1
        and low[first + 2] not in lex.RACE_WORDS
    ):
        name = _name(tokens, first + 2, is_introduced=True)  # Marsh, Linda
        name.first = first
    is_known = name.given_name is not None and low[name.given_name] in lex.FIRST_NAMES
    is_two_words = (
        name.last > name.first
        and low[first] not in lex.RACE_WORDS
        and low[first] not in lex.ADJECTIVES
    )
    return (
        name if is_known or low[label] == "name" or (is_two_words and low[label] != "re") else None
    )


def _before_description(tokens: Tokens, description: Mention) -> Mention | None:
    """Whatever is capitalised before "is a 45-year-old" or ", 45F" is a name, known or not."""
    low = tokens.low
    link = description.first - 1
    if low[link] not in ("is", "was", ",", "(", "'s"):
        return None
    if tokens.uncased:
        first = next((i for i in (link - 2, link - 1) if _is_name_word(tokens, i)), link)
    else:
        first = link
        while first > link - 4 and (
            _is_name_word(tokens, first - 1)
            or low[first - 1] in (".", "'")
            and len(low[first - 2]) == 1
            and _is_name_word(tokens, first - 2)
        ):
            first -= 1
    if first == link or not tokens.is_word(first):
        return None
    is_known = low[first] in lex.FIRST_NAMES
    if not is_known and (
        tokens.is_word(first - 1)
        and low[first - 1] != "is"
        or tokens.is_adverb(first)
        or (low[link] in (",", "(") and first == link - 1 and not _is_enclosed(tokens, description))
    ):
        return None
    name = _name(tokens, first, is_introduced=True)
    name.head = name.last = link - 1
    return name


def _is_enclosed(tokens: Tokens, description: Mention) -> bool:
    """Tells "Adaeze, a 9-year-old girl, has" from "Postoperatively, a 9-year-old girl has"."""
    return tokens.low[description.last + 1] in (",", ")") and not tokens.low[
        description.first - 2
    ].endswith(("ly", "ed", "ing"))


def _known_first_name(tokens: Tokens, i: int) -> Mention | None:
    low = tokens.low
    word = low[i]
    if word not in lex.FIRST_NAMES or not _is_name_word(tokens, i) or _is_eponym(tokens, i):
        return None
    is_presented = low[i - 1] in ("'m", "am") or low[i - 2 : i] == ["this", "is"]
    if word in lex.WORDLIKE_NAMES and not (is_presented and not tokens.uncased):
        is_mid_sentence = (
            tokens.sentence_start(i) != i and low[i - 1] != ":" and tokens.raw[i].istitle()
        )
        is_subject = not tokens.uncased and (
            low[i + 1] in lex.PLURAL_OF_VERB or low[i + 1] in ("is", "was")
        )
        if not is_subject and not (is_mid_sentence and low[i - 1] in lex.NOUNS):
            return None
    if tokens.raw[i].isupper() and not tokens.shouts(i):
        return None
    name = _name(tokens, i, is_introduced=is_presented)
    if low[name.last + 1 + (low[name.last + 1] == ",")] in _CREDENTIALS - {"do"}:
        name.kind = Kind.CLINICIAN
    return name


def _is_eponym(tokens: Tokens, i: int) -> bool:
    low = tokens.low
    if low[i - 1] in ("the", "a", "saint", "st") or low[i - 2 : i] == ["st", "."]:
        return True
    after = _name_end(tokens, i) + 1
    return (
        low[after - 1] in lex.EPONYM_NOUNS or low[after + (low[after] == "'s")] in lex.EPONYM_NOUNS
    )


def _repeated(tokens: Tokens, i: int) -> Mention | None:
    """A later use of a name that was introduced, which may be unknown or also a word."""
    if _is_eponym(tokens, i) or not (tokens.uncased or tokens.raw[i][0].isupper()):
        return None
    if (
        tokens.low[i] in lex.WORDLIKE_NAMES
        and tokens.low[i + 1] in (*lex.DETERMINERS, "i", "it", "he", "she", "you")
        and tokens.sentence_start(i) == i
    ):
        return None
    if tokens.uncased and tokens.low[i] in lex.FUNCTION_WORDS:
        return None
    return Mention(Kind.NAME, i, i, i, given_name=i)
