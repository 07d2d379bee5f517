"""The table of straight jumps, and A* from one jump point to the next."""

from typing import NamedTuple

from leaper.jit.bits import Array, i64, u
from leaper.jit.decorators import inlined, kernel
from leaper.jit.interface import BOUND, EXHAUSTED, FOUND, FULL, NEVER, PAUSED

RIGHT, DOWN, LEFT, UP, _EVERY_WAY = range(5)

# The columns of a node. BELOW is the next node in its bucket.
NODE_COLUMNS = 5
_SQUARE, _G, _DIRECTION, _PARENT, _BELOW = range(NODE_COLUMNS)

# The places in a search's `tally`. The first four are what it has to report.
TALLY_LENGTH = 8
EXPANDED, NODES, LEAST_F, PATH_LENGTH, _KEY, _LAST_KEY, _GOAL_ROW, _GOAL_COLUMN = range(8)

GO_ON = -1
"""In place of a start, for a search that has begun."""


class JumpMap(NamedTuple):
    """A board with a ring of holes round it, whose squares are numbered row by row.

    `jumps[direction, square]` is the number of steps to the next jump point or, where a hole comes
    first, minus the steps that there is room for. For the jumps to the left and right, squares are
    numbered column by column. A wazir has none of those, and its `diagonal` is two straight steps.
    A bucket of the frontier holds the nodes whose f agrees in all but the lowest `bucket_bits`.
    """

    free: Array
    jumps: Array
    stride: int
    rows: int
    is_octile: int
    straight: int
    diagonal: int
    bucket_bits: int


class JumpSearch(NamedTuple):
    """The memory of a search, which serves one journey after another.

    `least_g` is `NEVER` at a square that no node has. Nodes are numbered from 1, and `buckets` is a
    ring that has the newest node of each bucket, or 0. `path` takes each `(row, column)`.
    """

    least_g: Array
    nodes: Array
    buckets: Array
    tally: Array
    path: Array


@inlined
def _step(direction: int) -> tuple[int, int]:
    """The change of row and of column."""
    sign = 1 - (direction & 2)
    return sign * (direction & 1), sign * (~direction & 1)


@kernel
def fill_jumps(free: Array, wall_ends: Array, jumps: Array, step: int) -> None:
    """Work out the jumps down (`step` is 1) or up (-1), each row's from those of the next along.

    `wall_ends` is true where a step that way leads to a square with an opening beside it.
    """
    rows, columns = free.shape
    for done in range(1, rows - 1):
        row = rows - 1 - done if step > 0 else done
        ahead, stops, onward, lengths = (
            free[row + step],
            wall_ends[row],
            jumps[row + step],
            jumps[row],
        )
        for column in range(columns):
            rest = onward[column] + (1 if onward[column] > 0 else -1)
            lengths[column] = ahead[column] * (1 if stops[column] else rest)


@inlined
def _estimate(board: JumpMap, search: JumpSearch, row: int, column: int) -> int:
    """The cost to the goal if nothing is in the way."""
    rows: int = abs(search.tally[_GOAL_ROW] - row)
    columns: int = abs(search.tally[_GOAL_COLUMN] - column)
    return abs(rows - columns) * board.straight + min(rows, columns) * board.diagonal


@inlined
def _add(
    board: JumpMap, search: JumpSearch, parent: int, row: int, column: int, g: int, direction: int
) -> None:
    """Put a node on the frontier, unless its square has been reached as cheaply."""
    square = row * board.stride + column
    if g >= search.least_g[u(square)]:
        return
    search.least_g[u(square)] = g
    tally, nodes = search.tally, search.nodes
    key = (g + _estimate(board, search, row, column)) >> board.bucket_bits
    bucket = u(key & (len(search.buckets) - 1))
    tally[_LAST_KEY] = max(tally[_LAST_KEY], key)
    tally[NODES] += 1
    node = u(tally[NODES])
    nodes[node, _SQUARE] = square
    nodes[node, _G] = g
    nodes[node, _DIRECTION] = direction
    nodes[node, _PARENT] = parent
    nodes[node, _BELOW] = search.buckets[bucket]
    search.buckets[bucket] = node


@inlined
def _jump(
    board: JumpMap, search: JumpSearch, parent: int, row: int, column: int, g: int, direction: int
) -> None:
    """Add the goal or the jump point that lies straight ahead, if no hole comes first."""
    down, across = _step(direction)
    place = row * board.stride + column if down else column * board.rows + row
    length = i64(board.jumps[u(direction), u(place)])
    rows, columns = search.tally[_GOAL_ROW] - row, search.tally[_GOAL_COLUMN] - column
    along, aside = (rows * down, columns) if down else (columns * across, rows)
    if aside == 0 and 0 <= along <= abs(length):
        length = along
    elif length <= 0:
        return
    g += length * board.straight
    _add(board, search, parent, row + length * down, column + length * across, g, direction)


@inlined
def _sweep(
    board: JumpMap, search: JumpSearch, parent: int, row: int, column: int, down: int, across: int
) -> None:
    """Go diagonally, or sideways if `down` is 0, and jump from each square on the way."""
    free, stride = board.free, board.stride
    g = search.nodes[u(parent), _G]
    square = row * stride + column
    step = down * stride + across
    while free[u(square + step)] & free[u(square + across)] & free[u(square + step - across)]:
        square += step
        row += down
        column += across
        if down:
            g += board.diagonal
            _jump(board, search, parent, row, column, g, DOWN if down > 0 else UP)
            _jump(board, search, parent, row, column, g, RIGHT if across > 0 else LEFT)
        else:
            g += board.straight
            _jump(board, search, parent, row, column, g, DOWN)
            _jump(board, search, parent, row, column, g, UP)


