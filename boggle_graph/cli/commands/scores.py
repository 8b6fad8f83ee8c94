"""boggle-graph scores"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO, TypeAlias

from ...errors import excerpt
from .. import options
from ..output import opened_output, printable, write_csv

if TYPE_CHECKING:
    from ...game.leaderboard import Place
    from ...game.records import Contest, Score

Leaderboards: TypeAlias = "dict[Contest, list[Place]]"

_COLUMNS = (
    *("rank", "name", "points", "possible", "words_found", "replay", "saved_at", "board"),
    *("dice", "words", "words_id", "rules", "seconds", "class_code"),
)


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser("scores", help="print or export the game's leaderboards")
    parser.add_argument("--db", metavar="PATH_OR_URL", help="an SQLite file or a mongodb:// URL")
    parser.add_argument("--class", dest="class_code", metavar="CODE", help="only this class")
    parser.add_argument("--format", choices=_WRITERS, default="table", help="table by default")
    options.add_output_option(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ...game.leaderboard import leaderboards

    if args.output is not None and _is_sqlite_file(Path(args.output).expanduser()):
        raise ValueError(f"{args.output} is a database, which -o would replace; --db reads one")
    boards = leaderboards(_stored_scores(args.db, args.class_code))
    with opened_output(args.output) as out:
        _WRITERS[args.format](out, boards)


def _is_sqlite_file(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def _stored_scores(location: str | None, class_code: str | None) -> list[Score]:
    from ...game.stores import default_path, open_store

    if location is None and class_code is None and not default_path().exists():
        return []
    with closing(open_store(location, create=False)) as store:
        if class_code is None:
            return store.scores()
        if not (class_code.isalnum() and (board := store.find_class(class_code.lower()))):
            raise ValueError(f"there is no class {excerpt(class_code)}; its code ends its link")
        return store.scores(board.contest)


def _write_table(out: TextIO, boards: Leaderboards) -> None:
    tables = ["\n".join(_table_lines(contest, places)) for contest, places in boards.items()]
    print("\n\n".join(tables) or "No scores yet.", file=out)


def _table_lines(contest: Contest, places: list[Place]) -> Iterator[str]:
    title = f"Class {contest.class_code}" if contest.class_code else "Open play"
    yield printable(
        f"{title}: {contest.dice} dice, {contest.words} words ({contest.words_id[:8]}), "
        f"{contest.rules} rules, {contest.seconds} s"
    )
    # The name comes last, where neither its width nor its direction can upset the columns.
    line = "{:>6}  {:>6}  {:>8}  {:>5}  {:16}  {}".format
    yield line("rank", "points", "possible", "words", "saved (UTC)", "name")
    for rank, score in places:
        when, name = score.saved_at[:16].replace("T", " "), printable(score.name)
        yield line(rank or "replay", score.points, score.possible, score.words_found, when, name)


def _rows(boards: Leaderboards) -> Iterator[dict[str, Any]]:
    for places in boards.values():
        for rank, score in places:
            row = {"rank": rank, **score.to_row()}
            yield {column: row[column] for column in _COLUMNS}


def _write_csv(out: TextIO, boards: Leaderboards) -> None:
    write_csv(out, _COLUMNS, (list(row.values()) for row in _rows(boards)))


def _write_json(out: TextIO, boards: Leaderboards) -> None:
    print(json.dumps({"scores": list(_rows(boards))}, indent=1), file=out)


_WRITERS = {"table": _write_table, "csv": _write_csv, "json": _write_json}
