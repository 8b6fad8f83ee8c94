"""The kernel that searches the trie of a class's terms, by branch and bound.

A *class* is a set of boards, and `terms` explains its trie. A *slot* is one face on one cell. The
search chooses a face for one cell after another. A trie node *waits* at a slot if its terms need
that slot next, and agree with all the faces chosen so far.
"""

from typing import Any, NamedTuple

from ...runtime.bits import popcount, prefetch
from ...runtime.jit import Array, helper, kernel
from .terms import CAP

# These are indexes in `Branching.ends`, which holds the depth of the search, the end of the edges
# that `unfold` has written, and the end of the nodes that `merge` has written.
DEPTH, UNFOLDED, MERGED = range(3)
# Merging is slow. It saves time only while the bound is more than this many times the threshold.
_MERGE_ABOVE = 2.5
# `merge` prefetches the data that it will need this many pairs later.
_AHEAD = 8


class Branching(NamedTuple):
    """The state of a search, which lets it pause and continue later."""

    ends: Array
    """Three numbers, at the indexes `DEPTH`, `UNFOLDED` and `MERGED`."""
    stack: tuple[Array, ...]
    """Five arrays, each with an entry for each depth.

    They hold the slot being tried, the points so far, the bound without that slot's cell, the last
    link in use, and the end of the merged nodes.
    """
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
    trie: Array, board: Any, threshold: int, state: Branching, steps: int, boards: Array
) -> int:
    """Choose a face for each cell, and write each full board whose bound reaches the threshold.

    The bound of a partial board is its points so far, plus an amount for each cell that has no face
    yet. To get that amount, add up the bounds of the waiting nodes at each of the cell's slots, and
    take the highest sum. Cell 0 is not a real cell. It has one slot, at which the root waits.

    Returns the number of slots written to `boards`. The search pauses after `steps` steps, or when
    `boards` is full. When the search is finished, the depth is -1.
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

        # Go on to the next cell. The lists of waiting nodes are needed only for that, so they are
        # not built until now.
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
    """Store in `woken` the result of `unfold` for each node of a linked list. Return the count."""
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
    """Add an edge's node to the waiting list of its slot. Use link `link + 1`, and return it."""
    (nodes, next_link), slot = links, edge >> 16 & CAP
    nodes[link + 1], next_link[link + 1], firsts[slot] = edge >> 32, firsts[slot], link + 1
    return link + 1


@helper
def unfold(trie: Array, node: int, first_slots: Array, ends: Array) -> int:
    """Find a node's *edges*, which are the slots that its terms can use next, on any later cell.

    An edge is one integer. It has the node that it leads to in 32 bits, its slot in 16 bits, and
    the bound of that node in 16 bits. The result is also one integer. It has the position of the
    first edge, the number of edges, and the points of the terms that need no more faces.

    The search visits only a few of the nodes, so a node's edges are not written until its first
    visit. They are stored in the space after the trie. The node is then replaced by the result with
    its bits inverted, so a negative node is one that has been unfolded.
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
    to assume one face, so its bound can be lower than their sum. New nodes are made only where both
    nodes have an edge for the same slot. Returns 0 if the arrays run out of space.
    """
    first_slot, cell_of, _ = board
    top = root = ends[MERGED]
    # Each entry of `pairs` holds the position of an edge, and a node that must still be merged into
    # that edge.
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
    # Compute the bounds of the new nodes. Go backward, so that children come before their parents.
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
    """Merge the nodes that wait at a slot, and return the edge to the merged node.

    Returns 0 if there are fewer than two nodes, or if there is no space to merge them.
    """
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
    """Whether each chosen face can still have its own die after one more face is added.

    `dice` is a bit mask of the dice that have the new face. `fixed` is the number of earlier faces.

    By Hall's theorem, this is possible if every set of n faces appears on at least n dice. For each
    subset of the earlier faces, `unions` holds the dice that have any of those faces. This function
    adds the subsets that include the new face.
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
    """Take the highest entry of `table` among the slots of each cell, and add these up."""
    total = 0
    for cell in range(len(first_slots) - 1):
        best, row = 0, table[first_slots[cell] : first_slots[cell + 1]]
        for i in range(len(row)):
            best = max(best, row[i])
        total += best
    return total
