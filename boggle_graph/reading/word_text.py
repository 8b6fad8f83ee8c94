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
    bare_entries,
    check_titles,
    leave_out,
    line_error,
    without_bullets,
    without_definitions,
    without_sentences,
)
from .word_tables import NUMBER, WORD_HEADINGS, are_definitions, first_lines, most, word_column

FORMS = ("auto", "lines", "fields", "glossary")

# Most long lists have only lines such as `cat`, or only lines such as `cat 120`.
_PLAIN = re.compile(r"(?:\n++[A-Za-zÀ-\u1fff][A-Za-zÀ-\u1fff'.-]*+)*+\n*+")
_COUNTED = re.compile(r"(?:\n[a-z][\w'.-]*+[ \t][0-9]++)++\n*+")
# This finds a line such as `word`, which is a header in a spreadsheet.
_WORD_HEADING = re.compile(rf"(?i)\n(?:{'|'.join(WORD_HEADINGS)})\n")
# This matches a comment, either on a line of its own or after an entry and a space.
_COMMENT = re.compile(r"(?<=\n)[ \t]*+(?:#|//).*|[ \t](?:#|//)(?:[ \t].*|[^\W\d_].*)?(?=\n)")
# This matches a line that the file itself marks as not holding entries.
_MARKED_LINE = re.compile(
    r"""(?x) \n (?:
      (?=.*:[ \t,;"]*+\n) (?!.*[\t,;|]"?\w) .*  # A title ends with a colon, as in `Week 3:`,
    | .*+(?=\n===+\n) | ===+                    # or it is underlined with `===`.
    | (?=[-|: ]++\n) .*--.*                     # A table has borders such as `|---|`.
    | sep=.                                     # Excel names its separator, as in `sep=;`.
    | [ \t,;]++                                 # An empty row has only separators.
    ) (?=\n)"""
)
# This matches a note beside an entry. As `leave_out` needs, the first group is what to keep.
_NOTE = r"""(?x) (?=[ (]) () (
      [ ]?\([^()\n]*+\) | [ ]\[[^\[\]\n]*+\]  # A note is in brackets, as in `cat (n)` or `cat [n]`,
    | [ ]/[^ /\n]+/                           # or it is a pronunciation, as in `cat /kat/`,
    | [ ](?:n|v|adj|adv)\.(?=\n)              # or a part of speech, as in `cat n.`,
    | (?<=,) [ ](?:and|or)[ ]                 # or the `and` of `cat, dog, and emu`,
                                              # or a translation, as in `மீன் fish` or `fish மீன்`.
    | (?<=[\u0370-\u1dff\u3040-\ud7ff]) [ ][A-Za-z] [^,;|\t\n]*
    | (?<=[A-Za-z]) [ ][\u0370-\u1dff\u3040-\ud7ff] [^,;|\t\n]*
    )"""
# This matches the text between separators. The comma in 1,200 is not a separator.
_FIELD = re.compile(r"(?:[^,;|\t\n，、；،؛]++|(?<=\d),(?=\d))+")
# This matches the other things that separate entries: wide gaps, bullets, arrows, the stars of bold
# type, blanks to fill in, and the colon of `cat:12`.
_GAP = re.compile(r"  +| (?:[•→]|->) |\*\*|___+|:(?=\d+\n)")
# This matches a count at either end of a line, as in `12 cat` and `cat 12`.
_COUNT = re.compile(r"(?m)^ *\d[\d.,%]* | \d[\d.,%]*+(?:e-?\d+)? *$")
# This matches two forms of a word with a slash between them. Either they have the same first
# letter, as in `Maus/Mäuse`, or the slash has spaces around it, as in `go / went`.
_RELATED_FORMS = re.compile(r"([^\W\d])\w+/\1\w+$|\w+ / ")
# This captures the first word of a line, such as the `cat` of `12 cat: a pet`.
_FIRST_WORD = re.compile(r"""\n(?:[^\w\n]|[\d_])*+([^\W\d_][^\s,;|:=/(\["“”–—]*)""")
# This finds signs of markup or code: a bracket, `=`, or a colon between two letters.
_CODE = re.compile(r"[\[\]{}<>=:](?:(?<!:)|(?<=\w:)\w)")
_ENOUGH_SINGLE_WORDS = 20


