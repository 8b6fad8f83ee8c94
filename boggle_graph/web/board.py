"""A board's geometry as the data that `static/board.js` draws."""

from typing import Any

from ..board.geometry import Geometry, Points
from ..board.routes import route


def board_data(board: Geometry) -> dict[str, Any]:
    """Tiles are numbered in the graph's order. Close ones are 100 apart, and y points down."""
    G, index = board.G, board.index

    def scaled(points: Points) -> Any:
        return ((points - board.centres[:1]) * (100, -100) / board.unit).round(1).tolist()

    # The way back has the same route, and a straight line needs none.
    pairs = dict.fromkeys((a, b) if index[a] < index[b] else (b, a) for a, b in G.edges() if a != b)
    routes = {f"{index[a]},{index[b]}": route(board, a, b) for a, b in pairs}
    return {
        "shape": board.shape,
        "labels": board.letters,
        "centres": scaled(board.centres),
        "directed": G.is_directed(),
        "neighbours": [[index[other] for other in G[node] if other != node] for node in index],
        "routes": {
            pair: list(map(scaled, lines))
            for pair, lines in routes.items()
            if sum(map(len, lines)) > 2
        },
    }
