"""The `play` and `scores` commands, which run the game and show its leaderboards."""

import argparse
import json
import logging
import threading
import webbrowser
from contextlib import closing
from operator import itemgetter
from pathlib import Path
from typing import TextIO

from ..game.names import MAX_NAME_LENGTH, is_valid
from ..game.records import ClassBoard, Contest, Place, Score, Store, find_row, leaderboards
from ..game.stores import default_path, open_store
from ..letters import FOLDS
from ..messages import counted, excerpt, warn
from ..validation import check_choice, check_count
from .inputs import words_from
from .options import OUTPUT, WORDS, Commands, add_command
from .output import chosen_format, opened_output, printable, report, write_csv, write_table

_MAX_SECONDS = 86_400
# The server first rolls some boards as a trial. If one needs more rolls than this to reach
# --min-words, players would wait at the start of every game, so the server does not start. This
# happens if such boards are rarer than about 1 in 50.
_TRIAL_BOARDS, _TRIAL_ROLLS = 20, 200
_FORMATS = "table", "csv", "json"
# The name comes last, so that a name written from right to left cannot reorder the other columns.
_HEADER = "id", "rank", "points", "possible", "words", "saved (UTC)", "name"
_EXPORTED = (
    "rank name points possible words_found replay saved_at board "
    "dice words words_id rules seconds class_code"
)


