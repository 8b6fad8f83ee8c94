"""Finding the words in a file's text. docs/input.md has the main rules."""

import re
from collections import Counter
from itertools import groupby, pairwise, takewhile

from ..errors import WordListError
from ..letters import unquoted
from ..messages import excerpt, warn
from ..wordlists import bundled_words
from .literals import parse_literal, words_in_json
from .word_tables import NUMBER, word_column

FORMS = ("auto", "lines", "fields", "glossary")
_SAMPLE_CHARS, _MOSTLY, _LONG_RUN = 32768, 0.8, 100
_PLAIN = re.compile(r"(?:[A-Za-zÀ-\u1fff][A-Za-zÀ-\u1fff'.-]*+\n?)*+\n*+")  # `café` on each line
_MARKED = re.compile(  # `# pets`, `|---|`, `===`, Excel's `sep=;`, `Week 3:`
    r"(?m)\n(?:[ \t]*+(?:#|//).*|(?=[-|: ]++$).*--.*|===+$|sep=.$"
    r"""|(?=.*:[ \t,;"]*+$)(?!.*[\t,;|]"?\w).*)"""
)
_TRAILING_COMMENT = re.compile(r"(?m)[ \t](?:#|//)(?:[ \t].*|[^\W\d_].*)?$")  # `cat # a pet`
_MARKER = re.compile(  # `1. cat`, `(1) cat`, `1 - cat`, `a) cat`, `iv. cat`, `- cat`, `- [x] cat`
    r"[ \t]*+(?:\(?\d+(?:[.)]| [-–] )|(?:\(?(?:[a-z]|[ivx]+)[.)]|[-–*•▪☐](?: \[[ x]\])?)[ \t])"
    r"""[ \t]*+(?=["“*]*+[^\W\d])"""
)
_NEXT_MARKER = re.compile(r"[ \t]\(?\d+[.)][ \t]*+(?=[^\W\d])")  # `1. cat  2. dog`
_CAPITAL, _LATIN, _OTHER = "[A-ZÀ-ÞΑ-ΩЁ-Я]", "[A-Za-zÀ-ɏ]", "[\u0370-\u1dff\u3040-\ud7ff]"
_HEADING = re.compile(rf" *{_CAPITAL}[\w']*+(?::? \S|[,;\s]*+$)")  # `Pets`, `My pets, week 3`
_OF_WORDS = r"^(?=[A-Z])(?:\w+ ){1,3}(?i:words|spellings|(?<=ing |ord )list)$"  # `Bonus words`
_TITLE = re.compile(rf"[\d:]|[.!?]$|{_OF_WORDS}")  # Surely no entry: `Week 3`, `Learn these.`
_PROSE = re.compile(r"://|\w [^\W\d].*[.:!)](?!\S)")  # `Use it freely.`
# `cat: a pet`, `cat - a pet`, `cat—a pet`, `cat (n)`, `cat /kat/`, `cat n.`
_SET_OFF = r"(?:[-–:] |—| [-–:=] | [(\[<]| /[^ /]+/| (?:n|v|adj|adv)\.)"
_IN_CAPITALS = re.compile(rf"({_CAPITAL}{{2,}})([^\w,;|]? (?!\|).*[a-zα-ωа-я].*)")  # `CAT a pet`
_DEFINED = re.compile(rf"(?:[a-z][\w' -]*|[^\s,;|]+) *{_SET_OFF}(?!\w+,)")  # `sea lion: a seal`
_NOTE = re.compile(
    r"^[A-Z]\w* \d+(?::| *$)|^[A-Z][\w ]*: (?=\w+,|_)"  # `Week 3`, `Pets: cat, dog`, `Name: __`
    rf"|{_OF_WORDS}|(?<=, )(?:and|or) "  # `cat, dog, and emu`
    r"| *\([^()]*+\)(?= *+(?:[,;|\t]|$))"  # `travel (-led, -ler)`
    rf"|(?<=\S) *{_SET_OFF}.*"
    rf"|(?:(?<={_OTHER}) {_LATIN}|(?<={_LATIN}) {_OTHER})[^,;|\t]*"  # `மீன் fish`, `fish மீன்`
)
_FIELD = re.compile(r"(?:[^,;|\t，、；،؛]|(?<=\d),(?=\d))+")  # Each of `ice cream, 1,200 | cat`
# `cat   dog`, `cat • dog`, `hop -> hops`, `**cat**`, `cat ____`, `1 cat 2 dog`
_GAP = re.compile(r"  +| (?:[•→]|->) |\*\*|___+|(?<!\S)(\d[\d.,%)]*+)(?!\S)")
_PAIR = re.compile(r"([^\W\d])\w+/\1\w+$|\w+ / ")  # `Maus/Mäuse`, `go / went`
_FIRST_WORD = re.compile(r"""[^\W\d_][^\s,;|:=/(\["“”–—]*""")  # The `cat` of `12 cat: a pet`
# `<b>cat</b>`, `cat:12`, `Pets:`, `Is it a cat?`, `dog and emu.`, `a small furry pet`, five words
_STRAY = re.compile(r'(?m)^(?:.*[\[\]{}<>";:\t]|.+ .+[!?.]$|(?:[a-z]++ ){3}|(?:\S++ ++){4}).*')


