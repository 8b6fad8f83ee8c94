"""The one picture of a solved board that the command line saves."""

import io
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

from ..board.graph import Graph
from ..layout.geometry import Geometry, geometry_of
from ..saving import FilePath
from ..search import Match
from .board_frame import picture_inches
from .canvas import KEY_INCHES, figure_inches, padded_layout
from .flow import draw_flow
from .fonts import Fonts
from .frame import add_footnote
from .gallery import Panels
from .heatmap import draw_heatmap
from .matches import MOST_PATHS, draw_matches, view_of

_PANEL_ROWS, _PANEL_COLUMNS = 2, 3
_DOTS_PER_INCH = 170


def save_matches(G: Graph, matches: Sequence[Match], path: FilePath, style: str = "auto") -> None:
    """Save a picture of the matches, in the format that the file's extension names.

    A few matches share one board. Of many, the first words get a small board each, beside the
    flow of them all. Pyplot is not used, so no display is needed and no figure stays open.
    """
    board = geometry_of(G)
    part = view_of(board, matches[:MOST_PATHS])
    figure = Figure(layout=padded_layout())
    if len(matches) <= MOST_PATHS and (part.is_legible or not matches):
        inches = picture_inches(part, part.bounds(), Fonts([]))
        has_note = not matches or part is not board
        figure.set_size_inches(
            figure_inches(inches, key=KEY_INCHES if matches else 0, note=has_note)
        )
        draw_matches(G, matches, style=style, ax=figure.add_subplot())
    else:
        _draw_overview(figure, board, matches, style)
    # Journals and printers refuse the Type 3 fonts that matplotlib embeds by default.
    with mpl.rc_context({"pdf.fonttype": 42}):
        figure.savefig(picture := io.BytesIO(), format=Path(path).suffix[1:], dpi=_DOTS_PER_INCH)
    Path(path).write_bytes(picture.getvalue())  # The PDF backend would hide a write's own error.


def _draw_overview(figure: Figure, board: Geometry, matches: Sequence[Match], style: str) -> None:
    first_of_word: dict[str, Match] = {}
    for match in matches:
        first_of_word.setdefault(match.word, match)
    room = _PANEL_ROWS * _PANEL_COLUMNS
    # One path each for different words says more than several paths of one.
    shown = list(islice(first_of_word.values() if len(first_of_word) >= room else matches, room))
    panels = Panels(board.G, shown)
    ncols = -(-len(shown) // _PANEL_ROWS)
    nrows = -(-len(shown) // ncols)
    width, height = panels.inches()
    inches = picture_inches(board, board.bounds(), Fonts([]), per_tile=1.1)
    flow_width, flow_height = figure_inches(inches, key=KEY_INCHES, note=True)
    if flow_width > 2 * flow_height:
        size = max(ncols * width, flow_width), nrows * height + flow_height
        halves = figure.add_gridspec(2, 1, height_ratios=[nrows * height, flow_height])
    else:
        size = ncols * width + flow_width, max(nrows * height, flow_height)
        halves = figure.add_gridspec(1, 2, width_ratios=[ncols * width, flow_width], wspace=0.05)
    figure.set_size_inches(size[0] + 0.2, size[1] + 0.4)
    cells = halves[0].subgridspec(nrows, ncols)
    panels.draw([figure.add_subplot(cells[number]) for number in range(len(shown))], style)
    # Steps between tiles too small for letters would be a blur.
    draw_all = draw_flow if board.is_legible else draw_heatmap
    draw_all(board.G, matches, ax=figure.add_subplot(halves[1]))

    words, count = len(first_of_word), len(matches)
    totals = f"{words:,} word{'s' * (words != 1)}, {count:,} match{'es' * (count != 1)}."
    notes = [totals, *panels.notes]
    if len(shown) < count:
        notes.append(f"Paths are drawn for {len(shown)} of the matches; the large board has all.")
    add_footnote(figure, notes)
