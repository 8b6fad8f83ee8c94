"""Many boards at once: dice, scores and the search for the best board."""
