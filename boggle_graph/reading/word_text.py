"""Finding the words in a file's text, by the rules in docs/input.md."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, takewhile
from typing import Any

from ..errors import WordListError, excerpt, warn
from ..letters import unquoted
from .files import tidy_text
from .literals import WORD_HEADINGS, parse_literal, words_in_json

_OTHER_HEADINGS = {"", "definition", "meaning", "pos", "type", "category", "tag", "translation"}
_SAMPLE_LINES, _SAMPLE_CHARS = 400, 32768
_FIELD = re.compile(r"[^\s,;|]+")
_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]+)*|\.[0-9]+)(?:e[-+]?[0-9]+)?[.%:)]?", re.I)
# A comment, a table's rule, or the line with which Excel names its separator.
_NO_WORDS = re.compile(r"(?m)\n(?:[ \t]*+(?:#|//).*|(?=[-|: ]++$).*--.*|sep=.$)")
# What marks an item of a list, as in `1. cat`, `(1) cat`, `1 - cat`, `a) cat` and `- cat`.
_NUMERAL, _BULLET = r"\(?\d+(?:[.)]| [-–] )", r"(?:\(?[a-z][.)]|[-–*•▪☐])[ \t]"
_MARKER = re.compile(rf"(?:\n[ \t]*+{_BULLET}|(?:\n|\t|  ) *+{_NUMERAL})[ \t]*+(?=[\"“]?[^\W\d])")
_TRAILING_COMMENT = re.compile(r"[ \t](?:#|//)(?:[ \t].*|[^\W\d_].*)?$", re.MULTILINE)
_DELIMITER = re.compile(r"[;|]|(?<!\d),|,(?!\d)")
_PROSE = re.compile(r":$|://|\w [^\W\d].*[.:!)](?!\S)")
# Code, a label or a sentence.
_STRAY = re.compile(r'(?m)^(?:.*[\[\]{}<>";\t].*|.+:(?: .*)?$|.+ .+[!?]$|(?:\S++ ++){4}.*)')
_TWO_WORDS = re.compile(r"(?<![^\s,;|])[^\W\d][^\s,;|]*+[ \t,;|]++[^\W\d]+")
_MARKUP = re.compile(r"(?=.*[^\W\d_]).*[\d:/\\=()<>*]")
# What sets a word off from its definition: `cat: a pet`, `cat - a pet`, `cat (n)`, `cat n. a pet`.
# Capitals do so too, as in `CAT a pet`.
_SET_OFF = r"(?:: | [-–—:] | = (?![\[{])| [(\[<]| (?:n|v|adj|adv)\.)"
_UPPER, _LOWER = "[A-ZÀ-ÞΑ-ΩЁ-Я]{2,}", "[a-zα-ωа-я]"
_DEFINED = re.compile(rf"(?:[^\W\d][\w'-]* *{_SET_OFF}(?!\w+,)|{_UPPER}\W? .*{_LOWER})")
_HEADWORD = re.compile(rf"(?m)^ *+({_UPPER}(?=\W? )|.+?(?={_SET_OFF}|$))")
# Up to five lines, then names with "word" among them, then a row with a number.
_ABOVE_HEADER = re.compile(
    r"""(?:.*\n){1,5}?(?=(?=.*[,;\t])(?:[^\d\n]*[,;\t])?"?word"?(?:[,;\t][^\d\n]*)?\n.*\d)""", re.I
)


def words_in_text(text: str, name: str, phrases: bool) -> list[str]:
    """The words of a list in any accepted form, as for `load_words`."""
    text, stem = tidy_text(text), name.lower().removesuffix(".gz")
    is_sheet = stem.endswith((".csv", ".tsv"))
    if (alone := re.match(r"\s*([A-Z]\w+)\n\n+(?=[a-z])", text)) and text.count("\n\n") == 1:
        warn(f"{alone[1]!r} was read as a word of {name}; if it is a title, end it with ':'")
    if not is_sheet and re.fullmatch(r"[A-Za-z'\n]*+", text):
        return text.split()
    if (data := parse_literal(text, WordListError)) is not None:
        return words_in_json(data)
    if not is_sheet and ("#" in text or "//" in text):
        text = _TRAILING_COMMENT.sub("", text)
    text = _without_markers(_NO_WORDS.sub("\n", "\n" + text), name)[1:]
    text, has_count = re.subn(r"\A\s*+[0-9]+[ \t]*\n(?![0-9]+\s)", "", text, count=1)
    is_dic = stem.endswith(".dic")
    if (is_dic and (has_count or "/" in text)) or (has_count and re.search(r"\w/\w", text)):
        return _hunspell_stems(text, name)
    if above := _ABOVE_HEADER.match(text, 0, 4096):
        text = text[above.end() :]
    forms = list(map(_form_of, text[:_SAMPLE_CHARS].split("\n")))
    votes = Counter(filter(None, reversed(forms)))  # A title comes first, so it loses a tie.
    form = max(votes, key=lambda f: (votes[f], f in "\t;|,", f != "prose"), default="word")
    text = _below_title(text, list(takewhile(form.__ne__, forms)), name, phrases)
    if form == "definition":
        return _checked(_HEADWORD.findall(text), name)
    try:
        words = _word_column(text, form, name, is_sheet)
    except csv.Error as error:
        raise WordListError(f"cannot read it as a table ({error})") from None
    if words is None and phrases:
        parts = [" ".join(_loose_words(part)) for part in re.findall(r"[^\n\t,;|]+", text)]
        words = [part for part in parts if not _NUMBER.fullmatch(part)] or parts
    return _checked(_every_field(text, form, name) if words is None else words, name)


def _without_markers(text: str, name: str) -> str:
    """Drop the numbers and bullets. If most lines have one, the headings among them go too."""
    sample = text[:_SAMPLE_CHARS]
    first = _MARKER.search(sample)
    if not first or not first[0].startswith("\n"):
        return text
    if 2 * len(_MARKER.findall(sample)) >= len(re.findall(r"\S.*", sample)):
        text = re.sub(r"(?m)^[^\W\d].*: *$", "", text[first.start() :])
        if odd := re.search(r"\n *([^\W\d].*)", _MARKER.sub("\n-", text)):
            warn(f"{excerpt(odd[1])} in {name} has no number or bullet, but was read as an entry")
    return _MARKER.sub("\n", text)


def _checked(words: list[str], name: str) -> list[str]:
    """Warn of any entry that is code or a sentence, and of other markup if most have it."""
    sample = words[-_SAMPLE_LINES:]
    odd = [word for word in sample if _MARKUP.match(word[:100])]
    text = "\n".join(words)
    # Looking for the characters first saves most lists the slow pattern.
    stray = any(char in text for char in '[]{}<>";:\t ') and _STRAY.search(text)
    if entry := stray[0] if stray else 2 * len(odd) > len(sample) and odd[0]:
        warn(f"entries of {name} such as {excerpt(entry)} hold more than letters, and were kept")
    return words


def _hunspell_stems(text: str, name: str) -> list[str]:
    warn(
        f"{name} is a hunspell dictionary, read without its .aff file: affixes are not expanded, "
        "forbidden words and parts of compounds are kept, and its SET line is not taken as the "
        "encoding. For a plain list, run hunspell's unmunch on both files"
    )
    stems = re.findall(r"^(?:\\/|[^\s/]| (?!\w\w:))+", text, re.MULTILINE)
    return [stem.replace("\\/", "/") for stem in stems if not stem.startswith(" ")]


def _form_of(line: str) -> str:
    """A line's delimiter, or "definition", "prose" or "word"; nothing for an empty line."""
    line = line[:200].strip(" \t,;|")
    if "\t" not in line and _DEFINED.match(line):
        return "definition"
    delimiter = re.search("\t", line) or _DELIMITER.search(line)
    if _PROSE.search(line[: delimiter.start()] if delimiter else line):
        return "prose"
    return delimiter[0] if delimiter else " " if " " in line else line and "word"


