import multiprocessing
import os
import pickle
import signal
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import pytest

import boggle_graph as bg

from ..processes import run_python

BOARDS = bg.roll_boards(150_000, shape=(2, 2), seed=0)


@pytest.fixture(scope="module")
def expected(words):
    return bg.score_boards(BOARDS, words).tolist()


class Watched(Executor):
    """Counts the tasks that go to a real executor, and those that carry the words.

    It calls `midway` at the 30th task.
    """

    def __init__(self, inner, words, midway=lambda: None):
        self.inner, self.midway, self.tasks, self.word_lists = inner, midway, 0, 0
        self.telltale = max(words, key=len).encode()

    def submit(self, function, *args):
        self.tasks += 1
        if self.tasks == 30:
            self.midway()
        is_carrying = self.telltale in pickle.dumps(args)
        self.word_lists += is_carrying
        return self.inner.submit(function, *args)


def process_pool():
    return ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn"))


@pytest.fixture(scope="module")
def pool():
    with process_pool() as pool:
        yield pool


def test_threads_share_one_copy_of_the_words(words, expected):
    with ThreadPoolExecutor(3) as threads:
        watched = Watched(threads, words)
        assert bg.score_boards(BOARDS, words, executor=watched).tolist() == expected
    assert watched.word_lists == 1


def test_a_process_pool_gets_the_words_per_worker_not_per_chunk(pool, words, expected):
    watched = Watched(pool, words)
    assert bg.score_boards(BOARDS, words, executor=watched).tolist() == expected
    # A copy can land on a worker that has one, since an executor cannot address a worker.
    assert 1 <= watched.word_lists <= 6 < 30 < watched.tasks

    # Other words, and rules that cannot be pickled, on the same workers.
    scores = bg.score_boards(["ct/sa"], ["cat", "cats"], lambda word: len(word), executor=pool)
    assert scores.tolist() == [7]


def test_a_process_pool_surveys(pool):
    survey = bg.survey_boards(["ct/sa"] * 3, ["cat"], cells=True, executor=pool)
    assert (survey.words, survey.cells[1, 1], survey.cells[1, 0]) == ({"cat": 3}, 3, 0)


def test_a_process_pool_names_a_bad_board_and_what_cannot_be_pickled(pool):
    with pytest.raises(ValueError, match=r"boards\[5000\]"):
        bg.score_boards(["ct/sa"] * 5000 + ["abc"] * 5000, ["cat"], executor=pool)
    with pytest.raises(bg.WordListError, match="word list cannot be pickled"):
        bg.score_boards(["ct/sa"], bg.Trie(["cat"], fold=lambda s: s), executor=pool)
    G = bg.board_graph("ct/sa")
    G.graph["weigh"] = lambda: 0
    with pytest.raises(bg.BoardError, match=r"boards\[1\]: it cannot be pickled"):
        bg.score_boards(["ct/sa", G], ["cat"], executor=pool)


@pytest.mark.slow
def test_a_process_pool_that_loses_a_worker_raises_and_gives_no_scores(words):
    with process_pool() as pool:
        pid = pool.submit(os.getpid).result()
        watched = Watched(pool, words, lambda: os.kill(pid, signal.SIGKILL))
        with pytest.raises(BrokenProcessPool):
            bg.score_boards(BOARDS, words, executor=watched, workers=2)


@pytest.mark.slow
def test_a_dask_cluster_survives_the_loss_of_a_worker(words, expected):
    from distributed import Client, LocalCluster

    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        pids = set(client.run(os.getpid).values())
        watched = Watched(client.get_executor(), words, lambda: os.kill(min(pids), signal.SIGKILL))
        assert bg.score_boards(BOARDS, words, executor=watched, workers=2).tolist() == expected
        assert watched.word_lists <= 8 < 30 < watched.tasks
        client.wait_for_workers(2)
        assert min(pids) not in client.run(os.getpid, on_error="ignore").values()
        assert bg.score_boards(BOARDS[:9000], words, executor=client).tolist() == expected[:9000]


@pytest.mark.slow
def test_a_pool_that_forks_during_a_compile_does_not_hang(tmp_path):
    code = """
        import multiprocessing, signal
        from concurrent.futures import ProcessPoolExecutor
        import boggle_graph as bg
        from boggle_graph.runtime import jit

        bg.optimize_board((3, 3), ["cat"], timeout=0.2)
        print(jit._compiling.locked())
        fork = multiprocessing.get_context("fork")
        with ProcessPoolExecutor(2, fork, signal.alarm, [60]) as pool:  # It ends a hung worker.
            print(bg.score_boards(["ct/sa"] * 300, ["cat"], executor=pool).sum())
    """
    assert run_python(code, NUMBA_CACHE_DIR=str(tmp_path)).split() == ["True", "300"]
