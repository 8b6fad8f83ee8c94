"""A search as a matplotlib animation, with one frame for each step."""

import base64
import tempfile
from collections.abc import Hashable, Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.animation import FuncAnimation, writers
from matplotlib.figure import Figure
from PIL import Image

from ..board.graph import Graph
from ..drawing.canvas import Canvas
from ..drawing.fonts import Fonts
from ..errors import BoardError
from ..layout.geometry import Geometry, Positions, geometry_of
from ..saving import FilePath, replacing
from ..search.query import Query
from .captions import captions
from .gif import GifWriter
from .lessons import Lesson, lesson_for
from .path_view import PathView
from .step import Step
from .text_view import BOARD_BOX, HEIGHT, WIDTH, TextView, in_figure
from .trace import STOP, run_strategy

# Pillow holds every frame until the last is drawn: this many take about a gigabyte.
MAX_FRAMES = 2_000
_FRAMES_A_SECOND = 2
_LETTER_POINTS = 8.0  # Letters of this size can be read at 100 dots an inch.


class SearchAnimation(FuncAnimation):
    """What `animate_search` makes: a matplotlib `FuncAnimation` with a frame for each step.

    It shows in a notebook, and saves as a GIF without ffmpeg.

    Attributes
    ----------
    complete : bool
        False if the trace was cut short.
    """

    def __init__(self, query: Query, board: Geometry, lesson: Lesson, steps: list[Step]) -> None:
        self.complete = STOP not in steps[-1:]
        self._summary = f"{len(steps):,} steps{'' if self.complete else ', cut short'}"
        # The fonts are chosen from the text in full; then it can be shortened and shown in them.
        in_full = captions(query, board.letters, lesson, steps, str)
        fonts = Fonts([*board.letters, *(caption.sentence for caption in in_full)])
        frames = list(captions(query, board.letters, lesson, steps, fonts.label))

        # Not a pyplot figure, which a notebook would show a second time as a still picture.
        figure = Figure(figsize=(WIDTH / 72, HEIGHT / 72), dpi=100)
        figure.set_layout_engine("none")
        canvas = Canvas(figure.add_axes(in_figure(*BOARD_BOX)), fonts)
        self._theme = canvas.theme
        path_view = PathView(canvas, board)
        # A crowded board gets more pixels, since the page around it has a fixed layout.
        canvas.apply_sizes()
        canvas.styler.is_for_print = False
        letter = min(
            (float(text.get_fontsize()) for text in canvas.ax.texts), default=_LETTER_POINTS
        )
        self._dpi = 25 * round(min(max(4 * _LETTER_POINTS / letter, 4), 10))
        figure.set_dpi(self._dpi)
        text_view = TextView(figure, lesson, canvas.theme, fonts, len(steps), self.complete)

        def show(index: int) -> list[Any]:
            if frames:  # A search of nothing has no steps, and gets one still frame.
                path_view.show(frames[index])
                text_view.show(index + 1, frames[index])
            return []

        super().__init__(figure, show, frames=len(frames) or 1, interval=1000 / _FRAMES_A_SECOND)

    def save(  # type: ignore[override]
        self,
        filename: FilePath,
        writer: Any = None,
        fps: float | None = None,
        dpi: float | None = None,
        **options: Any,
    ) -> None:
        """Write a .gif file, or any format for which `matplotlib.animation` has a writer."""
        if fps is not None and not fps > 0:
            raise ValueError(f"fps must be more than 0, not {fps!r}")
        options.setdefault("savefig_kwargs", {"facecolor": self._theme.background})
        if writer is None and Path(filename).suffix.lower() == ".gif":
            with replacing(filename) as draft:
                gif = GifWriter(fps or _FRAMES_A_SECOND, self._theme)
                super().save(draft, gif, dpi=dpi, **options)
        else:
            _check_writer(Path(filename), writer or mpl.rcParams["animation.writer"])
            super().save(Path(filename), writer, fps, dpi, **options)  # type: ignore[arg-type]

    def __repr__(self) -> str:
        return f"<SearchAnimation of {self._summary}>"

    def _repr_html_(self) -> str:
        # matplotlib's own notebook player drops frames once they pass a size limit.
        with tempfile.TemporaryDirectory() as folder:
            self.save(path := Path(folder, "search.gif"), dpi=self._dpi)
            data = base64.b64encode(path.read_bytes()).decode()
        return f'<img alt="A search of {self._summary}" src="data:image/gif;base64,{data}">'

    def __del__(self) -> None:
        """Unlike matplotlib, do not warn of an animation that was never shown."""


