"""A package, so that its tests can share each browser."""
