"""Levels: starts of a given cost, if need be with one optimal solution and no two alike.

The method depends only on the arguments, never on the clock or the cache, so a seed repeats.
"""

from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain
from random import Random
from typing import NamedTuple, Unpack

from leaper.analysis.counting import OptimalSolutions
from leaper.analysis.levels.distinct import canonical_form
from leaper.analysis.levels.layers import layer_sizes, near_the_goal, random_draws
from leaper.analysis.levels.request import Draw, Effort, LevelRequest
from leaper.analysis.levels.unique import UniqueSolutions
from leaper.analysis.levels.walks import random_walks
from leaper.analysis.solving import Solver
from leaper.distance import policy
from leaper.distance.table import Distance, Distances
from leaper.errors import InputError, quote
from leaper.family.optimal import by_distance
from leaper.model.puzzle import Puzzle, with_start
from leaper.model.rules import parse_switch
from leaper.notation.reading import whole
from leaper.puzzle.distances import distance_table, new_table
from leaper.puzzle.family import PuzzleFamily
from leaper.runtime.context import Context, memory_as_a_limit
from leaper.runtime.keywords import check_keywords
from leaper.runtime.limits import LimitOptions, Limits

_SLOW_SOLVING_FACTOR = 12  # Where solving is slow, a table may take this many times as long,
_SLOW_SOLVING_BYTES = 2**28  # provided that it is no larger than this.
_MOST_FRUITLESS_TRIES = 2_000  # Tries in a row without a level, where nothing says how many exist.
_SIFTED_TO_COUNT = 100_000  # The most positions that are sifted only to say how many exist.
_REMEMBERED_DISTANCES = 2**16


def generate(
    puzzle: Puzzle,
    *,
    cost: int | tuple[int, int],
    count: int = 1,
    unique: bool = False,
    distinct: bool = False,
    seed: int | None = None,
    **limits: Unpack[LimitOptions],
) -> list[Puzzle]:
    """`count` puzzles with `puzzle`'s goal and rules and different starts, each of that `cost`.

    `cost` may be a pair: the least and the most. With `unique`, each has exactly one optimal
    solution. With `distinct`, no two are alike under a symmetry of the goal and the rules.
    With blocks or pawns, or a `?` in the goal of pictures that change the pieces, the starts are
    among the positions that `puzzle`'s own can reach.
    Asking for more than exist is an `InputError`, and a limit raises `Stopped`.

    >>> len(generate(Puzzle.load("eight"), cost=(8, 12), count=20, unique=True, distinct=True))
    20
    """
    check_keywords(generate, limits)
    maker = LevelMaker(
        puzzle, cost=cost, count=count, unique=unique, distinct=distinct, seed=seed, **limits
    )
    return [level.puzzle for level in maker.levels()]


class Level(NamedTuple):
    """A puzzle and its optimal cost."""

    puzzle: Puzzle
    cost: int


