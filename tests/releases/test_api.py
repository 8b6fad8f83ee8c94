"""A program written against a release keeps working: all that its `api.txt` lists remains."""

import re
from pathlib import Path

import pytest

import boggle_graph as bg

from ..processes import run_python
from .samples import describe


def promises(line):
    """What a line allows a program to do: pass an argument by place or name, or give a flag."""
    if line.startswith("boggle-graph "):
        _, command, *flags = line.split()
        for text in flags:
            names, choices, default = re.fullmatch(r"([^{=]+)(?:\{(.*)\})?(=.*)?", text).groups("")
            yield from ((command, names, default, choice) for choice in choices.split(","))
        return
    name, _, parameters = line.partition("(")
    yield name
    # Split at the commas that are outside a default's brackets.
    positional, _, named = parameters.removesuffix(")").partition("*, ")
    split = re.compile(r"(?:[^,(\s]|\([^)]*\))+").findall
    yield from ((name, place, text) for place, text in enumerate(split(positional)))
    yield from ((name, text) for text in split(named))


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("*/api.txt")), ids=lambda path: path.parent.name
)
def test_released_names_arguments_and_flags_remain(path):
    today = {promise for line in describe() for promise in promises(line)}
    released = [promise for line in path.read_text().splitlines() for promise in promises(line)]
    assert [promise for promise in released if promise not in today] == []


def test_results_keep_their_attributes():
    G, words = bg.board_graph("ca/ts"), ["cat"]
    results = [
        (bg.roll_boards(1), "codes faces moves periodic strings"),
        (bg.optimize_board((1, 1), ["a"], "count", restarts=1), "board climbs history score text"),
        (bg.explore_search(G, words), "complete html save"),
        (bg.animate_search(G, words), "complete save"),
        (bg.SearchTimeout(), "found undecided"),
        (bg.BoardError(), "index reason row"),
        (bg.explore_matches(G, []), "complete html save"),
        (bg.make_board(words, seed=0), "board matches"),
        (bg.survey_boards([G], words), "boards cells words"),
        (
            bg.check_solver(lambda *_: []),
            "diagnosis dictionary draw extra groups mat missing mistake passed remarks",
        ),
    ]
    for result, names in results:
        assert set(names.split()) <= set(dir(result))


def test_the_modules_that_an_import_used_to_load_are_still_attributes():
    code = "import boggle_graph as bg; print(bg.errors.BoardError.__name__, bg.trie.Trie.__name__)"
    assert run_python(code) == "BoardError Trie"


def test_the_classes_of_results_are_exported():
    G, words = bg.board_graph("ca/ts"), ["cat"]
    assert type(bg.compare_strategies(G, words)) is bg.Comparison
    assert type(bg.animate_search(G, words)) is bg.SearchAnimation
    assert all(hasattr(bg, name) for name in bg.__all__)
