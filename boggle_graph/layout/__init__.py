"""Where the tiles and lines of a picture or a web page lie. Nothing in here draws.

A point is a complex number, x + yj, and so is a size, width + height * 1j. On a board, lengths are
measured in tiles: the centres of two neighbouring tiles are about 1 apart.
"""
