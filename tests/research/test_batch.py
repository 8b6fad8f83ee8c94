import os
import pickle
import random
import signal
import threading
from contextlib import suppress
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boggle_graph as bg

from ..known import BEST_BOARDS
from ..oracle import BOARDS, WORDS


def one_by_one(boards, words, rules="classic"):
    return [bg.score_board(G, words, rules, engine="python") for G in boards]


def test_the_best_boards_score_their_published_points(enable2k, engine):
    boards, points, _, _ = zip(*BEST_BOARDS, strict=True)
    scores = bg.score_boards(boards, enable2k, engine=engine)
    assert (scores.dtype, tuple(scores)) == (np.int64, points)


@pytest.mark.parametrize(
    ("dice", "options", "rules"),
    [
        ("classic", {}, "classic"),
        ("big", {"moves": "hex"}, "big"),
        ("super-big", {}, "super-big"),
        ("new", {"periodic": True, "moves": "orthogonal"}, "word-hunt"),
        ("super-big", {"shape": (7, 9)}, "count"),
        ("new", {"shape": (8, 8)}, lambda word: word.count("e") - 1),
        ("new", {"shape": (5, 13)}, {5: 10**10}),
        ({"e": 9, "s": 7, "t": 7, "?": 1, "#": 2, "ing": 2, "é": 1}, {"shape": (3, 3)}, "classic"),
    ],
)
def test_every_form_of_board_scores_as_score_board_does(dice, options, rules, words):
    boards = bg.roll_boards(10, dice, seed=0, **options)
    expected = one_by_one(boards, words, rules)
    assert any(expected)
    for form in (boards, boards.strings(), iter(boards), pd.Series(list(boards.strings()))):
        scores = bg.score_boards(form, words, rules, engine="compiled", **options)
        assert scores.tolist() == expected


@pytest.mark.parametrize("letters", [31, 32, 33, 61, 62, 200])
def test_other_alphabets(letters):
    rng = random.Random(letters)
    alphabet = [chr(0x4E00 + n) for n in range(letters)]
    longer = ("".join(rng.choices(alphabet, k=rng.choice([2, 3]))) for _ in range(2000))
    words = bg.Trie([*alphabet, *longer])
    boards = bg.roll_boards(20, dict.fromkeys(alphabet[-70:], 1), shape=(3, 3), seed=0)
    scores = bg.score_boards(boards.strings(), words, "count", engine="compiled")
    assert scores.tolist() == one_by_one(boards, words, "count")


@settings(max_examples=40)
@given(st.lists(BOARDS, max_size=4), WORDS)
def test_arbitrary_graphs(boards, words):
    scores = bg.score_boards(boards, words, len, engine="compiled")
    assert scores.tolist() == one_by_one(boards, words, len)


CELL = st.sampled_from([*"aaiqquuQU#É", "qu", "Qu", "QU"])
PATTERNS = ["xx/xx", "xxxx", "xxx/xxx", "xx xx", "x x/x x", "x" * 9, "xx/xx\n", "x/x", "x", "xx/"]
TEXTS = st.sampled_from(PATTERNS).flatmap(
    lambda pattern: st.lists(
        st.tuples(*(CELL if char == "x" else st.just(char) for char in pattern)).map("".join),
        max_size=5,
    )
)


@settings(max_examples=120)
@given(TEXTS, TEXTS, st.booleans(), st.sampled_from([None, None, (2, 2), (2, 3)]))
def test_strings_read_in_bulk_are_read_as_board_graph_reads_them(texts, more, qu, shape):
    words = ["q", "u", "qu", "qa", "qi", "ua", "qua", "qui", "aqua", "aq", "iqu", "é", "uu", "aa"]
    graphs = {}
    for text in texts + more:
        with suppress(ValueError):
            graphs[text] = bg.board_graph(text, qu=qu, shape=shape)
    options = {"qu": qu, "shape": shape, "engine": "compiled"}
    scores = bg.score_boards(list(graphs), words, len, **options)
    assert scores.tolist() == one_by_one(graphs.values(), words, len)
    for text in texts:
        if text not in graphs:
            with pytest.raises(ValueError, match=rf"boards\[{len(graphs)}\]"):
                bg.score_boards([*graphs, text], words, **options)


def test_a_board_with_too_many_paths_for_the_queue_is_still_scored():
    words = ["a" * n for n in range(1, 30)]
    assert bg.score_boards(["a" * 25], words, "count", engine="compiled").tolist() == [25]


