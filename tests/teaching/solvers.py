"""Solvers as students write them. A mistake is an edit of a right solver's source."""

import re

RECURSIVE = """
def solver(dictionary, mat):
    words = set(dictionary)
    prefixes = {word[:end] for word in words for end in range(1, len(word) + 1)}
    rows, cols = len(mat), len(mat[0])
    steps = [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc]
    found, seen = [], set()

    def visit(r, c, text):
        if not (0 <= r < rows and 0 <= c < cols) or (r, c) in seen:
            return
        text += mat[r][c]
        if text not in prefixes: return
        if text in words: found.append(text)
        seen.add((r, c))
        for dr, dc in steps:
            visit(r + dr, c + dc, text)
        seen.remove((r, c))

    for r in range(rows):
        for c in range(cols):
            visit(r, c, "")
    return sorted(set(found))
"""

WORD_BY_WORD = """
def solver(dictionary, mat):
    return [word for word in dictionary if is_on(word, [row[:] for row in mat])]

def is_on(word, mat):
    height, width = len(mat), len(mat[0])
    return any(spells(word, mat, y, x) for y in range(height) for x in range(width))

def spells(word, mat, y, x):
    if y < 0 or x < 0: return False
    try:
        if mat[y][x] != word[0]: return False
    except IndexError:
        return False
    if len(word) == 1: return True
    mat[y][x] = "#"
    steps = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]
    is_found = any(spells(word[1:], mat, y + dy, x + dx) for dy, dx in steps)
    mat[y][x] = word[0]
    return is_found
"""

QUEUE = """
from collections import deque

def solver(dictionary, mat):
    trie = {}
    for word in dictionary:
        node = trie
        for letter in word:
            node = node.setdefault(letter, {})
        node["$"] = word
    tiles = {(i, j): mat[i][j] for i in range(len(mat)) for j in range(len(mat[0]))}
    queue = deque(([cell], trie[tiles[cell]]) for cell in tiles if tiles[cell] in trie)
    found, visited = [], set()
    while queue:
        path, node = queue.popleft()
        if "$" in node and node["$"] not in found: found.append(node["$"])
        for cell in tiles:
            di, dj = abs(cell[0] - path[-1][0]), abs(cell[1] - path[-1][1])
            if max(di, dj) == 1 and cell not in path and tiles[cell] in node:
                queue.append(([*path, cell], node[tiles[cell]]))
    return found
"""


def edited(source, *edits):
    """The source, with each old text replaced by a new one."""
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def solver_from(source, *edits):
    """Run the edited source as a notebook's cell would."""
    namespace = {}
    exec(edited(source, *edits), namespace)
    return namespace["solver"]


def for_course(way, min_length=1, qu=False, skips_short_words=False):
    """The solver, made to keep a course's rules. Short words go before its search, or after."""
    source = edited(*way)
    has_qu_tiles = qu and way[0] is RECURSIVE
    start = ""
    if skips_short_words:
        start += (
            f"    dictionary = [w for w in dictionary if len(w) + w.count('Q') >= {min_length}]\n"
        )
    if has_qu_tiles:
        start += "    mat = [[tile.replace('q', 'qu') for tile in row] for row in mat]\n"
    search = solver_from(re.sub("def solver.*\n", lambda line: line[0] + start, source))

    def solver(dictionary, mat):
        if qu and not has_qu_tiles:  # Their tiles are single letters, so let Q stand for qu.
            dictionary = [word.replace("qu", "Q") for word in dictionary]
            mat = [[tile.replace("q", "Q") for tile in row] for row in mat]
        found = (word.replace("Q", "qu") for word in search(dictionary, mat))
        return [word for word in found if len(word) >= min_length]

    return solver


BOUNDS, FREE, PRUNE = "0 <= r < rows and 0 <= c < cols", "seen.remove((r, c))", "not in prefixes"
START, REPORT = 'visit(r, c, "")', "if text in words: found.append(text)"
ENQUEUE = "queue.append("
READ_QU = "text += mat[r][c]", "text += mat[r][c].replace('q', 'qu').replace('Q', 'QU')"
BISECT = "__import__('bisect').bisect_left(dictionary, text)"
SCAN = f"text {PRUNE}", "not any(word.startswith(text) for word in dictionary)"


def remember(key):
    """The edits that note each `key` in a set, `done`."""
    return (
        "found, seen = [], set()",
        "found, seen, done = [], set(), set()",
        REPORT,
        f"done.add({key})\n        {REPORT}",
    )


