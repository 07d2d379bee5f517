"""Random drawn rules, sliders and barriers, and a brute force that reads the rules as text."""

from collections import deque
from functools import cache
from itertools import pairwise, product
from math import inf
from random import Random
from typing import NamedTuple

from leaper import InputError, Puzzle

WIDTH, HEIGHT = 3, 3
DIRECTIONS = [(1, 0), (-1, 0), (0, 1), (0, -1)]
KINDS = ["pictures", "permutations", "mixed", "sliders", "lone mover", "movers", "one-way mover"]


class Game(NamedTuple):
    """`moves` has a picture as its two rows and whether it is turned, or a permutation's list."""

    start: tuple
    moves: tuple = ()
    pieces: tuple = ()
    barriers: frozenset = frozenset()
    counted: tuple = ()
    goal: tuple = ()

    def puzzle(self):
        def name(square):
            return f"{'abcdefghi'[square % WIDTH]}{HEIGHT - square // WIDTH}"

        def written(move):
            if isinstance(move[0], int):
                return list(move)
            return {"rule": f"{move[0]} -> {move[1]}", "turned": move[2]}

        return Puzzle(
            self.start,
            self.goal,
            shape=(WIDTH, HEIGHT),
            empty=".",
            piece="none",
            pieces=dict(self.pieces),
            moves={label: written(move) for label, move in self.moves} or None,
            barriers=" ".join(f"{name(a)}|{name(b)}" for a, b in sorted(self.barriers)) or None,
            metric=list(self.counted) or "moves",
        )


def ray(game, square, direction):
    """The squares from this one on, up to the edge, a hole or a barrier."""
    line = [square]
    while True:
        x, y = line[-1] % WIDTH + direction[0], line[-1] // WIDTH + direction[1]
        ahead = y * WIDTH + x
        if not (0 <= x < WIDTH and 0 <= y < HEIGHT) or game.start[ahead] == "#":
            return line
        if tuple(sorted((line[-1], ahead))) in game.barriers:
            return line
        line.append(ahead)


def changed(board, cells):
    return tuple(cells.get(square, cell) for square, cell in enumerate(board))


@cache
def successors(game, board):
    """Each position that one move leads to, with that move's cost."""
    floor = [square for square, cell in enumerate(board) if cell != "#"]
    found = set()
    for square, direction in product(floor, DIRECTIONS):
        line = ray(game, square, direction)
        piece = dict(game.pieces).get(board[square])
        room = next((i for i, s in enumerate(line[1:]) if board[s] != "."), len(line) - 1)
        stops = {"slider": line[room:][:1], "wazir": line[1:2], "rook": line[1 : room + 1]}
        for stop in stops[piece] if piece and room else ():
            child = changed(board, {square: ".", stop: board[square]})
            found.add((child, int(not game.counted)))
        for name, move in game.moves:
            cost = int(not game.counted or name in game.counted)
            if isinstance(move[0], int):
                cells = {s: board[floor[source]] for s, source in zip(floor, move, strict=True)}
                found.add((changed(board, cells), cost))
                continue
            held = "".join(board[s] for s in line[: len(move[0])])
            if held == move[0] and (move[2] or direction == (1, 0)):
                found.add((changed(board, dict(zip(line, move[1], strict=False))), cost))
    return found


@cache
def costs_from(game, start, most=inf):
    """The cost of each board that can be reached. It stops once there are more than `most`."""
    costs = {}
    queue = deque([(start, 0)])
    while queue and len(costs) <= most:
        board, cost = queue.popleft()
        if board not in costs:
            costs[board] = cost
            for child, step in sorted(successors(game, board)):
                (queue.append if step else queue.appendleft)((child, cost + step))
    return costs


def fits(board, goal):
    return all(wanted in ("?", cell) for cell, wanted in zip(board, goal, strict=True))


def cost_of(game, start):
    reached = costs_from(game._replace(goal=()), start).items()
    return min((cost for board, cost in reached if fits(board, game.goal)), default=None)


def random_picture(random):
    before = random.choices("aab..", k=random.choice([1, 2, 2, 3, 3]))
    after = random.sample(before, len(before))
    if random.random() < 0.3:
        after[random.randrange(len(after))] = random.choice("ab.")
    return "".join(before), "".join(after), random.random() < 0.7


def random_permutation(random, size):
    sources = list(range(size))
    cycle = random.sample(sources, random.randint(2, 5))
    for source, target in pairwise([*cycle, cycle[0]]):
        sources[target] = source
    return tuple(sources)


def random_rules(kind, random):
    holes = random.choice([0, 1, 1, 2])
    size = WIDTH * HEIGHT - holes
    labels = random.choice(["aab", "abb", "abcd"])
    moves, pieces, counted = {}, {}, ()
    if kind in ("pictures", "mixed"):
        moves = {f"p{i}": random_picture(random) for i in range(random.randint(2, 3))}
        pieces = random.choice([{}, {"b": "wazir"}, {"a": "slider"}])
    if kind in ("permutations", "mixed"):
        moves |= {f"q{i}": random_permutation(random, size) for i in range(random.randint(1, 3))}
        labels = random.choice([labels, "ab".ljust(size, "c")])
    if kind == "sliders":
        pieces = {label: random.choice(["slider", "slider", "wazir", "rook"]) for label in labels}
    if kind.endswith(("mover", "movers")):
        labels = random.choice(["b", "bb", "ab"]) + ("@@" if kind == "movers" else "@")
        rules = [("@b.", ".@b"), ("b@.", ".b@"), ("@b", "b@"), ("@a", ".@"), ("@a.", ".@a")]
        rules = random.sample([*rules, ("b.", ".b")], 3)
        moves = {f"p{i}": (*rule, True) for i, rule in enumerate(rules)}
        if random.random() < 0.2:
            moves["q"] = random_permutation(random, size)
        counted = tuple(moves)
        if kind == "one-way mover":
            moves["right"] = ("@.", ".@", False)
            pieces = random.choice([{}, {"@": "slider"}])
        elif random.random() < 0.5:
            moves["step"] = ("@.", ".@", True)
        else:
            pieces = {"@": "wazir"}
    start = random.sample([*labels.ljust(size, "."), *"#" * holes], WIDTH * HEIGHT)
    pairs = [(s, s + 1) for s in range(len(start)) if (s + 1) % WIDTH]
    pairs += [(s, s + WIDTH) for s in range(len(start) - WIDTH)]
    barriers = frozenset(random.sample(pairs, random.choice([0, 1, 2])))
    return Game(tuple(start), tuple(moves.items()), tuple(pieces.items()), barriers, counted)


@cache
def game_of(kind, seed):
    """Rules with a goal that is far, or open, or arbitrary and so perhaps out of reach."""
    random = Random(f"{kind} {seed}")
    while True:
        game = random_rules(kind, random)
        costs = costs_from(game, game.start, most=1000)
        goal = [*max(costs, key=costs.get)]
        floor = [square for square, cell in enumerate(goal) if cell != "#"]
        if seed % 3 == 2:
            a, b = random.sample(floor, 2)
            goal[a], goal[b] = goal[b], goal[a]
        hidden = random.sample(floor, 4) if seed % 3 == 1 else []
        hidden += [square for square in floor if game.counted and goal[square] in ".@"]
        game = game._replace(goal=changed(goal, dict.fromkeys(hidden, "?")))
        if len(costs) <= 1000 and cost_of(game, game.start) not in (0, 1):
            try:
                game.puzzle()
                return game
            except InputError:  # A picture changes nothing or fits nowhere, say.
                continue
