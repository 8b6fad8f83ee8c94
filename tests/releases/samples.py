"""What is pinned of a release. The files in a release's folder were made by that release.

To pin a new release, run this module on it: python -m tests.releases.samples tests/releases/X.Y
Use the lowest numpy and networkx that are allowed, so that all later ones can open the pickles.
"""

import hashlib
import json
import pickle
import random
import sys
from pathlib import Path
from unittest.mock import patch

import networkx as nx
import numpy as np

import boggle_graph as bg
from boggle_graph.research.proof import terms

WORDS = ["MAN", "ARM", "CAR"]
MARKED = ["किला", "कि", "Été", "cat"]
CHECKPOINT_TERMS = 30
# Only the package makes these, so their constructors are no promise.
RESULTS_ONLY = (
    bg.Comparison,
    bg.Explorer,
    bg.Player,
    bg.Proof,
    bg.SearchAnimation,
    bg.SolverReport,
)


def stored_values():
    G = bg.board_graph("MBC/ARA/NMO")
    return {
        "trie": bg.Trie(WORDS),
        "trie_with_marks": bg.Trie(MARKED, fold="accents"),
        "trie_with_function": bg.Trie(["Cat", "dog"], fold=str.upper),
        "board": bg.board_graph("Qui/.?", moves="hex", periodic=True, qu=True),
        "match": next(bg.find_matches(G, WORDS)),
        "step": next(bg.trace_search(G, WORDS)),
        "boards": bg.roll_boards(3, "classic", seed=1, moves="hex"),
        "best_board": bg.optimize_board((2, 2), ["cat", "act", "cats"], seed=0, restarts=1),
        "comparison": bg.compare_strategies(G, WORDS, strategies=["dfs", "bfs"], max_steps=50),
        "timeout": bg.SearchTimeout(["cat"], ["dog", "emu"]),
        "player": bg.explore_search(bg.board_graph(["at"]), ["at"]),
        "explorer": bg.explore_matches(G, bg.find_matches(G, WORDS)),
        "puzzle": bg.make_board(WORDS, (3, 3), seed=0),
        "report": bg.check_solver(lambda dictionary, mat: []),
        "survey": bg.survey_boards([G, G], WORDS, cells=True),
        "tile_rules": bg.TileRules({"a": 1, "m": 3, "n": 2}, {3: 10}),
        "board_error": bg.BoardError("it is ragged", 2, row=1),
        "word_list_error": bg.WordListError("it is no word", 4),
        "proof": bg.prove_best_boards((2, 2), ["cat", "act", "cats"], at_least=3),
        "best_board_with_climbs": bg.optimize_board((2, 2), ["cat", "cats"], seed=0, restarts=2),
        "report_with_rules": bg.check_solver(bg.boggle_solver, min_length=3, qu=True, upper=True),
        "explorer_with_options": bg.explore_matches(
            G, bg.find_matches(G, WORDS), labels={(0, 0): "Home"}, rules="ruzzle", coords=True
        ),
        "counts": bg.count_matches(G, MARKED + WORDS),
        "table": bg.match_table([G, bg.board_graph("CAR/NAM", moves="hex")], WORDS),
        "pattern": ("M", bg.Repeat(bg.OneOf("A", "R"), most=2), bg.Where(bool)),
    }


def prove(checkpoint):
    """A proof with the options that a checkpoint records, and with no threshold given."""
    dice, words = ["ae", "st", ["qu", "t"], "ia", "es", "ti"], ["quit", "quiet", "site", "tie"]
    options = {"dice": dice, "fixed": {(0, 1): "t"}, "moves": "hex", "checkpoint": checkpoint}
    return bg.prove_best_boards((2, 3), words, {3: 1, 5: 4}, **options)


def rolls():
    def rolled(n, *dice, **options):
        return list(bg.roll_boards(n, *dice, **options).strings())

    named = {dice: rolled(3, dice, seed=7) for dice in ("classic", "new", "big", "super-big")}
    return named | {
        "one": [tile for _, tile in bg.random_board(seed=3).nodes(data="letter")],
        "small": rolled(3, shape=(2, 3), seed=0),
        "large": rolled(1, shape=(5, 7), seed=0),
        "own dice": rolled(4, ["ABC", "DEF", ["Th", "x"], "QuRS"], seed=2),
        "frequencies": rolled(3, {"a": 3, "b": 1, "qu": 0.5}, seed=4),
        "random.Random": rolled(2, seed=random.Random(5)),
        "numpy": rolled(2, seed=np.random.default_rng(5)),
        "several blocks": list(bg.roll_boards(140_000, seed=0)[::20_000].strings()),
    }


def orders(engine):
    """The number of matches in each of several searches, and a digest of their order."""
    network = nx.DiGraph((n, (n * step + 1) % 23) for step in (5, 3, 7, 2) for n in range(23))
    nx.set_node_attributes(network, dict(enumerate("etaoinshrdlecatsgremipo")), "letter")
    boards = {
        "square": bg.board_graph("pers/latg/sine/ters"),
        "hex torus": bg.board_graph("hons/beew/myca/rmot", moves="hex", periodic=True),
        "odd tiles": bg.board_graph("qi.k/?tec/seh?", qu=True),
        "rolled": bg.random_board(shape=(12, 12), seed=0),
        "network": network,
    }
    digests = {}
    for name, G in boards.items():
        for once in (False, True):
            found = bg.find_matches(G, bg.load_words("common"), one_per_word=once, engine=engine)
            digests[name + ", one per word" * once] = digest(found)
    return digests


def edge_orders(engine):
    """The same for labels on edges, some of them parallel, and for `...` as any label."""
    G = nx.MultiDiGraph()
    G.add_nodes_from((n, {"letter": "abc"[n % 3]}) for n in range(23))
    for step, kind in [(5, "x"), (3, "y"), (7, "x"), (5, "y")]:
        G.add_edges_from(((n, (n * step + 1) % 23) for n in range(23)), kind=kind)
    searches = {
        "nodes and edges": ([("a", "x", ..., "y", "b"), ("c", ..., "a")], "letter"),
        "edges alone": ([("x", "y", "x"), ("y", ...)], None),
    }
    return {
        name: digest(bg.find_matches(G, words, letter_attr=attr, edge_attr="kind", engine=engine))
        for name, (words, attr) in searches.items()
    }


def digest(found):
    matches = [tuple(match) for match in found]
    return [len(matches), hashlib.sha256(repr(matches).encode()).hexdigest()[:16]]


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for name, value in stored_values().items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(value))
    (folder / "checkpoint.sqlite3").unlink(missing_ok=True)
    # Small classes are many, so their numbering is pinned too.
    small = terms.COMPILED._replace(terms=CHECKPOINT_TERMS)
    with patch.multiple(terms, COMPILED=small, IN_PYTHON=small):
        prove(folder / "checkpoint.sqlite3")
    results = {"rolls": rolls(), "orders": orders("python"), "edge orders": edge_orders("python")}
    (folder / "results.json").write_text(json.dumps(results, indent=1) + "\n")
