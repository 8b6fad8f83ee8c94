"""The steps of a search as slides: one step as a figure, or all of them as an animation."""

import base64
import tempfile
from collections.abc import Hashable, Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.animation import FuncAnimation, writers
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from PIL import Image

from ..board.graph import Graph
from ..drawing.canvas import pyplot_figure
from ..errors import InputError
from ..layout.geometry import Positions
from ..saving import FilePath, replacing
from ..validation import check_count
from .gif import GifWriter
from .step import STOP
from .step_view import StepView
from .trace import TraceQuery

# Pillow keeps all the frames in memory until the last one is drawn. This many frames take about a
# gigabyte.
MAX_FRAMES = 2_000
_FRAMES_A_SECOND = 2


def draw_step(
    G: Graph,
    words: Iterable[str] | None,
    step: int,
    *,
    strategy: str = "dfs",
    max_steps: int | None = 2_000,
    pos: Positions | None = None,
    min_length: int = 1,
    max_length: int | None = None,
    sources: Iterable[Hashable] | None = None,
    targets: Iterable[Hashable] | None = None,
    mode: str = "simple",
    letter_attr: str = "letter",
) -> Figure:
    """Draw one step of a search, as a frame of `animate_search` shows it.

    The figure has the board, the pseudocode, the stack or queue, and the trie. If the search has no
    trie, or if the words have over 60 letters in all, it has the search tree so far instead.
    Nothing moves between two steps of one search. The figure has the shape of a 16:9 slide, and
    grows with ``font.size``.

    Parameters
    ----------
    G : networkx graph
        Of at most 2,500 nodes, and 80 on a side.
    words : Trie, iterable of str or None
        The words to look for. With None, the search is a traversal: see `trace_search`.
    step : int
        The step's number, counted from 1 as in the player. Step 0 is before the search begins.
    strategy : str
        As for `trace_search`.
    max_steps : int or None
        The cap on the trace, as for `trace_search`. The tree is laid out for this many steps.
    pos : dict, optional
        An (x, y) for each node. By default, `board_layout`.
    min_length, max_length, sources, targets, mode, letter_attr
        As for `trace_search`.

    Returns
    -------
    matplotlib.figure.Figure

    Raises
    ------
    BoardError
        If the board is too large to see.
    ValueError
        If the trace has no such step, or an option is unknown.

    See Also
    --------
    animate_search : Every step, as a GIF or as the pages of a PDF.

    Examples
    --------
    >>> import networkx as nx
    >>> figure = draw_step(nx.petersen_graph(), None, 12, strategy="bfs")
    >>> [text.get_text() for text in figure.texts if text.get_gid() == "held"]
    ['5, 2, 6, 3']
    """
    query = TraceQuery(
        G,
        words,
        min_length=min_length,
        max_length=max_length,
        sources=sources,
        targets=targets,
        mode=mode,
        letter_attr=letter_attr,
    )
    check_count("step", step)
    steps = list(query.trace(strategy, max_steps))
    if step > len(steps):
        raise InputError(
            f"there is no step {step:,}: the trace ends at step {len(steps):,}",
            hint="raise max_steps" if STOP in steps[-1:] else "",
        )
    view = StepView(query, strategy, steps, pos, pyplot_figure)
    view.show(step)
    return view.figure


