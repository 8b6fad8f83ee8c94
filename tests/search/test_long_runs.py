import shutil
from collections import deque
from pathlib import Path

import nbformat
import networkx as nx
import pytest
from nbclient import NotebookClient

import boggle_graph as bg

from ..processes import WITHOUT_NUMBA, press_ctrl_c, run_python
from ..stalls import lettered

SEA = bg.board_graph(["a" * 12] * 12)


def out_of_reach():
    """Nine cliques on three hubs: a path has 43 cells at most, which no rule here can show."""
    G = nx.disjoint_union_all([nx.complete_graph(10)] * 9)
    G.add_edges_from([(hub, node) for node in G for hub in "xyz"])
    return lettered(G)


@pytest.fixture
def engine(engine):
    """Loaded already, so that a short timeout is not all spent on a compile."""
    bg.count_matches(SEA, ["aa"], engine=engine)
    bg.find_words(SEA, ["aa"], engine=engine)
    return engine


def test_a_timeout_says_what_is_found_and_what_is_undecided(engine):
    with pytest.raises(bg.SearchTimeout) as caught:
        bg.find_words(out_of_reach(), ["aa", "b", "a" * 44], engine=engine, timeout=1)
    assert (caught.value.found, caught.value.undecided) == (["aa"], ["a" * 44])


@pytest.mark.parametrize("search", [bg.count_matches, bg.find_matches])
def test_an_endless_enumeration_times_out(search, engine):
    with pytest.raises(TimeoutError) as caught:
        deque(search(SEA, ["a" * 40], engine=engine, timeout=0.5), maxlen=0)
    assert caught.value.found == ["a" * 40]


@pytest.mark.parametrize(
    ("search", "G"), [(bg.count_matches, SEA), (bg.find_words, out_of_reach())]
)
def test_ctrl_c_stops_a_search(search, G, engine):
    press_ctrl_c(after=0.2)
    with pytest.raises(KeyboardInterrupt):
        search(G, ["a" * 44], engine=engine, timeout=60)


def test_a_bar_shows_only_when_asked_for(capsys):
    bg.find_words(SEA, ["aa"], progress=None)
    assert capsys.readouterr().err == ""
    bg.find_words(SEA, ["aa"], progress=True)
    assert "undecided: 1" in capsys.readouterr().err


@pytest.mark.slow
def test_in_a_notebook_the_bar_stays_off_stderr_which_would_be_red():
    cell = nbformat.v4.new_code_cell(
        "import boggle_graph as bg\n"
        "bg.find_words(bg.board_graph('ct/sa'), ['cat'], progress=True)\n"
        "bg.score_boards(['ct/sa'], ['cat'], progress=True);"
    )
    [cell] = NotebookClient(nbformat.v4.new_notebook(cells=[cell]), timeout=300).execute().cells
    assert "searching" in str(cell.outputs)
    assert "stderr" not in [output.get("name") for output in cell.outputs]


def test_a_small_job_imports_nothing_heavy():
    code = """
        import sys, boggle_graph as bg
        bg.find_words(bg.board_graph("pers/latg/sine/ters"), bg.load_words())
        print({"numba", "matplotlib"} & set(sys.modules))
        bg.score_boards(["ct/sa"], ["cat"])
        print({"numba", "matplotlib"} & set(sys.modules))
    """
    assert run_python(code).split() == ["set()", "set()"]


@pytest.mark.slow
def test_a_loop_of_short_searches_moves_to_the_kernels_unless_they_have_a_timeout():
    code = """
        import sys, boggle_graph as bg
        G, words = bg.board_graph(["persa", "latgo", "sined", "tersi"] * 4), bg.load_words()
        for timeout in 60, None:
            answers = {tuple(bg.find_matches(G, words, timeout=timeout)) for _ in range(50)}
            print(len(answers), "numba" in sys.modules)
    """
    assert run_python(code).split() == ["1", "False", "1", "True"]


@pytest.mark.slow
def test_without_numba_auto_works_and_compiled_names_the_cure():
    code = """
        import boggle_graph as bg
        G = bg.board_graph(["aaaa"] * 4)
        print(bg.count_matches(G, ["a" * 9]).total(), sum(bg.score_boards(["cat/"] * 300, ["cat"])))
        try:
            bg.find_matches(G, ["a"], engine="compiled")
        except ImportError as error:
            print(error)
    """
    numbers, message = run_python(code, WITHOUT_NUMBA).split("\n")
    assert numbers == "436984 300"
    assert "pip install numba" in message


LARGE_JOB = """
    import boggle_graph as bg
    from boggle_graph.search.flat.kernels import sweep
    total = bg.count_matches(bg.board_graph("a" * 16), ["a" * n for n in range(1, 17)]).total()
    [compiled] = sweep._compiled.values()
    print(total, sum(compiled.stats.cache_hits.values()), bg.__file__)
"""


@pytest.mark.slow
def test_a_large_job_on_a_small_board_compiles_once_and_then_uses_the_cache(tmp_path):
    runs = [run_python(LARGE_JOB, NUMBA_CACHE_DIR=str(tmp_path)).split()[:2] for _ in range(2)]
    assert runs == [["12029640", "0"], ["12029640", "1"]]


@pytest.mark.slow
def test_the_compiled_engine_works_where_no_cache_can_be_written(tmp_path):
    # A file in the place of each cache folder stops root too, which permissions would not.
    package = tmp_path / "boggle_graph"
    shutil.copytree(Path(bg.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    for module in package.rglob("__init__.py"):
        module.with_name("__pycache__").touch()
    blocked = str(package / "__pycache__")
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], blocked)
    output = run_python(LARGE_JOB, f"import sys; sys.path.insert(0, {str(tmp_path)!r})\n", **homes)
    assert output.split() == ["12029640", "0", str(package / "__init__.py")]
    assert not list(tmp_path.rglob("*.nbi"))


@pytest.mark.slow
def test_a_timeout_holds_on_tiles_of_many_wildcards(engine):
    # Each tile leads through most of the trie and then fails, so no step is ever completed.
    G = bg.board_graph([["??????7"] * 70] * 70)
    words = bg.load_words()
    for search in bg.count_matches, bg.find_matches, bg.find_words:
        with pytest.raises(bg.SearchTimeout):
            list(search(G, words, engine=engine, timeout=0.2))


def test_a_finished_run_closes_its_bar_full(monkeypatch, engine):
    """In a notebook, tqdm keeps a bar that is closed short of its total, and turns it red."""
    from tqdm.auto import tqdm

    shares, close = [], tqdm.close

    def watched_close(bar):
        if not bar.disable:
            shares.append(bar.n / bar.total)
        close(bar)

    monkeypatch.setattr(tqdm, "close", watched_close)
    bg.find_words(SEA, ["aa"], engine=engine, progress=True)
    bg.count_matches(SEA, ["aa"], engine=engine, progress=True)
    bg.score_boards(iter(["ct/sa"]), ["cat"], engine=engine, progress=True)
    bg.optimize_board((2, 2), ["cat"], seed=0, restarts=1, timeout=60, progress=True)
    assert shares == [1, 1, 1, 1]
