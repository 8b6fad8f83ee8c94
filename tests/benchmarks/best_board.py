"""The optimiser against the proven optima: python -m tests.benchmarks.best_board"""

from functools import partial

import boggle_graph as bg

from .common import ENABLE2K, timed, word_file

# The shape, its best score as published by hybrid-boggle, and the seconds allowed.
GOALS = [((3, 3), 545, 10), ((3, 4), 1651, 30), ((4, 4), 3625, 120)]


def main():
    words = bg.load_words(word_file())
    for shape, optimum, timeout in GOALS:
        for seed in range(5):
            search = partial(bg.optimize_board, shape, words, seed=seed, timeout=timeout)
            seconds, best = timed(search)
            assert bg.score_board(best.board, words) == best.score
            goal = f" of {optimum}" if ENABLE2K.exists() else ""
            print(
                f"{shape} seed {seed}: {best.score}{goal}, at board "
                f"{best.history[-1].boards_scored:,}; stopped after {seconds:.1f} s"
            )


if __name__ == "__main__":
    main()
