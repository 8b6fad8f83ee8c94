"""The three loops of a proof: list a class's terms, make a trie of them, and search it.

A *term* is a word with the faces that it puts on some cells. It is one integer, with a field for
each open cell: 0 if the word does not use the cell, and else the face's place there, from 1. The
first cell has the highest bits, and the word's points have the lowest.

numba compiles these functions. Without it they run as they are.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from ...search.jit import kernel

Array = Any

TOO_LARGE = -1
CAP = 0xFFFF
"""Points and bounds stop here, to fit 16 bits. No threshold is higher, so no board is lost."""
RECENT_BITS = 14
_SCRAMBLE = 0x2545F4914F6CDD1D  # Any large odd number spreads terms over a hash table.


def lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def highest_bit(bits: int) -> int:
    return bits.bit_length() - 1


def popcount(bits: int) -> int:
    return bits.bit_count()


def prefetch(array: Array, index: int) -> None:
    """A hint for the processor, of no use to Python."""


def list_terms(words: Any, board: Any, scratch: Any, most_steps: int, terms: Array) -> int:
    """Write the terms of a class and return their number. If `terms` is empty, only count them.

    Words whose faces come from the same parts of the alphabet have the same paths, and are next
    to each other. So the paths of every prefix are kept, and a word redoes only those after the
    point where it differs from the word before.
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
                    return TOO_LARGE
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
            return TOO_LARGE
        if not len(terms):
            count += stop - start
            continue

        for n in range(same_faces[word], length):
            field, a, b = fields[letters[n] * size :], first_path[n + 1], first_path[n + 2]
            longer, shorter, cells = spelled[a:b], parent[a:b], last_cell[a:b]
            for path in range(len(longer)):
                longer[path] = spelled[shorter[path]] | field[cells[path]]
        # Two paths may put the same faces on the same cells, as in EEL. That is one term. To miss
        # such a repeat only loosens the bound, so a small hash table will do.
        first_term, worth, whole = count, points[word], spelled[start:stop]
        for path in range(len(whole)):
            terms[count] = term = whole[path] | worth
            place = term * _SCRAMBLE >> (64 - RECENT_BITS) & ((1 << RECENT_BITS) - 1)
            twin, recent[place] = recent[place], count
            count += not (first_term <= twin < count and terms[twin] == term)
    return count


def bound_terms(terms: Array, widths: Array, trie: Array) -> int:
    """Make a trie of the sorted terms, with one level for each cell, and return its size.

    A node packs its first child in 32 bits, its bound in 16, and its field in 8. The bound is the
    best child's, plus that of the child that skips the cell. The levels are made from the last
    cell to the first, each by dropping one field from `terms`, so the root comes last.

    Nothing here branches on the data. A node is written again for each child, and `kept` moves on
    only for a new one. `same` is all ones within a node, and 0 at its start.
    """
    point_bits = widths[len(widths) - 1]
    before, kept, points = -1, -1, 0
    for at in range(len(terms)):
        # A leaf holds the points of all the words that have its faces.
        key = terms[at] >> point_bits
        same = -(key == before)
        kept, points = kept + 1 + same, (points & same) + (terms[at] & ((1 << point_bits) - 1))
        terms[kept] = before = key
        trie[kept] = min(points, CAP) << 8

    start, stop = 0, kept + 1
    for cell in range(len(widths) - 2, 0, -1):
        if 2 * stop - start >= len(trie):
            return TOO_LARGE
        children, parents, width = trie[start:stop], trie[stop:], widths[cell]
        before, kept, first, skipped, best = -1, -1, 0, 0, 0
        for at in range(len(children)):
            key, field = terms[at] >> width, terms[at] & ((1 << width) - 1)
            same, skips, bound = -(key == before), -(field == 0), children[at] >> 8 & CAP
            kept, first = kept + 1 + same, first & same | (start + at) & ~same
            skipped, best = skipped & same | bound & skips, max(best & same, bound & ~skips)
            terms[kept] = before = key
            children[at] |= field
            parents[kept] = first << 24 | min(skipped + best, CAP) << 8
        start, stop = stop, stop + kept + 1
    trie[stop] = start << 24  # A node's children end where the next node's begin.
    return stop


def unfold(trie: Array, node: int, first_slots: Array, edges: Array, below: Array, at: int) -> int:
    """Write a node's *edges* from place `at`: the faces that it may take next, on any later cell.

    An edge packs its slot and the bound below it, 16 bits each. The result packs `at`, the number
    of edges, and the points that need no further face. The search visits few of the nodes, so it
    unfolds each on its first visit. Until then `below` holds the node's number, inverted.
    """
    end = at
    for slot in first_slots[: len(first_slots) - 1]:
        first, stop = trie[node] >> 24, trie[node + 1] >> 24
        skips = trie[first] & 0xFF == 0
        for child in range(first + skips, stop):
            edges[end] = (slot + (trie[child] & 0xFF) - 1) << 16 | trie[child] >> 8 & CAP
            below[end], end = ~child, end + 1
        if not skips:
            return at << 32 | (end - at) << 16
        node = first
    return at << 32 | (end - at) << 16 | int(trie[node]) >> 8 & CAP


