"""The labels of edges, written on the steps of paths."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from matplotlib.text import Text

from ..board.graph import Graph
from ..errors import BoardError
from ..layout.geometry import Bounds, Geometry
from ..layout.pills import Complex, nearest_on_spine, points_along
from ..layout.routes import as_complex, as_points, route, trimmed
from ..search import Match
from ..search.labels import edge_labels
from .canvas import Canvas
from .fonts import shortened
from .path_line import PathLine
from .tiles import FONT_LEEWAY, NAME_SIZE

Step = tuple[Hashable, Hashable]

# In units: the font size where steps are short, as on a grid, and the spacing of a line's points.
_SIZE_AMONG_LETTERS, _SPACING = 0.14, 0.05
_PADDING, _HEIGHT = 0.2, 1.1  # Of a label's box, in font sizes.
_BOX = f"round,pad={_PADDING},rounding_size=0.4"
_RIM = 0.06  # Of that box, in font sizes too.
_MOST_OTHER_EDGES = 40
# A label lies at one of these shares of its step, on the line or to one side of it.
_SHARES = np.array([0.5, 0.58, 0.42, 0.66, 0.34, 0.74, 0.26, 0.82, 0.18])
# The costs of a place: of lying beside the line, of hiding an arrowhead, and of each point of
# another edge that it covers. Lying at an end of the step costs a half.
_SIDE_COST, _HEAD_COST, _EDGE_COST = 1.5, 3.0, 0.6


class _Tag(NamedTuple):
    step: Step
    text: str
    owner: int | None = None
    """The number of the path whose colour its rim has, unless it stands for several."""


class EdgeLabels:
    """The labels of the steps of some matches, and in a small graph those of the other edges."""

    def __init__(self, G: Graph, matches: Sequence[Match], edge_attr: str) -> None:
        along: defaultdict[frozenset[Hashable], list[_Tag]] = defaultdict(list)
        for number, match in enumerate(matches):
            texts = _step_labels(G, match, edge_attr)
            for step, text in zip(pairwise(match.path), texts, strict=True):
                along[frozenset(step)].append(_Tag(step, text, number))
        self._tags: list[_Tag] = []
        for tags in along.values():
            is_shared = len(tags) > 1 and len({tag.text for tag in tags}) == 1
            self._tags += [tags[0]._replace(owner=None)] if is_shared else dict.fromkeys(tags)
        self._others = _other_labels(G, matches, edge_attr)
        self.notes: list[str] = []
        """What `write` had to leave out."""

    def texts(self) -> list[str]:
        return [tag.text for tag in (*self._tags, *self._others)]

    def write(
        self, canvas: Canvas, board: Geometry, lines: Sequence[PathLine], bounds: Bounds
    ) -> Bounds:
        """Write the steps' labels, and faintly the others if all find room. Widens the bounds."""
        theme, size = canvas.theme, (NAME_SIZE if board.pills else _SIZE_AMONG_LETTERS) * board.unit
        places = _Places(canvas, board, [tag.step for tag in self._tags], lines, size)
        add_texts = partial(
            canvas.add_texts,
            size=size,
            most=FONT_LEEWAY * size,
            gid="edge",
            bold=False,
            max_width=np.inf,
        )

        def write(tag: _Tag, place: complex, color: str, rim: float) -> Text:
            box = {"boxstyle": _BOX, "fc": theme.background, "ec": theme.line}
            [text] = add_texts([tag.text], as_points(np.array([place])), color=color, bbox=box)
            canvas.styler.scale(text.get_bbox_patch(), "linewidth", rim * size)
            return text

        placed = [(tag, at) for tag in self._tags if (at := places.take(tag)) is not None]
        for tag, place in placed:
            text = write(tag, place, theme.ink, _RIM if tag.owner is None else 2 * _RIM)
            if tag.owner is not None:
                canvas.styler.follow(text.get_bbox_patch(), "edgecolor", lines[tag.owner].get_color)
        if missing := len(self._tags) - len(placed):
            self.notes = [f"No room for {missing:,} of the steps' labels."]
        others = self._others if board.pills and board.part_of is None else []
        placed = [(tag, at) for tag in others if (at := places.take(tag)) is not None]
        for tag, place in placed if len(placed) == len(others) else ():
            write(tag, place, theme.muted, 0)
        return board.bounds([bounds.corners(), *places.corners()])


