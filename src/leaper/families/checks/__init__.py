"""Cheap checks of what a user said or wrote, on which a verdict would otherwise rest unseen.

| File | Checks | Against |
|---|---|---|
| `backward.py` | `reversible` and `predecessors` | The forward moves |
| `heuristic.py` | A user's heuristic | The path that was found |
| `compiled.py` | Functions compiled by `jit=True` | The same functions in plain Python |
| `behaviour.py` | A checkpoint | The moves from the first states |

`search.py` puts the first three around a search. docs/verdicts.md says what is left on trust.
"""