def has_dice(unions: Array, fixed: int, dice: int) -> bool:
    """Hall's condition for one more face, which is on these dice: any n faces need n dice."""
    is_met = True
    for subset in range(1 << fixed):
        unions[subset + (1 << fixed)] = union = unions[subset] | dice
        is_met &= popcount(union) > popcount(subset)
    return is_met


def copy(source: Array, target: Array) -> None:
    """numba's own slice assignment may allocate."""
    for i in range(len(source)):
        target[i] = source[i]


def search_class(
    trie: Array, board: Any, threshold: int, state: Any, steps: int, boards: Array
) -> tuple[int, int]:
    """Fix the cells in order, and write each full board whose bound reaches the threshold.

    The edges whose earlier faces all hold *wait* at their slots. A partial board's bound is its
    points so far plus, for each open cell, the highest sum of the bounds that wait at one slot.
    Cell 0 is no cell of the board: it has one slot, at which the root waits.

    Returns the slots written and the depth, which is -1 at the end. It pauses after `steps`, or
    when `boards` is full.
    """
    first_slot, dice_with = board
    place, tried, points, others, listed, sums, first_waiting = state[:7]
    edges, below, waiting, next_waiting, woken, unions = state[7:]
    last, width = len(first_slot) - 2, first_slot[len(first_slot) - 1]
    depth, unfolded, written = place[0], place[1], 0
    while depth >= 0 and steps > 0 and written + last <= len(boards):
        tried[depth] = slot = tried[depth] + 1
        here, later = depth * width, first_slot[depth + 1]
        if slot == later:
            depth -= 1
            continue
        if others[depth] + sums[here + slot] < threshold:
            continue
        if 2 << depth <= len(unions) and not has_dice(unions, depth, dice_with[slot]):
            continue

        # Wake the nodes that waited for this face, and add their edges to a copy of the table.
        count, link, bound = 0, first_waiting[here + slot], points[depth]
        while link:
            node = below[waiting[link]]
            if node < 0:
                if unfolded + width > len(edges):
                    return TOO_LARGE, depth
                node = unfold(trie, ~node, first_slot[depth + 1 :], edges, below, unfolded)
                below[waiting[link]], unfolded = node, unfolded + (node >> 16 & CAP)
            prefetch(edges, node >> 32)
            woken[count], count, link = node, count + 1, next_waiting[link]
            bound += node & CAP
        points[depth + 1], steps = bound, steps - count - 1
        table = sums[here + width :]
        copy(sums[here + later : here + width], table[later:])
        for i in range(count):
            block = edges[woken[i] >> 32 :]
            for j in range(woken[i] >> 16 & CAP):
                table[block[j] >> 16] += block[j] & CAP
        best = 0
        for cell in range(last, depth, -1):
            best, row = 0, table[first_slot[cell] : first_slot[cell + 1]]
            for i in range(len(row)):
                best = max(best, row[i])
            bound += best
        if bound < threshold:
            continue
        if depth == last:
            for cell in range(last):
                boards[written + cell] = tried[cell + 1]
            written += last
            continue

        # Go deeper. Only now is it worth listing the edges that wait.
        firsts, link = first_waiting[here + width :], listed[depth]
        copy(first_waiting[here + later : here + width], firsts[later:])
        for i in range(count):
            start = woken[i] >> 32
            block = edges[start:]
            for j in range(woken[i] >> 16 & CAP):
                link += 1
                waiting[link], next_waiting[link] = start + j, firsts[block[j] >> 16]
                firsts[block[j] >> 16] = link
        depth += 1
        tried[depth], others[depth], listed[depth] = later - 1, bound - best, link
    place[0], place[1] = depth, unfolded
    return written, depth


@cache
def compiled() -> dict[Callable[..., Any], Callable[..., Any]]:
    """The compiled form of each loop, in which the bit tricks are single instructions."""
    from numba.cpython.unsafe.numbers import leading_zeros
    from numba.extending import overload, register_jitable

    from ...search.compiled import bits as machine

    overload(lowest_bit)(lambda bits: lambda bits: machine.lowest_bit(bits))
    overload(highest_bit)(lambda bits: lambda bits: 63 - leading_zeros(bits))
    overload(popcount)(lambda bits: lambda bits: machine.popcount(bits))
    overload(prefetch)(lambda array, index: lambda array, index: machine.prefetch(array, index))
    for helper in (unfold, has_dice, copy):
        register_jitable(helper)
    return {loop: kernel(loop) for loop in (list_terms, bound_terms, search_class)}
