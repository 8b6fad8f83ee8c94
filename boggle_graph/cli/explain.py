"""The `explain` command, which shows a search step by step."""

import argparse
from typing import Any

from ..messages import warn
from ..teaching.strategies import STRATEGIES
from ..validation import check_choice, check_count
from .inputs import board_and_words, read_board_argument
from .options import BOARD, LENGTHS, PATHS, WORDS, Commands, add_command, path_options
from .output import extension

_FORMATS = (".html", ".htm", ".gif", ".pdf")


def add_commands(commands: Commands) -> None:
    summary = "show a search step by step, as a page, a GIF or slides"
    parser = add_command(commands, explain, summary, *BOARD, *WORDS, *LENGTHS, *PATHS)
    parser.add_argument(
        "--strategy",
        nargs="+",
        action="extend",
        choices=STRATEGIES,
        help="dfs by default; several get a tab each",
    )
    parser.add_argument(
        "--no-words", action="store_true", help="show plain dfs or bfs, which enters each tile once"
    )
    parser.add_argument("--quiz", action="store_true", help="ask for each step before showing it")
    parser.add_argument("--title", metavar="TEXT", help="a heading for the page")
    parser.add_argument(
        "--max-steps", type=int, metavar="N", help="by default 50,000 for a page and 200 otherwise"
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", required=True, help="an .html, a .gif or a .pdf"
    )


def explain(args: argparse.Namespace) -> None:
    suffix = extension(args.output)
    check_choice("the output's extension", suffix, _FORMATS)
    strategies = list(dict.fromkeys(args.strategy or ["dfs"]))
    is_page = suffix.startswith(".htm")
    if not is_page and (len(strategies) > 1 or args.title is not None or args.quiz):
        raise ValueError("a GIF or PDF shows one strategy, with no title or quiz; write a page")
    options = path_options(args)
    if args.max_steps is not None:  # A page and a GIF have different defaults.
        check_count("--max-steps", args.max_steps, least=1)
        options["max_steps"] = args.max_steps
    if args.no_words and (args.word or args.words):
        raise ValueError("--no-words cannot go with --word or --words")
    G, words = (read_board_argument(args)[0], None) if args.no_words else board_and_words(args)
    shown: Any
    if not is_page:
        from ..teaching.slides import animate_search

        shown = animate_search(G, words, strategy=strategies[0], **options)
    else:
        from ..teaching.player import explore_search

        shown = explore_search(
            G, words, strategy=strategies, title=args.title, quiz=args.quiz, **options
        )
    shown.save(args.output)
    if not shown.complete:
        warn("the trace is cut short", hint="raise --max-steps, or use fewer words, to see it all")
