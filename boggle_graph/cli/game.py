"""boggle-graph play and scores"""

import argparse
import json
import logging
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, TextIO, TypeAlias

from ..game import require
from ..game.names import MAX_NAME_LENGTH, is_blank
from ..game.records import ClassBoard, Contest, Place, Score, Store, leaderboards
from ..letters import FOLDS
from ..messages import excerpt, warn
from ..reading.files import UNPRINTABLE
from ..validation import check_choice, check_count
from .inputs import words_from
from .options import OUTPUT, WORDS, Commands, add_command
from .output import opened_output, printable, report, write_csv

Leaderboards: TypeAlias = dict[Contest, list[Place]]

_MAX_SECONDS = 24 * 60 * 60
_TRIAL_BOARDS = 20
# Boards so rare that a trial needs more rolls than this would keep players waiting at each start.
_TRIAL_ROLLS = 200
# A row's id is the start of its game's, which as a whole is the player's secret.
_ID_LENGTH = 8
_COLUMNS = (
    *("rank", "name", "points", "possible", "words_found", "replay", "saved_at", "board"),
    *("dice", "words", "words_id", "rules", "seconds", "class_code"),
)


def add_commands(commands: Commands) -> None:
    summary = "play in a browser, with a leaderboard"
    parser = add_command(commands, play, summary, *WORDS, "--dice", "--rules")
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="0 takes a free one")
    parser.add_argument(
        "--host", default="127.0.0.1", metavar="H", help="0.0.0.0 lets other computers join"
    )
    parser.add_argument(
        "--db", metavar="PATH_OR_URL", help="an SQLite file or a mongodb:// URL, for the scores"
    )
    parser.add_argument("--seconds", type=int, default=180, metavar="N", help="on the clock")
    parser.add_argument(
        "--min-words", type=int, default=0, metavar="N", help="roll until a board has so many"
    )
    parser.add_argument(
        "--show-offensive", action="store_true", help="hide no missed word, even in a class"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the page")

    parser = add_command(commands, scores, "print, export or correct the leaderboards", OUTPUT)
    parser.add_argument("--db", metavar="PATH_OR_URL", help="an SQLite file or a mongodb:// URL")
    parser.add_argument("--class", dest="class_code", metavar="CODE", help="only this class")
    parser.add_argument(
        "--format",
        choices=_WRITERS,
        default="table",
        action=_StoreFormat,
        help="default: by -o's extension, or table",
    )
    parser.add_argument("--ids", action="store_true", help="also give each row's id")
    change = parser.add_mutually_exclusive_group()
    change.add_argument(
        "--rename", nargs=2, metavar=("ROW", "NAME"), help="rename the row with this name or id"
    )
    change.add_argument("--remove", metavar="ROW", help="delete the row with this name or id")
    parser.set_defaults(format_given=False)


class _StoreFormat(argparse.Action):
    """Tells `--format table` from the default, which -o's extension overrides."""

    def __call__(self, parser: Any, args: Any, value: Any, option_string: Any = None) -> None:
        args.format, args.format_given = value, True


def play(args: argparse.Namespace) -> None:
    require("game", "the game", "flask", "waitress")

    from ..game.app import create_app
    from ..game.host import Host
    from ..game.server import listen, serve, urls_of
    from ..game.solved_board import words_id
    from ..game.stores import open_store
    from ..research.faces import DICE

    check_choice("--dice", args.dice, DICE)
    if not 1 <= args.seconds <= _MAX_SECONDS:
        raise ValueError(f"--seconds must be from 1 to {_MAX_SECONDS}, not {args.seconds}")
    check_count("--min-words", args.min_words)
    # The stored fingerprint counts two spellings that differ only in a Hebrew final letter, so
    # the list must keep both. The dice have no such letters.
    words = words_from(argparse.Namespace(**vars(args) | {"fold": FOLDS[args.fold]}))
    fingerprint = words_id(words, args.fold)
    contest = Contest(args.dice, _words_name(args), fingerprint, args.rules, args.seconds)
    with listen(args.host, args.port) as listener, closing(open_store(args.db)) as store:
        host = Host(store, words, contest, min_words=args.min_words)
        trials = [host.roll_board(max_misses=_TRIAL_ROLLS) for _ in range(_TRIAL_BOARDS)]
        if not any(board.possible for board in trials):
            warn(f"none of {_TRIAL_BOARDS} trial boards held a word; the dice have only A to Z")
        app = create_app(host, show_offensive=args.show_offensive)
        logging.basicConfig(format="boggle-graph: %(message)s")
        url, *for_others = urls_of(listener)
        lines = [f"Play at {url} (Ctrl-C stops the server)"]
        lines += [f"Others join at {other}, or by this computer's address" for other in for_others]
        print("\n".join(lines), flush=True)
        if not args.no_browser:
            # Opening some browsers blocks until they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        serve(app, listener, host)


def _words_name(args: argparse.Namespace) -> str:
    """A label for the word list that shows players nothing of this computer's folders."""
    name = "custom" if args.word is not None else Path(args.words or "english").name
    return printable(name.encode(errors="replace").decode())


def scores(args: argparse.Namespace) -> None:
    if args.output is not None and _is_sqlite_file(Path(args.output).expanduser()):
        raise ValueError(f"{args.output} is a database, which -o would replace; --db reads one")
    boards = leaderboards(_stored_scores(args))
    extension = Path(args.output or "").suffix.lower().removeprefix(".")
    form = extension if extension in _WRITERS and not args.format_given else args.format
    with opened_output(args.output) as out:
        _WRITERS[form](out, boards, args.ids)


def _is_sqlite_file(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def _stored_scores(args: argparse.Namespace) -> list[Score]:
    """The scores asked for, after any change asked for."""
    from ..game.stores import default_path, open_store

    is_changed = args.rename is not None or args.remove is not None
    if args.db is None and args.class_code is None and not (is_changed or default_path().exists()):
        return []
    with closing(open_store(args.db, create=False)) as store:
        contest = None if args.class_code is None else _contest_of(args.class_code, store)
        if args.rename is not None:
            row, name = args.rename
            _rename(_one_score(row, store.scores(contest)), name.strip(), store)
        elif args.remove is not None:
            score = _one_score(args.remove, store.scores(contest))
            store.remove_score(score.game_id)
            report(f"removed {_described(score)}")
        return store.scores(contest)


def _contest_of(class_code: str, store: Store) -> Contest:
    if not (class_code.isalnum() and (board := store.find(ClassBoard, class_code.lower()))):
        raise ValueError(f"there is no class {excerpt(class_code)}; its code ends its link")
    return board.contest


def _one_score(row: str, scores: list[Score]) -> Score:
    """The score with this id, or else the only one with this name."""
    # Ids come first, or a player could shield a row by taking its id as a name.
    matches = [score for score in scores if _id_of(score) == row]
    matches = matches or [score for score in scores if score.name == row]
    if not matches:
        raise ValueError(f"no row has the name or id {excerpt(row)}; --ids lists the rows' ids")
    if len(matches) > 1:
        raise ValueError(
            f"{len(matches):,} rows have the name {excerpt(row)}; give one's id, which --ids lists"
        )
    return matches[0]


def _rename(score: Score, name: str, store: Store) -> None:
    """The word filter is not asked, so that a teacher can put in a real name that it stopped."""
    if is_blank(name) or len(name) > MAX_NAME_LENGTH or UNPRINTABLE.search(name):
        raise ValueError(f"a name has 1 to {MAX_NAME_LENGTH} characters that can be seen")
    store.rename_score(score.game_id, name)
    report(f"renamed {_described(score)} to {name!r}")


def _id_of(score: Score) -> str:
    return score.game_id[:_ID_LENGTH]


def _described(score: Score) -> str:
    return f"{score.name!r} ({_title(score.contest)}, points {score.points})"


def _title(contest: Contest) -> str:
    return f"Class {contest.class_code}" if contest.class_code else "Open play"


def _write_table(out: TextIO, boards: Leaderboards, ids: bool) -> None:
    tables = ["\n".join(_table_lines(contest, places, ids)) for contest, places in boards.items()]
    print("\n\n".join(tables) or "No scores yet.", file=out)


def _table_lines(contest: Contest, places: list[Place], ids: bool) -> Iterator[str]:
    yield printable(
        f"{_title(contest)}: {contest.dice} dice, {contest.words} words ({contest.words_id[:8]}), "
        f"{contest.rules} rules, {contest.seconds} s"
    )
    # The name comes last, where neither its width nor its direction can upset the columns.
    line = ("{id:8}  " * ids + "{:>6}  {:>6}  {:>8}  {:>5}  {:16}  {}").format
    yield line("rank", "points", "possible", "words", "saved (UTC)", "name", id="id")
    for rank, score in places:
        when, name = score.saved_at[:16].replace("T", " "), printable(score.name)
        counts = score.points, score.possible, score.words_found
        yield line(rank or "replay", *counts, when, name, id=_id_of(score))


def _columns(ids: bool) -> tuple[str, ...]:
    return ("id", *_COLUMNS) if ids else _COLUMNS


def _rows(boards: Leaderboards, ids: bool) -> Iterator[dict[str, Any]]:
    for places in boards.values():
        for rank, score in places:
            row = {"id": _id_of(score), "rank": rank, **score.to_row()}
            yield {column: row[column] for column in _columns(ids)}


def _write_csv(out: TextIO, boards: Leaderboards, ids: bool) -> None:
    write_csv(out, _columns(ids), (list(row.values()) for row in _rows(boards, ids)))


def _write_json(out: TextIO, boards: Leaderboards, ids: bool) -> None:
    print(json.dumps({"scores": list(_rows(boards, ids))}, indent=1), file=out)


_WRITERS = {"table": _write_table, "csv": _write_csv, "json": _write_json}
