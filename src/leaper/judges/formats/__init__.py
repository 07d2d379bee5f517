"""One file for each format, named after it. Each defines `FORMAT`."""