@inlined
def _expand(board: JumpMap, search: JumpSearch, node: int, row: int, column: int) -> None:
    """Jump on, and turn round each wall that has just ended. The start turns every way."""
    square, g = search.nodes[u(node), _SQUARE], search.nodes[u(node), _G]
    first = last = search.nodes[u(node), _DIRECTION]
    is_start = first == _EVERY_WAY
    if is_start:
        first, last = DOWN, UP
    for direction in range(first, last + 1, 2):
        down, across = _step(direction)
        behind = square - down * board.stride - across
        _jump(board, search, node, row, column, g, direction)
        for side in (direction ^ 1, direction ^ 3):
            side_down, side_across = _step(side)
            offset = side_down * board.stride + side_across
            if is_start:  # A wazir's sweeps are the same for both directions.
                turns = direction == DOWN or board.is_octile != 0
            else:
                turns = board.free[u(square + offset)] > board.free[u(behind + offset)]
            if not turns:
                continue
            if board.is_octile:
                _jump(board, search, node, row, column, g, side)
            sweep_down = (down + side_down) * board.is_octile
            _sweep(board, search, node, row, column, sweep_down, across + side_across)


@inlined
def _begin(board: JumpMap, search: JumpSearch, start: int, goal: int) -> None:
    """Clear what the last journey left, which is far less than the board, and add the start."""
    tally = search.tally
    for node in range(1, tally[NODES] + 1):
        search.least_g[u(search.nodes[u(node), _SQUARE])] = NEVER
    for key in range(tally[_KEY], tally[_LAST_KEY] + 1):
        search.buckets[u(key & (len(search.buckets) - 1))] = 0
    tally[EXPANDED] = tally[NODES] = tally[PATH_LENGTH] = tally[_LAST_KEY] = 0
    tally[_GOAL_ROW], tally[_GOAL_COLUMN] = goal // board.stride, goal % board.stride
    _add(
        board, search, i64(0), start // board.stride, start % board.stride, i64(0), i64(_EVERY_WAY)
    )
    tally[_KEY] = tally[_LAST_KEY]


@inlined
def _write_path(board: JumpMap, search: JumpSearch, goal: int) -> int:
    """Write the path at the end of `path`, as far back as it fits. Returns its length."""
    nodes, path = search.nodes, search.path
    node = search.tally[NODES]
    while nodes[u(node), _SQUARE] != goal:
        node -= 1
    row, column = search.tally[_GOAL_ROW], search.tally[_GOAL_COLUMN]
    first = len(path) - 1
    path[first, 0], path[first, 1] = row - 1, column - 1
    while nodes[u(node), _PARENT]:
        node = nodes[u(node), _PARENT]
        from_row = nodes[u(node), _SQUARE] // board.stride
        from_column = nodes[u(node), _SQUARE] - from_row * board.stride
        rows, columns = abs(row - from_row), abs(column - from_column)
        down, across = (1 if row > from_row else -1), (1 if column > from_column else -1)
        waits = 0 if board.is_octile else columns  # A wazir makes all its sideways steps first.
        steps = max(columns, waits + rows)
        first -= steps
        for done in range(steps if first >= 0 else 0):
            path[u(first + done), 0] = from_row - 1 + down * max(0, min(done - waits, rows))
            path[u(first + done), 1] = from_column - 1 + across * min(done, columns)
        row, column = from_row, from_column
    return len(path) - first


@kernel
def advance(
    board: JumpMap, search: JumpSearch, start: int, goal: int, limit: int, quota: int
) -> int:
    """Expand up to `quota` nodes. No path costs less than `tally[LEAST_F]`, which FOUND one costs.

    BOUND means that this is past `limit`, and FULL that `nodes` or `path` must grow. Nodes leave a
    bucket in no order of f, so a square may be reached again more cheaply, and gets another node.
    """
    if start != GO_ON:
        _begin(board, search, start, goal)
    tally, nodes = search.tally, search.nodes
    most_nodes = len(nodes) - most_successors(board)
    stop = tally[EXPANDED] + quota
    key = tally[_KEY]
    while True:
        best = search.least_g[u(goal)]
        least_f = min(best, key << board.bucket_bits if key <= tally[_LAST_KEY] else NEVER)
        if least_f == best or least_f > limit:
            outcome = EXHAUSTED if least_f == NEVER else BOUND if least_f > limit else FOUND
            break
        bucket = u(key & (len(search.buckets) - 1))
        node = i64(search.buckets[bucket])
        if not node:
            key += 1
            continue
        if tally[EXPANDED] == stop or tally[NODES] >= most_nodes:
            outcome = PAUSED if tally[EXPANDED] == stop else FULL
            break
        search.buckets[bucket] = nodes[u(node), _BELOW]
        square, g = nodes[u(node), _SQUARE], nodes[u(node), _G]
        row = i64(u(square) // u(board.stride))
        column = square - row * board.stride
        if g == search.least_g[u(square)] and g + _estimate(board, search, row, column) < best:
            tally[EXPANDED] += 1
            _expand(board, search, node, row, column)
    tally[_KEY], tally[LEAST_F] = key, least_f
    if outcome == FOUND:
        tally[PATH_LENGTH] = _write_path(board, search, goal)
    return FULL if tally[PATH_LENGTH] > len(search.path) else outcome


@inlined
def most_successors(board: JumpMap) -> int:
    """No expansion adds more nodes: four sweeps, with two jumps from each of their squares."""
    return 8 * board.stride + 16
