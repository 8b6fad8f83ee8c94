"""Running the examples in the README, the manual and the notebooks."""

import re
import shlex
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest
from nbclient import NotebookClient

import boggle_graph as bg
from boggle_graph.cli import build_parser, main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))


def blocks(page, language):
    """Each block's code, and the `text` block right after it, if any, which is what it prints."""
    pattern = rf"^```{language}\n((?:(?!```).*\n)*)```\n(?:\n```text\n((?:(?!```).*\n)*)```)?"
    return re.findall(pattern, page.read_text(encoding="utf-8"), re.MULTILINE)


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


@pytest.mark.parametrize("page", pages_with("python"))
def test_python_examples_run_and_print_what_is_shown(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for code, shown in blocks(page, "python"):
        exec(code, namespace)
        printed = capsys.readouterr().out
        assert not shown or printed.split() == shown.split()
    plt.close("all")


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands_run_and_print_what_is_shown(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for session, _ in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", session, re.MULTILINE):
            program, *arguments = shlex.split(command, comments=True)
            assert (program, main(arguments)) == ("boggle-graph", 0)
            printed = capsys.readouterr().out
            assert not shown or printed.split() == shown.split()


def test_the_manual_has_every_public_name_and_flag():
    api = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"::: boggle_graph\.(\w+)", api)) == sorted(bg.__all__)
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    for command in build_parser()._subparsers._group_actions[0].choices.values():
        assert [flag for flag in command._option_string_actions if flag not in manual] == []


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebooks_are_stored_with_clean_outputs(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    outputs = [output for cell in cells for output in cell.outputs]
    assert any("image/png" in output.get("data", ()) for output in outputs)
    assert not any(out.output_type == "error" or out.get("name") == "stderr" for out in outputs)


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebooks_run(path, tmp_path):
    notebook = nbformat.read(path, 4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert any("image/png" in output.get("data", ()) for output in outputs)
