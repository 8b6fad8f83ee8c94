"""Which names may go on a leaderboard."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from ..reading.words import load_words
from ..wordlists import hidden_words, screening

MAX_NAME_LENGTH = 40

# A shorter word is often part of an innocent name, as in Cassandra, Hancock and Kshitij.
_LONG_WORD = 7

# Characters that draw nothing, though Unicode does not class them as spaces, marks or formats.
_BLANKS = re.compile(
    "[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufffc\U0001d159\U000e0000-\U000e0fff]"
)
_UNSEEN_CATEGORIES = ("Cf", "Mn", "Me")
# Cyrillic and Greek letters that look like Latin ones.
_LOOK_ALIKES = str.maketrans("асеікорѕтухαικορτυν", "aceikopstyxaikoptuv")
_DIGITS_AS_LETTERS = str.maketrans("01345679@$!", "oieasgtgasi")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")  # Between the words of BigName
_SPELLED_OUT = re.compile(r"\b[a-z](?: [a-z]\b){2,}")  # n a m e
_STRETCHED = re.compile(r"([a-z])\1{2,}")  # naaame
_NUMBER = re.compile(r"(?<![a-z\d@$])\d+(?![a-z\d@$])")  # The 455 of Room 455


def is_blank(name: str) -> bool:
    """Whether nothing of a name would show."""
    return not _seen(name).strip()


def is_offensive(name: str) -> bool:
    """Whether a name holds an English slur or obscenity, plain or lightly disguised.

    >>> is_offensive("Dick Hancock"), is_offensive("d1ckhead")
    (False, True)
    """
    return any(map(_rules().refuse, _readings(name)))


class _Rules:
    """The `names` table of screening.toml, which describes each list."""

    def __init__(self) -> None:
        lists = {key: text.split() for key, text in screening()["names"].items()}
        self.refused = hidden_words().union(lists["refused"]).difference(lists["allowed"])
        self.surnames = frozenset(lists["surnames"])
        long_words = [word for word in self.refused if len(word) >= _LONG_WORD]
        self.inside_words = re.compile("|".join([*lists["inside_words"], *long_words]))
        self.across_words = re.compile("|".join(lists["across_words"]))

    def refuse(self, words: list[str]) -> bool:
        for before, word in pairwise(["", *words]):
            is_surname = word in self.surnames and _may_precede_surname(before)
            if word in self.refused and not is_surname:
                return True
            if self.inside_words.search(word) and word not in load_words("common"):  # Woodpeckers
                return True
        # Short words join by chance: Ana L, Sam Bo.
        joined = "".join(words)
        is_split_word = len(joined) >= _LONG_WORD and joined in self.refused
        return is_split_word or bool(self.across_words.search(joined))


_rules = cache(_Rules)


def _may_precede_surname(word: str) -> bool:
    """An everyday word, such as "big" or "you", makes an insult and not a name."""
    return word == "van" or (len(word) > 1 and word not in load_words("common"))


def _readings(name: str) -> Iterator[list[str]]:
    """The ways to read a name as words of a to z, each with some disguises undone."""
    seen = _seen(name)
    texts = {text.lower().translate(_LOOK_ALIKES) for text in (seen, _HUMP.sub(" ", seen))}
    texts |= {_NUMBER.sub(" ", text).translate(_DIGITS_AS_LETTERS) for text in texts}
    texts |= {text.replace("*", vowel) for text in texts for vowel in "aeiou"}
    texts |= {_STRETCHED.sub(kept, text) for text in texts for kept in (r"\1", r"\1\1")}
    for text in texts:
        spaced = re.sub(r"[\W\d_]+", " ", text)
        yield _SPELLED_OUT.sub(lambda letters: letters[0].replace(" ", ""), spaced).split()


def _seen(name: str) -> str:
    """A name in plain letters, without its accents and its invisible characters."""
    letters = unicodedata.normalize("NFKD", _BLANKS.sub("", name))
    return "".join(c for c in letters if unicodedata.category(c) not in _UNSEEN_CATEGORIES)
