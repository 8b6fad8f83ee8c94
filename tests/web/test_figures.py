"""From the explorer to a figure: pins, the address, saved pictures, copied Python and print."""

import io
import subprocess
from unittest import mock
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import networkx as nx
import pytest
from PIL import Image

import boggle_graph as bg

from .firefox import running_firefox

BOARD = bg.board_graph("MBC/ARA/NMO", bonuses={(0, 1): "DW"})
MATCHES = list(bg.find_matches(BOARD, ["MAN", "ARM", "CAR", "CARMAN"]))
SVG = "{http://www.w3.org/2000/svg}"
LIGHT = ["#0072b2", "#d55e00", "#009e73"]
LINES = """[...document.querySelectorAll("#board .path")].map((path) => {
  const core = path.querySelector(".core");
  const pattern = core ? (core.getAttribute("stroke-dasharray") ? "dotted" : "hollow") : "solid";
  return [path.dataset.cells, getComputedStyle(path.querySelector(".line")).stroke, pattern];
})"""


class Chromium:
    """A Playwright page, with the methods that `Firefox` adds."""

    def __init__(self, page):
        self.page, self.type = page, page.keyboard.type

    def __getattr__(self, name):
        return getattr(self.page, name)

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def download(self, selector):
        with self.page.expect_download() as saved:
            self.page.click(selector)
        return saved.value.suggested_filename, saved.value.path().read_bytes()


@pytest.fixture(params=["chromium", "firefox"])
def window(request, tmp_path):
    if request.param == "chromium":
        yield Chromium(request.getfixturevalue("show")(""))
    else:
        with running_firefox(tmp_path) as firefox:
            yield firefox


@pytest.fixture
def page(show):
    return Chromium(show(bg.explore_matches(BOARD, MATCHES).html))


def cells(G, path):
    return ",".join(str(list(G).index(node)) for node in path)


def run_copied_python(window, function="draw_matches"):
    """The graph, matches and options that the code draws, and the axes that it gets."""
    window.click("#copy-python")
    code, scope = window.evaluate("document.getElementById('code').value"), {}
    window.click("#python button")
    with mock.patch.object(bg, function, wraps=getattr(bg, function)) as draw:
        exec(code, scope)
    plt.close("all")
    return *draw.call_args.args, draw.call_args.kwargs, scope["ax"]


def saved_svg(window):
    return ElementTree.fromstring(window.download("#save-svg")[1])


@pytest.mark.slow
def test_three_pinned_words_are_restored_saved_and_drawn_by_the_copied_python(window, tmp_path):
    bg.explore_matches(BOARD, MATCHES).save(tmp_path / "all.html")
    window.goto((tmp_path / "all.html").as_uri())
    window.type("/man\np/car\np/arm\np")
    window.click("#coords")
    window.click("#clear")
    names = ["MAN", "CAR", "ARM"]
    pinned = [match for name in names for match in MATCHES if match.word == name]
    lines = window.evaluate(LINES)
    assert [line[0] for line in lines] == [cells(BOARD, path) for _, path in pinned]
    assert [line[2] for line in lines] == ["solid"] * 2 + ["hollow"] + ["dotted"] * 4
    assert len({line[1] for line in lines}) == len({tuple(line[1:]) for line in lines}) == 3

    window.reload()
    assert window.evaluate(LINES) == lines
    link = window.evaluate("location.href")
    window.goto("about:blank")
    window.goto(link)
    assert (window.evaluate(LINES), window.texts(".pin bdi")) == (lines, names)

    picture = saved_svg(window)
    drawn = [
        (group.get("data-cells"), group.find("*[@class='line']").get("stroke"))
        for group in picture.iterfind(".//*[@data-cells]")
    ]
    assert drawn == [(cells(BOARD, path), LIGHT[names.index(word)]) for word, path in pinned]
    texts = [text.text for text in picture.iter(f"{SVG}text")]
    assert texts[:6] + texts[-4:] == [*"012012", "DW", *names]
    assert not [part for part in picture.iter() if "style" in part.attrib]

    name, content = window.download("#save-png")
    image = Image.open(io.BytesIO(content)).convert("RGB")
    assert (name, max(image.size)) == ("MAN-CAR-ARM.png", 3000)
    colours = {"#{:02x}{:02x}{:02x}".format(*rgb) for n, rgb in image.getcolors(2**24) if n > 9999}
    assert colours >= {*LIGHT, "#ffffff"}

    G, matches, options, ax = run_copied_python(window)
    assert nx.utils.graphs_equal(G, BOARD)
    assert [(word, tuple(path)) for word, path in matches] == pinned
    assert [line.get_color() for line in ax.lines] == [colour for _, colour in drawn]
    assert [text.get_text() for text in ax.get_legend().get_texts()] == names
    assert options["coords"]


