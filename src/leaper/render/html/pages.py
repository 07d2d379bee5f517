"""The pages of `solve`, `compare`, `census` and `play`. Each is one file that works offline."""

from collections.abc import Sequence

from leaper.model.reports import Census, Comparison
from leaper.model.result import AnyProblem, Result
from leaper.render.html.census import census_content
from leaper.render.html.comparison import comparison_content
from leaper.render.html.expansions import expansions
from leaper.render.html.game import Game
from leaper.render.html.hints import Hints, packed
from leaper.render.html.player import player
from leaper.render.templates import render
from leaper.render.words.problems import picture_of
from leaper.render.words.results import solution_of


def solution(
    problem: AnyProblem, result: Result, count: int | None = None, most_steps: int = 5000
) -> str:
    """The page that plays a solution, or shows the problem and why there is none.

    `count` is the number of optimal solutions, where they were counted. Of a path with more than
    `most_steps` states, only the two ends are played.
    """
    picture = picture_of(problem)
    playing = player(picture, solution_of(result), most_steps)
    return render("solve.html", picture=picture, result=result, player=playing, count=count)


def comparison(problem: AnyProblem, comparison: Comparison) -> str:
    """The page with a comparison's table and charts, and the squares that each search expands."""
    content = comparison_content(comparison)
    boards = expansions(problem, comparison)
    return render("compare.html", picture=picture_of(problem), content=content, expansions=boards)


def census(problem: AnyProblem, census: Census) -> str:
    """The page with a census's distribution, a journey's heat map and the farthest states."""
    content = census_content(census)
    return render("census.html", picture=picture_of(problem), census=census, content=content)


def play(game: Game, hints: Hints, title: str | None = None) -> str:
    """The page on which a person plays one game."""
    return render("play.html", title=title or game.picture.title, game=game, hints=hints.packed)


def pack(levels: Sequence[tuple[str, Game]], hints: Hints, title: str) -> str:
    """The page with a list of games, each of which has a name, or else only its number."""
    listed = []
    for number, (name, game) in enumerate(levels, 1):
        heading = f"Level {number}: {name}" if name else f"Level {number}"
        onward = number + 1 if number < len(levels) else None
        page = render("level.html", title=heading, game=game, in_pack=True, onward=onward)
        listed.append(
            {
                "identity": game.identity,
                "optimum": game.result.cost,
                "page": packed(page),
                "data": game.data,
                "hints": game.hints,
            }
        )
    return render("pack.html", title=title, levels=levels, listed=listed, hints=hints.packed)
