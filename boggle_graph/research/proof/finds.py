"""The boards that reach the threshold: gathering them, and listing each once."""

import numpy as np

from ...errors import InputError
from ...runtime.clock import Clock
from ..scorer import Scores
from ..space import SearchSpace
from ..symmetry import rows_text, symmetries
from .job import Table, as_strings

MAX_BOARDS = 1_000_000
_CHUNK = 1 << 19


class Finds:
    """The boards that reach a threshold, with their exact scores.

    If `rises` is true, the threshold rises to the best score so far, and lesser boards are dropped.
    """

    def __init__(self, cells: int, threshold: int, rises: bool) -> None:
        self.threshold, self.rises = threshold, rises
        self.boards: Table = np.zeros((0, cells), np.uint8)
        self.scores: Scores = np.zeros(0, np.int64)
        self.seconds = 0.0
        """The processor time that finding them took."""

    def add(self, boards: Table, scores: Scores, threshold: int = 0, seconds: float = 0) -> None:
        """Keep the boards that reach the threshold.

        If the boards come from another search, give the threshold that it reached, and its time.
        """
        self.seconds += seconds
        if self.rises and (best := int(scores.max(initial=threshold))) > self.threshold:
            self._rise_to(best)
        if (qualifies := scores >= self.threshold).any():
            self.boards = np.concatenate([self.boards, boards[qualifies]])
            self.scores = np.concatenate([self.scores, scores[qualifies]])
        if len(self.scores) > MAX_BOARDS:
            if not self.rises:
                raise self._refusal(self.threshold)
            # Too many boards tie. Drop them and go on, since a better board may still be found.
            self._rise_to(self.threshold + 1)

    def listed(
        self, space: SearchSpace, automorphisms: Table, clock: Clock
    ) -> list[tuple[str, int]]:
        """Return the text and score of each board and of its symmetric images, best first.

        Boards that have the same `canonical_board` are listed only once.
        """
        if not len(self.scores):
            if self.rises:
                raise self._refusal(self.threshold - 1)
            return []
        # Renumber the faces in alphabetical order, so that rows sort as their texts do.
        faces = np.array([*space.faces, "."], object)
        order = faces.argsort().astype(np.uint8)
        turns = symmetries(space.on_grid(self.boards[:1])[0])
        boards, scores = order.argsort().astype(np.uint8)[self.boards], self.scores
        kept, kept_scores = boards[:0], scores[:0]
        while len(boards):
            clock.check()
            # The search found only some of the symmetric images of each board. Generate the other
            # images, a chunk at a time.
            some = 1 + _CHUNK // len(automorphisms)
            images = boards[:some, automorphisms].reshape(-1, boards.shape[1])
            image_scores = scores[:some].repeat(len(automorphisms))
            is_new = ~np.isin(as_strings(boards), as_strings(images))
            boards, scores = boards[is_new], scores[is_new]
            images, image_scores = _once(images, image_scores, turns)
            kept, kept_scores = np.concatenate([kept, images]), np.append(kept_scores, image_scores)
            if len(kept) > MAX_BOARDS:
                raise self._refusal(self.threshold)
        kept, kept_scores = _once(kept, kept_scores, turns)
        ranking = np.argsort(-kept_scores, kind="stable")
        texts = (
            rows_text(rows.tolist()) for rows in faces[space.on_grid(order[kept[ranking]]).codes]
        )
        return list(zip(texts, kept_scores[ranking].tolist(), strict=True))

    def _rise_to(self, threshold: int) -> None:
        self.threshold, self.boards, self.scores = threshold, self.boards[:0], self.scores[:0]

    def _refusal(self, score: int) -> ValueError:
        many = f"over {MAX_BOARDS:,} boards, mirror images included,"
        if self.rises:
            return ValueError(f"the best score is {score:,}, but {many} have it: too many to list")
        return InputError(
            f"{many} score {score:,} or more: too many to list", hint="set at_least= higher"
        )


def _once(boards: Table, scores: Scores, turns: Table) -> tuple[Table, Scores]:
    """Sort the boards, and keep only the first of any that are turns or mirrors of each other."""
    _, distinct = np.unique(as_strings(boards), return_index=True)
    boards, scores = boards[distinct], scores[distinct]
    least = as_strings(boards)
    for turn in turns:
        turned = as_strings(boards[:, turn])
        least = np.where(turned < least, turned, least)
    firsts = np.sort(np.unique(least, return_index=True)[1])
    return boards[firsts], scores[firsts]
