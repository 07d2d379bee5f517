"""The algorithms in plain Python, on any hashable state.

Each is a generator that returns a cheapest path, or `None` if there is none. `yield n` says that no
solution costs less than `n`, and `yield None` lets the search be paused. Limits are no concern
of theirs: `leaper.runtime.run` applies them at those points.
"""
