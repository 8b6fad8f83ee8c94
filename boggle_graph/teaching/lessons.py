"""What the player and the slides say and show for each kind of step."""

from textwrap import dedent
from typing import NamedTuple

from ..search.query import Query


class Look(NamedTuple):
    """How one kind of step appears. The symbol is for readers who cannot see the colour."""

    colour: str
    symbol: str


# Colour-blind readers can tell these colours apart. They come from Okabe and Ito, and Paul Tol.
LEGEND = {
    "pair": Look("#56B4E9", "↔"),
    "enter": Look("#0072B2", "→"),
    "enqueue": Look("#E69F00", "+"),
    "prune": Look("#D55E00", "×"),
    "refuse": Look("#882255", "⊘"),
    "lose": Look("#882255", "!"),
    "match": Look("#009E73", "✓"),
    "remove": Look("#CC79A7", "−"),
    "backtrack": Look("#808890", "←"),
    "stop": Look("#808890", "■"),
}


class Lesson(NamedTuple):
    """The text that explains one strategy."""

    title: str
    idea: str
    code: str
    """The pseudocode. A comment at the end of a line names the kind of step that the line makes."""
    why: dict[str, str]
    """The sentence that explains each kind of step.

    A sentence may use these fields. {prefix} is what the path spells. {first} and {tile} are the
    path's first and last tiles. {word} is the matched word. {words_start} is a phrase such as "3
    words start".
    """
    holder: str = "stack"
    """The data structure that holds the unfinished paths: "stack" or "queue"."""
    uses_trie: bool = True

    def lines(self) -> list[tuple[str, str]]:
        """Each line of the pseudocode, with the kind of step that it makes, if it makes one."""
        parts = (line.partition("  # ") for line in dedent(self.code).strip().splitlines())
        return [(line, kind) for line, _, kind in parts]


_WHY = {
    "enter": "{words_start} with {prefix}, so the search enters {tile}.",
    "prune": "No word starts with {prefix}, so {tile} is skipped, with every path beyond it.",
    "match": "{word} is a word, so this path is a match.",
    "backtrack": "Nothing is left to try after {prefix}: the search steps back and frees {tile}.",
    "stop": "The trace is cut short here. The search is unfinished.",
}

LESSONS = {
    "brute-force": Lesson(
        "Depth-first, without a trie",
        "Brute force tries every path up to the longest word's length, however hopeless.",
        """
        search(path):
          for each free tile next to path:
            if path + tile is not too long:
              add tile to path  # enter
              if path is a word: report it  # match
              search(path)
              take tile off path  # backtrack
        """,
        _WHY | {"enter": "{tile} is free, so the search enters it and looks up {prefix}."},
        uses_trie=False,
    ),
    "all-pairs": Lesson(
        "All pairs",
        "networkx lists the paths between every pair of tiles, and the search keeps the words.",
        """
        for each source and each target:  # pair
          if source is target:
            paths = [that one tile]
          else:
            paths = nx.all_simple_paths(...)
          for each path in paths:  # enter
            if path is a word: report it  # match
        """,
        {
            **_WHY,
            "pair": "The search starts afresh, on the paths from {first} to {tile}.",
            "enter": "This is the next path from {first} to {tile}, so {prefix} is looked up.",
        },
        uses_trie=False,
    ),
    "dfs": Lesson(
        "Depth-first, with a trie",
        "Depth-first search follows one path as far as the trie allows, then steps back.",
        """
        search(path):
          for each free tile next to path:
            if no word starts with path + tile:
              skip tile  # prune
            else:
              add tile to path  # enter
              if path is a word: report it  # match
              search(path)
              take tile off path  # backtrack
        """,
        _WHY,
    ),
    "dfs-remove": Lesson(
        "Depth-first with removal",
        "Each word leaves the trie once it is found, so the trie shrinks and prunes more.",
        """
        search(path):
          for each free tile next to path:
            if no word starts with path + tile:
              skip tile  # prune
            else:
              add tile to path  # enter
              if path is a word: report it,  # match
                and drop it from the trie  # remove
              search(path)
              take tile off path  # backtrack
        """,
        {
            **_WHY,
            "enter": "Of those left, {words_start} with {prefix}, so the search enters {tile}.",
            "prune": "No word left in the trie starts with {prefix}, so {tile} is skipped.",
            "remove": "One path for {word} is enough, so the word leaves the trie.",
        },
    ),
    "bfs": Lesson(
        "Breadth-first, with a trie",
        "Breadth-first search takes all the paths of one tile, then of two, and so on.",
        """
        queue = [the empty path]
        while the queue is not empty:
          path = take the oldest from the queue  # enter
          if path is a word: report it  # match
          for each free tile next to path:
            if no word starts with path + tile:
              skip tile  # prune
            else:
              put path + tile in the queue  # enqueue
        """,
        {
            **_WHY,
            "enter": "{prefix} has waited longest, so it leaves the queue and is entered.",
            "enqueue": "{words_start} with {prefix}, so this path joins the back of the queue.",
        },
        holder="queue",
    ),
    "visit-once": Lesson(
        "Visit once (a mistake)",
        "A tile stays visited after the search steps back. That is quick, and it loses words.",
        """
        search(path):
          for each free tile next to path:
            if no word starts with path + tile:
              skip tile  # prune
            elif tile is in visited:
              skip tile  # refuse
            else:
              add tile to path and to visited  # enter
              if path is a word: report it  # match
              search(path)
              take tile off path only  # backtrack
        """,
        {
            **_WHY,
            "refuse": "{words_start} with {prefix}, but {tile} was visited earlier, "
            "so it is refused.",
            "lose": "{word} is lost: this path spells it, but it goes through the refused tile.",
            "backtrack": "Nothing is left to try after {prefix}: the search steps back, "
            "but {tile} stays visited.",
        },
    ),
}

