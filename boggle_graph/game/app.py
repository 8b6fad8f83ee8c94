"""The routes: what a browser may send, and the JSON that it gets back."""

import json
import mimetypes
from dataclasses import asdict
from datetime import timedelta
from typing import Any, TypeAlias

from flask import (
    Flask,
    Response,
    after_this_request,
    jsonify,
    render_template,
    request,
    send_from_directory,
    url_for,
)
from werkzeug.exceptions import HTTPException

from ..reading.files import UNPRINTABLE
from ..teaching.player import content_policy
from ..web.page import STATIC
from .censor import Censor
from .explore import add_explore
from .games import Game, Refusal
from .host import Host
from .names import MAX_NAME_LENGTH, is_blank, is_offensive
from .records import Contest, Score
from .solved_board import min_length

Json: TypeAlias = dict[str, Any]

MAX_BODY_BYTES = 4096
MAX_WORD_LENGTH = 100

_PAGE_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_PLAYER_POLICY = content_policy()
_COOKIE_AGE = timedelta(days=90)
# It may be a child's real name, so the sentence accuses nobody.
_NAME_REFUSED = (
    "The word filter stopped that name. Save your score under another, such as your initials; "
    "a teacher can change it later."
)


def create_app(host: Host, *, show_offensive: bool = False) -> Flask:
    censor = Censor(host.words, show_offensive)
    # Windows may map .js to text/plain, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(HTTPException, _failed)
    app.after_request(_with_safe_headers)
    add_explore(app, _PLAYER_POLICY)

    @app.get("/")
    @app.get("/class/<code>", strict_slashes=False)
    def page(code: str = "") -> str:
        return render_template("game.html", max_word=MAX_WORD_LENGTH, max_name=MAX_NAME_LENGTH)

    @app.get("/static/web/<name>")
    def shared_file(name: str) -> Response:
        return send_from_directory(STATIC, name)

    @app.get("/games/<game_id>/search")
    def search(game_id: str) -> Response:
        game = host.game(game_id)
        _count_as_played(game, host)
        code = game.contest.class_code
        back_url = url_for("page", code=code) if code else "/"
        player = censor.player_page(game, back_url, rare=request.args.get("rare") == "1")
        return Response(player, headers={"Content-Security-Policy": _PLAYER_POLICY})

    @app.get("/api/contest")
    def contest() -> Json:
        return _contest_json(host.contest_of(request.args.get("class")))

    @app.get("/api/leaderboard")
    def leaderboard() -> Json:
        contest = host.contest_of(request.args.get("class"))
        own = host.find(Score, request.args.get("game", ""))
        places = host.leaderboard(contest, own)
        rows = [{"rank": rank, **_score_json(score), "you": score == own} for rank, score in places]
        return {"scores": rows, "saved_as": own and own.name}

    @app.post("/api/classes")
    def new_class() -> tuple[Json, int]:
        _json_body()
        return _contest_json(host.new_class()), 201

    def is_replay(contest: Contest) -> bool:
        """Whether this browser has been shown the answers to this class's board."""
        latest, played = (request.cookies.get(name, "") for name in _cookie_names(contest))
        return bool(played) or host.was_played(latest)

    @app.get("/api/games/next")
    def next_game() -> Json:
        return {"replay": is_replay(host.contest_of(request.args.get("class")))}

    @app.post("/api/games")
    def new_game() -> tuple[Json, int]:
        body = _json_body()
        contest = host.contest_of(None if body.get("class") is None else _text_field(body, "class"))
        latest, played = _cookie_names(contest)
        game = host.start(contest, request.cookies.get(latest, ""), replay=is_replay(contest))
        _set_cookie(game, latest)
        if game.replay:
            _set_cookie(game, played)
        return _game_json(game, host, censor), 201

    @app.get("/api/games/<game_id>")
    def game(game_id: str) -> Json:
        return _game_json(host.game(game_id), host, censor)

    @app.post("/api/games/<game_id>/words")
    def enter_word(game_id: str) -> Json:
        game = host.game(game_id)
        verdict, word = game.enter(_text_field(_json_body(), "word"))
        points = game.board.points[word] if verdict == "found" else 0
        return {"word": word, "verdict": verdict, "points": points, "score": game.points}

    @app.post("/api/games/<game_id>/end")
    def end_game(game_id: str) -> Json:
        game = host.game(game_id)
        _json_body()
        game.end()
        return _game_json(game, host, censor)

    @app.post("/api/games/<game_id>/score")
    def save_score(game_id: str) -> Json:
        name = _text_field(_json_body(), "name", MAX_NAME_LENGTH)
        if is_blank(name):
            raise _bad("Enter a name.")
        if game_id not in host.games and (saved := host.find(Score, game_id)):
            return _score_json(saved)
        game = host.game(game_id)
        _count_as_played(game, host)
        if is_offensive(name):
            raise _bad(_NAME_REFUSED)
        return _score_json(host.save(game, name))

    return app


