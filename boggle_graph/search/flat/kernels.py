"""The two kernels that search over arrays. `find` keeps the order, and `sweep` is faster.

Both kernels stop after a given number of steps, or when their output is full. The next call
continues from the same place. This makes lazy results, timeouts and Ctrl-C possible.
"""

from typing import Any, NamedTuple

import numpy as np

from ...runtime.bits import prefetch
from ...runtime.jit import Array, helper, kernel
from .automaton import ANY, NO_WORD, UNBUILT, moves_for

NEVER = -(2**30)
"""The value of `latest` for a product's vertex from which no match can be reached."""
BLOCK = 256
# `sweep` uses unsigned numbers, so that numba does not need to test for negative indices.
ZERO, ONE, TWO, HALF = np.array([0, 1, 2, 32], np.uint64)


class Options(NamedTuple):
    """How a kernel searches, and what it gives."""

    is_straight: bool
    may_revisit: bool
    most_nodes: int
    keeps_paths: bool
    """Whether to write out each match's path, or only its word."""
    is_selective: bool
    """Whether the search must check if words are still wanted, because some may not be."""
    drops_found: bool
    """Whether a word is no longer wanted once it has a match."""
    # The workers divide the search among themselves at the paths that have `split_depth` vertices.
    split_depth: int = 0
    workers: int = 1
    worker: int = 0


@kernel
def find(
    graph: Any,
    bits: Array,
    automaton: Any,
    options: Any,
    flags: tuple[Array, Array, Array],
    stack: tuple[Array, ...],
    marks: tuple[Array, Array],
    depth: int,
    budget: int,
    out: tuple[Array, Array, Array],
) -> tuple[int, int, int, int, bool]:
    """`depth_first` over arrays, on a board or on its product with the automaton.

    Level 0 of the stack is the entrance. For each level, `edge` is the next edge to try, and `stop`
    is the end of the current vertex's edges. If an edge has several moves in the automaton, `move`
    is the next one to try.

    Returns the new depth (-1 when the search is finished), the number of steps, the numbers of
    matches and of nodes written, and whether a higher limit on the length of paths would have let
    the search go further.
    """
    offsets, targets, latest, rows = graph.offsets, graph.targets, graph.latest, automaton.rows
    wanted, undecided, wanted_below = flags
    vertices, states, edge, stop, move, cells, tags = stack
    (on_path, is_taken), (out_words, out_lengths, out_path) = marks, out
    is_product, has_rule = len(graph.states) > 0, len(graph.tags) > 0
    steps = matches = written = 0
    work_left, nearest_miss = 200_000 + 8 * budget, NEVER
    while 0 <= depth < len(edge) - 1 and steps < budget and work_left > 0:
        # Skip the edges that cannot lead to a match.
        at, end = edge[depth], stop[depth]
        if is_product:
            while at < end and latest[targets[at]] <= depth:
                nearest_miss = max(nearest_miss, latest[targets[at]])
                at += 1
        else:
            mask = rows[2 * states[depth]]
            if mask == UNBUILT:
                break
            while at < end and (not mask >> bits[at] & 1 or on_path[targets[at]]):
                at += 1
        work_left -= 1 + at - edge[depth]
        if at == end:
            # Backtrack.
            if depth:
                vertex = vertices[depth]
                on_path[graph.origins[vertex] if is_product else vertex] = False
                if has_rule and not options.is_straight:
                    is_taken[tags[depth]] = False
                if is_product and options.drops_found and options.may_revisit and not has_rule:
                    # A walk that enters this vertex again at this depth or deeper would find
                    # nothing new.
                    latest[vertex] = depth - 1
            depth -= 1
            continue

        # Take the edge's next move in the automaton.
        vertex = origin = targets[at]
        edge[depth] = at + 1
        if is_product:
            origin, state = graph.origins[vertex], graph.states[vertex]
            if on_path[origin]:
                continue
        else:
            low, high = moves_for(automaton, states[depth], bits[at], graph.letters[at])
            low, move[depth] = max(low, move[depth]), 0
            if low + 1 < high:
                edge[depth], move[depth] = at, low + 1
            if low >= high or (bits[at] == ANY and not automaton.fits_wildcard[low]):
                continue
            state = automaton.target[low] if len(automaton.target) else low
        if options.is_selective and not _is_wanted(automaton, wanted, wanted_below, state):
            continue
        tag = graph.tags[at] if has_rule else 0
        if tag and (tags[depth] not in (0, tag) if options.is_straight else is_taken[tag]):
            continue
        length = depth + 1
        if length == options.split_depth and _share_of(edge, length, options) != options.worker:
            continue
        cell = cells[length] = graph.ends_cell[vertex]
        states[length] = state
        steps += cell >= 0

        # Go deeper, unless the path ends here.
        first, last = offsets[vertex], offsets[vertex + 1]
        if first < last and length < options.most_nodes and rows[2 * state]:
            depth = length
            vertices[depth], edge[depth], stop[depth], move[depth] = vertex, first, last, 0
            on_path[origin] = not options.may_revisit
            if options.is_straight:
                tags[depth] = tag or tags[depth - 1]
            elif has_rule:
                tags[depth], is_taken[tag] = tag, True

        # If the path is a match, write it to the output.
        word = rows[2 * state + 1] >> 32
        if word == NO_WORD or not wanted[word]:
            continue
        if graph.may_end[vertex] < length:
            nearest_miss = max(nearest_miss, graph.may_end[vertex] or NEVER)
            continue
        if length < options.split_depth and options.worker:
            continue  # Every worker passes this path, and the first one reports it.
        if undecided[word]:
            undecided[word] = False
        if options.drops_found:
            wanted[word] = False
            for level in range(length + 1 if len(wanted_below) else 0):
                wanted_below[states[level]] -= 1
        began = written
        for level in range(1, length + 1 if options.keeps_paths else 0):
            out_path[written] = cells[level]
            written += cells[level] >= 0
        out_words[matches], out_lengths[matches] = word, written - began
        matches += 1
        if matches == len(out_words) or written + len(edge) > len(out_path):
            break
    return depth, steps, matches, written, nearest_miss > NEVER


