"""What the benchmarks share. Run each from the checkout: python -m tests.benchmarks.NAME"""

import atexit
import random
import shutil
import sys
import tempfile
import time
import zlib
from collections import Counter
from functools import cache
from pathlib import Path

import boggle_graph as bg

from ..shared import HOW_TO_SUPPLY, SHARED

ENABLE2K = SHARED / "data/enable2k.txt"
BEST_4X4 = "pers/latg/sine/ters"


@cache
def word_file():
    """ENABLE2K if it is supplied, or else the bundled list, unpacked."""
    if ENABLE2K.exists():
        return ENABLE2K
    print(f"using the bundled list; for data/enable2k.txt, {HOW_TO_SUPPLY}", file=sys.stderr)
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    path = Path(folder, "english.txt")
    path.write_text("\n".join(bg.load_words()))
    return path


def timed(job, clock=time.perf_counter):
    began = clock()
    result = job()
    return clock() - began, result


def best_of(runs, *jobs):
    """Each job's least time and its result. They take turns, so that noise falls on all alike."""
    rounds = [[timed(job) for job in jobs] for _ in range(runs)]
    return [min(column, key=lambda run: run[0]) for column in zip(*rounds, strict=True)]


def checksum(values):
    return f"{zlib.crc32(repr(list(values)).encode()):08x}"


def english_rows(side, seed=0):
    """A square board whose letters are as frequent as in the word list."""
    letters = sorted(Counter("".join(word_file().read_text().split())).items())
    rng = random.Random(seed)
    return ["".join(rng.choices(*zip(*letters, strict=True), k=side)) for _ in range(side)]
