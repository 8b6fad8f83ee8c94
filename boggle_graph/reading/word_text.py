"""Finding the words in a file's text. docs/input.md states the rules.

Each step takes and returns a list of lines. It empties a line instead of removing it, so that an
error can give the line's number. Text that is plainly not an entry is added to `left_out`.
"""

import re
from itertools import groupby, islice
from typing import NoReturn

from ..errors import WordListError
from ..letters import unquoted
from ..messages import excerpt, warn
from ..wordlists import bundled_words
from .literals import parse_literal
from .word_json import words_in_json
from .word_tables import NUMBER, are_definitions, word_column

FORMS = ("auto", "lines", "fields", "glossary")

# One word on each line and nothing else. Most long lists are like this, and skip all the rules.
_PLAIN = re.compile(r"(?:[A-Za-zÀ-\u1fff][A-Za-zÀ-\u1fff'.-]*+\n?)*+\n*+")
_COMMENT = re.compile(r"(?m)^[ \t]*+(?:#|//).*|[ \t](?:#|//)(?:[ \t].*|[^\W\d_].*)?$")
_MARKED_LINE = re.compile(
    r"""(?mx) ^(?:
      (?=.*:[ \t,;"]*+$) (?!.*[\t,;|]"?\w) .*  # a title such as `Week 3:`
    | .*(?=\n===+$) | ===+                     # a title and its underline
    | (?=[-|: ]++$) .*--.*                     # a rule such as `|---|`
    | sep=.                                    # Excel's note of the delimiter
    )$"""
)
_BULLET = re.compile(
    r"""(?x) [ \t]*+
    (?: \(?\d+ (?:[.)]|[ ][-–][ ])           # `1.`, `(1)` or `1 - `
      | \(?(?:[a-z]|[ivx]+) [.)] [ \t]       # `a) ` or `iv. `
      | [-–*•▪☐] (?:[ ]\[[ x]\])? [ \t]      # `- ` or `- [x] `
    ) [ \t]*+ (?=["“*]*+[^\W\d])"""
)
_LATER_NUMBER = re.compile(r"[ \t]\(?\d+[.)][ \t]*+(?=[^\W\d])")  # The `2.` of `1. cat 2. dog`
_HEADING = re.compile(
    r"""(?x)
      (?=[A-Z]) (?i:week|unit|lesson|list|level|day|part|chapter|grade|year|set|group) [ ]\#?\d+
    | (?=[A-Z]) (?:[\w']+[ ]){1,4} (?i:words|spellings|vocabulary|search|(?<=ing[ ]|ord[ ])list)
    | (?:Name|Date): [ ]*_.*"""
)
# A heading before the words on the same line, as in `Week 1: cat, dog`.
_LABEL = re.compile(r"([^:]{1,40}): +")
_SENTENCE = re.compile(
    r"""(?x)
      .*://                              # a web address
    | \#[ ]                              # a remark in a .csv file
    | [A-Z][\w']*[ ] .*[ ] .*\w\w[.!?]\)?$   # three or more words with a full stop
    | (?:Copyright|Exported|Generated|Source:)[ ]"""
)
_DEFINITION_MARK = re.compile(r"(?<=\S)(?: *: |[-–] |—| [-–—=] | (?:n|v|adj|adv)\. ) *")
# A word in capitals and then its definition, as in `CAT a pet`.
_IN_CAPITALS = re.compile(r"([A-ZÀ-ÞΑ-ΩЁ-Я]{2,})[^\w,;|]?[ \t](?!\|)(.*[a-zα-ωа-я].*)")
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
_NUMBER_AT_AN_END = re.compile(r"^\d[\d.,%]* | \d[\d.,%]*(?:e-?\d+)?$")
_RELATED_FORMS = re.compile(r"([^\W\d])\w+/\1\w+$|\w+ / ")  # `Maus/Mäuse` or `go / went`
_FIRST_WORD = re.compile(r"""[^\W\d_][^\s,;|:=/(\["“”–—]*""")  # The `cat` of `12 cat: a pet`
_CODE = re.compile(r'[\[\]{}<>"=]|\w:\w')
_ARTICLE_SECOND = re.compile(r"\S+ (?:an?|the|to) \S")  # `cat a small pet`


