"""boggle-graph explain"""

import argparse
from pathlib import Path
from typing import Any

from ..messages import warn
from ..teaching.trace import ALL_STRATEGIES
from ..validation import check_choice, check_count
from .inputs import board_and_words, check_ends
from .options import BOARD, LENGTHS, PATHS, WORDS, Commands, add_command

_FORMATS = (".html", ".htm", ".gif")


def add_commands(commands: Commands) -> None:
    summary = "show a search step by step, as a page or a GIF"
    parser = add_command(commands, explain, summary, *BOARD, *WORDS, *LENGTHS, *PATHS)
    parser.add_argument(
        "--strategy",
        nargs="+",
        action="extend",
        choices=ALL_STRATEGIES,
        help="dfs by default; several get a tab each",
    )
    parser.add_argument("--quiz", action="store_true", help="ask for each step before showing it")
    parser.add_argument("--title", metavar="TEXT", help="a heading for the page")
    parser.add_argument(
        "--max-steps", type=int, metavar="N", help="by default 50,000 for a page and 200 for a GIF"
    )
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help="an .html or a .gif")


def explain(args: argparse.Namespace) -> None:
    suffix = Path(args.output).suffix.lower()
    check_choice("the output's extension", suffix, _FORMATS)
    strategies = list(dict.fromkeys(args.strategy or ["dfs"]))
    if suffix == ".gif" and len(strategies) > 1:
        raise ValueError("a GIF shows one strategy; write an .html page to have several")
    if suffix == ".gif" and args.title is not None:
        raise ValueError("a GIF has no title; write an .html page to have one")
    if suffix == ".gif" and args.quiz:
        raise ValueError("a GIF cannot ask questions; write an .html page to have a quiz")
    if args.max_steps is not None:
        check_count("--max-steps", args.max_steps, least=1)
    names = ("min_length", "max_length", "max_steps", "mode", "sources", "targets")
    options: dict[str, Any] = {n: value for n in names if (value := getattr(args, n)) is not None}
    G, words = board_and_words(args)
    check_ends(G, args)
    if suffix == ".gif":
        from ..teaching.animation import animate_search

        animation = animate_search(G, words, strategy=strategies[0], **options)
        animation.save(args.output)
        complete = animation.complete
    else:
        from ..teaching.player import explore_search

        player = explore_search(
            G, words, strategy=strategies, title=args.title, quiz=args.quiz, **options
        )
        player.save(args.output)
        complete = player.complete
    if not complete:
        warn("the trace is cut short; raise --max-steps, or use fewer words, to see all of it")