def _below_title(text: str, misfits: list[str], name: str, phrases: bool) -> str:
    """Drop the title, given the forms of the lines above the first that is like most."""
    *lines, rest = text.split("\n", len(misfits))
    cut = max((n for n, form in enumerate(misfits, 1) if form == "prose"), default=0)
    heading = "\n".join(lines[cut:]).lstrip()
    is_apart = heading.endswith("\n")
    if not re.match(r"[A-Z][\w']*:? \w", heading):
        return "\n".join([*lines[cut:], rest])
    is_title = is_apart or not phrases or re.search(r"[\d:]", heading)
    if not is_apart:
        kind = "the title" if is_title else "an entry"
        warn(f"{excerpt(heading)} was read as {kind} of {name}; end a title with ':'")
    return rest if is_title else f"{heading}\n{rest}"


def _every_field(text: str, form: str, name: str) -> list[str]:
    """Every field as a word, with a warning if the lines do not look like that."""
    lines = list(filter(None, map(_loose_words, text[:_SAMPLE_CHARS].split("\n"))))
    counts, singles = Counter(chain.from_iterable(lines)), sum(len(line) == 1 for line in lines)
    # Prose repeats its words. A short text need not, so there any phrase is in doubt.
    repeats = len(lines) > 1 and max(counts.values()) > 1 + counts.total() / 50
    is_short = counts.total() < 100 and 2 * singles < len(lines)
    phrase = r"[^\W\d] +[^\W\d]" if lines[1:] or form != " " else r"\A\s*\S+ (?:an?|the|to) "
    if 2 * singles > len(lines):
        if any(char in text for char in " \t,;|") and (pair := _TWO_WORDS.search(text)):
            warn(
                f"most lines of {name} have one word, but {excerpt(pair[0])} was read as two"
                "; load_words keeps phrases whole with phrases=True"
            )
    elif form == "prose" or repeats or (is_short and re.search(phrase, text)):
        warn(f"{name} may be prose or definitions, but all was read as words; put one on a line")
    return _loose_words(text)


