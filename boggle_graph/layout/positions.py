"""Positions for the nodes of any graph."""

import math
from collections.abc import Hashable
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ..board.graph import Graph
from ..board.grid import grid_of

Points: TypeAlias = NDArray[np.float64]

# In distances between the closest nodes.
_LAYER_GAP, _EDGE_LENGTH, _COMPONENT_GAP = 1.25, 1.5, 1.3
_MOST_FOR_STRESS = 500  # It takes time and memory for every pair of nodes.
_SAME_EIGENVALUE = 1e-6  # As a share of the largest.


def board_layout(G: Graph) -> dict[Hashable, tuple[float, float]]:
    """Positions for a board's nodes, usable as `pos` in `networkx.draw`.

    A grid has row 0 on top. Of any other graph, the components lie side by side: a tree or a
    directed acyclic graph in layers, and the rest so that distances on the page follow those in
    the graph. No two nodes are less than 1 apart, and the same graph always gets the same layout.

    Parameters
    ----------
    G : networkx graph

    Returns
    -------
    dict
        The (x, y) of each node.

    Raises
    ------
    BoardError
        If `G` is not a networkx graph.

    See Also
    --------
    draw_board : Draws the tiles at these positions.

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> board_layout(board_graph(["ab", "cd"]))[1, 0]
    (0.0, -1.0)
    """
    if grid := grid_of(G):
        return {node: grid.position(cell) for node, cell in grid.cells.items()}
    # Numbers for nodes make the order of sets, and so the layout, the same in every process.
    number = {node: at for at, node in enumerate(G)}
    H: Graph = nx.empty_graph(len(G), nx.DiGraph if G.is_directed() else nx.Graph)
    H.add_edges_from((number[a], number[b]) for a, b in G.edges() if a != b)
    components = list(map(sorted, nx.connected_components(H.to_undirected(as_view=True))))
    components.sort(key=len, reverse=True)
    parts = [
        _lay_out(nx.convert_node_labels_to_integers(H.subgraph(nodes), ordering="sorted"))
        for nodes in components
    ]
    points = np.zeros((len(G), 2))
    for nodes, part in zip(components, _side_by_side(parts), strict=True):
        points[nodes] = part
    return {node: (x, y) for node, (x, y) in zip(G, points.tolist(), strict=True)}


def _lay_out(G: Graph) -> Points:
    """The positions of a connected graph whose nodes are the numbers from 0."""
    U: Graph = nx.Graph(G)
    is_tree = U.number_of_edges() == len(U) - 1
    ends = [node for node in sorted(U) if len(U[node]) < 2]
    if is_tree and len(ends) <= 2 and (len(U) > 7 or not G.is_directed()):
        first = next((end for end in ends if G.adj[end]), ends[0])
        return _in_rows(list(nx.dfs_preorder_nodes(U, first)))
    layers: list[list[int]] = []
    if G.is_directed() and nx.is_directed_acyclic_graph(G):
        layers = list(map(sorted, nx.topological_generations(G)))  # type: ignore[call-overload]
    elif is_tree:
        layers = list(nx.bfs_layers(U, min(nx.center(U, usebounds=True))))
    # Layers that are far wider or deeper than a square would make every node tiny.
    if layers and max(len(layers), *map(len, layers)) <= 2.5 * math.sqrt(len(U)) + 3:
        return _layered(U, layers)
    if len(U) <= _MOST_FOR_STRESS:
        return _kept_apart(_least_stress(U))
    return _in_rows(list(nx.dfs_preorder_nodes(U, 0)))


def _in_rows(order: list[int]) -> Points:
    """The nodes in this order, in rows that run to the right and to the left in turn."""
    width = max(8, math.ceil(1.2 * math.sqrt(len(order))))
    row, col = np.divmod(np.argsort(order), width)
    col = np.where(row % 2, width - 1 - col, col)
    return np.column_stack([_LAYER_GAP * col, -_LAYER_GAP * row])


