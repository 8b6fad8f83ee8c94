"""The real Pyodide and editor, served on loopback from their npm packages."""

import json
import os
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from boggle_graph.teaching.homework.page import VERSIONS

NODE_MODULES = Path(os.environ.get("BOGGLE_GRAPH_NODE_MODULES", "node_modules")).absolute()
PACKAGES = " ".join(f"{name}@{version}" for name, version in VERSIONS.items())
HOW_TO_INSTALL = f"run npm install {PACKAGES}, and name its folder in BOGGLE_GRAPH_NODE_MODULES"


def is_installed():
    files = {NODE_MODULES / name / "package.json": version for name, version in VERSIONS.items()}
    return all(f.exists() and json.loads(f.read_bytes())["version"] == v for f, v in files.items())


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.asked.append(self.path)
        if any(part in self.path for part in server.missing):
            self.send_error(404)
        else:
            super().do_GET()

    def translate_path(self, path):
        return str(self.server.pages.get(path) or super().translate_path(path))

    def end_headers(self):
        if self.server.has_cors:
            self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def school_server():
    """It also serves the files in `pages`, and refuses addresses with a part in `missing`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=NODE_MODULES)) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.asked, server.missing, server.pages, server.has_cors = [], [], {}, True
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
