"""Pattern databases: which to have, how their tables are indexed and built, and their look-up."""
