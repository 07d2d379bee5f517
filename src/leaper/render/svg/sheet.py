"""A solution as one SVG picture, which needs no script and no chess font."""

from collections.abc import Sequence
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from leaper.family.picture import Picture
from leaper.model.display import details_of
from leaper.model.result import AnyProblem, Result, Solution
from leaper.render.svg.figure import Figure
from leaper.render.svg.scene import Scene, ends, filmstrip, gap_notes, overview
from leaper.render.templates import render
from leaper.render.words.problems import picture_of
from leaper.render.words.results import (
    explanation,
    limit_reached,
    optimal_count,
    solution_of,
    unproved,
    verdict,
)
from leaper.render.words.rules import rules
from leaper.render.words.values import brief, clip, number

_PAD = 24
_GAP = 18
_CAPTION = 22
_LEAST_WIDTH = 400
_ROW_WIDTH = 1100
_MOST_STATES = 60
_FONT_SIZES = {"title": 20, "warning": 14, "verdict": 14, "state": 13, "note": 12}


class _TextLine(NamedTuple):
    y: float
    kind: str
    size: int
    text: str


def solution(problem: AnyProblem | None, result: Result, count: int | None = None) -> str:
    """A journey's route, a puzzle's moves board by board, or a user's states as text.

    `count` is the number of optimal solutions, where they were counted.
    """
    picture = picture_of(problem, details_of(result).show)
    found = solution_of(result)
    path = found.path if found else ()
    states = []
    size = 170 if picture.overview()[1:] else 440
    scene = filmstrip(picture, found, size) or overview(picture, size, path)
    if found and not scene.figures:
        shown = ends(len(path), _MOST_STATES)
        states = [line for i in shown for line in _state_lines(picture, found, i)]
        scene = Scene([], gap_notes(len(path), len(shown)))
    remark = optimal_count(count) if count else limit_reached(result)
    head = [
        ("title", picture.title),
        ("note", rules(picture)),
        ("warning", f"{unproved(picture)}." if found and not result else ""),
        ("verdict", f"{brief(verdict(picture, result))} {remark}"),
        ("note", " ".join(explanation(picture, result))),
    ]
    return _sheet(scene, f"{picture.title}. {verdict(picture, result)}", head, states)


def _state_lines(picture: Picture, found: Solution, i: int) -> list[str]:
    move = f"{clip(picture.move_name(found.moves[i - 1]), 40)} → " if i and found.moves else ""
    lead = f"{number(i)}. {move}"
    rows = [clip(row, 90) for row in picture.state_rows(found.path[i])]
    return [f"{lead}{rows[0]}"] if len(rows) == 1 else [lead, *(f"    {row}" for row in rows)]


def _sheet(scene: Scene, name: str, heading: list[tuple[str, str]], states: list[str]) -> str:
    """The heading, the figures in rows, and the states and notes beneath."""
    rows = _rows(scene.figures)
    widths = [sum(figure.width + _GAP for figure in row) - _GAP for row in rows]
    width = max([_LEAST_WIDTH, *widths, *(8.2 * len(state) for state in states)])
    head, y = _lines(heading, _PAD - 6, width)
    placed = []
    for row in rows:
        x: float = _PAD
        y += _GAP
        for figure in row:
            placed.append((x, y, figure))
            x += figure.width + _GAP
        y += max(figure.height + (_CAPTION if figure.caption else 0) for figure in row)
    texts = [*(("state", state) for state in states), *(("note", note) for note in scene.notes)]
    foot, y = _lines(texts, y + 8, width)
    return render(
        "sheet.svg",
        title=name,
        width=ceil(width + 2 * _PAD),
        height=ceil(y + _PAD - 6),
        pad=_PAD,
        lines=head + foot,
        placed=placed,
    )


def _rows(figures: list[Figure]) -> list[list[Figure]]:
    """The figures in as few rows as fit, evenly filled."""
    if not figures:
        return []
    mean = sum(figure.width + _GAP for figure in figures) / len(figures)
    count = ceil(len(figures) / max(1, _ROW_WIDTH // mean))
    each = ceil(len(figures) / count)
    return [figures[i : i + each] for i in range(0, len(figures), each)]


def _lines(
    texts: Sequence[tuple[str, str]], y: float, width: float
) -> tuple[list[_TextLine], float]:
    """The texts wrapped to the width from `y` down, and where they end."""
    lines = []
    for kind, text in texts:
        size = _FONT_SIZES[kind]
        ems = 0.66 if kind == "title" else 0.6 if kind == "state" else 0.56
        for part in wrap(text, int(width / (ems * size)), break_on_hyphens=False):
            y += 1.5 * size
            lines.append(_TextLine(y, kind, size, part))
    return lines, y
