"""The page in Chromium and Firefox, with the real Pyodide and the real editor."""

import pytest
from playwright.sync_api import expect

from boggle_graph.cli import main
from boggle_graph.teaching.homework.page import PUBLIC_EDITOR, PUBLIC_PYODIDE, STARTER

from ...web.firefox import PATIENCE, running_firefox, wait_for
from . import hosting
from .student import (
    CRASHES,
    ENDLESS,
    NO_COLON,
    OVERFLOWS,
    RIGHT,
    STUCK,
    WRAPS,
    code_in,
    press,
    texts,
    write,
)

pytestmark = pytest.mark.slow


@pytest.fixture
def school():
    if not hosting.is_installed():
        pytest.skip(hosting.HOW_TO_INSTALL)
    with hosting.school_server() as server:
        yield server


@pytest.fixture
def homework(tmp_path):
    def make(*flags, name="hw.html"):
        assert main(["homework", "-o", str(tmp_path / name), *flags]) == 0
        return tmp_path / name

    return make


@pytest.fixture
def page(browser, school):
    # With the school as its proxy, a request that a test fails to intercept cannot get out.
    proxy = {"server": school.url, "bypass": "127.0.0.1"}
    context = browser.new_context(viewport={"width": 1366, "height": 657}, proxy=proxy)
    context.set_default_timeout(1000 * PATIENCE)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    yield context.new_page()
    context.close()
    assert errors == []


def from_the_starter_to_a_pass(page):
    assert code_in(page) == STARTER
    assert "No word is ever found" in press(page)

    write(page, NO_COLON)
    assert "SyntaxError: expected ':', at line 12" in press(page)
    page.click(".go-to")
    assert page.evaluate("window.ace.edit('editor').getCursorPosition().row") == 11

    write(page, WRAPS)
    assert texts(page, ".stale .verdict")
    assert "wraps around the edge" in press(page)
    assert texts(page, "#result .tile") == ["a", "n", "t"]
    assert texts(page, "#result .on-path") == ["a", "t"]
    assert len(texts(page, "#result .head")) == 2  # One leaves the board, and one comes in.
    assert "prefixes" in texts(page, "[data-held=true] li")
    assert "board edges" in texts(page, "[data-held=false] li")
    press(page, ".watch")
    assert page.evaluate("document.querySelector('dialog[open] iframe').srcdoc.length") > 10_000
    yield "the player is open"

    write(page, ENDLESS)
    assert "endless loop" in press(page)
    assert "at line 4, in solver" in texts(page, "#result .ending")[0]

    page.reload()
    assert code_in(page) == ENDLESS
    write(page, RIGHT)
    assert press(page).startswith("Passed")
    yield "it has passed"


def test_a_student_in_chromium_with_a_file_and_the_public_addresses(page, school, homework, capsys):
    folders = {PUBLIC_PYODIDE: "pyodide", PUBLIC_EDITOR: "ace-builds"}
    requests = []

    def answer(route):
        url = route.request.url
        requests.append((route.request.method, url.rpartition("/")[2]))
        [file] = [
            f"{to}/{url.removeprefix(at)}" for at, to in folders.items() if url.startswith(at)
        ]
        kind = "application/wasm" if url.endswith(".wasm") else "text/javascript"
        headers = {"Access-Control-Allow-Origin": "*", "Content-Type": kind}
        route.fulfill(path=hosting.NODE_MODULES / file, headers=headers)

    page.context.route(lambda url: url.startswith("http"), answer)
    page.goto(homework().as_uri())
    steps = from_the_starter_to_a_pass(page)
    next(steps)
    player = page.frame_locator("iframe")
    expect(player.locator(".board-panel .tile")).to_have_text(["a", "n", "t"])
    player.locator("#forward").click()
    expect(player.locator("body")).to_contain_text("step 1 of")
    page.keyboard.press("Escape")
    expect(page.locator("#player")).to_be_hidden()
    next(steps)

    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as(file := homework().with_name(download.value.suggested_filename))
    assert (file.name, main(["check", str(file)])) == ("hw.py", 0)
    assert capsys.readouterr().out.splitlines()[0] == texts(page, ".verdict")[0]
    files = "ace.js mode-python.js pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json"
    assert set(requests) == {("GET", name) for name in [*files.split(), "python_stdlib.zip"]}


def test_a_student_in_firefox_with_a_file_and_a_schools_copy(school, homework, tmp_path_factory):
    with running_firefox(tmp_path_factory.mktemp("profile")) as firefox:
        firefox.goto(homework("--pyodide", f"{school.url}/pyodide").as_uri())
        steps = from_the_starter_to_a_pass(firefox)
        next(steps)
        firefox.click("#back")
        next(steps)
        assert firefox.download("#download") == ("hw.py", RIGHT.encode())
        write(firefox, "")
        firefox.click("#editor")
        firefox.type("if x:\npass")
        assert code_in(firefox) == "if x:\n    pass"


