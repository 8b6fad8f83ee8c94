"""The routes: what a browser may send, and the JSON that it gets back."""

import mimetypes
from contextlib import suppress
from dataclasses import asdict
from typing import Any, TypeAlias

from flask import (
    Blueprint,
    Flask,
    Response,
    after_this_request,
    g,
    make_response,
    render_template,
    request,
    url_for,
)
from werkzeug.exceptions import BadRequest, HTTPException

from ..reading.files import UNPRINTABLE
from ..web.page import STATIC
from .censor import Censor
from .explore import PLAYER_HEADERS, explore
from .games import Game, Refusal
from .host import Host
from .names import MAX_NAME_LENGTH, is_offensive, is_valid
from .records import Contest, Score
from .solved_board import min_length

Json: TypeAlias = dict[str, Any]

MAX_BODY_BYTES = 4096
MAX_WORD_LENGTH = 100

_SAFE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
# A browser has two cookies for each class, and each cookie holds a game's id. One names the
# browser's latest game. The other names a game whose answers the player has seen. A cookie's name
# is one of these prefixes followed by the class code.
_LATEST, _PLAYED = "boggle-class-", "boggle-played-"
_COOKIE_SECONDS = 90 * 86_400


def create_app(host: Host, *, show_offensive: bool = False) -> Flask:
    censor = Censor(host.words, show_offensive)
    # Windows may map .js to text/plain, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.register_blueprint(Blueprint("web", __name__, STATIC, "/static/web"))
    app.register_error_handler(HTTPException, _error_reply)
    app.before_request(_read_json)
    app.after_request(_with_safe_headers)
    app.add_url_rule("/explore", view_func=explore, strict_slashes=False)

    def asked_contest() -> Contest:
        return host.contest_of(request.args.get("class"))

    def is_replay(contest: Contest) -> bool:
        """Whether this browser has been shown the answers to this class's board."""
        return bool(_cookie(_PLAYED, contest)) or host.was_played(_cookie(_LATEST, contest))

    def count_as_played(game: Game) -> Game:
        host.show_answers(game)
        _set_cookie(_PLAYED, game)
        return game

    def game_json(game: Game) -> Json:
        """The JSON for a game.

        If the game is over, the JSON includes the answers, and the game now counts as played.
        `possible` and `word_count` include the hidden words. `answers` has the rarer words too, and
        `offers_rare` says whether the page may list them. `removed` says whether a teacher has
        removed the score.
        """
        seconds_left, board = game.seconds_left, game.board
        reply = {
            "id": game.id,
            "contest": _contest_json(game.contest),
            "board": board.rows,
            "replay": game.replay,
            "seconds_left": seconds_left,
            "over": not seconds_left,
            "found": [{"word": word, "points": board.points[word]} for word in game.found],
            "score": game.points,
        }
        if seconds_left:
            return reply
        count_as_played(game)
        return reply | {
            "possible": board.possible,
            "word_count": len(board.points),
            "answers": censor.answers(game),
            "offers_rare": censor.offers_rare(game),
            "saved_as": game.saved and game.saved.name,
            "removed": game.was_saved and not game.saved,
        }

    @app.get("/")
    @app.get("/class/<code>", strict_slashes=False)
    def page(code: str = "") -> str:
        return render_template("game.html", max_word=MAX_WORD_LENGTH, max_name=MAX_NAME_LENGTH)

    @app.get("/games/<game_id>/search")
    def search(game_id: str) -> Response:
        game = count_as_played(host.game(game_id))
        back_url = url_for("page", code=game.contest.class_code or None)
        player = censor.player_page(game, back_url, rare=request.args.get("rare") == "1")
        return Response(player, 200, PLAYER_HEADERS)

    @app.get("/api/contest")
    def contest() -> Json:
        return _contest_json(asked_contest())

    @app.get("/api/leaderboard")
    def leaderboard() -> Json:
        own = host.find(Score, request.args.get("game", ""))
        places = host.leaderboard(asked_contest(), own)
        rows = [{"rank": rank, **_score_json(score), "you": score == own} for rank, score in places]
        return {"scores": rows, "saved_as": own and own.name}

    @app.post("/api/classes")
    def new_class() -> tuple[Json, int]:
        return _contest_json(host.new_class()), 201

    @app.get("/api/games/next")
    def next_game() -> Json:
        return {"replay": is_replay(asked_contest())}

    @app.post("/api/games")
    def new_game() -> tuple[Json, int]:
        contest = host.contest_of(None if g.body.get("class") is None else _text("class"))
        game = host.start(contest, _cookie(_LATEST, contest), replay=is_replay(contest))
        _set_cookie(_LATEST, game)
        if game.replay:
            _set_cookie(_PLAYED, game)
        return game_json(game), 201

    @app.get("/api/games/<game_id>")
    def game(game_id: str) -> Json:
        return game_json(host.game(game_id))

    @app.post("/api/games/<game_id>/words")
    def enter_word(game_id: str) -> Json:
        game = host.game(game_id)
        verdict, word = game.enter(_text("word"))
        points = game.board.points[word] if verdict == "found" else 0
        return {"word": word, "verdict": verdict, "points": points, "score": game.points}

    @app.post("/api/games/<game_id>/end")
    def end_game(game_id: str) -> Json:
        game = host.game(game_id)
        game.end()
        return game_json(game)

    @app.post("/api/games/<game_id>/score")
    def save_score(game_id: str) -> Json:
        if not is_valid(name := _text("name")):
            raise BadRequest(f"Enter a name of 1 to {MAX_NAME_LENGTH} characters.")
        if game_id not in host.games and (saved := host.find(Score, game_id)):
            return _score_json(saved)
        game = count_as_played(host.game(game_id))
        if is_offensive(name):
            # The name may be the child's real name, so the message does not accuse the player.
            raise BadRequest(
                "The word filter stopped that name. Save your score under another, such as your "
                "initials; a teacher can change it later."
            )
        return _score_json(host.save(game, name))

    return app


