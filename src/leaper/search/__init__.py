"""The algorithms in plain Python, on any hashable state, one to a file.

Each is a generator that returns a cheapest path, or `None` if there is none. `yield n` says that no
solution costs less than `n`, and `yield None` lets the search be paused. `leaper.solver.run`
applies the limits at those points. `dfs`, `greedy`, `weighted` and `fewest_moves` return a path
that need not be cheapest, and prove only the bounds that they yield.

To learn an algorithm, skip the lines about `counters`, which count the nodes and say when to pause,
and about `trace`, which records the steps for `leaper.trace`. Neither changes what it finds.
`bookkeeping.py` has the rest of that work.
"""
