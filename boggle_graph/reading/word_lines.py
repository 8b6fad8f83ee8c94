"""Taking the bullets, titles and definitions out of the lines of a word list.

Each step takes and returns the whole text, which starts and ends with a line break. So a pattern
for a line can start with a line break, which is much faster to search for than `^`. No step removes
a line break, so an error can give a line's number. docs/input.md states the rules.
"""

import re

from ..errors import WordListError
from ..messages import excerpt
from .word_tables import CAPITAL, are_definitions, first_lines, most

# This matches what separates a word from its definition: a colon, a dash, `=`, or an abbreviation
# such as `n.`.
DEFINITION_MARK = r"(?<=\S)(?:\ *:\ |[-–]\ |—|\ [-–—=]\ |\ (?:n|v|adj|adv)\.\ )\ *"

_BULLET = r"""(?x: \n [ \t]*+
    (?: \(?\d++ (?:[.)]|[ ][-–][ ])          # `1.`, `(1)` or `1 - `
      | \(?(?:[a-z]|[ivx]++) [.)] [ \t]      # `a) ` or `iv. `
      | [-–*•▪☐] (?:[ ]\[[ x]\])? [ \t]      # `- ` or `- [x] `
    ) [ \t]*+ (?=["“*]*+[^\W\d]) )"""
_LATER_NUMBER = r"[ \t]\(?\d+[.)][ \t]*+(?=[^\W\d])"  # The `2.` of `1. cat 2. dog`
_SENTENCE = r"""(?x:
    (?: [A-Z][\w']*+[ ] \S*+[ ] .*\w\w[.!?]\)?  # three words and a full stop
      | (?:Copyright|Exported|Generated|\#)[ ] .*  # a remark
      | [^\n:]*+ :// .*                          # a web address
    ) )"""
# This matches `Pets` or `Sea lion`, but not `I'm`.
_CAPITALISED_WORDS = re.compile(rf"(?!\S*'\S*$){CAPITAL}[\w' ]*[^\W\d]")

# Each pattern below has two groups. The first is the text to keep, and the second is the text to
# leave out.

# This matches a notice, such as a licence, above a list of single words. The last line of the
# notice must be a sentence.
_NOTICE = rf"""(?x) \A (?=(?s:.{{0,5000}}?) (?i:://|copyright|licen[cs]e[ ]))
    () ( (?:\n(?!\w+\n).*+){{0,200}} \n[ ]*+{_SENTENCE} ) (?=\n++\w+\n)"""
_HEADING_OR_SENTENCE = rf"""(?x) (\n) [ \t]*+
    (?![A-Z]{{2,}}+[ ][a-z])                     # `CAT a pet.` is a word and its definition.
    (
      (?=[A-Z][\w']*+[ ])
      (?: (?i:week|unit|lesson|list|level|day|part|chapter|grade|year|set|group) [ ]\#?\d+
        | (?:[\w']++[ ]){{1,4}} (?i:words|spellings|vocabulary|search|(?<=ing[ ]|ord[ ])list)
      ) (?: :[ ] | [ \t,;]*+(?=\n) )             # alone, or as in `Week 1: cat, dog`
    | (?:Name|Date):[ ]*_.* | Source:[ ].*
    | (?={_SENTENCE} [ \t,;]*+\n) (?!.*(?:\t.*\w|{DEFINITION_MARK})) .*
    )"""
_TITLE_OF_BULLETS = rf"(\n)({CAPITAL}.*+)(?=\n*{_BULLET})"
_DEFINITION_OF_CAPITALS = (  # `CAT a pet`
    rf"(\n *+{CAPITAL}{{2,}}+)[^\w\n,;|]?[ \t](?!\|)(?=.*?[a-zα-ωа-я])(.*)"
)
# This matches a line such as `cat: a pet`. A colon or a dash that comes after a separator is inside
# a cell of a table, so it does not start a definition.
_MARKED_DEFINITION = rf"(\n(?:\w++|[^\w\n,;|\t])+?){DEFINITION_MARK}(.*)"

