"""The terms of a class, and their trie.

A *class* is a set of boards, given by the faces that each cell may show. A cell is *open* if it may
show more than one face.

A *term* is one way to place a word: the faces that the word needs on some cells, and its points. It
is stored as one integer, with a bit field for each open cell. The field is 0 if the word does not
use the cell. Otherwise it is the position of the face among that cell's faces, counted from 1. The
first open cell has the highest bits, and the points have the lowest bits.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ...runtime import jit
from ...runtime.bits import lowest_bit
from ...runtime.clock import Clock
from ...runtime.jit import Array, kernel
from .job import MAX_CELLS, Class, ProofJob

CAP = 0xFFFF
"""The largest value of points and bounds, so that they fit in 16 bits.

Thresholds are capped at the same value, so the cap never causes a board to be missed.
"""
_TOO_LARGE = -1
_NO_TERMS = np.zeros(0, np.int64)
_STEPS_PER_TERM, _NODES_PER_TERM = 30, 5
_RECENT_BITS = 14
_SCRAMBLE = 0x2545F4914F6CDD1D  # Any large odd number spreads terms over a hash table.


class Limits(NamedTuple):
    """Limits that keep a worker's memory under 1 GB, and each kernel call under about a second."""

    terms: int
    paths: int
    steps: int
    """The steps that a search takes between two checks of the clock."""


COMPILED, IN_PYTHON = Limits(10_000_000, 2_000_000, 1_000_000), Limits(200_000, 300_000, 5_000)


class TooLargeError(Exception):
    """A class exceeds the limits, and must be split."""


