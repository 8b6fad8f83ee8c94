"""Finding the words in a file's text. docs/input.md states the rules."""

import re

from ..errors import WordListError
from ..letters import unquoted
from ..messages import warn
from ..wordlists import bundled_words
from .literals import parse_literal
from .word_json import words_in_json
from .word_lines import (
    DEFINITION_MARK,
    LABEL,
    refuse,
    refuse_title,
    without_bullet,
    without_definitions,
    without_sentences,
    without_titles,
)
from .word_tables import NUMBER, are_definitions, word_column

FORMS = ("auto", "lines", "fields", "glossary")

# One word on each line and nothing else. Most long lists are like this, and skip all the rules.
_PLAIN = re.compile(r"(?:[A-Za-zÀ-\u1fff][A-Za-zÀ-\u1fff'.-]*+\n?)*+\n*+")
# So do frequency lists that have only lines such as `cat 120`.
_COUNTED = re.compile(r"(?:[a-z][\w'.-]*+ [0-9]++(?:\n|\Z))++")
_COMMENT = re.compile(r"(?m)^[ \t]*+(?:#|//).*|[ \t](?:#|//)(?:[ \t].*|[^\W\d_].*)?$")
_MARKED_LINE = re.compile(
    r"""(?mx) ^(?:
      (?=.*:[ \t,;"]*+$) (?!.*[\t,;|]"?\w) .*  # a title such as `Week 3:`
    | .*(?=\n===+$) | ===+                     # a title and its underline
    | (?=[-|: ]++$) .*--.*                     # a rule such as `|---|`
    | sep=.                                    # Excel's note of the delimiter
    )$"""
)
_NOTE = re.compile(
    r"""(?x)
      [ ]* \([^()]*+\) | [ ]\[[^\[\]]*+\]          # `travel (-led)` or `cat [n]`
    | [ ]/[^ /]+/ | [ ](?:n|v|adj|adv)\.$          # `cat /kat/` or `cat n.`
    | (?<=,[ ]) (?:and|or)[ ]                      # the `and` of `cat, dog, and emu`
    | (?<=[\u0370-\u1dff\u3040-\ud7ff]) [ ][A-Za-z] [^,;|\t]*  # a translation, as in `மீன் fish`
    | (?<=[A-Za-z]) [ ][\u0370-\u1dff\u3040-\ud7ff] [^,;|\t]*  # or in `fish மீன்`"""
)
_FIELD = re.compile(r"(?:[^,;|\t，、；،؛]|(?<=\d),(?=\d))+")  # Not the comma in 1,200
# Other things that separate entries: wide gaps, bullets, arrows, bold type, blanks to fill in, and
# the colon of `cat:12`.
_GAP = re.compile(r"  +| (?:[•→]|->) |\*\*|___+|:(?=\d+$)")
_NUMBER_AT_AN_END = re.compile(r"^\d[\d.,%]* | \d[\d.,%]*+(?:e-?\d+)?$")
_RELATED_FORMS = re.compile(r"([^\W\d])\w+/\1\w+$|\w+ / ")  # `Maus/Mäuse` or `go / went`
_FIRST_WORD = re.compile(r"""[^\W\d_][^\s,;|:=/(\["“”–—]*""")  # The `cat` of `12 cat: a pet`
_CODE = re.compile(r"[\[\]{}<>=]|\w:\w")
_ENOUGH_SINGLE_WORDS = 20


def words_in_text(
    text: str, name: str, phrases: bool, form: str, column: str | int | None, left_out: list[str]
) -> list[str]:
    """The words of a tidied text from the file called `name`. See `load_words` for the options.

    Text that is plainly not an entry is added to `left_out`.
    """
    suffix = name.lower().removesuffix(".gz").rpartition(".")[2]
    is_sheet, is_auto = suffix in ("csv", "tsv"), form == "auto"
    if is_auto and column is None and not is_sheet and _PLAIN.fullmatch(text):
        words = text.split()
        # The first word may be a title if it is the only one with a capital.
        if words[2:] and words[0][1:] and words[0].istitle() and text[len(words[0]) :].islower():
            refuse_title(0, words)
        return words
    if is_auto and column is None and _COUNTED.fullmatch(text):
        return text.split()[::2]
    data = parse_literal(text, WordListError, name) if is_auto or suffix == "json" else None
    if data is not None:
        return words_in_json(data, left_out, column, is_glossary=not is_auto)
    if not is_sheet and ("#" in text or "//" in text):
        text = _COMMENT.sub("", text)
    lines = _MARKED_LINE.sub("", text).split("\n")
    if not is_auto:
        return _read_as(form, lines, phrases)
    first = next(filter(None, lines), "")
    has_count = first.strip().isdigit() and not "".join(lines[:9]).isdigit() and column is None
    if has_count:
        lines[lines.index(first)] = ""
    # Treat it as hunspell if it has two of: the .dic suffix, a leading count, slash flags.
    if (suffix == "dic") + has_count + ("/" in text) > 1:
        return _hunspell_stems("\n".join(lines), name)
    # A sheet is tried as a table first, since its cells may hold anything, even sentences.
    if column is None and not is_sheet:
        lines = without_definitions(without_titles(lines, left_out), left_out)
    cells = word_column(lines, is_sheet or first.startswith("|"), column, left_out)
    if cells is not None:
        return cells
    if is_sheet:
        lines = without_definitions(without_titles(lines, left_out), left_out)
    return _entries(lines, phrases, left_out)


