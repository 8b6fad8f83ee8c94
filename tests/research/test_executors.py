import multiprocessing
import os
import signal
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import pytest

import boggle_graph as bg
from boggle_graph.research.scorer import Scorer

BOARDS = bg.roll_boards(150_000, shape=(3, 3), seed=0)


@pytest.fixture(scope="module")
def words():
    return bg.load_words("common")


@pytest.fixture(scope="module")
def expected(words):
    return bg.score_boards(BOARDS, words).tolist()


class Watched(Executor):
    """Counts what goes to a real executor, and calls `midway` at the 30th task."""

    def __init__(self, inner, midway=lambda: None):
        self.inner, self.midway, self.tasks, self.word_lists = inner, midway, 0, 0

    def submit(self, function, *args):
        self.tasks += 1
        self.word_lists += any(isinstance(arg, Scorer) for arg in args)
        if self.tasks == 30:
            self.midway()
        return self.inner.submit(function, *args)


def process_pool():
    return ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn"))


def test_threads_share_one_copy_of_the_words(words, expected):
    with ThreadPoolExecutor(3) as pool:
        watched = Watched(pool)
        assert bg.score_boards(BOARDS, words, executor=watched).tolist() == expected
    assert watched.word_lists == 1


def test_a_process_pool_gets_the_words_per_worker_not_per_chunk(words, expected):
    with process_pool() as pool:
        watched = Watched(pool)
        assert bg.score_boards(BOARDS, words, executor=watched).tolist() == expected
        # A copy can land on a worker that has one, since an executor cannot address a worker.
        assert watched.word_lists <= 6 < 30 < watched.tasks

        # Other words, and rules that cannot be pickled, on the same workers.
        scores = bg.score_boards(["ct/sa"], ["cat", "cats"], lambda word: len(word), executor=pool)
        assert scores.tolist() == [7]
        with pytest.raises(ValueError, match=r"boards\[5000\]"):
            bg.score_boards(["ct/sa"] * 5000 + ["abc"] * 5000, ["cat"], executor=pool)


@pytest.mark.slow
def test_a_process_pool_that_loses_a_worker_raises_and_gives_no_scores(words):
    with process_pool() as pool:
        pid = pool.submit(os.getpid).result()
        watched = Watched(pool, lambda: os.kill(pid, signal.SIGKILL))
        with pytest.raises(BrokenProcessPool):
            bg.score_boards(BOARDS, words, executor=watched, workers=2)


@pytest.mark.slow
def test_a_dask_cluster_survives_the_loss_of_a_worker(words, expected):
    from distributed import Client, LocalCluster

    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        pids = set(client.run(os.getpid).values())
        watched = Watched(client.get_executor(), lambda: os.kill(min(pids), signal.SIGKILL))
        assert bg.score_boards(BOARDS, words, executor=watched, workers=2).tolist() == expected
        assert watched.word_lists <= 8 < 30 < watched.tasks
        client.wait_for_workers(2)
        assert min(pids) not in client.run(os.getpid, on_error="ignore").values()
        assert bg.score_boards(BOARDS[:9000], words, executor=client).tolist() == expected[:9000]


def test_a_process_pool_surveys_and_names_what_cannot_be_pickled():
    G = bg.board_graph("ct/sa")
    G.graph["weigh"] = lambda: 0
    with process_pool() as pool:
        with pytest.raises(bg.WordListError, match="word list cannot be pickled"):
            bg.score_boards(["ct/sa"], bg.Trie(["cat"], fold=lambda s: s), executor=pool)
        with pytest.raises(bg.BoardError, match=r"boards\[1\]: it cannot be pickled"):
            bg.score_boards(["ct/sa", G], ["cat"], executor=pool)
        survey = bg.survey_boards(["ct/sa"] * 3, ["cat"], cells=True, executor=pool)
    assert (survey.words, survey.cells[1, 1], survey.cells[1, 0]) == ({"cat": 3}, 3, 0)