@pytest.mark.parametrize(
    ("G", "options"),
    [
        (bg.board_graph("abc/def/ghi", moves="hex"), {}),
        (bg.board_graph("abcd/efgh/ijkl/mnop", periodic=True), {}),
        (nx.florentine_families_graph(), {"labels": True}),
        (
            nx.DiGraph(["ab", "bc", "ac"]),
            {"labels": {"a": '"\a'}, "pos": {"a": (0, 0), "b": (1, 2), "c": (2, 0)}},
        ),
    ],
)
def test_the_copied_python_draws_the_same_paths_on_any_board(show, G, options):
    first, *_, last = G
    found = list(zip(["x", 'a "\\ é'], nx.shortest_simple_paths(G, first, last), strict=False))
    page = Chromium(show(bg.explore_matches(G, found, **options).html))
    page.type("/x\np/a\np")
    if page.is_visible("#zoom"):
        page.click("#zoom >> text=Whole")
    H, matches, _, ax = run_copied_python(page)
    assert (matches, list(H), set(H.edges)) == (found, list(G), set(G.edges))
    assert [line.get_label() for line in ax.lines] == ["x", 'a "\\ é']
    assert len(saved_svg(page).findall(".//*[@data-cells]")) == 2


def test_a_flow_is_saved_and_copied_too(page):
    page.type("/car")
    _, matches, _, _ = run_copied_python(page, "draw_flow")
    assert sorted((word, tuple(path)) for word, path in matches) == sorted(
        match for match in MATCHES if "CAR" in match.word
    )
    picture = saved_svg(page)
    assert "3 matches of 2 words with “car”" in "".join(picture.itertext())
    assert all(band.get("fill").startswith("#") for band in picture.iterfind(".//*[@data-step]"))


def test_one_path_is_pinned_renamed_and_recoloured_and_a_link_keeps_it_all(show, tmp_path):
    bg.explore_matches(BOARD, MATCHES).save(tmp_path / "all.html")
    page = Chromium(show(""))
    page.goto((tmp_path / "all.html").as_uri())
    page.type("/car\np/arm\n")
    page.click(".tile[data-cell='5']")
    page.get_by_label("Path 4").click()
    page.click("#pin")
    assert page.texts(".pin bdi") == ["CAR", "ARM, path 4"]
    page.locator(".pin bdi").first.fill("pin & #1")
    page.locator(".pin bdi").last.fill("pin & #1")
    page.keyboard.press("Enter")
    page.locator(".pin input").last.fill("#112233")
    page.select_option("#order", "paths")
    page.reload()
    assert page.texts(".pin bdi") == ["pin & #1", "pin & #1 (2)"]
    assert page.evaluate(LINES)[1][1] == "rgb(17, 34, 51)"
    assert page.get_by_role("status").inner_text() == "ARM path 4 of 4 through A"
    assert [page.input_value(part) for part in ("#search", "#order")] == ["arm", "paths"]

    # The page is made anew, with another path as the fourth of ARM.
    [*_, last] = (match for match in MATCHES if match.word == "ARM")
    others = [("ARM", [(0, 0)]) if match == last else match for match in MATCHES]
    bg.explore_matches(BOARD, others).save(tmp_path / "all.html")
    page.reload()
    assert page.texts(".pin bdi") == ["pin & #1"]
    assert "a path of “ARM”" in page.inner_text("#notice")
    page.click(".pin .unpin")
    assert "pin=" not in page.url


