"""boggle-graph explain"""

import argparse
from pathlib import Path
from typing import Any

from ..errors import check_choice, check_count, warn
from ..teaching.trace import STRATEGIES
from .inputs import board_and_words
from .options import BOARD, LENGTHS, WORDS, Commands, add_command

_FORMATS = (".html", ".htm", ".gif")


def add_commands(commands: Commands) -> None:
    summary = "show a search step by step, as a page or a GIF"
    parser = add_command(commands, explain, summary, *BOARD, *WORDS, *LENGTHS)
    parser.add_argument(
        "--strategy",
        choices=STRATEGIES,
        nargs="+",
        action="extend",
        help="dfs by default; several make a page with a tab for each",
    )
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
    limits: dict[str, Any] = {"min_length": args.min_length, "max_length": args.max_length}
    if args.max_steps is not None:
        check_count("--max-steps", args.max_steps, least=1)
        limits["max_steps"] = args.max_steps
    G, words = board_and_words(args)
    if suffix == ".gif":
        from ..teaching.animation import animate_search

        animation = animate_search(G, words, strategy=strategies[0], **limits)
        animation.save(args.output)
        complete = animation.complete
    else:
        from ..teaching.player import explore_search

        player = explore_search(G, words, strategy=strategies, title=args.title, **limits)
        player.save(args.output)
        complete = player.complete
    if not complete:
        warn("the trace is cut short; raise --max-steps, or use fewer words, to see all of it")
