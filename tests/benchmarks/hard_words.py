"""Boards that stall a plain trie search: python -m tests.benchmarks.hard_words [ENGINE] [SEED]"""

import sys
from functools import partial
from itertools import chain

import boggle_graph as bg

from ..stalls import STALLS
from .common import checksum, hard_cases_module, timed

TIMEOUT = 120


def one_path_each(G, words, engine):
    return list(bg.find_matches(G, words, one_per_word=True, engine=engine, timeout=TIMEOUT))


def main(engine="auto", seed="0"):
    shared = (
        (case.name, bg.board_graph(case.rows), case.words, case.found)
        for case in hard_cases_module().cases(int(seed))
    )
    ours = ((name, G, [*on, *off], set(on)) for name, f in STALLS.items() for G, on, off in [f()])
    print(f"{'case':26}{'seconds':>8}{'found':>7}{'of':>6}  checksum")
    for name, G, words, expected in chain(shared, ours):
        try:
            seconds, matches = timed(partial(one_path_each, G, words, engine))
        except bg.SearchTimeout as error:
            print(f"{name:26}{error}")
            continue
        assert sorted(word for word, _ in matches) == sorted(expected)
        assert all(bg.is_word_path(G, *match) for match in matches)
        print(f"{name:26}{seconds:8.2f}{len(matches):7}{len(words):6}  {checksum(matches)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
