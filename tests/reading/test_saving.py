import errno
import os
import stat
from pathlib import Path

import pytest

from boggle_graph.saving import replacing


@pytest.mark.parametrize(("old_mode", "mode"), [(None, 0o640), (0o600, 0o600), (0o666, 0o666)])
def test_a_new_file_follows_the_umask_and_an_old_one_keeps_its_mode(old_mode, mode, tmp_path):
    target = tmp_path / "out.png"
    if old_mode:
        target.touch()
        target.chmod(old_mode)
    umask = os.umask(0o027)
    try:
        with replacing(target) as draft:
            assert (draft.parent, draft.suffix) == (tmp_path, ".png")
            draft.write_text("new")
    finally:
        os.umask(umask)
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode)) == ("new", mode)
    assert list(tmp_path.iterdir()) == [target]


def test_a_refused_replace_names_the_users_file_and_keeps_both_versions(tmp_path, monkeypatch):
    def refuse(draft, target):  # As Windows does while Excel has the file open.
        raise PermissionError(errno.EACCES, "Access is denied", str(draft))

    monkeypatch.setattr(Path, "replace", refuse)
    (target := tmp_path / "scores.csv").write_text("old")
    with pytest.raises(PermissionError) as caught, replacing(target) as draft:
        draft.write_text("new")
    [kept] = set(tmp_path.iterdir()) - {target}
    assert (target.read_text(), kept.read_text()) == ("old", "new")
    assert kept.match("scores-*.csv")
    assert str(caught.value).startswith(f"cannot replace {target}: Access is denied")
    assert str(caught.value).endswith(str(kept))


def test_a_read_only_file_is_refused(tmp_path):
    (target := tmp_path / "scores.csv").touch(0o444)
    with pytest.raises(PermissionError, match=r"scores\.csv: it is read-only"), replacing(target):
        pass
    assert list(tmp_path.iterdir()) == [target]


def test_a_failed_write_names_the_users_file_and_leaves_nothing(tmp_path):
    with pytest.raises(OSError, match=r"No space: '.*a\.csv'"), replacing(tmp_path / "a.csv"):
        raise OSError(errno.ENOSPC, "No space")
    assert not list(tmp_path.iterdir())
