"""The picture of one match, or of a few on the same board."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import is_color_like
from matplotlib.typing import ColorType

from ..board.graph import Graph
from ..layout.geometry import Positions, numbered
from ..layout.texts import Labels
from ..messages import excerpt
from ..search import Match
from ..search.items import has_repeat, word_text
from ..search.matches import DefaultLimit, Selection, first_matches
from ..validation import check_choice
from .board import BoardPicture, Highlight
from .edge_labels import EdgeLabels
from .fonts import LONGEST_LABEL
from .legend import Legend
from .path_line import PathLine
from .styles import add_paths, check_style
from .views import Views

MOST_PATHS = DefaultLimit(8)
_SAMPLE_LENGTH = 2.6  # Of a path in the legend, in font sizes.
# The most lines in a label. Labels get more if some would otherwise read the same.
_MOST_LINES, _MOST_LINES_IF_ALIKE = 4, 10
_HINT_WITH_POS = (
    "enlarge the figure, leave out pos to get a layout that suits names, "
    "or give labels of up to three characters and no edge_attr"
)


def draw_matches(
    G: Graph,
    matches: Any,
    *,
    style: str = "auto",
    color_by: str = "path",
    steps: bool = False,
    coords: bool = False,
    highlight: Highlight | None = None,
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
        whose nodes show names or whose edges have labels, it always takes lines.
    color_by : {"path", "word"}
        With ``"word"``, the paths of a word share one colour and one pattern.
    steps : bool
        Whether to write on each tile its place in its paths, from 1.
    coords, highlight, note, edges, pos, labels, ax
        As for `draw_board`.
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

    picture = BoardPicture(board, views.fonts, ax, edges=edges, coords=coords, highlight=highlight)
    # The advice is to draw all the matches at once, which needs the whole graph.
    picture.notes[:0] = selection._replace(advises=selection.advises and not board.part_of).notes()
    if shown and board.grid and not board.is_legible:
        picture.notes.append("For close-ups, see draw_gallery.")
    if pos is not None and board.has_pills:
        picture.styler.hint = _HINT_WITH_POS
    groups = [word if color_by == "word" else at for at, (word, _) in enumerate(shown)]
    looks = list(map(numbered(dict.fromkeys(groups)).__getitem__, groups))
    lines = add_paths(picture, paths, style, looks=looks, colors=palette, steps=steps)
    if edge_labels and board.is_legible:
        edge_labels.write(picture, lines)

    entries: dict[str, list[PathLine]] = {}
    for line, label in zip(lines, _legend_labels(shown), strict=True):
        line.set_label(label)
        if looks.index(line.look) == line.number:  # Of paths that look alike, one is the sample.
            entries.setdefault(label, []).append(line)
    return picture.finish(
        note, Legend(picture, entries, _SAMPLE_LENGTH) if legend and shown else None
    )


def word_label(match: Match, most_lines: int = _MOST_LINES) -> str:
    """A match's word, for a legend or a title. A long tuple is broken into lines between nodes."""
    word, path = match
    if isinstance(word, str):
        return word
    parts, joint = [word_text((label,)) for label in word], "–"
    if has_repeat(word):
        parts = word_text(word).split(joint)  # A line may break inside a repeat too.
    elif len(word) == 2 * len(path) - 1:  # The tuple goes node, edge, node.
        steps = zip(parts[1::2], parts[2::2], strict=True)
        parts, joint = [parts[0], *(f"–{edge}→ {node}" for edge, node in steps)], " "
    lines = parts[:1]
    for part in parts[1:]:
        if len(longer := lines[-1] + joint + part) < LONGEST_LABEL:
            lines[-1] = longer
        else:  # If an edge and its node are too long for one line, each gets its own.
            lines += part.replace("→ ", "→\n" if len(part) > LONGEST_LABEL else "→ ").split("\n")
    if len(lines) > most_lines:
        lines[most_lines - 2 : -1] = ["…"]
    return f"{joint.strip()}\n".join(lines)


def _legend_labels(matches: Sequence[Match]) -> list[str]:
    short = list(map(word_label, matches))
    long = [word_label(match, _MOST_LINES_IF_ALIKE) for match in matches]
    return long if len(set(long)) > len(set(short)) else short


def _checked_colors(colors: Any) -> list[ColorType]:
    if colors is None:
        return []
    if is_color_like(colors):
        return [colors]
    palette = list(colors) if hasattr(colors, "__len__") and not isinstance(colors, str) else []
    if not palette or not all(map(is_color_like, palette)):
        raise ValueError(f"colors must be a colour or a list of colours, not {excerpt(colors)}")
    return palette
