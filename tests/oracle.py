"""Brute forces that share no code with Leaper, and seeded random problems to try them on."""

from collections import deque
from math import inf

from leaper import Board, Journey, Puzzle

LEAPS = {"knight": "1,2", "wazir": "0,1", "ferz": "1,1", "camel": "1,3", "zebra": "2,3"}
LEAPS |= {"king": "0,1+1,1", "dabbaba": "0,2", "alfil": "2,2", "giraffe": "1,4"}


def steps(piece):
    leaps = [map(int, leap.split(",")) for leap in LEAPS.get(piece, piece).split("+")]
    turned = [pair for a, b in leaps for pair in ((a, b), (b, a))]
    return {(s * a, t * b) for a, b in turned for s in (1, -1) for t in (1, -1)}


def breadth_first(roots, neighbors):
    """The distance of every reachable state."""
    found, queue = dict.fromkeys(roots, 0), deque(roots)
    while queue:
        state = queue.popleft()
        for child in neighbors(state):
            if child not in found:
                found[child] = found[state] + 1
                queue.append(child)
    return found


def square_distances(start, width, height, piece="knight", holes=()):
    moves, holes = steps(piece), set(holes)

    def neighbors(square):
        ends = ((square[0] + dx, square[1] + dy) for dx, dy in moves)
        return [
            (x, y) for x, y in ends if 0 <= x < width and 0 <= y < height and (x, y) not in holes
        ]

    return breadth_first([start], neighbors)


def journey_cost(journey):
    board = journey.board
    found = square_distances(journey.start, board.width, board.height, journey.piece, board.holes)
    return found.get(journey.goal)


def puzzle_distances(puzzle):
    """The distance to the goal of every solvable board, with the first to move."""
    width, turns, moves = puzzle.board.width, puzzle.turns or (None,), steps(puzzle.piece)
    squares = range(len(puzzle.goal))
    arcs = [
        (a, b)
        for a in squares
        for b in squares
        if (a % width - b % width, a // width - b // width) in moves
    ]

    def predecessors(state):
        board, turn = state[0], (state[1] - 1) % len(turns)
        for a, b in arcs:
            if board[b] == "." and board[a] not in ".#" and turns[turn] in (None, board[a]):
                cells = list(board)
                cells[a], cells[b] = cells[b], cells[a]
                yield tuple(cells), turn

    found = breadth_first([(puzzle.goal, turn) for turn in range(len(turns))], predecessors)
    return {board: distance for (board, turn), distance in found.items() if turn == 0}


def graph_costs(graph, start):
    """Bellman and Ford's costs from `start`, for `graph[state] = [(child, cost), ...]`."""
    costs = {start: 0}
    for _ in graph:
        for state, edges in graph.items():
            for child, cost in edges:
                if costs.get(state, inf) + cost < costs.get(child, inf):
                    costs[child] = costs[state] + cost
    return costs


def random_journey(random, most=9):
    width, height = random.randint(1, most), random.randint(1, most)
    squares = [(x, y) for x in range(width) for y in range(height)]
    start, goal = random.choice(squares), random.choice(squares)
    density = random.choice([0, 0.1, 0.3])
    holes = [s for s in squares if s not in (start, goal) and random.random() < density]
    piece = random.choice([*LEAPS, "knight", "knight", "1,2+1,3", "0,2+1,1"])
    return Journey(start, goal, board=Board(width, height, holes), piece=piece)


def random_puzzle(random, turns=True):
    width, height = random.choice([(2, 2), (3, 2), (4, 2), (3, 3), (3, 3), (4, 3), (1, 4)])
    size = width * height
    holes = random.choice([0, 0, 1, 2]) if size > 4 else 0
    pieces = random.randint(1, min(size - holes - 1, 4 if size > 9 else 8))
    labels = random.choices("ABCDE"[: random.randint(1, 5 if size < 9 else 3)], k=pieces)
    goal = labels + ["#"] * holes + ["."] * (size - holes - pieces)
    random.shuffle(goal)
    movable = [cell for cell in goal if cell != "#"]
    random.shuffle(movable)
    start = [cell if cell == "#" else movable.pop() for cell in goal]
    rotation = (
        random.choices(labels, k=random.randint(1, 3)) if turns and random.random() < 0.3 else None
    )
    start, goal = (
        "/".join("".join(b[i : i + width]) for i in range(0, size, width)) for b in (start, goal)
    )
    return Puzzle(
        start, goal, piece=random.choice(["knight", "wazir", "king", "1,2+0,1"]), turns=rotation
    )


def one_line(cells, width):
    """A board as a line of a batch, with spaces only if a label is longer than a letter."""
    gap = " " if max(map(len, cells)) > 1 else ""
    return "/".join(gap.join(cells[i : i + width]) for i in range(0, len(cells), width))
