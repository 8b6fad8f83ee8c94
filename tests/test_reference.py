"""The API page says of every public function what its signature says."""

import html
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import boggle_graph as bg

FUNCTIONS = {name: value for name in bg.__all__ if inspect.isfunction(value := getattr(bg, name))}


def sections(function):
    _, *parts = re.split(r"^(\w[\w ]+)\n-{4,}\n", inspect.getdoc(function), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def parameters(function):
    return inspect.signature(function).parameters


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_parameter_has_an_entry_of_its_own_and_no_section_is_missing(name):
    found = sections(FUNCTIONS[name])
    assert {"Parameters", "Returns", "See Also", "Examples"} <= set(found)
    entries = re.findall(r"^\**(\S[^:\n]*?)(?: :.*)?$", found["Parameters"], re.MULTILINE)
    assert entries == list(parameters(FUNCTIONS[name]))


@pytest.mark.slow
def test_the_built_page_gives_every_default_as_it_is(tmp_path):
    pytest.importorskip("mkdocs")
    config = Path(__file__).parents[1] / ".mkdocs.yml"
    subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", "-q", "-f", config, "-d", tmp_path], check=True
    )
    page = (tmp_path / "api/index.html").read_text(encoding="utf-8")
    _, *parts = re.split(r'<h3 id="boggle_graph\.(\w+)"', page)
    shown, expected = {}, {}
    for name, part in zip(parts[::2], parts[1::2], strict=True):
        if name in FUNCTIONS:
            listing = re.search(r"Parameters:.*?</ul>", part, re.DOTALL)[0]
            for item in listing.split("<li")[1:]:
                head = html.unescape(re.sub(r"<[^>]*>|\s+", "", "<" + item.partition("<div")[0]))
                default = re.search(r"default:(.*)\)", head)
                if not head.startswith("**"):
                    shown[name, re.match(r"\w+", head)[0]] = default and eval(default[1], {})
            for key, parameter in parameters(FUNCTIONS[name]).items():
                if parameter.kind != parameter.VAR_KEYWORD:
                    has_default = parameter.default is not parameter.empty
                    expected[name, key] = parameter.default if has_default else None
    assert {name for name, _ in shown} == set(FUNCTIONS)
    assert shown == expected
