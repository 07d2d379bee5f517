"""A puzzle for the kernels: its moves, its heuristics and the builder of its distances."""
