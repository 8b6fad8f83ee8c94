"""The seconds to the homework page's verdicts: python -m tests.benchmarks.homework"""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from boggle_graph.cli import main as command

from ..teaching.homework import hosting
from ..teaching.homework.student import REUSES, RIGHT, press, write
from ..web.firefox import running_firefox
from .common import timed


def measure(name, page, file):
    def verdict(code):
        write(page, code)
        return press(page).partition("\n")[0]

    print(name)
    for label, job in {
        "from opening the page to the first verdict": lambda: (page.goto(file), verdict(RIGHT))[1],
        "the next": lambda: verdict(RIGHT),
        "a wrong solver's, with its diagnosis": lambda: verdict(REUSES),
    }.items():
        print("  {}: {:.1f} s ({})".format(label, *timed(job)))


def main():
    if not hosting.is_installed():
        sys.exit(hosting.HOW_TO_INSTALL)
    with hosting.school_server() as school, tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "hw.html")
        command(["homework", "-o", str(file), "--pyodide", f"{school.url}/pyodide"])
        print(f"{file.stat().st_size:,} bytes; Pyodide comes over loopback")
        with sync_playwright() as playwright:
            chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            measure("Chromium", chromium.new_page(), file.as_uri())
        with running_firefox(Path(folder)) as firefox:
            measure("Firefox", firefox, file.as_uri())


if __name__ == "__main__":
    main()
