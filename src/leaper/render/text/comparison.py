"""A comparison as text: one row for each algorithm and heuristic."""

from collections.abc import Iterator

from leaper.model.reports import Comparison, best_rows
from leaper.model.result import AnyProblem, Status
from leaper.render.text.layout import indented, paragraphs, table, wrapped
from leaper.render.words.comparisons import (
    AUDIT,
    TableRow,
    allowance,
    fault,
    least_work,
    table_rows,
)
from leaper.render.words.problems import picture_of
from leaper.render.words.searches import search_name
from leaper.render.words.values import duration, number, safe

_HEADINGS = ("algorithm", "heuristic", "cost", "expanded", "generated", "stored", "time", "b*")
_MARKS = {"best": "<", "faulty": "!"}


def comparison(problem: AnyProblem, found: Comparison) -> list[str]:
    """The report of `compare`. `<` marks the least work, and `!` a faulty row."""
    best = best_rows(found)
    rows = table_rows(found)
    faulty = [row.result for row in rows if row.mark == "faulty"]
    faults = " ".join([*(fault(found, row) for row in faulty), AUDIT])
    tier = "compiled" if any(row.compiled for row in found.results) else "in plain Python"
    return paragraphs(
        [picture_of(problem).title],
        table([_HEADINGS, *map(_cells, rows)], "<<>>>>>><"),
        [f"All rows ran {tier}. b* is the effective branching factor."],
        [*wrapped(" ".join(allowance(found))), *indented(_caveats(rows))],
        wrapped(f"< {least_work(found, best)}", "  ") if best else [],
        wrapped(f"! {faults}", "  ") if faulty else [],
    )


def _cells(row: TableRow) -> tuple[str, ...]:
    result = row.result
    return (
        result.algorithm,
        safe(result.heuristic or ("none" if result.algorithm.endswith("astar") else "-")),
        result.status if result.cost is None else number(result.cost),
        *map(number, (result.expanded, result.generated, result.peak_stored)),
        duration(result.seconds),
        row.branching or "-",
        _MARKS.get(row.mark, ""),
    )


def _caveats(rows: list[TableRow]) -> Iterator[str]:
    """How far each search had got that a limit stopped, and what each of the others assumes."""
    for row in rows:
        if row.result.status is Status.STOPPED:
            yield f"{search_name(row.result)} {row.outcome}."
        elif row.result.assumes and row.mark != "faulty":
            yield f"{search_name(row.result)}: {row.outcome}."
