"""The two sides of a search, as indices: forwards from the start, and backwards from the goal."""

FORWARD = 0
BACKWARD = 1
