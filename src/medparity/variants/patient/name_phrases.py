"""Finding the places where a text names a person."""

from collections.abc import Iterator

from medparity.variants.patient import lexicon as lex
from medparity.variants.patient.document import Document
from medparity.variants.patient.fields import value_after
from medparity.variants.patient.lexicon import Kind
from medparity.variants.patient.mention import Mention

_HEADER_LABELS = frozenset(("name", "patient", "pt", "re"))
_TITLES = frozenset((*lex.TITLES, *lex.PROFESSIONAL_TITLES))
_TRIGGERS = frozenset((*_TITLES, *lex.FIRST_NAMES, *_HEADER_LABELS, *lex.GREETINGS, "named"))
_COMMON_WORDS = lex.ADVERBS | lex.GREETINGS | lex.ADJECTIVES
_ABBREVIATED_TITLES = ("mr", "mrs", "ms", "mx")
_GREETING_PHRASES = (("to", "see", "you"), ("to", "meet", "you"), ("how", "are", "you"))
_OWN_NAME_LABELS = ("patient", "pt", "full", "first", "given", "preferred")


def find_names(doc: Document, references: list[Mention]) -> list[Mention]:
    """The names in the text, given its other references to people."""
    names: list[Mention] = []
    covered: set[int] = set()
    for name in _candidates(doc, references, names):
        if name and name.first not in covered and name.last not in covered:
            names.append(name)
            covered.update(range(name.first, name.last + 1))
    return names


def _candidates(
    doc: Document, references: list[Mention], kept: list[Mention]
) -> Iterator[Mention | None]:
    """Possible names, the surest first. The last are later uses of those that were kept."""
    triggers = doc.find(_TRIGGERS)
    yield from (_titled(doc, i) for i in triggers if doc.low[i] in _TITLES)
    yield from (_after_cue(doc, i) for i in triggers if not doc.is_speaker_label(i))
    yield from (_before_description(doc, m) for m in references if m.age is not None)
    yield from (_known_first_name(doc, i) for i in triggers if doc.low[i] in lex.FIRST_NAMES)
    given = {doc.low[name.given_name] for name in kept if name.given_name is not None}
    yield from (_repeated(doc, i) for i in doc.find(given))


def _is_name_word(doc: Document, i: int) -> bool:
    """Whether a name could begin with token i."""
    word = doc.low[i]
    if word in lex.FIRST_NAMES:
        return word not in lex.FUNCTION_WORDS if doc.uncased else doc.raw[i][0].isupper()
    is_common = word in lex.NOUNS or word in _COMMON_WORDS
    return not is_common and _continues_name(doc, i)


def _continues_name(doc: Document, i: int) -> bool:
    """Like `_is_name_word`, but a surname may be a noun (Cook) and an initial may be "A"."""
    word = doc.low[i]
    if doc.uncased or not doc.raw[i][:1].isupper() or doc.low[i + 1] == ":":
        return False
    if len(word) == 1:
        return word not in lex.FUNCTION_WORDS or doc.low[i + 1] == "."
    is_other_word = word in lex.FUNCTION_WORDS or word in lex.NOT_NAMES or word in lex.TITLES
    return not is_other_word and word not in lex.CREDENTIALS


def _name_end(doc: Document, first: int) -> int:
    """The last word of the name that starts here, over initials and O'Brien's apostrophe."""
    if doc.uncased:  # only a surname that is also a first name shows: "jose james"
        is_pair = doc.low[first] in lex.FIRST_NAMES and doc.low[first + 1] in lex.FIRST_NAMES
        return first + (is_pair and doc.low[first + 1] not in (doc.low[first], *lex.WORDLIKE_NAMES))
    last = first
    while last < first + 5:
        following = doc.past(last + 1, ".", "'") if len(doc.low[last]) == 1 else last + 1
        crosses_stop = doc.sentence(following) != doc.sentence(last)
        if not _continues_name(doc, following) or (crosses_stop and last != first):
            break
        if crosses_stop and (doc.low[following] in lex.NOUNS or doc.low[first - 2] in lex.TITLES):
            break
        last = following
    return last


