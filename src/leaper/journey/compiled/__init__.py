"""A journey for the kernels: its moves, its heuristics and the builder of its distance field."""
