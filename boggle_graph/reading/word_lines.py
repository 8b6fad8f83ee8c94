"""Taking the bullets, titles and definitions out of the lines of a word list.

Each step takes and returns a list of lines. It empties a line instead of removing it, so that an
error can give the line's number. Text that is plainly not an entry is added to `left_out`.
docs/input.md states the rules.
"""

import re
from itertools import groupby
from typing import NoReturn

from ..errors import WordListError
from ..messages import excerpt
from .word_tables import are_definitions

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
LABEL = re.compile(r"([^:]{1,40}): +")
_SENTENCE = re.compile(
    r"""(?x)
      .*://                              # a web address
    | \#[ ]                              # a remark in a .csv file
    | [A-Z][\w']*+[ ] \S*+[ ] .*\w\w[.!?]\)?$   # three or more words with a full stop
    | (?:Copyright|Exported|Generated|Source:)[ ]"""
)
# What stands between a word and its definition: a colon, a dash, `=`, or a mark such as `n.`.
DEFINITION_MARK = re.compile(r"(?<=\S)(?: *: |[-–] |—| [-–—=] | (?:n|v|adj|adv)\. ) *")
# A word in capitals and then its definition, as in `CAT a pet`.
_IN_CAPITALS = re.compile(r"([A-ZÀ-ÞΑ-ΩЁ-Я]{2,})[^\w,;|]?[ \t](?!\|)(.*[a-zα-ωа-я].*)")
_ARTICLE_SECOND = re.compile(r"\S+ (?:an?|the|to) \S")  # `cat a small pet`
_CAPITALISED_WORDS = re.compile(r"[^\W\d_a-z][\w' ]*[^\W\d]")  # `Pets` or `Sea lion`


def refuse(at: int, lines: list[str], problem: str, hint: str) -> NoReturn:
    """Raise an error that names and quotes the line with the index `at`."""
    raise WordListError(f"line {at + 1} ({excerpt(lines[at].strip())}) {problem}", hint=hint)


def refuse_title(at: int, lines: list[str]) -> NoReturn:
    hint = "end a title with ':', or read every line with form='lines' or form='fields'"
    refuse(at, lines, "may be a title or an entry", hint)


def without_bullet(line: str) -> str:
    bullet = _BULLET.match(line)
    return _LATER_NUMBER.sub("\t", line[bullet.end() :]) if bullet else line


def without_sentences(lines: list[str], left_out: list[str]) -> list[str]:
    """Drop the sentences, and the headings that cannot be entries, such as `Week 3`."""
    kept = [line if line.strip(" \t,;") else "" for line in lines]
    first_word = next((at for at, line in enumerate(lines) if line.isalpha()), 0)
    for at, line in enumerate(lines):
        if " " in line or "://" in line:
            bare, label = line.strip(" \t,;"), LABEL.match(line)
            is_sentence = _SENTENCE.match(bare) and not (
                "\t" in bare or DEFINITION_MARK.search(bare) or _IN_CAPITALS.match(bare)
            )
            if is_sentence or _HEADING.fullmatch(bare):
                # A sentence above the first one-word line ends a notice, such as a licence, and
                # the lines above it are part of that notice.
                is_notice = is_sentence and at < first_word < len(lines) - at
                for dropped in range(0 if is_notice else at, at + 1):
                    left_out.append(kept[dropped])
                    kept[dropped] = ""
            elif label and _HEADING.fullmatch(label[1]):
                left_out.append(label[0])
                kept[at] = line[label.end() :]
    return kept


def without_titles(lines: list[str], left_out: list[str]) -> list[str]:
    """Drop the bullets and titles. Refuse a line that may be either a title or an entry."""
    lines = without_sentences(lines, left_out)
    filled = [at for at, line in enumerate(lines) if line]
    # Write "b" for a line with a bullet, "A" for one that starts with a capital, "a" for others.
    kinds = "".join("b" if _BULLET.match(x) else "A" if x[0].isupper() else "a" for x in lines if x)
    if "b" not in kinds:
        _refuse_doubtful_titles(lines, filled)
        return lines
    # A single capitalised line above bullets is a title, if the list starts with such a title.
    for title in re.finditer("(?<![Aa])A(?=b)", kinds):
        at = filled[title.start()]
        if not kinds.startswith("Ab"):
            refuse_title(at, lines)
        left_out.append(lines[at])
        lines[at] = ""
    return list(map(without_bullet, lines))


def _refuse_doubtful_titles(lines: list[str], filled: list[int]) -> None:
    """Refuse a capitalised line that stands out from the entries below it, as a title would."""
    runs = groupby(range(len(lines)), lambda at: bool(lines[at]))
    groups = [list(run) for is_filled, run in runs if is_filled]
    if len(groups) == len(filled) > 0:  # There is a blank line after every entry.
        groups = [filled]
    for at, *rest in groups:
        line, below = lines[at].strip(" \t,;"), "\n".join(lines[n].strip() for n in rest[:10])
        # `Word count` above `cat 12` is the header of a table.
        is_header = " " in line and below[-1:].isdigit()
        if line[0].isupper() and _CAPITALISED_WORDS.fullmatch(line) and not is_header:
            stands_out = not below or below.islower() or (" " in line and " " not in below)
            if stands_out and at != filled[-1]:
                refuse_title(at, lines)


def without_definitions(lines: list[str], left_out: list[str]) -> list[str]:
    """Cut each definition off its word. Refuse text that may be either a definition or words."""
    spaced = {at: line.strip() for at, line in enumerate(lines) if " " in line or "—" in line}
    half = sum(map(bool, lines)) / 2
    cuts = {at: match.groups() for at in spaced if (match := _IN_CAPITALS.match(spaced[at]))}
    if len(cuts) <= half:  # Only a list that is mostly like `CAT a pet` is a glossary in capitals.
        parts = {at: DEFINITION_MARK.split(line, 1) for at, line in spaced.items()}
        # A mark after a separator lies inside a cell of a table, so it does not count.
        cuts = {at: (*p,) for at, p in parts.items() if p[1:] and not re.search("[,;|\t]", p[0])}
        unmarked = [at for at in spaced if _ARTICLE_SECOND.match(spaced[at]) and at not in cuts]
        is_doubtful = cuts and not are_definitions([definition for _, definition in cuts.values()])
        if is_doubtful or len(unmarked) > max(half, 1):
            hint = "use form='glossary', or put a title on its own line and commas between words"
            refuse(min(cuts or unmarked), lines, "may be a word and its definition, or words", hint)
    left_out += (definition for _, definition in cuts.values())
    return [cuts[at][0] if at in cuts else line for at, line in enumerate(lines)]