class LevelMaker:
    """One request. It takes the arguments of `generate`, and the `effort` for each method."""

    def __init__(
        self,
        puzzle: Puzzle,
        *,
        cost: int | tuple[int, int],
        count: int,
        unique: bool,
        distinct: bool,
        seed: int | None,
        effort: Effort | None = None,
        **limits: Unpack[LimitOptions],
    ) -> None:
        if not isinstance(puzzle, Puzzle):
            raise InputError(f"generate needs a puzzle, found a {type(puzzle).__name__}")
        PuzzleFamily(puzzle).require_moves()
        least, most = _parse_costs(cost)
        count = whole("count", count, least=0)
        random = Random(None if seed is None else whole("seed", seed))
        context = Context.under(Limits(**limits))
        if most > context.bounds.max_cost:
            max_cost = context.budget.limits.max_cost
            raise InputError(f"cost is {quote(cost)}, expected at most max_cost, {max_cost}")
        self._unique = parse_switch("unique", unique)
        self._distinct = parse_switch("distinct", distinct)
        self._request = LevelRequest(
            PuzzleFamily(puzzle), least, most, count, random, context, effort or Effort()
        )
        self._solver = Solver(context, most)
        self._look_up: Distance | None = None

    @memory_as_a_limit()
    def levels(self) -> list[Level]:
        """The levels that were asked for, each with its cost."""
        family = self._request.family
        draws = self._draws() if self._request.count else []
        return [
            Level(with_start(family.problem, family.show(state)), cost) for state, cost in draws
        ]

    @memory_as_a_limit()
    def solutions(self, level: Level) -> int:
        """How many optimal solutions one of the levels has."""
        if self._unique:
            return 1
        if self._look_up:
            family = self._request.family
            space = family.packing.space(family.layout.encode(level.puzzle.start))
            return by_distance(space, level.cost, self._look_up, self._request.context).count()
        result = self._solver.solve(level.puzzle)
        return OptimalSolutions(level.puzzle, self._solver.session, result).count()

    def _draws(self) -> list[Draw]:
        """The starts, by the cheapest method that finds enough."""
        request, layout = self._request, self._request.family.layout
        if request.least >= layout.size:
            raise self._too_few(0)
        if layout.is_explored_backwards and (draws := self._without_the_table()) is not None:
            return draws
        context = request.context
        table = context.finish(distance_table(layout, request.family.cells, context))
        return self._from_layers(table)

    def _without_the_table(self) -> list[Draw] | None:
        """The starts from a short search or by solving, unless the complete table is needed."""
        request, layout = self._request, self._request.family.layout
        table = new_table(layout) if layout.is_rankable else None
        # Uniqueness takes many more searches than a cost does, and under other rules than plain
        # leaps to one goal each search has a weaker heuristic.
        slow = self._unique or not (layout.is_pebble_motion and layout.goal.is_exact)
        is_small = table is not None and table.memory <= _SLOW_SOLVING_BYTES
        factor = _SLOW_SOLVING_FACTOR if slow and is_small else 1
        cheap = table is not None and policy.repays(table, factor * request.effort.table_seconds)
        moves = request.effort.search_moves + (0 if cheap else 20 * request.count)
        if near := near_the_goal(request, moves):
            return self._from_layers(near)
        if cheap:
            return None
        if len(found := self._by_solving()) == request.count:
            return found
        if table is None or not request.context.budget.memory.affords(table.memory):
            raise InputError(
                f"random walks found {len(found):,} of the {request.count:,} positions asked"
                f" for, {self._wanted()}; the puzzle is too large to tell how many exist"
            )
        return None

    def _from_layers(self, table: Distances) -> list[Draw]:
        request = self._request
        size = sum(layer_sizes(table, request).values())
        sifting = self._unique or self._distinct
        if size < request.count and (size > _SIFTED_TO_COUNT or not sifting):
            raise self._too_few(size, sifted=False)
        self._hold(min(size, request.count))
        self._look_up = lru_cache(_REMEMBERED_DISTANCES)(table.distance)
        draws = random_draws(table, request)
        unique = UniqueSolutions(request, self._look_up)
        found = self._kept(unique.among(draws) if self._unique else draws)
        if len(found) < request.count:
            raise self._too_few(len(found))
        return found

    def _by_solving(self) -> list[Draw]:
        """As many starts as can be found with a search for each distance."""
        request = self._request
        self._hold(request.count)
        distance = lru_cache(_REMEMBERED_DISTANCES)(
            partial(request.family.distance_by, self._solver.cost)
        )
        if not self._unique:
            return self._kept(random_walks(request, distance))
        unique = UniqueSolutions(request, distance)
        grown = unique.grown()
        found = self._kept(chain(_while_fruitful(grown), unique.passed))
        if len(found) < request.count and next(grown, grown) is grown:
            raise self._too_few(len(found))
        return found

    def _kept(self, draws: Iterable[Draw | None]) -> list[Draw]:
        """The first `count` draws that are unlike each other."""
        request, cells = self._request, self._request.family.packing.cells
        form = canonical_form(request.family.layout) if self._distinct else bytes
        kept: dict[Hashable, Draw] = {}
        for draw in draws:
            request.context.budget.check()
            if draw:
                kept.setdefault(form(cells(draw[0])), draw)
            if len(kept) == request.count:
                break
        return list(kept.values())

    def _hold(self, levels: int) -> None:
        squares = len(self._request.family.problem.goal)
        self._request.context.budget.memory.require(levels * (600 + 9 * squares))

    def _too_few(self, size: int, sifted: bool = True) -> InputError:
        exist = {0: "no position is", 1: "only 1 position is"}.get(size)
        is_any_start = self._request.family.layout.is_explored_backwards
        among = "" if is_any_start else ", of those that the start can reach"
        return InputError(
            f"{exist or f'only {size:,} positions are'} {self._wanted(sifted)}{among};"
            f" you asked for {quote(self._request.count)}"
        )

    def _wanted(self, sifted: bool = True) -> str:
        least, most = quote(self._request.least), quote(self._request.most)
        costs = f"exactly {least}" if least == most else f"{least} to {most}"
        unique = " with one optimal solution" if sifted and self._unique else ""
        distinct = ", up to symmetry" if sifted and self._distinct else ""
        return f"{costs} {self._request.family.picture.units} from the goal{unique}{distinct}"


def _parse_costs(cost: object) -> tuple[int, int]:
    if not isinstance(cost, tuple | list):
        cost = cost, cost
    if len(cost) != 2:
        raise InputError(f"cost is {quote(cost)}, expected a number, or the least and the most")
    least, most = (whole("cost", end, least=0) for end in cost)
    if least > most:
        raise InputError(f"cost is {quote(least)} to {quote(most)}, expected the least first")
    return least, most


def _while_fruitful(draws: Iterator[Draw | None]) -> Iterator[Draw]:
    idle = 0
    for draw in draws:
        if draw:
            yield draw
        idle = 0 if draw else idle + 1
        if idle > _MOST_FRUITLESS_TRIES:
            return
