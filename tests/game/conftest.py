import shutil
import uuid
from contextlib import closing

import pytest

from boggle_graph.game.stores import open_store

from .processes import Mongod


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