@helper
def _is_wanted(automaton: Any, wanted: Array, wanted_below: Array, state: Any) -> Any:
    if len(wanted_below):
        return wanted_below[state] > 0
    word = automaton.first_word[state]
    return automaton.stop_word[state] > word + 1 or wanted[word] > 0


@helper
def _share_of(edge: Array, length: int, options: Any) -> Any:
    """The worker that owns a path. It depends only on the path, so workers need not communicate."""
    total = 0
    for level in range(length):
        total += edge[level]
    return total % options.workers


@kernel
def sweep(
    graph: Any,
    bits: Array,
    trie: Any,
    options: Any,
    undecided: Array,
    around: Array,
    paths: tuple[Array, ...],
    scratch: tuple[Array, ...],
    depth: int,
    budget: int,
    out: tuple[Array, Array, Array],
) -> tuple[Any, ...]:
    """Find the matches of a trie on paths that repeat no node, in any order.

    A large trie does not fit in the processor's cache, so a depth-first search must wait for each
    trie node to arrive from memory. Here the stack holds blocks of paths instead. A block is
    extended in short loops with few branches, while the processor fetches its trie nodes. This
    kernel runs only when compiled.

    A path is stored as its last vertex, its trie node, the path that it extends, and a *footprint*.
    The footprint has bit `v % 64` set for each vertex v on the path. If the bit of a vertex is
    clear, the vertex is not on the path. Otherwise the path itself is checked. `frames[depth]`
    holds the first path of a block that has not been extended yet, and the end of the block.
    `around` has, for each vertex, a mask of the letters on its outgoing edges.

    Returns the new depth, the number of steps, the numbers of matches and of nodes written, and the
    size that `paths` needs (0 if it is large enough). Each path is written backwards. If paths are
    not kept, the kernel writes no matches. It adds them to each word's entry in `counts` instead.
    """
    offsets, targets, rows = graph.offsets, graph.targets, trie.rows
    vertices, nodes, parents, footprints, tags = paths
    frames, pairs, last_vertices, last_parents, counts = scratch
    out_words, out_lengths, out_path = out
    has_rule, footprints_are_exact = len(graph.tags) > 0, len(graph.may_end) <= 64
    steps, matches, written = np.int64(0), ZERO, ZERO
    most_matches, most_written = len(out_words) - len(vertices), len(out_path) - len(vertices)
    while depth >= 0 and steps < budget and matches < most_matches and written < most_written:
        path, end = frames[depth, 0], frames[depth, 1]
        if path == end:
            depth -= 1
            continue

        # List the (path, edge) pairs whose letter continues the path's prefix.
        listed = scanned = ZERO
        while path < end and listed < BLOCK:
            vertex, mask = vertices[path], np.uint64(rows[TWO * nodes[path]])
            came_from = vertices[parents[path]]
            for at in range(np.uint64(offsets[vertex]), np.uint64(offsets[vertex + ONE])):
                pairs[listed] = path << HALF | at
                is_forward = np.uint64(targets[at] != came_from)
                listed += (mask >> np.uint64(bits[at] & 63)) & is_forward
            scanned += np.uint64(offsets[vertex + ONE] - offsets[vertex])
            path += ONE

        # Turn each pair into a new path, and start to fetch its trie node from memory.
        stop = end
        for pair in pairs[:listed]:
            parent, edge = pair >> HALF, np.uint32(pair)
            vertex, bit = targets[edge], bits[edge]
            if has_rule and not _rule_allows(options, graph.tags[edge], tags, parents, parent):
                continue
            low, high = moves_for(trie, np.uint64(nodes[parent]), bit, graph.letters[edge])
            if np.int64(stop) + high - low >= len(vertices):
                needed = np.int64(stop) + high - low + 1
                return depth, steps, matches, written, needed
            while low < high:
                vertices[stop], nodes[stop], parents[stop] = vertex, low, parent
                if has_rule:
                    tags[stop] = graph.tags[edge] or tags[parent]
                prefetch(rows, 2 * low)
                stop += np.uint64(bit != ANY or trie.fits_wildcard[low])
                low += 1
        needed = np.int64(stop - end) * (depth + 1)
        if options.keeps_paths and needed >= len(vertices):
            return depth, steps, matches, written, needed
        frames[depth, 0] = path

        # Skip the new paths that repeat a vertex. Among the others, record the matches, and keep
        # the paths that can be extended.
        top, found = end, ZERO
        for new in range(end, stop):
            vertex, node, parent = vertices[new], nodes[new], parents[new]
            footprint = ONE << np.uint64(vertex & 63)
            if footprints[parent] & footprint:
                earlier = parent
                while not footprints_are_exact and earlier and vertices[earlier] != vertex:
                    earlier = parents[earlier]
                if earlier:
                    continue
            word = rows[TWO * node + ONE] >> 32
            if options.keeps_paths:
                out_words[matches + found] = word
                last_vertices[found], last_parents[found] = vertex, parent
                found += np.uint64(word != NO_WORD) & np.uint64(graph.may_end[vertex] != 0)
            else:  # The last entry of `counts` takes the paths that spell no word.
                counts[np.uint32(min(word, len(counts) - 1))] += graph.may_end[vertex] != 0
            if has_rule:
                tags[top] = tags[new]
            vertices[top], nodes[top], parents[top] = vertex, node, parent
            footprints[top] = footprints[parent] | footprint
            top += np.uint64(rows[TWO * node] & around[vertex] != 0)

        # Write out the matches. All the paths of a block have the same number of vertices.
        for match in range(found):
            if undecided[np.uint32(out_words[matches + match])]:
                undecided[out_words[matches + match]] = False
            began, vertex, parent = written, last_vertices[match], last_parents[match]
            for _ in range(depth + 1):
                cell = out_path[written] = graph.ends_cell[vertex]
                written += np.uint64(cell >= 0)
                vertex, parent = vertices[parent], parents[parent]
            out_lengths[matches + match] = written - began
        matches += found
        # At a node with very many edges, scanning them is most of the work.
        steps += np.int64(listed) + np.int64(scanned) // 64 + 1
        depth += 1
        frames[depth, 0], frames[depth, 1] = end, top
    return depth, steps, matches, written, 0


@helper
def _rule_allows(options: Any, tag: Any, tags: Array, parents: Array, path: Any) -> Any:
    """Whether the `StepRule` allows one more step. `tags` has each path's last nonzero tag."""
    if options.is_straight:
        return tag == 0 or tags[path] == 0 or tags[path] == tag
    while tag and path and tags[path] != tag:
        path = parents[path]
    return tag == 0 or path == 0
