"""The two pictures on a slide: the board with the path, and the trie or the search tree."""

from collections.abc import Hashable, Iterable

import networkx as nx
from matplotlib.axes import Axes
from matplotlib.path import Path

from ..drawing.board import BoardPicture
from ..drawing.canvas import Canvas
from ..drawing.fonts import Fonts
from ..drawing.frame import frame
from ..drawing.path_line import OUTLINE_WIDTH, PathLine
from ..drawing.styles.arrows import LINE_WIDTH, LONE_PATH_WEIGHT, arrows_along
from ..layout.curves import corners
from ..layout.geometry import Geometry
from ..layout.lanes import assign_lanes
from ..letters import WILDCARD
from .step import WORD_KINDS, Step
from .trace import TraceQuery
from .tree_picture import (
    LEAST_TEXT,
    Tree,
    TreeNode,
    fill_colour,
    grow_tree,
    lay_out_tree,
    line_colour,
)

# After these kinds of step, the last tile is not part of the search's path.
_TENTATIVE = ("prune", "refuse", "lose", "enqueue", "backtrack")
_MOST_LETTERS = 60  # The trie of a list with more letters than this is too crowded to read.


class BoardPanel(BoardPicture):
    """The board. It is drawn once, and `show` changes its colours and arrows."""

    def __init__(self, board: Geometry, fonts: Fonts, ax: Axes, numbered: list[Hashable]) -> None:
        """`numbered` has the nodes that a traversal enters, in order. Each gets its number."""
        super().__init__(board, fonts, ax, edges=True)
        self.styler.is_for_print = False
        self.styler.scale(self.tiles, 0.026)
        # The path is drawn as two lines, because its last move may have a different colour from the
        # earlier moves.
        self._lines = [PathLine(self, number, "none") for number in range(2)]
        for line in self._lines:
            line.set_width(LINE_WIDTH * LONE_PATH_WEIGHT, 0.6, OUTLINE_WIDTH)
        # Leave room for arrows around the edge, and keep a tiny board from filling the axes.
        self.cover([self.covered], 0.4 if board.wraps else 0.06)
        self.cover([[corners(self.covered).mean()]], 1.5)
        self.finish(note=False).set_anchor("C")

        self._numbers = []
        box = {"boxstyle": "round,pad=0.2", "facecolor": self.theme.ink, "linewidth": 0}
        for order, node in enumerate(numbered, 1):
            # Put the number on a ring around its node, as far as possible from the neighbours. On a
            # grid, take the ring's first point, which already lies between two edges.
            ring = board.ring(node, board.radius + 0.12, 1.2)
            others = [] if board.grid else list(map(board.centre, nx.all_neighbors(board.G, node)))
            place = ring[abs(ring[:, None] - others).min(axis=1, initial=99).argmax()]
            number = self.add_text(str(order), place, "order", 0.16, leeway=1.45, bold=True)
            number.set(color=self.theme.background, bbox=box, clip_on=False)
            self._numbers.append(number)

    def show(self, step: Step, visited: Iterable[Hashable], entered: int) -> None:
        """Show a step's path, shade the visited nodes, and show the first `entered` numbers."""
        kind, board, theme = step.kind, self.board, self.theme
        path, texts = [cell for cell, _ in step.path], dict(step.path)
        # `kinds` chooses the colours of the earlier tiles and of the last tile. A word or a pair
        # gets the step's colour on all its tiles. For other steps, only the last tile does.
        kinds = [kind if kind in (*WORD_KINDS, "pair") else "enter", kind]
        faces, rims = [theme.tile] * len(board.index), ["none"] * len(board.index)
        for node in visited:
            faces[board.index[node]] = theme.faded(theme.ink, 0.25)
        for node in path:
            at, look = board.index[node], kinds[node == path[-1]]
            faces[at], rims[at] = fill_colour(look, theme), line_colour(look, theme)
        self.tiles.set(facecolor=faces, edgecolor=rims)
        for node, tile in zip(board.index, board.letters, strict=True):
            if WILDCARD in tile:
                self.fonts.write(self.letters[node], texts.get(node, tile), bold=True)
        for at, number in enumerate(self._numbers):
            number.set_visible(at < entered)

        last_move = path[-2:][::-1] if kind == "backtrack" else path[-2:]
        parts = [[], []] if kind == "pair" else [path[:-1], last_move]
        for line, look, legs in zip(self._lines, kinds, assign_lanes(board, parts), strict=True):
            shafts, heads = arrows_along(board, legs, board.radius, LONE_PATH_WEIGHT)
            # Stepping back along a one-way edge is not a move, so it gets no arrowhead.
            is_move = all(board.G.number_of_edges(*leg.nodes) for leg in legs)
            line.place(shafts, heads if is_move else [])
            pattern = (0, (1.2, 1.6)) if look in _TENTATIVE else "-"
            line.set(color=line_colour(look, theme), linestyle=pattern)


class TreePanel:
    """The trie if it is small, and otherwise the search tree so far.

    The layout is made once, for the whole search, so that no node moves as the tree grows.
    """

    def __init__(
        self, query: TraceQuery, steps: list[Step], uses_trie: bool, room: complex, fonts: Fonts
    ) -> None:
        self._query, self._steps, self._room = query, steps, room
        self.shows_trie = uses_trie and sum(map(len, query.trie.keys)) <= _MOST_LETTERS
        self._picture = lay_out_tree(self._tree_after(steps), "auto", room, fonts)

    def _trie_node(self, key: str) -> TreeNode:
        return tuple((letter, self._query.label(letter)) for letter in key)

    def _tree_after(self, done: list[Step]) -> Tree:
        if not self.shows_trie:
            return grow_tree(done, ("enter", "enqueue"))
        keys, found = self._query.trie.keys, {key for kind, _, key in done if kind == "match"}
        prefixes = ["", *(key[: end + 1] for key in keys for end in range(len(key)))]
        return {self._trie_node(key): "match" if key in found else "enter" for key in prefixes}

    def draw(self, canvas: Canvas, done: list[Step], entered: int) -> None:
        """Draw the panel as it is after the steps in `done`, which entered this many paths."""
        picture, tree, (kind, current, key) = self._picture, self._tree_after(done), done[-1]
        if kind == "backtrack":
            current, key = current[:-1], key[: -len(self._query.tiles[current[-1][0]])]
        if self.shows_trie:
            current = self._trie_node(key)
        # The branch that the search is on keeps its colour, and the other nodes turn grey.
        branch = [node for node in tree if node == current[: len(node)]]
        tree |= {node: "backtrack" for node in tree.keys() - branch if tree[node] == "enter"}
        picture.draw(canvas, tree, LEAST_TEXT)
        picture.highlight(canvas, branch[-1:], "match" if kind == "match" else "enter", 2.2)
        if self.shows_trie:
            # Draw a ring around each node at which a word of the trie ends.
            words = set(self._query.trie.keys) - {key for kind, _, key in done if kind == "remove"}
            ends = sorted(picture.index[self._trie_node(key)] for key in words)
            rings = [Path.circle(radius=0.53 * pitch) for pitch in picture.pitches[ends]]
            canvas.add_shapes(
                rings,
                picture.centres[ends],
                "word-ends",
                facecolor="none",
                edgecolor=canvas.theme.ink,
            )
        else:
            picture.draw_numbers(canvas, self._steps, LEAST_TEXT, entered)
        # Keep a small tree from being enlarged to fill the panel.
        middle = corners(canvas.covered).mean()
        canvas.covered += [middle - self._room / 2, middle + self._room / 2]
        canvas.styler.is_for_print = False
        frame(canvas)
