"""A batch of boards of cars, such as Rush Hour, searched many to a kernel call."""
