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
    PAGES_OF_1_2,
    RIGHT,
    STARTER_OF_1_2,
    STORAGE_OF_1_2,
    STORAGE_OF_2_0,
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
    # The first tile is drawn twice, because the player opens with the path on it.
    expect(player.locator(".board-panel .tile")).to_have_text(["a", "n", "t", "a"])
    expect(player.get_by_role("note").filter(has_text="Your solver returned")).to_be_visible()
    player.locator("#forward").click()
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


@pytest.fixture
def publish(school, homework, tmp_path, monkeypatch):
    """Put a page on the school's server. It is only for typing, so Python is left out."""
    school.missing.append("pyodide.mjs")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("boggle_graph.teaching.homework.page.archive", bytes)

    def publish(path, *flags, name="index.html"):
        file = homework("--pyodide", "/pyodide/", *flags, name=name)
        school.pages[path] = file.replace(tmp_path / path.replace("/", "_"))
        return school.url + path

    return publish


def restore(page, text):
    """Look through the earlier versions for this text, and restore it."""
    page.click("#earlier")
    for index in range(page.locator("#version-list option").count()):
        page.select_option("#version-list", index=index)
        if texts(page, "#version-text") == [text]:
            return page.click("#restore")
    pytest.fail(f"no earlier version is {text!r}")


def test_code_belongs_to_the_pages_address(page, publish, school, tmp_path):
    urls = [publish(f"/{course}/index.html") for course in ("cs101", "cs202")]
    for url in urls:
        page.goto(url)
        assert code_in(page) == STARTER
        write(page, f"# {url}")
    (tmp_path / "s.py").write_text("# A better comment")
    publish("/cs101/index.html", "--title", "Fixed", "--starter", "s.py", "--qu", name="new.html")
    for url in urls:
        page.goto(url)
        assert code_in(page) == f"# {url}"
        expect(page.locator("#other-code")).to_be_hidden()

    for same_page in ("/cs202/", "/cs202/index.html?from=mail"):
        school.pages[same_page] = school.pages["/cs202/index.html"]
        page.goto(school.url + same_page)
        assert code_in(page) == f"# {urls[1]}"
    write(page, "# Typed after following the link in the mail")
    for url in (urls[1], publish("/moved/index.html")):
        page.goto(url)
        expect(page.locator("#other-code")).to_be_visible()
        restore(page, "# Typed after following the link in the mail")
        page.reload()
        assert "mail" in code_in(page)


def test_what_release_1_2_stored_comes_back(page, publish, tmp_path):
    (tmp_path / "start.py").write_text(STARTER_OF_1_2, "utf-8")
    page.goto(publish("/renamed.html", "--title", "Changed at the upgrade"))
    page.evaluate("stored => { Object.assign(localStorage, stored) }", STORAGE_OF_1_2)
    page.reload()
    expect(page.locator("#other-code")).to_be_visible()
    restore(page, "# My work on hw.html: é\nprint('hi')\n")
    assert "hw.html" in code_in(page)

    for name, flags in PAGES_OF_1_2.items():
        for later_change in ([], ["--title", "Changed after the upgrade"]):
            page.goto(publish(f"/{name}", *flags, *later_change, name=name))
            assert code_in(page) == f"# My work on {name}: é\nprint('hi')\n"
            expect(page.locator("#board")).to_have_value("c a\nt s")
            expect(page.locator("#words")).to_have_value(f"cat {name[:2]}")
        write(page, "# New work")
    assert page.evaluate("({ ...localStorage })").items() >= STORAGE_OF_1_2.items()


def test_what_release_2_0_stored_comes_back(page, publish):
    page.goto(publish("/hw.html"))
    page.evaluate("stored => { Object.assign(localStorage, stored) }", STORAGE_OF_2_0)
    page.reload()
    assert code_in(page) == "# My work: é\nprint('hi')\n"
    expect(page.locator("#board")).to_have_value("c a\nt s")
    expect(page.locator("#words")).to_have_value("cat hw")
    restore(page, "# A first try: é\n")
    assert code_in(page) == "# A first try: é\n"


def test_code_that_is_overwritten_can_be_restored(page, publish):
    # This tab hears nothing from the other one, as when the browser has put it to sleep.
    page.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    page.goto(url := publish("/hw.html"))
    write(page, "# 1")
    write(page, "# 2")
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#reset")
    assert code_in(page) == STARTER
    other_tab = page.context.new_page()
    other_tab.goto(url)
    write(other_tab, f"{STARTER}# 3")
    wait_for(lambda: "# 3" in page.evaluate("JSON.stringify(localStorage)"))
    page.click("#editor")
    page.keyboard.type("# 4")
    page.reload()
    for text in ("# 1", "# 2", f"{STARTER}# 3", f"{STARTER}# 4"):
        restore(page, text)
        assert code_in(page) == text


def test_a_students_own_board_and_the_player_of_a_missed_word(page, school, homework):
    page.goto(homework("--pyodide", f"{school.url}/pyodide", "--min-length", "3").as_uri())
    page.click("#show-own")
    page.fill("#board", "[['c','a'],['t','s']]")
    page.fill("#words", "")
    assert "at least one word" in press(page, "#run")
    page.fill("#words", "a tas")
    assert "Not right on this board" in press(page, "#run")

    press(page, ".watch")
    player = page.frame_locator("iframe")
    expect(player.locator("#notes")).to_contain_text("Your solver missed 'tas'")
    expect(player.locator("#sentence")).to_contain_text("tas is a word")
    player.locator("#scrub").fill("2")
    expect(player.locator("#sentence")).to_contain_text(
        "No word of 3 or more letters starts with a"
    )
    page.click("#back")

    page.fill("#board", "ca\ntx")
    assert texts(page, "#own .verdict") == []
    press(page)
    press(page, ".copy")
    expect(page.locator("#board")).not_to_have_value("ca\ntx")
    restore(page, "ca\ntx")
    expect(page.locator("#board")).to_have_value("ca\ntx")
    assert texts(page, "#own .verdict") == []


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
