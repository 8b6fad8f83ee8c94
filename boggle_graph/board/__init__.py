"""A board as a graph, and the rows and columns behind it."""
