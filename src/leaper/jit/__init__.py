"""Compiling, storing and loading kernels, and the vectors and bit operations that they use."""
