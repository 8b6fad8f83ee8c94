"""Retake the manual's pictures of web pages: python docs/make_screenshots.py

It needs Chromium on the PATH, the `test` extra, and the npm packages of the homework's tests.
"""

import io
import logging
import shutil
import tempfile
import threading
from dataclasses import replace
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright
from werkzeug.serving import make_server

import boggle_graph as bg
from boggle_graph.cli import main as command
from boggle_graph.game.app import create_app
from boggle_graph.game.host import Host
from boggle_graph.game.records import ClassBoard, Contest, timestamp
from boggle_graph.game.solved_board import words_id
from boggle_graph.game.stores import open_store
from tests.teaching.homework import hosting, student

IMAGES = Path(__file__).resolve().parent / "images"
BOARD = "T R E S/A E N O/Qu I D L/M T A P"
CLASSMATES = ["inserted trend sneer quiet", "soldier denial", "tree quit paid"]
PHONE = {"width": 360, "height": 680}


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        shoot_explorer(browser)
        shoot_player(browser)
        shoot_quiz(browser)
        shoot_homework(browser, Path(folder, "week4.html"))
        shoot_game(browser, *serve_class(Path(folder, "scores.sqlite3")))


def shoot_explorer(browser: Browser) -> None:
    G, size = bg.board_graph("pers/latg/sine/ters"), {"width": 800, "height": 660}
    explorer = bg.explore_matches(G, bg.find_matches(G, bg.load_words()))
    sheet = Image.new("RGB", (2400, 990))
    for left, scheme in [(0, "light"), (1200, "dark")]:
        page = browser.new_page(viewport=size, device_scale_factor=1.5, color_scheme=scheme)
        page.set_content(explorer.html)
        if scheme == "dark":
            page.keyboard.type("/plates\np/grain\np/tiers\np")
            page.evaluate("document.activeElement.blur()")
            page.mouse.move(0, 0)
        sheet.paste(Image.open(io.BytesIO(page.screenshot())), (left, 0))
    sheet.quantize(method=Image.Quantize.MEDIANCUT).save(IMAGES / "explorer.png", optimize=True)


def shoot_player(browser: Browser) -> None:
    G, words = bg.board_graph("PERS/LATG/SINE/TERS"), bg.load_words("common")
    step = 1 + [step.prefix for step in bg.trace_search(G, words)].index("plantg")
    page = browser.new_page(viewport={"width": 1240, "height": 704})
    page.set_content(bg.explore_search(G, words, strategy=["dfs", "bfs"]).html)
    page.locator("#scrub").fill(str(step))
    page.locator("#scrub").blur()
    page.screenshot(path=IMAGES / "player.png")


def shoot_quiz(browser: Browser) -> None:
    quiz = bg.explore_search(bg.board_graph("MBC/ARA/NMO"), ["MAN", "ARM", "CAR"], quiz=True)
    page = browser.new_page(viewport={"width": 1240, "height": 778})
    page.set_content(quiz.html)
    page.keyboard.type("1p2pp4mm")  # Right as far as MAN, which is then reported twice.
    page.screenshot(path=IMAGES / "quiz.png")


def shoot_homework(browser: Browser, file: Path) -> None:
    page = browser.new_page(viewport={"width": 1366, "height": 657})
    with hosting.school_server() as school:
        options = "--title", "Week 4: Boggle", "--pyodide", f"{school.url}/pyodide"
        command(["homework", "-o", str(file), *options])
        page.goto(file.as_uri())
        student.write(page, student.NO_DIAGONALS)
        student.press(page)
        page.screenshot(path=IMAGES / "homework.png")


def serve_class(database: Path) -> tuple[str, str]:
    """Serve a class that has some scores. Returns the server's URL and the class link."""
    words, store = bg.load_words(), open_store(str(database))
    host = Host(store, words, Contest("new", "english", words_id(words), "classic", 180))
    contest = replace(host.contest, class_code="k7mq3x")
    store.add(ClassBoard(contest, BOARD, timestamp()))
    for number, entries in enumerate(CLASSMATES, 1):
        game = host.start(contest)
        for word in entries.split():
            game.enter(word)
        game.end()
        host.save(game, f"Player {number}")
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, create_app(host), threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.port}"
    return url, f"{url}/class/{contest.class_code}"


def shoot_game(browser: Browser, url: str, link: str) -> None:
    page = browser.new_page(viewport={"width": 1200, "height": 780})
    play(page, link)
    page.screenshot(path=IMAGES / "game.png", animations="disabled")
    page.click("#finish")
    page.fill("#name", "Player 4")
    page.click("#save")
    page.click("#answers >> text=denser")
    expect(page.locator("tr.you")).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    page.screenshot(path=IMAGES / "game-results.png", animations="disabled")

    phone = browser.new_page(viewport=PHONE, is_mobile=True, has_touch=True)
    sheet = Image.new("RGB", (3 * PHONE["width"] + 80, PHONE["height"] + 40), "#d9d2c3")

    def add_to_sheet(place: int) -> None:
        shot = Image.open(io.BytesIO(phone.screenshot(animations="disabled")))
        sheet.paste(shot, (20 + place * (PHONE["width"] + 20), 20))

    phone.goto(url)
    expect(phone.locator("#start")).to_be_visible()
    add_to_sheet(0)
    play(phone, link)
    add_to_sheet(1)
    phone.click("#finish")
    phone.get_by_role("button", name="sneer").first.click()
    add_to_sheet(2)
    sheet.save(IMAGES / "game-phone.png")


def play(page: Page, link: str) -> None:
    """Start a game, find some words, and leave TREND typed."""
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(link)
    page.click("#start")
    page.locator("#word").click()
    page.keyboard.type("tree\nquit\ndine\npaid\nquiet\ndenser\n")
    expect(page.locator("#found li")).to_have_count(6)
    page.keyboard.type("trend")


if __name__ == "__main__":
    main()
