import shutil
import uuid
from contextlib import closing

import pytest

import boggle_graph as bg
from boggle_graph.game.records import ClassBoard, Contest, timestamp
from boggle_graph.game.solved_board import words_id
from boggle_graph.game.stores import open_store

from .processes import Mongod, game_server
from .samples import BOARD, WORDS


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Stands in for the user's data folder, on every platform."""
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / "data" / name)
    return tmp_path / "data"


@pytest.fixture(scope="session")
def mongod(tmp_path_factory):
    program = shutil.which("mongod")
    if not program:
        pytest.skip("mongod is not on PATH; conda-forge has it, as mongodb")
    with Mongod(program, tmp_path_factory.mktemp("mongod")) as server:
        yield server


@pytest.fixture
def mongo_url(mongod):
    return f"{mongod.url}/test_{uuid.uuid4().hex}"


@pytest.fixture(params=["sqlite", "mongo"])
def location(request, tmp_path):
    """A value for --db that names an empty database of each kind."""
    if request.param == "mongo":
        return request.getfixturevalue("mongo_url")
    return str(tmp_path / "odd ?#% name.sqlite3")


@pytest.fixture
def store(location):
    with closing(open_store(location)) as opened:
        yield opened


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    return tmp_path_factory.mktemp("browser") / "scores"


@pytest.fixture(scope="module")
def server(db):
    with game_server(db, "--word", *WORDS) as running:
        yield running


@pytest.fixture
def new_class(server, db):
    """Make a class with the sample board, and return its contest."""

    def new_class(seconds=600, rules="classic"):
        code = uuid.uuid4().hex[:6]
        contest = Contest("new", "custom", words_id(bg.Trie(WORDS)), rules, seconds, code)
        open_store(str(db)).add(ClassBoard(contest, BOARD, timestamp()))
        return contest

    return new_class


@pytest.fixture
def visit(browser, server):
    """Open a page in a fresh browser. No page may throw, or load from elsewhere."""
    faults, contexts = [], []

    def visit(contest=None, server=server, path="", **device):
        context = browser.new_context(**device)
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Security" in line.text and faults.append(line.text))
        context.on("request", lambda r: r.url.startswith(server.url) or faults.append(r.url))
        page = context.new_page()
        page.goto(f"{server.url}/class/{contest.class_code}" if contest else server.url + path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults
