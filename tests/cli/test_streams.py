import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from boggle_graph import cli as command

from ..processes import run_python

COMMAND = [sys.executable, "-m", "boggle_graph"]


@pytest.mark.parametrize(("encoding", "to_file"), [("cp1252", False), ("ascii", True)])
def test_redirected_output_is_utf8(encoding, to_file, tmp_path):
    with (tmp_path / "out").open("wb") as file:
        done = subprocess.run(
            [*COMMAND, "solve", "żó/łw", "--word", "żółw"],
            stdout=file if to_file else subprocess.PIPE,
            env=os.environ | {"PYTHONIOENCODING": encoding},
            check=True,
        )
    assert "żółw" in (done.stdout or (tmp_path / "out").read_bytes()).decode()


class ClosedWindowsPipe(io.FileIO):
    def seekable(self):
        return True

    def tell(self):
        return 0

    def write(self, data):
        raise OSError(errno.EINVAL, "Invalid argument")


@pytest.mark.parametrize(("is_windows", "code"), [(True, 0), (False, 2)])
def test_a_closed_pipe_is_quiet_on_windows(is_windows, code, monkeypatch, capsys):
    reader, writer = os.pipe()
    os.close(reader)
    with ClosedWindowsPipe(writer, "w") as pipe, monkeypatch.context() as patch:
        patch.setattr(command, "_IS_WINDOWS", is_windows)
        patch.setattr(sys, "stdout", io.TextIOWrapper(pipe, write_through=True))
        assert command.main(["solve", "ca/ts", "--word", "cat"]) == code
    assert bool(capsys.readouterr().err) == (not is_windows)


def test_ctrl_c_during_start_up_prints_no_traceback(tmp_path):
    # This stands in for the slowest import, and is interrupted as it loads.
    (tmp_path / "networkx.py").write_text(
        "import signal\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "signal.raise_signal(signal.SIGINT)\n"
    )
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    root = Path(__file__).parents[2]
    done = subprocess.run([*COMMAND, "--version"], env=env, capture_output=True, cwd=root)
    assert (done.returncode, done.stderr) == (130, b"boggle-graph: interrupted\n")


def test_an_import_leaves_the_programs_excepthook_alone():
    code = """
        import sys
        sys.orig_argv[1:] = ["mine.py", "boggle_graph.csv"]
        sys.excepthook = print
        import boggle_graph.cli
        boggle_graph.find_words
        print(sys.excepthook is print)
    """
    assert run_python(code) == "True"


@pytest.mark.parametrize("start", [["solve", "ca/ts"], ["make"]])
def test_a_pdf_on_a_full_disk_is_one_line_that_names_it(start, cli, tmp_path):
    (tmp_path / "full.pdf").symlink_to("/dev/full")
    code, _, errors = cli(*start, "--word", "cat", "--draw", "full.pdf")
    assert (code, errors) == (2, "boggle-graph: error: full.pdf: No space left on device\n")