class Terms:
    """The terms of a class. Only the *open* cells, which have a choice of faces, have a field."""

    def __init__(self, job: ProofJob, boards: Class, threshold: int = 0) -> None:
        self.limits = COMPILED if jit.has_numba() else IN_PYTHON
        by_busyness = np.argsort(-job.busyness, kind="stable").tolist()
        self.open_cells = [cell for cell in by_busyness if len(boards[cell]) > 1]
        cells_with = [0] * len(job.space.faces)
        for cell, part in enumerate(boards):
            for face in part:
                cells_with[face] |= 1 << cell
        # Faces belong to the same part if exactly the same cells may show them.
        part_of = {cells: n for n, cells in enumerate(dict.fromkeys([0, *cells_with]))}
        *words, points = job.words_by_part(tuple(part_of[cells] for cells in cells_with))

        # To fit 16 bits, count points in a larger unit and round them up. The unit is large enough
        # for the threshold to rise to four times its present value.
        common = int(np.gcd.reduce(points, initial=0)) or 1
        self.unit = common * (1 + 4 * threshold // common // CAP)
        self._words = *words, np.minimum(-(-points // self.unit), CAP)
        self._widths = [0, *(len(boards[cell]).bit_length() for cell in self.open_cells)]
        self._widths.append(int(self._words[-1].max(initial=1)).bit_length())

        fields = np.zeros((1 + len(cells_with), len(boards)), np.int64)
        for n, cell in enumerate(self.open_cells if sum(self._widths) < 64 else [], 2):
            places = np.arange(1, len(boards[cell]) + 1, dtype=np.int64)
            fields[np.add(boards[cell], 1), cell] = places << sum(self._widths[n:])
        neighbours = job.touches @ (1 << np.arange(len(boards), dtype=np.int64))
        self._board = np.array([0, *cells_with], np.int64), fields.ravel(), neighbours

    def count(self, clock: Clock, most: int, terms: Array = _NO_TERMS) -> Any:
        """Return the number of terms, or infinity if it is clearly more than `most`.

        If an array is given, the terms are written to it, and most repeats are left out.
        """
        clock.check()
        kinds = np.uint32, np.uint8, np.int64, np.int64, np.int64
        paths = [np.empty(self.limits.paths, kind) for kind in kinds]
        scratch = np.zeros(MAX_CELLS + 2, np.int64), *paths, np.zeros(1 << _RECENT_BITS, np.uint32)
        count = list_terms(
            self._words, self._board, scratch, _STEPS_PER_TERM * most, terms, clock=clock
        )
        return math.inf if count == _TOO_LARGE else count

    def load(self, clock: Clock) -> Any:
        """The number of terms, as a share of the most that a worker can hold."""
        most = self.limits.terms
        return self.count(clock, most) / most if sum(self._widths) < 64 else math.inf

    def trie(self, clock: Clock) -> tuple[Array, int]:
        """An array that starts with the trie of the terms, and the size of that trie.

        The trie is followed by space of the same size for its edges, and then by space for merged
        nodes.
        """
        if (load := self.load(clock)) > 1:
            raise TooLargeError
        most = self.limits.terms
        terms = np.empty(round(load * most) + 1, np.int64)
        terms = terms[: self.count(clock, most, terms) + 1]
        terms[-1] = 0  # This term has no cells and no points. It keeps the trie from being empty.
        clock.check()
        terms.sort()
        clock.check()
        size = min(len(terms) * len(self._widths), _NODES_PER_TERM * most)
        # This is far more than is usually needed, but the system allocates only the pages in use.
        trie = np.empty(2 * size + most, np.int64)
        widths = np.array(self._widths, np.int64)
        if (size := bound_terms(terms, widths, trie[:size], clock=clock)) == _TOO_LARGE:
            raise TooLargeError
        return trie[: 2 * size + most], size


@kernel
def list_terms(words: Any, board: Any, scratch: Any, most_steps: int, terms: Array) -> int:
    """Write the terms of a class and return their number. If `terms` is empty, only count them.

    Words whose faces come from the same parts of the alphabet have the same paths, and the words
    are sorted so that such words are adjacent. The paths of every prefix are kept. So for each
    word, only the paths of the prefixes that differ from the previous word are computed.
    """
    faces, lengths, same_parts, same_faces, points = words
    cells_with, fields, neighbours = board
    first_path, parent, last_cell, used, moves, spelled, recent = scratch
    size, count, steps = len(neighbours), 0, 0
    # The paths of n cells start at `first_path[n]`. Path 0 is the empty one.
    first_path[0], first_path[1], used[0], moves[0], spelled[0] = 0, 1, 0, (1 << size) - 1, 0
    for word in range(len(lengths)):
        length, letters = lengths[word], faces[word * size :]
        for n in range(same_parts[word], length):
            new, fitting = first_path[n + 1], cells_with[letters[n]]
            for path in range(first_path[n], first_path[n + 1]):
                if new + size > len(parent):
                    return _TOO_LARGE
                options = moves[path] & fitting
                while options:
                    cell = lowest_bit(options)
                    parent[new], last_cell[new], used[new] = path, cell, used[path] | 1 << cell
                    moves[new] = neighbours[cell] & ~used[path]
                    new, options = new + 1, options & (options - 1)
            first_path[n + 2] = new
        start, stop = first_path[length], first_path[length + 1]
        steps += stop - first_path[same_faces[word] + 1]
        if steps > most_steps:
            return _TOO_LARGE
        if not len(terms):
            count += stop - start
            continue

        for n in range(same_faces[word], length):
            field, a, b = fields[letters[n] * size :], first_path[n + 1], first_path[n + 2]
            longer, shorter, cells = spelled[a:b], parent[a:b], last_cell[a:b]
            for path in range(len(longer)):
                longer[path] = spelled[shorter[path]] | field[cells[path]]
        # Two paths can put the same faces on the same cells. For example, the two Es of EEL can
        # swap cells. Such paths give the same term, and only one copy is needed. The hash table
        # `recent` is small, so it can miss a duplicate. This is safe, because a duplicate only
        # makes the upper bound on the score higher.
        first_term, worth, whole = count, points[word], spelled[start:stop]
        for path in range(len(whole)):
            terms[count] = term = whole[path] | worth
            place = term * _SCRAMBLE >> (64 - _RECENT_BITS) & ((1 << _RECENT_BITS) - 1)
            twin, recent[place] = recent[place], count
            count += not (first_term <= twin < count and terms[twin] == term)
    return count


@kernel
def bound_terms(terms: Array, widths: Array, trie: Array) -> int:
    """Make a trie of the sorted terms, with one level for each cell, and return its size.

    A node is one integer. It has the position of its first child in 32 bits, its bound in 16 bits,
    its number of children in 8 bits, and its field in 8 bits. The child with field 0 holds the
    terms that do not use the cell. A node's bound is the bound of that child, plus the highest
    bound among the other children.

    The levels are built from the last cell to the first, so the root comes last. Each level removes
    one field from `terms`.

    For speed, the inner loops have no branches that depend on the data. A node is written again for
    each of its children, and `kept` advances only when a new node starts. `same` is a bit mask. It
    is 0 for the first child of a node, and has all bits set for the other children.
    """
    point_bits = widths[len(widths) - 1]
    before, kept, points = -1, -1, 0
    for at in range(len(terms)):
        # A leaf holds the total points of all the terms that put the same faces on the same cells.
        key = terms[at] >> point_bits
        same = -(key == before)
        kept, points = kept + 1 + same, (points & same) + (terms[at] & ((1 << point_bits) - 1))
        terms[kept] = before = key
        trie[kept] = min(points, CAP) << 16

    start, stop = 0, kept + 1
    for cell in range(len(widths) - 2, 0, -1):
        if 2 * stop - start > len(trie):
            return _TOO_LARGE
        children, parents, width = trie[start:stop], trie[stop:], widths[cell]
        before, kept, count, skipped, best = -1, -1, 0, 0, 0
        for at in range(len(children)):
            key, field = terms[at] >> width, terms[at] & ((1 << width) - 1)
            same, skips, bound = -(key == before), -(field == 0), children[at] >> 16 & CAP
            kept, count = kept + 1 + same, (count & same) + 1
            skipped, best = skipped & same | bound & skips, max(best & same, bound & ~skips)
            terms[kept] = before = key
            children[at] |= field
            first = start + at + 1 - count
            parents[kept] = first << 32 | min(skipped + best, CAP) << 16 | count << 8
        start, stop = stop, stop + kept + 1
    return stop
