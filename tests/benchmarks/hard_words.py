"""Boards that stall a plain trie search: python -m tests.benchmarks.hard_words [ENGINE] [SEED]

A third argument names a Python file of further cases, in place of ../shared/cases/hard.py, which
is run if it is there. Its `cases(seed)` gives objects with `name`, `rows`, `words` and `found`.
"""

import runpy
import sys
import time
from functools import partial

import boggle_graph as bg

from ..shared import SHARED
from ..stalls import STALLS, planted, single_row, skewed
from .common import checksum, timed

TIMEOUT = 120
SKEWED_TIMEOUT = 60
SHORT = 30


def one_path_each(G, words, engine):
    return list(bg.find_matches(G, words, one_per_word=True, engine=engine, timeout=TIMEOUT))


def cases(seed, file):
    builders = {**STALLS, "single_row": partial(single_row, seed)}
    builders |= {f"planted_in_{n}_letters": partial(planted, n, seed) for n in (2, 5, 6)}
    for name, build in builders.items():
        G, on, off = build()
        yield name, G, on + off, on
    usual = SHARED / "cases/hard.py"
    if file or usual.exists():
        for case in runpy.run_path(file or str(usual))["cases"](seed):
            yield f"file: {case.name}", bg.board_graph(case.rows), case.words, case.found


def short_words_among_hard_ones(engine, seed):
    G, words = skewed(seed)
    began, last_short, undecided = time.perf_counter(), 0, []
    matches = bg.find_matches(G, words, one_per_word=True, engine=engine, timeout=SKEWED_TIMEOUT)
    try:
        for word, path in matches:
            assert bg.is_word_path(G, word, path)
            if len(word) <= SHORT:
                last_short = time.perf_counter() - began
    except bg.SearchTimeout as error:
        undecided = error.undecided
    short = [word for word in undecided if len(word) <= SHORT]
    print(f"skewed: {len(undecided)} of {len(words)} words undecided after {SKEWED_TIMEOUT} s")
    print(f"  up to {SHORT} letters: {len(short)} undecided, the last found at {last_short:.1f} s")
    assert not short


def main(engine="auto", seed="0", file=None):
    print(f"{'case':32}{'seconds':>8}{'found':>7}{'of':>6}  checksum")
    for name, G, words, expected in cases(int(seed), file):
        try:
            seconds, matches = timed(partial(one_path_each, G, words, engine))
        except bg.SearchTimeout as error:
            print(f"{name:32}{error}")
            continue
        assert sorted(word for word, _ in matches) == sorted(expected)
        assert all(bg.is_word_path(G, *match) for match in matches)
        print(f"{name:32}{seconds:8.2f}{len(matches):7}{len(words):6}  {checksum(matches)}")
    short_words_among_hard_ones(engine, int(seed))


if __name__ == "__main__":
    main(*sys.argv[1:])
