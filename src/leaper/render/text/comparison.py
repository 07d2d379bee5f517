"""A comparison as text: one row for each algorithm and heuristic."""

from leaper.model.reports import Comparison, best_rows, branching_factor, is_faulty
from leaper.model.result import AnyProblem, Result, Status
from leaper.render.text.layout import indented, paragraphs, table, wrapped
from leaper.render.words.comparisons import AUDIT, allowance, fault, least_work, outcome
from leaper.render.words.problems import picture_of
from leaper.render.words.searches import search_name
from leaper.render.words.values import duration, number, safe

_HEADINGS = ("algorithm", "heuristic", "cost", "expanded", "generated", "stored", "time", "b*")


def comparison(problem: AnyProblem, found: Comparison) -> list[str]:
    """The report of `compare`. `<` marks the least work, and `!` a faulty row."""
    best = best_rows(found)
    faulty = [row for row in found.results if is_faulty(found, row)]
    rows = [
        (*_cells(row), "!" if row in faulty else "<" if row in best else "")
        for row in found.results
    ]
    faults = " ".join([*(fault(found, row) for row in faulty), AUDIT])
    tier = "compiled" if any(row.compiled for row in found.results) else "in plain Python"
    return paragraphs(
        [picture_of(problem).title],
        table([_HEADINGS, *rows], "<<>>>>>><"),
        [f"All rows ran {tier}. b* is the effective branching factor."],
        _limits(found),
        wrapped(f"< {least_work(found, best)}", "  ") if best else [],
        wrapped(f"! {faults}", "  ") if faulty else [],
    )


def _cells(row: Result) -> tuple[str, ...]:
    b = branching_factor(row)
    return (
        row.algorithm,
        safe(row.heuristic or ("none" if row.algorithm.endswith("astar") else "-")),
        row.status if row.cost is None else number(row.cost),
        *map(number, (row.expanded, row.generated, row.peak_stored)),
        duration(row.seconds),
        "-" if b is None else f"{b:.2f}",
    )


def _limits(found: Comparison) -> list[str]:
    """The limits, how far each row had got that one of them stopped, and what the rows assume."""
    lines = []
    for row in found.results:
        if row.status is Status.STOPPED:
            lines.append(f"{search_name(row)} {outcome(found, row)}.")
        elif row.assumes and not is_faulty(found, row):
            lines.append(f"{search_name(row)}: {outcome(found, row)}.")
    return [*wrapped(" ".join(allowance(found))), *indented(lines)]