def _layered(G: Graph, layers: list[list[int]]) -> Points:
    """Sugiyama's method: sweep down and up, moving each node to the mean of its neighbours."""
    x, depth = np.zeros(len(G)), np.zeros(len(G))
    for level, layer in enumerate(layers):
        x[layer], depth[layer] = np.arange(len(layer)) - len(layer) / 2, level
    for way in [1, -1] * 12:
        for layer in layers[::way]:
            for node in layer:
                behind = [other for other in G[node] if way * (depth[node] - depth[other]) > 0]
                x[node] = x[behind].mean() if behind else x[node]
            if way > 0:
                layer.sort(key=x.__getitem__)
            x[layer] = pushed_apart(x[layer], np.arange(len(layer)))
    return np.column_stack([x, -_LAYER_GAP * depth])


def pushed_apart(wanted: Points, packed: Any) -> Points:
    """Places near those wanted, in the same order, and at least as far apart as `packed`."""
    # The mean of pushing them all to the right and of pushing them all to the left.
    slack = wanted - packed
    pushed = np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]
    return np.asarray(pushed / 2 + packed)


def _least_stress(G: Graph) -> Points:
    """Stress majorisation from classical scaling. Unlike networkx's layouts, it needs no scipy."""
    wanted = _EDGE_LENGTH * nx.floyd_warshall_numpy(G, range(len(G)), weight=None)
    squares = wanted**2 - (wanted**2).mean(axis=0)
    rng = np.random.default_rng(0)
    points = _main_axes((squares.mean(axis=1, keepdims=True) - squares) / 2, rng)
    # Without noise, nodes with the same neighbours would start at one place and stay together.
    points += rng.normal(0, 0.05, points.shape)
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    # The constant makes the Laplacian invertible, and keeps the points' centre at the origin.
    solve = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / len(G))
    for _ in range(150):
        pull = weights * wanted / _distances(points)
        points = solve @ (pull.sum(axis=1, keepdims=True) * points - pull @ points)
    return np.asarray(points)


def _main_axes(matrix: Points, rng: np.random.Generator) -> Points:
    """The eigenvectors of the two largest eigenvalues, each times the root of its value.

    A vector's sign, and the basis for a repeated value, depend on the processor. The space that
    they span does not, so each axis is a seeded vector's projection onto that space.
    """
    values, vectors = np.linalg.eigh(matrix)
    axes = np.zeros((len(matrix), 2))
    for at, value in enumerate(values[:-3:-1]):
        space = vectors[:, abs(values - value) <= _SAME_EIGENVALUE * values[-1]]
        axis = space @ (space.T @ rng.normal(size=len(matrix)))
        axis -= axes @ (axes.T @ axis)
        axes[:, at] = axis / np.linalg.norm(axis)
    return np.asarray(axes * np.sqrt(abs(values[:-3:-1])))


def _kept_apart(points: Points) -> Points:
    """Push close nodes apart, and then scale so that none are less than 1 apart."""
    for _ in range(100):
        push = np.maximum(1.2 / _distances(points) - 1, 0) / 4
        points = points + push.sum(axis=1, keepdims=True) * points - push @ points
    return np.asarray(points / min(_distances(points).min(), 1.2) * 1.000001)


def _distances(points: Points) -> Any:
    """Between all pairs of points, with infinity from a point to itself."""
    places = points @ [1, 1j]
    return np.maximum(abs(places[:, None] - places), 1e-9) + np.diag([np.inf] * len(points))


def _side_by_side(parts: list[Points]) -> list[Points]:
    """Put the parts in rows with their tops level, to fill a rectangle wider than it is high."""
    sizes = [np.ptp(part, axis=0) + _COMPONENT_GAP for part in parts]
    widest = 1.7 * math.sqrt(sum(width * height for width, height in sizes))
    placed, x, top, bottom = [], 0.0, 0.0, 0.0
    for part, (width, height) in zip(parts, sizes, strict=True):
        if x and x + width > widest:
            x, top = 0.0, bottom
        placed.append(part - [part[:, 0].min() - x, part[:, 1].max() - top])
        x, bottom = x + width, min(bottom, top - height)
    return placed
