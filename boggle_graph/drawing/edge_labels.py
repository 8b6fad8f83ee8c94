"""The labels of edges, written on the steps of paths."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ..board.graph import Graph
from ..layout.curves import points_along, trimmed
from ..search import Match
from ..search.patterns.items import has_repeat, named_labels
from ..search.patterns.labels import edge_labels
from .board import BoardPicture
from .fonts import shortened
from .path_line import PathLine
from .views import FONT_LEEWAY, NAME_SIZE

# The font size of a label, in tiles, on boards whose steps are short.
_SIZE_ON_GRID = 0.14
_SPACING = 0.05  # A step is treated as a row of points that are this far apart.
# The padding, text height and border width of a label's box, as multiples of the font size.
_PADDING, _HEIGHT, _RIM = 0.2, 1.1, 0.06
_BOX = f"round,pad={_PADDING},rounding_size=0.4"
_MOST_OTHER_EDGES = 40
# The possible places for a label. `_SHARES` holds fractions of the way along the step. `_SIDES`
# holds sideways offsets: 0 is on the line, and positive numbers are to its left.
_SHARES = np.array([0.5, 0.58, 0.42, 0.66, 0.34, 0.74, 0.26, 0.82, 0.18])
_SIDES = np.array([[0], [1], [-1], [1.5], [-1.5]])
# A label takes the free place with the lowest cost. The basic cost is the distance from the middle
# of the step, as a fraction of the step's length. It costs extra to lie beside the line, and to
# cover a point of another step. An arrowhead counts as `_HEAD_POINTS` such points.
_SIDE_COST, _POINT_COST, _HEAD_POINTS = 1.5, 0.6, 5


class _Label(NamedTuple):
    step: tuple[Hashable, Hashable]
    text: str
    owner: int | None = None
    """The number of the path whose colour the border takes, or None if no single path owns it."""


class EdgeLabels:
    """The labels on the steps of some matches. In a small graph, other edges get labels too."""

    def __init__(self, G: Graph, matches: Sequence[Match], edge_attr: str) -> None:
        along: defaultdict[frozenset[Hashable], list[_Label]] = defaultdict(list)
        for number, (word, path) in enumerate(matches):
            # A tuple word may list only the labels of edges, or alternate between the labels of
            # nodes and edges.
            named = word[1::2] if len(word) == 2 * len(path) - 1 else word
            is_in_turn = len(named) == len(path) - 1 and not has_repeat(word)
            for at, step in enumerate(pairwise(path)):
                # If there are parallel edges, show only the labels that the tuple names.
                items = () if isinstance(word, str) else [named[at]] if is_in_turn else word
                asked = {_text([label]) for label in named_labels(items)}
                labels = edge_labels(G, *step, edge_attr)
                wanted = [label for label in labels if _text([label]) in asked]
                along[frozenset(step)].append(_Label(step, _text(wanted or labels), number))
        self._on_steps: list[_Label] = []
        for each in along.values():
            is_shared = len(each) > 1 and len({label.text for label in each}) == 1
            self._on_steps += [each[0]._replace(owner=None)] if is_shared else dict.fromkeys(each)
        # One line stands for all the edges between two nodes, so their labels are joined.
        others: defaultdict[Any, list[Any]] = defaultdict(list)
        is_small = len(G) <= _MOST_OTHER_EDGES and G.number_of_edges() <= _MOST_OTHER_EDGES
        for a, b, data in G.edges(data=True) if is_small else ():
            value = data.get(edge_attr)
            # pandas stores a missing value as NaN.
            if _text([value]) not in ("", "None", "nan") and frozenset((a, b)) not in along:
                others[(b, a) if (b, a) in others else (a, b)].append(value)
        self._others = [_Label(step, _text(labels)) for step, labels in others.items()]

    def texts(self) -> list[str]:
        return [label.text for label in self._on_steps + self._others]

    def write(self, picture: BoardPicture, lines: Sequence[PathLine]) -> None:
        """Write the labels of the steps.

        The labels of the other edges are written faintly, and only if there is room for all of
        them.
        """
        board, theme, shown = picture.board, picture.theme, self._on_steps
        size = NAME_SIZE if board.has_pills else _SIZE_ON_GRID
        others = self._others if board.has_pills and not board.part_of else []
        places = _places(picture, shown + others, lines, size)
        if missing := len(shown - places.keys()):
            picture.notes.append(f"No room for {missing:,} of the steps' labels.")
        box = {"boxstyle": _BOX, "fc": theme.background, "ec": theme.line, "lw": 0}
        for label, place in places.items():
            if label in shown or not others - places.keys():
                text = picture.add_text(
                    label.text, place, "edge", size, leeway=FONT_LEEWAY, bbox=box
                )
                border = text.get_bbox_patch()
                if label in others:
                    text.set_color(theme.muted)
                elif label.owner is None:
                    picture.styler.scale(border, _RIM * size)
                else:
                    picture.styler.scale(border, 2 * _RIM * size)
                    picture.styler.follow(border, "edgecolor", lines[label.owner].get_color)


def _text(labels: Iterable[Hashable]) -> str:
    texts = (f"{label:g}" if isinstance(label, float) else str(label) for label in labels)
    return shortened(", ".join(dict.fromkeys(texts)))


def _places(
    picture: BoardPicture, labels: list[_Label], lines: Sequence[PathLine], size: float
) -> dict[_Label, complex]:
    """Choose the best free place for one label after another. Leave out those that have none."""
    board, margin = picture.board, size / 3
    visible = {}  # For each edge, points along the part of it that no tile hides.
    for step, _, _ in labels:
        line = trimmed(board.route(*step)[0], board.radius, board.radius)
        visible[frozenset(step)] = points_along(line, _SPACING)
    heads = [head[:3].mean() for line in lines for head in line.head_corners] * _HEAD_POINTS
    places: dict[_Label, complex] = {}
    halves = {}  # Half of the width and height of each label.
    for label in labels:
        line, width = visible[frozenset(label.step)], picture.fonts.width(label.text)
        halves[label] = half = size * complex(width / 2 + _PADDING, _HEIGHT / 2 + _PADDING)
        at = (_SHARES * (len(line) - 1)).round().astype(int)
        left = 1j * np.exp(1j * np.angle(np.gradient(line)[at]))
        left *= abs(left.real) * half.real + abs(left.imag) * half.imag + size / 2
        spots = (line[at] + _SIDES * left).reshape(-1, 1)

        obstacles = np.concatenate(
            [heads, *(each for each in visible.values() if each is not line)]
        )
        costs = (_SIDE_COST * abs(_SIDES) + abs(_SHARES - 0.5)).ravel()
        costs += _POINT_COST * (_gaps(obstacles - spots, half) < margin).sum(axis=1)
        is_free = (_gaps(board.nearest(spots) - spots, half) >= board.radius).all(axis=1)
        for other, place in places.items():
            is_free &= _gaps(place - spots[:, 0], half + halves[other]) > margin / 2
        if is_free.any():
            places[label] = best = spots[is_free, 0][costs[is_free].argmin()]
            picture.cover([[best - half, best + half]], 0.02)
    return places


def _gaps(points: Any, half: complex) -> Any:
    """The distance from each point to a box centred on the origin, or 0 for a point inside it.

    `half` is half of the box's width and height.
    """
    return np.hypot((abs(points.real) - half.real).clip(0), (abs(points.imag) - half.imag).clip(0))