def _step_labels(G: Graph, match: Match, edge_attr: str) -> list[str]:
    """The label of each step: of parallel edges, the one that the word names, or else all."""
    word, steps = match.word, list(pairwise(match.path))
    named: Sequence[Hashable] = ()
    if isinstance(word, tuple):
        named = word[1::2] if len(word) == 2 * len(steps) + 1 else word
    texts = []
    for at, step in enumerate(steps):
        labels = edge_labels(G, *step, edge_attr)
        wanted = _text([named[at]]) if len(named) == len(steps) else None
        texts.append(_text([label for label in labels if _text([label]) == wanted] or labels))
    return texts


def _other_labels(G: Graph, matches: Iterable[Match], edge_attr: str) -> list[_Tag]:
    """The labels of the edges that no path takes, if the graph is small enough to show them."""
    if len(G) > _MOST_OTHER_EDGES or G.number_of_edges() > _MOST_OTHER_EDGES:
        return []
    taken = {frozenset(step) for _, path in matches for step in pairwise(path)}
    try:
        texts = {(a, b): _text(edge_labels(G, a, b, edge_attr)) for a, b in G.edges()}
    except BoardError:  # Only the steps must have the attribute.
        return []
    # One line stands for both directions, so it could not show which label is whose.
    if any(texts.get(edge[::-1], text) != text for edge, text in texts.items()):
        return []
    pairs = {frozenset(edge): edge for edge, text in texts.items() if text}
    return [_Tag(edge, texts[edge]) for pair, edge in pairs.items() if pair not in taken]


def _text(labels: Iterable[Hashable]) -> str:
    texts = (f"{label:g}" if isinstance(label, float) else str(label) for label in labels)
    return shortened(", ".join(dict.fromkeys(texts)))


class _Places:
    """Finds the best free place for one label after another."""

    def __init__(
        self,
        canvas: Canvas,
        board: Geometry,
        steps: Iterable[Step],
        lines: Sequence[PathLine],
        size: float,
    ) -> None:
        self._fonts, self._board, self._size = canvas.fonts, board, size
        self._steps = {frozenset(step): self._visible(step) for step in steps}
        heads = [np.asarray(head.vertices)[:3] for line in lines for head in line.heads.get_paths()]
        self._heads = as_complex(np.array([head.mean(axis=0) for head in heads]).reshape(-1, 2))
        self._taken: list[tuple[complex, complex]] = []

    def take(self, tag: _Tag) -> complex | None:
        board, line = self._board, self._visible(tag.step)
        width = self._fonts.width(tag.text, bold=False)
        half = self._size * complex(width / 2 + _PADDING, _HEIGHT / 2 + _PADDING)
        at = np.minimum((_SHARES * len(line)).astype(int), len(line) - 2)
        normals = 1j * np.exp(1j * np.angle(np.diff(line)[at]))
        aside = abs(normals.real) * half.real + abs(normals.imag) * half.imag + self._size / 2
        spots = np.concatenate([line[at] + side * aside * normals for side in (0, 1, -1)])
        costs = np.concatenate([abs(_SHARES - 0.5) + _SIDE_COST * side for side in (0, 1, 1)])

        others = [points for pair, points in self._steps.items() if pair != frozenset(tag.step)]
        margin = self._size / 3
        costs += _EDGE_COST * (_gaps(spots, half, np.concatenate([[], *others])) < margin).sum(1)
        costs += _HEAD_COST * (_gaps(spots, half, self._heads) < margin).any(axis=1)
        spines = board.spines * board.unit
        on_spines = nearest_on_spine(as_complex(board.centres), spines, spots[:, None])
        is_free = (_gaps(spots, half, on_spines) >= board.radius * board.unit).all(axis=1)
        for centre, other_half in self._taken:
            is_free &= _gaps(spots, half + other_half, np.array([centre]))[:, 0] > margin / 2
        if not is_free.any():
            return None
        best = complex(spots[is_free][costs[is_free].argmin()])
        self._taken.append((best, half))
        return best

    def corners(self) -> list[Any]:
        return [as_points(np.array([at - half, at + half])) for at, half in self._taken]

    def _visible(self, step: Step) -> Complex:
        """Points along the part of a step that no tile hides."""
        board = self._board
        hidden = board.radius * board.unit
        line = trimmed(route(board, *step)[0], hidden, hidden)
        return points_along(as_complex(line), _SPACING * board.unit)


def _gaps(centres: Complex, half: complex, points: Complex) -> Any:
    """The distance from a box at each centre to each point, which is 0 inside it."""
    apart = points - centres[:, None]
    beyond = np.maximum(abs(apart.real) - half.real, 0), np.maximum(abs(apart.imag) - half.imag, 0)
    return np.hypot(*beyond)
