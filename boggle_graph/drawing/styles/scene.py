"""The data that a style draws from, and the ways of marking tiles that the styles share."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from matplotlib.colors import to_rgba

from ...layout.curves import Points
from ...layout.lanes import Nodes, assign_lanes
from ..board import BoardPicture
from ..canvas import MARK_LAYER, STATION_LAYER
from ..path_line import PathLine
from ..theme import Theme, blend
from ..views import FONT_LEEWAY, NAME_SIZE

Owners: TypeAlias = dict[Any, PathLine | None]
"""Maps each used tile to the line of the path through it, or to None if paths share the tile."""

# The radius that paths leave clear around a letter, and around a letter with a step number.
_LETTER_RADIUS, _STEP_RADIUS = 0.245, 0.29
_UNUSED_INK, _UNUSED_NAME_INK = 0.48, 0.75  # How dark the text of an unused tile is.
# For step numbers: how far the letter moves up, how far down the numbers lie, and their size.
_LETTER_RISE, _NUMBER_DROP, NUMBER_SIZE = 0.085, 0.155, 0.17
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
        self.picture, self.board, self.paths, self.lines = picture, picture.board, paths, lines
        self.is_plain = is_plain
        """Whether the legend shows each path on a small map, so that the lines need fewer marks."""
        self.legs = assign_lanes(self.board, paths)
        """The steps of each path, each with its lane along its edge."""
        self.radius = (
            (_STEP_RADIUS if steps else _LETTER_RADIUS) if self.board.grid else self.board.radius
        )
        """How far from a tile's centre paths must stay, to leave its text clear."""
        self.least_width = 0.6 if self.board.is_legible else 1.5
        """The least width of a line, in points. It keeps a path visible on a huge board."""
        self.owners, self._has_steps = self.owners_of(paths), steps

    def owners_of(self, parts: Iterable[Nodes]) -> Owners:
        """The `Owners` of some tiles. `parts` holds, for each path, the nodes to consider."""
        owners: Owners = {}
        for nodes, line in zip(parts, self.lines, strict=True):
            owners |= {node: None if node in owners else line for node in nodes}
        return owners

    def add_start(self, line: PathLine, ring: Points, width: float) -> None:
        """Mark where a path starts, with a ring or a part of one."""
        gid = f"start-{line.number}"
        line.adopt(
            self.picture.add_lines(
                [ring], gid, width, self.least_width, MARK_LAYER, capstyle="butt"
            )
        )
        self.picture.cover([ring], width)

    def add_stations(self, tinted: Owners, share: float) -> Any:
        """Put a disc behind each used letter and in front of its paths, and return the discs.

        The discs of the tiles in `tinted` get the fraction `share` of their path's colour.
        """
        picture, nodes = self.picture, self.owners
        # Without a grid, a disc hides its whole tile, and so takes over the tile's colour.
        kept = {} if self.board.grid else picture.fills
        discs = self.add_discs("stations", self.radius, STATION_LAYER)
        discs.set_facecolor([kept.get(node, picture.theme.background) for node in nodes])
        own = {
            at: tinted[node] for at, node in enumerate(nodes) if node in tinted and node not in kept
        }
        self.tint(discs, "facecolor", own, share)
        return discs

    def add_discs(self, gid: str, radius: float, layer: float) -> Any:
        """Put a disc, or a pill, on each used tile."""
        outlines = self.picture.round_outlines(self.owners, radius)
        centres = list(map(self.board.centre, self.owners))
        return self.picture.add_shapes(outlines, centres, gid, layer, linewidth=0)

    def tint(self, shapes: Any, name: str, owners: Owners, share: float) -> None:
        """Tint some of the shapes with the colour of their path, and follow later changes to it.

        `name` is the colour property to set. `owners` maps the index of a shape to its path's line.
        `share` is the fraction of the path's colour that is mixed with the background.
        """
        plain = np.resize(getattr(shapes, f"get_{name}")(), (len(shapes.get_offsets()), 4))
        self.picture.styler.follow(shapes, name, _tinted, plain, owners, share, self.picture.theme)

    def uncover_letters(self) -> None:
        """Give the used letters their usual colour, since the style hides any highlight there."""
        for node, letter in self.picture.letters.items() if self.board.grid else ():
            if node in self.owners:
                letter.set_color(self.picture.theme.ink)

    def finish(self) -> None:
        """Fade the unused letters, number the steps, and keep all of the paths in view."""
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
        if self._has_steps and board.is_legible:
            self._number_steps()
        picture.add_ghosts(leg.nodes for legs in self.legs for leg in legs)
        if board.grid is None:  # Curves may reach beyond the outer tiles.
            picture.cover([line.points[np.isfinite(line.points)] for line in self.lines], 0.12)

    def _number_steps(self) -> None:
        """Write each tile's step numbers under its letter, in the area that lines leave clear."""
        picture, board = self.picture, self.board
        visits: defaultdict[Hashable, dict[str, list[PathLine]]] = defaultdict(dict)
        for path, line in zip(self.paths, self.lines, strict=True):
            for number, node in enumerate(path, 1):
                visits[node].setdefault(str(number), []).append(line)
        rise, drop, largest = _LETTER_RISE, _NUMBER_DROP, NUMBER_SIZE
        if board.has_pills:
            # The pills were made one line of text taller, to hold the numbers.
            rise, drop, largest = NAME_SIZE / 2, self.radius - 1.2 * NAME_SIZE, NAME_SIZE
        for node, numbers in visits.items():
            letter, centre = picture.letters[node], board.centre(node)
            letter.set_y((centre.imag + rise) * board.unit)
            widths = np.array([_DIGIT_WIDTH * len(number) + _NUMBER_GAP for number in numbers])
            room = _NUMBERS_WIDTH * self.radius + 2 * board.spines[board.index[node]]
            size, color = min(largest, room / widths.sum()), letter.get_color()
            places = centre + (widths.cumsum() - widths / 2 - widths.sum() / 2) * size - 1j * drop
            for (label, lines), place in zip(numbers.items(), places, strict=True):
                text = picture.add_text(
                    label, place, "step", size, leeway=FONT_LEEWAY, bold=True, color=color
                )
                # If a tile has several numbers, each takes the colour of its path. Keep the
                # letter's colour if paths share the number, or if the letter was recoloured for a
                # highlight.
                if len(numbers) > 1 and len(lines) == 1 and color == picture.theme.ink:
                    picture.styler.follow(text, "color", lines[0].get_color)


def _tinted(plain: Any, owners: Owners, share: float, theme: Theme) -> Any:
    colors = np.array(plain)
    for at, line in owners.items():
        if line is None or line.is_shown():
            colors[at] = to_rgba(theme.faded(line.get_color() if line else theme.muted, share))
    return colors