def test_a_word_with_too_many_paths_to_pin_says_so(show):
    G = bg.board_graph("SESE/ESES/SESE/ESES")
    page = Chromium(show(bg.explore_matches(G, bg.find_matches(G, ["SEES"])).html))
    page.type("/\np")
    assert page.texts(".pin") == []
    assert "At most 16 paths can be pinned, not 160" in page.inner_text("#notice")
    page.keyboard.press("ArrowRight")
    page.type("p")
    assert page.texts(".pin bdi") == ["SEES, path 1"]
    page.click("#clear")
    page.click("#unpin-all")
    assert page.get_by_role("status").inner_text() == "All 160 matches of 1 word"


def test_a_double_click_removes_no_more_than_one_click_and_unpinning_can_be_undone(page):
    page.type("/man\np/car\np/arm\np")
    page.dblclick("#clear")
    assert page.texts(".pin bdi") == ["MAN", "CAR", "ARM"]
    lines = page.evaluate(LINES)
    page.dblclick("#unpin-all")
    assert page.texts(".pin") == []
    page.click("text=Undo unpin")
    assert (page.evaluate(LINES), page.is_hidden("#pin-again")) == (lines, True)


def test_a_saved_flow_gives_the_most_starts_and_the_most_ends_apart(show):
    G = bg.board_graph(["abc"])
    a, b, c = G
    matches = [("ab", [a, b])] * 6 + [("abc", [a, b, c])] * 2
    page = Chromium(show(bg.explore_matches(G, matches).html))
    assert {"at most 8 starts", "at most 6 ends"} <= set(saved_svg(page).itertext())
    assert "at most 8 and 6" in page.inner_text("#key")


def test_a_saved_legend_wraps_long_names_and_cuts_none(show):
    names = [f"{'a very long name ' * 12}{end}" for end in ("one", "two")]
    page = Chromium(show(bg.explore_matches(BOARD, dict.fromkeys(names, MATCHES[0].path)).html))
    page.type("/one\np/two\np")
    lines = [text.text for text in saved_svg(page).find("*[@class='legend']").iter(f"{SVG}text")]
    assert "".join(lines) == "".join(names)
    assert page.eval_on_selector(
        "#paper",
        """paper => {
          paper.style.display = "block";
          const [legend, all] = [".legend", "svg"].map((name) => paper.querySelector(name));
          return legend.getBBox().width <= all.viewBox.baseVal.width;
        }""",
    )


def test_of_a_large_board_the_part_drawn_on_is_saved_unless_the_whole_is_shown(show, tmp_path):
    G = bg.board_graph(["x" * 20] * 19 + ["x" * 17 + "cat"])
    bg.explore_matches(G, bg.find_matches(G, ["cat"]), coords=True).save(tmp_path / "large.html")
    page = Chromium(show(""))
    page.goto((tmp_path / "large.html").as_uri())
    page.type("/\n")
    picture = saved_svg(page)
    assert len(picture.findall(".//*[@class='tile']")) == 2 * 4
    assert [row.text for row in picture.iterfind(".//*[@class='row']")] == ["18", "19"]
    assert "Part of the board." in picture.itertext()
    page.click("#zoom >> text=Whole")
    page.reload()
    assert len(saved_svg(page).findall(".//*[@class='tile']")) == len(G)


def test_print_has_the_whole_board_on_one_light_page_without_controls(show):
    G = bg.board_graph(["abcdefghijklmnopqrstuvwxyz"] * 2)
    page = show(bg.explore_matches(G, ("ab", [(0, 0), (0, 1)]), title="Wide").html)
    page.emulate_media(color_scheme="dark")
    page.keyboard.type("/\np")
    pdf = page.pdf(format="A4", print_background=True)
    page.emulate_media(color_scheme="light")

    def convert(*command):
        return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout

    text = convert("pdftotext", "-", "-").decode()
    assert text.count("\f") == 1
    # The letters of the path are drawn over those of its tiles, and are in the legend too.
    assert set(text.replace("Wide", "", 1)) - set(" \n\f") == set("abcdefghijklmnopqrstuvwxyz")
    assert "Python" not in text
    sheet = Image.open(io.BytesIO(convert("pdftoppm", "-r", "20", "-gray", "-")))
    assert sum(sheet.histogram()[200:]) > 0.95 * sheet.width * sheet.height