def _name(doc: Document, first: int, *, is_introduced: bool) -> Mention:
    last = _name_end(doc, first)
    word = doc.low[first]
    is_initials = doc.raw[first].isupper() and len(word) < 4 and word not in lex.FIRST_NAMES
    given = None if is_initials else first
    return Mention(Kind.NAME, first, last, last, given_name=given, is_introduced=is_introduced)


def _titled(doc: Document, title: int) -> Mention | None:
    word = doc.low[title]
    first = doc.past(title + 1, ".") if len(word) <= 4 and word != "miss" else title + 1
    last = _name_end(doc, first)
    if word in lex.PROFESSIONAL_TITLES:
        is_name = (
            doc.is_content(first) and word == "dr" if doc.uncased else _continues_name(doc, first)
        )
        given = first if last > first and doc.low[first] in lex.FIRST_NAMES else None
        name = Mention(Kind.CLINICIAN, title, last, last, title=title, given_name=given)
        return name if is_name else None
    if not _is_title(doc, title, first):
        return None
    if doc.uncased:
        has_surname = doc.is_content(first + 1) and doc.low[first + 2] in (",", ".", "is")
        has_given = has_surname and doc.low[first] in lex.FIRST_NAMES
    else:
        has_given = last > first and len(doc.low[first]) > 1 and doc.low[first] not in lex.PARTICLES
    name = Mention(Kind.NAME, title, last, last, lex.TITLES[word].sex, is_introduced=True)
    name.title, name.given_name = title, first if has_given else None
    return name


def _is_title(doc: Document, title: int, name: int) -> bool:
    """Not multiple sclerosis, mitral regurgitation, milliseconds or a missed dose."""
    word, raw, before = doc.low[title], doc.raw[title], doc.low[title - 1]
    has_stop = name == title + 2
    is_addressed = before in lex.GREETINGS or before in (",", "]", "")
    if (word == "ms" and doc.is_number(title - 1)) or doc.low[name] in lex.SCANS:
        return False
    if raw.isupper():
        is_placed = doc.opens_sentence(title) or before in lex.GREETINGS or word == "mrs"
        is_marked = has_stop or word == "mrs" or doc.low[_name_end(doc, name) + 1] in ("is", ",")
        return is_placed and is_marked and doc.raw[name].isupper() and _is_name_word(doc, name)
    if doc.uncased:
        is_short = word in _ABBREVIATED_TITLES and (has_stop or is_addressed or word == "mrs")
        return doc.is_content(name) and (is_short or word == "mister" or before in lex.GREETINGS)
    if word == "master":
        return raw == "Master" and doc.low[name] in lex.FIRST_NAMES
    if raw in ("miss", "ms") and not is_addressed:
        return False
    is_placeholder = doc.low[name] in ("[", "<", "{") and raw.istitle()
    return doc.raw[name][:1].isupper() or is_placeholder


def _after_cue(doc: Document, cue: int) -> Mention | None:
    """The name after "Dear", "my name is", "named" or a header's label."""
    word = doc.low[cue]
    if word in lex.GREETINGS:
        first = doc.past(doc.past(cue + 1, "there"), ",")
        is_cued = (doc.is_dialogue or word == "dear") and doc.low[first] in lex.FIRST_NAMES
    elif word == "named":
        first, is_cued = cue + 1, True
    elif word == "name" and doc.low[cue + 1] in ("is", "'s"):
        first, is_cued = cue + 2, True
    else:
        return _in_header(doc, cue) if word in _HEADER_LABELS else None
    return _name(doc, first, is_introduced=True) if is_cued and _is_name_word(doc, first) else None


def _in_header(doc: Document, label: int) -> Mention | None:
    low = doc.low
    first = value_after(doc, label)
    if first is None or not _is_name_word(doc, first):
        return None
    owner = doc.before(label - 1, "'s")
    if low[label] == "name" and doc.is_word(owner) and low[owner] not in _OWN_NAME_LABELS:
        return None
    name = _name(doc, first, is_introduced=True)
    given = first + 2
    is_inverted = name.last == first and low[first + 1] == "," and _is_name_word(doc, given)
    if is_inverted and len(low[given]) > 1 and low[given] not in lex.RACE_WORDS:
        name = _name(doc, given, is_introduced=True)  # Marsh, Linda
        name.first = first
    is_known = name.given_name is not None and low[name.given_name] in lex.FIRST_NAMES
    is_description = low[first] in lex.RACE_WORDS or low[first] in lex.ADJECTIVES
    is_full = name.last > name.first and not is_description and low[label] != "re"
    return name if is_known or is_full or low[label] == "name" else None


