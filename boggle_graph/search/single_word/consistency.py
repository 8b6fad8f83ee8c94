"""Arc consistency: shrinking each position's domain to fit the domains on either side."""

import math

from .budget import Budget
from .index import BACKWARD, EMPTY, FORWARD, BoardIndex, Domain

_VERTICES_PER_UNIT = 150
_WINDOW = 9


def most_constrained(domains: list[Domain]) -> int:
    """The position with the smallest domain. Ties go to the one with smaller domains nearby."""
    sizes = [domain.size for domain in domains]
    padding = [max(sizes)] * (_WINDOW // 2)
    padded, least = padding + sizes + padding, min(sizes)
    tied = (at for at, size in enumerate(sizes) if size == least)
    return min(tied, key=lambda at: math.prod(padded[at : at + _WINDOW]))


def arc_consistent(index: BoardIndex, domains: list[Domain], budget: Budget) -> list[Domain]:
    """Drop each vertex that has no neighbour in the domain before it, or in the one after it.

    This loses no match, because each vertex of a match is adjacent to the previous and the next
    vertex of that match. All the domains are returned empty if one position has no vertex left. The
    same happens if two positions are left with the same single vertex, because a simple path cannot
    use it twice.
    """
    domains = list(domains)
    anchor, last = most_constrained(domains), len(domains) - 1
    # Going outward from the smallest domain first keeps the sets small.
    outward, inward = [(anchor, last), (anchor, 0)], [(last, anchor), (0, anchor)]
    for start, stop in outward + inward + outward:
        direction = FORWARD if stop > start else BACKWARD
        for at in range(start, stop, direction):
            to = at + direction
            domains[to] = _revise(index, domains[at], domains[to], direction, budget)
            if not domains[to].size:
                return [EMPTY] * len(domains)
    forced = [domain.vertices[0] for domain in domains if domain.size == 1]
    return domains if len(set(forced)) == len(forced) else [EMPTY] * len(domains)


def _revise(
    index: BoardIndex, source: Domain, domain: Domain, direction: int, budget: Budget
) -> Domain:
    """The vertices of `domain` that are one step from `source`."""

    def build() -> Domain:
        budget.spend(2 + (source.size + domain.size / 50) / _VERTICES_PER_UNIT)
        is_reached = index.reached_from(source.vertices, direction)
        return index.domain_of(domain.vertices[is_reached[domain.vertices]])

    return index.cached((source, domain, direction), build)
