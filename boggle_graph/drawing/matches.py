"""The picture of a few paths on one board: matches with their words, or bare lists of nodes."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence, Sized
from itertools import chain, islice
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import is_color_like
from matplotlib.typing import ColorType

from ..board.graph import Graph, check_graph
from ..layout.geometry import Positions
from ..layout.lanes import Nodes
from ..layout.texts import Labels, node_texts
from ..messages import excerpt
from ..search import Match
from ..search.matches import Selection, first_matches
from ..search.patterns.items import has_repeat, word_text
from ..validation import check_choice
from .board import BoardPicture, Highlight
from .edge_labels import EdgeLabels
from .fonts import LONGEST_LABEL, wrapped
from .legend import Legend, MapLegend
from .node_colors import NodeColor, node_categories
from .path_line import PathLine
from .styler import room_of
from .styles import add_paths, auto_style, check_style
from .theme import small_font
from .views import Views

MOST_PATHS = 8
# The length of a path's sample line in the legend, as a multiple of the font size.
_SAMPLE_LENGTH = 2.6
# The area that a legend with small maps needs for each map, and for each character of the words.
# The total must be less than the largest square that fits in the axes. The unit is the square of
# the font size.
_AREA_FOR_MAP, _AREA_FOR_CHARACTER = 52, 8
# Only a grid with at most this many rows and columns gets small maps in its legend.
_LONGEST_MAPPED_SIDE = 6
# Where a tuple's text may wrap to a new line: after the dash in `a–b`, or before or after the
# whole arrow `–binds→` in `a –binds→ b`.
_TUPLE_PARTS = r".+?(?:(?<=\S)–|→ | (?=–)|$)"
_HINT_WITH_POS = (
    "enlarge the figure, leave out pos to get a layout that suits names, "
    "or give labels of up to three characters and no edge_attr"
)
_MOST_STOPS = 3  # The most nodes that a default name lists.


def draw_matches(
    G: Graph,
    matches: Any,
    *,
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
    letter_attr: str | None = "letter",
    labels: Labels = None,
    edge_attr: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw matches as paths over the board, with a legend of their words.

    Parameters
    ----------
    G : networkx graph
    matches : Match, or iterable or DataFrame of them
        Plain ``(word, path)`` pairs and ``{"word", "path"}`` dicts are accepted too.
    style : {"auto", "arrows", "lines", "ribbon"}
        ``"arrows"`` draws an arrow for each step. ``"lines"`` draws one unbroken line for each
        path, as on a transit map. ``"ribbon"`` draws a band behind the letters. ``"auto"`` takes
        arrows for one path, ribbons for paths that share no tile, and else lines. On a network
        whose nodes show names or whose edges have labels, it always takes lines. On a grid of up to
        6 by 6, the legend of two to eight lines that ``"auto"`` chose shows each on a small map.
        In your own axes, the maps need at least four lines and enough room.
    color_by : {"path", "word"}
        With ``"word"``, the paths of a word share one colour and one pattern.
    steps : bool
        Whether to write on each tile its place in its paths, from 1.
    coords, highlight, note, edges, pos, labels, ax
        As for `draw_board`.
    node_color : str or mapping, optional
        The name of a node attribute, or a mapping from nodes to categories. Each category gets a
        colour of tile, which the legend names. A picture can show up to nine.
    limit : int or None
        The most paths to draw, or None for all. A note under the board says how many there were.
    colors : color or list of colors, optional
        The colours of the paths, used in turn. The default is safe for colour-blind readers.
    legend : bool
        Whether to draw the legend. Without it, the board takes its room.
    letter_attr : str or None
        The node attribute to write on each tile, or None for blank tiles. With `edge_attr` and no
        grid, None writes the nodes' keys.
    edge_attr : str, optional
        The edge attribute to write on each step. Where there are parallel edges, it is the label
        that a tuple word names, or else the labels of all of them.

    Returns
    -------
    matplotlib.axes.Axes
        Its `lines` are the paths, in order. Restyle one, and its start, arrowheads and legend
        entry follow.

    Raises
    ------
    networkx.NodeNotFound
        If a path to be drawn has a node that is not in `G`.
    ValueError
        If a step is not an edge of `G`. The word is only a label, and is not checked.

    See Also
    --------
    draw_paths : The same for bare paths, on a graph that needs no letters.
    draw_gallery : A small board for each match.
    draw_flow : Any number of matches in one picture.
    explore_matches : A page on which to look through them.

    Notes
    -----
    An iterator is read only as far as its 10,001st match, or just past `limit` if that is more.
    If a grid is too large for letters, only the part around the paths is shown, provided that this
    part is small enough. If any other graph is too large for a page, the paths' nodes are shown in
    layers, with a few of their neighbours. To see all of it, pass ``pos=board_layout(G)``. In the
    layers, if a letter repeats and there are no `labels`, each node's key is written under it.

    The legend wraps a long word, and cuts it only past eight lines. Different words that would read
    the same are numbered.

    Examples
    --------
    >>> from boggle_graph import board_graph, find_matches
    >>> G = board_graph(["rat"])
    >>> ax = draw_matches(G, find_matches(G, ["rat", "tar"]))
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['rat', 'tar']
    """
    views = Views(G, pos, letter_attr, labels, has_numbers=steps)
    if letter_attr is None and labels is None and edge_attr is not None and not views.is_grid:
        views.labels = True
    check_style(style)
    check_choice("color_by", color_by, ["path", "word"])
    palette = _checked_colors(colors)
    # `draw_paths` passes its paths already selected.
    selection = matches if isinstance(matches, Selection) else first_matches(G, matches, limit)
    shown = selection.matches
    paths = [path for _, path in shown]
    edge_labels = None if edge_attr is None else EdgeLabels(G, shown, edge_attr)
    views.edge_labels = edge_labels.texts() if edge_labels else []
    board = views.around(paths, ax)

    picture = BoardPicture(
        board,
        views.fonts,
        ax,
        edges=edges,
        coords=coords,
        highlight=highlight,
        categories=node_categories(G, node_color, board.index),
    )
    picture.notes[:0] = selection.notes()
    if pos is not None and board.has_pills:
        picture.styler.hint = _HINT_WITH_POS
    # Paths that look alike share a number.
    words = list(dict.fromkeys(word for word, _ in shown)) if color_by == "word" else []
    looks = [words.index(word) if words else at for at, (word, _) in enumerate(shown)]
    names = word_labels(shown, edge_attr is not None)
    has_maps = legend and style == "auto" and _suits_maps(picture, paths, names)
    lines = add_paths(
        picture, paths, style, looks=looks, colors=palette, steps=steps, is_plain=has_maps
    )
    if edge_labels and board.is_legible:
        edge_labels.write(picture, lines)

    entries: dict[str, list[PathLine]] = {}
    for line, label in zip(lines, names, strict=True):
        line.set_label(label)
        # If several paths look alike, the legend shows only the first. A legend with maps shows
        # every path, because their maps differ.
        if has_maps or looks.index(line.look) == line.number:
            entries.setdefault(label, []).append(line)
    key = (
        MapLegend(picture, entries, paths) if has_maps else Legend(picture, entries, _SAMPLE_LENGTH)
    )
    return picture.finish(note, key if legend else None)