MISTAKEN = {
    "tile reused": [
        (RECURSIVE, " or (r, c) in seen", "", FREE, "pass"),
        (RECURSIVE, "seen.add((r, c))", "text[1:] and seen.add((r, c))", "remove", "discard"),
        (WORD_BY_WORD, 'mat[y][x] = "#"', "pass"),
        (QUEUE, "cell not in path", "cell not in path[-2:]"),
        (QUEUE, "== 1 and cell not in path", "<= 1"),
    ],
    "tiles never freed": [
        (RECURSIVE, FREE, "pass"),
        (RECURSIVE, FREE, "pass", START, f"seen.clear(); {START}"),
        (RECURSIVE, FREE, "pass", START, f"seen.clear(); {START}", "in steps", "in steps[::-1]"),
        (RECURSIVE, "text += mat[r][c]", "text += mat[r][c]; seen.add((r, c))"),
        (WORD_BY_WORD, "mat[y][x] = word[0]", "pass"),
        (WORD_BY_WORD, "mat[y][x] = word[0]", "pass", "[row[:] for row in mat]", "mat"),
        (
            QUEUE,
            "cell not in path",
            "cell not in path and (path[0], cell) not in visited",
            ENQUEUE,
            f"visited.add((path[0], cell)); {ENQUEUE}",
        ),
    ],
    "diagonals missed": [
        (RECURSIVE, "if dr or dc", "if abs(dr) != abs(dc)"),
        (RECURSIVE, "if dr or dc", "if dr != dc"),
        (WORD_BY_WORD, ", (-1, -1)]", "]"),
        (QUEUE, "max(di, dj)", "di + dj"),
    ],
    "wrapping": [
        (RECURSIVE, BOUNDS, "r < rows and c < cols"),
        (RECURSIVE, BOUNDS, "0 <= r < rows and -cols <= c < cols"),
        (RECURSIVE, "visit(r + dr, c + dc,", "visit((r + dr) % rows, (c + dc) % cols,"),
        (WORD_BY_WORD, "if y < 0 or x < 0: return False", "pass"),
        (RECURSIVE, "visit(r + dr, c + dc,", "visit(r + dr, (c + dc) % cols,"),
    ],
    "rows and columns swapped": [
        (RECURSIVE, "rows, cols =", "cols, rows ="),
        (RECURSIVE, "mat[r][c]", "mat[c][r]"),
        (QUEUE, "len(mat[0])", "len(mat)"),
    ],
    "stops at a prefix": [
        (RECURSIVE, "found.append(text)", "return found.append(text)"),
        (QUEUE, "for cell in tiles:", 'for cell in () if "$" in node else tiles:'),
    ],
    "duplicates": [
        (RECURSIVE, "set(found)", "found"),
        (QUEUE, ' and node["$"] not in found', ""),
    ],
    "one-letter words": [
        (RECURSIVE, "if text in words", "if len(text) > 1 and text in words"),
        (QUEUE, 'if "$" in node', 'if path[1:] and "$" in node'),
    ],
    "short words": [(RECURSIVE, "if text in words", "if len(text) > 2 and text in words")],
    "prefix word missed": [(QUEUE, 'if "$" in node', 'if list(node) == ["$"]')],
    "direction missed": [
        (RECURSIVE, "(-1, 0, 1)", "range(-1, 1)"),
        (WORD_BY_WORD, "(0, -1), ", ""),
    ],
    "edge missed": [
        (RECURSIVE, BOUNDS, "0 < r < rows and 0 < c < cols"),
        (WORD_BY_WORD, "range(width)", "range(width - 1)"),
    ],
    "crash": [
        (RECURSIVE, BOUNDS, "0 <= r <= rows and 0 <= c < cols"),
        (RECURSIVE, "words = set(dictionary)", "words = set(dictionary); max(words)"),
        (QUEUE, " and tiles[cell] in node", ""),
    ],
    "no pruning": [
        (RECURSIVE, PRUNE, "is None"),
        (RECURSIVE, f"text {PRUNE}", "len(text) > max(map(len, words), default=0)"),
    ],
    "state kept": [
        (RECURSIVE, "mat):", "mat, found=[]):", "found, seen = [], set()", "seen = set()"),
        (QUEUE, "mat):", "mat, trie={}):", "    trie = {}\n", ""),
    ],
    "arguments swapped": [(RECURSIVE, "(dictionary, mat)", "(mat, dictionary)")],
    "dead end": [
        (
            RECURSIVE,
            REPORT,
            "pass",
            "        text += mat[r][c]",
            f"        {REPORT}\n        text += mat[r][c]",
        )
    ],
    "endless recursion": [(RECURSIVE, " or (r, c) in seen", "", PRUNE, "is None", FREE, "pass")],
    "long words": [(RECURSIVE, PRUNE, f"{PRUNE} or len(text) > {cap}") for cap in (9, 16, 25)],
    "dictionary cut short": [
        (QUEUE, "in dictionary:", f"in dictionary[{part}]:") for part in (":20", ":-1", ":1000")
    ],
    "board cut short": [
        (RECURSIVE, "= len(mat), ", "= min(len(mat), 5), "),
        (QUEUE, "range(len(mat[0]))", "range(len(mat[0][:12]))"),
    ],
    "repeated letters": [(QUEUE, "cell not in path", "tiles[cell] not in map(tiles.get, path)")],
    "q read as qu": [(RECURSIVE, *READ_QU)],
    "not in the dictionary": [(RECURSIVE, "if text in words", "if text")],
    # Each of these once got another mistake's name, or comes near to deserving one.
    "unknown": [
        (RECURSIVE, PRUNE, f"{PRUNE} or text in done", *remember("text")),
        (RECURSIVE, PRUNE, f"{PRUNE} or (r, c, text) in done", *remember("(r, c, text)")),
        (RECURSIVE, "    rows, cols =", "    if len(mat) < 2: return []\n    rows, cols ="),
        (RECURSIVE, "    rows, cols =", "    if len(mat) > 12: return []\n    rows, cols ="),
        (RECURSIVE, "if text in words", f"if text in dictionary[{BISECT}:][:1]"),
        (RECURSIVE, "(r, c) in seen", "10 * r + c in seen", "((r, c))", "(10 * r + c)"),
        (RECURSIVE, "sorted(set(found))", "sorted(set(found))[:2000]"),
        (RECURSIVE, REPORT, "if text in words and text not in found: return found.append(text)"),
        (RECURSIVE, "if text in words", "if text in words and __import__('random').random() < 0.9"),
        (WORD_BY_WORD, "height, width =", "width, height ="),
        (RECURSIVE, "sorted(set(found))", "sorted(set(found))[:1]"),
        (RECURSIVE, "if text in words", "if len(text) != 5 and text in words"),
        (RECURSIVE, "if text in words", "if 't' not in text and text in words"),
        (QUEUE, "max(di, dj) == 1 and ", ""),
    ],
}
