"""Using Numba: compiling, keeping compiled code, and running kernels in slices."""
