"""A proof's checkpoint, its timeout, its bar and its workers."""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

import boggle_graph as bg
from boggle_graph.research.proof import prove, search, terms

from .test_executors import Watched, process_pool

WORDS = ["tea", "eat", "ate", "seat", "east", "teas", "set", "sea", "tease", "state", "taste"]
WORDS += ["test", "asset", "sate", "tees", "ease"]
FORMAT_1 = Path(__file__).parent / "fixtures/proof-format-1.sqlite3"


@pytest.fixture
def many_classes(monkeypatch):
    monkeypatch.setattr(terms, "COMPILED", terms.COMPILED._replace(terms=30))


def stop_after(classes, monkeypatch):
    """Let so many classes be searched, and then press Ctrl-C. Returns those that were."""
    searched = []

    def counted(job, boards, *rest):
        if len(searched) == classes:
            raise KeyboardInterrupt
        searched.append(boards)
        return search.search(job, boards, *rest)

    monkeypatch.setattr(prove, "search", counted)
    return searched


def classes_in(path):
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT count(*) FROM classes").fetchone()[0]
    return 0


@pytest.mark.parametrize("at_least", [None, 12])
def test_a_proof_goes_on_from_its_checkpoint(at_least, many_classes, tmp_path, monkeypatch):
    options = {"at_least": at_least, "workers": 1}
    every = stop_after(None, monkeypatch)
    expected = bg.prove_best_boards((2, 3), WORDS, **options).boards
    options["checkpoint"] = tmp_path / "proof"
    first = stop_after(5, monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        bg.prove_best_boards((2, 3), WORDS, **options)
    rest = stop_after(None, monkeypatch)
    assert bg.prove_best_boards((2, 3), WORDS, **options).boards == expected != []
    assert (first + rest, len(rest) > 5) == (every, True)
    stop_after(0, monkeypatch)
    assert bg.prove_best_boards((2, 3), WORDS, **options).boards == expected


def test_a_half_done_checkpoint_of_format_1_is_finished(tmp_path, monkeypatch):
    path, searched = shutil.copy(FORMAT_1, tmp_path), stop_after(None, monkeypatch)
    resumed = bg.prove_best_boards((2, 3), WORDS, at_least=12, checkpoint=path)
    assert classes_in(path) == 20 + len(searched) > 20
    assert resumed.boards == bg.prove_best_boards((2, 3), WORDS, at_least=12).boards


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"words": WORDS[1:]}, "word list"),
        ({"min_length": 4}, "word list or lengths"),
        ({"rules": "count"}, "rules"),
        ({"shape": (3, 2)}, "shape"),
        ({"moves": "hex"}, "moves"),
        ({"periodic": True}, "wrapping"),
        ({"at_least": 11}, "threshold"),
        ({"at_least": None}, "threshold"),
        ({"fixed": {(0, 0): "e"}}, "held tiles"),
        ({"dice": ["aest"] * 6}, "dice"),
    ],
)
def test_the_checkpoint_of_another_proof_is_refused_and_kept(change, cause, tmp_path):
    path = Path(shutil.copy(FORMAT_1, tmp_path))
    options = {"shape": (2, 3), "words": WORDS, "at_least": 12, "checkpoint": path}
    with pytest.raises(ValueError, match=f"differs in its .*{cause}"):
        bg.prove_best_boards(**options | change)
    assert path.read_bytes() == FORMAT_1.read_bytes()


def test_other_files_are_refused_and_kept(tmp_path):
    text, other, later = tmp_path / "words", tmp_path / "other", tmp_path / "later"
    text.write_text("cat\ndog\n")
    shutil.copy(FORMAT_1, later)
    for path, statement in [(other, "CREATE TABLE job (x)"), (later, "PRAGMA user_version = 2")]:
        with closing(sqlite3.connect(path)) as database:
            database.execute(statement)
    for path, cause in [(text, "not a checkpoint"), (other, "something else"), (later, "format 2")]:
        before = path.read_bytes()
        with pytest.raises(ValueError, match=cause):
            bg.prove_best_boards((2, 3), WORDS, at_least=12, checkpoint=path)
        assert path.read_bytes() == before
    with pytest.raises(OSError, match="cannot use the checkpoint"):
        bg.prove_best_boards((2, 3), WORDS, checkpoint=tmp_path / "no/folder")


def reading(path):
    """A connection in the middle of a SELECT, as a database browser leaves one."""
    database = sqlite3.connect(path)
    return closing(database), database.execute("SELECT * FROM job")


