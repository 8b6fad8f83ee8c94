"""What a player does on the game's page."""

from contextlib import contextmanager

from playwright.sync_api import expect

# Where a cell is on the screen. Fractions lie between the tiles.
POINT = """([row, col]) => {
  const [first, second] = [0, 1].map((n) =>
    document.querySelector(`#play-board [data-cell="0,${n}"] .face`).getBoundingClientRect());
  const [pitch, half] = [second.x - first.x, first.width / 2];
  return [first.x + half + col * pitch, first.y + half + row * pitch];
}"""

expect.set_options(timeout=30_000)


@contextmanager
def database_away(db):
    away = db.rename(db.with_name("away"))
    try:
        yield
    finally:
        away.rename(db)


def started(page):
    page.click("#start")
    expect(page.locator("#play")).to_be_visible()
    return page


def answering(page, accept):
    """Answer the page's next question, and return a list that will hold it."""
    questions = []

    def answer(dialog):
        questions.append(dialog.message)
        dialog.accept() if accept else dialog.dismiss()

    page.once("dialog", answer)
    return questions


def finish(page):
    answering(page, accept=True)
    page.click("#finish")
    expect(page.locator("#results")).to_be_visible()


def save(page, name):
    page.fill("#name", name)
    page.press("#name", "Enter")
    expect(page.locator("#save-status")).to_have_text(f"Saved as {name}")


def point(page, row, col):
    return page.evaluate(POINT, [row, col])


def enter(page, word, verdict):
    page.keyboard.type(f"{word}\n")
    expect(page.locator("#verdict")).to_contain_text(verdict)
