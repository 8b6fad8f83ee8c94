"""Positions for the nodes of any graph."""

import math
from collections.abc import Hashable
from typing import Any

import networkx as nx
import numpy as np

from ..board.graph import Graph
from ..board.grid import grid_of
from .curves import Points, size_of
from .layers import arrange

_LAYER_GAP, _EDGE_LENGTH, _COMPONENT_GAP = 1.25, 1.5, 1.3
_MOST_FOR_STRESS = 500  # The stress layout takes time and memory for every pair of nodes.


def board_layout(G: Graph) -> dict[Hashable, tuple[float, float]]:
    """Positions for a board's nodes, usable as `pos` in `networkx.draw`.

    A grid has row 0 on top. In any other graph, the components lie side by side. A tree or a
    directed acyclic graph is laid out in layers, and other components so that distances on the
    page follow distances in the graph. No two nodes are less than 1 apart, and the same graph
    always gets the same layout.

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
    # Replace the nodes by numbers. Sets of numbers have the same order in every process, so the
    # layout is always the same.
    number = {node: at for at, node in enumerate(G)}
    H: Graph = nx.empty_graph(len(G), nx.DiGraph if G.is_directed() else nx.Graph)
    H.add_edges_from((number[a], number[b]) for a, b in G.edges() if a != b)
    components = list(map(sorted, nx.connected_components(H.to_undirected(as_view=True))))
    components.sort(key=len, reverse=True)
    parts = [
        _lay_out(nx.convert_node_labels_to_integers(H.subgraph(nodes), ordering="sorted"))
        for nodes in components
    ]
    # Put the components in rows with their tops level, to fill a wide rectangle.
    sizes = [size_of(part) + _COMPONENT_GAP * (1 + 1j) for part in parts]
    widest = 1.7 * math.sqrt(sum(size.real * size.imag for size in sizes))
    points, x, top, bottom = np.zeros(len(G), complex), 0.0, 0.0, 0.0
    for nodes, part, size in zip(components, parts, sizes, strict=True):
        if x and x + size.real > widest:
            x, top = 0.0, bottom
        points[nodes] = part + complex(x - part.real.min(), top - part.imag.max())
        x, bottom = x + size.real, min(bottom, top - size.imag)
    return {node: (point.real, point.imag) for node, point in zip(G, points.tolist(), strict=True)}


def _lay_out(G: Any) -> Points:
    """The positions of a connected graph whose nodes are the numbers from 0."""
    U: Graph = nx.Graph(G)
    is_tree = U.number_of_edges() == len(U) - 1
    ends = [node for node in sorted(U) if len(U[node]) < 2]
    if is_tree and len(ends) <= 2 and (len(U) > 7 or not G.is_directed()):  # It is a chain.
        return _in_rows(U, next((end for end in ends if G.adj[end]), ends[0]))
    if is_tree and not G.is_directed():
        # Hang the tree from the middle of its longest path, which starts at the node that is
        # farthest from node 0. `nx.center` gives the same node, but takes seconds on a large tree.
        *_, farthest = nx.bfs_tree(U, 0)
        longest = nx.dag_longest_path(nx.bfs_tree(U, farthest))
        G = nx.bfs_tree(U, min(longest[(len(longest) - 1) // 2], longest[len(longest) // 2]))
    if nx.is_directed_acyclic_graph(G):
        layers = list(map(sorted, nx.topological_generations(G)))
        # Layers that are far wider or deeper than a square would make every node tiny.
        if max(len(layers), *map(len, layers)) <= 2.5 * math.sqrt(len(U)) + 3:
            points = arrange(G, layers, np.ones(len(G))).astype(complex)
            for depth, layer in enumerate(layers):
                points[layer] -= 1j * _LAYER_GAP * depth
            return points
    return _least_stress(U) if len(U) <= _MOST_FOR_STRESS else _in_rows(U, 0)


def _in_rows(G: Graph, first: int) -> Points:
    """The nodes in depth-first order, in rows that run to the right and to the left in turn."""
    width = max(8, math.ceil(1.2 * math.sqrt(len(G))))
    row, col = np.divmod(np.argsort(list(nx.dfs_preorder_nodes(G, first))), width)
    return np.multiply(_LAYER_GAP, np.where(row % 2, width - 1 - col, col) - 1j * row)


def _least_stress(G: Graph) -> Points:
    """Lay out a graph by stress majorisation, starting from classical multidimensional scaling.

    The similar layout in networkx is not used, because it needs scipy.
    """
    wanted = _EDGE_LENGTH * nx.floyd_warshall_numpy(G, range(len(G)), weight=None)
    squares = wanted**2 - (wanted**2).mean(axis=0)
    products = (squares.mean(axis=1, keepdims=True) - squares) / 2
    # Find the two main eigenvectors by power iteration from seeded random vectors. The vectors from
    # `np.linalg.eigh` can differ between processors, and the layout must be the same everywhere.
    rng = np.random.default_rng(0)
    axes = rng.normal(size=(2, len(G))).T
    for _ in range(100):
        axes, factors = np.linalg.qr(products @ axes)
        axes *= np.sign(factors.diagonal())
    axes *= np.sqrt(abs(factors.diagonal()))
    # Without noise, nodes with the same neighbours would start at one place and stay together.
    points: Any = (axes + rng.normal(0, 0.05, axes.shape)) @ [1, 1j]
    np.fill_diagonal(wanted, np.inf)
    weights = 1 / wanted**2
    # The constant makes the Laplacian invertible, and keeps the points' centre at the origin.
    solve = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / len(G))
    for _ in range(150):
        points = _product(solve, _pushes(1 / (wanted * _distances(points)), points))
    # Push close nodes apart, and then scale so that none are less than 1 apart.
    for _ in range(100):
        points += _pushes((1.2 / _distances(points) - 1).clip(0) / 4, points)
    return np.asarray(points / min(_distances(points).min(), 1.2) * 1.000001)


def _pushes(strengths: Any, points: Points) -> Any:
    """For each point, the sum of the vectors from the others to it, each times its strength."""
    return strengths.sum(axis=1) * points - _product(strengths, points)


def _product(matrix: Any, points: Points) -> Any:
    """`matrix @ points`, in one thread.

    `@` shares even a small complex product among threads. On a busy machine, waiting for them makes
    the layout many times slower.
    """
    return np.einsum("ij,j", matrix, points)


def _distances(points: Points) -> Any:
    """The distances between all pairs of points, with infinity from a point to itself."""
    return abs(points[:, None] - points).clip(1e-9) + np.diag([np.inf] * len(points))
