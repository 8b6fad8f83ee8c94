"""What the benchmarks share. Run each from the checkout: python -m tests.benchmarks.NAME"""

import importlib.util
import random
import sys
import time
import zlib
from collections import Counter

from ..shared import SHARED

ENABLE2K = SHARED / "data/enable2k.txt"
BEST_4X4 = "pers/latg/sine/ters"


def need(path):
    if not path.exists():
        sys.exit(f"this benchmark needs ../shared/{path.relative_to(SHARED)}")
    return path


def timed(job):
    began = time.perf_counter()
    result = job()
    return time.perf_counter() - began, result


def best_of(runs, *jobs):
    """Each job's least time and its result. They take turns, so that noise falls on all alike."""
    rounds = [[timed(job) for job in jobs] for _ in range(runs)]
    return [min(column, key=lambda run: run[0]) for column in zip(*rounds, strict=True)]


def checksum(values):
    return f"{zlib.crc32(repr(list(values)).encode()):08x}"


def english_rows(side, seed=0):
    """A square board whose letters are as frequent as in ENABLE2K."""
    letters = sorted(Counter("".join(need(ENABLE2K).read_text().split())).items())
    rng = random.Random(seed)
    return ["".join(rng.choices(*zip(*letters, strict=True), k=side)) for _ in range(side)]


def hard_cases_module():
    spec = importlib.util.spec_from_file_location("hard", need(SHARED / "cases/hard.py"))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
