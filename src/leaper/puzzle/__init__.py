"""Puzzles of moving pieces: states, rewrites, proofs, heuristics, tables and the plan."""
