"""Tables of matches: the same rows as a stream, in arrays, on one board or on many."""

import io
import math
import pickle
import random
import re
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

import boggle_graph as bg
from boggle_graph.search.matches import all_matches
from boggle_graph.search.tables import collecting
from boggle_graph.search.tables.given import matches_by

from ..oracle import in_order
from ..processes import WITHOUT_NUMBA, press_ctrl_c, run_python

G = bg.board_graph("pers/latg/sine/ters")
WORDS = bg.load_words("common")
ANY_PATH = [(bg.Repeat(...),)]
MIXED = [
    "pers/latg/sine/ters",
    "Qui/te/sa/r?",
    "ca#/tse",
    bg.board_graph("hons/beew/myca/rmot", moves="hex", periodic=True),
    nx.relabel_nodes(bg.board_graph("tea/rst"), str),
    "x/",
    "sae/rtn/ile",
    "/".join(["stareinlo"] * 9),  # Too large for the small-board kernel.
    "sae/rtn/ile",
]


@pytest.fixture(scope="module")
def table():
    return bg.match_table(G, WORDS)


def rows_of(table):
    return sorted(zip(table.board.tolist(), map(repr, table), strict=True))


def streamed(boards, words, **options):
    graphs = (b if isinstance(b, nx.Graph) else bg.board_graph(b) for b in boards)
    each = (bg.find_matches(graph, words, **options) for graph in graphs)
    return sorted((number, repr(match)) for number, found in enumerate(each) for match in found)


def test_the_arrays_say_what_the_rows_do(table):
    assert in_order(table) == in_order(bg.find_matches(G, WORDS))
    assert table.nodes == list(G)
    for row, (word, path) in enumerate(table):
        numbers = table.path[table.offsets[row] : table.offsets[row + 1]]
        assert (table.words[table.word[row]], table.length[row]) == (word, len(path))
        assert tuple(table.nodes[number] for number in numbers) == path == table[row].path
    assert not table.board.any()


def test_rows_are_picked_by_number_slice_mask_or_array(table):
    rows = list(table)
    assert (table[-1], table[np.int64(3)]) == (rows[-1], rows[3])
    assert list(table[5:40:3]) == rows[5:40:3]
    assert list(table[::-1]) == rows[::-1]
    assert list(table[table.length > 6]) == [match for match in rows if len(match.path) > 6]
    assert list(table[[7, 2, 7, -1]]) == [rows[7], rows[2], rows[7], rows[-1]]
    assert list(table[[]]) == list(table[:0].turns()) == []
    assert list(pickle.loads(pickle.dumps(table))) == rows
    with pytest.raises(IndexError):
        table[len(table)]
    for mistake in "length", table.words == "cat":
        with pytest.raises(TypeError, match=r"table\.length"):
            table[mistake]


def test_a_search_from_one_source_still_numbers_the_whole_graph():
    chain = nx.path_graph(5000)
    table = bg.match_table(chain, [(..., ...)], sources=[4000])
    assert table.nodes == list(chain)
    assert sorted(table.path.reshape(-1, 2).tolist()) == [[4000, 3999], [4000, 4001]]


@pytest.mark.parametrize(
    ("words", "options"),
    [
        (WORDS, {"min_length": 3}),
        (WORDS, {"mode": "straight"}),
        (WORDS, {"mode": "uncrossed", "max_length": 5}),
        (WORDS, {"mode": "walk", "max_length": 4}),
        (WORDS, {"one_per_word": True}),
        (re.compile("[st][aeiou]+."), {}),
        ([("s", bg.Repeat(bg.OneOf("a", "e", "t")))], {"max_length": 4}),
    ],
)
@pytest.mark.filterwarnings("ignore:.*that the graph lacks")
def test_many_boards_give_the_rows_of_each_in_order(words, options, engine):
    table = bg.match_table(iter(MIXED), words, engine=engine, **options)
    assert rows_of(table) == streamed(MIXED, words, **options)
    assert len(set(table.board)) >= 4
    assert (np.diff(table.board) >= 0).all()
    for number, board in enumerate(MIXED[:5]):
        graph = board if isinstance(board, nx.Graph) else bg.board_graph(board)
        rows = table[table.board == number]
        expected = [len(turns_of(angles_of(graph, path))) for _, path in rows]
        assert table.turns()[table.board == number].tolist() == expected


