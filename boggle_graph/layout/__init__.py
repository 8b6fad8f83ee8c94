"""Where the tiles and lines of a picture or a page lie. Nothing in here draws."""
