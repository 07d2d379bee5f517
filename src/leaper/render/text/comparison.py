"""A comparison as text: one row for each algorithm and heuristic."""

from collections.abc import Iterator

from leaper.model.reports import Comparison, best_rows
from leaper.model.result import AnyProblem, Result, was_cut_short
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
from leaper.render.words.results import unproved
from leaper.render.words.searches import search_name
from leaper.render.words.values import duration, listed, number, safe

_HEADINGS = ("algorithm", "heuristic", "cost", "expanded", "generated", "stored", "time", "b*")
_UNPROVED = "~"
_MARKS = {"best": "<", "faulty": "!"}


def comparison(problem: AnyProblem, found: Comparison) -> list[str]:
    """The report of `compare`. `<` marks the least work, and `!` a faulty row."""
    picture = picture_of(problem)
    has_unproved = any(row.reason == "found" for row in found.results)
    best = best_rows(found)
    rows = table_rows(found)
    faulty = [row.result for row in rows if row.mark == "faulty"]
    faults = " ".join([*(fault(found, row) for row in faulty), AUDIT])
    return paragraphs(
        [picture.title],
        table([_HEADINGS, *map(_cells, rows)], "<<>>>>>><"),
        wrapped(f"{_tiers(found.results)} b* is the effective branching factor."),
        [*wrapped(" ".join(allowance(found))), *indented(_caveats(rows))],
        [f"{_UNPROVED} Found a solution, which is {unproved(picture).lower()}."] * has_unproved,
        wrapped(f"< {least_work(found, best)}", "  ") if best else [],
        wrapped(f"! {faults}", "  ") if faulty else [],
    )


def _tiers(results: list[Result]) -> str:
    if not any(row.compiled for row in results):
        return "All rows ran in plain Python."
    plain = [search_name(row) for row in results if row.expanded and not row.compiled]
    return f"All rows ran compiled, but for {listed(plain)}." if plain else "All rows ran compiled."


def _cells(row: TableRow) -> tuple[str, ...]:
    result = row.result
    return (
        result.algorithm + (f" w={number(result.weight)}" if result.weight else ""),
        safe(result.heuristic or ("none" if result.algorithm.endswith("astar") else "-")),
        _cost(result),
        *map(number, (result.expanded, result.generated, result.peak_stored)),
        duration(result.seconds),
        row.branching or "-",
        _MARKS.get(row.mark, ""),
    )


def _cost(result: Result) -> str:
    if result.reason == "found" and result.best:
        return f"{_UNPROVED}{number(result.best.cost)}"
    return result.status if result.cost is None else number(result.cost)


def _caveats(rows: list[TableRow]) -> Iterator[str]:
    """How far each search had got that a limit stopped, and what each of the others assumes."""
    for row in rows:
        if was_cut_short(row.result):
            yield f"{search_name(row.result)} {row.outcome}."
        elif row.result.assumes and row.mark != "faulty":
            yield f"{search_name(row.result)}: {row.outcome}."
