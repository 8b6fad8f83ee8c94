"""The two compiled searches. Both stop on a step budget and resume from arrays, which gives
laziness, timeouts and Ctrl-C.
"""

from typing import Any

import numpy as np

from ...runtime.bits import popcount, prefetch
from ...runtime.jit import Array, helper, kernel
from ..modes import MODES
from ..walks import WORTH_REMEMBERING
from .flat_trie import ANY, SHARED

# Mixing signed numbers with unsigned ones would give floats.
ZERO, ONE, TWO, HALF = np.array([0, 1, 2, 32], np.uint64)
BLOCK = 256
SIMPLE, STRAIGHT, UNCROSSED, WALK = range(len(MODES))
# Moves inside a long tile do not count as steps. Wildcards can make them many, so cap them too.
MAX_INSIDE_TILES = 200_000
WORK, WORK_AT_LAST_MATCH, FREE_SLOTS = range(3)  # The entries of `find`'s tally.


@helper
def children_for(trie: Any, row: Any, bit: Any, letter: Any) -> tuple[Any, Any]:
    """The range of a node's children that a vertex may match, given that its mask has the bit."""
    mask, low = trie.rows[row], trie.rows[row + ONE]
    if bit == ANY:
        return low, trie.rows[row + np.uint64(3)]
    low += popcount(mask & ((ONE << np.uint64(bit)) - ONE))
    if bit != SHARED:
        return low, low + ONE
    stop = trie.rows[row + np.uint64(3)]
    low += np.uint64(np.searchsorted(trie.letter[low:stop], letter))
    return low, low + np.uint64(low < stop and trie.letter[low] == letter)


@helper
def rule_allows(mode: int, tag: Any, tags: Array, parents: Array, state: Any) -> Any:
    """`GridRule` for one more step. `tags` holds each state's last tag that is not 0."""
    if mode == STRAIGHT:
        return tag == 0 or tags[state] == 0 or tags[state] == tag
    while tag and state and tags[state] != tag:
        state = parents[state]
    return tag == 0 or state == 0


@helper
def find_slot(table: Array, vertex: Any, node: Any) -> tuple[Any, Any]:
    """A state's slot in a hash table, which is empty if the state is not there, and its key."""
    key = np.uint64(node) << HALF | np.uint64(vertex)
    last = np.uint64(len(table) - 1)
    slot = (key * np.uint64(0x9E3779B97F4A7C15)) >> HALF & last
    while table[slot] and table[slot] != key:
        slot = (slot + ONE) & last
    return slot, key


@kernel
def find(
    graph: Any,
    rule: tuple[int, Array],
    bits: Array,
    trie: Any,
    one_per_word: bool,
    flags: tuple[Array, Array, Array],
    stack: tuple[Array, ...],
    dead_ends: tuple[Array, Array],
    depth: int,
    budget: int,
    out: tuple[Array, Array, Array],
) -> tuple[int, int, int]:
    """`depth_first` over arrays. Returns the new depth (-1 at the end), the steps and the matches.

    Level 0 of the stack is an extra vertex that leads to the starts. For each level, `edge` is
    the edge being tried, and `tried` the last trie node entered by it.

    Walks keep a hash table of the states that gave nothing new, as `DeadEnds` does. The kernel
    returns early when that table, or `out`, is full.
    """
    offsets, targets, letters, ends_cell = graph[0], graph[1], graph[2], graph[3]
    fits_wildcard, word_at = trie.fits_wildcard, trie.word
    wanted, undecided, wanted_below = flags
    path, nodes, edge, tried, tags, began, parents, on_path = stack
    (mode, edge_tags), (dead, tally) = rule, dead_ends
    has_rule, may_end = len(edge_tags) > 0, graph.may_end
    out_words, out_ends, out_cells = out
    steps = inside_tiles = matches = written = 0
    while depth >= 0 and steps < budget and inside_tiles < MAX_INSIDE_TILES and tally[FREE_SLOTS]:
        # Find the next move from the top of the stack.
        row, at, stop = TWO * np.uint64(nodes[depth]), edge[depth], offsets[path[depth] + 1]
        mask, after, child, vertex = trie.rows[row], tried[depth], 0, 0
        while at < stop and mask:
            vertex = targets[at]
            bit = bits[vertex]
            if (
                (mask >> np.uint64(bit)) & ONE
                and not on_path[vertex]
                and (not has_rule or rule_allows(mode, edge_tags[at], tags, parents, depth))
            ):
                low, high = children_for(trie, row, bit, letters[vertex])
                for option in range(max(np.int64(low), after + 1), np.int64(high)):
                    if wanted_below[option] and (bit != ANY or fits_wildcard[option]):
                        if mode == WALK and dead[find_slot(dead, vertex, option)[0]]:
                            tally[WORK] += 1
                            continue
                        child = option
                        break
                if child:
                    break
            at, after = at + 1, 0
        if not child:
            # There is none, so backtrack.
            gives_nothing_new = mode == WALK and (
                one_per_word or tally[WORK_AT_LAST_MATCH] < began[depth]
            )
            if gives_nothing_new and tally[WORK] - began[depth] >= WORTH_REMEMBERING:
                slot, key = find_slot(dead, path[depth], nodes[depth])
                dead[slot] = key
                tally[FREE_SLOTS] -= 1
            on_path[path[depth]] = False
            depth -= 1
            continue

        # Make the move, and write out the match if it ends one.
        edge[depth], tried[depth] = at, child
        depth += 1
        path[depth], nodes[depth], edge[depth], tried[depth] = vertex, child, offsets[vertex], 0
        on_path[vertex] = mode != WALK
        if has_rule:
            tags[depth] = edge_tags[at] or tags[depth - 1]
        elif mode == WALK:
            began[depth] = tally[WORK] = tally[WORK] + 1
        if ends_cell[vertex] < 0:
            inside_tiles += 1
            continue
        steps += 1
        word = word_at[child]
        if word < len(wanted) and wanted[word] and may_end[vertex]:
            undecided[word], tally[WORK_AT_LAST_MATCH] = False, tally[WORK]
            if one_per_word:
                wanted[word] = False
                for level in range(depth + 1):
                    wanted_below[nodes[level]] -= 1
            for level in range(1, depth + 1):
                if ends_cell[path[level]] >= 0:
                    out_cells[written] = ends_cell[path[level]]
                    written += 1
            out_words[matches], out_ends[matches] = word, written
            matches += 1
            if matches == len(out_words) or written + len(path) > len(out_cells):
                break
    return depth, steps, matches


