"""What happens in a real classroom, in headless Chromium against a real server."""

import re
import uuid
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import boggle_graph as bg
from boggle_graph.cli import main
from boggle_graph.game.records import ClassBoard, FinishedGame, timestamp
from boggle_graph.game.stores import open_store

from ..web.firefox import wait_for
from .pages import answering, enter, finish, point, save, started
from .processes import game_server
from .samples import WORDS, contest_with

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}


def test_a_slur_is_refused_as_a_name_and_the_teacher_corrects_the_ranking(visit, new_class, db):
    contest = new_class()
    page = visit(contest)
    page.clock.install()
    enter(started(page), "trend", "+2 points")
    finish(page)
    page.fill("#name", "Sh1thead")
    page.press("#name", "Enter")
    expect(page.locator("#save-status")).to_contain_text("word filter")
    page.reload()
    expect(page.locator("#name")).to_be_empty()
    save(page, "Fanny Hancock")

    teacher = visit()
    teacher.clock.install()
    teacher.goto(page.url)
    expect(teacher.locator("#lobby bdi")).to_have_text(["Fanny Hancock"])
    scores = ["scores", "--db", str(db), "--class", contest.class_code]
    assert main([*scores, "--rename", "Fanny Hancock", "Fanny H"]) == 0
    teacher.clock.fast_forward(5000)
    expect(teacher.locator("#lobby bdi")).to_have_text(["Fanny H"])
    page.clock.fast_forward(5000)
    expect(page.locator("#results bdi")).to_have_text(["Fanny H", "Fanny H"])
    assert main([*scores, "--remove", "Fanny H"]) == 0
    teacher.clock.fast_forward(5000)
    expect(teacher.locator("#lobby-leaderboard")).to_contain_text("No scores yet")
    expect(teacher.locator("#lobby bdi")).to_have_count(0)
    for look_again in (lambda: page.clock.fast_forward(5000), page.reload):
        look_again()
        expect(page.locator("#save-status")).to_contain_text("removed from the leaderboard")
        expect(page.locator("#save-form")).to_be_hidden()


def words_in_linked_search(page):
    with page.expect_popup() as popup:
        page.click("#search-link")
    player = popup.value
    expect(player.locator("#sentence")).not_to_be_empty()
    player.keyboard.press("End")
    expect(player.locator("#sentence")).to_contain_text("The search is complete.")
    return player, listed(player)


def listed(page):
    chips = page.locator("#answers .word, #words button").all_text_contents()
    return {re.match("[a-z]+", chip)[0] for chip in chips}


@pytest.mark.parametrize("flags", [[], ["--show-offensive"]], ids=["default", "shown"])
def test_a_class_sees_screened_words_and_the_linked_search_finds_them(visit, db, flags):
    words = ["night", "title", "tit", "tits", "tilt", "nit", "tig", "ofay"]
    contest = contest_with(bg.Trie(words), class_code=uuid.uuid4().hex[:6])
    open_store(str(db)).add(ClassBoard(contest, "NIGH/TITS/ELXX/OFAY", timestamp()))
    with game_server(db, *flags, "--word", *words) as own:
        page = started(visit(contest, server=own))
        enter(page, "tits", "+1 point")
        finish(page)
        # Both totals are for all eight words, of which TIT and OFAY are hidden by default.
        totals = "You found 1 of 8 words." + ("" if flags else " 2 words are not listed.")
        expect(page.locator("#word-totals")).to_have_text(totals)
        expect(page.locator("#outcome")).to_have_text("1 of 10 points")
        expected = {"night", "title", "tits", "tilt", "nit"}
        if flags:
            assert listed(page) == expected | {"tit"}
            page.get_by_role("button", name="unscreened").click()
            expected = set(words)
        else:
            expect(page.locator("#answers h2").last).to_have_text("Missed: rarer words 1")
            expect(page.locator("#show-rare")).to_have_count(0)
        assert listed(page) == expected
        player, found = words_in_linked_search(page)
        assert found == expected
        player.get_by_role("link", name="Back to the game").click()
        expect(player.locator("#final-score")).to_have_text("1")
        expect(player.locator("#terms")).to_contain_text(contest.class_code)


def test_in_open_play_the_rarer_words_wait_behind_a_button(visit, tmp_path):
    # No tile alone is a common word, and every board has some.
    tiles = [*"abcdefghijklmnoprstuvwxyz", "qu"]
    with game_server(tmp_path / "db", "--rules", "count", "--word", *tiles) as own:
        page = started(visit(server=own))
        on_board = set(map(str.lower, page.locator("#play-board .tile").all_text_contents()))
        finish(page)
        expect(page.locator("#answers h2")).to_have_text(f"Missed: rarer words {len(on_board)}")
        assert listed(page) == words_in_linked_search(page)[1] == set()
        page.get_by_role("button", name="unscreened").click()
        assert listed(page) == words_in_linked_search(page)[1] == on_board