def test_rolled_boards_give_the_matches_that_a_survey_counts():
    boards = bg.roll_boards(4500, seed=1)
    table = bg.match_table(boards, WORDS, engine="compiled")
    survey = bg.survey_boards(boards, WORDS, "count", cells=True)
    assert np.bincount(table.board, minlength=4500).tolist() == survey.boards["matches"].tolist()
    assert dict(zip(table.nodes, np.bincount(table.path).tolist(), strict=True)) == survey.cells
    assert in_order(table[table.board == 4499]) == in_order(bg.find_matches(boards[4499], WORDS))


def test_boards_with_more_matches_than_the_kernel_has_room_for():
    boards, words = ["a" * 16] * 3, ["a" * 8, "a" * 9]
    table = bg.match_table(boards, words, engine="compiled")
    assert np.bincount(table.board).tolist() == [183_472 + 436_984] * 3


@pytest.mark.slow
def test_an_executor_gives_the_same_rows():
    from dask.distributed import Client

    boards, pattern = bg.roll_boards(300, seed=2), re.compile("s[aeiou]+t")
    with Client(n_workers=2, dashboard_address=None) as client, ProcessPoolExecutor(2) as pool:
        for executor in client.get_executor(), pool:
            for words in WORDS, pattern:
                remote = bg.match_table(boards, words, executor=executor)
                assert rows_of(remote) == rows_of(bg.match_table(boards, words))


def test_without_numba_the_rows_are_the_same():
    code = """
        import networkx as nx, boggle_graph as bg
        print(len(bg.match_table(["ct/sa"] * 300, ["cat", "cats"])))
        ends = dict(sources=["Myriel"], targets=["Gavroche"], max_length=7)
        print(len(bg.match_table(nx.les_miserables_graph(), [(bg.Repeat(...),)], **ends)))
    """
    paths = nx.all_simple_paths(nx.les_miserables_graph(), "Myriel", "Gavroche", cutoff=6)
    assert run_python(code, WITHOUT_NUMBA).split() == ["600", str(len(list(paths)))]


def angles_of(board, path):
    """Measured in the plane, with each step taken to the nearest copy of its end on a torus."""
    rows, cols, is_hex = board.graph["rows"], board.graph["cols"], board.graph["moves"] == "hex"
    wraps = [-1, 0, 1] if board.graph["periodic"] else [0]

    def point(row, col):
        return complex(col + is_hex * (row % 2) / 2, -row * (math.sqrt(3) / 2 if is_hex else 1))

    angles = []
    for (r0, c0), (r1, c1) in pairwise(
        (board.nodes[n]["row"], board.nodes[n]["col"]) for n in path
    ):
        copies = (point(r1 + a * rows, c1 + b * cols) for a in wraps for b in wraps)
        step = min((copy - point(r0, c0) for copy in copies), key=abs)
        angles.append(round(math.degrees(math.atan2(step.imag, step.real))) % 360)
    return angles


def turns_of(angles):
    return [pair for pair in pairwise(angles) if pair[0] != pair[1]]


@pytest.mark.parametrize("periodic", [False, True])
@pytest.mark.parametrize("moves", ["king", "orthogonal", "hex"])
def test_shapes_agree_with_plane_geometry(moves, periodic):
    board = bg.board_graph(["aaaaa"] * 4, moves=moves, periodic=periodic)
    table = bg.match_table(board, ANY_PATH, mode="walk", max_length=6, sources=[(0, 0), (3, 2)])
    table = table[random.Random(0).sample(range(len(table)), 400)]
    angles = [angles_of(board, path) for _, path in table]
    assert table.directions().tolist() == [angle for row in angles for angle in row]
    assert table.turns().tolist() == [len(turns_of(row)) for row in angles]
    crossings = [
        sum(
            a != c and b != d and {(a, d), (c, b)} == set(other)
            for ((a, b), (c, d)), other in combinations(pairwise(path), 2)
        )
        for _, path in table
    ]
    assert table.crossings().tolist() == (crossings if moves == "king" else [0] * 400)
    assert moves != "king" or max(crossings) > 1


def test_shapes_need_a_grid():
    with pytest.raises(bg.BoardError, match="need a grid"):
        bg.match_table(nx.path_graph(3), ANY_PATH).turns()


