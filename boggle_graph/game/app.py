"""The routes."""

import mimetypes
from functools import lru_cache

from flask import Flask, Response, jsonify, request, send_from_directory
from werkzeug.exceptions import HTTPException

from ..teaching.player import explore_search
from ..web.page import STATIC
from . import replies
from .errors import Refusal
from .host import Host
from .inputs import MAX_BODY_BYTES, json_body, name_field, text_field
from .puzzle import Puzzle
from .replies import Json

_PAGE_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
# The step-by-step player is one file with inline code, so it runs apart from the game's origin.
_PLAYER_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
    "sandbox allow-scripts"
)
_REMEMBER_CLASS_SECONDS = 90 * 24 * 60 * 60


def create_app(host: Host) -> Flask:
    # Windows may map .js to text/plain, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(HTTPException, _failed)
    app.after_request(_with_safe_headers)

    @app.get("/")
    @app.get("/class/<code>")
    def page(code: str = "") -> Response:
        return app.send_static_file("index.html")

    @app.get("/static/web/<name>")
    def shared_file(name: str) -> Response:
        return send_from_directory(STATIC, name)

    @app.get("/games/<game_id>/search")
    def search(game_id: str) -> Response:
        game = host.game(game_id)
        game.check_over()
        headers = {"Content-Security-Policy": _PLAYER_POLICY}
        return Response(player_page(game.puzzle), headers=headers)

    @lru_cache(maxsize=8)
    def player_page(puzzle: Puzzle) -> str:
        return explore_search(puzzle.G, host.words, min_length=puzzle.min_length).html

    @app.get("/api/contest")
    def contest() -> Json:
        return replies.contest_reply(host.contest_of(request.args.get("class")))

    @app.get("/api/leaderboard")
    def leaderboard() -> Json:
        contest = host.contest_of(request.args.get("class"))
        game = host.games.find(request.args.get("game", ""))
        own = game.saved if game else None
        return replies.leaderboard_reply(host.leaderboard(contest, own), own)

    @app.post("/api/classes")
    def new_class() -> tuple[Json, int]:
        json_body()
        return replies.contest_reply(host.new_class()), 201

    @app.post("/api/games")
    def new_game() -> tuple[Response, int]:
        body = json_body()
        contest = host.contest_of(None if body.get("class") is None else text_field(body, "class"))
        cookie = f"boggle-class-{contest.class_code}"
        game = host.start(contest, request.cookies.get(cookie))
        response = jsonify(replies.game_reply(game))
        if contest.class_code:
            response.set_cookie(
                cookie,
                game.id,
                max_age=_REMEMBER_CLASS_SECONDS,
                path=request.path,
                httponly=True,
                samesite="Strict",
            )
        return response, 201

    @app.get("/api/games/<game_id>")
    def game(game_id: str) -> Json:
        return replies.game_reply(host.game(game_id))

    @app.post("/api/games/<game_id>/words")
    def enter_word(game_id: str) -> Json:
        game = host.game(game_id)
        return replies.word_reply(game, *game.enter(text_field(json_body(), "word")))

    @app.post("/api/games/<game_id>/end")
    def end_game(game_id: str) -> Json:
        game = host.game(game_id)
        json_body()
        game.end()
        return replies.game_reply(game)

    @app.post("/api/games/<game_id>/score")
    def save_score(game_id: str) -> Json:
        return replies.score_reply(host.save(host.game(game_id), name_field(json_body())))

    return app


def _refused(refusal: Refusal) -> Response:
    if request.path.startswith("/api/"):
        response = jsonify(error=refusal.code, message=str(refusal))
    else:
        response = Response(f"{refusal}\n", mimetype="text/plain")
    response.status_code = refusal.status
    return response


def _failed(error: HTTPException) -> Response:
    """Flask's own errors, in the same form as the game's."""
    code = error.name.lower().replace(" ", "-")
    response = _refused(Refusal(error.code or 500, code, error.description or error.name))
    response.allow.update(getattr(error, "valid_methods", None) or ())
    return response


def _with_safe_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _PAGE_POLICY)
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
