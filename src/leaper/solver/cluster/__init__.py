"""Work on an executor: a batch in chunks, or one IDA* search in subtrees."""
