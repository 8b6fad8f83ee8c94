import os
import stat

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
