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
RIGHT_SOLVER = """
def solver(dictionary, mat):
    words, found = set(dictionary), set()
    prefixes = {word[:end] for word in words for end in range(1, len(word) + 1)}
    tiles = {(r, c): tile for r, row in enumerate(mat) for c, tile in enumerate(row)}
    stack = [(tile, [cell]) for cell, tile in tiles.items()]
    while stack:
        text, path = stack.pop()
        if text in prefixes:
            found |= {text} & words
            r, c = path[-1]
            near = [(r + down, c + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
            stack += [(text + tiles[n], [*path, n]) for n in near if n in tiles and n not in path]
    return sorted(found)
"""


def try_install(source, folder, with_game):
    venv.create(folder / "env")  # Giving it a pip of its own would take seconds.
    install = [sys.executable, "-m", "pip", "--python", folder / "env", "install"]
    command = folder / "env/bin/boggle-graph"

    def run(*arguments):
        return subprocess.run([command, *arguments], cwd=folder, capture_output=True, text=True)

    subprocess.run([*install, f"boggle-graph @ {source}"], check=True)
    [installed] = folder.glob("env/lib/*/site-packages/boggle_graph")
    for path in PACKAGE.rglob("*"):
        if "__pycache__" not in path.parts:
            assert (installed / path.relative_to(PACKAGE)).exists(), f"{path} is left out"

    assert "plastering" in run("solve", BOARD, "--draw", "out.png").stdout
    assert (folder / "out.png").read_bytes().startswith(b"\x89PNG")
    assert run("explain", BOARD, "--words", "common", "-o", "out.html").returncode == 0
    assert "<script" in (folder / "out.html").read_text(encoding="utf-8")
    (folder / "right.py").write_text(RIGHT_SOLVER, encoding="utf-8")
    checked = run("check", "right.py")
    assert checked.returncode == 0, checked
    assert checked.stdout.startswith("Passed"), checked
    assert run("homework", "-o", "homework.html").returncode == 0
    assert "<script" in (folder / "homework.html").read_text(encoding="utf-8")
    play = ["play", "--port", "0", "--no-browser", "--db", "scores.sqlite3"]
    assert "[game]" in run(*play).stderr
    if not with_game:
        return

    subprocess.run([*install, f"boggle-graph[game] @ {source}"], check=True)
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
    for number, source in enumerate(sys.argv[1:]):
        url = source if "://" in source else Path(source).resolve().as_uri()
        with_game = number == 0  # Each source is seen to have the game's files, so once is enough.
        with tempfile.TemporaryDirectory() as name:
            try_install(url, Path(name), with_game)
        commands = "solve, explain, check, homework" + ", play" * with_game
        print(f"These work from {source.rpartition('/')[2]}: {commands}")
