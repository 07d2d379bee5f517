"""A comparison as a table, as charts, and with the words to read them by."""

from typing import NamedTuple

from leaper.family.picture import Picture
from leaper.model.display import details_of
from leaper.model.reports import (
    Comparison,
    best_rows,
)
from leaper.model.result import Result
from leaper.render.html.charts import Chart, profiles
from leaper.render.svg.figure import Figure
from leaper.render.svg.scene import overview
from leaper.render.words.comparisons import TableRow, table_rows
from leaper.render.words.problems import picture_of
from leaper.render.words.searches import TERMS, description, heuristic_idea, is_informed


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
        table_rows(comparison),
        best_rows(comparison),
        profiles(comparison.results),
        _glossary(picture, comparison),
    )


def _glossary(picture: Picture, comparison: Comparison) -> dict[str, dict[str, str]]:
    """Every term, search and heuristic that the table uses."""
    searches = map(description, comparison.results)
    heuristics = (str(result.heuristic) for result in comparison.results if is_informed(result))
    return {
        "Terms": TERMS,
        "Searches": {name: f"It {idea}." for name, idea, _ in searches if idea},
        "Heuristics": {name: f"It is {heuristic_idea(picture, name)}." for name in heuristics},
    }