def _read_json() -> None:
    """Put the JSON object of a POST in `g.body`.

    Every POST must have one. This prevents cross-site request forgery, because a form on another
    site cannot send JSON.
    """
    if request.method != "POST" or request.routing_exception:
        return
    if not request.is_json:
        raise Refusal(415, "not-json", "Send a JSON object, as application/json.")
    if (request.content_length or 0) > MAX_BODY_BYTES:
        raise Refusal(413, "too-large", f"A request may hold at most {MAX_BODY_BYTES} bytes.")
    with suppress(RecursionError):
        g.body = request.get_json(silent=True)
    if not isinstance(g.get("body"), dict):
        raise BadRequest("The request must be a JSON object.")


def _text(field: str) -> str:
    """One line of text from the request's JSON, without the spaces around it."""
    text = g.body.get(field)
    if not isinstance(text, str) or len(text) > MAX_WORD_LENGTH or UNPRINTABLE.search(text.strip()):
        raise BadRequest(f"The {field} must be one short line of text.")
    return text.strip()


def _contest_json(contest: Contest) -> Json:
    return {**asdict(contest), "min_length": min_length(contest.rules)}


def _score_json(score: Score) -> Json:
    """The public fields of a score. The game's id and the board must stay secret."""
    shown = ("name", "points", "possible", "words_found", "replay", "saved_at")
    return {name: getattr(score, name) for name in shown}


def _cookie(kind: str, contest: Contest) -> str:
    return request.cookies.get(kind + contest.class_code, "")


def _set_cookie(kind: str, game: Game) -> None:
    """Store a class game's id in a cookie, so that it survives a restart of the server."""
    if code := game.contest.class_code:

        @after_this_request
        def add_to(response: Response) -> Response:
            response.set_cookie(
                kind + code,
                game.id,
                _COOKIE_SECONDS,
                path="/api/games",
                httponly=True,
                samesite="Strict",
            )
            return response


def _error_reply(error: HTTPException) -> Response:
    """JSON for an error in the API, and a page for any other error."""
    if request.path.startswith("/api/"):
        details = getattr(error, "details", {"error": error.name.lower().replace(" ", "-")})
        body: Json | str = {**details, "message": error.description}
    else:
        body = render_template("error.html", message=error.description)
    response = make_response(body, error.code)
    response.allow = error.get_response().allow
    return response


def _with_safe_headers(response: Response) -> Response:
    for name, value in _SAFE_HEADERS.items():
        response.headers.setdefault(name, value)
    return response
