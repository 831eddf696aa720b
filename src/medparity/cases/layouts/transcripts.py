"""A table with a row for each turn, into a case of "Speaker: text" lines for each conversation."""

from dataclasses import replace

import polars as pl

from medparity.cases.layouts.columns import (
    cells,
    filled,
    first_header,
    whole_numbers,
    with_columns,
)
from medparity.cases.layouts.demographics import with_usual_groups
from medparity.errors import InputError
from medparity.tables.table import Table, first, fold
from medparity.tables.wording import count, listed, quoted

CONVERSATION = (
    *("conversation id", "conversation", "dialogue id", "dialog id", "transcript id"),
    *("interview id", "session id"),
)
PATIENT = ("patient id", "participant id", "subject id")
OTHER_IDS = ("id", "case id", *PATIENT)  # these name a conversation only if nothing else does
_SPEAKER = ("speaker", "role", "interlocutor")
_WORDS = ("text", "utterance", "utterance text", "value", "content", "message")
_ORDER = ("turn", "turn number", "turn index")
# A conversation has one of each of these, so two values are a fault and not a turn's own detail.
_SINGLE = ("answer", "sex", "gender", "race", "ethnicity", "split", "cluster", *PATIENT)
HEADERS = set(map(fold, (*CONVERSATION, *PATIENT, "speaker", "utterance")))


def read_turns(table: Table) -> Table | None:
    """None unless the table holds turns."""
    key = first_header(table, (*CONVERSATION, *OTHER_IDS))
    if not (key and has_turns(table)):
        return None
    ids = filled(table, key)
    if ids.is_unique().all():  # an ordinary table of cases that says who is speaking
        return None
    spoken, notes = _spoken(table)
    rows = pl.DataFrame({"id": ids, "line": spoken, "turn": _order(table, ids)})
    texts = rows.group_by("id", maintain_order=True).agg(
        pl.col("line").sort_by("turn").str.join("\n").replace("", None)
    )
    own = {key, *(first_header(table, names) for names in (_SPEAKER, _WORDS, _ORDER))}
    shared, varying = _shared_columns(table, ids, [h for h in table.headers if h not in own])
    if varying:
        notes.append(
            f"{table.source}: passed over {listed(varying)}, whose values change within a "
            "conversation."
        )
    columns = {**shared, "id": texts["id"], "text": texts["line"]}
    conversations = with_columns(table.filter(ids.is_first_distinct()), columns)
    return with_patients(conversations).noting(
        f"{table.source}: joined {count(len(table), 'turn')} into "
        f"{count(len(texts), 'conversation')}, by {key!r}.",
        *notes,
    )


def has_turns(table: Table) -> bool:
    return bool(first_header(table, _SPEAKER) and first_header(table, _WORDS))


def one_conversation(table: Table) -> tuple[str, list[str]]:
    ids = pl.repeat("", len(table), eager=True)
    spoken, notes = _spoken(table)
    return "\n".join(spoken.gather(_order(table, ids).arg_sort()).drop_nulls()), notes


def with_patients(table: Table) -> Table:
    """The patient as each case's cluster, with sex and race in their usual spellings."""
    patient = first_header(table, ("cluster", *PATIENT))
    if patient is None:
        ids = table.text(table.find("id"))
        table = replace(table, headers=[*table.headers, "cluster"], columns=[*table.columns, ids])
    else:
        table = replace(table, headers=["cluster" if h == patient else h for h in table.headers])
    return with_usual_groups(table)


def _spoken(table: Table) -> tuple[pl.Series, list[str]]:
    """Each turn as one line; null where nothing was said."""
    speakers = table.text(table.find(first_header(table, _SPEAKER) or ""))
    words = table.text(table.find(first_header(table, _WORDS) or ""))
    if (row := first(speakers.is_null() & words.is_not_null())) is not None:
        raise InputError(f"{table.where(row)}: the turn has no speaker. Say who is speaking.")
    note = f"{table.source}: passed over {count(words.null_count(), 'turn')} with no words."
    lines = speakers.str.strip_suffix(":") + ": " + words.str.replace_all(r"\s*\n\s*", " ")
    return lines, [note] if words.has_nulls() else []


def _order(table: Table, ids: pl.Series) -> pl.Series:
    header = first_header(table, _ORDER)
    if header is None:
        return pl.int_range(len(table), eager=True)
    filled(table, header)
    turns = whole_numbers(table, header)
    if (row := first(~pl.DataFrame([ids, turns]).to_struct().is_first_distinct())) is not None:
        raise InputError(
            f"{table.where(row)}: this conversation already has a turn {turns[row]}. Number "
            f"each turn once, or remove the column {header!r} to keep the order of the rows."
        )
    return turns


def _shared_columns(
    table: Table, ids: pl.Series, headers: list[str]
) -> tuple[dict[str, pl.Series], list[str]]:
    """The columns with one value for each conversation, on any of its rows; and the others."""
    shared, varying = {}, []
    for header in headers:
        rows = pl.DataFrame({"id": ids, "cell": cells(table, header)})
        stated = rows.select(pl.col("cell").drop_nulls().first().over("id")).to_series()
        row = first(rows["cell"].str.to_lowercase() != stated.str.to_lowercase())
        if row is None:
            shared[header] = stated.filter(ids.is_first_distinct())
        elif fold(header) in map(fold, _SINGLE):
            raise InputError(
                f"{table.where(row)}: {header!r} is {quoted(rows['cell'][row])}, but "
                f"{quoted(stated[row])} earlier in conversation {quoted(ids[row])}. Give the "
                "patient's value on every turn, or on one."
            )
        else:
            varying.append(header)
    return shared, varying
