"""The `explain` command, which shows a search step by step."""

import argparse
from typing import Any

from ..messages import warn
from ..teaching.trace import STRATEGIES
from ..validation import check_choice, check_count
from .inputs import board_and_words
from .options import BOARD, LENGTHS, PATHS, WORDS, Commands, add_command, path_options
from .output import extension

_FORMATS = (".html", ".htm", ".gif")


def add_commands(commands: Commands) -> None:
    summary = "show a search step by step, as a page or a GIF"
    parser = add_command(commands, explain, summary, *BOARD, *WORDS, *LENGTHS, *PATHS)
    parser.add_argument(
        "--strategy",
        nargs="+",
        action="extend",
        choices=STRATEGIES,
        help="dfs by default; several get a tab each",
    )
    parser.add_argument("--quiz", action="store_true", help="ask for each step before showing it")
    parser.add_argument("--title", metavar="TEXT", help="a heading for the page")
    parser.add_argument(
        "--max-steps", type=int, metavar="N", help="by default 50,000 for a page and 200 for a GIF"
    )
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help="an .html or a .gif")


def explain(args: argparse.Namespace) -> None:
    suffix = extension(args.output)
    check_choice("the output's extension", suffix, _FORMATS)
    strategies = list(dict.fromkeys(args.strategy or ["dfs"]))
    if suffix == ".gif" and (len(strategies) > 1 or args.title is not None or args.quiz):
        raise ValueError("a GIF shows one strategy, with no title or quiz; write an .html page")
    options = path_options(args)
    if args.max_steps is not None:  # A page and a GIF have different defaults.
        check_count("--max-steps", args.max_steps, least=1)
        options["max_steps"] = args.max_steps
    G, words = board_and_words(args)
    shown: Any
    if suffix == ".gif":
        from ..teaching.animation import animate_search

        shown = animate_search(G, words, strategy=strategies[0], **options)
    else:
        from ..teaching.player import explore_search

        shown = explore_search(
            G, words, strategy=strategies, title=args.title, quiz=args.quiz, **options
        )
    shown.save(args.output)
    if not shown.complete:
        warn("the trace is cut short", hint="raise --max-steps, or use fewer words, to see it all")
