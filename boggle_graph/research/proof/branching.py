"""The kernel that searches a class's trie, by branch and bound."""

from typing import Any, NamedTuple

from ...runtime.bits import popcount, prefetch
from ...runtime.jit import Array, helper, kernel
from .terms import CAP

# The places in `ends`: the search's depth, and how far the room after the trie is used.
DEPTH, UNFOLDED, MERGED = range(3)
# Merging is slow. It pays only while the bound is more than this many times the threshold.
_MERGE_ABOVE = 2.5
_AHEAD = 8  # How many pairs ahead `merge` prefetches.


class State(NamedTuple):
    """Where a search stands, so that it can pause and go on."""

    ends: Array
    """At `DEPTH`, `UNFOLDED` and `MERGED`."""
    stack: tuple[Array, ...]
    """For each depth: the slot being tried, the points so far, the bound without that slot's cell,
    the last link in use, and the end of the merged nodes."""
    sums: Array
    """For each depth and slot, the sum of the bounds of the nodes that wait there."""
    first_link: Array
    """For each depth and slot, the start of a linked list of those nodes. Link 0 ends it."""
    links: tuple[Array, Array]
    """For each link, its node and the next link."""
    woken: Array
    """Scratch space for `wake`."""
    pairs: Array
    """Scratch space for `merge`."""
    unions: Array
    """Scratch space for `has_dice`."""


@kernel
def search_class(
    trie: Array, board: Any, threshold: int, state: State, steps: int, boards: Array
) -> int:
    """Fix the cells in order, and write each full board whose bound reaches the threshold.

    The nodes whose earlier faces all hold *wait* at their slots. A partial board's bound is its
    points so far plus, for each open cell, the highest sum of the bounds that wait at one slot.
    Cell 0 is not a cell of the board: it has one slot, at which the root waits.

    Returns the number of slots written. It pauses after `steps`, or when `boards` is full. At the
    end, the depth is -1.
    """
    first_slot, cell_of, dice_with = board
    ends, (tried, points, others, listed, merged), sums, first_link, links, _, pairs, unions = state
    last, width = len(first_slot) - 2, len(cell_of)
    depth, written = ends[DEPTH], 0
    while depth >= 0 and steps > 0 and written + last <= len(boards):
        tried[depth] = slot = tried[depth] + 1
        here, later, open_cells = depth * width, first_slot[depth + 1], first_slot[depth + 1 :]
        if slot == later:
            depth -= 1
            continue
        if others[depth] + sums[here + slot] < threshold:
            continue
        if 2 << depth <= len(unions) and not has_dice(unions, depth, dice_with[slot]):
            continue

        count = wake(trie, first_link[here + slot], links, open_cells, ends, state.woken)
        woken, table, steps = state.woken[:count], sums[here + width :], steps - count - 1
        copy(sums[here + later : here + width], table[later:])
        sure = points[depth] + add_edges(trie, woken, table)
        bound = sure + best_sums(table, open_cells)
        if bound < threshold:
            continue
        if depth == last:
            copy(tried[1 : last + 1], boards[written:])
            written += last
            continue

        # Go deeper. Only now is it worth listing the nodes that wait.
        firsts, ends[MERGED] = first_link[here + width :], merged[depth]
        copy(first_link[here + later : here + width], firsts[later:])
        link = list_edges(trie, woken, firsts, links, listed[depth])
        if bound > _MERGE_ABOVE * threshold:
            for at in range(later, width):
                edge = merge_waiting(trie, at, firsts[at], links, board, pairs, ends)
                if edge:
                    table[at], firsts[at] = edge & CAP, 0
                    link = push(edge, firsts, links, link)
            steps -= ends[MERGED] - merged[depth]
        depth += 1
        tried[depth], points[depth], listed[depth] = later - 1, sure, link
        others[depth], merged[depth] = sure + best_sums(table, open_cells[1:]), ends[MERGED]
    ends[DEPTH] = depth
    return written


@helper
def wake(trie: Array, link: int, links: Any, open_cells: Array, ends: Array, woken: Array) -> int:
    """Unfold the nodes of one list into `woken`, and return their number."""
    (nodes, next_link), count = links, 0
    while link:
        unfolded = ~trie[nodes[link]]
        if unfolded < 0:
            unfolded = unfold(trie, nodes[link], open_cells, ends)
        prefetch(trie, unfolded >> 32)
        woken[count], count, link = unfolded, count + 1, next_link[link]
    return count


@helper
def add_edges(trie: Array, woken: Array, table: Array) -> int:
    """Add the bound of each edge of these nodes to its slot, and return the nodes' own points."""
    points = 0
    for i in range(len(woken)):
        edges, points = trie[woken[i] >> 32 :], points + (woken[i] & CAP)
        for j in range(woken[i] >> 16 & CAP):
            table[edges[j] >> 16 & CAP] += edges[j] & CAP
    return points


@helper
def list_edges(trie: Array, woken: Array, firsts: Array, links: Any, link: int) -> int:
    """Push each edge of these nodes, and return the last link in use."""
    for i in range(len(woken)):
        edges = trie[woken[i] >> 32 :]
        for j in range(woken[i] >> 16 & CAP):
            link = push(edges[j], firsts, links, link)
    return link


@helper
def push(edge: int, firsts: Array, links: Any, link: int) -> int:
    """Make the node under an edge wait at its slot, through the link after `link`."""
    (nodes, next_link), slot = links, edge >> 16 & CAP
    nodes[link + 1], next_link[link + 1], firsts[slot] = edge >> 32, firsts[slot], link + 1
    return link + 1


