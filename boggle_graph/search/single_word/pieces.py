"""The parts of a word that are most likely to be impossible on their own."""

from itertools import groupby

from .terrain import Terrain


def telling_pieces(terrain: Terrain, word: str) -> list[str]:
    """Each letter's longest run, the word less its outer runs, and the rarest letter's setting.

    They are listed shortest first. A word is absent if any piece of it is.
    """
    runs = sorted(("".join(run) for _, run in groupby(word)), key=len)
    pieces = list({run[0]: run for run in runs}.values())
    inner = len(word) - len(word.lstrip(word[0])), len(word.rstrip(word[-1]))
    rarest = word.index(min(word, key=terrain.supply.__getitem__))
    rare = rarest, rarest + 1
    for (start, stop), margin in [(inner, 0), (inner, 2), (rare, 2), (rare, 6)]:
        pieces.append(word[max(start - margin, 0) : stop + margin])
    return sorted((piece for piece in dict.fromkeys(pieces) if 2 < len(piece) < len(word)), key=len)
