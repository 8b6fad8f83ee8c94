"""Serving the game with waitress."""

import logging
import signal
import socket
import sys
import threading
import time
from contextlib import suppress

from flask import Flask
from waitress.server import create_server

from .app import MAX_BODY_BYTES
from .host import Host

# A browser opens up to six connections. Windows cannot watch more than 512 sockets.
_MAX_CONNECTIONS = 500 if sys.platform == "win32" else 900
_THREADS = 16
_STORE_EVERY_SECONDS = 0.5


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. Port 0 takes any free port."""
    if not 0 <= port <= 65535:
        raise ValueError(f"the port must be from 0 to 65535, not {port}")
    # The socket module would take an empty host to mean every address.
    if not host:
        raise ValueError("the host is empty; write 127.0.0.1, or 0.0.0.0 to let others join")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    takes_ipv4_too = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=takes_ipv4_too)
    except OSError as error:
        # os.strerror would be wrong here: name lookups and Windows have their own error numbers.
        reason = (error.strerror or str(error)).partition(" (while attempting")[0]
        raise OSError(
            f"cannot listen on {host} port {port}: {reason}; try another --port or --host"
        ) from None


def urls_of(listener: socket.socket) -> list[str]:
    """The game's URL on this computer, and its URL for others if it listens on every address."""
    address, port = listener.getsockname()[:2]
    loopback = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address)
    names = [loopback, socket.gethostname()] if loopback else [address]
    return [
        f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/" for name in names
    ]


def serve(app: Flask, listener: socket.socket, host: Host) -> None:
    """Answer requests until Ctrl-C or SIGTERM, and store each game when it ends."""
    _allow_open_files(_MAX_CONNECTIONS + 100)
    # A short queue of requests is normal when a whole class starts together. Turn off the warning
    # that waitress would log each time.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=_MAX_CONNECTIONS,
        asyncore_use_poll=True,
        channel_timeout=20,
        cleanup_interval=5,
        # Waitress reads a request's whole body before the app can refuse it. By default it would
        # read up to a gigabyte, so set a lower limit.
        max_request_body_size=64 * MAX_BODY_BYTES,
    )

    def store_games() -> None:
        """Store the finished games at regular intervals.

        This is needed because a game may end without any request, or while the database is down.
        """
        while True:
            time.sleep(_STORE_EVERY_SECONDS)
            host.store_finished()

    threading.Thread(target=store_games, daemon=True).start()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server.run()  # It returns at Ctrl-C.
    host.store_finished()


def _allow_open_files(count: int) -> None:
    """Raise the limit on open files. macOS allows a process only 256, too few for a class."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (count, hard))
