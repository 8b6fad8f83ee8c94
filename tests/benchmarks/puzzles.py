"""Making and covering boards, on five seeds each: python -m tests.benchmarks.puzzles"""

import random
from functools import partial
from itertools import count, islice

import boggle_graph as bg

from ..puzzles.samples import CATS, PLANETS, STRANDS, STRANDS_BOARD
from .common import timed

COMMON = bg.load_words("common")


def report(name, words_for, shape, seeds=5, **options):
    times = []
    for seed in range(seeds):
        words = words_for(seed)
        job = partial(bg.make_board, words, shape, seed=seed, timeout=20, **options)
        try:
            seconds, (G, _) = timed(job)
        except bg.SearchTimeout:
            times.append("over 20")
            continue
        assert bg.find_words(G, words, mode=options.get("mode", "simple")) == sorted(words)
        times.append(f"{seconds:.2f}")
    print(f"{name}: {', '.join(times)} s")


def words_of_rolled_boards():
    for seed in count():
        words = bg.find_words(bg.random_board(seed=seed), COMMON, min_length=5)
        if len(words) >= 20:
            yield random.Random(seed).sample(words, 20)


def main():
    report("ten cats on 4x4", lambda _: CATS, (4, 4))
    report("eight planets on 5x5", lambda _: PLANETS, (5, 5))
    report("congratulations on 4x4", lambda _: ["congratulations"], (4, 4))
    rolled = list(islice(words_of_rolled_boards(), 10))
    report("20 words of a rolled board on 4x4", rolled.__getitem__, (4, 4), seeds=10)
    short = [word for word in COMMON if 4 <= len(word) <= 9]
    report(
        "30 words in a 15x15 word search",
        lambda seed: random.Random(seed).sample(short, 30),
        (15, 15),
        mode="straight",
    )
    report(
        "300 words in a word search",
        lambda seed: random.Random(seed).sample(short, 300),
        None,
        mode="straight",
    )
    report("seven words that cover 8x6", lambda _: list(STRANDS), (8, 6), cover=True)
    seconds, covers = timed(lambda: list(bg.find_covers(bg.board_graph(STRANDS_BOARD), STRANDS)))
    assert STRANDS in map(dict, covers)
    print(f"all {len(covers)} covers of the Strands board by its seven words: {seconds:.3f} s")


if __name__ == "__main__":
    main()
