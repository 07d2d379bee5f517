"""IDA* on distinct pieces with one empty square, whose patterns are looked up a block at a time."""
