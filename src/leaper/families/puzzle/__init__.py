"""Puzzles: their proofs, heuristics, tables and plan of searches."""