_TRAVERSAL_WHY = {
    "refuse": "{tile} is in the visited set already, so the search does not go there again.",
    "stop": _WHY["stop"],
}
_TRAVERSAL_LESSONS = {
    "dfs": Lesson(
        "Depth-first search",
        "Depth-first search goes on from the newest node, and steps back when it is stuck.",
        """
        for each start not in visited:
          visit(start)
        visit(node):
          add node to visited  # enter
          for each neighbour of node:
            if it is in visited: skip it  # refuse
            else: visit(neighbour)
          return  # backtrack
        """,
        {
            **_TRAVERSAL_WHY,
            "enter": "{tile} has not been visited, so the search enters it and marks it visited.",
            "backtrack": "{tile} has no neighbour left to try, so the search steps back. "
            "It stays visited.",
        },
        uses_trie=False,
    ),
    "bfs": Lesson(
        "Breadth-first search",
        "Breadth-first search enters the nodes that are one edge away, then two, and so on.",
        """
        for each start not in visited:
          reach(start)
          while the queue is not empty:
            node = take the oldest  # enter
            for each neighbour of node:
              if it is in visited: skip it  # refuse
              else: reach(neighbour)
        reach(node):
          add node to visited and queue  # enqueue
        """,
        {
            **_TRAVERSAL_WHY,
            "enter": "{tile} has waited longest, so it leaves the queue and is entered.",
            "enqueue": "{tile} is new, so it is marked visited and joins the back of the queue.",
        },
        holder="queue",
        uses_trie=False,
    ),
}

# The lessons are written for the mode "simple". In the other modes, these phrases are replaced.
_REWORDING = {
    "straight": {
        "free tile next to path": "free tile straight ahead",
        "tries every path": "tries every straight path",
    },
    "uncrossed": {
        "free tile next to path": "free, uncrossed next tile",
        "tries every path": "tries every uncrossed path",
    },
    "walk": {
        "each free tile": "each tile",
        "{tile} is free, so": "{tile} comes next, so",
        " and frees {tile}": " from {tile}",
    },
}


def lesson_for(query: Query, strategy: str) -> Lesson:
    """A strategy's lesson, worded for the query's mode, targets and limits on length."""
    if query.words is None:
        return _TRAVERSAL_LESSONS[strategy]
    phrases = dict(_REWORDING.get(query.mode, {}))
    # networkx also lists the paths that the mode forbids, so the pseudocode must test the mode.
    if query.rule and strategy == "all-pairs":
        phrases["if path is a word"] = f"if a word, and {query.mode}"
    elif query.targets is not None and strategy != "all-pairs":
        phrases["if path is a word"] = "if a word at a target"
        phrases["is a word, so this"] = "is a word and {tile} is a target, so this"
    # Words that are too short or too long are left out of the trie. A pruned prefix may still start
    # such a word, so the sentence must mention the limit on length.
    if query.max_length is not None:
        phrases["No word "] = "No word of an allowed length "
    elif query.min_length > 1:
        phrases["No word "] = f"No word of {query.min_length} or more letters "

    def reworded(text: str) -> str:
        for old, new in phrases.items():
            text = text.replace(old, new)
        return text

    lesson = LESSONS[strategy]
    return lesson._replace(
        idea=reworded(lesson.idea),
        code=reworded(lesson.code),
        why={kind: reworded(sentence) for kind, sentence in lesson.why.items()},
    )
