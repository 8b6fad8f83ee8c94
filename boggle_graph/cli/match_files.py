"""Writing matches as JSON, CSV or Parquet, a batch at a time. `WRITERS` holds the formats."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from ..board.graph import Graph
from ..board.grid import rows_of
from ..saving import replacing
from ..scoring import TILE_RULES
from ..search.flat.arrays import object_array
from ..search.tables.points import RowPoints
from ..search.tables.table import MatchTable, batches, in_use
from .output import opened_output, spreadsheet_text, write_csv


def write_json(path: str | None, G: Graph, tables: Iterable[MatchTable], rules: str) -> None:
    record = '\n  {{"word": {}, "path": [{}]' + ', "points": {}' * (rules in TILE_RULES) + "}}"
    best: dict[str, int] = {}
    count = 0
    with opened_output(path) as out:
        # If the search fails, the JSON object is never closed. A parser then rejects the file, and
        # nobody mistakes a partial result for a complete one.
        out.write(f'{{"board": {json.dumps(rows_of(G))},\n "matches": [')
        for words, paths, points in _columns(G, tables, rules, json.dumps):
            out.write("," * (count > 0) + ",".join(map(record.format, words, paths, points)))
            count += len(words)
            for word, scored in set(zip(words, points, strict=True)):
                best[word] = max(scored, best.get(word, scored))
        totals = {"words": len(best), "matches": count, "points": sum(best.values())}
        out.write(f'\n ],\n "totals": {json.dumps(totals)}}}\n')


def write_matches_csv(path: str | None, G: Graph, tables: Iterable[MatchTable], rules: str) -> None:
    def cell(word: str) -> str:
        csv.writer(text := io.StringIO(), lineterminator="").writerow([spreadsheet_text(word)])
        return text.getvalue()

    with opened_output(path) as out:
        write_csv(out, ["word", "path", "points"], [])
        for columns in _columns(G, tables, rules, cell):
            out.write("".join(map('{},"[{}]",{}\n'.format, *columns)))


def write_parquet(path: str | None, G: Graph, tables: Iterable[MatchTable], rules: str) -> None:
    if path is None or path == "-":
        raise ValueError("Parquet goes to a file; give -o FILE.parquet")
    try:
        from pyarrow.parquet import ParquetWriter
    except ImportError:
        raise ImportError("writing Parquet needs pyarrow: pip install pyarrow") from None
    points_of = RowPoints(G, rules)

    def as_arrow(table: MatchTable) -> Any:
        # Each batch is stored with a list of node names. Leave out the nodes that it does not use.
        codes, nodes = in_use(table.path, table.nodes)
        arrow = replace(table, path=codes, nodes=nodes).to_arrow()
        return arrow.append_column("points", [points_of(table).astype(np.int64)])

    none = np.zeros(0, np.int32)
    schema = as_arrow(MatchTable(none, none, none, np.zeros(1, np.int64), [], [])).schema
    with replacing(path) as draft, ParquetWriter(draft, schema) as writer:
        for table in tables:
            writer.write_table(as_arrow(table))


def _columns(
    G: Graph, tables: Iterable[MatchTable], rules: str, quoted: Callable[[str], str]
) -> Iterator[tuple[list[str], Iterable[str], list[int]]]:
    """For each table that has rows: its words and its paths as text, and its points."""
    points_of, quoted = RowPoints(G, rules), cache(quoted)
    cells = object_array([f"[{row}, {col}]" for row, col in G])
    for table in tables:
        for rows in batches(table, len(table) + 1):
            words = list(map(quoted, map(table.words.__getitem__, rows.word.tolist())))
            yield words, map(", ".join, rows.paths(cells)), points_of(table).tolist()


WRITERS = {"json": write_json, "csv": write_matches_csv, "parquet": write_parquet}
