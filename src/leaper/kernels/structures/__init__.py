"""The data structures that kernels share."""
