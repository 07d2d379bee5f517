"""Kinds of move that no rule has, given only as rewrites, against a brute force.

A new kind of move needs a function that lists its rewrites and its check in replay. These tests
supply those two, and nothing else in the package knows of the moves.
"""

from collections import Counter
from contextlib import contextmanager
from functools import cache
from itertools import pairwise, permutations, product
from random import Random
from unittest.mock import patch

import pytest

from leaper import Puzzle, census, count_solutions
from leaper.model.puzzle import altered
from leaper.puzzle.layout import layout_of
from leaper.puzzle.movement import rewrites_of
from leaper.puzzle.rewrites import Rewrite, RewriteTable, Section

from engine import ALGORITHMS, INFORMED, TIERS, applies, heuristics_of, solver

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

WIDTH, HEIGHT = 4, 2
SIZE = WIDTH * HEIGHT
DIRECTIONS = [(1, 0), (-1, 0), (0, 1), (0, -1)]
STEPS = {"a. .a", "b. .b"}

# Each game has its rules, the pieces at the start, and the turns. A rule says what some squares in
# a line hold before and after, and `*` is any piece.
GAMES = {
    "capture": (["a. .a", "ab .a"], "abb", None),
    "push": (["a. .a", "ab. .ab"], "abb", None),
    "step and push": (["a. .a", "b. .b", "ab. .ab"], "abb", None),
    "jump": (["aa. ..a"], "aaaaa", None),
    "slide until stopped": (["a.* .a*", "b. .b"], "abb", None),
    "appear and vanish": (["a. .a", "a. ab", "ab a."], "ab", None),
    "from nothing": ([".. b.", "ab .a"], "ab", None),
    "swap": (["ab ba", "a. .a"], "aabbb", None),
    "change": (["a. .b", "b. .a"], "aab", None),
    "capture in turns": (["a. .a", "b. .b", "ab .a"], "abb", ("a", "b")),
}


@cache
def lines(length):
    found = []
    for x, y, (dx, dy) in product(range(WIDTH), range(HEIGHT), DIRECTIONS):
        line = [(x + i * dx, y + i * dy) for i in range(length)]
        if all(0 <= u < WIDTH and 0 <= v < HEIGHT for u, v in line):
            found.append([v * WIDTH + u for u, v in line])
    return found


def rewrites_for(rules, codes):
    for before, after in map(str.split, rules):
        exact = len(before.rstrip("*"))
        sides = [tuple(codes[cell] for cell in side[:exact]) for side in (before, after)]
        for line in lines(len(before)):
            yield Rewrite(tuple(line[:exact]), *sides, occupied=tuple(line[exact:]))


@cache
def successors(game, state):
    """The brute force: it reads the rules as text, and shares nothing with the rewrites."""
    rules, _, turns = GAMES[game]
    board, turn = state
    found = set()
    for before, after in map(str.split, rules):
        if turns and before[0] != turns[turn]:
            continue
        for line in lines(len(before)):
            held = zip((board[square] for square in line), before, strict=True)
            if all(cell != "." if wanted == "*" else cell == wanted for cell, wanted in held):
                new = {s: cell for s, cell in zip(line, after, strict=True) if cell != "*"}
                child = tuple(new.get(square, cell) for square, cell in enumerate(board))
                found.add((child, (turn + 1) % len(turns or "-")))
    return found


def layers_from(game, board):
    """The states at each distance, with the number of shortest ways to each."""
    layer, seen = Counter({(board, 0): 1}), set()
    while layer:
        yield layer
        seen.update(layer)
        following = Counter()
        for state, ways in layer.items():
            following.update(dict.fromkeys(successors(game, state) - seen, ways))
        layer = following


def fits(board, goal):
    return all(wanted in ("?", cell) for cell, wanted in zip(board, goal, strict=True))


@cache
def solved(game, start, goal):
    """The cost and the number of shortest solutions."""
    for cost, layer in enumerate(layers_from(game, start)):
        if ways := sum(ways for (board, _), ways in layer.items() if fits(board, goal)):
            return cost, ways
    return None, 0


@cache
def cases(game):
    """Starts with goals: far ones, open ones, and arbitrary ones that may be out of reach."""
    random = Random(game)
    pieces = GAMES[game][1].ljust(SIZE, ".")
    found = []
    for kind in ["far", "open", "arbitrary"] * 2:
        start = tuple(random.sample(pieces, SIZE))
        goal = random.choice(sorted([*layers_from(game, start)][-1]))[0]
        if kind == "open":
            hidden = random.sample(range(SIZE), 4)
            goal = tuple("?" if square in hidden else cell for square, cell in enumerate(goal))
        if kind == "arbitrary":
            goal = tuple(random.sample(goal, SIZE))
        found.append((start, goal))
    return found


