"""Which names may go on a leaderboard."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from ..reading.files import UNPRINTABLE
from ..reading.words import load_words
from ..wordlists import hidden_words, screening

MAX_NAME_LENGTH = 40

# A forbidden word with at least this many letters is also refused inside a longer word. A shorter
# forbidden word is often part of an innocent name, such as Cassandra, Hancock or Kshitij.
_LONG_WORD = 7

# These characters are invisible, although Unicode does not classify them as spaces, combining marks
# or format characters.
_BLANKS = re.compile(
    "[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufffc\U0001d159\U000e0000-\U000e0fff]"
)
_UNSEEN_CATEGORIES = ("Cf", "Mn", "Me")
# Cyrillic and Greek letters that look like Latin ones.
_LOOK_ALIKES = str.maketrans("асеікорѕтухαικορτυν", "aceikopstyxaikoptuv")
_DIGITS_AS_LETTERS = str.maketrans("01345679@$!", "oieasgtgasi")
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")  # The place where two words meet in BigName
_SPELLED_OUT = re.compile(r"\b[a-z](?: [a-z]\b){2,}")  # As in "n a m e"
_STRETCHED = re.compile(r"([a-z])\1{2,}")  # As in "naaame"
_NUMBER = re.compile(r"(?<![a-z\d@$])\d+(?![a-z\d@$])")  # The 455 in "Room 455"


def is_valid(name: str) -> bool:
    """Whether a name is short enough, can be seen, and has no control characters."""
    is_seen = bool(_seen(name).strip())
    return is_seen and len(name) <= MAX_NAME_LENGTH and not UNPRINTABLE.search(name)


def is_offensive(name: str) -> bool:
    """Whether a name holds an English slur or obscenity, plain or lightly disguised.

    >>> is_offensive("Dick Hancock"), is_offensive("d1ckhead")
    (False, True)
    """
    return any(map(_has_refused_word, _readings(name)))


def _has_refused_word(words: list[str]) -> bool:
    # The `names` table of screening.toml describes each of these lists.
    lists = {key: text.split() for key, text in screening()["names"].items()}
    refused = hidden_words().union(lists["refused"]).difference(lists["allowed"])
    long_words = [word for word in refused if len(word) >= _LONG_WORD]
    common = load_words("common")
    for before, word in pairwise(["", *words]):
        # Some forbidden words are also surnames, and are allowed after a first name. After an
        # everyday word such as "big" or "you", they are probably meant as an insult.
        follows_first_name = before == "van" or (len(before) > 1 and before not in common)
        if word in refused and not (word in lists["surnames"] and follows_first_name):
            return True
        # Common words are not searched, because an innocent word such as "woodpeckers" may contain
        # a forbidden word.
        if word not in common and re.search("|".join(lists["inside_words"] + long_words), word):
            return True
    # A player may disguise a forbidden word by putting spaces in it, so join the words and check
    # again. Most short forbidden words are not checked, because joining can form them by chance, as
    # in "Ana L" or "Sam Bo".
    joined = "".join(words)
    return joined in long_words or bool(re.search("|".join(lists["across_words"]), joined))


def _readings(name: str) -> Iterator[list[str]]:
    """Yield each way to read a name as a list of lower-case words.

    Each reading undoes some disguises, such as digits used as letters or repeated letters.
    """
    seen = _seen(name)
    texts = {text.lower().translate(_LOOK_ALIKES) for text in (seen, _CAMEL_CASE.sub(" ", seen))}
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
