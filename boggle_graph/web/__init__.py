"""The SVG board and the page shell that the player, the explorer and the game share."""
