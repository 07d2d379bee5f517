"""The algorithms in plain Python, on any hashable state, one to a file.

Each is a generator that returns a cheapest path, or `None` if there is none. `yield n` says that no
solution costs less than `n`, and `yield None` lets the search be paused. `leaper.runtime.run`
applies the limits at those points.

To learn an algorithm, skip the lines about these, none of which changes what it finds:

- `counters`, which count the nodes and the memory, and say when to pause;
- `trace`, which records the steps for `leaper.trace`, and is usually `None`;
- `explaining`, `sample`, `exact_cost` and `require_no_overflow`, which check a user's problem.
"""
