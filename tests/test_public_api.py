"""What is released keeps working: `public_api.txt` may gain names and options, never lose them."""

import argparse
import inspect
from pathlib import Path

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
        yield name + signature(value)
        if inspect.isclass(value):
            for member, method in vars(value).items():
                if inspect.isfunction(method) and not member.startswith("_"):
                    yield f"{name}.{member}{signature(method)}"
    for name, command in build_parser()._subparsers._group_actions[0].choices.items():
        actions = [action for action in command._actions if action.default != argparse.SUPPRESS]
        yield f"boggle-graph {name} {' '.join(map(flag, actions))}"


def test_names_signatures_and_flags_are_as_pinned():
    pinned = Path(__file__).with_name("public_api.txt").read_text().splitlines()
    assert list(describe()) == pinned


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
