"""One step of a search as a figure, for a slide."""

from collections.abc import Hashable, Iterable

from matplotlib.figure import Figure

from ..board.graph import Graph
from ..drawing.canvas import pyplot_figure
from ..errors import InputError
from ..layout.geometry import Positions
from ..validation import check_count
from .step_view import StepView
from .trace import STOP, run_strategy
from .traversals import TraceQuery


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
    trie, or one too large to read, it has the search tree so far instead. Nothing moves between
    two steps of one search. The figure has the shape of a slide, and grows with ``font.size``.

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
    steps = list(run_strategy(query, strategy, max_steps))
    if step > len(steps):
        raise InputError(
            f"there is no step {step:,}: the trace ends at step {len(steps):,}",
            hint="raise max_steps" if STOP in steps[-1:] else "",
        )
    view = StepView(query, strategy, steps, pos, pyplot_figure)
    view.show(step)
    return view.figure