def test_a_frame_has_the_objects_themselves(table):
    frame = table.to_pandas()
    assert list(frame.columns) == ["board", "word", "length", "start", "end", "path"]
    assert list(zip(frame.word, frame.path, strict=True)) == list(table)
    assert list(frame.start) == [path[0] for _, path in table]
    assert list(frame.end) == [path[-1] for _, path in table]
    assert frame.word.value_counts().to_dict() == Counter(word for word, _ in table)
    assert list(bg.match_table(G, ANY_PATH, max_length=1).to_pandas().word) == ANY_PATH * 16
    assert len(table[:0].to_pandas()) == table[:0].to_arrow().num_rows == 0


def test_a_frame_of_patterns_can_be_grouped_compared_and_saved():
    K = nx.karate_club_graph()
    for words in [(bg.Repeat("Mr. Hi"),), (bg.Repeat("Officer"),)], [("Mr. Hi", "Officer")]:
        table = bg.match_table(K, words, letter_attr="club", max_length=3)
        frame = table.to_pandas()
        sizes = frame.groupby("word", observed=True).size()
        assert dict(sizes.items()) == Counter(word for word, _ in table)
        assert list(frame.start < frame.end) == [path[0] < path[-1] for _, path in table]
        assert len(through_csv(frame)) == len(table)


def test_arrow_shares_the_paths(table):
    arrow = table.to_arrow()
    arrow.validate(full=True)
    assert arrow["path"].chunk(0).values.indices.buffers()[1].address == table.path.ctypes.data
    word, path = table[5]
    cells = list(map(repr, path))
    expected = dict(board=0, word=word, length=len(path), start=cells[0], end=cells[-1], path=cells)
    assert arrow.slice(5, 1).to_pylist() == [expected]


def test_the_summary_is_short(table):
    lines = repr(table).splitlines()
    assert (
        lines[0] == f"MatchTable: {len(table):,} matches of {len(bg.find_words(G, WORDS)):,} words"
    )
    assert len(lines) == 7


@pytest.mark.parametrize("boards", [bg.board_graph("a" * 36), ["a" * 16] * 5000])
def test_a_table_that_will_not_fit_is_refused_before_it_fills_the_memory(boards, monkeypatch):
    monkeypatch.setattr(collecting, "free_memory", lambda: 6e8)
    sizes, add = [], collecting.MemoryLimit.add
    monkeypatch.setattr(
        collecting.MemoryLimit, "add", lambda *given: (add(*given), sizes.append(len(given[1])))
    )
    words = ["a" * (12 if isinstance(boards, nx.Graph) else 6)]
    with pytest.raises(MemoryError, match=r"count_matches.*solve -o FILE\.parquet"):
        bg.match_table(boards, words, engine="compiled")
    assert sum(sizes) < 4_000_000


def test_a_wrong_forecast_refuses_nothing(monkeypatch):
    """With one source there is no telling how far the search has come."""
    monkeypatch.setattr(collecting, "free_memory", lambda: 2e8)
    options = {"sources": [0], "max_length": 11, "engine": "compiled"}
    table = bg.match_table(nx.complete_graph(10), ANY_PATH, **options)
    assert len(table) == sum(math.perm(9, steps) for steps in range(10))


@pytest.mark.parametrize("many", [False, True])
def test_a_timeout_or_ctrl_c_gives_no_table(many, engine):
    sea = bg.board_graph("a" * 63 + "b")
    boards, words = [sea] * 2 if many else sea, [(bg.Repeat("a", least=60), "b", "a")]
    with pytest.raises(bg.SearchTimeout):
        bg.match_table(boards, words, engine=engine, timeout=0.2)
    press_ctrl_c(after=0.2)
    with pytest.raises(KeyboardInterrupt):
        bg.match_table(boards, words, engine=engine, timeout=60)


def test_a_bad_board_is_named_by_its_place():
    with pytest.raises(bg.BoardError) as caught:
        bg.match_table(["ab/cd", "abc/d"], ["ab"])
    assert caught.value.index == 1


def pixels(ax):
    ax.figure.canvas.draw()
    return bytes(ax.figure.canvas.buffer_rgba())


def through_csv(frame):
    return pd.read_csv(io.StringIO(frame.to_csv()))


