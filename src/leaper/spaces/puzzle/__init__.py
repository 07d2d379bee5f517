"""A puzzle's states, moves, goal and symmetries."""