def words_in_text(
    text: str, name: str, phrases: bool, form: str, column: str | int | None, left_out: list[str]
) -> list[str]:
    """The words of a tidied text from the file called `name`. See `load_words` for the options.

    Text that is clearly not an entry is added to `left_out`.
    """
    suffix = name.lower().removesuffix(".gz").rpartition(".")[2]
    is_sheet, is_auto = suffix in ("csv", "tsv"), form == "auto"
    data = parse_literal(text, WordListError, name) if is_auto or suffix == "json" else text
    if data is not text:
        return words_in_json(data, left_out, column, is_glossary=not is_auto)
    text = f"\n{text}\n"
    if not (is_plain := _PLAIN.fullmatch(text)):
        if not is_sheet and ("#" in text or "//" in text):
            text = _COMMENT.sub("", text)
        is_plain = _PLAIN.fullmatch(text := _MARKED_LINE.sub("\n", text))
    if not is_auto:
        return _read_as(form, text, phrases)
    if column is not None:
        return word_column(text, is_sheet, column, left_out) or []
    if is_plain and not (is_sheet and _WORD_HEADING.search(text, 0, 200)):
        check_titles(text)
        return text.split()
    if _COUNTED.fullmatch(text):
        return text.split()[::2]
    # A number on the first line is the number of words, unless the next line is a number too.
    if count := re.match(r"\s++(\d+) *\n++(?!\d+\n)\s*\S", text):
        text = text.replace(count[1], "", 1)
    # Treat the file as a hunspell dictionary if it has at least two of these signs: the .dic
    # suffix, a count on the first line, and slashes (which come before hunspell's flags).
    if (suffix == "dic") + bool(count) + ("/" in text) > 1:
        return _hunspell_stems(text, name)
    # Try to read a spreadsheet as a table before removing titles and definitions, because its cells
    # may hold anything, even sentences.
    if not is_sheet:
        text = bare_entries(text, left_out)
    if (cells := word_column(text, is_sheet, None, left_out)) is not None:
        return cells
    if is_sheet:
        text = bare_entries(text, left_out)
    return _entries(text, phrases, left_out)


def entries_beside_grid(lines: list[str], left_out: list[str]) -> list[str]:
    """The entries in the lines above or below the grid of a word search, without their labels."""
    text = "\n".join(["", *lines, ""])
    if are_definitions([line.partition(": ")[2] for line in lines]):
        text = without_definitions(text, left_out)
    text = without_sentences(re.sub(r"\n[^:\n]{1,40}: +", "\n", text), left_out)
    return [entry for entry in _read_as("fields", text, True) if not entry.isdigit()]


def _read_as(form: str, text: str, phrases: bool) -> list[str]:
    """Read the entries in the form that the user chose, without any guessing."""
    text = without_bullets(text)
    if form == "lines":
        return [unquoted(line.strip()) for line in re.findall(".+", text)]
    if form == "fields":
        return _fields(text)
    # In a glossary, the entry ends at a separator, at a note, or where the definition starts.
    heads = re.sub(rf"(?:[,;|\t]| [(\[/]|{DEFINITION_MARK}).*", "", text)
    return _fields(heads) if phrases and heads != text else _FIRST_WORD.findall(text)


def _hunspell_stems(text: str, name: str) -> list[str]:
    warn(
        f"{name} is a hunspell dictionary: affixes are not expanded, and forbidden words and parts "
        "of compounds are kept",
        hint="hunspell's unmunch makes a plain list",
    )
    # A line such as `and\/or/S po:noun` has the stem `and\/or`, followed by flags and other fields.
    stems = re.findall(r"\n(?! )((?:\\/|[^\s/]| (?!\w\w:))+)", text)
    return [stem.replace("\\/", "/") for stem in stems]


def _entries(text: str, phrases: bool, left_out: list[str]) -> list[str]:
    """Every field of every line, without its notes and counts."""
    if _PLAIN.fullmatch(text) and text.strip():
        return text.split()
    if most(_COUNT.search, lines := first_lines(text)):
        first = next(filter(_COUNT.search, lines))
        if phrases and first[0].isupper():
            hint = "use form='lines' to keep the numbers, or put a comma before each count"
            raise line_error(text, first, "ends with a count, or with part of its entry", hint)
        text = _COUNT.sub("", text)
    entries = _fields(_GAP.sub("\t", leave_out(_NOTE, text, left_out)))
    if not entries and any(left_out):
        raise WordListError("it holds only titles and sentences", hint="use form='lines'")
    joined = "\n".join(entries)
    if code := _CODE.search(joined):
        raise line_error(text, code[0], "holds markup or code", "remove it, or use form='lines'")
    if "/" in joined:
        entries = _split_at_slashes(entries)
    spaced = [entry for entry in entries if " " in entry]
    if phrases:
        is_doubtful = most(lambda entry: entry.count(" ") > 1, entries)
    elif 2 * len(spaced) > len(entries):  # Most entries have spaces, so spaces separate words.
        return _fields("\t".join(entries).replace(" ", "\t"))
    else:
        # If there are many single words, each line or field is one entry, even if it has a space.
        # If there are only a few, the meaning of a space is unclear.
        is_doubtful = bool(spaced) and len(entries) - len(spaced) < _ENOUGH_SINGLE_WORDS
    if is_doubtful:
        hint = "put commas between the entries, and keep phrases whole with form='fields'"
        raise line_error(text, spaced[0], "may hold a phrase, or separate words", hint)
    return entries


def _split_at_slashes(entries: list[str]) -> list[str]:
    """Split an entry such as `mouse/mice` into two words, but keep one such as `ami/e` whole."""
    english = set(bundled_words("english"))
    words: list[str] = []
    for entry in entries:
        parts = re.split(" ?/ ?", entry)
        words += parts if english.issuperset(parts) or _RELATED_FORMS.match(entry) else [entry]
    return words


def _fields(text: str) -> list[str]:
    """The fields without their quotes. A number is kept only if it is a whole line."""
    fields = map(str.strip, _FIELD.findall(text))
    bare = filter(None, (f if f.isalpha() else unquoted(f).strip('"') for f in fields))
    lines = set(text.split("\n"))
    return [field for field in bare if field in lines or not NUMBER.fullmatch(field)]
