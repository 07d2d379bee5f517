"""The kernels that fill tables."""
