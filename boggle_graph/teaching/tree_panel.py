"""The panel of a step's figure that shows the trie, or else the search tree so far."""

from matplotlib.axes import Axes
from matplotlib.path import Path

from ..drawing.canvas import Canvas
from ..drawing.fonts import Fonts
from ..drawing.frame import frame
from ..layout.curves import corners
from .colours import line_colour
from .lessons import Lesson, letter_labeller
from .step import Step
from .trace import STOP
from .traversals import TraceQuery
from .tree_drawing import LEAST_TEXT, draw_branches, draw_nodes, draw_numbers, number_places
from .tree_layout import TreeNode, grow_tree, lay_out_tree

_MOST_LETTERS = 60  # The trie of a list with more letters than this is too crowded to read.


class TreePanel:
    """Draws the trie or the search tree as it is after a given step.

    The layout is made once, for the whole search, so that no node moves as the tree grows.
    """

    def __init__(
        self,
        ax: Axes,
        room: complex,
        fonts: Fonts,
        query: TraceQuery,
        lesson: Lesson,
        steps: list[Step],
    ) -> None:
        self._ax, self._room, self._fonts, self._query = ax, room, fonts, query
        self.shows_trie = lesson.uses_trie and sum(map(len, query.trie.keys)) <= _MOST_LETTERS
        self._label = letter_labeller(query, list(query.names.values()))
        self._tree = lay_out_tree(self._nodes(steps), "auto", room, fonts)
        self._numbers = number_places(Canvas(ax, fonts), self._tree, LEAST_TEXT)

    def _nodes(self, steps: list[Step]) -> list[TreeNode]:
        """The nodes to draw after these steps.

        A trie has a node for every prefix. A search tree has a node for every path that has been
        entered or queued.
        """
        if not self.shows_trie:
            return grow_tree(self._query, steps, ("enter", "enqueue"))
        keys = self._query.trie.keys
        prefixes = sorted({"", *(key[: end + 1] for key in keys for end in range(len(key)))})
        found = {key for kind, _, key in steps if kind == "match"}
        return [
            TreeNode(
                prefixes.index(key[:-1]),
                len(key),
                key and self._label(key[-1]),
                "match" if key in found else "enter" if key else "root",
                key,
            )
            for key in prefixes
        ]

    def show(self, steps: list[Step]) -> None:
        """Draw the panel as it is after these steps, in place of what it showed before."""
        canvas, tree = Canvas(self._ax, self._fonts), self._tree
        canvas.styler.is_for_print = False
        tree.nodes = self._nodes(steps)
        kind, path, prefix = steps[-1] if steps else STOP
        if kind == "backtrack":
            path, prefix = path[:-1], prefix[: -len(self._query.tiles[path[-1]])]
        # The branch that the search is on keeps its colour, and the other nodes turn grey.
        branch = []
        for at, node in enumerate(tree.nodes[1:], 1):
            if prefix.startswith(node.key) and node.path == path[: len(node.path)]:
                branch.append(at)
            elif node.kind == "enter":
                node.kind = "backtrack"
        draw_branches(canvas, tree)
        colour = line_colour("match" if kind == "match" else "enter", canvas.theme)
        canvas.add_lines(map(tree.branch_into, branch), "branch", 2.2, color=colour)
        draw_nodes(canvas, tree, LEAST_TEXT)
        draw_numbers(canvas, tree, *self._numbers)
        if self.shows_trie:
            self._ring_words(canvas, steps)
        # Keep a small tree from being enlarged to fill the panel.
        middle = corners(canvas.covered).mean()
        canvas.covered += [middle - self._room / 2, middle + self._room / 2]
        frame(canvas)

    def _ring_words(self, canvas: Canvas, steps: list[Step]) -> None:
        """Draw a circle around each node at which a word of the trie ends."""
        tree = self._tree
        words = set(self._query.trie.keys) - {key for kind, _, key in steps if kind == "remove"}
        ends = [node.key in words for node in tree.nodes]
        rings = [Path.circle(radius=0.53 * pitch) for pitch in tree.pitches[ends]]
        canvas.add_shapes(
            rings, tree.centres()[ends], "word-ends", facecolor="none", edgecolor=canvas.theme.ink
        )
