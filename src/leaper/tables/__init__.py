"""Rankings, complete tables, pattern databases, distance fields and the cache on disk."""
