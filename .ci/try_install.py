"""Install each given source in a clean venv, and use it outside the checkout."""

import json
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

PACKAGE = Path(__file__).resolve().parents[1] / "boggle_graph"
BOARD = "pers/latg/sine/ters"


def try_install(source, folder):
    venv.create(folder / "env", with_pip=True)
    pip, command = folder / "env/bin/pip", folder / "env/bin/boggle-graph"

    def run(*arguments):
        return subprocess.run([command, *arguments], cwd=folder, capture_output=True, text=True)

    subprocess.run([pip, "install", f"boggle-graph @ {source}"], check=True)
    [installed] = folder.glob("env/lib/*/site-packages/boggle_graph")
    for path in PACKAGE.rglob("*"):
        if "__pycache__" not in path.parts:
            assert (installed / path.relative_to(PACKAGE)).exists(), f"{path} is left out"

    assert "plastering" in run("solve", BOARD, "--draw", "out.png").stdout
    assert (folder / "out.png").read_bytes().startswith(b"\x89PNG")
    assert run("explain", BOARD, "--words", "common", "-o", "out.html").returncode == 0
    assert "<script" in (folder / "out.html").read_text(encoding="utf-8")
    assert run("homework", "-o", "homework.html").returncode == 0
    play = ["play", "--port", "0", "--no-browser", "--db", "scores.sqlite3"]
    assert "[game]" in run(*play).stderr

    subprocess.run([pip, "install", f"boggle-graph[game] @ {source}"], check=True)
    with subprocess.Popen([command, *play], cwd=folder, stdout=subprocess.PIPE, text=True) as game:
        try:
            check_game(re.search(r"http://127\.0\.0\.1:\d+", game.stdout.readline())[0])
        finally:
            game.terminate()


def check_game(url):
    fetch = build_opener(ProxyHandler({})).open
    files = re.findall(r'(?:src|href)="(/static/[^"]+)"', fetch(url).read().decode())
    assert files
    assert all(fetch(url + file).read() for file in files)
    start = Request(f"{url}/api/games", b"{}", {"Content-Type": "application/json"})
    assert len(json.load(fetch(start))["board"]) == 4


if __name__ == "__main__":
    for source in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as name:
            try_install(source if "://" in source else Path(source).resolve().as_uri(), Path(name))
        print(f"solve, explain, homework and play work from {source.rpartition('/')[2]}")