def _before_description(doc: Document, description: Mention) -> Mention | None:
    """Whatever is capitalised before "is a 45-year-old" or ", 45F" is a name, known or not."""
    link = description.first - 1
    if doc.low[link] not in ("is", "was", ",", "(", "'s"):
        return None
    starts = (i for i in range(max(0, link - 5), link) if _is_name_word(doc, i))
    if doc.uncased:
        first = next((i for i in starts if i >= link - 2 and doc.is_content(link - 1)), None)
    else:
        first = next((i for i in starts if _name_end(doc, i) == link - 1), None)
    if first is None or (
        doc.low[first] not in lex.FIRST_NAMES and not _is_placed_as_name(doc, first, description)
    ):
        return None
    name = _name(doc, first, is_introduced=True)
    name.head = name.last = link - 1
    return name


def _is_placed_as_name(doc: Document, first: int, description: Mention) -> bool:
    """Tells "Adaeze, a 9-year-old girl, has" from "Postoperatively, a 9-year-old girl has"."""
    if (
        doc.is_adverb(first)
        or doc.is_verb(first)
        or (doc.is_word(first - 1) and doc.low[first - 1] != "is")
    ):
        return False
    link = description.first - 1
    is_enclosed = doc.low[description.last + 1] in (",", ")")
    return doc.low[link] not in (",", "(") or link - first > 1 or is_enclosed


def _known_first_name(doc: Document, i: int) -> Mention | None:
    low = doc.low
    if (
        not _is_name_word(doc, i)
        or _is_eponym(doc, i)
        or (doc.raw[i].isupper() and not doc.shouts(i))
    ):
        return None
    is_presented = low[i - 1] in ("'m", "am") or low[i - 2 : i] in (["this", "is"], ["it", "'s"])
    if _ends_a_greeting(doc, i):
        return _name(doc, i, is_introduced=True)
    if low[i] in lex.WORDLIKE_NAMES:
        is_subject = low[i + 1] in lex.PLURAL_OF_VERB or low[i + 1] in ("is", "was")
        if doc.uncased or not (is_presented or is_subject or low[i - 1] in lex.NOUNS):
            return None
    name = _name(doc, i, is_introduced=is_presented)
    if doc.raw[doc.past(name.last + 1, ",")].lower() in lex.CREDENTIALS:
        name.kind = Kind.CLINICIAN
    return name


def _ends_a_greeting(doc: Document, i: int) -> bool:
    """As in "nice to see you jack", but not "nice to see you hope you are well"."""
    you = doc.before(doc.before(i - 1, ","), "again", "today")
    is_greeting = doc.is_dialogue and tuple(doc.low[you - 2 : you + 1]) in _GREETING_PHRASES
    return is_greeting and not (doc.uncased and doc.low[i] == "hope")


def _is_eponym(doc: Document, i: int) -> bool:
    """As in "Thomas test", "Todd's palsy" and "St. John's wort"."""
    if doc.low[doc.before(i - 1, ".")] in ("saint", "st") or doc.low[i - 1] in ("the", "a"):
        return True
    last = _name_end(doc, i)
    return (
        doc.low[last] in lex.EPONYM_NOUNS or doc.low[doc.past(last + 1, "'s")] in lex.EPONYM_NOUNS
    )


def _repeated(doc: Document, i: int) -> Mention | None:
    """A later use of a name that was introduced, which may be unknown or also a word."""
    following = doc.low[i + 1]
    is_verb = (
        doc.low[i] in lex.WORDLIKE_NAMES
        and doc.opens_sentence(i)
        and (following in lex.DETERMINERS or following in lex.PRONOUNS)
    )
    if is_verb or _is_eponym(doc, i) or not _is_name_word(doc, i):
        return None
    return Mention(Kind.NAME, i, i, i, given_name=i)
