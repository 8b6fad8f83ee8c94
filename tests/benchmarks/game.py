"""Many players at once against a real server: python -m tests.benchmarks.game

All start together, enter words at a seeded random pace, finish, save and read the leaderboard.
Half share a class board and half get boards of their own. The server is then killed, and the
database is compared with scores that are worked out here. Boards are rolled by the server, so
the checksum differs from run to run; what matters is that the two are equal.
"""

import argparse
import asyncio
import json
import random
import shutil
import statistics
import sys
import tempfile
import time
import zlib
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

import boggle_graph as bg
from boggle_graph.game.stores import open_store

from ..game.processes import Mongod, game_server

TARGET_MS = 50


class Player:
    """One kept-alive connection. It is bare asyncio, to leave the processor to the server."""

    def __init__(self, number, latencies):
        self.name, self.rng, self.latencies = f"player {number}", random.Random(number), latencies

    async def call(self, step, path, body=None):
        payload = b"" if body is None else json.dumps(body).encode()
        head = (
            f"{'GET' if body is None else 'POST'} /api/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(payload)}\r\n\r\n"
        )
        began = time.perf_counter()
        self.writer.write(head.encode() + payload)
        headers = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        reply = await self.reader.readexactly(int(headers.split(b"content-length:")[1].split()[0]))
        self.latencies[step].append(1000 * (time.perf_counter() - began))
        if not headers.startswith(b"http/1.1 2"):
            raise RuntimeError(f"{step}: {reply.decode()}")
        return json.loads(reply)

    async def start(self, port, class_code):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        self.class_code = class_code
        self.game = await self.call("start", "games", {"class": class_code})

    def plan(self, words, count):
        """Choose the entries: answers, repeats among them, and strings that are mostly not."""
        G = bg.board_graph(self.game["board"])
        answers = bg.find_words(G, words, min_length=3, engine="python")
        tiles = [letter.lower() for _, letter in G.nodes(data="letter")]
        self.entries = [
            self.rng.choice(answers)
            if answers and self.rng.random() < 0.6
            else "".join(self.rng.sample(tiles, self.rng.randint(2, 6)))
            for _ in range(count)
        ]
        self.points = sum(map(bg.score_word, set(self.entries) & set(answers)))

    async def play(self, pause):
        game = f"games/{self.game['id']}"
        for word in self.entries:
            await asyncio.sleep(self.rng.uniform(0, 2 * pause))
            await self.call("word", f"{game}/words", {"word": word})
        await self.call("finish", f"{game}/end", {})
        await self.call("save", f"{game}/score", {"name": self.name})
        of_class = f"&class={self.class_code}" if self.class_code else ""
        await self.call("leaderboard", f"leaderboard?game={self.game['id']}{of_class}")
        self.writer.close()


async def play_all(server, players, args):
    """Play every game, and return the errors."""
    words, port = bg.load_words(), urlsplit(server.url).port
    codes = [None, server.call("/api/classes", {})[1]["class_code"]]
    await asyncio.gather(*(each.start(port, codes[n % 2]) for n, each in enumerate(players)))
    for player in players:
        player.plan(words, args.words)
    games = (player.play(args.pause) for player in players)
    return [error for error in await asyncio.gather(*games, return_exceptions=True) if error]


def checksum(scores):
    return f"{zlib.crc32(repr(sorted(scores)).encode()):08x}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--words", type=int, default=30, help="entries for each player")
    parser.add_argument("--pause", type=float, default=0.5, help="mean seconds between entries")
    parser.add_argument("--mongo", action="store_true", help="start a mongod, in place of SQLite")
    args = parser.parse_args()
    if args.mongo and not shutil.which("mongod"):
        parser.error("mongod is not on PATH")

    latencies = defaultdict(list)
    players = [Player(number, latencies) for number in range(args.players)]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        db = str(folder / "scores.sqlite3")
        if args.mongo:
            db = stack.enter_context(Mongod(shutil.which("mongod"), folder)).url
        with game_server(db, "--seconds", 3600) as server:
            errors = asyncio.run(play_all(server, players, args))
        with closing(open_store(db, create=False)) as store:
            stored = [(score.name, score.points) for score in store.scores()]
    expected = [(player.name, player.points) for player in players]

    print(
        f"{args.players} players, {args.words} words each, a mean of {args.pause} s apart, "
        f"on {'MongoDB' if args.mongo else 'SQLite'}"
    )
    print(f"{'request':12} {'count':>6} {'median':>8} {'p95':>8} {'max':>8}  (ms)")
    p95 = {step: sorted(times)[int(0.95 * len(times))] for step, times in latencies.items()}
    for step, times in latencies.items():
        median = statistics.median(times)
        print(f"{step:12} {len(times):6} {median:8.1f} {p95[step]:8.1f} {max(times):8.1f}")
    print(f"errors: {len(errors)}", *map(repr, errors[:5]), sep="\n")
    for label, scores in (("expected", expected), ("stored", stored)):
        total = sum(points for _, points in scores)
        print(f"{label:8} {len(scores)} scores, {total} points, checksum {checksum(scores)}")
    print(f"word checks under {TARGET_MS} ms at p95: {'yes' if p95['word'] < TARGET_MS else 'NO'}")
    return 1 if errors or sorted(stored) != sorted(expected) else 0


if __name__ == "__main__":
    sys.exit(main())
