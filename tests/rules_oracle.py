"""A brute force for every puzzle rule, which shares no code with Leaper, and random cases for it.

A case is the arguments of `Puzzle`. A board is a string of cells, row by row from the top left.
"""

from collections import Counter
from functools import cache
from itertools import permutations
from typing import NamedTuple

from oracle import breadth_first, steps

RIDERS = {"rook": "wazir", "bishop": "ferz", "queen": "king", "nightrider": "knight"}
CHESSMEN = {"k": "king", "q": "queen", "r": "rook", "b": "bishop", "n": "knight"}
PIECES = ["knight", "wazir", "king", "horse", "horse", *RIDERS, "rook+dabbaba", "horse+ferz"]

steps = cache(steps)


def sees(piece, board, width, square):
    """The squares on which the piece could land or capture."""
    height, found = len(board) // width, set()

    def cell(x, y):
        return board[y * width + x] if 0 <= x < width and 0 <= y < height else "#"

    for part in piece.split("+"):
        for dx, dy in steps(RIDERS.get(part, "knight" if part == "horse" else part)):
            y, x = divmod(square, width)
            leg = (x + dx // 2, y) if abs(dx) == 2 else (x, y + dy // 2)
            if part == "horse" and cell(*leg) != ".":
                continue
            while cell(x := x + dx, y := y + dy) != "#":
                found.add(y * width + x)
                if part not in RIDERS or cell(x, y) != ".":
                    break
    return found


class Case(NamedTuple):
    start: str
    goal: str
    width: int
    rules: dict

    def text(self, board):
        return "/".join(board[i : i + self.width] for i in range(0, len(board), self.width))

    def piece(self, label):
        piece = self.rules.get("pieces", {}).get(label, self.rules.get("piece", "knight"))
        return CHESSMEN[label.lower()] if piece == "chess" else piece

    def is_legal(self, board):
        if not self.rules.get("no_attack"):
            return True
        side = str.isupper if self.rules.get("piece") == "chess" else str
        return all(
            board[other] == "." or side(board[other]) == side(label)
            for square, label in enumerate(board)
            if label not in ".#"
            for other in sees(self.piece(label), board, self.width, square)
        )

    def fits(self, board):
        return all(want in ("?", cell) for cell, want in zip(board, self.goal, strict=True))

    def hops(self, place):
        board, square = place
        for target in sees(self.piece(board[square]), board, self.width, square):
            cells = list(board)
            cells[square], cells[target] = ".", board[square]
            if board[target] == "." and self.is_legal("".join(cells)):
                yield "".join(cells), target

    def children(self, state):
        (board, turn), turns = state, self.rules.get("turns") or [None]
        found = set()
        for square, label in enumerate(board):
            if label not in ".#" and turns[turn] in (None, label):
                plays = self.rules.get("metric") == "plays"
                ends = (
                    breadth_first([(board, square)], self.hops)
                    if plays
                    else self.hops((board, square))
                )
                found |= {(after, (turn + 1) % len(turns)) for after, _ in ends if after != board}
        return found

    def solved(self):
        """The cost and the number of optimal solutions; `None` and 0 if there is none."""
        ways, seen, cost = Counter([(self.start, 0)]), set(), 0
        while ways:
            if total := sum(count for (board, _), count in ways.items() if self.fits(board)):
                return cost, total
            seen |= set(ways)
            layer, ways, cost = ways, Counter(), cost + 1
            for state, count in layer.items():
                ways.update(dict.fromkeys(self.children(state) - seen, count))
        return None, 0

    def distances(self):
        """The distance to the goal of every solvable board, with the first to move."""
        boards = {refill(self.start, cells) for cells in set(permutations(movable(self.start)))}
        turns = range(len(self.rules.get("turns") or [None]))
        parents = {(b, turn): [] for b in boards if self.is_legal(b) for turn in turns}
        for state in parents:
            for child in self.children(state):
                parents[child].append(state)
        found = breadth_first(
            [state for state in parents if self.fits(state[0])], parents.__getitem__
        )
        return {board: distance for (board, turn), distance in found.items() if turn == 0}


def movable(board):
    return [cell for cell in board if cell != "#"]


def refill(board, cells):
    cells = iter(cells)
    return "".join(cell if cell == "#" else next(cells) for cell in board)


def random_case(random, shapes=((3, 3), (3, 3), (4, 2), (3, 2), (4, 3), (5, 1))):
    """A legal start, and a goal that is usually a walk away from it."""
    while True:
        width, height = random.choice(shapes)
        chess = random.random() < 0.2
        labels = random.choices("NnRbKq" if chess else "AABC", k=random.randint(1, 4))
        cells = [*labels, *"#" * random.choice([0, 0, 1]), *"." * 12][: width * height]
        random.shuffle(cells)
        rules = {
            "piece": "chess" if chess else random.choice(PIECES),
            "pieces": {k: random.choice(PIECES) for k in labels if random.random() < 0.2},
            "metric": random.choice(["moves", "moves", "plays"]),
            "no_attack": random.random() < 0.4,
            "turns": random.choices(labels, k=random.randint(1, 3)) * (random.random() < 0.3)
            or None,
        }
        case = Case("".join(cells), "", width, rules)
        if "." not in cells or not case.is_legal(case.start):
            continue
        state = case.start, 0
        for _ in range(12):
            state = random.choice(sorted(case.children(state)) or [state])
        shuffled = refill(case.start, random.sample(movable(cells), len(movable(cells))))
        goal = shuffled if random.random() < 0.3 else state[0]
        hidden = random.choice([0, 0, 0.3, 0.7])
        goal = "".join("?" if cell != "#" and random.random() < hidden else cell for cell in goal)
        if case.is_legal(goal.replace("?", ".")) or "?" in goal:
            return case._replace(goal=goal)


def random_journey(random, most=7):
    """A case with one piece."""
    width, height = random.randint(2, most), random.randint(2, most)
    cells = random.choices(".#", [1, random.choice([0, 0.15, 0.4])], k=width * height)
    a, b = random.sample(range(len(cells)), 2)
    cells[a] = cells[b] = "."
    start, goal = ("".join([*cells[:square], "A", *cells[square + 1 :]]) for square in (a, b))
    return Case(start, goal, width, {"piece": random.choice(PIECES[3:])})
