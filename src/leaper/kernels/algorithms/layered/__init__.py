"""What the searches in sorted layers share: `bidirectional_astar` and `layered_beam`."""