def words_in_text(
    text: str, name: str, phrases: bool, form: str, column: str | int | None, left_out: list[str]
) -> list[str]:
    """The words of a tidied text, as for `load_words`. What a guess drops goes to `left_out`."""
    suffix = name.lower().removesuffix(".gz").rpartition(".")[2]
    is_sheet, guesses = suffix in ("csv", "tsv"), form == "auto" and column is None
    if guesses and not is_sheet and _PLAIN.fullmatch(text):
        return text.split()
    data = parse_literal(text, WordListError, left_out) if guesses or suffix == "json" else None
    if data is not None:
        if column is not None:
            raise WordListError('column is for tables; in JSON, put the words under "word"')
        return words_in_json(data, left_out if guesses else [])
    if not is_sheet and ("#" in text or "//" in text):
        text = _TRAILING_COMMENT.sub("", text)
    lines = _unmarked(_MARKED.sub("\n", "\n" + text).split("\n"), guesses, left_out)
    if form == "lines":
        return [unquoted(line.strip()) for line in lines]
    if form == "glossary":
        return [word[0] for word in map(_FIRST_WORD.search, lines) if word]
    if form == "fields":
        return [field for line in lines for field in _without_numbers(_FIELD.findall(line))]
    has_count = guesses and lines[1:] and lines[0].strip().isdigit() and not lines[1].isdigit()
    text = "\n".join(lines[1:] if has_count else lines)
    if guesses and (suffix == "dic") + bool(has_count) + ("/" in text) > 1:  # Two of its signs.
        return _hunspell_stems(text, name)
    kinds = list(map(_kind_of, text[:_SAMPLE_CHARS].split("\n")))
    votes = Counter(reversed(kinds))  # A title comes first, so it loses a tie.
    kind = max(votes, key=lambda kind: (votes[kind], kind in "\t;|,", kind != "prose"))
    if guesses:
        text = _below_title(text, list(takewhile(kind.__ne__, kinds)), phrases, left_out)
    head, words = text.partition("\n")[0], None
    delimiters = [char for char in "\t;|, " if char in head and char not in str(column)]
    if not guesses or (kind != "definition" and len(head) < 4096):
        delimiter = kind if kind in "\t;|," else next(iter(delimiters), "\t")
        words = word_column(text, delimiter, column, is_sheet or head[:1] == "|", left_out)
    if words is None:
        words = _listed_words(text.split("\n"), kind, phrases, left_out)
    text = "\n".join(words) if guesses else ""  # `in` spares most lists the slow pattern.
    if stray := any(char in text for char in '[]{}<>";:\t ') and _STRAY.search(text):
        warn(f"entries of {name} such as {excerpt(stray[0])} hold more than a word, and were kept")
    return words


def _unmarked(lines: list[str], drops_headings: bool, left_out: list[str]) -> list[str]:
    """The filled lines, less their numbers and bullets, and less the headings between groups."""
    groups = groupby(lines, lambda line: line.strip(" \t,;") and bool(_MARKER.match(line)))
    runs = [(is_marked, list(run)) for is_marked, run in groups if is_marked != ""]
    kept: list[str] = []
    for (is_marked, run), (above_marked, below) in pairwise([*runs, (False, [])]):
        stands_out = " " in run[0].strip() or (not run[1:] and "".join(below[:1]).islower())
        is_over = (above_marked and not run[1:]) or (stands_out and (above_marked or below[1:]))
        is_heading = drops_headings and is_over and not run[2:] and all(map(_HEADING.match, run))
        is_top_title = not kept and not run[1:] and (above_marked or " " in run[0].strip())
        if is_marked:
            kept += (e for line in run for e in _NEXT_MARKER.split(_MARKER.sub("", line, count=1)))
        elif is_heading and (is_top_title or left_out or any(map(_TITLE.search, run))):
            left_out += run
        else:  # `Egypt` between two groups may be a heading, but only the user knows.
            if is_heading and (kept or " " not in run[0]):  # `_below_title` judges a first phrase.
                warn(f"{excerpt(run[0])} was read as an entry; end a title with ':', or set form=")
            kept += run
    return kept


