"""A program written against a release keeps working: all that its `api.txt` lists remains."""

import argparse
import inspect
import re
from pathlib import Path

import pytest

import boggle_graph as bg
from boggle_graph.cli import build_parser


def signature(function):
    full = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in full.parameters.values()]
    return str(full.replace(parameters=bare, return_annotation=full.empty))


def flag(action):
    name = "|".join(action.option_strings) or action.metavar
    choices = "{" + ",".join(action.choices) + "}" if action.choices else ""
    return name + choices + (f"={action.default}" if action.default else "")


def describe():
    for name in bg.__all__:
        value = getattr(bg, name)
        is_plain_error = inspect.isclass(value) and value.__init__ is ValueError.__init__
        yield name + (signature(value) if callable(value) and not is_plain_error else "")
        if inspect.isclass(value):
            for member, method in vars(value).items():
                if inspect.isfunction(method) and not member.startswith("_"):
                    yield f"{name}.{member}{signature(method)}"
    for name, command in build_parser()._subparsers._group_actions[0].choices.items():
        actions = [action for action in command._actions if action.default != argparse.SUPPRESS]
        yield f"boggle-graph {name} {' '.join(map(flag, actions))}"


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
        (bg.optimize_board((1, 1), ["a"], restarts=1), "board history score text"),
        (bg.explore_search(G, words), "complete html save"),
        (bg.animate_search(G, words), "complete save"),
        (bg.SearchTimeout(), "found undecided"),
    ]
    for result, names in results:
        assert set(names.split()) <= set(dir(result))