@contextmanager
def playing(game):
    """Give a function that makes the game's puzzles, with its rewrites and its replay in place."""
    rules, _, turns = GAMES[game]

    def list_rewrites(puzzle, squares, pieces):
        # Where both labels step, those moves are the wazir's own, and the others are added to them.
        if {*rules} >= STEPS:
            return rewrites_of(puzzle, squares, pieces).plus(
                rewrites_for([rule for rule in rules if rule not in STEPS], pieces.codes)
            )
        no_moves = RewriteTable([Section(SIZE)] * len(pieces.labels))
        return no_moves.plus(rewrites_for(rules, pieces.codes))

    def replay(puzzle, path):
        assert path[0] == puzzle.start
        assert fits(path[-1], puzzle.goal)
        for number, (before, after) in enumerate(pairwise(path)):
            turn = (turns.index(puzzle.turns[0]) + number) % len(turns) if turns else 0
            assert after in [board for board, _ in successors(game, (before, turn))]
        return [{} for _ in path[1:]]

    def puzzle_of(start, goal):
        usual = Puzzle(
            start, start, piece="wazir", shape=(WIDTH, HEIGHT), blocks=False, turns=turns
        )
        # The link is never read. It keeps one game's cached layouts apart from another's.
        return altered(usual, goal=goal, goals=(goal,), links=(game,))

    with (
        patch("leaper.puzzle.layout.rewrites_of", list_rewrites),
        patch("leaper.puzzle.family.puzzle_moves", replay),
    ):
        yield puzzle_of


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("name", ALGORITHMS)
def test_every_algorithm_and_heuristic_finds_the_cost(name, tier):
    for game in GAMES:
        with playing(game) as puzzle_of:
            for start, goal in cases(game):
                puzzle = puzzle_of(start, goal)
                if not applies(name, puzzle):
                    continue
                cost, _ = solved(game, start, goal)
                # Iterative deepening takes too long on long solutions, so it proves a bound there.
                cap = 5 if name == "idastar" else None
                expected = None if cost is None or (cap and cost > cap) else cost
                for heuristic in heuristics_of(puzzle) if name in INFORMED else ["auto"]:
                    result = solver(name, heuristic, tier=tier, max_cost=cap)(puzzle)
                    assert result.cost == expected, (game, start, goal, heuristic)


@pytest.mark.parametrize("game", GAMES)
def test_the_shortest_solutions_are_counted(game):
    costs = []
    with playing(game) as puzzle_of:
        for start, goal in cases(game):
            cost, ways = solved(game, start, goal)
            assert count_solutions(puzzle_of(start, goal)) == ways, (start, goal)
            costs.append(cost or 0)
    assert max(costs) >= 2


@pytest.mark.parametrize("game", ["capture", "push", "jump", "slide until stopped"])
def test_a_census_counts_the_positions_at_each_distance(game):
    with playing(game) as puzzle_of:
        for start, goal in cases(game)[:3]:
            puzzle = puzzle_of(start, goal)
            if layout_of(puzzle).is_rankable:
                boards = {*permutations(start)}
            else:
                boards = {board for layer in layers_from(game, start) for board, _ in layer}
            costs = Counter(solved(game, board, goal)[0] for board in boards)
            del costs[None]
            assert [*census(puzzle).counts] == [costs[cost] for cost in range(len(costs))]


@pytest.mark.parametrize(
    ("game", "conserves", "reversible", "tracked"),
    [
        ("capture", False, False, "a"),
        ("push", True, False, "b"),
        ("jump", False, False, ""),
        ("slide until stopped", True, False, "ab"),
        ("appear and vanish", False, True, "a"),
        ("swap", True, True, "b"),
        ("change", False, True, "ab"),
    ],
)
def test_the_facts_follow_from_the_table(game, conserves, reversible, tracked):
    with playing(game) as puzzle_of:
        layout = layout_of(puzzle_of(*cases(game)[0]))
    assert layout.conserves_pieces == conserves
    assert layout.is_reversible == reversible
    assert {layout.pieces.labels[label] for label in layout.facts.tracked} == {*tracked}
