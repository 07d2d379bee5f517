"""The part that needs Numba. It is imported only when code is missing from the store."""
