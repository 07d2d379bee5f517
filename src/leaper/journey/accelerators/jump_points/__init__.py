"""Jump point search (Harabor and Grastien 2011, 2014), for `octile` and `wazir` without costs.

Of the many cheapest paths that differ only in the order of their steps, it follows one. That path
*sweeps* as early as it can, which for `octile` is to go diagonally and for a wazir to go sideways,
and then *jumps* in a straight line. After a jump it needs to turn only where a wall beside it has
just ended. Those squares are the *jump points*, and they are the only nodes of the search:

    . . . . . .        S sweeps to a, which jumps to the jump point J.
    . . a - - J        From there the path may jump on, or turn round the wall.
    . / . # # .
    S . . # # .

`kernels.py` has the search and its table of jumps, and `router.py` keeps them for a board.
"""
