"""Writing a page of `play`, and making moves on it."""

from functools import cache

from leaper import solve
from leaper.render.html import pages
from leaper.render.html.game import game
from leaper.render.html.hints import Hints
from leaper.render.words.problems import picture_of

SOKOBAN = {"step": "@. -> .@", "push": "@$. -> .@$"}


@cache
def page(problem, positions=10_000):
    """The page and the solution. It has hints for up to so many positions."""
    result = solve(problem, algorithm="dijkstra" if picture_of(problem).weighted else "bfs")
    hints = Hints(most=positions)
    return pages.play(game(picture_of(problem), result, hints), hints), result.best


def make(tab, problem, moves):
    """Click out moves such as `a1-b3 c1-a2`."""
    for move in moves.split():
        for square in move.split("-"):
            tab.click(tab.centre(problem.board, square))