class SearchAnimation(FuncAnimation):
    """What `animate_search` makes: a matplotlib `FuncAnimation` with a frame for each step.

    It shows in a notebook, and saves as a GIF without ffmpeg, or as a PDF with one page for
    each step.

    Attributes
    ----------
    complete : bool
        False if the trace was cut short.
    """

    def __init__(self, view: StepView) -> None:
        self._view, self.complete = view, view.complete
        self._summary = f"{view.length:,} steps{'' if self.complete else ', cut short'}"
        # A search with no steps gets one frame, number 0, which shows the board before the search.
        self._numbers = range(min(view.length, 1), view.length + 1)

        def show(index: int) -> Any:
            view.show(self._numbers[index])

        super().__init__(view.figure, show, len(self._numbers), interval=1000 / _FRAMES_A_SECOND)

    def save(  # type: ignore[override]
        self,
        filename: FilePath,
        writer: Any = None,
        fps: float | None = None,
        dpi: float | None = None,
        **options: Any,
    ) -> None:
        """Write a .gif, a .pdf, or any format for which `matplotlib.animation` has a writer.

        A PDF has one page of vector graphics for each step.
        """
        if fps is not None and not fps > 0:
            raise ValueError(f"fps must be more than 0, not {fps!r}")
        options.setdefault("savefig_kwargs", {"facecolor": self._view.theme.background})
        suffix = Path(filename).suffix.lower() if writer is None else None
        if suffix == ".pdf":
            with replacing(filename) as draft, PdfPages(draft) as pages:
                for number in self._numbers:
                    self._view.show(number)
                    pages.savefig(self._view.figure, **options["savefig_kwargs"])
        elif suffix == ".gif":
            with replacing(filename) as draft:
                gif = GifWriter(fps or _FRAMES_A_SECOND, self._view.theme)
                super().save(draft, gif, dpi=dpi, **options)
        else:
            _check_writer(Path(filename), writer or mpl.rcParams["animation.writer"])
            super().save(Path(filename), writer, fps, dpi, **options)  # type: ignore[arg-type]

    def __repr__(self) -> str:
        return f"<SearchAnimation of {self._summary}>"

    def _repr_html_(self) -> str:
        # matplotlib's own notebook player drops frames once they pass a size limit.
        with tempfile.TemporaryDirectory() as folder:
            self.save(path := Path(folder, "search.gif"), dpi=self._view.figure.dpi)
            data = base64.b64encode(path.read_bytes()).decode()
        return f'<img alt="A search of {self._summary}" src="data:image/gif;base64,{data}">'

    def __del__(self) -> None:
        """Do nothing. Matplotlib would warn about an animation that was never shown."""


class _Canvas(FigureCanvasAgg):
    """A canvas that lasts for all the frames, so that matplotlib measures each text only once."""

    def draw_idle(self, *args: Any, **kwargs: Any) -> None:
        """Do nothing. Otherwise each frame would be drawn once more before it is saved."""


def _check_writer(path: Path, writer: Any) -> None:
    """Raise an error now if the writer for this file is not installed.

    Otherwise matplotlib would draw every frame before it failed.
    """
    is_missing = isinstance(writer, str) and not writers.is_available(writer)
    if is_missing and Image.registered_extensions().get(path.suffix.lower()) not in Image.SAVE_ALL:
        raise InputError(
            f"cannot write {path}: that needs {writer}, which was not found",
            hint="install it, or save a .gif, which needs no other program",
        )


def animate_search(
    G: Graph,
    words: Iterable[str] | None = None,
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
    words : Trie or iterable of str, optional
        The words to look for. Without them, the search is a traversal: see `trace_search`.
    strategy : str
        As for `trace_search`.
    max_steps : int or None
        The cap on the frames, as for `trace_search`. If it is reached, every frame says so.
        A trace of over 2,000 frames is refused; use `explore_search` for it.
    pos : dict, optional
        An (x, y) for each node. By default, `board_layout`.
    min_length, max_length, sources, targets, mode, letter_attr
        As for `trace_search`.

    Returns
    -------
    SearchAnimation
        It shows in a notebook, and ``.save("x.gif", fps=2)`` needs no ffmpeg.
        ``.save("x.pdf")`` writes a page for each step. ``.complete`` is false if the trace was cut
        short.

    Raises
    ------
    BoardError
        If the board is too large to see.
    ValueError
        If the trace has over 2,000 frames, or an option is unknown.

    See Also
    --------
    draw_step : One frame, as a figure.
    explore_search : A player, which holds long traces.
    draw_search_tree : The whole search in one picture.

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> G = board_graph("MBC/ARA/NMO")
    >>> animate_search(G, ["MAN", "ARM", "CAR"], max_steps=20)
    <SearchAnimation of 20 steps, cut short>
    """
    query = TraceQuery(
        G,
        words,
        min_length=min_length,
        max_length=max_length,
        sources=sources,
        targets=targets,
        mode=mode,
        letter_attr=letter_attr,
    )
    trace = query.trace(strategy, MAX_FRAMES + 1 if max_steps is None else max_steps)
    steps = list(islice(trace, MAX_FRAMES + 1))
    if len(steps) > MAX_FRAMES:
        raise InputError(
            f"an animation holds at most {MAX_FRAMES:,} frames",
            hint="lower max_steps, or use the player (explore_search, or an .html file), which "
            "holds long traces",
        )
    # The figure is made without pyplot, because a notebook would also show a pyplot figure as a
    # still picture.
    return SearchAnimation(StepView(query, strategy, steps, pos, lambda: _Canvas(Figure()).figure))
