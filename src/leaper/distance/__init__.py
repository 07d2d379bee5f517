"""Tables of exact distances, for any kind of problem.

| Files | What they are |
|---|---|
| `table` | The interface, `Distances`, and the walk down a table to a solution |
| `ranked`, `hashed`, `sorted` | Its three stores, each with the search that fills it |
| `policy` | Whether a table is worth building |
| `cache`, `storage` | The tables that are kept on disk, and their format |
"""


class Damaged(Exception):
    """A stored table is cut, altered or outdated. It is rebuilt, never trusted."""
