"""The SVG board and the page shell that the player and the game share."""