_TITLE_HINT = "end a title with ':', or read every line with form='lines' or form='fields'"


def line_error(text: str, part: str, problem: str, hint: str) -> WordListError:
    """An error that names and quotes the first line that holds `part`."""
    lines = text.split("\n")
    number = next((n for n, line in enumerate(lines) if part in line), 1)
    return WordListError(f"line {number} ({excerpt(lines[number].strip())}) {problem}", hint=hint)


def leave_out(pattern: str, text: str, left_out: list[str]) -> str:
    """Replace each match with its first group, and add its second group to `left_out`."""
    parts = re.split(pattern, text)
    left_out += parts[2::3]
    del parts[2::3]
    return "".join(parts)


def without_bullets(text: str) -> str:
    bare, count = re.subn(_BULLET, "\n", text)
    return re.sub(_LATER_NUMBER, "\t", bare) if count else text


def without_sentences(text: str, left_out: list[str]) -> str:
    """Drop the sentences, and the headings that cannot be entries, such as `Week 3`."""
    if notice := re.match(_NOTICE, text):
        left_out.append(notice[0])
        text = "\n" * notice[0].count("\n") + text[notice.end() :]
    return leave_out(_HEADING_OR_SENTENCE, text, left_out)


def without_titles(text: str, left_out: list[str]) -> str:
    """Drop the bullets and titles. Refuse a line that may be either a title or an entry."""
    text = without_sentences(text, left_out)
    if not re.search(_BULLET, text):
        check_titles(text)
        return text
    # Capitalised lines above bullets are titles only if the text begins with one of them. Otherwise
    # such a line may be an entry, so it is refused.
    if (title := re.search(_TITLE_OF_BULLETS, text)) and text[: title.start()].strip():
        raise line_error(text, title[2], "may be a title or an entry", _TITLE_HINT)
    return without_bullets(leave_out(_TITLE_OF_BULLETS, text, left_out))


def check_titles(text: str) -> None:
    """Refuse a capitalised line that may be a title, because it differs from the lines below it."""
    groups = re.split("\n\n+", text.strip())
    if "\n" not in "".join(groups):  # There is a blank line after every entry.
        groups = ["\n".join(groups)]
    for group in groups:
        line, _, below = group.partition("\n")
        # Two kinds of line are not titles. One is the last line, which has nothing below it. The
        # other is a table's header, such as `Word count` above `cat 12`.
        is_exempt = line == groups[-1] or (" " in line and below[-1:].isdigit())
        if _CAPITALISED_WORDS.fullmatch(line := line.strip(" \t,;")) and not is_exempt:
            has_only_space = " " in line and not re.search(r"\S +\S", below)
            if has_only_space or not re.search(rf"(?m)^\W*{CAPITAL}", below):
                raise line_error(text, line, "may be a title or an entry", _TITLE_HINT)


def without_definitions(text: str, left_out: list[str]) -> str:
    """Remove the definition after each word. Refuse text that may be a definition or words."""
    lines = ["\n" + line for line in first_lines(text)]
    if most(re.compile(_DEFINITION_OF_CAPITALS).match, lines):
        return leave_out(_DEFINITION_OF_CAPITALS, text, left_out)
    cut: list[str] = []
    words = leave_out(_MARKED_DEFINITION, text, cut)
    # Look for lines such as `cat a small pet`, which have no punctuation before the definition.
    unmarked = re.findall(r"\n *(\S+ (?:an?|the|to) \S)", words[:20_000])
    if (cut and not are_definitions(cut)) or len(unmarked) > max(len(lines) / 2, 1):
        hint = "use form='glossary', or put a title on its own line and commas between words"
        raise line_error(
            text, [*cut, *unmarked][0], "may be a word and its definition, or words", hint
        )
    left_out += cut
    return words
