"""The two compiled searches. Both stop on a step budget and resume from arrays, which gives
laziness, timeouts and Ctrl-C.

They share a file with their helper because numba's cache notices edits to one file only.
"""

from typing import Any

import numpy as np
from numba.extending import register_jitable

from ..jit import kernel
from .bits import popcount
from .flat_trie import ANY, SHARED

Array = Any
ONE = np.uint64(1)


def _children_for(
    trie_letter: Array, first_child: Array, mask: Any, node: int, bit: Any, letter: int
) -> tuple[int, int]:
    """The range of a node's children that a vertex may match, given that its mask has the bit."""
    low, high = np.int64(first_child[node]), np.int64(first_child[node + 1])
    if bit == ANY:
        return low, high  # type: ignore[return-value]
    low += np.int64(popcount(mask & ((ONE << np.uint64(bit)) - ONE)))
    if bit != SHARED:
        return low, low + 1  # type: ignore[return-value]
    stop = high
    while low < high:
        middle = (low + high) >> 1
        if trie_letter[middle] < letter:
            low = middle + 1
        else:
            high = middle
    return low, low + (low < stop and trie_letter[low] == letter)  # type: ignore[return-value]


children_for = register_jitable(inline="always")(_children_for)


@kernel
def walk(
    graph: Any,
    bits: Array,
    trie: Any,
    flags: tuple[Array, Array, Array],
    one_per_word: bool,
    stack: tuple[Array, Array, Array, Array, Array],
    depth: int,
    budget: int,
    out: tuple[Array, Array, Array],
) -> tuple[int, int, int]:
    """`depth_first` over arrays. Returns the new depth (-1 at the end), the steps and the matches.

    Level 0 of the stack is an extra vertex that leads to the starts. For each level, `edge` is
    the edge being tried, and `tried` the last trie node entered by it.
    """
    offsets, targets, letters, ends_cell = graph[0], graph[1], graph[2], graph[3]
    masks, first_child, trie_letter = trie.mask, trie.first_child, trie.letter
    fits_wildcard, word_at = trie.fits_wildcard, trie.word
    wanted, undecided, wanted_below = flags
    path, nodes, edge, tried, on_path = stack
    out_words, out_ends, out_cells = out
    steps = matches = written = 0
    while depth >= 0 and steps < budget:
        node, at, stop = nodes[depth], edge[depth], offsets[path[depth] + 1]
        mask, after, child, vertex = masks[node], tried[depth], 0, 0
        while at < stop and mask:
            vertex = targets[at]
            bit = bits[vertex]
            if (mask >> np.uint64(bit)) & ONE and not on_path[vertex]:
                low, high = children_for(trie_letter, first_child, mask, node, bit, letters[vertex])
                for option in range(max(low, after + 1), high):
                    if wanted_below[option] and (bit != ANY or fits_wildcard[option]):
                        child = option
                        break
                if child:
                    break
            at, after = at + 1, 0
        if not child:
            on_path[path[depth]] = False
            depth -= 1
            continue

        edge[depth], tried[depth] = at, child
        depth += 1
        path[depth], nodes[depth], edge[depth], tried[depth] = vertex, child, offsets[vertex], 0
        on_path[vertex] = True
        if ends_cell[vertex] < 0:
            continue
        steps += 1
        word = word_at[child]
        if word < len(wanted) and wanted[word]:
            undecided[word] = False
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


BLOCK = 256


@kernel
def count(
    graph: Any,
    edge_bits: Array,
    around: Array,
    trie: Any,
    masks: Array,
    states: tuple[Array, Array, Array, Array],
    frames: Array,
    depth: int,
    budget: int,
    pairs: Array,
    counts: Array,
) -> tuple[int, int, int]:
    """Count the matches that `walk` would give. Returns the depth, the steps, and any room needed.

    Order does not matter to a count, so the stack holds blocks of paths, and a block is extended
    in two passes that hardly branch. A path is a state: its vertex, its trie node, the state
    that it extends, and a bit for each of its vertices modulo 64. `frames[depth]` holds the
    first state of a block that is still to extend, and the block's end.
    """
    offsets, targets, letters, ends_cell = graph[0], graph[1], graph[2], graph[3]
    first_child, trie_letter = trie.first_child, trie.letter
    fits_wildcard, word_at = trie.fits_wildcard, trie.word
    vertices, nodes, parents, footprints = states
    bits_are_exact = len(letters) <= 64
    fan = np.uint64(len(trie.alphabet))
    steps = 0
    while depth >= 0 and steps < budget:
        state, end = frames[depth, 0], frames[depth, 1]
        if state == end:
            depth -= 1
            continue

        # List the (state, edge) pairs whose letter continues the state's prefix.
        listed = np.uint64(0)
        while state < end and listed < BLOCK:
            vertex, mask = vertices[state], masks[nodes[state]]
            came_from = vertices[parents[state]]
            for at in range(np.uint64(offsets[vertex]), np.uint64(offsets[vertex + ONE])):
                pairs[listed] = state << np.uint64(32) | at
                listed += (mask >> np.uint64(edge_bits[at] & 63)) & np.uint64(
                    targets[at] != came_from
                )
            state += ONE
        if end + listed * fan >= len(vertices):
            return depth, steps, np.int64(end + listed * fan + ONE)  # type: ignore[return-value]
        frames[depth, 0] = state

        # Enter them, and keep those with a neighbour that could go on.
        top = end
        for pair in pairs[:listed]:
            parent, at = pair >> np.uint64(32), pair & np.uint64(0xFFFFFFFF)
            vertex, node, bit = targets[at], nodes[parent], edge_bits[at]
            footprint = ONE << np.uint64(vertex & 63)
            if footprints[parent] & footprint:
                if bits_are_exact:
                    continue
                earlier = parent
                while earlier and vertices[earlier] != vertex:
                    earlier = np.uint64(parents[earlier])
                if earlier:
                    continue
            low, high = children_for(
                trie_letter, first_child, masks[node], node, bit, letters[vertex]
            )
            for child in range(np.uint64(low), np.uint64(high)):
                if bit != ANY or fits_wildcard[child]:
                    counts[word_at[child]] += ends_cell[vertex] >= 0
                    vertices[top], nodes[top], parents[top] = vertex, child, parent
                    footprints[top] = footprints[parent] | footprint
                    top += np.uint64(masks[child] & around[vertex] != 0)
        steps += np.int64(listed) + 1  # type: ignore[assignment]
        depth += 1
        frames[depth, 0], frames[depth, 1] = end, top
    return depth, steps, 0


@kernel
def letters_around(offsets: Array, edge_bits: Array, around: Array) -> None:
    """Fill in, for each vertex, the mask of the letters that it leads to."""
    for vertex in range(len(around)):
        mask = np.uint64(0)
        for at in range(offsets[vertex], offsets[vertex + 1]):
            mask |= ONE << np.uint64(edge_bits[at])
        around[vertex] = mask
