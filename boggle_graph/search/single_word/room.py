"""Dropping the vertices from which a word lacks the room to be spelled."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from ...letters import WILDCARD
from .blocks import Region, blocks_from, longest_paths, room_without, shorter_arm
from .pacing import Budget
from .terrain import Layer, Terrain

_VERTICES_PER_EFFORT = 4
_FEW_CHOICES = 4
_LARGEST_FOR_PAIRS = 400


def keep_roomy(
    terrain: Terrain, word: str, layers: list[Layer], budget: Budget
) -> tuple[Region, list[Layer]]:
    """The word's region, and its layers less the vertices that lack the room for it."""
    pairs = frozenset(pairwise(word))
    distinct = frozenset(layers)

    def union() -> Layer:
        budget.spend(sum(map(len, distinct)) / 300)
        return terrain.shared(frozenset().union(*distinct))

    def survey() -> tuple[Region, list[tuple[list[int], dict[str, int]]]]:
        budget.spend(len(usable) / _VERTICES_PER_EFFORT)
        region = _region(terrain, usable, pairs)
        return region, list(_parts(terrain, region, set(word), budget))

    usable = terrain.remember(distinct, union, lambda _: len(distinct))
    region, parts = terrain.remember((usable, pairs), survey, lambda found: 4 * len(found[0]))
    needs = {"": len(word)} | {letter: word.count(letter) for letter in set(word)}
    roomy = [part for part, room in parts if all(room[key] >= n for key, n in needs.items())]
    if len(roomy) < len(parts):
        vertices = frozenset().union(*roomy)
        kept = {layer: layer & vertices for layer in distinct}
        layers = [kept[layer] for layer in layers]

    def arm_from(vertex: int) -> int:
        def measure() -> int:
            budget.spend(len(region) / _VERTICES_PER_EFFORT)
            return shorter_arm(blocks_from(region, vertex, (), len(region)) or [], vertex)

        return terrain.remember((usable, pairs, vertex), measure, lambda _: 0)

    # The word goes on both ways from its most constrained inner position.
    at = min(range(1, len(word) - 1), key=lambda at: len(layers[at]), default=0)
    if at and len(layers[at]) <= _FEW_CHOICES:
        need = min(at, len(word) - 1 - at)
        layers = list(layers)
        layers[at] = frozenset(vertex for vertex in layers[at] if arm_from(vertex) >= need)
    return region, layers


def _region(terrain: Terrain, usable: Layer, pairs: Collection[tuple[str, str]]) -> Region:
    """The usable vertices, joined where their letters are neighbours in the word."""
    letters, successors = terrain.letters, terrain.successors
    joined: dict[int, set[int]] = {vertex: set() for vertex in usable}
    for vertex, near in joined.items():
        for other in usable.intersection(successors[vertex]):
            pair = letters[vertex], letters[other]
            if pair in pairs or WILDCARD in pair:
                near.add(other)
                joined[other].add(vertex)
    return {vertex: list(near) for vertex, near in joined.items()}


def _parts(
    terrain: Terrain, region: Region, alphabet: set[str], budget: Budget
) -> Iterator[tuple[list[int], dict[str, int]]]:
    """Each connected part, with the most of each letter (and under "", of all) on one path."""
    seen: set[int] = set()
    for root in region:
        if root in seen:
            continue
        budget.clock.check()
        blocks = blocks_from(region, root, (), len(region)) or []
        part = [root, *(member for block in blocks for member in block.members)]
        seen.update(part)
        room = {"": longest_paths(blocks, root)[1]}
        if len(region) <= _LARGEST_FOR_PAIRS:
            room[""] = min([room[""], *(room_without(region, part, cut) for cut in part)])
        for letter in alphabet:
            holders = {v for v in part if terrain.letters[v] in (letter, WILDCARD)}
            room[letter] = longest_paths(blocks, root, holders)[1]
        yield part, room
