"""The built manual: its search, and an API page that says what the signatures say."""

import html
import inspect
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import boggle_graph as bg

from .releases.samples import RESULTS_ONLY

FUNCTIONS = {name: value for name in bg.__all__ if inspect.isfunction(value := getattr(bg, name))}


def sections(function):
    _, *parts = re.split(r"^(\w[\w ]+)\n-{4,}\n", inspect.getdoc(function), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def parameters(function):
    return inspect.signature(function).parameters


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_docstring_names_every_parameter_and_describes_no_other(name):
    """Several parameters may share an entry, which may refer to another function."""
    function = FUNCTIONS[name]
    assert set(parameters(function)) <= set(re.findall(r"\w+", inspect.getdoc(function)))
    entries = re.findall(
        r"(?m)^\**(\w[\w, ]*?)(?: :.*)?$", sections(function).get("Parameters", "")
    )
    assert {name for entry in entries for name in entry.split(", ")} <= set(parameters(function))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    pytest.importorskip("mkdocs")
    config, folder = Path(__file__).parents[1] / ".mkdocs.yml", tmp_path_factory.mktemp("site")
    subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", "-q", "-f", config, "-d", folder], check=True
    )
    return folder


@pytest.fixture(scope="module")
def page(site, browser):
    """A browser tab, in which every request is answered from the built manual's folder."""
    page = browser.new_page(viewport={"width": 1280, "height": 800})

    def serve(route):
        path = site / urlsplit(route.request.url).path.lstrip("/")
        route.fulfill(path=path / "index.html" if path.is_dir() else path)

    page.context.route("**/*", serve)
    yield page
    page.close()


def search(page, words):
    """The links to the page that a search lists first, and to that page's best section."""
    page.goto(f"http://localhost/?q={words}")
    return page.locator(".md-search-result__item").first.locator(".md-search-result__link")


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("draw a path", "gallery"),
        ("quiz", "teaching"),
        ("worksheet", "puzzles"),
        ("printable word search", "puzzles"),
        ("paper", "gallery"),
        ("visited set", "teaching"),
    ],
)
def test_a_search_of_the_manual_finds_the_page_for_the_job(page, words, first):
    assert f"/{first}/" in search(page, words).first.get_attribute("href")


@pytest.mark.parametrize(
    ("words", "code"), [("hex board", 'moves="hex"'), ("own word list", 'words.txt"')]
)
def test_the_first_section_that_a_search_finds_shows_the_code(page, words, code):
    search(page, words).nth(1).click()
    expect(page.locator("h2:target ~ .highlight").first).to_contain_text(code)


def test_no_signature_scrolls_sideways(page):
    page.goto("http://localhost/api/")
    signatures = page.locator(".doc-signature code")
    assert signatures.count() > len(FUNCTIONS)
    too_wide = "codes => codes.filter(c => c.scrollWidth > c.clientWidth).map(c => c.textContent)"
    assert signatures.evaluate_all(too_wide) == []


@pytest.fixture(scope="module")
def entries(site):
    """The HTML of each public name on the API page."""
    page = (site / "api/index.html").read_text(encoding="utf-8").partition("</article>")[0]
    _, *parts = re.split(r'<h3 id="boggle_graph\.(\w+)"', page)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def text_of(part):
    return html.unescape(re.sub(r"<[^>]*>", "", part))


@pytest.mark.slow
def test_the_built_page_shows_nothing_private_and_no_raw_markup(entries):
    assert set(entries) == set(bg.__all__)
    for name, part in entries.items():
        prose = text_of(re.sub(r"(?s)<pre.*?</pre>", "", part))
        assert not re.findall(r"\b_[A-Za-z]\w+", text_of(part)), name
        assert not re.findall(r">>>|`|----|\]\[boggle|, default [^:]*default:", prose), name
        assert "<blockquote" not in part, name


@pytest.mark.slow
def test_the_built_page_links_each_line_of_see_also(entries):
    for name, function in FUNCTIONS.items():
        if "See Also" not in sections(function):
            continue
        lines = re.findall(r"(?m)^(\S.*?)(?: : .*)?$", sections(function)["See Also"])
        box = re.search(r"(?s)See Also</summary>.*?</details>", entries[name])[0]
        items = box.split("<li>")[1:]
        for line, item in zip(lines, items, strict=True):
            linked = re.findall(r'href="#boggle_graph\.([\w.]+)"', item.partition("–")[0])
            assert linked == line.split(", "), name


@pytest.mark.slow
def test_the_built_page_gives_each_class_its_fields_and_methods(entries):
    for name, part in entries.items():
        if inspect.isclass(cls := getattr(bg, name)):
            # An error's methods are only for the package's own use.
            bases = [] if issubclass(cls, Exception) else cls.__mro__
            ours = [base for base in bases if base.__module__.startswith("boggle_graph")]
            for member in (member for base in ours for member in vars(base)):
                if inspect.isfunction(getattr(cls, member, None)) and not member.startswith("_"):
                    assert f'id="boggle_graph.{name}.{member}"' in part
            fields = {field for field in inspect.get_annotations(cls) if not field.startswith("_")}
            shown = {text_of(bold).lstrip("*") for bold in re.findall(r"<b>.*?</b>", part)}
            assert fields <= shown, name
            if cls in RESULTS_ONLY:
                assert f"{name}(" not in text_of(part)
    assert all(f'"{name}"' in text_of(entries["DICE"]) for name in bg.DICE)


@pytest.mark.slow
def test_the_built_page_gives_every_default_as_it_is(entries):
    shown, expected = {}, {}
    for name, part in entries.items():
        if name in FUNCTIONS:
            listing = re.search(r"Parameters:.*?</ul>", part, re.DOTALL)[0]
            for item in listing.split("<li")[1:]:
                head = html.unescape(re.sub(r"<[^>]*>|\s+", "", "<" + item.partition("<div")[0]))
                default = re.search(r"default:(.*)\)", head)
                if not re.match(r"\*\*|\w+,", head):  # A shared entry shows no default.
                    shown[name, re.match(r"\w+", head)[0]] = default and eval(default[1], {})
            for key, parameter in parameters(FUNCTIONS[name]).items():
                if parameter.kind != parameter.VAR_KEYWORD:
                    has_default = parameter.default is not parameter.empty
                    expected[name, key] = parameter.default if has_default else None
    assert len(shown) > len(FUNCTIONS)
    assert shown.items() <= expected.items()
