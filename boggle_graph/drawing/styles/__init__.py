"""The styles in which paths are drawn.

To add a style, write a function that takes a `Scene` and gives each of its lines a shape, as
`arrows.draw_arrows` does, and add it to `STYLES`.
"""

from collections.abc import Sequence

from matplotlib.typing import ColorType

from ...layout.geometry import Geometry
from ...layout.lanes import Nodes
from ...validation import check_choice
from ..board import BoardPicture
from ..path_line import PathLine
from .arrows import draw_arrows
from .lines import draw_lines
from .ribbon import draw_ribbons
from .scene import Scene

STYLES = {"arrows": draw_arrows, "lines": draw_lines, "ribbon": draw_ribbons}


def check_style(style: str) -> None:
    check_choice("style", style, ["auto", *STYLES])


def auto_style(board: Geometry, paths: Sequence[Nodes]) -> str:
    """The style that suits these paths."""
    nodes = [node for path in paths for node in path]
    # A ribbon is useful when the reader can read the word from the letters on its tiles. If the
    # tiles show names instead of letters, the reader needs the legend to identify each path, so use
    # lines. Also use lines if there are several paths and a tile is used more than once.
    if board.has_pills or (len(paths) > 1 and len(set(nodes)) < len(nodes)):
        return "lines"
    return "ribbon" if len(paths) > 1 else "arrows"


def add_paths(
    picture: BoardPicture,
    paths: Sequence[Nodes],
    style: str,
    *,
    looks: Sequence[int] = (),
    colors: Sequence[ColorType] = (),
    steps: bool = False,
    is_plain: bool = False,
) -> list[PathLine]:
    """Draw paths on a board, and return their lines.

    `looks` has a number for each path, which picks its pattern and one of the `colors`. By default
    all the paths look alike. With `steps`, each tile shows its place in its paths. For `is_plain`,
    see `Scene`.
    """
    palette, lines = colors or picture.theme.palette, []
    for number, look in enumerate(looks or [0] * len(paths)):
        # When the theme's colours run out, they are used again, shifted by one place. A repeated
        # colour then gets a different line pattern. Colours that the caller gives are not shifted.
        shift = 0 if colors else look // len(palette)
        lines.append(PathLine(picture, number, palette[(look + shift) % len(palette)], look))
    if paths:
        scene = Scene(picture, paths, lines, steps, is_plain)
        STYLES[auto_style(picture.board, paths) if style == "auto" else style](scene)
        scene.finish()
        if steps and picture.board.is_legible:
            scene.number_steps()
    return lines
