"""Making boards that hold given words, and covering boards with words."""
