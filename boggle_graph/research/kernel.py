"""The compiled scorer for small boards, where a set of vertices fits in one machine word.

A depth-first search loses most of its time to branches that the processor cannot predict. Here
all open paths wait in one queue, and a step is the same few instructions whatever it finds.
"""

from typing import Any

import numpy as np

from ..runtime.bits import lowest_bit, popcount, prefetch, sixteen_hits
from ..runtime.jit import Array, helper, kernel

# In numba, arithmetic that mixes signed and unsigned integers gives floats.
ZERO, ONE, TWO, THREE, FOUR = np.arange(5, dtype=np.uint64)
HALF, LOW_HALF = np.array([32, 2**32 - 1], np.uint64)
STEPS_A_CALL = 1 << 23  # These take less than a tenth of a second.


@helper
def vertices_with(letter_bits: Array, size: int, letters: Any) -> Any:
    """The vertices that hold any of a mask of letters."""
    found = sixteen_hits(letter_bits, 0, letters)
    if size > 16:
        found |= sixteen_hits(letter_bits, 16, letters) << np.uint64(16)
        if size > 32:
            found |= sixteen_hits(letter_bits, 32, letters) << np.uint64(32)
            found |= sixteen_hits(letter_bits, 48, letters) << np.uint64(48)
    return found


@helper
def flatten_to_masks(
    codes: Array, faces: Any, grid: Array, letter_bits: Array, leads_to: Array
) -> Any:
    """Give each letter a vertex, so that a long tile such as Qu becomes a chain of vertices.

    Returns the number of vertices, or 0 if the board cannot be taken, and those that end a tile.

    The general search does the same, but its code would take over ten times as long as scoring a
    board. Nor can boards share the result: the chains depend on which cells hold long tiles, and
    with the Super Big dice there are over a thousand such arrangements.
    """
    face_lengths, face_letters = faces
    size, ends = len(codes), ZERO
    letter_bits[:] = 0
    for cell in range(len(codes)):
        face, vertex = codes[cell], cell
        if face_lengths[face] == 0 or size + face_lengths[face] - 1 > len(leads_to):
            return 0, ZERO
        letter_bits[cell] = face_letters[face, 0]
        for at in range(1, face_lengths[face]):
            leads_to[vertex], letter_bits[size] = ONE << np.uint64(size), face_letters[face, at]
            vertex, size = size, size + 1
        leads_to[vertex] = grid[cell]
        ends |= ONE << np.uint64(vertex)
    return size, ends


@helper
def push(queue: Array, tail: Any, letters: Any, link: Any, free: Any, moves: Any) -> Any:
    """Add an entry if it has moves. It is written either way, to avoid a branch."""
    queue[tail], queue[tail + ONE] = letters, link
    queue[tail + TWO], queue[tail + THREE] = free, moves
    return tail + FOUR * np.uint64(moves != 0)


@helper
def keep_distinct(found: Array, matches: Any, last_board: Array, board: int) -> Any:
    """Move the distinct words to the front of `found`, and return their number.

    A word is stamped with the last board that held it, so nothing is cleared between boards.
    """
    words = ZERO
    for at in range(matches):
        found[words] = node = found[at]
        words += np.uint64(last_board[node] != board)
        last_board[node] = board
    return words


@helper
def cells_used(queue: Array, step: Any, every_cell: Any) -> Any:
    """The cells on the path that a step made. A step is named by the end of its entry."""
    free, moves = queue[step - TWO], queue[step - ONE]
    return every_cell & ~(free ^ (ONE << np.uint64(lowest_bit(moves))))


@helper
def write_paths(queue: Array, steps: Array, matches: Any, every_cell: Any, out: Any) -> None:
    """Add each match's length and path to the output, by following the steps back."""
    _, out_lengths, out_path, filled = out
    row, written = filled[0], filled[1]
    for match in range(matches):
        step = np.uint64(steps[match])
        length = out_lengths[row + match] = popcount(cells_used(queue, step, every_cell))
        at = written = written + length
        while step:
            vertex = out_path[at - ONE] = lowest_bit(queue[step - ONE])
            at -= every_cell >> np.uint64(vertex) & ONE  # The rest of a long tile is no cell.
            step = queue[step - THREE] >> HALF
    filled[0], filled[1] = row + matches, written


