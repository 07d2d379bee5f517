"""Searches that keep their states in sorted layers, in memory or on disk.

| Files | What they are |
|---|---|
| `bidirectional_astar`, `thresholds`, `breadth_first` | The algorithms |
| `search` | A breadth-first search from one end, which each of them advances layer by layer |
| `saving` | Running an algorithm with a folder and a checkpoint |
| `engine`, `jobs`, `workers` | Expanding and merging a layer, as jobs on threads or an executor |
| `store`, `folder`, `files`, `keys` | Where the layers are, and their form |
| `problem`, `step`, `sums` | The problem, and the children of a batch of its states |

A state and its images under the problem's symmetries form a *class*. A layer holds only the least
of them, the canonical state. Without symmetries, a class is just one state.
"""