@pytest.mark.parametrize("draw", [bg.draw_matches, bg.draw_flow, bg.draw_heatmap])
def test_the_pictures_take_a_table_in_each_of_its_forms(draw):
    board = bg.board_graph("MBC/ARA/NMO")
    table = bg.match_table(board, ["MAN", "ARM", "CAR"])
    frame, arrow = table.to_pandas(), table.to_arrow()
    expected = pixels(draw(board, list(table)))
    for form in table, frame, arrow, arrow.to_pandas(), through_csv(frame):
        assert pixels(draw(board, form)) == expected
    with pytest.raises(ValueError, match="has become the text"):
        draw(board, through_csv(arrow.to_pandas()))
    with pytest.raises(ValueError, match="no such edge"):
        draw(bg.board_graph("MBC/ARA/NMO", moves="orthogonal"), table)
    with pytest.raises(nx.NodeNotFound):
        draw(bg.board_graph("MBC/ARA"), table)
    several = bg.match_table([board, board], ["MAN"])
    for form in several, several.to_pandas(), several.to_arrow():
        with pytest.raises(ValueError, match="several boards"):
            draw(board, form)
    assert draw(board, several[several.board == 1])


def test_a_legend_writes_a_pattern_and_a_step_shows_the_edge_that_fits():
    K = nx.MultiDiGraph(
        [(0, 1, {"rel": "cites"}), (0, 1, {"rel": "likes"}), (1, 2, {"rel": "uses"})]
    )
    word, labels = (
        (bg.Repeat(bg.OneOf("cites", "uses"), least=2),),
        dict(letter_attr=None, edge_attr="rel"),
    )
    ax = bg.draw_matches(K, bg.match_table(K, [word], **labels), **labels)
    texts = {text.get_text() for text in ax.figure.findobj(Text) if text.get_visible()}
    assert {"(cites|uses)×2+", "cites", "uses"} <= texts


def test_patterns_that_are_written_alike_stay_apart_in_arrow():
    rows = [(bg.Where(lambda data, row=row: data["row"] == row),) for row in (0, 1)]
    frame = bg.match_table(G, rows).to_arrow().to_pandas()
    assert frame.word.value_counts().tolist() == [4, 4]


def test_a_frame_can_be_saved_by_pandas_and_drawn_again(table, tmp_path):
    table.to_pandas().to_parquet(tmp_path / "frame.parquet")
    again = pd.read_parquet(tmp_path / "frame.parquet")
    assert pixels(bg.draw_heatmap(G, again)) == pixels(bg.draw_heatmap(G, table))


def test_one_board_may_be_text_but_a_graph_keeps_its_own_moves():
    assert len(bg.match_table("ca/st", ["cat", "act", "cst"], moves="orthogonal")) == 2
    with pytest.raises(bg.BoardError, match="give them to board_graph"):
        bg.match_table(G, WORDS, moves="hex")


def test_marks_on_tiles_of_their_own_keep_the_words_of_many_boards_right(engine):
    thai, words = bg.board_graph([["ข", "\u0e48", "า"]]), ["ข่า", "คน", "า", "ขา", "งู"]
    table = bg.match_table([thai, thai], words, engine=engine)
    assert sorted(word for word, _ in table) == sorted(["ข่า", "า"] * 2)


def test_many_boards_fall_back_to_python_when_numba_fails():
    code = """
        import boggle_graph as bg
        print(len(bg.match_table(["ct/sa"] * 300, ["cat"], mode="trail")))
    """
    assert run_python(code, NUMBA_DISABLE_JIT="1") == "300"


def test_no_words_give_no_rows_on_any_graph():
    nx.set_node_attributes(numbered := nx.path_graph(2), 7, "letter")
    assert len(bg.match_table([numbered], [])) == 0


def test_an_arrow_frame_tells_a_number_from_the_string_that_spells_it():
    G = nx.Graph([(1, 2), (2, "2"), ("2", "1")])
    table = bg.match_table(G, [(..., ...)], sources=[1])
    assert list(table) == [((..., ...), (1, 2))]
    frame = table.to_arrow()
    assert [match.path for match in all_matches(G, frame)] == [(1, 2)]
    assert matches_by(G, frame, "node") == [{1: 1, 2: 1}]
