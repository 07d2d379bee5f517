"""What notebooks show: still pictures, since a notebook may refuse to run scripts."""

from functools import partial

from leaper.family.picture import board_name
from leaper.model.board import Board
from leaper.model.display import details_of
from leaper.model.journey import Journey
from leaper.model.puzzle import Puzzle
from leaper.model.reports import Census, Comparison
from leaper.model.result import Result
from leaper.render.html.census import census_content
from leaper.render.html.comparison import comparison_content
from leaper.render.svg import sheet
from leaper.render.svg.figure import board_figure
from leaper.render.svg.layers import ground_notes
from leaper.render.svg.scene import Scene, overview
from leaper.render.templates import render
from leaper.render.words.problems import picture_of
from leaper.render.words.rules import rules

_cell = partial(render, "notebook.html")


def html(obj: object) -> str | None:
    """An HTML fragment for one of Leaper's objects, or `None` for anything else."""
    match obj:
        case Board():
            figure = board_figure(obj, 320)
            scene = Scene([figure], ground_notes(figure.viewport))
            return _cell(kind="scene", scene=scene, title=board_name(obj).capitalize(), rules="")
        case Journey() | Puzzle():
            picture = picture_of(obj)
            scene = overview(picture, 220 if picture.overview()[1:] else 320)
            return _cell(kind="scene", scene=scene, title=picture.title, rules=rules(picture))
        case Result():
            return _cell(
                kind="result", result=obj, sheet=sheet.solution(details_of(obj).problem, obj)
            )
        case Comparison():
            return _cell(kind="comparison", content=comparison_content(obj))
        case Census():
            return _cell(kind="census", census=obj, content=census_content(obj))
    return None