def _check_writer(path: Path, writer: Any) -> None:
    """Without its writer matplotlib turns to Pillow, which draws every frame and then fails."""
    is_missing = isinstance(writer, str) and not writers.is_available(writer)
    if is_missing and Image.registered_extensions().get(path.suffix.lower()) not in Image.SAVE_ALL:
        raise ValueError(
            f"cannot write {path}: that needs {writer}, which was not found; install it, or "
            "save a .gif, which needs no other program"
        )


def animate_search(
    G: Graph,
    words: Iterable[str],
    *,
    strategy: str = "dfs",
    max_steps: int | None = 200,
    pos: Positions | None = None,
    min_length: int = 1,
    max_length: int | None = None,
    sources: Iterable[Hashable] | None = None,
    targets: Iterable[Hashable] | None = None,
    mode: str = "simple",
    letter_attr: str = "letter",
) -> SearchAnimation:
    """Animate a search, with one frame for each step.

    Parameters
    ----------
    G : networkx graph
        Of at most 2,500 nodes, and 80 on a side.
    words : Trie or iterable of str
        The words to look for.
    strategy : str
        As for `trace_search`.
    max_steps : int or None
        The cap on the frames, as for `trace_search`. If it is reached, every frame says so.
        A trace of over 2,000 frames is refused: it belongs in `explore_search`.
    pos : dict, optional
        An (x, y) for each node. By default, `board_layout`.
    min_length : int
        The fewest letters that a word may have.
    max_length : int, optional
        The most letters.
    sources : iterable of nodes, optional
        The nodes at which a match may start.
    targets : iterable of nodes, optional
        The nodes at which a match may end.
    mode : {"simple", "straight", "uncrossed", "walk"}
        Which paths count, as for `find_matches`.
    letter_attr : str
        The node attribute that holds the tile.

    Returns
    -------
    SearchAnimation
        It shows in a notebook, and ``.save("x.gif", fps=2)`` needs no ffmpeg. ``.complete`` is
        false if the trace was cut short.

    Raises
    ------
    BoardError
        If the board is too large to see.
    ValueError
        If the trace has over 2,000 frames, or an option is unknown.

    See Also
    --------
    explore_search : A player, which holds long traces.
    draw_search_tree : The whole search in one picture.

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> G = board_graph("MBC/ARA/NMO")
    >>> animate_search(G, ["MAN", "ARM", "CAR"], max_steps=20)
    <SearchAnimation of 20 steps, cut short>
    """
    query = Query(
        G,
        words,
        min_length=min_length,
        max_length=max_length,
        sources=sources,
        targets=targets,
        mode=mode,
        letter_attr=letter_attr,
    )
    trace = run_strategy(query, strategy, MAX_FRAMES + 1 if max_steps is None else max_steps)
    board = geometry_of(G, pos, letter_attr)
    if not board.is_legible:
        raise BoardError(
            f"a board of {len(G):,} tiles is too large or too long to animate; "
            "pass a part of it, or use trace_search"
        )
    steps = list(islice(trace, MAX_FRAMES + 1))
    if len(steps) > MAX_FRAMES:
        raise ValueError(
            f"an animation holds at most {MAX_FRAMES:,} frames; lower max_steps, or use the "
            "player (explore_search, or an .html file), which holds long traces"
        )
    return SearchAnimation(query, board, lesson_for(query, strategy), steps)
