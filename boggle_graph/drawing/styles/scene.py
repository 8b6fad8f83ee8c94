"""The data that a style draws from, and the ways of marking tiles that the styles share."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from matplotlib.colors import to_rgba

from ...layout.curves import side_by_side
from ...layout.lanes import Nodes, assign_lanes
from ..board import BoardPicture
from ..canvas import MARK_LAYER, STATION_LAYER
from ..path_line import PathLine
from ..theme import Theme, blend, small_font
from ..views import FONT_LEEWAY, NAME_SIZE

Owners: TypeAlias = dict[Any, PathLine | None]
"""Maps each used tile to the line of the path through it, or to None if paths share the tile."""

# The radius that paths leave clear around a letter, and around a letter with a step number.
_LETTER_RADIUS, _STEP_RADIUS = 0.245, 0.29
_ARC_GAP = 0.08  # The angle between two arcs of a ring.
_UNUSED_INK, _UNUSED_NAME_INK = 0.48, 0.75  # How dark the text of an unused tile is.
# For step numbers: how far the letter moves up, how far down the numbers lie, and their size.
_LETTER_RISE, _NUMBER_DROP, _NUMBER_SIZE = 0.085, 0.155, 0.17
# The width of a digit and the gap between two numbers are fractions of the font size.
_DIGIT_WIDTH, _NUMBER_GAP = 0.7, 0.3
# The greatest total width of the numbers on a tile, as a multiple of its radius.
_NUMBERS_WIDTH = 1.3


class Scene:
    """A board with some paths that are about to be drawn. Lengths are in tiles."""

    def __init__(
        self,
        picture: BoardPicture,
        paths: Sequence[Nodes],
        lines: list[PathLine],
        steps: bool,
        is_plain: bool,
    ) -> None:
        self.picture, self.board, self.is_plain = picture, picture.board, is_plain
        """Whether the legend shows each path on a small map, so that the lines need fewer marks."""
        self.tracks = list(zip(lines, paths, assign_lanes(self.board, paths), strict=True))
        """For each path: its line, its nodes, and its steps with their lanes."""
        self.legs = [leg for _, _, legs in self.tracks for leg in legs]
        """The steps of all the paths."""
        self.radius = (
            (_STEP_RADIUS if steps else _LETTER_RADIUS) if self.board.grid else self.board.radius
        )
        """How far from a tile's centre paths must stay, to leave its text clear."""
        self.least_width = 0.6 if self.board.is_legible else 1.5
        """The least width of a line, in points. It keeps a path visible on a huge board."""
        self.owners, self.starts = self.owners_of(slice(None)), self.owners_of(slice(1))
        """The `Owners` of all the used tiles, and of the tiles where paths start."""

    def owners_of(self, part: slice) -> Owners:
        """The `Owners` of the tiles in this part of each path."""
        owners: Owners = {}
        for line, path, _ in self.tracks:
            owners |= {node: None if node in owners else line for node in path[part]}
        return owners

    def add_starts(self, radius: float, width: float) -> None:
        """Draw a ring around each tile where paths start. Each of them gets an equal arc of it."""
        starts = defaultdict(list)
        for line, path, legs in self.tracks:
            starts[path[0]].append((legs[0].ports()[0] if legs else 0, line))
        for node, leaving in starts.items():
            ports, lines = zip(*sorted(leaving, key=lambda pair: pair[0]), strict=True)
            middles, sweep = np.linspace(0, math.tau, len(lines), endpoint=False, retstep=True)
            # Turn the arcs, so that on average each lies where its path leaves the tile.
            middles += np.angle(np.exp(1j * (ports - middles)).sum())
            sweep -= _ARC_GAP if len(lines) > 1 else -_ARC_GAP  # A whole ring overlaps its ends.
            for line, middle in zip(lines, middles, strict=True):
                arc = self.board.ring(node, radius, middle - sweep / 2, sweep)
                shape = self.picture.add_lines(
                    [arc], f"start-{line.number}", width, self.least_width, MARK_LAYER
                )
                line.adopt(shape)
                self.picture.cover([arc], width)

    def add_stations(self, tinted: Owners, share: float) -> Any:
        """Put a disc behind each used letter and in front of its paths, and return the discs.

        The discs of the tiles in `tinted` get the fraction `share` of their path's colour.
        """
        # Without a grid, a disc hides its whole tile, and so takes over the tile's colour.
        kept = {} if self.board.grid else self.picture.fills
        discs = self.add_discs("stations", self.radius, STATION_LAYER)
        discs.set_facecolor([kept.get(node, self.picture.theme.background) for node in self.owners])
        tinted = {node: line for node, line in tinted.items() if node not in kept}
        self.tint(discs, "facecolor", self.owners, tinted, share)
        return discs

    def add_discs(self, gid: str, radius: float, layer: float) -> Any:
        """Put a disc, or a pill, on each used tile."""
        outlines = self.picture.round_outlines(self.owners, radius)
        centres = list(map(self.board.centre, self.owners))
        return self.picture.add_shapes(outlines, centres, gid, layer, linewidth=0)

    def tint(
        self, shapes: Any, name: str, nodes: Iterable[Hashable], owners: Owners, share: float
    ) -> None:
        """Tint the shapes of some tiles with the colours of their `owners`, and follow any changes.

        There is one shape for each of the `nodes`, and `name` is its colour property to set.
        `share` is the fraction of the path's colour that is mixed with the background.
        """
        lines = {at: owners[node] for at, node in enumerate(nodes) if node in owners}
        plain = np.resize(getattr(shapes, f"get_{name}")(), (len(shapes.get_offsets()), 4))
        self.picture.styler.follow(shapes, name, _tinted, plain, lines, share, self.picture.theme)

    def uncover_letters(self) -> None:
        """Give the used letters their usual colour, since the style hides any highlight there."""
        for node, letter in self.picture.letters.items() if self.board.grid else ():
            if node in self.owners:
                letter.set_color(self.picture.theme.ink)

    def finish(self) -> None:
        """Fade the unused letters, and keep all of the paths in view."""
        picture, board = self.picture, self.board
        ink = _UNUSED_NAME_INK if board.has_pills else _UNUSED_INK
        faded = blend(picture.theme.ink, picture.theme.tile, ink)
        for node, letter in picture.letters.items():
            if node not in self.owners and node not in picture.highlight:
                letter.set_color(faded)
                if board.has_pills:
                    # Names are too small to read if they are very pale. They are faded less, and
                    # lose their bold weight instead.
                    letter.set_fontweight("normal")
        picture.add_ghosts(leg.nodes for leg in self.legs)
        if board.grid is None:  # Curves may reach beyond the outer tiles.
            picture.cover(
                [line.points[np.isfinite(line.points)] for line, _, _ in self.tracks], 0.15
            )

    def number_steps(self) -> None:
        """Write each tile's step numbers under its letter, in the area that lines leave clear."""
        picture, board = self.picture, self.board
        picture.least_tile = max(picture.least_tile, small_font() / _NUMBER_SIZE)
        # For each tile, its numbers, each with the line of its path or None if paths share it.
        visits: defaultdict[Hashable, Owners] = defaultdict(dict)
        for line, path, _ in self.tracks:
            for number, node in enumerate(path, 1):
                visits[node][number] = None if number in visits[node] else line
        rise, drop, largest = _LETTER_RISE, _NUMBER_DROP, _NUMBER_SIZE
        if board.has_pills:
            # The pills were made one line of text taller, to hold the numbers.
            rise, drop, largest = NAME_SIZE / 2, self.radius - 1.2 * NAME_SIZE, NAME_SIZE
        for node, numbers in visits.items():
            letter, centre = picture.letters[node], board.centre(node)
            letter.set_y((centre.imag + rise) * board.unit)
            widths = np.array([_DIGIT_WIDTH * len(str(number)) + _NUMBER_GAP for number in numbers])
            room = _NUMBERS_WIDTH * self.radius + 2 * board.spines[board.index[node]]
            size, color = min(largest, room / widths.sum()), letter.get_color()
            places = centre + side_by_side(widths) * size - 1j * drop
            for (number, owner), place in zip(numbers.items(), places, strict=True):
                text = picture.add_text(
                    str(number), place, "step", size, leeway=FONT_LEEWAY, bold=True, color=color
                )
                # If a tile has several numbers, each takes the colour of its path. Keep the
                # letter's colour if paths share the number, or if the letter was recoloured for a
                # highlight.
                if len(numbers) > 1 and owner and color == picture.theme.ink:
                    picture.styler.follow(text, "color", owner.get_color)


def _tinted(plain: Any, owners: Owners, share: float, theme: Theme) -> Any:
    colors = np.array(plain)
    for at, line in owners.items():
        if line is None or line.is_shown():
            colors[at] = to_rgba(theme.faded(line.get_color() if line else theme.muted, share))
    return colors
