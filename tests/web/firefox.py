"""The installed Firefox, driven through Marionette, since Playwright needs a build of its own."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import pytest

PATIENCE = 120  # Seconds.
ENTER = "\ue007"
SETTINGS = {
    "marionette.port": 0,  # Any free one, which Firefox then writes to a file.
    "browser.download.folderList": 2,  # That is, browser.download.dir.
    "browser.download.alwaysOpenPanel": False,
    "browser.download.viewableInternally.enabledTypes": "",
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


class Firefox:
    """Its methods are named as those of Playwright's pages."""

    def __init__(self, stream, downloads):
        self.stream, self.downloads = stream, downloads
        self.receive()
        self.send("NewSession")

    def receive(self):
        """A message is its length, a colon and JSON."""
        length = b""
        while (digit := self.stream.read(1)).isdigit():
            length += digit
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **arguments):
        message = json.dumps([0, 0, f"WebDriver:{command}", arguments])
        self.stream.write(f"{len(message)}:{message}".encode())
        self.stream.flush()
        *_, error, result = self.receive()
        assert not error, error
        return result

    def goto(self, url):
        self.send("Navigate", url=url)

    def reload(self):
        self.send("Refresh")

    def evaluate(self, expression):
        return self.send("ExecuteScript", script=f"return {expression}", args=[])["value"]

    def click(self, selector):
        [element] = self.send("FindElement", using="css selector", value=selector)["value"].values()
        self.send("ElementClick", id=element)

    def download(self, selector):
        """Click on something, and return the name and the bytes of the file that it saves."""
        self.click(selector)

        def finished():
            # A download starts as an empty file beside a ".part", which then replaces it.
            with suppress(FileNotFoundError, ValueError):
                [path] = self.downloads.iterdir()
                return path.suffix != ".part" and path.stat().st_size and path

        path = wait_for(finished)
        saved = path.name, path.read_bytes()
        path.unlink()
        return saved

    def type(self, text):
        text = text.replace("\n", ENTER)
        presses = [{"type": move, "value": key} for key in text for move in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": presses}])

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.send("ExecuteScript", script=script, args=[selector])["value"]


def wait_for(answer):
    deadline = time.monotonic() + PATIENCE
    while not (value := answer()):
        assert time.monotonic() < deadline, "Firefox took too long"
        time.sleep(0.1)
    return value


@contextmanager
def running_firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("firefox is not on PATH")
    downloads = profile / "downloads"
    downloads.mkdir()
    settings = SETTINGS | {"browser.download.dir": str(downloads)}
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, env={**os.environ, "HOME": str(profile)}) as process:
        try:
            port = profile / "MarionetteActivePort"
            address = "127.0.0.1", int(wait_for(lambda: port.exists() and port.read_text()))
            with socket.create_connection(address, PATIENCE) as link, link.makefile("rwb") as ends:
                yield Firefox(ends, downloads)
        finally:
            process.terminate()
