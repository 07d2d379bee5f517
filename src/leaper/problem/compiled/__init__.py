"""The functions of a `Problem` with `jit=True`, as C functions that the kernels call by address."""