def test_a_reader_neither_stops_a_proof_nor_costs_it_progress(many_classes, tmp_path, monkeypatch):
    options = {"at_least": 12, "workers": 1, "checkpoint": tmp_path / "proof"}
    stop_after(5, monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        bg.prove_best_boards((2, 3), WORDS, **options)
    rest = stop_after(None, monkeypatch)
    reader, _rows = reading(tmp_path / "proof")
    with reader:
        proof = bg.prove_best_boards((2, 3), WORDS, **options)
        assert classes_in(tmp_path / "proof") == 5 + len(rest) > 5
    assert proof.boards == bg.prove_best_boards((2, 3), WORDS, at_least=12).boards


@pytest.mark.parametrize("is_released", [False, True])
def test_classes_wait_while_the_file_is_locked(is_released, tmp_path, monkeypatch, recwarn):
    path, searched = shutil.copy(FORMAT_1, tmp_path), []
    reader, rows = reading(path)  # This file is not in WAL mode, so a reader does lock it.

    def counted(*arguments):
        searched.append(arguments)
        if is_released and len(searched) == 3:
            rows.close()
        return search.search(*arguments)

    monkeypatch.setattr(prove, "search", counted)
    with reader:
        proof = bg.prove_best_boards((2, 3), WORDS, at_least=12, checkpoint=path, workers=1)
    assert classes_in(path) == 20 + is_released * len(searched)
    assert ["locked" in str(warning.message) for warning in recwarn] == [True] * (not is_released)
    assert proof.boards == bg.prove_best_boards((2, 3), WORDS, at_least=12).boards


def test_a_checkpoint_that_is_cut_short_anywhere_is_refused_and_kept(tmp_path):
    whole, path = FORMAT_1.read_bytes(), tmp_path / "proof"
    for size in [*range(1, len(whole), 397), *range(4096, len(whole), 4096), len(whole) - 1]:
        path.write_bytes(whole[:size])
        with pytest.raises(ValueError, match="proof is not a checkpoint, or is damaged"):
            bg.prove_best_boards((2, 3), WORDS, at_least=12, checkpoint=path)
        assert path.read_bytes() == whole[:size]


def test_a_timeout_proves_nothing():
    with pytest.raises(bg.SearchTimeout, match=r"nothing is proved.*a checkpoint would"):
        bg.prove_best_boards((2, 3), WORDS, timeout=0)


def test_a_timeout_holds_while_a_word_is_cut_into_faces_in_countless_ways():
    with pytest.raises(bg.SearchTimeout, match="preparing"):
        bg.prove_best_boards((6, 6), ["a" * 40 + "b"], dice={"a": 1, "aa": 1}, timeout=0.1)


def test_the_time_left_follows_this_runs_rate():
    status = prove._Status(total=10**9 + 100, done_before=100, started=5, sent=2)
    assert status.now(65)[1] == "100 of 1,000,000,100 classes, over 951 years left"
    status.ended += 60_000
    assert status.now(65)[1].endswith("about 12 days left")


def test_the_bar_counts_classes(many_classes, capsys, monkeypatch):
    # Each look at the clock is a second later, so the bar is always redrawn.
    monkeypatch.setattr(
        "boggle_graph.runtime.clock.time", SimpleNamespace(monotonic=count().__next__)
    )
    bg.prove_best_boards((2, 3), WORDS, at_least=12, progress=True)
    assert re.search(r"proving.* (\d+) of \1 classes, about 0 s left", capsys.readouterr().err)


def test_an_executor_gives_the_same_boards(many_classes):
    with ThreadPoolExecutor(2) as threads:
        proof = bg.prove_best_boards((2, 3), WORDS, executor=threads)
    assert proof.boards == bg.prove_best_boards((2, 3), WORDS).boards


@pytest.mark.slow
def test_a_process_pool_takes_dice_and_rules_that_do_not_pickle(many_classes):
    options = {"rules": lambda word: len(word), "dice": ["ts", "ea", "es", "at", "ae", "st"]}
    with process_pool() as pool:
        proof = bg.prove_best_boards((2, 3), WORDS, executor=pool, **options)
    assert proof.boards == bg.prove_best_boards((2, 3), WORDS, **options).boards


@pytest.mark.slow
def test_a_dask_cluster_loses_nothing_with_a_worker(many_classes):
    from distributed import Client, LocalCluster

    expected = bg.prove_best_boards((2, 3), WORDS, at_least=8).boards
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        pid = min(client.run(os.getpid).values())
        watched = Watched(client.get_executor(), WORDS, lambda: os.kill(pid, signal.SIGKILL))
        proof = bg.prove_best_boards((2, 3), WORDS, at_least=8, executor=watched, workers=2)
    assert (proof.boards, watched.tasks > 30) == (expected, True)


@pytest.mark.slow
def test_after_ctrl_c_dask_workers_drop_their_tasks(words, monkeypatch):
    from distributed import Client, LocalCluster

    def busy():
        counts = client.run(lambda dask_worker: len(dask_worker.active_keys))
        return sum(counts.values())

    def press_ctrl_c():
        while not (watched.word_lists and busy()):
            time.sleep(0.05)
        time.sleep(2)  # The task must be past its first check of the clock.
        os.kill(os.getpid(), signal.SIGINT)

    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        watched = Watched(client.get_executor(), words)
        threading.Thread(target=press_ctrl_c, daemon=True).start()
        # Without a plan, the one class is every 4x4 board: years of work.
        monkeypatch.setattr(prove, "make_plan", lambda job, *_: [[p] for p in job.all_boards])
        with pytest.raises(KeyboardInterrupt):
            bg.prove_best_boards((4, 4), words, at_least=3000, executor=watched)
        free = [client.submit(os.getpid, workers=[w], pure=False) for w in client.nthreads()]
        assert len({future.result(timeout=60) for future in free}) == 2


@pytest.mark.slow
def test_the_command_survives_ctrl_c_and_a_kill(tmp_path):
    path, words = tmp_path / "proof", bg.load_words("common")
    command = [sys.executable, "-m", "boggle_graph", "optimize", "--prove", "--shape", "3x3"]
    command += ["--words", "common", "--workers", "1", "--checkpoint", path]
    for stop, code in [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)]:
        before = classes_in(path)
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            while classes_in(path) <= before and process.poll() is None:
                time.sleep(0.01)
            process.send_signal(stop)
            assert (process.communicate()[0], process.returncode) == (b"", code)
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert lines == [f"{text} {n}" for text, n in bg.prove_best_boards((3, 3), words).boards]