def test_a_word_scores_again_after_65535_boards_without_it():
    boards = ["cat/"] + ["dog/"] * 65_534 + ["cat/"] * 3
    scores = bg.score_boards(boards, ["cat"], workers=1, engine="compiled")
    assert np.flatnonzero(scores).tolist() == [0, 65_535, 65_536, 65_537]


def test_results_do_not_depend_on_the_number_of_workers(words):
    boards = bg.roll_boards(10_000, seed=1)
    one, three = (bg.score_boards(boards, words, workers=n) for n in (1, 3))
    assert one.tolist() == three.tolist() == bg.score_boards(boards.strings(), words).tolist()


def test_a_generator_is_read_only_a_little_ahead():
    taken = 0

    def endless():
        nonlocal taken
        while True:
            taken += 1
            yield "ab/c" if taken == 9000 else "ct/sa"

    with pytest.raises(bg.BoardError, match="8999"):
        bg.score_boards(endless(), ["cat"], workers=2)
    assert taken < 50_000


@pytest.mark.parametrize("bad", ["ab/c", "", None, nx.path_graph(2)])
def test_a_bad_board_is_named_by_its_index(bad):
    with pytest.raises(ValueError, match=r"boards\[9000\]"):
        bg.score_boards(["ct/sa"] * 9000 + [bad, "abc"], ["cat"])


@pytest.mark.parametrize(
    ("boards", "options", "message"),
    [
        ("ct/sa", {}, r"\[board\]"),
        (bg.board_graph("ct/sa"), {}, r"\[board\]"),
        (pd.DataFrame({"abcd": ["ct/sa"]}), {}, "column"),
        (bg.roll_boards(1), {"moves": "hex"}, "roll_boards"),
        (bg.roll_boards(1), {"shape": (2, 8)}, "roll_boards"),
        ([bg.board_graph("ct/sa")], {"moves": "orthogonal"}, "board_graph"),
        ([bg.board_graph("ct/sa")], {"periodic": True}, "board_graph"),
        (["pers", "latg", "sine", "ters"], {}, "4 boards, or the rows of one"),
        ([["c", "a", "t"], ["Qu", "i", "z"]], {}, "2 boards, or the rows of one"),
        (np.array([list("cat"), list("dog")]), {}, "2 boards, or the rows of one"),
        ([], {"workers": 0}, "workers"),
        ([], {"executor": 4}, "Executor"),
    ],
)
def test_mistaken_arguments_are_refused(boards, options, message):
    is_one_board = isinstance(boards, str | nx.Graph)
    for function in [bg.score_boards] if is_one_board else [bg.score_boards, bg.match_table]:
        with pytest.raises(ValueError, match=message):
            function(boards, ["cat"], **options)


@pytest.mark.parametrize(
    ("boards", "options"),
    [
        (["cats"] * 4, {"shape": (2, 2)}),
        ([list("cats")] * 4, {"shape": (2, 2)}),
        (["cats"] * 5, {}),
        (["catxxxxxxxxxxxxx"] * 16, {}),
        ([["ca", "ts"]] * 2, {}),
        ([bg.board_graph("ca/ts", moves="hex")] * 2, {"moves": "hex"}),
    ],
)
def test_lists_that_are_plainly_many_boards_are_scored(boards, options):
    assert bg.score_boards(boards, ["cat"], **options).tolist() == [1] * len(boards)


def test_no_boards_or_no_words(engine):
    assert bg.score_boards([], ["cat"], engine=engine).shape == (0,)
    assert bg.score_boards(["ct/sa"], [], engine=engine).tolist() == [0]


def test_a_bar_shows_on_request_and_not_in_a_log(capsys):
    bg.score_boards(["ct/sa"] * 3, ["cat"])
    assert capsys.readouterr().err == ""
    bg.score_boards(["ct/sa"] * 3, ["cat"], progress=True)
    assert "100%" in capsys.readouterr().err


def test_a_bad_boards_error_carries_its_index(engine):
    with pytest.raises(bg.BoardError) as caught:
        bg.score_boards(["ct/sa"] * 300 + ["abc"], ["cat"], engine=engine)
    with pytest.raises(bg.BoardError) as alone:
        bg.board_graph("abc")
    assert alone.value.index is None
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert (error.index, error.reason) == (300, alone.value.reason)
        assert str(error) == f"boards[300]: {alone.value}"


