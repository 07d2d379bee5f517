"""The built-in heuristics for puzzles. Each file defines `prepare(layout, budget)`."""
