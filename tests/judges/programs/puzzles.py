"""A contestant's programs for the puzzles: `python puzzles.py FORMAT [FAULT]`.

Without a fault each is a right answer that owes nothing to Leaper.
"""

import sys
from functools import cache
from heapq import heappop, heappush

KNIGHTS, EIGHT = "111110111100*110000100000", "1238*4765"


@cache
def links(squares, empty):
    side, leap = (5, [1, 2]) if squares == 25 else (3, [0, 1])
    row, column = divmod(empty, side)
    gaps = (sorted((abs(i // side - row), abs(i % side - column))) for i in range(squares))
    return [i for i, gap in enumerate(gaps) if gap == leap]


def neighbors(board):
    for i in links(len(board), board.index("*")):
        rest = board.replace("*", board[i])
        yield rest[:i] + "*" + rest[i + 1 :]


@cache
def ball(centre, radius):
    depth, queue = {centre: 0}, [centre]
    for board in queue:
        for other in neighbors(board) if depth[board] < radius else ():
            if other not in depth:
                depth[other] = depth[board] + 1
                queue.append(other)
    return depth


def meet(start, goal, cap):
    """Grow a ball around the start until it touches a ball around the goal."""
    radius = cap * 3 // 5
    around_goal, layer, reached = ball(goal, radius), {start}, set()
    for depth in range(cap - radius + 1):
        if touching := [around_goal[board] for board in layer if board in around_goal]:
            return depth + min(touching)
        reached |= layer
        layer = {other for board in layer for other in neighbors(board)} - reached
    return -1


def misplaced(board, goal, count_empty=False):
    return sum(a != b and (count_empty or a != "*") for a, b in zip(board, goal, strict=True))


def idastar(start, goal, cap, fault):
    def search(board, previous, left):
        if misplaced(board, goal, fault == "counts-the-empty-square") > left or board in visited:
            return False
        if fault == "visited-ignores-depth":
            visited.add(board)
        onward = (other for other in neighbors(board) if other != previous)
        return board == goal or any(search(other, board, left - 1) for other in onward)

    for bound in range(cap + 1):
        visited = set()
        if search(start, None, bound):
            return bound
    return -1


def astar_comparing_states(start, goal):
    frontier = [(0, {"board": start, "g": 0})]
    while (node := heappop(frontier)[1])["board"] != goal:
        for other in neighbors(node["board"]):
            child = {"board": other, "g": node["g"] + 1}
            heappush(frontier, (child["g"] + misplaced(other, goal), child))
    return node["g"]


def cost(start, goal, cap, fault):
    if fault in ("counts-the-empty-square", "visited-ignores-depth"):
        return idastar(start, goal, cap, fault)
    if fault == "heap-compares-states":
        return astar_comparing_states(start, goal)
    return meet(start, goal, cap + {"cap-one-short": -1, "cap-one-over": 1}.get(fault, 0))


def boards(rows):
    return ["".join(rows[i : i + 5]) for i in range(0, len(rows), 5)]


def scoi2005(text, fault):
    best = 16
    for board in boards(text.split()[1:]):
        found = cost(board, KNIGHTS, 15, fault)
        if fault == "missing-reset":
            best = min(best, 16 if found < 0 else found)
            found = best if best < 16 else -1
        yield found


def uva10422(text, fault):
    rows = [row.strip() if fault == "strips-rows" else row for row in text.splitlines()[1:]]
    for board in boards([row.ljust(5).replace(" ", "*") for row in rows]):
        found = cost(board, KNIGHTS, 10, fault)
        yield (
            "Unsolvable in less than 11 move(s)." if found < 0 else f"Solvable in {found} move(s)."
        )


def p1379(text, fault):
    yield cost(text.strip().replace("0", "*"), EIGHT, 31, fault)


def answer(text, name, fault=None):
    return "".join(f"{line}\n" for line in globals()[name](text, fault))


if __name__ == "__main__":
    print(answer(sys.stdin.read(), *sys.argv[1:]), end="")
