"""The compiled tier of the algorithms, and its data structures.

The searches in sorted layers, such as the compiled `bidirectional-astar`, are in `layers`.

A kernel allocates nothing and works for a bounded slice, then returns. The Python around it
checks the limits, grows the arrays and calls it again, so Ctrl-C never waits for long.

Numba cannot type `:=` in a condition, so compiled code does without it.
"""
