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
    (?: \(?\d++ (?:[.)]|[ ][-–][ ])      # A bullet is a number, as in `1.`, `(1)` and `1 - `,
      | \(?(?:[a-z]|[ivx]++) [.)] [ \t]  # or a letter, as in `a) ` and `iv. `,
      | [-–*•▪☐] (?:[ ]\[[ x]\])? [ \t]  # or a sign, as in `- ` and `- [x] `.
    ) [ \t]*+ (?=["“*]*+[^\W\d])         # A word must follow it.
    )"""
_LATER_NUMBER = r"[ \t]\(?\d+[.)][ \t]*+(?=[^\W\d])"  # This matches the `2.` of `1. cat 2. dog`.
_SENTENCE = r"""(?x:
      [A-Z][\w']*+[ ] \S*+[ ] .*\w\w[.!?]\)?     # A sentence has three words and a full stop.
    | (?:Copyright|Exported|Generated|\#)[ ] .*  # A remark about the file counts as a sentence.
    | [^\n:]*+ :// .*                            # So does a line with a web address.
    )"""
# This matches a notice, such as a licence, above a list of single words. The last line of the
# notice must be a sentence.
_NOTICE = rf"""(?x) (?=(?s:.{{0,5000}}?) (?i:://|copyright|licen[cs]e[ ]))
    (?:\n(?!\w+\n).*+){{0,200}} \n[ ]*+{_SENTENCE} (?=\n++\w+\n)"""
# This matches a line that may be a title or an entry, because the lines below it look different.
_POSSIBLE_TITLE = rf"""(?x) \n\n [ \t]*+          # The line starts a paragraph.
    (?=( (?!\S*'\S*\n) {CAPITAL}[\w' ]*[^\W\d] )  # It is like `Pets` or `Sea lion`, but not `I'm`.
        [ \t,;]*+ \n (?!\n*\Z) )                  # It is not the last line.
    (?! (?<=\A\n\n) \w+\n\w+\n*\Z )               # The file is not just two words.
    (?! .*\w[ ]\w.* \n .*\d\n )                   # It is not a header, as `Word count` is.
    (?: .*+ (?:\n(?![^\w\n]*{CAPITAL}).++)*+      # Either no line below it starts with a capital,
      | \S++[ ]\S.*+ (?:\n(?!.*\S[ ]+\S).++)*+    # or it is the only line with a space.
    ) (?=\n\n|\n\Z)                               # Only the lines of its paragraph count."""

# Each pattern below has two groups. The first is the text to keep, and the second is the text to
# leave out.

_HEADING_OR_SENTENCE = rf"""(?x) (\n) [ \t]*+
    (?![A-Z]{{2,}}+[ ][a-z])           # `CAT a pet.` is not a sentence, but a word and its meaning.
    (
      (?=[A-Z][\w']*+[ ])              # A heading is like `Week 3` or like `Bonus words`.
      (?: (?i:week|unit|lesson|list|level|day|part|chapter|grade|year|set|group) [ ]\#?\d+
        | (?:[\w']++[ ]){{1,4}} (?i:words|spellings|vocabulary|search|(?<=ing[ ]|ord[ ])list)
      ) (?: :[ ] | [ \t,;]*+(?=\n) )   # It is a whole line, or a label as in `Week 1: cat, dog`.
    | (?:Name|Date):[ ]*_.* | Source:[ ].*  # Worksheets have lines such as `Name: ___`.
    | (?={_SENTENCE} [ \t,;]*+\n)      # A sentence is left out,
      (?!.*(?:\t.*\w|{DEFINITION_MARK})) .*  # unless it is the definition of its first word.
    )"""
_TITLE_OF_BULLETS = rf"(\n)({CAPITAL}.*+)(?=\n*{_BULLET})"
# This matches a line such as `CAT a pet`, where only the letter case marks the definition.
_DEFINITION_OF_CAPITALS = rf"(\n *+{CAPITAL}{{2,}}+)[^\w\n,;|]?[ \t](?!\|)(?=.*?[a-zα-ωа-я])(.*)"
# This matches a line such as `cat: a pet`. A colon or a dash that comes after a separator is inside
# a cell of a table, so it does not start a definition.
_MARKED_DEFINITION = rf"(\n(?:\w++|[^\w\n,;|\t])+?){DEFINITION_MARK}(.*)"


def line_error(text: str, part: str, problem: str, hint: str) -> WordListError:
    """An error that names and quotes the first line that holds `part`."""
    number = text.count("\n", 0, text.find(part))
    line = text.split("\n")[number].strip()
    return WordListError(f"line {number} ({excerpt(line)}) {problem}", hint=hint)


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
        text = re.sub(".+", "", notice[0]) + text[notice.end() :]
    return leave_out(_HEADING_OR_SENTENCE, text, left_out)


def check_titles(text: str) -> None:
    """Refuse a capitalised line that may be either a title or an entry."""
    # If there is a blank line after every entry, the blank lines do not separate paragraphs.
    compact = text if re.search(r".\n.", text) else text.replace("\n\n", "\n")
    if title := re.search(_POSSIBLE_TITLE, "\n" + compact):
        raise _title_error(text, title[1])


def bare_entries(text: str, left_out: list[str]) -> str:
    """Drop the titles, the bullets and the definitions. Refuse a line that has two readings."""
    text = without_sentences(text, left_out)
    # Capitalised lines above bullets are titles only if the text begins with one of them.
    if not (title := re.search(_TITLE_OF_BULLETS, text)):
        check_titles(text)
    elif text[: title.start()].strip():
        raise _title_error(text, title[2])
    else:
        text = leave_out(_TITLE_OF_BULLETS, text, left_out)
    return without_definitions(without_bullets(text), left_out)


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
        problem = "may be a word and its definition, or words"
        raise line_error(text, (cut or unmarked)[0], problem, hint)
    left_out += cut
    return words


def _title_error(text: str, line: str) -> WordListError:
    hint = "end a title with ':', or read every line with form='lines' or form='fields'"
    return line_error(text, line, "may be a title or an entry", hint)
