"""Every abbreviation of a flag that a release accepted still means that flag."""

import argparse
import re
from contextlib import suppress
from pathlib import Path

import pytest

from boggle_graph import cli
from boggle_graph.cli.abbreviations import _ADDED, spelled_out

from .samples import describe

RELEASES = sorted(Path(__file__).parent.glob("*/api.txt"))


def commands(lines):
    """Each command's name and long flags."""
    for line in lines:
        if line.startswith("boggle-graph "):
            yield line.split()[1], ["--help", *re.findall(r"(?<=[ |])--[\w-]+", line)]


def accepted(flags):
    """Each start of a flag that plain argparse takes, with the flag that it takes it for."""

    def refuse(message):
        raise argparse.ArgumentError(None, message)

    parser = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    parser.error = refuse
    for flag in flags:
        parser.add_argument(flag, dest=flag, action="store_true")
    for start in {flag[:end] for flag in flags for end in range(3, len(flag) + 1)}:
        with suppress(argparse.ArgumentError):
            yield start, *vars(parser.parse_args([start]))


@pytest.mark.parametrize("path", RELEASES, ids=lambda path: path.parent.name)
def test_released_abbreviations_keep_their_meaning(path):
    today = {command: dict(accepted(flags)) for command, flags in commands(describe())}
    released = [
        (command, *pair)
        for command, flags in commands(path.read_text().splitlines())
        for pair in accepted(flags)
    ]
    assert len(released) > 300
    for command, start, flag in released:
        assert today[command].get(spelled_out([command, start])[1]) == flag, (command, start)


@pytest.mark.parametrize("path", RELEASES, ids=lambda path: path.parent.name)
def test_each_released_flag_is_listed_under_its_release(path):
    releases = [release.parent.name for release in RELEASES if release <= path]
    for command, flags in commands(path.read_text().splitlines()):
        listed = " ".join(_ADDED[release].get(command, "") for release in releases).split()
        assert sorted(["help", *listed]) == sorted(flag[2:] for flag in flags), command


def test_no_new_flag_is_an_old_abbreviation_of_another():
    for command, flags in commands(describe()):
        assert spelled_out([command, *flags]) == [command, *flags]


def test_the_command_takes_them(capsys):
    with pytest.raises(SystemExit):  # This one was never accepted.
        cli.main(["solve", "a/b", "--f", "csv"])
    assert "ambiguous option: --f " in capsys.readouterr().err
    assert (
        cli.main(["solve", "axb/xxx/xxx", "--word", "ab", "--mo=orthogonal", "--p", "--t", "9"])
        == 0
    )
    assert "1 word, 1 match" in capsys.readouterr().out
