"""Real servers on loopback, for the tests and the benchmark."""

import json
import re
import socket
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager
from typing import NamedTuple

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Server(NamedTuple):
    url: str
    process: subprocess.Popen

    def call(self, path, body=None):
        """GET, or POST if there is a body; returns the status and the JSON reply."""
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(
            self.url + path, data, {"Content-Type": "application/json"}
        )
        try:
            response = _DIRECT.open(request, timeout=60)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, json.load(response)


@contextmanager
def game_server(db, *options):
    """Run `boggle-graph play` on a free port. It is killed, never asked to stop."""
    command = [sys.executable, "-m", "boggle_graph", "play", "--no-browser", "--port", "0"]
    command += ["--db", str(db), *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            announced = re.search(r"http://\S+(?=/ )", process.stdout.readline())
            assert announced, "the server did not start"
            yield Server(announced[0], process)
        finally:
            process.kill()


class Mongod:
    """A mongod that can be killed, and started again on the same port and files."""

    def __init__(self, program, folder, *options):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"mongodb://127.0.0.1:{self.port}"
        self.log = folder / "mongod.log"
        self.command = [program, "--dbpath", folder, "--logpath", self.log, "--logappend"]
        self.command += ["--bind_ip", "127.0.0.1", "--port", str(self.port), "--nounixsocket"]
        self.command += ["--wiredTigerCacheSizeGB", "0.25", *options]

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL)
        try:
            with self.client() as client:
                client.admin.command("ping")
        except BaseException as error:
            self.kill()
            error.add_note(f"see {self.log}")
            raise

    def client(self):
        import pymongo

        return pymongo.MongoClient(self.url, serverSelectionTimeoutMS=60_000, directConnection=True)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
