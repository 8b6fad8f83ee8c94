"""Settings that push a small search down each of the routes that only large ones take."""

from contextlib import contextmanager
from itertools import pairwise

import pytest

from boggle_graph.runtime import jit
from boggle_graph.search import counts, driver, query
from boggle_graph.search.flat import engine as flat_engine
from boggle_graph.search.flat import product, shortest, walks
from boggle_graph.search.single_word import handover

PRUNE_SOON = [(driver, "STEPS_BEFORE_PRUNING", -99), (driver, "IDLE_STEPS_OF_WALKS", 0)]
SUM_WALKS = counts, "LISTED_WALKS_PER_START", 0
WAYS = {
    "python": ("python", []),
    "compiled": ("compiled", []),
    "pruned in Python": ("python", [*PRUNE_SOON, (driver, "FIRST_SLICE_STEPS", 3)]),
    "only the reach": ("python", [(query, "_FEW_NODES", 0), (query, "_STATES_PER_NODE", 1e6)]),
    "engine changed midway": (
        "auto",
        [(driver, "FIRST_SLICE_STEPS", 5), (jit, "is_worth_it", lambda _, spent, __: spent > 0)],
    ),
    "ways back cut at once": ("compiled", [(shortest, "_ROUNDS_BEFORE_CUTTING", 0)]),
    "too large to prune": ("compiled", [(product, "MAX_STATES_TO_PRUNE", 1)]),
    "walks summed": ("python", [SUM_WALKS]),
    "huge counts": (
        "compiled",
        [SUM_WALKS, (walks, "_OVERFLOW", 2), (walks, "FEW_ENOUGH_TO_LIST", 0)],
    ),
    "tiny batches on threads": (
        "compiled",
        [
            (flat_engine, "_MATCHES_IN_ORDER", 2),
            (flat_engine, "_MATCHES_IN_ANY_ORDER", 30),
            (flat_engine, "core_count", lambda: 3),
        ],
    ),
}
WITH_THE_SOLVER = [(handover, "FIRST_REVIEW_STEPS", 0), *PRUNE_SOON]


@contextmanager
def patched(settings):
    with pytest.MonkeyPatch.context() as patch:
        for setting in settings:
            patch.setattr(*setting)
        yield


def keys_of(match, by):
    """What `count_matches` counts for one match."""
    word, path = match
    return {
        "word": [word],
        "ends": [(word, path[0], path[-1])],
        "start": path[:1],
        "end": path[-1:],
        "node": path,
        "edge": pairwise(path),
    }[by]
