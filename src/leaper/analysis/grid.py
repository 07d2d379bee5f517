"""`Grid`: journeys for people who hold a NumPy array, and so think in `(row, column)`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from functools import cached_property, partial
from itertools import chain
from math import inf
from operator import index
from time import perf_counter
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from leaper.errors import InputError, Stopped, quote
from leaper.journey.distances import distance_field, path_to_nearest
from leaper.journey.family import JourneyFamily
from leaper.journey.fields import field_is_compiled
from leaper.journey.grid import NumberedGrid, QuickRoute, grid_of
from leaper.model.array_path import ArrayRules, Cell, array_rules
from leaper.model.board import Board, free_squares, shape
from leaper.model.journey import Journey, piece_for
from leaper.model.journey_rules import JourneyMoves
from leaper.model.lazy import Mapped
from leaper.model.pieces import PieceLike
from leaper.model.result import Result, Solution, Status
from leaper.notation.squares import Square
from leaper.runtime.context import Context, memory_as_a_limit
from leaper.runtime.keywords import check_keywords
from leaper.runtime.limits import LimitOptions, Limits
from leaper.runtime.sides import BACKWARD, FORWARD
from leaper.solver.session import Session

CellLike = Sequence[int] | NDArray[np.integer[Any]]

_NO_LIMITS = Limits()
_MOST_PLAIN_SQUARES = 2500
"""A larger grid goes straight to its kernels, since it is made for many queries."""


class GridResult(Result):
    """A `Result` by `(row, column)`. A notebook draws none, since pictures name squares by x, y."""

    def _repr_html_(self) -> None:
        return None


class Grid:
    """An array for a piece to cross. Every square that it takes or gives is a `(row, column)`.

    Booleans are true where a square is free. Numbers are the costs of landing on each square, with
    `inf` or a mask for a hole. The grid has its own copy of the array, and keeps what it prepares
    from one query to the next.

    >>> grid = Grid([[1, 9, 1], [1, 2, 1]])
    >>> result = grid.route((0, 0), (0, 2))
    >>> result.cost, result.path.tolist()
    (5, [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]])
    """

    def __init__(self, array: ArrayLike, piece: PieceLike = "wazir") -> None:
        self._board = _board_of(array)
        self._piece = piece_for(self._board, piece)
        self._width, self._height = shape(self._board)
        self._free = free_squares(self._board)

    def __repr__(self) -> str:
        return f"<Grid of shape {self._height, self._width} for {self._piece.name}>"

    def __getstate__(self) -> dict[str, object]:
        """A copy, such as one for another process, leaves out what has been prepared."""
        return {name: value for name, value in vars(self).items() if name not in vars(Grid)}

    def route(
        self,
        start: CellLike,
        goal: CellLike | None = None,
        *,
        goals: Iterable[CellLike] | None = None,
        **limits: Unpack[LimitOptions],
    ) -> Result:
        """A cheapest route to `goal`, or to the nearest of `goals`. The limits are `solve`'s.

        The result's `path` is an array of shape `(n, 2)`, which includes both ends.
        """
        check_keywords(Grid.route, limits)
        if (goal is None) == (goals is None):
            raise InputError("route takes either a goal or goals=")
        first = self._cell("start", start)
        checked = Limits(**limits) if limits else _NO_LIMITS
        if goals is not None:
            return self._to_nearest(first, self._goals(goals), checked)
        return self._route(first, self._cell("goal", goal), checked)

    def routes(
        self, pairs: Iterable[Iterable[CellLike]], **limits: Unpack[LimitOptions]
    ) -> Iterator[Result]:
        """The route for each `(start, goal)`, in order. Pairs are read as results are asked for."""
        check_keywords(Grid.routes, limits)
        checked = Limits(**limits)
        if not isinstance(pairs, Iterable):
            raise InputError(f"pairs is {quote(pairs)}, expected an iterable of (start, goal)")
        return (self._route(*self._pair(i, pair), checked) for i, pair in enumerate(pairs))

    def distances(
        self,
        start: CellLike | None = None,
        *,
        goals: Iterable[CellLike] | None = None,
        **limits: Unpack[LimitOptions],
    ) -> NDArray[np.float64]:
        """The cost from `start` to each square, or from each square to the nearest of `goals`.

        It is `inf` where there is no way within `max_cost`. Another limit raises `Stopped`.

        >>> Grid([[1, 9, 1], [1, 2, 1]]).distances(goals=[(0, 1)]).tolist()
        [[9.0, 0.0, 9.0], [10.0, 9.0, 10.0]]
        """
        check_keywords(Grid.distances, limits)
        if (start is None) == (goals is None):
            raise InputError("distances takes either a start or goals=")
        if goals is None:
            sources, side = [self._square(self._cell("start", start))], FORWARD
        else:
            sources, side = self._goals(goals), BACKWARD
        context = Context.under(Limits(**limits))
        with memory_as_a_limit():
            field = distance_field(self._numbered.board, self._piece, sources, context, side)
            if field.reason:
                raise Stopped(field.reason)
            return np.where(field.array < 0, inf, field.array)

    # What is kept from one query to the next

    @cached_property
    def _numbered(self) -> NumberedGrid:
        return grid_of(self._board, self._piece)

    @cached_property
    def _session(self) -> Session:
        is_large = self._width * self._height > _MOST_PLAIN_SQUARES
        return Session(tier="compiled" if is_large else None)

    @cached_property
    def _rules(self) -> ArrayRules:
        return array_rules(self._numbered.board, self._piece)

    # Routes

    def _route(self, start: Cell, goal: Cell, limits: Limits) -> Result:
        """Setting up a solve takes longer than many a route, so a router has the first try."""
        began = perf_counter()
        router = self._numbered.router
        if router and (found := router.quick_route(start, goal, limits)):
            return self._replayed(found, start, goal, began)
        session = self._session.with_limits(**vars(limits))
        result = session.solve(self._journey(self._square(start), self._square(goal)))
        keys = {field.name: getattr(result, field.name) for field in fields(result)}
        if result.best:
            best = keys["best"] = self._in_cells(result.best)
            keys |= {"path": best.path, "moves": best.moves} if result else {}
        return GridResult(**keys)

    def _replayed(self, found: QuickRoute, start: Cell, goal: Cell, began: float) -> Result:
        cells = found.cells
        units = self._numbered.units
        ends = tuple(cells[0].tolist()), tuple(cells[-1].tolist())
        if ends != (start, goal) or self._rules.total(cells, units) != found.total:
            raise RuntimeError("a solution broke the rules when it was replayed")
        best = self._solution(units.cost(found.total), cells)
        return GridResult(
            status=Status.SOLVED,
            cost=best.cost,
            lower_bound=best.cost,
            path=best.path,
            moves=best.moves,
            best=best,
            algorithm="astar",
            heuristic="open-board",
            compiled=True,
            expanded=found.expanded,
            generated=found.generated,
            peak_stored=found.peak_stored,
            seconds=perf_counter() - began,
        )

    def _to_nearest(self, start: Cell, goals: list[Square], limits: Limits) -> Result:
        context = Context.under(limits)
        compiled = field_is_compiled(self._numbered)
        path = None
        with context.budget.until_limit() as limit:
            path = path_to_nearest(self._numbered, self._square(start), goals, context)
        result: partial[GridResult] = partial(
            GridResult,
            algorithm="table",
            compiled=compiled,
            expanded=context.counters.expanded,
            generated=context.counters.generated,
            peak_stored=context.counters.peak_stored,
            seconds=context.budget.clock.seconds,
        )
        bound = context.bounds.lower
        if path:
            best = self._in_cells(JourneyFamily(self._journey(path[0], path[-1])).replay(path))
            solution = {"cost": best.cost, "path": best.path, "moves": best.moves}
            return result(status=Status.SOLVED, lower_bound=best.cost, best=best, **solution)
        if bound == inf:
            return result(status=Status.UNSOLVABLE, proof="exhausted")
        if limit.reason:
            return result(status=Status.STOPPED, lower_bound=bound, reason=limit.reason)
        return result(status=Status.TOO_FAR, lower_bound=bound)

    def _journey(self, start: Square, goal: Square) -> Journey:
        return Journey(start, goal, board=self._numbered.board, piece=self._piece.name)

    def _in_cells(self, solution: Solution[Square]) -> Solution:
        xs, ys = np.fromiter(chain.from_iterable(solution.path), np.int64).reshape(-1, 2).T
        return self._solution(solution.cost, np.column_stack([self._height - 1 - ys, xs]))

    def _solution(self, cost: float, cells: Any) -> Solution:
        return Solution(cost, cells, JourneyMoves(self._piece.name, Mapped(_as_cell, cells)))

    # Ends as users give them

    def _pair(self, number: int, pair: Iterable[CellLike]) -> tuple[Cell, Cell]:
        try:
            start, goal = pair
        except (TypeError, ValueError):
            raise InputError(f"pairs[{number}] is {quote(pair)}, expected (start, goal)") from None
        try:
            return self._cell("start", start), self._cell("goal", goal)
        except InputError as error:
            raise InputError(f"pairs[{number}]: {error}") from None

    def _goals(self, goals: Iterable[CellLike]) -> list[Square]:
        if isinstance(goals, np.ndarray) and goals.dtype.kind == "b":
            raise InputError("goals is a mask, expected its squares, as np.argwhere gives them")
        if isinstance(goals, tuple) and [np.ndarray] * 2 == list(map(type, goals)):
            found = "goals is a pair of arrays, as np.where gives for the rows and the columns"
            raise InputError(f"{found}; give np.argwhere's squares, or a list of (row, column)")
        given = goals.tolist() if isinstance(goals, np.ndarray) else goals
        if not isinstance(given, Iterable):
            raise InputError(f"goals is {quote(goals)}, expected a list of (row, column)")
        squares = [self._square(self._cell(f"goals[{i}]", goal)) for i, goal in enumerate(given)]
        if not squares:
            raise InputError("goals is empty, expected at least one (row, column)")
        return squares

    def _cell(self, role: str, given: Any) -> Cell:
        try:
            row, column = map(index, given)
        except (TypeError, ValueError):
            expected = "expected (row, column) as two integers"
            raise InputError(f"{role} is {quote(given)}, {expected}") from None
        if not (0 <= row < self._height and 0 <= column < self._width):
            found = f"{role} ({quote(row)}, {quote(column)}) is off the array"
            raise InputError(f"{found}, whose (rows, columns) are {self._height, self._width}")
        if self._free and not self._free[row * self._width + column]:
            raise InputError(f"{role} {row, column} is a hole; squares are (row, column)")
        return row, column

    def _square(self, cell: Cell) -> Square:
        return cell[1], self._height - 1 - cell[0]


def _as_cell(row_and_column: NDArray[np.int64]) -> Cell:
    row, column = row_and_column.tolist()
    return row, column


def _board_of(array: ArrayLike) -> Board:
    try:
        table = np.asanyarray(array)
    except ValueError:
        raise InputError("the array's rows differ in length") from None
    if table.ndim != 2 or table.size == 0 or table.dtype.kind not in "biufO":
        found = (
            f"has {table.dtype} in the shape {table.shape}" if table.ndim else f"is {quote(array)}"
        )
        raise InputError(f"the array {found}, expected rows and columns of booleans or of costs")
    if table.dtype.kind == "b":
        return Board.from_mask(array)
    try:
        return Board.from_costs(array)
    except InputError as error:
        if not (table == 0).any():
            raise
        remedy = "for a map without costs, pass booleans that are true where a square is free"
        raise InputError(f"{error}; {remedy}") from None