def test_nothing_is_pressed_until_the_tapping_has_paused(visit, new_class, server):
    page = visit(new_class(), **PHONE)
    page.clock.install()
    with page.expect_response("**/api/games") as start:
        started(page)
    enter(page, "trend", "+2 points")
    page.evaluate("addEventListener('click', ({ target }) => (window.pressed ??= target.id))")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.touchscreen.tap(*point(page, 0, 0))
    server.call(f"/api/games/{start.value.json()['id']}/end", {})
    page.clock.fast_forward(600_000)  # To 0:00, when the page asks the server.
    expect(page.locator("#results")).to_be_visible()

    questions = answering(page, accept=False)
    for button in ["#again", "#save", "#home", "#name"] * 4:  # Three a second, for five seconds.
        box = page.locator(button).bounding_box()
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        page.clock.run_for(333)
    assert (page.evaluate("window.pressed || null"), questions) == (None, [])
    page.clock.run_for(1000)
    page.tap("#again")
    assert questions == [
        "Your score is not saved, and this was your only ranked game in this class. "
        "Leave it behind?"
    ]
    save(page, "Kept")
    page.click("#again")  # A second tap so soon would be half of a double tap.
    expect(page.locator("#replay-note")).to_be_visible()


def test_a_shared_tablet_does_not_offer_the_last_pupils_name(visit, new_class, server):
    page = started(visit(new_class()))
    finish(page)
    save(page, "Earlier")
    page.goto(f"{server.url}/class/{new_class().class_code}")
    finish(started(page))
    expect(page.locator("#name")).to_be_empty()


def test_a_restart_between_the_end_and_save_costs_neither_score_nor_rank(visit, new_class, db):
    contest = new_class()
    with game_server(db, "--word", *WORDS) as first:
        retrying, reloading = (started(visit(contest, server=first)) for _ in range(2))
        for page, word in [(retrying, "trend"), (reloading, "tree")]:
            enter(page, word, "+")
            finish(page)
    retrying.fill("#name", "Retried")
    retrying.press("#name", "Enter")
    expect(retrying.locator("#save-status")).to_contain_text("server is not answering")
    with game_server(db, "--word", *WORDS, "--port", urlsplit(first.url).port):
        retrying.get_by_role("button", name="Try again").click()
        expect(retrying.locator("#save-status")).to_have_text("Saved as Retried")
        reloading.reload()
        expect(reloading.locator("#answers .found")).to_have_text(["tree1"])
        save(reloading, "Reloaded")
        expect(reloading.locator("#results tbody td")).to_have_text(
            ["1", "Retried", "1", "2 / 21", "2", "Reloadedyou", "1", "1 / 21"]
        )


def test_a_game_that_ends_while_the_phone_is_offline_outlasts_a_restart(visit, new_class, db):
    with game_server(db, "--word", *WORDS) as first:
        page = visit(new_class(seconds=5), server=first, **PHONE)
        with page.expect_response("**/api/games") as start:
            started(page)
        page.fill("#word", "trend")
        page.tap("#enter")
        expect(page.locator("#score")).to_have_text("2")
        page.context.set_offline(True)
        wait_for(lambda: open_store(str(db)).find(FinishedGame, start.value.json()["id"]))
    with game_server(db, "--word", *WORDS, "--port", urlsplit(first.url).port):
        page.context.set_offline(False)
        save(page, "Offline")
        expect(page.locator("#results tbody td")).to_have_text(["1", "Offlineyou", "1", "2 / 21"])


def test_words_entered_during_a_network_cut_are_sent_again(visit, new_class):
    page = started(visit(new_class()))
    page.context.set_offline(True)
    enter(page, "trend", "Still sending: TREND")
    enter(page, "quit", "Still sending: TREND, QUIT")
    page.context.set_offline(False)
    expect(page.locator("#found li")).to_have_text(["quit1", "trend2"])

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/words", lose_the_reply, times=1)
    enter(page, "sneer", "sneer +2 points")
    finish(page)
    expect(page.locator("#final-score")).to_have_text("5")
    expect(page.locator("#late-words")).to_be_hidden()


def test_explore_keeps_every_row_and_tells_the_student_what_it_made_of_the_words(visit):
    page = visit(path="/explore")
    page.fill("#board", "CAT\nDOG\nSUN\nQu I")
    page.fill("#words", '"cat", dog. don\'t')
    page.get_by_role("button", name="Show the search").click()
    expect(page.get_by_role("alert")).to_contain_text("Row 4 ('Qu I') has 2 tiles")
    page.fill("#board", "CAT\nDOG\nSUN\nQu I T")
    page.get_by_role("button", name="Show the search").click()
    expect(page.get_by_role("note")).to_contain_text("punctuation in don't")
    page.keyboard.press("End")
    assert listed(page) == {"cat", "dog"}
