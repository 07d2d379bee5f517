"""The compiled tier of each algorithm, and the table builders. Nothing else imports Numba.

A kernel allocates nothing and works for a bounded slice, then returns. The Python around it
checks the limits, grows the arrays and calls it again, so Ctrl-C never waits for long.

Numba cannot type `:=` in a condition, so compiled code does without it.
"""