def words_in_text(
    text: str, name: str, phrases: bool, form: str, column: str | int | None, left_out: list[str]
) -> list[str]:
    """The words of a tidied text from the file called `name`. See `load_words` for the options."""
    suffix = name.lower().removesuffix(".gz").rpartition(".")[2]
    is_sheet, is_auto = suffix in ("csv", "tsv"), form == "auto"
    if is_auto and column is None and not is_sheet and _PLAIN.fullmatch(text):
        words = text.split()
        if words[2:] and words[0][1:] and words[0].istitle() and text[len(words[0]) :].islower():
            _refuse_heading(0, words)
        return words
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
    if column is None and not is_sheet:
        lines = _without_definitions(_without_headings(lines, left_out), left_out)
    cells = word_column(lines, is_sheet or first.startswith("|"), column, left_out)
    if cells is not None:
        return cells
    if is_sheet:
        lines = _without_definitions(_without_headings(lines, left_out), left_out)
    return _entries(lines, phrases, left_out)


def entries_beside_grid(lines: list[str], left_out: list[str]) -> list[str]:
    """The entries in the lines above or below the grid of a word search, without their labels."""
    if are_definitions([line.partition(": ")[2] for line in lines]):
        lines = _without_definitions(lines, left_out)
    lines = _without_sentences([_LABEL.sub("", line) for line in lines], left_out)
    return [entry for entry in _read_as("fields", lines, True) if not entry.isdigit()]


def _read_as(form: str, lines: list[str], phrases: bool) -> list[str]:
    """The entries when the user has said what to read, so that nothing needs to be decided."""
    lines = list(map(_without_bullet, lines))
    if form == "lines":
        return [unquoted(line.strip()) for line in lines if line.strip(" \t,;")]
    if form == "fields":
        return [field for line in lines for field in _fields(line)]
    heads = [_DEFINITION_MARK.split(_NOTE.sub("\t", line))[0] for line in lines]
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


def _without_bullet(line: str) -> str:
    bullet = _BULLET.match(line)
    return _LATER_NUMBER.sub("\t", line[bullet.end() :]) if bullet else line


def _without_sentences(lines: list[str], left_out: list[str]) -> list[str]:
    """Drop the sentences, and the headings that cannot be entries, such as `Week 3`."""
    kept = list(lines)
    first_word = next((at for at, line in enumerate(lines) if line.isalpha()), 0)
    for at, line in enumerate(lines):
        if " " in line or "://" in line:
            bare, label = line.strip(" \t,;"), _LABEL.match(line)
            is_defined = "\t" in bare or _DEFINITION_MARK.search(bare) or _IN_CAPITALS.match(bare)
            if _HEADING.fullmatch(bare) or (_SENTENCE.match(bare) and not is_defined):
                # A sentence above the first one-word line ends a notice, such as a licence.
                is_notice = at < first_word < len(lines) - at and _SENTENCE.match(bare)
                for dropped in range(0 if is_notice else at, at + 1):
                    left_out.append(kept[dropped])
                    kept[dropped] = ""
            elif label and _HEADING.fullmatch(label[1]):
                left_out.append(label[0])
                kept[at] = line[label.end() :]
    return kept


def _without_headings(lines: list[str], left_out: list[str]) -> list[str]:
    """Drop the bullets and headings. Refuse a line that may be either a heading or an entry."""
    kept = _without_sentences(lines, left_out)
    filled = [at for at, line in enumerate(kept) if line.strip(" \t,;")]
    # The runs of lines that have bullets alternate with the runs that have none.
    runs = [list(run) for _, run in groupby(filled, lambda at: not _BULLET.match(kept[at]))]
    plain = [run for run in runs[:-1] if not _BULLET.match(kept[run[0]])]
    lone = [run[0] for run in plain if len(run) == 1 and kept[run[0]][0].isupper()]
    for at in lone:
        if lone[0] != filled[0]:  # The first bullets have no heading, so this may not be one.
            _refuse_heading(at, kept)
        left_out.append(kept[at])
        kept[at] = ""
    if len(runs) == 1 and not _BULLET.match(kept[filled[0]]):
        _check_headings(kept, filled)
    return list(map(_without_bullet, kept))


