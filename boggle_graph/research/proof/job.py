"""The input of a proof: the cells, the faces that each may show, and the words as faces."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ...letters import WILDCARD, is_mark
from ...messages import excerpt
from ...runtime.clock import Clock
from ..faces import starts_with_face
from ..scorer import Scores
from ..space import SearchSpace

Table: TypeAlias = NDArray[np.uint8]
Part: TypeAlias = tuple[int, ...]
"""A *part* of the alphabet: the codes of some faces."""
Class: TypeAlias = tuple[Part, ...]
"""A set of boards: for each cell, the faces that it may show."""

# With this limit, a set of cells fits in the bits of one signed integer.
MAX_CELLS = 62
MAX_FACES = 254  # A face is stored in one byte, in which 0 marks the end of a word.
_MAX_SPELLINGS, _MAX_SPELLING_BYTES = 3_000_000, 48_000_000


class ProofJob:
    """The boards and words of a proof, in the form that its kernels need."""

    def __init__(self, space: SearchSpace) -> None:
        _check(space)
        self.space, self.size = space, len(space.G)
        self.touches = nx.to_numpy_array(space.G) > 0
        self.busyness = self.touches @ (1 + self.touches.sum(axis=1))
        """The number of walks of one or two steps from each cell.

        The search chooses a face for the cell with the highest number first.
        """
        self.words_by_part = lru_cache(4)(self._words_by_part)

        dice, held = space.dice, space.held.values()
        offered = tuple(code for code in space.offered if not dice or dice.can_show([*held, code]))
        # If a fixed tile differs from another face only in letter case, both spell the same words.
        # So use the first code that has the same key.
        alike = {cell: (space.keys.index(space.keys[code]),) for cell, code in space.held.items()}
        self.all_boards: Class = tuple(alike.get(cell, offered) for cell in space.G)

    def __reduce__(self) -> tuple[Any, ...]:
        return ProofJob, (self.space,)

    @cached_property
    def spellings(self) -> tuple[Table, Scores]:
        return self.spell(Clock(None))

    def spell(self, clock: Clock) -> tuple[Table, Scores]:
        """Return every way to spell each word that earns points, and the points for each way.

        A spelling is a row of face codes. Each code is increased by 1, so that 0 can mark the end.
        """
        keys, scorer, size = self.space.keys, self.space.scorer, self.size
        most = self._most_of_each_face()
        initials = [keys[code][0] for code in most]
        # A letter is *plain* if only one face can spell it, and that face has no other letter. Most
        # words have only plain letters, so `translate` gives their one spelling quickly.
        plain = {
            ord(keys[code]): code + 1
            for code in most
            if len(keys[code]) == initials.count(keys[code]) == 1 and WILDCARD not in initials
        }
        letters = re.escape("".join(map(chr, plain)))
        is_plain = re.compile(f"[{letters}]*" if letters else "").fullmatch
        longest = size * max(len(keys[code]) for code in most)
        limit = min(_MAX_SPELLINGS, _MAX_SPELLING_BYTES // size)
        rows, points = bytearray(), []
        for key, worth in zip(scorer.trie.keys, scorer.points.tolist(), strict=True):
            if not worth or len(key) > longest:
                continue
            for faces in [key.translate(plain)] if is_plain(key) else self._cuts(key, most, clock):
                if len(faces) <= size:
                    rows += faces.encode("latin-1").ljust(size, b"\0")
                    points.append(worth)
                if len(points) > limit:
                    raise InputError(
                        f"these tiles spell the words in over {limit:,} ways, too many for a proof",
                        hint="use fewer wildcards or a shorter word list",
                    )
        return np.frombuffer(rows, np.uint8).reshape(-1, size), np.array(points, np.int64)

    @cached_property
    def pair_counts(self) -> Any:
        """For each pair of faces, how often they are adjacent in the words."""
        counts = np.zeros((256, 256), np.int64)
        for pairs in pairwise(self.spellings[0].T):
            np.add.at(counts, pairs, 1)
        return (counts + counts.T)[1:, 1:]

    def _words_by_part(self, part_of: tuple[int, ...]) -> tuple[Any, ...]:
        """Return the words that a class can spell, sorted by the parts of the alphabet they use.

        `part_of` gives the number of each face's part, or 0 if the class does not use the face.

        The result has five arrays: the spellings, their lengths, how many leading faces of each are
        in the same parts as in the previous word, how many are the same faces, and the points.
        """
        faces, points = self.spellings
        parts = np.array([0, *part_of], np.uint8)[faces]
        order = np.argsort(as_strings(parts), kind="stable")
        order = order[((parts > 0) == (faces > 0)).all(axis=1)[order]]
        faces, parts = faces[order], parts[order]
        lengths = np.count_nonzero(faces, axis=1).astype(np.uint8)
        return faces.ravel(), lengths, _shared(parts), _shared(faces), points[order]

    def _most_of_each_face(self) -> dict[int, int]:
        """For each face that a board can have, the most cells that can show it at once."""
        keys, most = self.space.keys, Counter(chain(*self.all_boards))
        if dice := self.space.dice:
            # Faces with the same key count as one face, so add up the dice that have any of them.
            holders = Counter(
                key for key, some in zip(keys, dice.dice_with, strict=False) for _ in some
            )
            return {code: min(cells, holders[keys[code]]) for code, cells in most.items()}
        return most

    def _cuts(self, key: str, most: dict[int, int], clock: Clock) -> Iterator[str]:
        """Yield each way to cut a word into faces. `most` limits how often each face is used."""
        stack, keys = [("", key)], self.space.keys
        while stack:
            clock.check()
            faces, rest = stack.pop()
            if not rest:
                yield faces
            elif len(faces) < self.size:
                for code, limit in most.items():
                    face = keys[code]
                    if face[0] not in (rest[0], WILDCARD):
                        continue
                    if faces.count(chr(code + 1)) < limit and starts_with_face(rest, face):
                        stack.append((faces + chr(code + 1), rest[len(face) :]))


def _check(space: SearchSpace) -> None:
    faces, points = space.faces, space.scorer.points
    if points.min() < 0:
        raise InputError(
            f"a proof needs rules with no negative points, but "
            f"{excerpt(space.scorer.trie.spellings[points.argmin()])} scores {points.min()}",
            hint="optimize_board takes such rules",
        )
    if len(space.G) > MAX_CELLS or len(faces) > MAX_FACES:
        raise ValueError(
            f"a proof takes at most {MAX_CELLS} tiles of {MAX_FACES} kinds, not "
            f"{len(space.G):,} of {len(faces):,}"
        )
    if space.dice and not all(space.dice.cubes):
        raise ValueError("a proof cannot take a die whose faces are all blocked")
    if marks := [face for face in faces if face and is_mark(face[0])]:
        raise ValueError(f"a proof cannot take the tile {marks[0]!a}: it starts with a mark")


def as_strings(rows: Table) -> NDArray[np.bytes_]:
    """Each row as one string, so that numpy sorts and compares whole rows."""
    return np.ascontiguousarray(rows).view(f"S{rows.shape[-1]}")[..., 0]


def _shared(rows: Table) -> Any:
    """For each row, the length of the prefix that it shares with the previous row."""
    is_same = np.zeros(rows.shape, bool)
    is_same[1:] = (rows[1:] == rows[:-1]) & (rows[1:] > 0)
    return np.logical_and.accumulate(is_same, axis=1).sum(axis=1, dtype=np.uint8)