def _suits_maps(picture: BoardPicture, paths: Sequence[Nodes], words: list[str]) -> bool:
    """Whether the legend can show each path alone, on a small map of the board."""
    board, room = picture.board, room_of(picture.ax) / small_font()
    area = _AREA_FOR_MAP * len(paths) + _AREA_FOR_CHARACTER * sum(map(len, set(words)))
    # Up to three lines are clear without maps. Leaving the maps out also lets the board line up
    # with other subplots.
    is_roomy = len(paths) > 3 and min(room.real, room.imag) ** 2 > area
    return (
        0 < max(len(board.rows), len(board.cols)) <= _LONGEST_MAPPED_SIDE
        and not board.wraps
        and len(paths) <= MOST_PATHS
        and auto_style(board, paths) == "lines"
        and all(1 < len(path) == len(set(path)) for path in paths)
        and (picture.owns_figure or is_roomy)
    )


def word_labels(matches: Sequence[Match], has_edge_attr: bool = False) -> list[str]:
    """Wrap the words for a legend or for titles. Different words always get different labels."""
    labels = []
    words_of: dict[str, list[Any]] = {}
    for word, path in matches:
        # The length of a tuple shows whether it names edges as well as nodes. That does not work if
        # the tuple contains a `Repeat`, so then use `has_edge_attr`.
        text = word_text(
            word, has_edge_attr if has_repeat(word) else len(word) == 2 * len(path) - 1
        )
        label = wrapped(text) if isinstance(word, str) else wrapped(text, _TUPLE_PARTS)
        # Different words can have the same text: tuples with unnamed test functions, or very long
        # words that differ only in the middle. Add a number to tell them apart.
        if word not in (alike := words_of.setdefault(label, [])):
            alike.append(word)
        labels.append(f"{label} ({alike.index(word) + 1})" if word != alike[0] else label)
    return labels


def _checked_colors(colors: Any) -> list[ColorType]:
    if colors is None:
        return []
    is_list = isinstance(colors, Collection) and not is_color_like(colors)
    palette = list(colors) if is_list and not isinstance(colors, str) else [colors]
    if not palette or not all(map(is_color_like, palette)):
        raise ValueError(f"colors must be a colour or a list of colours, not {excerpt(colors)}")
    return palette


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
