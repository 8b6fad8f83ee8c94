"""A board as a graph, and where its tiles lie."""
