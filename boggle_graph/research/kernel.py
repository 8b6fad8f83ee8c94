"""The compiled scorer for small boards, where a set of vertices fits in one machine word.

A depth-first search loses most of its time to branches that the processor cannot predict. Here, all
unfinished paths wait in one queue. A *step* takes one entry from the queue and tries one move. Each
step runs the same few instructions, whatever it finds.
"""

from typing import Any

import numpy as np

from ..runtime.bits import lowest_bit, popcount, prefetch, sixteen_hits
from ..runtime.jit import Array, helper, kernel

# These constants are unsigned, because numba gives a float when it mixes signed and unsigned 64-bit
# integers.
ZERO, ONE, TWO, THREE, FOUR = np.arange(5, dtype=np.uint64)
HALF, LOW_HALF = np.array([32, 2**32 - 1], np.uint64)
# This many steps take less than a tenth of a second.
STEPS_A_CALL = 1 << 23
MAX_VERTICES = 64
MAX_BOARDS = 4096
"""The most boards in one call. The kernel stores a board's number in 16 bits."""


@helper
def vertices_with(letter_bits: Array, size: int, letters: Any) -> Any:
    """Return a bit mask of the vertices whose letter is in the bit mask `letters`."""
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

    Returns the number of vertices, and a bit mask of the vertices at which a tile ends. The number
    is 0 if the kernel cannot score the board.

    The general search also splits long tiles, but its code would take over ten times as long as
    scoring a board. Boards cannot share one result either, because the chains depend on which cells
    hold long tiles. With the Super Big dice there are over a thousand such arrangements.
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
    """Add an entry to the queue if it has moves, and return the new end of the queue.

    To avoid a branch, the entry is always written. If it has no moves, the next one overwrites it.
    """
    queue[tail], queue[tail + ONE] = letters, link
    queue[tail + TWO], queue[tail + THREE] = free, moves
    return tail + FOUR * np.uint64(moves != 0)


@helper
def keep_distinct(found: Array, matches: Any, last_board: Array, board: int) -> Any:
    """Move the distinct words to the front of `found`, and return their number.

    `last_board` records the last board on which each word was found, so it does not have to be
    cleared between boards.
    """
    words = ZERO
    for at in range(matches):
        found[words] = node = found[at]
        words += np.uint64(last_board[node] != board)
        last_board[node] = board
    return words


@helper
def cells_used(queue: Array, step: Any, every_cell: Any) -> Any:
    """Return a bit mask of the cells on the path that a step made.

    `step` is the position in the queue just after the entry that the step read.
    """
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
            # Only the first letter of a long tile is a cell. For its other letters, `at` does not
            # move, so the vertex just written is overwritten.
            at -= every_cell >> np.uint64(vertex) & ONE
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
    """Score each board, and fill in its row of the table.

    The other two arrays in `counts` are updated too, unless they have length 0.

    `codes[board, cell]` is the code of a face, and `grid[cell]` is a bit mask of the cell's
    neighbours. A board is skipped if one of its faces has length 0, if it needs too many vertices,
    or if its paths overflow the queue. `Batch.by_kernel` makes all the arrays.

    If the arrays in `out` are not empty, the matches are written to them. The table then gets only
    the number of matches on each board.

    The kernel starts at board `first`. It pauses after about `STEPS_A_CALL` steps, or when `out` is
    full. It returns the index of the board at which the next call should start.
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

        # Each entry of the queue describes a path with four numbers. `letters` has the letters that
        # can follow the path's trie node. `link` gives that node's first child in its low half, and
        # the step that made the path in its high half. `free` has the vertices that the path has
        # not used. `moves` has the vertices that are still to be tried next.
        moves = vertices_with(letter_bits, size, nodes[0]) & every_cell
        head, matches = ZERO, ZERO
        tail = push(queue, ZERO, nodes[0], nodes[1], ~ZERO, moves)
        while head < tail < limit:
            letters, link, free = queue[head], queue[head + ONE], queue[head + TWO]
            moves = queue[head + THREE]
            head += FOUR
            # Take the first move, and find the child node for its letter. Children are sorted by
            # letter, so count how many of the node's letters come before this letter.
            vertex, rest = lowest_bit(moves), moves & (moves - ONE)
            options = np.uint64(letters & letter_bits[vertex])
            before = options - ONE
            child = ((link & LOW_HALF) >> ONE) + popcount(letters & before & ~options)
            child_letters, child_link = nodes[TWO * child], nodes[TWO * child + ONE]
            prefetch(nodes, child_link)
            still_free = free ^ moves ^ rest
            # To avoid a branch, always write a match. Count it only if a word that earns points
            # ends here, and this vertex is the end of a tile.
            found[matches], last_steps[matches] = child, head
            matches += child_link & (ends >> vertex) & ONE
            onward = vertices_with(letter_bits, size, child_letters) & leads_to[vertex] & still_free
            # Add two entries to the queue. The first is this path with its untried moves. The
            # second is this path extended by the move just taken.
            tail = push(queue, tail, letters, link, free, rest)
            tail = push(queue, tail, child_letters, child_link | head << HALF, still_free, onward)
            # If the vertex is a wildcard that fits more letters, queue the same move again for the
            # remaining letters.
            if options & before:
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