def add_commands(commands: Commands) -> None:
    summary = "play in a browser, with a leaderboard"
    parser = add_command(commands, play, summary, *WORDS, "--dice", "--rules", "--db")
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="0 takes a free one")
    parser.add_argument(
        "--host", default="127.0.0.1", metavar="H", help="0.0.0.0 lets other computers join"
    )
    parser.add_argument("--seconds", type=int, default=180, metavar="N", help="on the clock")
    parser.add_argument(
        "--min-words", type=int, default=0, metavar="N", help="roll until a board has so many"
    )
    parser.add_argument(
        "--show-offensive", action="store_true", help="hide no missed word, even in a class"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the page")

    summary, formats = "print, export or correct the leaderboards", dict(choices=_FORMATS)
    parser = add_command(commands, scores, summary, "--db", "--format", OUTPUT, format=formats)
    parser.add_argument("--class", dest="class_code", metavar="CODE", help="only this class")
    parser.add_argument("--ids", action="store_true", help="also give each row's id")
    change = parser.add_mutually_exclusive_group()
    change.add_argument(
        "--rename", nargs=2, metavar=("ROW", "NAME"), help="rename the row with this name or id"
    )
    change.add_argument("--remove", metavar="ROW", help="delete the row with this name or id")


def play(args: argparse.Namespace) -> int:
    from ..game.app import create_app
    from ..game.host import Host
    from ..game.server import listen, serve, urls_of
    from ..game.solved_board import words_id
    from ..research.faces import DICE

    check_choice("--dice", args.dice, DICE)
    if not 1 <= args.seconds <= _MAX_SECONDS:
        raise ValueError(f"--seconds must be from 1 to {_MAX_SECONDS}, not {args.seconds}")
    check_count("--min-words", args.min_words)
    # The stored fingerprint of the word list treats two spellings as different words if they differ
    # only in a Hebrew final letter. So use the fold from `FOLDS`, which keeps both spellings. This
    # does not affect the game, because the dice have no Hebrew letters.
    words = words_from(argparse.Namespace(**vars(args) | {"fold": FOLDS[args.fold]}))
    # Players see the list's name, so leave out the folders of this computer.
    name = "custom" if args.word else printable(Path(args.words or "english").name)
    contest = Contest(args.dice, name, words_id(words, args.fold), args.rules, args.seconds)
    with listen(args.host, args.port) as listener, closing(open_store(args.db)) as store:
        host = Host(store, words, contest, min_words=args.min_words)
        trials = [host.roll_board(_TRIAL_ROLLS) for _ in range(_TRIAL_BOARDS)]
        if not any(board.possible for board in trials):
            warn(f"none of {_TRIAL_BOARDS} trial boards held a word; the dice have only A to Z")
        app = create_app(host, show_offensive=args.show_offensive)
        logging.basicConfig(format="boggle-graph: %(message)s")
        url, *for_others = urls_of(listener)
        print(f"Play at {url} (Ctrl-C stops the server)", flush=True)
        for other in for_others:
            print(f"Others join at {other}, or by this computer's address", flush=True)
        if not args.no_browser:
            # Opening some browsers blocks until they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        try:
            serve(app, listener, host)
        # Always report the unsaved games, because a second Ctrl-C may interrupt the last attempt to
        # save them.
        finally:
            for game in (lost := host.unstored()):
                report(
                    f"not saved, because the database is not answering: {game.contest.title}, "
                    f"{repr(game.name) if game.name else 'no name given'}, "
                    f"{counted(game.points, 'point')}{' in a replay' * game.replay} "
                    f"on {game.board.text}: {', '.join(game.found) or 'no words'}"
                )
    return int(bool(lost))


def scores(args: argparse.Namespace) -> None:
    if args.output and _is_sqlite_file(Path(args.output).expanduser()):
        raise ValueError(f"{args.output} is a database, which -o would replace; --db reads one")
    boards, form = leaderboards(_stored_scores(args)), chosen_format(args, _FORMATS)
    columns = ("id " * args.ids + _EXPORTED).split()
    rows = (
        itemgetter(*columns)({"id": score.row_id, "rank": rank, **score.to_row()})
        for places in boards.values()
        for rank, score in places
    )
    with opened_output(args.output) as out:
        if form == "json":
            objects = [dict(zip(columns, row, strict=True)) for row in rows]
            print(json.dumps({"scores": objects}, indent=1), file=out)
        elif form == "csv":
            write_csv(out, columns, rows)
        else:
            _write_tables(out, boards, args.ids)


def _is_sqlite_file(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def _stored_scores(args: argparse.Namespace) -> list[Score]:
    """The scores that the options select, after any --rename or --remove."""
    # Before the first game there is no database. That is an error only if an option refers to it.
    if args.db is None and not (
        args.class_code or args.rename or args.remove or default_path().exists()
    ):
        return []
    with closing(open_store(args.db, create=False)) as store:
        contest = None if args.class_code is None else _contest_of(args.class_code, store)
        if args.rename:
            row, name = map(str.strip, args.rename)
            # Skip the filter for offensive words, so that a teacher can enter a real name that the
            # filter rejected.
            if not is_valid(name):
                raise ValueError(f"a name has 1 to {MAX_NAME_LENGTH} characters that can be seen")
            score = find_row(row, store.scores(contest))
            store.rename_score(score.game_id, name)
            report(f"renamed {score} to {name!r}")
        elif args.remove is not None:
            score = find_row(args.remove, store.scores(contest))
            store.remove_score(score.game_id)
            report(f"removed {score}")
        return store.scores(contest)


def _contest_of(class_code: str, store: Store) -> Contest:
    if class_code.isalnum() and (board := store.find(ClassBoard, class_code.lower())):
        return board.contest
    raise ValueError(f"there is no class {excerpt(class_code)}; the code is the end of its link")


def _write_tables(out: TextIO, boards: dict[Contest, list[Place]], ids: bool) -> None:
    if not boards:
        print("No scores yet.", file=out)
    for number, (contest, places) in enumerate(boards.items()):
        heading = (
            f"{contest.title}: {contest.dice} dice, {contest.words} words "
            f"({contest.words_id[:8]}), {contest.rules} rules, {contest.seconds} s"
        )
        print("\n" * bool(number) + printable(heading), file=out)
        rows: list[tuple[object, ...]] = [_HEADER]
        for rank, score in places:
            when = score.saved_at[:16].replace("T", " ")
            counts = score.points, score.possible, score.words_found
            rows.append((score.row_id, rank or "replay", *counts, when, score.name))
        write_table(out, rows if ids else [row[1:] for row in rows], right=range(ids, ids + 4))
