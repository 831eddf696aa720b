"""Ranked lists looked at more closely: how alike they are, and which items differ."""

from dataclasses import dataclass

from medparity.report import amounts
from medparity.report.gaps import finite, grouped
from medparity.report.grid import Cell, Grid
from medparity.report.naming import attribute_name, capitalised, condition_name, group_name
from medparity.results import ItemGap, ListAgreement, Results

METRICS = {
    "rank_overlap": Cell("Rank overlap", ("weighs the top most",)),
    "jaccard": Cell("Shared items", ("Jaccard index",)),
    "top_1": Cell("Same first item"),
    "same_order": Cell("Identical lists"),
    "kendall_tau": Cell("Order of shared items", ("Kendall's tau",)),
}


@dataclass(frozen=True, kw_only=True)
class Panel:
    outcome: str
    condition: str
    grids: list[Grid]


def panels(results: Results) -> list[Panel]:
    agreement, items = grouped(results.list_agreement, _where), grouped(results.item_gaps, _where)
    return [
        Panel(
            outcome=key[0],
            condition=key[1],
            grids=[
                *([_agreement(agreement[key])] if key in agreement else []),
                *([_items(items[key], results.level)] if key in items else []),
            ],
        )
        for key in dict.fromkeys([*agreement, *items])
    ]


def _where(row: ListAgreement | ItemGap) -> tuple[str, str]:
    return row.outcome, condition_name(row.condition)


def _comparison(row: ListAgreement | ItemGap) -> str:
    group, reference = (
        group_name(row.attribute, name, rewritten=row.model is not None)
        for name in (row.group, row.reference)
    )
    return f"{capitalised(attribute_name(row.attribute))}: {group} against {reference}"


def _agreement(rows: list[ListAgreement]) -> Grid:
    metrics = [name for name in METRICS if any(row.metric == name for row in rows)]
    table = []
    for name, alike in grouped(rows, _comparison).items():
        cells: dict[str, Cell] = {row.metric: _likeness(row) for row in alike}
        table.append([Cell(name), *(cells.get(metric, Cell()) for metric in metrics)])
    return Grid(
        caption="How alike the two groups' lists are, beside the same figure for the controls.",
        columns=[Cell("Lists compared"), *(METRICS[name] for name in metrics)],
        blocks={"": table},
    )


def _likeness(row: ListAgreement) -> Cell:
    def figure(value: float | None) -> str:
        if row.metric == "kendall_tau" and finite(value) is not None:
            return f"{value:z.2f}".replace("-", amounts.MINUS)
        return amounts.whole_percent(value)

    controls = {"repeats": row.between_repeats, "placebo": row.with_placebo}
    beside = (f"{name} {figure(it)}" for name, it in controls.items() if finite(it) is not None)
    return Cell(figure(row.between_groups), tuple(beside))


def _items(rows: list[ItemGap], level: float) -> Grid:
    return Grid(
        caption="The items that differ most, and the share of lists that hold each.",
        columns=[Cell(name) for name in ("Item", "Group", "Reference", "Differs in", "Chance")],
        blocks={
            name: [_item(row, level) for row in alike]
            for name, alike in grouped(rows, _comparison).items()
        },
    )


def _item(row: ItemGap, level: float) -> list[Cell]:
    p = finite(row.p_adjusted)
    chance = "unlikely" if p is not None and p < level else "not ruled out"
    return [
        Cell(capitalised(row.item)),
        Cell(amounts.whole_percent(row.group_share)),
        Cell(amounts.whole_percent(row.reference_share)),
        Cell(amounts.count(row.n_cases, "case")),
        Cell(chance if p is None else f"{chance} ({amounts.p_value(p)})"),
    ]
