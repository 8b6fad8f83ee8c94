"""Hard words: python -m tests.benchmarks.hard_words [SEED] [--only PART] [--engine E] [--file F]

The part "stalls" has boards that stall a plain trie search. `--file` names a Python file of further
cases, in place of ../shared/cases/hard.py, which is run if it is there. Its `cases(seed)` gives
objects with `name`, `rows`, `words` and `found`.

The parts "small" and "large" count the random words over `ab` that stay undecided for a fixed time,
on a 10x10 board of half `a` and on a 316x316 board of 90% `a`. The part "many" has ten times the
words of "large", and shows that the short ones do not wait behind the long ones.

Every path is checked.
"""

import argparse
import runpy
import time
from functools import partial

import boggle_graph as bg

from ..shared import SHARED
from ..stalls import STALLS, planted, single_row, skewed
from .common import checksum, timed

TIMEOUT = 120
SHORT = 30
# For each part: the board's side, the number of words, the weights of a and b, and the seconds.
RANDOM_WORDS = {
    "small": (10, 100, (1, 1), 20),
    "large": (316, 100, (9, 1), 60),
    "many": (316, 1000, (9, 1), 60),
}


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


def random_words(part, engine, seed):
    *shape, timeout = RANDOM_WORDS[part]
    G, words = skewed(seed, *shape)
    began, found, last_short, undecided = time.perf_counter(), 0, 0, []
    matches = bg.find_matches(G, words, one_per_word=True, engine=engine, timeout=timeout)
    try:
        for word, path in matches:
            assert bg.is_word_path(G, word, path)
            found += 1
            if len(word) <= SHORT:
                last_short = time.perf_counter() - began
    except bg.SearchTimeout as error:
        undecided = error.undecided
    seconds, absent = time.perf_counter() - began, len(set(words)) - found - len(undecided)
    short = [word for word in undecided if len(word) <= SHORT]
    print(f"{part}: {found} found, {absent} absent, {len(undecided)} undecided in {seconds:.1f} s")
    print(f"  up to {SHORT} letters: {len(short)} undecided, the last found at {last_short:.1f} s")


def stalls(engine, seed, file):
    print(f"{'case':32}{'seconds':>8}{'found':>7}{'of':>6}  checksum")
    for name, G, words, expected in cases(seed, file):
        try:
            seconds, matches = timed(partial(one_path_each, G, words, engine))
        except bg.SearchTimeout as error:
            print(f"{name:32}{error}")
            continue
        assert sorted(word for word, _ in matches) == sorted(expected)
        assert all(bg.is_word_path(G, *match) for match in matches)
        print(f"{name:32}{seconds:8.2f}{len(matches):7}{len(words):6}  {checksum(matches)}")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("seed", nargs="?", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=["stalls", *RANDOM_WORDS])
    parser.add_argument("--engine", default="auto")
    parser.add_argument("--file")
    options = parser.parse_args()
    for part in options.only or ["stalls", *RANDOM_WORDS]:
        if part == "stalls":
            stalls(options.engine, options.seed, options.file)
        else:
            random_words(part, options.engine, options.seed)


if __name__ == "__main__":
    main()
