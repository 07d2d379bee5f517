"""The rules of each kind of problem, as the kernels see them."""