def _hunspell_stems(text: str, name: str) -> list[str]:
    lacks = "affixes are not expanded, and forbidden words and parts of compounds are kept"
    warn(f"{name} is a hunspell dictionary: {lacks}; hunspell's unmunch makes a plain list")
    stems = re.findall(r"(?m)^(?! )(?:\\/|[^\s/]| (?!\w\w:))+", text)  # `and\/or/S po:noun`
    return [stem.replace("\\/", "/") for stem in stems]


def _kind_of(line: str) -> str:
    """A line's delimiter, or else "definition", "prose" or "word"."""
    line = line[:200].strip(" \t,;|")
    if "\t" not in line and (_DEFINED.match(line) or _IN_CAPITALS.match(line)):
        return "definition"
    first = next(iter(_FIELD.findall(line)), "")
    if _PROSE.search(first):
        return "prose"
    return "\t" if "\t" in line else line[len(first) :][:1] or (" " if " " in line else "word")


def _below_title(text: str, misfits: list[str], phrases: bool, left_out: list[str]) -> str:
    """Drop the title, given the kinds of the lines above the first that is like most."""
    *lines, rest = text.split("\n", len(misfits))
    cut = max((n for n, kind in enumerate(misfits, 1) if kind == "prose"), default=0)
    if lines[cut:] and re.match(r"[A-Z][\w']*:? \w", lines[cut]):  # `My pets`, or `Sea lion`
        if phrases and not _TITLE.search(lines[cut]):
            warn(f"{excerpt(lines[cut])} was read as an entry; end a title with ':', or set form=")
        else:
            cut += 1
    left_out += lines[:cut]
    return "\n".join([*lines[cut:], rest])


def _listed_words(lines: list[str], kind: str, phrases: bool, left_out: list[str]) -> list[str]:
    """Every field of every line, less the definitions and notes."""
    counted = sum(line.rstrip()[-1:].isdigit() for line in lines)  # `Paris 3`
    entries, has_counts = [], len(kind) == 1 and 2 * counted > len(lines)
    for line in map(str.strip, lines):
        if kind == "definition" and (defined := _IN_CAPITALS.match(line)):
            line = defined[1]
            left_out.append(defined[2])
        elif has_counts and (parts := line.rpartition(kind))[2].isdigit():
            line = parts[0] or line
        if line.isalpha():
            entries.append(line)
        else:
            left_out += _NOTE.findall(line)
            entries += _without_numbers(_FIELD.findall(_GAP.sub(r"\t\1\t", _NOTE.sub("", line))))
    if any("/" in entry for entry in entries):  # `mouse/mice` is two words, and `ami/e` is not.
        english, forms = set(bundled_words("english")), [(e, re.split(" ?/ ?", e)) for e in entries]
        entries = [w for e, p in forms for w in (p if english >= set(p) or _PAIR.match(e) else [e])]
    spaced = [entry for entry in entries if " " in entry]
    if not spaced or kind == "definition":
        return entries
    words = entries if phrases else [unquoted(word) for entry in entries for word in entry.split()]
    # A space may part words, or a word from its meaning, or lie in a phrase. Prose repeats itself.
    is_run = len(set(words)) > max(_LONG_RUN, 3 * len(entries), _MOSTLY * len(words))
    if len(spaced) > _MOSTLY * len(entries) if phrases else entries[1:] and not is_run:
        reading = "one entry" if phrases else "separate words"
        warn(f"{excerpt(spaced[0])} was read as {reading}; add commas, or set form= (--words-form)")
    return words


def _without_numbers(fields: list[str]) -> list[str]:
    """A line's fields without their quotes, less the numbers that stand beside words."""
    fields = [bare for field in fields if (bare := unquoted(field.strip()).strip('"'))]
    return [field for field in fields if not NUMBER.fullmatch(field)] or fields