def _json_body() -> Json:
    """The request's JSON object. Another site's form cannot send one, and so cannot act here."""
    if not request.is_json:
        raise Refusal(415, "not-json", "Send a JSON object, as application/json.")
    if (request.content_length or 0) > MAX_BODY_BYTES:
        raise Refusal(413, "too-large", f"A request may hold at most {MAX_BODY_BYTES} bytes.")
    try:
        body = json.loads(request.get_data())
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise _bad("The request must be a JSON object.")
    return body


def _text_field(body: Json, field: str, longest: int = MAX_WORD_LENGTH) -> str:
    """One line of text from the body, without the space around it."""
    if not isinstance(value := body.get(field), str):
        raise _bad(f"The {field} must be given, as a string.")
    text = value.strip()
    if len(text) > longest:
        raise _bad(f"The {field} may have at most {longest} characters.")
    if UNPRINTABLE.search(text):
        raise _bad(f"The {field} may not hold control characters.")
    return text


def _bad(message: str) -> Refusal:
    return Refusal(400, "bad-request", message)


def _contest_json(contest: Contest) -> Json:
    return {**asdict(contest), "min_length": min_length(contest.rules)}


def _game_json(game: Game, host: Host, censor: Censor) -> Json:
    """A game, with its answers once it is over. From then on it counts as played."""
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
    if reply["over"]:
        _count_as_played(game, host)
        reply.update(
            possible=board.possible,
            word_count=len(board.points),
            answers=censor.answers(game),
            offers_rare=censor.offers_rare(game),
            saved_as=game.saved and game.saved.name,
            removed=game.was_saved and not game.saved,
        )
    return reply


def _score_json(score: Score) -> Json:
    """A score without its game's id, which is the player's secret, and its board."""
    shown = ("name", "points", "possible", "words_found", "replay", "saved_at")
    return {name: getattr(score, name) for name in shown}


def _cookie_names(contest: Contest) -> tuple[str, str]:
    """A browser's cookies for a class: its latest game, and one whose answers it was shown."""
    return f"boggle-class-{contest.class_code}", f"boggle-played-{contest.class_code}"


def _count_as_played(game: Game, host: Host) -> None:
    host.show_answers(game)
    _, played = _cookie_names(game.contest)
    _set_cookie(game, played)


def _set_cookie(game: Game, name: str) -> None:
    """Have the reply store a class game's id in the browser, where it outlasts a restart."""

    def add_to(response: Response) -> Response:
        response.set_cookie(
            name, game.id, _COOKIE_AGE, path="/api/games", httponly=True, samesite="Strict"
        )
        return response

    if game.contest.class_code:
        after_this_request(add_to)


def _refused(refusal: Refusal) -> Response:
    if request.path.startswith("/api/"):
        response = jsonify(error=refusal.code, message=str(refusal), **refusal.details)
    else:
        response = Response(render_template("error.html", message=refusal))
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
