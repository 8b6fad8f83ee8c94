import math
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count, islice

import pytest

from boggle_graph.runtime.clock import Clock, OutOfTime
from boggle_graph.runtime.parallel import parallel_map

from ..processes import run_python


@pytest.fixture(params=["calling thread", "threads", "executor"])
def where(request):
    """Leaving the executor's block waits for its tasks, so a task that goes on hangs the test."""
    with ThreadPoolExecutor(2) as executor:
        yield {
            "workers": 1 if request.param == "calling thread" else 2,
            "executor": executor if request.param == "executor" else None,
        }


def endless(task, clock):
    while True:
        clock.check()
        time.sleep(0.001)


def test_an_endless_stream_is_read_only_a_little_ahead(where):
    tasks = count()
    with closing(parallel_map(lambda n, _: str(n), tasks, Clock(), **where)) as results:
        assert list(islice(results, 50)) == list(map(str, range(50)))
    assert next(tasks) < 60


def test_unordered_results_come_as_they_end():
    may_end = threading.Event()

    def work(task, _):
        return task if task else may_end.wait() and task

    results = parallel_map(work, range(3), Clock(), workers=2, ordered=False)
    first = list(islice(results, 2))
    may_end.set()
    assert (first, list(results)) == ([1, 2], [0])


def test_a_timeout_ends_the_tasks(where):
    with pytest.raises(OutOfTime):
        list(parallel_map(endless, count(), Clock(0.05), **where))


def test_ctrl_c_ends_the_tasks(where):
    once = threading.Lock()

    def work(task, clock):
        if once.acquire(blocking=False):
            os.kill(os.getpid(), signal.SIGINT)
        endless(task, clock)

    with pytest.raises(KeyboardInterrupt):
        list(parallel_map(work, count(), Clock(), **where))


def test_an_error_in_one_task_ends_the_others_and_leaves_no_thread():
    before = set(threading.enumerate())
    with pytest.raises(ZeroDivisionError):
        list(parallel_map(lambda n, clock: endless(1 / n, clock), count(), Clock(), workers=3))
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize("timeout", [-1, math.nan, "5", True])
def test_a_timeout_is_a_number_of_seconds(timeout):
    with pytest.raises(ValueError, match="timeout must be a number of seconds"):
        Clock(timeout)


@pytest.mark.slow
def test_ctrl_c_at_any_moment_leaves_no_thread_stuck():
    code = """
        import faulthandler, random, signal, time
        from boggle_graph.runtime.clock import Clock
        from boggle_graph.runtime.parallel import parallel_map

        faulthandler.dump_traceback_later(120, exit=True)
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        random.seed(0)
        for trial in range(500):
            tasks, work = range(2000), lambda *_: time.sleep(0.0001)
            results = parallel_map(work, tasks, Clock(), workers=3, ordered=trial % 2)
            next(results)
            try:
                signal.setitimer(signal.ITIMER_REAL, random.uniform(0.001, 0.004))
                list(results)
            except KeyboardInterrupt:
                results.close()
        print(trial)
    """
    assert run_python(code) == "499"


def test_python_can_exit_while_results_are_unread():
    code = """
        from boggle_graph.runtime.clock import Clock
        from boggle_graph.runtime.parallel import parallel_map

        results = parallel_map(lambda task, _: task, range(99), Clock(), workers=2)
        print(next(results))
    """
    assert run_python(code) == "0"