@helper
def unfold(trie: Array, node: int, first_slots: Array, ends: Array) -> int:
    """A node's *edges*: the faces that it may take next, on any later cell.

    A face on a cell is a *slot*. An edge packs the node below in 32 bits, then its slot and that
    node's bound in 16 each. The result packs the place of the first edge, the number of edges, and
    the points that need no further face.

    The search visits few of the nodes, so the edges are written on the first visit, after the
    trie. The node is then replaced by the result, inverted.
    """
    if trie[node] < 0:
        return ~int(trie[node])
    start = end = ends[UNFOLDED]
    rest = trie[node]
    for slot in first_slots[: len(first_slots) - 1]:
        first, count = rest >> 32, rest >> 8 & 0xFF
        skips = count > 0 and trie[first] & 0xFF == 0
        for child in range(first + skips, first + count):
            field, bound = trie[child] & 0xFF, trie[child] >> 16 & CAP
            trie[end], end = child << 32 | (slot + field - 1) << 16 | bound, end + 1
        rest = trie[first] if skips else 0
        if not skips:
            break
    trie[node], ends[UNFOLDED] = ~(start << 32 | (end - start) << 16 | rest >> 16 & CAP), end
    return ~int(trie[node])


@helper
def merge(trie: Array, edge: int, other: int, board: Any, pairs: Array, ends: Array) -> int:
    """Add the terms under the node `other` to those under an edge, and return the new edge.

    The bounds of two separate nodes may assume different faces for a later cell. A merged node has
    to assume one face, so its bound is lower. New nodes are made only where both have the same
    slot. If room runs out, it returns 0.
    """
    first_slot, cell_of, _ = board
    top = root = ends[MERGED]
    # A pair is the place of an edge, and a node that is still to be merged into it.
    trie[root], pairs[0], count, done, top = edge, root << 32 | other, 1, 0, top + 1
    while done < count:
        if top + len(cell_of) + 2 > len(trie) or count + len(cell_of) > len(pairs):
            return 0
        if done + _AHEAD < count:
            prefetch(trie, trie[pairs[done + _AHEAD] >> 32] >> 32)
            prefetch(trie, pairs[done + _AHEAD] & 0xFFFFFFFF)
            prefetch(trie, ~trie[trie[pairs[done + _AHEAD // 2] >> 32] >> 32] >> 32)
            prefetch(trie, ~trie[pairs[done + _AHEAD // 2] & 0xFFFFFFFF] >> 32)
        at, other, done = pairs[done] >> 32, pairs[done] & 0xFFFFFFFF, done + 1
        one, two = ~trie[trie[at] >> 32], ~trie[other]
        if one | two < 0:
            later = first_slot[cell_of[trie[at] >> 16 & CAP] + 1 :]
            one, two = unfold(trie, trie[at] >> 32, later, ends), unfold(trie, other, later, ends)
        i, j, node, top = one >> 32, two >> 32, top, top + 1
        i_stop, j_stop = i + (one >> 16 & CAP), j + (two >> 16 & CAP)
        while i < i_stop or j < j_stop:
            p, q = trie[i], trie[j]
            p_slot = p >> 16 & CAP | CAP * (i == i_stop)
            q_slot = q >> 16 & CAP | CAP * (j == j_stop)
            trie[top], pairs[count] = p if p_slot <= q_slot else q, top << 32 | q >> 32 & 0x7FFFFFFF
            i, j = i + (p_slot <= q_slot), j + (q_slot <= p_slot)
            top, count = top + 1, count + (p_slot == q_slot)
        points = min((one & CAP) + (two & CAP), CAP)
        trie[node] = ~((node + 1) << 32 | (top - node - 1) << 16 | points)
        trie[at] = node << 32 | trie[at] & CAP << 16
    # Now the bounds, children first.
    for pair in range(count - 1, -1, -1):
        at = pairs[pair] >> 32
        block = ~trie[trie[at] >> 32]
        bound, best, cell = block & CAP, 0, 0
        for below in trie[block >> 32 : (block >> 32) + (block >> 16 & CAP)]:
            same, cell = -(cell_of[below >> 16 & CAP] == cell), cell_of[below >> 16 & CAP]
            bound, best = bound + (best & ~same), max(best & same, below & CAP)
        trie[at] |= min(bound + best, CAP)
    ends[MERGED] = top
    return int(trie[root])


@helper
def merge_waiting(
    trie: Array, slot: int, link: int, links: Any, board: Any, pairs: Array, ends: Array
) -> int:
    """One edge for all the nodes that wait at a slot, or 0 if they are to stay as they are."""
    nodes, next_link = links
    if not next_link[link]:
        return 0
    edge: int = nodes[link] << 32 | slot << 16
    while edge != 0 and next_link[link] != 0:
        link = next_link[link]
        edge = merge(trie, edge, nodes[link], board, pairs, ends)
    return edge


@helper
def has_dice(unions: Array, fixed: int, dice: int) -> bool:
    """Whether distinct dice can still show the faces, after adding one that is on these `dice`.

    By Hall's theorem they can if every set of n faces is on at least n dice. `unions` holds the
    dice of each subset of the `fixed` faces, and gains the subsets that include the new face.
    """
    is_met = True
    for subset in range(1 << fixed):
        unions[subset + (1 << fixed)] = union = unions[subset] | dice
        is_met &= popcount(union) > popcount(subset)
    return is_met


@helper
def copy(source: Array, target: Array) -> None:
    """Copy an array. A kernel cannot use slice assignment, because that may allocate memory."""
    for i in range(len(source)):
        target[i] = source[i]


@helper
def best_sums(table: Array, first_slots: Array) -> int:
    """The total of each cell's highest sum."""
    total = 0
    for cell in range(len(first_slots) - 1):
        best, row = 0, table[first_slots[cell] : first_slots[cell + 1]]
        for i in range(len(row)):
            best = max(best, row[i])
        total += best
    return total
