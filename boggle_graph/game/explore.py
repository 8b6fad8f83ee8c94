"""/explore: a form for a student's own board and words, which leads to the player.

Everything that was typed is in the address, so a link can be shared and the server stores nothing.
"""

import re
import threading
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from flask import Flask, Response, render_template, request, url_for

from ..board.graph import Graph
from ..errors import BoardError, InputError
from ..letters import WILDCARD, fits_wildcard
from ..messages import excerpt, kept_warnings, warn
from ..reading.boards import board_graph, typed_rows
from ..reading.files import tidy_text
from ..teaching.lessons import LESSONS
from ..teaching.player import build_player
from ..teaching.trace import TraceQuery, chosen_strategies

MAX_TILES = 36
MAX_WORDS = 50
MAX_WORD_LENGTH = 20
MAX_STEPS = 5_000
# "all-pairs" and "visit-once" also follow paths without yielding a step for them. This limits the
# number of such paths.
_MAX_WALKED = 20_000
_MAX_BOARD_LENGTH = 400
# At most this many requests may run a search or wait for one. It is half of the server's threads,
# so the other half stays free for the game.
_MAX_WAITING = 8
_RETRY_SECONDS = "3"

_WORD = re.compile(r"[^\s,;，；、،؛]+")  # Chinese, Japanese and Arabic have commas of their own.

_FORM_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


class Form(NamedTuple):
    """The fields as typed. The defaults are an example to start from."""

    board: str = "M B C\nA R A\nN M O"
    words: str = "MAN ARM CAR"
    strategy: tuple[str, ...] = ("dfs",)
    quiz: bool = False


def add_explore(app: Flask, player_policy: str) -> None:
    """Add the route. `player_policy` is the content security policy for the player's page."""
    # A search slows every other thread of the server, so only one runs at a time.
    searching, waiting = threading.Lock(), threading.Semaphore(_MAX_WAITING)
    player_page = lru_cache(maxsize=32)(_player_page)

    @app.get("/explore", strict_slashes=False)
    def explore() -> Response:
        fields = request.args
        if fields.keys().isdisjoint(Form._fields):
            return _form_page(Form())
        strategies = tuple(fields.getlist("strategy"))
        form = Form(fields.get("board", ""), fields.get("words", ""), strategies, "quiz" in fields)
        if "edit" in fields:
            return _form_page(form)
        if not waiting.acquire(blocking=False):
            busy = _form_page(form, "The server is busy. This page will try again by itself.", 503)
            busy.headers["Refresh"] = busy.headers["Retry-After"] = _RETRY_SECONDS
            return busy
        try:
            with searching:
                return Response(player_page(form), 200, {"Content-Security-Policy": player_policy})
        # Leave out the error's hint, which is written for users of programs and files.
        except ValueError as error:
            return _form_page(form, _sentence(getattr(error, "reason", str(error))), 400)
        finally:
            waiting.release()


def _form_page(form: Form, message: str = "", status: int = 200) -> Response:
    limits = {"tiles": MAX_TILES, "words": MAX_WORDS, "steps": f"{MAX_STEPS:,}"}
    page = render_template(
        "explore.html", form=form, message=message, lessons=LESSONS, limits=limits
    )
    return Response(page, status, {"Content-Security-Policy": _FORM_POLICY})


def _sentence(message: str) -> str:
    return f"{message[:1].upper()}{message[1:]}."


def _player_page(form: Form) -> str:
    with kept_warnings() as warnings:
        G = _board(form.board)
        if len(G) > MAX_TILES:
            raise BoardError(f"the board may have at most {MAX_TILES} tiles, and this has {len(G)}")
        query = TraceQuery(G, _words(form.words, G))
    if not form.strategy:
        raise ValueError("choose at least one strategy")
    traces = {
        name: query.trace(name, MAX_STEPS, _MAX_WALKED)
        for name in chosen_strategies("the strategy", form.strategy)
    }
    fields = {name: value for name, value in form._asdict().items() if value}
    link = "Change the board", url_for("explore", **fields, edit=1)
    notes = list(map(_sentence, warnings))
    return build_player(query, traces, quiz=form.quiz, link=link, notes=notes).html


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
    on_tiles = set("".join(G.nodes[cell]["letter"] for cell in G)) - {WILDCARD}
    punctuation = "".join({c for c in text if c == "`" or not fits_wildcard(c)} - on_tiles)
    words = [word for typed in _WORD.findall(text) if (word := typed.strip(punctuation))]
    if not words:
        raise InputError("type at least one word to look for")
    if len(words) > MAX_WORDS:
        raise InputError(f"there may be at most {MAX_WORDS} words, not {len(words):,}")
    if len(longest := max(words, key=len)) > MAX_WORD_LENGTH:
        raise InputError(f"{excerpt(longest)} has more than {MAX_WORD_LENGTH} letters")
    if hopeless := [word for word in words if any(mark in word for mark in punctuation)]:
        warn(f"no tile has the punctuation in {', '.join(hopeless)}, so no path can spell that")
    return words
