"""A comparison as a table, as charts, and with the words to read them by."""

from typing import NamedTuple

from leaper.family.picture import Picture
from leaper.model.display import details_of
from leaper.model.reports import (
    Comparison,
    best_rows,
    branching_factor,
    is_faulty,
)
from leaper.model.result import Result, Status
from leaper.render.html.charts import Chart, profiles
from leaper.render.svg.figure import Figure
from leaper.render.svg.scene import overview
from leaper.render.words.comparisons import outcome
from leaper.render.words.problems import picture_of
from leaper.render.words.searches import TERMS, description, heuristic_idea, is_informed


class TableRow(NamedTuple):
    """A row of the table. `share` is its expansions as a percentage of the greatest.

    `mark` is `best`, `faulty`, `partial` or nothing.
    """

    result: Result
    outcome: str
    mark: str
    share: float
    branching: str


class ComparisonContent(NamedTuple):
    """What a page or a notebook shows of any comparison. `boards` are a puzzle's start and goal."""

    comparison: Comparison
    picture: Picture
    boards: list[Figure]
    rows: list[TableRow]
    best: list[Result]
    charts: list[Chart]
    glossary: dict[str, dict[str, str]]


def comparison_content(comparison: Comparison) -> ComparisonContent:
    """The table, the charts and the glossary of a comparison."""
    picture = picture_of(details_of(comparison).problem)
    return ComparisonContent(
        comparison,
        picture,
        overview(picture, 150).figures[:2] if picture.overview()[1:] else [],
        rows(comparison),
        best_rows(comparison),
        profiles(comparison.results),
        _glossary(picture, comparison),
    )


def rows(comparison: Comparison) -> list[TableRow]:
    """The table's rows."""
    most = max([1, *(result.expanded for result in comparison.results)])
    return [
        TableRow(
            result,
            outcome(comparison, result),
            _mark(comparison, result),
            100 * result.expanded / most,
            f"{b:.2f}" if (b := branching_factor(result)) else "—",
        )
        for result in comparison.results
    ]


def _mark(comparison: Comparison, result: Result) -> str:
    if is_faulty(comparison, result):
        return "faulty"
    if result.status is Status.STOPPED:
        return "partial"
    return "best" if result in best_rows(comparison) else ""


def _glossary(picture: Picture, comparison: Comparison) -> dict[str, dict[str, str]]:
    """Every term, search and heuristic that the table uses."""
    searches = map(description, comparison.results)
    heuristics = (str(result.heuristic) for result in comparison.results if is_informed(result))
    return {
        "Terms": TERMS,
        "Searches": {name: f"It {idea}." for name, idea, _ in searches if idea},
        "Heuristics": {name: f"It is {heuristic_idea(picture, name)}." for name in heuristics},
    }