@pytest.mark.parametrize("code", [-1, 26, 2**32, 0.5, np.nan])
def test_an_edited_code_that_is_no_face_is_refused_wherever_it_is_read(code, engine):
    rolled = bg.roll_boards(5000, seed=0)
    assert len(rolled.faces) == 26
    boards = replace(rolled, codes=rolled.codes.astype("u1" if code == 26 else type(code)))
    boards.codes[4999, 1, 2] = code
    boards = boards[-1:] if engine == "python" else boards
    for read in (
        lambda: bg.score_boards(boards, ["cat"], engine=engine),
        lambda: bg.survey_boards(boards, ["cat"], engine=engine),
        lambda: list(boards.strings()),
        lambda: boards[-1],
    ):
        with pytest.raises(bg.BoardError, match=r"code at \(1, 2\) .* from 0 to 25") as caught:
            read()
        assert caught.value.index == len(boards) - 1


@pytest.mark.parametrize("dtype", [int, float, "u8"])
def test_edited_codes_may_have_any_type_of_number(dtype, words):
    rolled = bg.roll_boards(5, seed=0)
    boards = replace(rolled, codes=rolled.codes.astype(dtype))
    assert bg.score_boards(boards, words).tolist() == one_by_one(rolled, words)
    assert list(boards.strings()) == list(rolled.strings())


@pytest.mark.parametrize(
    "edit",
    [
        {"codes": np.zeros((2, 16), int)},
        {"codes": np.zeros((2, 0, 4), int)},
        {"codes": [[[0]]]},
        {"faces": ("a", None)},
        {"moves": "rook"},
    ],
)
def test_boards_of_the_wrong_make_are_refused(edit):
    with pytest.raises(ValueError, match=f"^{next(iter(edit))} must"):
        replace(bg.roll_boards(2), **edit)


@pytest.mark.parametrize("lengths", [{"min_length": 5}, {"min_length": 2, "max_length": 4}])
def test_lengths_mean_what_they_do_for_one_board(lengths, words, engine):
    boards, options = bg.roll_boards(8, "big", seed=0), {"engine": engine, **lengths}
    expected = [bg.score_board(G, words, "count", **lengths) for G in boards]
    assert expected != one_by_one(boards, words, "count")
    assert bg.score_boards(boards, words, "count", **options).tolist() == expected
    assert bg.survey_boards(boards, words, "count", **options).boards["words"].tolist() == expected
    with pytest.raises(ValueError, match="max_length must be a whole number, 5 or more"):
        bg.score_boards(boards, words, min_length=5, max_length=4)


def test_after_ctrl_c_the_threads_leave_their_chunks_unfinished(words, monkeypatch):
    from boggle_graph.research import kernel

    boards, score = ["p??s/l?tg/si?e/t?rs"] * 20_000, kernel.score.compile
    bg.score_boards(boards[:1], words, engine="compiled")
    before, shares_done, once = set(threading.enumerate()), [], threading.Lock()

    def watched(first, codes, *arrays):
        done = score(first, codes, *arrays)(first, codes, *arrays)
        shares_done.append(done / len(codes))
        if once.acquire(blocking=False):
            os.kill(os.getpid(), signal.SIGINT)
        return done

    monkeypatch.setattr(kernel.score, "compile", lambda *_, **__: watched)
    with pytest.raises(KeyboardInterrupt):
        bg.score_boards(boards, words, workers=2)
    for thread in set(threading.enumerate()) - before:
        thread.join()
    assert 0 < max(shares_done) < 1


def test_a_chunk_that_takes_several_calls_of_the_kernel_is_counted_once(words):
    one, many = (
        bg.survey_boards(["p??s/l?tg/si?e/t?rs"] * n, words, cells=True, engine="compiled")
        for n in (1, 100)
    )
    assert many.boards["score"].tolist() == one.boards["score"].tolist() * 100
    assert many.words == dict.fromkeys(one.words, 100)
    assert many.cells == {cell: 100 * n for cell, n in one.cells.items()}


def test_a_large_board_may_be_an_iterator_of_rows(engine):
    rows = ["catxxxxxx"] + ["x" * 9] * 8
    assert bg.score_boards([reversed(rows)], ["cat"], engine=engine).tolist() == [1]
    assert len(bg.match_table([reversed(rows)], ["cat"], engine=engine)) == 1


def test_a_hash_is_a_hole_in_text_but_a_tile_on_a_graph(engine):
    G = bg.board_graph("cx/")
    G.nodes[0, 1]["letter"] = "#"
    assert bg.score_boards(["c#/", G], ["c#"], "count", engine=engine).tolist() == [0, 1]


def test_graphs_with_the_same_edges_keep_their_own_grids_in_a_table(engine):
    across = bg.board_graph("at/")
    down = across.copy()
    down.nodes[0, 1].update(row=1, col=0)
    table = bg.match_table([across, down, across], ["at"], engine=engine)
    assert table.directions().tolist() == [0, 270, 0]
