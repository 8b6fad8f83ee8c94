"""The one picture of a solved board that the command line saves."""

import io
import math
from collections.abc import Sequence
from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

from ..board.graph import Graph
from ..layout.curves import size_of
from ..messages import counted
from ..saving import FilePath
from ..search import Match
from .board import usual_scale
from .canvas import FittedFigure, padded_layout
from .flow import draw_flow
from .frame import add_footnote
from .gallery import NOTE_HEIGHT, Panels
from .heatmap import draw_heatmap
from .matches import MOST_PATHS, draw_matches
from .views import Views

_MOST_PANELS = 6
# The extra width and height, in inches, for the legend and the note of the flow picture.
_FLOW_MARGINS = 1.3 + 0.6j
_DOTS_PER_INCH = 170


def save_matches(G: Graph, matches: Sequence[Match], path: FilePath, style: str = "auto") -> None:
    """Save a picture of the matches, in the format that the file's extension names.

    A few matches share one board. If there are many, the first words get a small board each, beside
    the flow of all of them. Pyplot is not used, so no display is needed and no figure stays open.
    """
    views, is_few = Views(G), len(matches) <= MOST_PATHS
    if is_few and (not matches or views.around([path for _, path in matches]).is_legible):
        figure: Figure = FittedFigure(layout=padded_layout())
        draw_matches(G, matches, style=style, ax=figure.add_subplot())
    else:
        figure = _overview(views, matches, style)
    # Journals and printers refuse the Type 3 fonts that matplotlib embeds by default.
    with mpl.rc_context({"pdf.fonttype": 42}):
        figure.savefig(picture := io.BytesIO(), format=Path(path).suffix[1:], dpi=_DOTS_PER_INCH)
    # Write the file here, because the PDF backend would hide an error in writing it.
    Path(path).write_bytes(picture.getvalue())


def _overview(views: Views, matches: Sequence[Match], style: str) -> Figure:
    first_of_word: dict[str, Match] = {}
    for match in matches:
        first_of_word.setdefault(match.word, match)
    # Prefer paths of different words, because they show more than several paths of one word.
    shown = list(first_of_word.values() if len(first_of_word) >= _MOST_PANELS else matches)
    shown = shown[:_MOST_PANELS]
    panels, board, figure = Panels(views, shown), views.whole(), Figure(layout=padded_layout())
    size = size_of(board.corners())
    is_wide = size.real > 2 * size.imag  # A wide board goes under the panels.
    halves = figure.add_gridspec(2, 1) if is_wide else figure.add_gridspec(1, 2, wspace=0.05)
    small = panels.draw(halves[0], math.ceil(len(shown) / 2), style)
    large = size * usual_scale(board, views.fonts, size, 79) / 72 + _FLOW_MARGINS
    if is_wide:
        halves.set_height_ratios([small.imag, large.imag])
        figure.set_size_inches(max(small.real, large.real), (small + large).imag + NOTE_HEIGHT)
    else:
        halves.set_width_ratios([small.real, large.real])
        figure.set_size_inches((small + large).real, max(small.imag, large.imag) + NOTE_HEIGHT)
    panels.finish()
    # If the tiles are too small for letters, the steps would be a blur, so draw a heat map instead.
    draw_all = draw_flow if board.is_legible else draw_heatmap
    draw_all(views.G, matches, ax=figure.add_subplot(halves[1]))

    totals = f"{counted(len(first_of_word), 'word')}, {counted(len(matches), 'match', 'matches')}."
    notes = [totals, *panels.notes]
    if len(shown) < len(matches):
        notes.append(f"Paths are drawn for {len(shown)} of the matches; the large board has all.")
    add_footnote(figure, notes)
    return figure
