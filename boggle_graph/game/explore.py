"""/explore: a form for a student's own board and words, which leads to the player.

Everything that was typed is in the address, so a link can be shared and the server stores nothing.
"""

import re
import threading
from contextlib import suppress
from functools import lru_cache

from flask import Response, render_template, request
from werkzeug.datastructures import ImmutableMultiDict

from ..board.graph import Graph, node_letters
from ..errors import BoardError
from ..letters import WILDCARD, fits_wildcard
from ..messages import excerpt, kept_warnings, warn
from ..reading.boards import board_graph, typed_rows
from ..reading.files import tidy_text
from ..teaching.lessons import LESSONS
from ..teaching.player import build_player, content_policy
from ..teaching.trace import TraceQuery, chosen_strategies

MAX_TILES, MAX_WORDS, MAX_WORD_LENGTH, MAX_STEPS = 36, 50, 20, 5_000
# "all-pairs" and "visit-once" also follow paths without yielding a step for them. This limits the
# number of such paths.
_MAX_WALKED = 20_000
_MAX_BOARD_LENGTH = 400
_RETRY_SECONDS = "3"

# A search slows every other thread of the server, so only one runs at a time.
_searching = threading.Lock()
# At most this many requests may run a search or wait for one. It is half of the server's threads,
# so the other half stays free for the game.
_waiting = threading.Semaphore(8)

_WORD = re.compile(r"[^\s,;，；、،؛]+")  # Chinese, Japanese and Arabic have commas of their own.

_FORM_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
PLAYER_HEADERS = {"Content-Security-Policy": content_policy()}

Form = ImmutableMultiDict[str, str]
_EXAMPLE = Form(dict(board="M B C\nA R A\nN M O", words="MAN ARM CAR", strategy="dfs"))


def explore() -> Response:
    """Show the player for the fields in the address, or else the form."""
    form = Form(request.args)
    if "board" not in form:
        return _form_page(_EXAMPLE)
    if "edit" in form:
        return _form_page(form)
    if not _waiting.acquire(blocking=False):
        busy = _form_page(form, "The server is busy. This page will try again by itself.", 503)
        busy.headers["Refresh"] = busy.headers["Retry-After"] = _RETRY_SECONDS
        return busy
    try:
        with _searching:
            return Response(_player_page(form), 200, PLAYER_HEADERS)
    # Leave out the error's hint, which is written for users of programs and files.
    except ValueError as error:
        return _form_page(form, _sentence(getattr(error, "reason", str(error))), 400)
    finally:
        _waiting.release()


def _form_page(form: Form, message: str = "", status: int = 200) -> Response:
    limits = {"tiles": MAX_TILES, "words": MAX_WORDS, "steps": f"{MAX_STEPS:,}"}
    page = render_template(
        "explore.html", form=form, message=message, lessons=LESSONS, limits=limits
    )
    return Response(page, status, {"Content-Security-Policy": _FORM_POLICY})


def _sentence(message: str) -> str:
    return f"{message[:1].upper()}{message[1:]}."


@lru_cache(maxsize=32)  # A whole class may open the same link.
def _player_page(form: Form) -> str:
    with kept_warnings() as warnings:
        G = _board(form["board"])
        if len(G) > MAX_TILES:
            raise ValueError(f"the board may have at most {MAX_TILES} tiles, and this has {len(G)}")
        query = TraceQuery(G, _words(form.get("words", ""), G))
    if "strategy" not in form:
        raise ValueError("choose at least one strategy")
    traces = {
        name: query.trace(name, MAX_STEPS, _MAX_WALKED)
        for name in chosen_strategies("the strategy", form.getlist("strategy"))
    }
    link = "Change the board", request.full_path + "&edit=1"
    notes = list(map(_sentence, warnings))
    return build_player(query, traces, quiz="quiz" in form, link=link, notes=notes).html


def _board(text: str) -> Graph:
    if len(text) > _MAX_BOARD_LENGTH:
        raise BoardError(f"the board may have at most {_MAX_BOARD_LENGTH} characters")
    with suppress(BoardError):  # A single line is laid out as a square, if its tiles fill one.
        if not re.search("[\n/]", text.strip()):
            return board_graph(text)
    return board_graph(typed_rows(text))


def _words(text: str, G: Graph) -> list[str]:
    """The typed words, without the quotes and other punctuation around them.

    The game's own word list is not offered, because a player could use it to solve their board.
    """
    text = tidy_text(text)
    on_tiles = set("".join(node_letters(G))) - {WILDCARD}
    punctuation = "".join({c for c in text if c == "`" or not fits_wildcard(c)} - on_tiles)
    words = [word for typed in _WORD.findall(text) if (word := typed.strip(punctuation))]
    if not words:
        raise ValueError("type at least one word to look for")
    if len(words) > MAX_WORDS:
        raise ValueError(f"there may be at most {MAX_WORDS} words, not {len(words):,}")
    if len(longest := max(words, key=len)) > MAX_WORD_LENGTH:
        raise ValueError(f"{excerpt(longest)} has more than {MAX_WORD_LENGTH} letters")
    if hopeless := [word for word in words if any(mark in word for mark in punctuation)]:
        warn(f"no tile has the punctuation in {', '.join(hopeless)}, so no path can spell that")
    return words