def test_nothing_that_a_student_runs_stops_the_next_run(page, school, homework):
    school.has_cors = False  # A page on the school's own server needs none.
    school.pages["/hw.html"] = homework("--pyodide", "./pyodide/", "--upper")
    page.goto(f"{school.url}/hw.html")
    write(page, STUCK)
    page.click("#check")
    page.wait_for_selector("text=(run 2)")
    assert press(page, "#stop") == "Stopped."
    assert "endless loop" in press(page)
    write(page, OVERFLOWS)
    assert "RecursionError" in press(page)

    write(page, CRASHES.replace("text, here", "print('<b>', mat); text, here"))
    assert "IndexError" in press(page)
    assert texts(page, "#result .printed") == ["<b> [['A']]\n" * 2]
    expect(page.locator("#editor .faulty")).to_be_visible()
    write(page, RIGHT)
    assert "Right on this board" in press(page, ".copy")
    expect(page.locator("#board")).to_have_value("A")
    page.fill("#board", "ab\nc")
    assert "row 2" in press(page, "#run")


@pytest.mark.parametrize("missing", ["pyodide.mjs", ".wasm"])
def test_without_pyodide_the_page_says_so_and_keeps_the_code(page, school, homework, missing):
    school.missing.append(missing)
    page.goto(homework("--pyodide", f"{school.url}/pyodide").as_uri())
    write(page, RIGHT)
    assert press(page) == "Nothing was run."
    expect(page.locator("#no-python")).to_contain_text(school.url)
    expect(page.locator("#no-python")).to_be_visible()
    assert code_in(page) == RIGHT
    school.asked.clear()
    page.click("#retry")
    wait_for(lambda: "/pyodide/pyodide.mjs" in school.asked)


def test_without_the_editor_a_student_can_still_type_and_each_homework_keeps_its_own(
    page, school, homework
):
    school.missing += ["pyodide/", "ace-builds"]
    first, second = (homework("--pyodide", f"{school.url}/pyodide", name=f"{n}.html") for n in "12")
    page.goto(first.as_uri())
    expect(page.locator("#keys")).to_contain_text("could not load")
    page.fill("#plain", "mine")
    page.goto(second.as_uri())
    expect(page.locator("#plain")).to_have_value(STARTER)
    school.missing.remove("ace-builds")
    page.goto(first.as_uri())
    assert code_in(page) == "mine"

    other_tab = page.context.new_page()
    other_tab.goto(first.as_uri())
    other_tab.on("dialog", lambda dialog: dialog.accept())
    other_tab.click("#reset")
    wait_for(lambda: code_in(page) == STARTER)


def test_the_editor_indents_and_has_a_way_out_and_the_task_fits(page, school, homework):
    school.missing.append("pyodide.mjs")
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('denied') }")
    rules = "--min-length", "4", "--qu", "--square", "--upper"
    page.goto(homework("--pyodide", f"{school.url}/pyodide", *rules).as_uri())
    write(page, "")
    page.click("#editor")
    page.keyboard.type("for x in y:\npass")
    page.keyboard.press("Home")
    page.keyboard.press("Tab")
    assert code_in(page) == "for x in y:\n        pass"
    expect(page.locator("#editor .ace_keyword").first).to_have_text("for")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    assert not page.evaluate("Boolean(document.activeElement.closest('#editor'))")
    expect(page.locator("#unsaved")).to_be_visible()

    page.add_style_tag(content="[role=note] { display: none }")
    overflow = "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
    assert [page.eval_on_selector(s, overflow) for s in ("html", "#task")] == [[0, 0]] * 2


def test_a_student_may_not_import_the_package_and_may_rely_on_a_fixed_size(page, school, homework):
    file = homework("--size", "4", "--pyodide", f"{school.url}/pyodide/")
    page.goto(file.as_uri())
    for code in [
        "from boggle_graph import boggle_solver as solver",
        "def solver(words, mat):\n    from boggle_graph.teaching.checker.case import Case",
    ]:
        write(page, code)
        assert "may not import boggle_graph" in press(page)
        assert texts(page, "[data-held=true] li") == []
    press(page, ".watch")  # The page itself can still import the package.
    assert page.evaluate("document.querySelector('dialog[open] iframe').srcdoc.length") > 10_000
    page.reload()
    assert "The board is always 4x4." in page.inner_text("body")
    write(page, RIGHT.replace("len(mat[0])", "4").replace("len(mat)", "4"))
    assert press(page).startswith("Passed")
