"""Whole games, and /explore, in headless Chromium against a real server."""

import itertools
import re
import uuid
from contextlib import closing
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import boggle_graph as bg
from boggle_graph.game.stores import open_store

from .pages import answering, database_away, enter, finish, point, save, started
from .processes import game_server
from .samples import AWKWARD_NAMES, WORDS, score

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

TED = [(0, 0), (1, 1), (2, 2)]
QUIT = [(2, 0), (2, 1), (3, 1)]
INSERTED = [(2, 1), (1, 2), (0, 3), (0, 2), (0, 1), (0, 0), (1, 1), (2, 2)]


def drag(page, cells, *, release=True):
    page.mouse.move(*point(page, *cells[0]))
    page.mouse.down()
    for cell in cells[1:]:
        page.mouse.move(*point(page, *cell))
    if release:
        page.mouse.up()


def tab_to(page, selector):
    for _ in range(20):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {selector}")


def fits_width(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_a_whole_game_by_mouse(visit, new_class):
    page = started(visit(new_class()))
    verdict, word = page.locator("#verdict"), page.locator("#word")

    drag(page, [*INSERTED[:3], (1, 3), *INSERTED[2:4]], release=False)  # A wrong turn, undone.
    expect(word).to_have_value("INSE")
    expect(page.locator("#play-board polygon")).to_have_count(3)
    for cell in INSERTED[4:]:
        page.mouse.move(*point(page, *cell))
    page.mouse.up()
    expect(verdict).to_have_text("inserted +11 points")

    # A diagonal that cuts the corners of the tiles beside it.
    drag(page, [(0, 0), (0.3, 0.7), (1, 1), (1.7, 1.3), (2, 2)])
    expect(verdict).to_have_text("ted +1 point")
    drag(page, [TED[0], TED[-1]])  # One quick stroke.
    expect(verdict).to_have_text("ted is already found")
    for cell in QUIT:
        page.mouse.click(*point(page, *cell))
    page.click("#enter")
    expect(page.locator("#score")).to_have_text("13")

    finish(page)
    expect(page.locator("#outcome")).to_have_text("13 of 21 points")
    page.click("#answers >> text=tree")
    expect(page.locator("#answers .missed")).to_have_text(["sneer2", "trend2", "tree1"])
    expect(page.locator("#results-board .path")).to_have_count(2)
    page.get_by_label("Path 2").click()
    expect(page.locator("#results-board .path")).to_have_count(1)

    page.fill("#name", "Mouse")
    page.dblclick("#save")
    expect(page.locator("#results tbody td")).to_have_text(["1", "Mouseyou", "3", "13 / 21"])
    with page.expect_popup() as popup:
        page.click("#search-link")
    expect(popup.value.locator("svg text").get_by_text("Qu", exact=True).first).to_be_visible()


def test_a_whole_game_by_keyboard_with_a_reload(visit, new_class):
    page = visit(new_class())
    expect(page.locator("#start")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#word")).to_be_focused()
    page.keyboard.type("qui")
    expect(page.locator("#play-board .used")).to_have_text(["Qu", "I"])
    page.keyboard.press("Escape")
    enter(page, "trend", "+2 points")
    enter(page, "te", "too short")
    enter(page, "zebra", "not on the board")
    enter(page, "trn", "not a word")

    page.reload()
    expect(page.locator("#found li")).to_have_text(["trend2"])
    enter(page, "TREND", "already found")
    tab_to(page, "#finish")
    answering(page, accept=True)
    page.keyboard.press("Enter")
    expect(page.locator("#outcome")).to_be_focused()
    tab_to(page, "#name")
    page.keyboard.type("Keys\n")
    expect(page.locator("tr.you td")).to_have_text(["1", "Keysyou", "1", "2 / 21"])
    tab_to(page, ".missed")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#chosen")).to_have_text("sneer 2 points, 2 paths")

    page.reload()
    expect(page.locator("#save-status")).to_have_text("Saved as Keys")
    tab_to(page, "#again")
    page.keyboard.press("Enter")
    expect(page.locator("#replay-note")).to_be_visible()
    enter(page, "tree", "+1 point")
    expect(page.locator("#found li")).to_have_text(["tree1"])


def test_a_whole_game_by_touch_on_a_phone(visit, new_class):
    page = visit(new_class(), **PHONE)
    page.tap("#start")
    expect(page.locator("#verdict")).to_be_in_viewport()
    for cell in [*QUIT, QUIT[-1]]:
        page.touchscreen.tap(*point(page, *cell))
    expect(page.locator("#verdict")).to_have_text("quit +1 point")

    finger = page.context.new_cdp_session(page)
    kinds = itertools.chain(["touchStart"], itertools.repeat("touchMove"))
    for kind, (x, y) in zip(kinds, [point(page, *cell) for cell in INSERTED], strict=False):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator("#score")).to_have_text("12")
    expect(page.locator("#word")).not_to_be_focused()
    assert fits_width(page)

    answering(page, accept=True)
    page.tap("#finish")
    page.fill("#name", "W" * 40)
    page.tap("#save")
    expect(page.locator("tr.you")).to_contain_text("12 / 21")
    assert fits_width(page)


def test_a_rolled_board_is_played_and_a_class_link_is_shared(visit, server):
    page = started(visit())
    expect(page.locator("#play-board .tile")).to_have_count(16)
    finish(page)
    page.fill("#name", "Alone")
    page.click("#save")
    expect(page.locator("tr.you")).to_contain_text("Alone")
    page.click("#home")
    expect(page.locator("#lobby bdi")).to_have_text(["Alone"])
    page.click("#new-class")
    expect(page.locator("#invitation")).to_be_visible()
    expect(page.locator("#lobby-leaderboard")).to_contain_text("No scores yet")
    classmate = visit(path=page.input_value("#class-link").removeprefix(server.url))
    boards = [
        started(each).get_attribute("#play-board", "aria-label") for each in (page, classmate)
    ]
    assert boards[0] == boards[1]


def test_the_game_ends_when_the_clock_does(visit, new_class):
    page = visit(new_class(seconds=1))
    page.click("#start")
    expect(page.locator("#outcome")).to_have_text("0 of 21 points")


def test_names_stay_text(visit, new_class, db):
    contest = new_class()
    with closing(open_store(str(db))) as store:
        for number, name in enumerate(AWKWARD_NAMES[1:]):
            store.add(score(f"{contest.class_code}{number}", contest=contest, name=name))
    page = started(visit(contest))
    finish(page)
    page.fill("#name", AWKWARD_NAMES[0])
    page.click("#save")
    expect(page.locator("#save-status bdi")).to_have_text(AWKWARD_NAMES[0])
    expect(page.locator("#results td bdi")).to_have_text([*AWKWARD_NAMES[1:], AWKWARD_NAMES[0]])
    expect(page.locator("bdi *")).to_have_count(0)


def test_the_player_is_told_that_the_database_is_down_and_retries(visit, new_class, db):
    page = started(visit(new_class()))
    enter(page, "trend", "+2 points")
    finish(page)
    status = page.locator("#save-status")
    page.clock.install()
    with database_away(db):
        page.fill("#name", "Patient")
        page.click("#save")
        expect(status).to_contain_text("database is not answering")
    page.clock.fast_forward(3000)
    expect(status).to_have_text("Your score is not confirmed as saved: try again.")
    page.reload()
    expect(status).to_contain_text("not confirmed")
    questions = answering(page, accept=False)
    page.click("#home")
    assert questions[0].startswith("Your score is not confirmed as saved")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#results tbody td")).to_have_text(["1", "Patientyou", "1", "2 / 21"])


def test_an_unknown_class_or_game_leads_back_to_the_lobby(visit):
    page = visit(path="/class/nowhere")
    expect(page.locator("#notice")).to_contain_text("no such class")
    page.click("#notice a")
    expect(page.locator("#lobby")).to_be_visible()
    page.evaluate("sessionStorage.setItem('boggle-graph:game:', 'gone')")
    page.reload()
    expect(page.locator("#notice")).to_contain_text("expired")
    expect(page.locator("#start")).to_be_visible()


def test_the_header_gives_the_length_of_the_game_in_words(visit, new_class, server):
    page = visit()
    expect(page.locator("#terms")).to_contain_text("3-minute game")
    page.goto(f"{server.url}/class/{new_class(seconds=20).class_code}")
    expect(page.locator("#terms")).to_contain_text("20-second game")


def test_finishing_early_and_leaving_an_open_play_score_both_ask(visit, tmp_path):
    every_tile = [*"abcdefghijklmnoprstuvwxyz", "qu"]
    with game_server(tmp_path / "db", "--rules", "count", "--word", *every_tile) as own:
        page = started(visit(server=own))
        questions = answering(page, accept=False)
        page.click("#finish")
        assert questions == ["Finish now? The clock cannot be started again."]
        for _ in range(2):
            page.mouse.click(*point(page, 0, 0))
        expect(page.locator("#score")).to_have_text("1")
        finish(page)
        page.reload()
        questions = answering(page, accept=True)
        page.click("#home")
        expect(page.locator("#lobby")).to_be_visible()
        assert questions == ["Your score is not saved. Leave it behind?"]


def test_a_restart_costs_neither_a_rank_nor_a_saved_score(visit, new_class, db):
    with game_server(db, "--word", *WORDS) as first:
        page = started(visit(new_class(), server=first))
        enter(page, "tree", "+1 point")
    same_port = ("--word", *WORDS, "--port", urlsplit(first.url).port)
    with game_server(db, *same_port):
        page.reload()
        expect(page.locator("#start")).to_have_text("Start the clock")
        enter(started(page), "trend", "+2 points")
        expect(page.locator("#replay-note")).to_be_hidden()
        finish(page)
        save(page, "Pupil")
    with game_server(db, *same_port):
        page.reload()
        expect(page.locator("#notice")).to_contain_text("Your score is saved")
        expect(page.locator("#lobby tr.you td")).to_have_text(["1", "Pupilyou", "1", "2 / 21"])
        expect(page.locator("#start")).to_have_text("Replay, unranked")
        expect(page.locator("#replay-ahead")).to_be_visible()
        expect(started(page).locator("#replay-note")).to_be_visible()


def test_the_enter_key_enters_a_clicked_word_after_a_click_on_clear(visit, new_class):
    page = started(visit(new_class()))
    page.click("#clear")
    for cell in QUIT:
        page.mouse.click(*point(page, *cell))
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_have_text("quit +1 point")


def test_stray_taps_do_not_join_a_drag(visit, new_class):
    page = started(visit(new_class()))
    for strays in [[(1, 0)], [(1, 0), (0, 0)], [(0, 0), (0, 1)]]:
        for cell in strays:
            page.mouse.click(*point(page, *cell))
        drag(page, TED, release=False)
        expect(page.locator("#word")).to_have_value("TED")
        page.mouse.up()
    expect(page.locator("#found li")).to_have_text(["ted1"])


def test_words_that_arrive_late_are_named(visit, new_class, server):
    page = started(visit(new_class()))
    enter(page, "trn", "not a word")
    held = []
    page.route("**/words", lambda route: held.append(route), times=1)
    with page.expect_request("**/words") as sent:
        page.keyboard.type("trend\nquit\n")
    server.call(urlsplit(sent.value.url).path.replace("/words", "/end"), {})
    expect(page.locator("#word")).to_be_empty()
    held[0].continue_()
    expect(page.locator("#late-words")).to_have_text("Too late to count: TREND, QUIT")


def test_a_second_tap_enters_one_tile_only_where_it_could_score(visit, new_class):
    counting, classic = (started(visit(new_class(rules=r), **PHONE)) for r in ("count", "classic"))
    for page in (counting, classic):
        for _ in range(2):
            page.touchscreen.tap(*point(page, 1, 0))
        expect(page.locator("#word")).to_be_empty()
    expect(counting.locator("#verdict")).to_have_text("a +1 point")
    expect(classic.locator("#verdict")).to_be_empty()


def test_notices_about_the_database_go_once_it_is_back(visit, new_class, db):
    page, contest = visit(), new_class()
    with database_away(db):
        page.click("#new-class")
        pupil = visit(contest)
        for each in (page, pupil):
            expect(each.locator("#notice")).to_contain_text("database is not answering")
    expect(page.locator("#notice")).to_be_empty()
    expect(pupil.locator("#start")).to_be_visible()


def add_scores(db, contest, count, points=50):
    with closing(open_store(str(db))) as store:
        for number in range(count):
            name = f"Alexandria {number}"
            store.add(score(uuid.uuid4().hex, points, contest=contest, name=name))


def test_the_lobby_shows_a_player_who_is_below_the_top(visit, new_class, db):
    add_scores(db, replace(new_class(), seconds=77, class_code=""), 25)
    with game_server(db, "--word", *WORDS, "--seconds", 77) as own:
        page = started(visit(server=own))
        finish(page)
        save(page, "Last")
        page.click("#home")
        expect(page.locator("#lobby")).to_be_visible()
        page.reload()
        expect(page.locator("#lobby tr.you .rank")).to_have_text("26")


def test_the_teachers_list_stays_where_it_was_scrolled_to(visit, new_class, db):
    contest = new_class()
    add_scores(db, contest, 30)
    page = visit()
    page.clock.install()
    page.goto(f"{page.url}class/{contest.class_code}/")
    scroller = page.locator("#lobby .scroller")
    expect(scroller.locator("tbody tr")).to_have_count(30)
    scroller.evaluate("list => list.scrollTop = 300")
    add_scores(db, contest, 1, points=1)
    page.clock.fast_forward(5000)
    expect(scroller.locator("tbody tr")).to_have_count(31)
    assert scroller.evaluate("list => list.scrollTop") == 300


def test_an_expired_search_link_leads_back_to_the_class(visit, new_class):
    code = new_class().class_code
    page = visit(path=f"/games/gone/search?class={code}")
    expect(page.locator(".notice")).to_contain_text("expired")
    page.get_by_role("link", name="Back to the game").click()
    expect(page.locator("#terms")).to_contain_text(code)


def test_a_narrow_leaderboard_keeps_names_and_points_whole(visit, new_class, db):
    contest = new_class(rules="word-hunt")
    with closing(open_store(str(db))) as store:
        row = score(contest.class_code, 123_400, contest=contest, possible=1_234_500)
        store.add(replace(row, name="Alexandria"))
    page = visit(contest, **{**PHONE, "viewport": {"width": 320, "height": 568}})
    assert page.locator("td bdi").evaluate("name => name.getClientRects().length") == 1
    assert page.locator(".scroller").evaluate("list => list.scrollWidth <= list.clientWidth")


def test_a_phone_on_its_side_shows_start_and_a_long_word(visit, new_class):
    for contest in (None, new_class()):
        page = visit(contest, **{**PHONE, "viewport": {"width": 667, "height": 331}})
        expect(page.locator("#start")).to_be_in_viewport(ratio=1)
    started(page).fill("#word", "misunderstanding")
    assert page.locator("#word").evaluate("box => box.scrollWidth <= box.clientWidth")


def luminance(colour):
    """As WCAG 2 defines it."""
    channels = [int(value) / 255 for value in re.findall(r"\d+", colour)[:3]]
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_points_on_chips_have_enough_contrast(visit, new_class, scheme):
    page = started(visit(new_class(), color_scheme=scheme))
    enter(page, "trend", "+2 points")
    finish(page)
    page.locator(".missed").last.evaluate("chip => chip.classList.add('rare')")
    looks = page.locator("#answers small").evaluate_all(
        """all => all.map((points) => {
          const { color, opacity } = getComputedStyle(points);
          const fills = [points.parentNode, points.closest(".card")].map(
            (each) => getComputedStyle(each).backgroundColor);
          return [color, fills.find((fill) => !fill.startsWith("rgba")), opacity];
        })"""
    )
    assert len(set(map(tuple, looks))) == 4  # Found, common, rare and chosen.
    for ink, fill, opacity in looks:
        dark, light = sorted(map(luminance, (ink, fill)))
        assert opacity == "1"
        assert (light + 0.05) / (dark + 0.05) >= 4.5


def test_a_student_goes_from_the_lobby_to_the_end_of_a_search_and_shares_it(visit, server):
    page = visit()
    page.get_by_role("link", name="Search your own board").click()
    page.fill("#board", "Qu I\nT S")
    page.fill("#words", "quit, sit\nits")
    page.check("[value=bfs]")
    page.get_by_role("button", name="Show the search").click()
    page.click("#tabs >> text=bfs")
    page.keyboard.press("End")
    G, words = bg.board_graph([["Qu", "I"], ["T", "S"]]), ["quit", "sit", "its"]
    steps = len(list(bg.trace_search(G, words, strategy="bfs")))
    assert sorted(page.locator("#words button").all_inner_texts()) == sorted(words)

    expect(page).to_have_url(re.compile(f"#strategy=bfs&step={steps}$"))
    friend = visit(path=page.url.removeprefix(server.url))
    expect(friend.locator("#sentence")).to_contain_text("The search is complete.")
    friend.get_by_role("link", name="Change the board").click()
    expect(friend.locator("#words")).to_have_value("quit, sit\nits")
    expect(friend.locator("[value=bfs]")).to_be_checked()


def test_the_form_can_ask_for_a_quiz(visit):
    page = visit(path="/explore?board=a/n/t&words=an&strategy=dfs&edit=1")
    page.get_by_label("Quiz me").check()
    page.get_by_role("button", name="Show the search").click()
    expect(page.locator("#question")).to_contain_text("What next?")
    page.keyboard.type("11mpbbpp")
    expect(page.locator("#question")).to_have_text("That is the end: you got 8 of 8 right.")


def test_text_typed_in_the_form_is_kept_and_is_never_html(visit):
    board, words = "\n</textarea><i>a\nb", '"><i>&amp;</script>'
    page = visit(path="/explore")
    page.fill("#board", board)
    page.fill("#words", words)
    page.get_by_role("button", name="Show the search").click()
    expect(page.get_by_role("alert")).not_to_be_empty()
    assert (page.input_value("#board"), page.input_value("#words")) == (board, words)
    assert page.locator("i").count() == 0
    page.fill("#board", "<i> x\ny z")
    page.fill("#words", "<i>x")
    page.get_by_role("button", name="Show the search").click()
    page.click("#next-match")
    expect(page.locator("#sentence")).to_contain_text("<i>x is a word")
    assert page.locator("i").count() == 0