def _check_headings(lines: list[str], filled: list[int]) -> None:
    """Refuse a capitalised line that stands out from the entries below it, as a heading would."""
    starts = [at for at in filled if at == 0 or not lines[at - 1].strip(" \t,;")]
    has_groups = 1 < len(starts) < len(filled)
    for at in starts if has_groups else starts[:1]:
        line = lines[at].strip(" \t,;")
        below = list(islice(filter(None, map(str.strip, lines[at + 1 : at + 20])), 10))
        if not (below and line[0].isupper() and re.fullmatch(r"[^\W\d][\w' ]*\D", line)):
            continue
        is_alone = has_groups and not lines[at + 1].strip(" \t,;")
        is_only_capital = below[0][0].islower() and (has_groups or "".join(below).islower())
        is_only_phrase = " " in line and not any(" " in other for other in below)
        is_header = below[0][-1].isdigit() and " " in line  # `Word count` above `cat 12`
        if (is_alone or is_only_capital or is_only_phrase) and not is_header:
            _refuse_heading(at, lines)


def _refuse_heading(at: int, lines: list[str]) -> NoReturn:
    hint = "end a title with ':', or read every line with form='lines' or form='fields'"
    _refuse(at, lines, "may be a title or an entry", hint)


def _refuse(at: int, lines: list[str], problem: str, hint: str) -> NoReturn:
    raise WordListError(f"line {at + 1} ({excerpt(lines[at].strip())}) {problem}", hint=hint)


def _without_definitions(lines: list[str], left_out: list[str]) -> list[str]:
    """Cut each definition off its word. Refuse text that may be either a definition or words."""
    spaced = {at: line.strip() for at, line in enumerate(lines) if " " in line or "—" in line}
    most = sum(map(bool, lines)) / 2
    cuts = {at: match.groups() for at in spaced if (match := _IN_CAPITALS.match(spaced[at]))}
    if len(cuts) <= most:  # Only a list that is mostly like `CAT a pet` is a glossary in capitals.
        parts = {at: _DEFINITION_MARK.split(line, 1) for at, line in spaced.items()}
        # A mark after a separator lies inside a cell of a table.
        cuts = {at: (*p,) for at, p in parts.items() if p[1:] and not re.search("[,;|\t]", p[0])}
        doubtful = [at for at in spaced if _ARTICLE_SECOND.match(spaced[at]) and at not in cuts]
        if cuts and not are_definitions([definition for _, definition in cuts.values()]):
            doubtful = list(cuts)
        elif len(doubtful) <= max(most, 1):
            doubtful = []
        for at in doubtful:
            hint = "use form='glossary', or put a title on its own line and commas between words"
            _refuse(at, lines, "may be a word and its definition, or several words", hint)
    left_out += (definition for _, definition in cuts.values())
    return [cuts[at][0] if at in cuts else line for at, line in enumerate(lines)]


def _entries(lines: list[str], phrases: bool, left_out: list[str]) -> list[str]:
    """Every field of every line, without its notes and counts."""
    numbered = [at for at, line in enumerate(lines) if _NUMBER_AT_AN_END.search(line.strip())]
    has_counts = 2 * len(numbered) > sum(map(bool, lines))
    if phrases and has_counts and lines[numbered[0]][0].isupper():
        hint = "use form='lines' to keep the numbers, or put a comma before each count"
        _refuse(numbered[0], lines, "ends with a count, or with part of its entry", hint)
    entries = []
    for at, line in enumerate(map(str.strip, lines)):
        if line.isalpha():
            entries.append(line)
            continue
        left_out += _NOTE.findall(line)
        line = _NOTE.sub("", _NUMBER_AT_AN_END.sub("", line) if has_counts else line)
        fields = _fields(_GAP.sub("\t", line if phrases else re.sub("(?<!/) (?!/)", "\t", line)))
        if any(map(_CODE.search, fields)):
            _refuse(at, lines, "holds markup or code", "remove it, or keep it with form='lines'")
        entries += fields
    if 2 * sum(entry.count(" ") > 1 for entry in entries) > len(entries):
        at = next(at for at, line in enumerate(lines) if line.count(" ") > 1)
        hint = "put commas between the entries, or use form='lines'"
        _refuse(at, lines, "may be one entry or several", hint)
    return _split_at_slashes(entries) if any("/" in entry for entry in entries) else entries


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
