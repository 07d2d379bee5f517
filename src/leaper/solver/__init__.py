"""Picks the algorithm, the heuristic and the tier, and runs them under limits."""
