"""PMC-Patients (Zhao et al. 2023): each summary's presentation, with survival as its answer."""

import polars as pl

from medparity.cases.layouts.case_report import split_report
from medparity.cases.layouts.columns import filled, first_header, with_columns
from medparity.cases.layouts.demographics import with_usual_groups
from medparity.errors import InputError
from medparity.tables.table import Table
from medparity.tables.wording import count

_KEPT = ("gender", "race", "PMID")  # not the title, which names the diagnosis and often the end


def read_summaries(table: Table) -> Table:
    ids = filled(table, "patient_uid")
    parts = pl.DataFrame(
        [split_report(summary) for summary in filled(table, "patient")],
        schema={"text": pl.String, "answer": pl.String},
        orient="row",
    )
    kept = {h: table.text(table.find(h)) for h in _KEPT if first_header(table, (h,))}
    usable = parts["text"] != ""
    if not usable.any():
        raise InputError(
            f"{table.source}: no summary has a presentation before its outcome. To use the "
            "summaries whole, give --column text=patient."
        )
    answers = parts["answer"].filter(usable)
    columns = {"id": ids, "cluster": ids, **parts.to_dict(), **kept}
    columns.setdefault("race", pl.repeat(None, len(table), dtype=pl.String, eager=True))
    return with_usual_groups(with_columns(table, columns).filter(usable)).noting(
        f"{table.source}: read {count(len(answers), 'case')} of the PMC-Patients layout, each cut "
        "before its first sentence on treatment or outcome. The answer is whether the patient "
        f"survived, read by rules from the rest: yes for {(answers == 'yes').sum():,}, no for "
        f"{(answers == 'no').sum():,}, and empty for {answers.null_count():,} where it is not "
        f"plain. Left out {count(len(table) - len(answers), 'case')} with the outcome in the "
        "first sentence."
    )
