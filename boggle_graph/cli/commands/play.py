"""boggle-graph play"""

import argparse
import logging
import threading
from contextlib import closing
from pathlib import Path

from ...errors import check_choice, warn
from .. import options
from ..output import printable

_MAX_SECONDS = 24 * 60 * 60
_TRIAL_BOARDS = 20


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser("play", help="play in a browser, with a leaderboard")
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="0 takes a free one")
    parser.add_argument(
        "--host", default="127.0.0.1", metavar="H", help="0.0.0.0 lets other computers join"
    )
    parser.add_argument(
        "--db", metavar="PATH_OR_URL", help="an SQLite file or a mongodb:// URL, for the scores"
    )
    options.add_word_options(parser)
    options.add_dice_option(parser)
    options.add_rules_option(parser)
    parser.add_argument("--seconds", type=int, default=180, metavar="N", help="on the clock")
    parser.add_argument("--no-browser", action="store_true", help="do not open the page")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ...game.extras import require

    require("game", "the game", "flask", "waitress")

    import webbrowser

    from ...game.app import create_app
    from ...game.host import Host
    from ...game.server import listen, serve, urls_of
    from ...game.stores import open_store
    from ...research.dice import DICE

    check_choice("--dice", args.dice, DICE)
    if not 1 <= args.seconds <= _MAX_SECONDS:
        raise ValueError(f"--seconds must be from 1 to {_MAX_SECONDS}, not {args.seconds}")
    words = options.words_from(args)
    with listen(args.host, args.port) as listener, closing(open_store(args.db)) as store:
        host = Host(
            store,
            words,
            words_name=_words_name(args),
            dice=args.dice,
            rules=args.rules,
            seconds=args.seconds,
        )
        if not any(host.roll_puzzle().possible for _ in range(_TRIAL_BOARDS)):
            warn(f"none of {_TRIAL_BOARDS} trial boards held a word; the dice have only A to Z")
        app = create_app(host)
        logging.basicConfig(format="boggle-graph: %(message)s")
        url, *for_others = urls_of(listener)
        lines = [f"Play at {url} (Ctrl-C stops the server)"]
        lines += [f"Others join at {other}, or by this computer's address" for other in for_others]
        print("\n".join(lines), flush=True)
        if not args.no_browser:
            # Opening some browsers blocks until they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        serve(app, listener)


def _words_name(args: argparse.Namespace) -> str:
    """A label for the word list that shows players nothing of this computer's folders."""
    name = "custom" if args.word is not None else Path(args.words or "english").name
    return printable(name.encode(errors="replace").decode())
