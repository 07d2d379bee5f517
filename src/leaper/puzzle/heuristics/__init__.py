"""The built-in heuristics for puzzles. Each file defines `prepare(layout, budget)`.

A new one must be consistent, and needs a line in `PuzzlePicture.heuristics` that explains it. If it
holds only under some rules, `PuzzleFamily._needs` says which. `bidirectional-astar` also prepares
it for `Layout.reversed_to`, whose goal is the start.
"""