def entries_beside_grid(lines: list[str], left_out: list[str]) -> list[str]:
    """The entries in the lines above or below the grid of a word search, without their labels."""
    if are_definitions([line.partition(": ")[2] for line in lines]):
        lines = without_definitions(lines, left_out)
    lines = without_sentences([LABEL.sub("", line) for line in lines], left_out)
    return [entry for entry in _read_as("fields", lines, True) if not entry.isdigit()]


def _read_as(form: str, lines: list[str], phrases: bool) -> list[str]:
    """The entries when the user has said what to read, so that nothing needs to be decided."""
    lines = list(map(without_bullet, lines))
    if form == "lines":
        return [unquoted(line.strip()) for line in lines if line.strip(" \t,;")]
    if form == "fields":
        return [field for line in lines for field in _fields(line)]
    # In a glossary, an entry ends at a separator, a note or the mark of a definition.
    heads = [DEFINITION_MARK.split(_NOTE.sub("\t", line))[0] for line in lines]
    heads = [next(iter(_fields(head)), "") for head in heads]
    if phrases and heads != [line.strip() for line in lines]:  # Something marks the definitions.
        return heads
    return [word[0] for word in map(_FIRST_WORD.search, lines) if word]


def _hunspell_stems(text: str, name: str) -> list[str]:
    warn(
        f"{name} is a hunspell dictionary: affixes are not expanded, and forbidden words and parts "
        "of compounds are kept",
        hint="hunspell's unmunch makes a plain list",
    )
    stems = re.findall(r"(?m)^(?! )(?:\\/|[^\s/]| (?!\w\w:))+", text)  # `and\/or/S po:noun`
    return [stem.replace("\\/", "/") for stem in stems]


def _entries(lines: list[str], phrases: bool, left_out: list[str]) -> list[str]:
    """Every field of every line, without its notes and counts."""
    numbered = [at for at, line in enumerate(lines) if _NUMBER_AT_AN_END.search(line.strip())]
    has_counts = 2 * len(numbered) > sum(map(bool, lines))
    if phrases and has_counts and lines[numbered[0]][0].isupper():
        hint = "use form='lines' to keep the numbers, or put a comma before each count"
        refuse(numbered[0], lines, "ends with a count, or with part of its entry", hint)
    entries = []
    for at, line in enumerate(map(str.strip, lines)):
        if line.isalpha():
            entries.append(line)
            continue
        left_out += _NOTE.findall(line)
        line = _NOTE.sub("", _NUMBER_AT_AN_END.sub("", line) if has_counts else line)
        fields = _fields(_GAP.sub("\t", line))
        if any(map(_CODE.search, fields)):
            refuse(at, lines, "holds markup or code", "remove it, or keep it with form='lines'")
        entries += fields
    if not entries and any(left_out):
        raise WordListError(
            "it holds only titles and sentences", hint="read them with form='lines'"
        )
    if any("/" in entry for entry in entries):
        entries = _split_at_slashes(entries)
    spaced = [entry for entry in entries if " " in entry]
    if phrases:
        is_doubtful = 2 * sum(entry.count(" ") > 1 for entry in spaced) > len(entries)
    elif 2 * len(spaced) > len(entries):  # Most entries have spaces, so spaces separate words.
        return [word for entry in entries for word in _fields(entry.replace(" ", "\t"))]
    else:
        # Many single words show that each line or field is one entry, even if it has a space.
        is_doubtful = bool(spaced) and len(entries) - len(spaced) < _ENOUGH_SINGLE_WORDS
    if is_doubtful:
        at = next((at for at, line in enumerate(lines) if spaced[0] in line), 0)
        hint = "put commas between the entries, and keep phrases whole with form='fields'"
        refuse(at, lines, "may hold a phrase, or separate words", hint)
    return entries


def _split_at_slashes(entries: list[str]) -> list[str]:
    """Make two words of `mouse/mice`, but not of `ami/e`."""
    english = set(bundled_words("english"))
    words: list[str] = []
    for entry in entries:
        parts = re.split(" ?/ ?", entry)
        words += parts if english.issuperset(parts) or _RELATED_FORMS.match(entry) else [entry]
    return words


def _fields(line: str) -> list[str]:
    """A line's fields without their quotes, and without any numbers that stand beside words."""
    fields = [
        bare for field in _FIELD.findall(line) if (bare := unquoted(field.strip()).strip('"'))
    ]
    return [field for field in fields if not NUMBER.fullmatch(field)] or fields
