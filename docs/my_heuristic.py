"""A heuristic for scoi2005 as contest programs often write it, and its repair."""

GOAL = "11111" + "01111" + "00.11" + "00001" + "00000"


def differences(state):
    """The squares that differ from the goal, the empty one included."""
    return sum(cell != target for cell, target in zip(state, GOAL, strict=True))


def knights_off_target(state):
    """The same without the empty square."""
    return sum(cell not in (target, ".") for cell, target in zip(state, GOAL, strict=True))
