"""Listing paths as a stream and as a table, beside the peers: python -m tests.benchmarks.paths

Times are processor time, the least of five turns. A peer is left out unless it is installed:
rustworkx, duckdb, ladybug, scipy. The argument "large" makes each job about ten times as large.
"""

import gc
import random
import re
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import networkx as nx
import numpy as np

import boggle_graph as bg

from .common import english_rows, timed, word_file
from .networks import LABELS, knowledge_graph

IS_LARGE = "large" in sys.argv
RELATIONS = ["binds", *["regulates"] * (5 if IS_LARGE else 4), "causes"]


def compare(title, jobs, same=None):
    """Print each job's time, and its ratio to the first. `same` must be equal for their results."""
    print(title)
    results = [job() for job in jobs.values()]  # This loads the kernels too.
    assert len({same(result) for result in results} if same else {0}) == 1
    sizes = [describe(result) for result in results]
    del results

    def seconds(job):
        gc.collect()
        return timed(job, time.process_time)[0]

    turns = [[seconds(job) for job in jobs.values()] for _ in range(2 if IS_LARGE else 5)]
    least = np.min(turns, axis=0)
    for name, time_taken, size in zip(jobs, least, sizes, strict=True):
        print(f"  {name:28} {time_taken:7.3f} s  {time_taken / least[0]:6.2f}  {size}", flush=True)


def describe(result):
    if not isinstance(result, bg.MatchTable):
        return ""
    size = sum(a.nbytes for a in (result.board, result.word, result.path, result.offsets))
    return f"{len(result):,} rows, {size / 1e6:,.0f} MB, {size / len(result):.0f} bytes a row"


def digest(paths):
    """The number of paths, and a hash of them that does not depend on their order."""
    return len(paths), sum(map(hash, map(tuple, paths)))


def word_lists():
    words = bg.load_words(word_file())
    G = bg.board_graph(english_rows(1000 if IS_LARGE else 316))
    jobs = {"count_matches": bg.count_matches, "match_table": bg.match_table}
    jobs = {name: partial(job, G, words) for name, job in jobs.items()}
    if not IS_LARGE:
        streamed = sum(map(hash, bg.find_matches(G, words)))
        table = jobs["match_table"]()
        assert streamed == sum(map(hash, table))
        jobs |= {"then to_arrow": table.to_arrow, "or to_pandas": table.to_pandas}
        jobs |= {"or turns": table.turns, "or crossings": table.crossings}
    compare("One large board", jobs)
    del G, jobs

    boards = bg.roll_boards(500_000 if IS_LARGE else 50_000, seed=0)
    survey = partial(bg.survey_boards, boards, words, "count")
    table = bg.match_table(boards, words)
    assert np.bincount(table.board).tolist() == survey().boards["matches"].tolist()
    for number in random.Random(0).sample(range(len(boards)), 20):
        assert sorted(table[table.board == number]) == sorted(
            bg.find_matches(boards[number], words)
        )
    del table
    jobs = {"survey_boards": survey, "match_table": partial(bg.match_table, boards, words)}
    compare(f"{len(boards):,} rolled boards", jobs)

    G = bg.board_graph(english_rows(316 if IS_LARGE else 100))
    pattern = re.compile("[^aeiou][aeiou]{1,2}[^aeiou]{1,2}ing")
    if not IS_LARGE:
        assert bg.count_matches(G, pattern) == bg.count_matches(G, pattern, engine="python")
    jobs = {"the word list": words, "a regular expression": pattern}
    compare("Counting", {name: partial(bg.count_matches, G, what) for name, what in jobs.items()})


def bare_paths():
    G, nodes, jobs = nx.les_miserables_graph(), 11 if IS_LARGE else 9, {}
    names = list(G)
    if find_spec("rustworkx"):
        import rustworkx as rx

        ends = names.index("Myriel"), names.index("Gavroche")
        jobs["rustworkx"] = partial(
            rx.all_simple_paths, rx.networkx_converter(G), *ends, cutoff=nodes
        )
    query = G, [(bg.Repeat(...),)]
    options = {"sources": ["Myriel"], "targets": ["Gavroche"], "max_length": nodes}
    jobs["list(find_matches)"] = lambda: list(bg.find_matches(*query, **options))
    jobs["match_table"] = partial(bg.match_table, *query, **options)

    def same(result):
        if isinstance(result[0], bg.Match):
            return digest([path for _, path in result])
        return digest([map(names.__getitem__, path) for path in result])

    compare("Les Misérables, from Myriel to Gavroche", jobs, None if IS_LARGE else same)


