"""A user's own search problem: its moves, the checks on its claims, and its compiled form."""
