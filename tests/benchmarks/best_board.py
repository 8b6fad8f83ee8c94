"""The optimiser against the proven optima: python -m tests.benchmarks.best_board"""

from functools import partial

import boggle_graph as bg

from .batch import dense
from .common import ENABLE2K, timed, word_file

# The best scores on ENABLE2K, as published by hybrid-boggle.
OPTIMA = {(3, 3): 545, (3, 4): 1651, (4, 4): 3625}


def report(title, shape, words, **options):
    print(f"{shape[0]}x{shape[1]}, {title}")
    scores = []
    for seed in range(5):
        search = partial(bg.optimize_board, shape, words, seed=seed, progress=False, **options)
        seconds, best = timed(search)
        assert bg.score_board(best.board, words) == best.score
        assert "dice" not in options or bg.can_roll(best.board, options["dice"])
        at = best.history[-1].boards_scored
        print(f"  seed {seed}: {best.score} at board {at:,}; stopped after {seconds:.1f} s")
        scores.append(best.score)
    if ENABLE2K.exists():
        print(f"  {scores.count(OPTIMA[shape])} of 5 reach {OPTIMA[shape]}")


def main():
    words, boards = bg.load_words(word_file()), dense(500_000)
    score = partial(bg.score_boards, words=words, qu=True, workers=1, progress=False)
    score(boards[:1000])  # Compile first.
    budget, _ = timed(lambda: score(boards))
    title = f"one thread, within the {budget:.1f} s that 500,000 dense boards take to score"
    report(title, (4, 4), words, workers=1, timeout=budget)
    for shape in OPTIMA:
        report("until it stops by itself", shape, words, timeout=120)
    report("with the new dice", (4, 4), words, dice="new", timeout=120)


if __name__ == "__main__":
    main()