@kernel
def score(
    first: int,
    codes: Array,
    faces: Any,
    grid: Array,
    trie: Any,
    scratch: Any,
    counts: Any,
    out: Any,
) -> int:
    """Fill in a row of the table for each board, and add to the other counts unless they are empty.

    `codes[board, cell]` is a face, and `grid[cell]` the mask of the cell's neighbours. A board
    is left out if a face has length 0, or if it outgrows the vertices or the queue.
    `Scorer.by_kernel` makes all the arrays.

    If `out` has room, it takes the matches themselves, and the table only their number.

    It begins with board `first`, and returns the board to go on with once its steps are spent or
    `out` is full.
    """
    nodes, points, lengths, words_at = trie
    letter_bits, leads_to, queue, found, last_steps, last_board = scratch
    table, boards_with, matches_through = counts
    out_words, _, out_path, filled = out
    every_cell = ~ZERO >> np.uint64(64 - codes.shape[1])
    limit = np.uint64(len(queue) - 12)  # A step adds three entries at most.
    steps = ZERO
    for board in range(first, len(codes)):
        if steps > STEPS_A_CALL:
            return board
        size, ends = flatten_to_masks(codes[board], faces, grid, letter_bits, leads_to)
        if not size:
            continue

        # An entry is a path: its node's letters and first child, its free vertices, and the
        # moves that are still to try from it. The high half of the link names the step that made
        # the path.
        moves = vertices_with(letter_bits, size, nodes[0]) & every_cell
        head, matches = ZERO, ZERO
        tail = push(queue, ZERO, nodes[0], nodes[1], ~ZERO, moves)
        while head < tail < limit:
            letters, link, free = queue[head], queue[head + ONE], queue[head + TWO]
            moves = queue[head + THREE]
            head += FOUR
            # Take the first move. Children are in the order of their letters, so count the
            # node's letters that come before the vertex's own.
            vertex, rest = lowest_bit(moves), moves & (moves - ONE)
            options = np.uint64(letters & letter_bits[vertex])
            before = options - ONE
            child = ((link & LOW_HALF) >> ONE) + popcount(letters & before & ~options)
            child_letters, child_link = nodes[TWO * child], nodes[TWO * child + ONE]
            prefetch(nodes, child_link)
            still_free = free ^ moves ^ rest
            # Write a match in any case, and keep it if a word that scores ends with this tile.
            found[matches], last_steps[matches] = child, head
            matches += child_link & (ends >> vertex) & ONE
            onward = vertices_with(letter_bits, size, child_letters) & leads_to[vertex] & still_free
            # Queue the other moves of this path, and the longer path.
            tail = push(queue, tail, letters, link, free, rest)
            tail = push(queue, tail, child_letters, child_link | head << HALF, still_free, onward)
            if options & before:  # A wildcard: come back to it for the letters after this one.
                later = letters & ~(options ^ before)
                next_link = TWO * (child + ONE) | link & ~LOW_HALF
                tail = push(queue, tail, later, next_link, free, moves ^ rest)
        steps += head // FOUR
        if head < tail:  # The queue overflowed.
            continue

        if len(out_words):
            most_nodes = filled[1] + matches * np.uint64(codes.shape[1])
            if filled[0] + matches <= len(out_words) and most_nodes <= len(out_path):
                for at in range(matches):
                    out_words[filled[0] + at] = words_at[found[at]]
                write_paths(queue, last_steps, matches, every_cell, out)
                table[board, 0] = matches
            elif filled[0]:
                return board
            continue

        words, total, longest = keep_distinct(found, matches, last_board, board), 0, 0
        for at in range(words):
            total += points[found[at]]
        table[board, 0] = total
        if len(boards_with):
            for at in range(words):
                boards_with[found[at]] += 1
                longest = max(longest, lengths[found[at]])
            table[board, 1], table[board, 2], table[board, 3] = words, matches, longest
        if len(matches_through):
            for at in range(matches):
                path = cells_used(queue, np.uint64(last_steps[at]), every_cell)
                while path:
                    matches_through[lowest_bit(path)] += 1
                    path &= path - ONE
    return len(codes)
