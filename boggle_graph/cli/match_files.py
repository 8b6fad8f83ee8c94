"""Writing matches as JSON, CSV or Parquet, a batch at a time. `WRITERS` holds the formats."""

import csv
import io
import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from typing import Any, TextIO

import numpy as np

from ..board.graph import Graph
from ..board.grid import rows_of
from ..saving import replacing
from ..scoring import TILE_RULES
from ..search.flat.arrays import MatchArrays, object_array
from ..search.tables.points import RowPoints
from ..search.tables.table import MatchTable, in_use, node_names, small_table
from .output import opened_output, spreadsheet_text

Tables = Iterable[MatchTable]


def write_json(path: str | None, G: Graph, tables: Tables, rules: str) -> None:
    def head(word: str) -> str:
        return f',\n  {{"word": {json.dumps(word)}, "path": ['

    tail = '], "points": {}}}' if rules in TILE_RULES else "]}}"
    with opened_output(path) as out:
        # If the search fails, the JSON object is never closed. A parser then rejects the file, and
        # nobody mistakes a partial result for a complete one.
        out.write(f'{{"board": {json.dumps(rows_of(G))},\n "matches": [')
        totals = _write_rows(out, G, tables, rules, head, tail)
        out.write(f'\n ],\n "totals": {json.dumps(totals)}}}\n')


def write_csv(path: str | None, G: Graph, tables: Tables, rules: str) -> None:
    def head(word: str) -> str:
        csv.writer(line := io.StringIO(), lineterminator="").writerow([spreadsheet_text(word)])
        return line.getvalue() + ',"['

    with opened_output(path) as out:
        out.write("word,path,points\n")
        _write_rows(out, G, tables, rules, head, ']",{}\n')


def write_parquet(path: str | None, G: Graph, tables: Tables, rules: str) -> None:
    if path is None or path == "-":
        raise ValueError("Parquet goes to a file; give -o FILE.parquet")
    from pyarrow.parquet import ParquetWriter

    points_of, names = RowPoints(G, rules), node_names(list(G))

    def as_arrow(table: MatchTable) -> Any:
        # Each batch is stored with a list of node names. Leave out the nodes that it does not use.
        codes, nodes = in_use(table.path, names)
        arrow = replace(table, path=codes, nodes=nodes).to_arrow()
        return arrow.append_column("points", [points_of(table).astype(np.int64)])

    schema = as_arrow(small_table(MatchArrays.of_matches([], {}), [], [])).schema
    # Statistics would nearly double the time. They cannot speed up a query, as rows are not sorted.
    with replacing(path) as draft, ParquetWriter(draft, schema, write_statistics=False) as writer:
        for table in tables:
            writer.write_table(as_arrow(table))


def _write_rows(
    out: TextIO, G: Graph, tables: Tables, rules: str, head: Callable[[str], str], tail: str
) -> dict[str, int]:
    """Write each match as `head(word)`, the cells of its path, and `tail.format(points)`.

    A comma at the start of the very first row is left out. Returns the totals.
    """
    points_of, tail_for, count = RowPoints(G, rules), cache(tail.format), 0
    first_cells = object_array([f"[{row}, {col}]" for row, col in G])
    later_cells = ", " + first_cells
    # These arrays have an entry for each word. `best` holds the points of the word's best path.
    is_seen, heads, best = np.zeros(0, bool), np.zeros(0, object), np.zeros(0, object)
    for table in tables:
        for array in is_seen, heads, best:  # The words of a pattern grow during the search.
            array.resize(len(table.words), refcheck=False)
        numbers = table.word
        new = table[~is_seen[numbers]]
        for number in set(new.word.tolist()):
            is_seen[number], heads[number] = True, head(str(table.words[number]))
        if rules in TILE_RULES:
            np.maximum.at(best, numbers, points := points_of(table))
        else:  # All the paths of a word have the same points, so score only the new words.
            best[new.word] = points_of(new)
            points = best[numbers]
        # There is a piece of text for each node of each path. Add each row's head to its first
        # piece and its tail to its last, so that one `join` makes the text of the whole table.
        pieces, firsts = later_cells[table.path], table.offsets[:-1]
        pieces[firsts] = heads[numbers] + first_cells[table.path[firsts]]
        pieces[table.offsets[1:] - 1] += object_array(list(map(tail_for, points)))
        text = "".join(pieces.tolist())
        out.write(text if count else text.removeprefix(","))
        count += len(table)
    return {"words": int(is_seen.sum()), "matches": count, "points": best.sum()}


WRITERS = {"json": write_json, "csv": write_csv, "parquet": write_parquet}