@kernel
def count(
    graph: Any,
    rule: tuple[int, Array],
    edge_bits: Array,
    around: Array,
    trie: Any,
    states: tuple[Array, ...],
    frames: Array,
    depth: int,
    budget: int,
    pairs: Array,
    counts: Array,
) -> tuple[int, Any, Any]:
    """Count the paths to each trie node.

    Returns the new depth, the steps, and the size that `states` needs if it is too small, or 0.

    Order does not matter to a count, so the stack holds blocks of paths, and a block is extended
    in three short loops that hardly branch. A path is a state: its vertex, its trie node, the
    state that it extends, and a footprint with a bit for each of its vertices modulo 64.
    If a vertex's bit is clear in the footprint it is free, and otherwise the path is checked.
    `frames[depth]` holds the first state of a block that is still to extend, and the block's end.
    `around` has, for each vertex, the mask of the letters that it leads to.
    """
    offsets, targets, letters, may_end = graph[0], graph[1], graph[2], graph.may_end
    mode, edge_tags = rule
    rows, fits_wildcard = trie.rows, trie.fits_wildcard
    vertices, nodes, parents, footprints, tags = states
    footprints_are_exact = len(letters) <= 64
    steps = ZERO
    while depth >= 0 and steps < budget:
        state, end = frames[depth, 0], frames[depth, 1]
        if state == end:
            depth -= 1
            continue

        # List the (state, edge) pairs whose letter continues the state's prefix.
        listed = ZERO
        while state < end and listed < BLOCK:
            vertex, mask = vertices[state], rows[TWO * nodes[state]]
            came_from = vertices[parents[state]]
            for at in range(np.uint64(offsets[vertex]), np.uint64(offsets[vertex + ONE])):
                pairs[listed] = state << HALF | at
                is_forward = np.uint64(targets[at] != came_from)
                listed += (mask >> np.uint64(edge_bits[at] & 63)) & is_forward
            state += ONE

        # Make them states, and start to fetch their nodes.
        stop = end
        for pair in pairs[:listed]:
            parent, edge = pair >> HALF, np.uint32(pair)
            vertex, bit = targets[edge], edge_bits[edge]
            if mode != SIMPLE and not rule_allows(mode, edge_tags[edge], tags, parents, parent):
                continue
            low, high = children_for(trie, TWO * nodes[parent], bit, letters[vertex])
            if stop + high - low >= len(vertices):
                return depth, steps, stop + high - low + ONE
            while low < high:
                vertices[stop], nodes[stop], parents[stop] = vertex, low, parent
                if mode != SIMPLE:
                    tags[stop] = edge_tags[edge] or tags[parent]
                prefetch(rows, TWO * low)
                prefetch(counts, low)
                stop += np.uint64(bit != ANY or fits_wildcard[low])
                low += ONE
        frames[depth, 0] = state

        # Count those that are simple paths, and keep those with a neighbour that could go on.
        top = end
        for new in range(end, stop):
            vertex, node, parent = vertices[new], nodes[new], parents[new]
            footprint = ONE << np.uint64(vertex & 63)
            if footprints[parent] & footprint:
                earlier = parent
                while not footprints_are_exact and earlier and vertices[earlier] != vertex:
                    earlier = parents[earlier]
                if earlier:
                    continue
            counts[node] += may_end[vertex]
            if mode != SIMPLE:
                tags[top] = tags[new]
            vertices[top], nodes[top], parents[top] = vertex, node, parent
            footprints[top] = footprints[parent] | footprint
            top += np.uint64(rows[TWO * node] & around[vertex] != 0)
        steps += listed + ONE
        depth += 1
        frames[depth, 0], frames[depth, 1] = end, top
    return depth, steps, ZERO