def fixed_steps(G):
    jobs = {}
    if find_spec("duckdb"):
        import duckdb
        import pyarrow as pa

        database = duckdb.connect()
        columns = dict(zip(["u", "v", "rel"], zip(*G.edges(data="rel"), strict=True), strict=True))
        database.register("given", pa.table(columns))
        database.execute("CREATE TABLE e AS SELECT DISTINCT * FROM given")
        steps = range(len(RELATIONS))
        joins = " ".join(f"JOIN e e{n} ON e{n}.u = e{n - 1}.v" for n in steps[1:])
        tests = " AND ".join(f"e{n}.rel = '{rel}'" for n, rel in enumerate(RELATIONS))
        sql = f"SELECT e0.u, {', '.join(f'e{n}.v' for n in steps)} FROM e e0 {joins} WHERE {tests}"
        jobs["DuckDB, already loaded"] = lambda: database.sql(sql).to_arrow_table()
    word = tuple(f"drug {' gene '.join(RELATIONS)} disease".split())
    jobs["match_table"] = partial(bg.match_table, G, [word], **LABELS)

    def same(result):
        is_ours = isinstance(result, bg.MatchTable)
        rows = result.path.reshape(len(result), -1) if is_ours else np.column_stack(result.columns)
        return digest(rows.tolist())

    compare(f"A network, {len(RELATIONS)} steps", jobs, same)


def variable_length(G):
    most, jobs = len(RELATIONS) - 2, {}
    word = ("drug", "binds", bg.Repeat("gene", "regulates", most=most), "gene", "causes", "disease")
    with tempfile.TemporaryDirectory() as folder:
        if find_spec("ladybug"):
            jobs["Ladybug, already loaded"] = ladybug_query(G, most, Path(folder))
        jobs["find_matches, as a stream"] = lambda: sum(
            1 for _ in bg.find_matches(G, [word], **LABELS)
        )
        jobs["match_table"] = partial(bg.match_table, G, [word], **LABELS)
        if len(jobs) > 2 and not IS_LARGE:
            rows = zip(*jobs["Ladybug, already loaded"]().to_pydict().values(), strict=True)
            theirs = digest(
                [(drug, first, *inner, last, end) for drug, first, inner, last, end in rows]
            )
            assert theirs == digest([path for _, path in jobs["match_table"]()])
        compare(f"A network, with 1 to {most} of one step", jobs)


def ladybug_query(G, most, folder):
    import ladybug

    database = ladybug.Connection(ladybug.Database())

    def load(kind, name, schema, rows):
        (folder / f"{name}.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
        database.execute(f"CREATE {kind} TABLE {name}({schema})")
        database.execute(f"COPY {name} FROM '{folder / name}.csv' (header=false)")

    for kind in "drug", "gene", "disease":
        nodes = ([node] for node, label in G.nodes(data="kind") if label == kind)
        load("NODE", kind, "id INT64, PRIMARY KEY(id)", nodes)
    for start, rel, end in map(
        str.split, ["drug binds gene", "gene regulates gene", "gene causes disease"]
    ):
        edges = {(u, v) for u, v, label in G.edges(data="rel") if label == rel}
        load("REL", rel, f"FROM {start} TO {end}", edges)
    cypher = f"""
        MATCH (a:drug)-[:binds]->(b:gene)-[r:regulates*1..{most}]->(c:gene)-[:causes]->(d:disease)
        RETURN a.id, b.id, properties(nodes(r), 'id'), c.id, d.id"""
    return lambda: database.execute(cypher).get_as_arrow()


def walks_by_ends():
    """Which venues share authors: venue, paper, author, paper, venue."""
    from scipy import sparse

    rng, G, scale = random.Random(0), nx.Graph(), 10 if IS_LARGE else 1
    authors, venues = [f"a{n}" for n in range(4000 * scale)], [f"v{n}" for n in range(300)]
    G.add_nodes_from(authors, kind="A")
    G.add_nodes_from(venues, kind="V")
    for paper in range(20_000 * scale):
        G.add_node(paper, kind="P")
        G.add_edges_from((paper, other) for other in [rng.choice(venues), *rng.sample(authors, 3)])
    papers = range(20_000 * scale)

    def matrices():
        return [nx.bipartite.biadjacency_matrix(G, rows, papers) for rows in (venues, authors)]

    def products(VP, AP):
        return sparse.coo_array(VP @ AP.T @ AP @ VP.T)

    def from_the_graph():
        result = products(*matrices())
        ends = zip(result.row.tolist(), result.col.tolist(), result.data.tolist(), strict=True)
        return Counter({(word, venues[u], venues[v]): walks for u, v, walks in ends})

    word = tuple("VPAPV")
    ours = partial(bg.count_matches, G, [word], by="ends", mode="walk", letter_attr="kind")
    assert ours() == from_the_graph()
    jobs = {"scipy, graph to Counter": from_the_graph, "count_matches": ours}
    compare(
        "Walks by their ends", jobs | {"scipy's products alone": partial(products, *matrices())}
    )


def main():
    bare_paths()
    G = knowledge_graph()
    fixed_steps(G)
    variable_length(G)
    del G
    if find_spec("scipy"):
        walks_by_ends()
    word_lists()


if __name__ == "__main__":
    main()
