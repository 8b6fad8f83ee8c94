"""Counting the words, matches and cells of many boards."""

from collections import Counter
from collections.abc import Hashable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..board.graph import Shape
from ..errors import InputError
from ..messages import warn
from ..scoring import Rules
from ..text_tables import html_table, text_table
from ..word_counter import WordCounter
from .batch import COLUMNS, Batch
from .encode import Reading
from .scorer import scorer_for


@dataclass(frozen=True, eq=False, repr=False)
class Survey:
    """What `survey_boards` counted. It prints as a short table, and shows as one in a notebook.

    Its `len` is the number of boards. Surveys of the same words and rules add with ``+`` and `sum`,
    to the survey of all their boards in that order. Adding other surveys raises `ValueError`.

    Attributes
    ----------
    boards : dict of numpy.ndarray
        A row for each board, ready for a DataFrame: its ``score``, its distinct ``words``, the
        ``matches`` that spell them, and the letters in the ``longest``, or 0 if it has no word.
    words : collections.Counter
        The number of boards that hold each word, which is spelled as in the word list. A word is
        looked up under the list's fold, so ``words["TEA"]`` finds "tea".
    cells : dict or None
        With ``cells=True``, the number of matches through each node, on all boards together.
    """

    boards: dict[str, NDArray[np.int64]]
    words: Counter[str]
    cells: dict[Hashable, int] | None = None
    # This is the scorer's digest. `+` uses it to refuse surveys with different words or rules.
    _scoring: str | None = None

    def __len__(self) -> int:
        return len(self.boards["score"])

    def __add__(self, other: "Survey") -> "Survey":
        if not isinstance(other, Survey):
            return NotImplemented
        if (self.cells is None) != (other.cells is None):
            raise ValueError("only one of these surveys has cells; make both with cells=True")
        if self._scoring and other._scoring and self._scoring != other._scoring:
            raise InputError(
                "these surveys differ in their words, lengths or rules, so their sum would mean "
                "nothing",
                hint="to compare them, put their boards attributes into one DataFrame",
            )
        boards = {name: np.append(n, other.boards[name]) for name, n in self.boards.items()}
        through = Counter(self.cells)
        # Use `update`, because adding counters with + would drop the nodes that have no matches.
        through.update(other.cells)
        cells = None if self.cells is None else dict(through)
        return Survey(boards, self.words + other.words, cells, self._scoring or other._scoring)

    def __radd__(self, other: int) -> "Survey":
        """Allow `0 + survey`, which is the first step of `sum`."""
        return self if other == 0 else NotImplemented

    def __repr__(self) -> str:
        return f"{self._caption()}\n{text_table(self._rows(), right=range(1, 5))}".rstrip()

    def _repr_html_(self) -> str:
        return html_table(self._rows(), self._caption())

    def _caption(self) -> str:
        count = len(self)
        caption = f"Boards: {count:,}. Different words: {len(self.words):,}."
        likeliest = ", ".join(f"{word} {n / count:.1%}" for word, n in self.words.most_common(3))
        return f"{caption} Likeliest: {likeliest}." if likeliest else caption

    def _rows(self) -> list[list[str]]:
        """The table's heading, and a row for each column of `boards`."""
        if not len(self):
            return []
        rows = [
            [name, f"{n.mean():,.2f}", f"{n.min():,}", f"{np.median(n):,.1f}", f"{n.max():,}"]
            for name, n in self.boards.items()
        ]
        return [["", "mean", "min", "median", "max"], *rows]


def survey_boards(
    boards: Iterable[Any],
    words: Iterable[str],
    rules: Rules = "classic",
    *,
    cells: bool = False,
    min_length: int = 1,
    max_length: int | None = None,
    qu: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    moves: str = "king",
    periodic: bool = False,
    shape: Shape | None = None,
    engine: str = "auto",
) -> Survey:
    """Count the words and matches of many boards, at nearly the speed of `score_boards`.

    Parameters
    ----------
    boards : iterable
        Strings, graphs, or the result of `roll_boards`. A generator is read a chunk at a time.
    words : Trie or iterable of str
    rules : str, dict, list or callable
        As for `score_word`. A word that earns no points is left out of every count. With
        ``"count"``, every word earns a point.
    cells : bool
        Whether to count the matches through each node.
    min_length, max_length, qu, workers, executor, progress, moves, periodic, shape, engine
        As for `score_boards`.

    Returns
    -------
    Survey
        The counts for each board, for each word and, if asked, for each node.

    Raises
    ------
    BoardError
        For the first bad board. Its `index` attribute is that board's position.
    WordListError
        If the words cannot be pickled for the executor.

    Warns
    -----
    UserWarning
        If no word of the list earns points.

    See Also
    --------
    score_boards : The scores alone.
    draw_heatmap : Draws the counts of the cells; ``letter_attr=None`` leaves out the letters.

    Notes
    -----
    A survey visits every match. So a board with an enormous number of matches can be scored, but
    not surveyed.

    Examples
    --------
    >>> boards = ["ct/sa", "ca/tt"]
    >>> survey = survey_boards(boards, ["cat", "cats", "dog"], cells=True)
    >>> survey.words
    Counter({'cat': 2, 'cats': 1})
    >>> survey.boards["matches"].tolist(), survey.cells[0, 0]
    ([2, 2], 4)
    """
    scorer = scorer_for(words, rules, min_length, max_length)
    reading = Reading(moves, periodic, qu, shape)
    batch = Batch(scorer, reading, engine, counts_words=True, counts_cells=bool(cells))
    if scorer.trie and not scorer.points.any():
        warn(
            "no word of the list earns points, so none is counted",
            hint='rules="count" takes every word',
        )
    tables = [np.zeros((0, len(COLUMNS)), np.int64)]
    boards_with = np.zeros(len(scorer.trie), np.int64)
    through: Counter[Hashable] = Counter()
    for chunk in batch.run(boards, workers, executor, progress):
        tables.append(chunk.table)
        through.update(chunk.cells)
        for numbers, boards_each in chunk.found:
            boards_with[numbers] += boards_each

    columns = dict(zip(COLUMNS, np.concatenate(tables).T.copy(), strict=True))
    by_word = {scorer.trie.spellings[n]: int(boards_with[n]) for n in np.flatnonzero(boards_with)}
    found = WordCounter(by_word, scorer.trie.fold)
    return Survey(columns, found, dict(through) if cells else None, scorer.digest)
