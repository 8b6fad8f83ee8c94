"""The picture of paths as networkx gives them: lists of nodes, with no words."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Sized
from itertools import chain, islice
from typing import Any

from matplotlib.axes import Axes
from matplotlib.typing import ColorType

from ..board.graph import Graph, check_graph
from ..layout.geometry import Positions
from ..layout.texts import Labels, node_texts
from ..messages import excerpt
from ..search import Match
from ..search.matches import first_matches
from .board import Highlight
from .fonts import LONGEST_LABEL
from .matches import MOST_PATHS, draw_matches
from .node_colors import NodeColor

_MOST_STOPS = 3  # The most nodes that a default name lists.


def draw_paths(
    G: Graph,
    paths: Any,
    *,
    names: Iterable[Any] | None = None,
    style: str = "auto",
    color_by: str = "path",
    steps: bool = False,
    coords: bool = False,
    highlight: Highlight | None = None,
    node_color: NodeColor = None,
    limit: int | None = MOST_PATHS,
    colors: ColorType | Sequence[ColorType] | None = None,
    legend: bool = True,
    note: bool = True,
    edges: bool = False,
    pos: Positions | None = None,
    letter_attr: str | None = None,
    labels: Labels = None,
    edge_attr: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw paths through any networkx graph, with each node's key on it.

    A graph that fits on a page is drawn whole. For a larger one, the paths' nodes are drawn in
    layers, so that the paths read in one direction, with a few of their neighbours in grey.

    Parameters
    ----------
    G : networkx graph
    paths : list of nodes, or iterable or dict of them
        One path or several, as `networkx.shortest_path` and `networkx.all_simple_paths` give
        them. The keys of a dict are the default `names`.
    names : iterable, optional
        A name for each path, for the legend. By default, its ends or the nodes that set it apart.
    style, steps, node_color, limit, colors, legend, edge_attr
        As for `draw_matches`.
    color_by : {"path", "word"}
        With ``"word"``, paths of one name share one colour and one pattern.
    coords, highlight, note, edges, labels, ax
        As for `draw_board`.
    pos : dict, optional
        The (x, y) of each node. With it, the whole graph is drawn, however large. If its names
        would then be too small to read, only the paths' nodes get them.
    letter_attr : str, optional
        The node attribute to write in place of the keys.

    Returns
    -------
    matplotlib.axes.Axes
        Its `lines` are the paths, in order.

    Raises
    ------
    networkx.NodeNotFound
        If a path to be drawn has a node that is not in `G`.
    ValueError
        If a step is not an edge of `G`, or if there is not one name for each path.

    See Also
    --------
    draw_matches : Paths with their words.

    Examples
    --------
    >>> import networkx as nx
    >>> G = nx.cycle_graph("abcd")
    >>> ax = draw_paths(G, nx.all_shortest_paths(G, "a", "c"))
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['via b', 'via d']
    """
    check_graph(G)
    if labels is None and letter_attr is None:
        labels = True
    if names is None and isinstance(paths, Mapping):
        names = paths
    paths = several_paths(G, paths)
    numbered = ((f"path {n}", _checked(path)) for n, path in enumerate(paths, 1))
    selection = first_matches(G, list(numbered) if isinstance(paths, Sized) else numbered, limit)
    shown = [path for _, path in selection.matches]
    if names is None:
        nodes = list(chain(*shown))
        texts = dict(zip(nodes, node_texts(G, letter_attr, labels, nodes), strict=True))
        words = _default_names(shown, texts) or [word for word, _ in selection.matches]
    else:
        words = _given_names(names, len(shown), selection.total if selection.is_exact else None)
    return draw_matches(
        G,
        selection._replace(matches=list(map(Match, words, shown)), noun="paths"),
        style=style,
        color_by=color_by,
        steps=steps,
        coords=coords,
        highlight=highlight,
        node_color=node_color,
        colors=colors,
        legend=legend,
        note=note,
        edges=edges,
        pos=pos,
        letter_attr=letter_attr,
        labels=labels,
        edge_attr=edge_attr,
        ax=ax,
    )


def several_paths(G: Graph, paths: Any) -> Iterable[Any]:
    """Accept one path or several, and return an iterable of paths.

    A node such as a tuple can look like a path. So if the first item is a node of `G`, the input is
    taken as one path.
    """
    if isinstance(paths, Mapping):
        return paths.values()
    if isinstance(paths, str) or not isinstance(paths, Iterable):
        return [paths]  # It is refused when it is read as a path.
    first, items = peeked(paths)
    if any(item in G or isinstance(item, str) or not isinstance(item, Iterable) for item in first):
        return [items]
    return items


def peeked(items: Iterable[Any]) -> tuple[list[Any], Iterable[Any]]:
    """A list with the first item if there is one, and all the items, including that one."""
    rest = iter(items)
    first = list(islice(rest, 1))
    return first, items if isinstance(items, Sized) else chain(first, rest)


def _checked(path: Any) -> Any:
    if isinstance(path, Match):
        return path.path
    if isinstance(path, str | Mapping | set) or not isinstance(path, Iterable):
        raise ValueError(f"a path is a list of nodes, not {excerpt(path)}")
    return path


def _given_names(names: Iterable[Any], shown: int, total: int | None) -> list[str]:
    """The user's names, which may be for all the paths or only for those that are drawn."""
    is_one = isinstance(names, str) or not isinstance(names, Iterable)
    listed = [str(name) for name in ([names] if is_one else names)]
    if len(listed) < shown or (total is not None and len(listed) > total):
        raise ValueError(f"give one name for each path, not {len(listed):,} for {total or shown:,}")
    return listed[:shown]


def _default_names(paths: Sequence[Sequence[Hashable]], texts: dict[Hashable, str]) -> list[str]:
    """Name the paths by their end nodes, or by the nodes that they pass through.

    Return an empty list if this does not give each path a short name of its own.
    """
    if not all(texts.values()):
        return []
    ends = [" → ".join(texts[node] for node in (path[0], *path[1:][-1:])) for path in paths]
    if len(set(ends)) == len(ends):
        return [end.replace("→ ", "→\n") if len(end) > LONGEST_LABEL else end for end in ends]
    shared = set.intersection(*map(set, paths))
    stops = [[texts[node] for node in path[1:-1] if node not in shared] for path in paths]
    if not all(stops):
        stops = [[texts[node] for node in path[1:-1]] for path in paths]
    if max(map(len, stops)) > _MOST_STOPS:
        return []
    names = [f"via {', '.join(each)}" if each else "direct" for each in stops]
    if len(set(ends)) > 1:
        names = [f"{end}\n{name}" for end, name in zip(ends, names, strict=True)]
    return names if len(set(names)) == len(names) else []