def _word_column(text: str, form: str, name: str, is_sheet: bool) -> list[str] | None:
    """The column of words, if the text is a table with other columns or a header."""
    head = text[:_SAMPLE_CHARS].lstrip("\n").partition("\n")[0]
    if len(head) > 4096:
        return None
    delimiter = next((char for char in "\t;|, " if char in head), "\t")
    delimiter = form if form in "\t;|," else delimiter
    sample = islice(_table_rows(text, delimiter), _SAMPLE_LINES)
    top, *below = [[unquoted(cell.strip()) for cell in row] for row in sample] or [[]]
    if not below and delimiter != " " and len(list(filter(_NUMBER.fullmatch, top))) == 1:
        below = [top]  # A table of one entry, with its count or rank.
    first = [cell.lower() for cell in top]
    columns = [[row[i] for row in below if row[i:] and row[i]] for i in range(len(first))]
    counts = [i for i, cells in enumerate(columns) if cells and all(map(_NUMBER.fullmatch, cells))]
    texts = [i for i, cells in enumerate(columns) if cells and i not in counts]
    if not texts:
        if counts and len(first) > 1 and not WORD_HEADINGS.isdisjoint(first):
            raise WordListError("its column of words is empty")
        return None
    named = next((i for i in texts if first[i] in WORD_HEADINGS), None)
    others = [cell for i, cell in enumerate(first) if i != named and columns[i]]
    has_header = any(first[i] and not _NUMBER.fullmatch(first[i]) for i in counts)
    if named is not None and not has_header and not any(map(_NUMBER.fullmatch, others)):
        is_confirmed = not _OTHER_HEADINGS.isdisjoint(others)
        has_header = is_sheet or is_confirmed
        if is_sheet and not (counts or is_confirmed):
            warn(f"the first line of {name}, with {top[named]!r}, was read as a header")
    # Single words, and beside them mostly phrases, make a glossary.
    phrases = [sum(" " in cell for cell in columns[i]) / len(columns[i]) for i in texts]
    is_glossary = phrases[0] < 0.5 <= max(phrases)
    is_table = len(texts) > 1 and all(len(row) == len(first) for row in below)
    if not (has_header or is_glossary or (is_table and counts)):
        if is_table and (is_sheet or delimiter == "\t"):
            warn(f"every column of {name} was read as words; head one with 'word' to read only it")
        return None
    at = named if named is not None and has_header else texts[0]
    if at != named and len(texts) > 1 and not is_glossary:
        warn(f"{name} has several columns of text; only column {at + 1} was read as words")
    rows = islice(_table_rows(text, delimiter), has_header, None)
    words = [unquoted(row[at].strip()) for row in rows if len(row) > at]
    if counts and words[-1] in ("Total", "TOTAL") and words[0].islower():
        warn(f"the last row of {name}, {words.pop()!r}, was read as a sum and left out")
    return words


def _table_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = map(str.strip, io.StringIO(text)) if delimiter == " " else io.StringIO(text)
    # Strict, since a stray quote would otherwise swallow the rows after it.
    style: dict[str, Any] = {"quoting": csv.QUOTE_NONE} if delimiter in " \t" else {"strict": True}
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, **style)
    return (row for row in rows if "".join(row).strip())


def _loose_words(text: str) -> list[str]:
    """Every field of every line, less the numbers that stand beside words."""
    if not re.search(r"""[0-9"“‘«„]|(?<!\w)'""", text):
        return _FIELD.findall(text)
    words = []
    for line in io.StringIO(text):
        fields = [unquoted(field).strip('"') for field in _FIELD.findall(line)]
        words += [field for field in fields if not _NUMBER.fullmatch(field)] or fields
    return words
