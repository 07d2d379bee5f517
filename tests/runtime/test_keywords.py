"""An unknown keyword is reported in the name of the function that the user called."""

import pytest

import leaper
from leaper import Grid, Journey, Puzzle

JOURNEY = Journey("a1", "b3")
GRID = Grid([[1, 2]])
CALLS = {
    "solve": lambda **given: leaper.solve(JOURNEY, **given),
    "solve_many": lambda **given: leaper.solve_many([JOURNEY], **given),
    "check": lambda **given: leaper.check(JOURNEY, "a1-b3", **given),
    "compare": lambda **given: leaper.compare(JOURNEY, **given),
    "count_solutions": lambda **given: leaper.count_solutions(JOURNEY, **given),
    "solutions": lambda **given: list(leaper.solutions(JOURNEY, **given)),
    "optimal_states": lambda **given: leaper.optimal_states(JOURNEY, **given),
    "distances": lambda **given: leaper.distances(JOURNEY, **given),
    "census": lambda **given: leaper.census(JOURNEY, **given),
    "audit": lambda **given: leaper.audit(JOURNEY, "manhattan", **given),
    "generate": lambda **given: leaper.generate(Puzzle.load("guarini"), cost=2, **given),
    "Grid.route": lambda **given: GRID.route((0, 0), (0, 1), **given),
    "Grid.routes": lambda **given: GRID.routes([], **given),
    "Grid.distances": lambda **given: GRID.distances(start=(0, 0), **given),
}


@pytest.mark.parametrize("name", CALLS)
def test_an_unknown_keyword_names_the_function(name):
    with pytest.raises(TypeError) as raised:
        CALLS[name](trace=True)
    assert str(raised.value) == f"{name}() got an unexpected keyword argument 'trace'"


@pytest.mark.parametrize("name", ["solve", "solve_many"])
@pytest.mark.parametrize(
    ("typed", "meant"), [("timelimit", "time_limit"), ("algoritm", "algorithm")]
)
def test_a_misspelt_keyword_gets_a_suggestion(name, typed, meant):
    with pytest.raises(TypeError, match=f"did you mean '{meant}'"):
        CALLS[name](**{typed: 1})
