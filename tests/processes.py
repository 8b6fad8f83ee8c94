"""Running the package in a fresh interpreter."""

import os
import subprocess
import sys
import textwrap

WITHOUT_NUMBA = "import sys; sys.modules['numba'] = None\n"


def run_python(code, prelude="", **env):
    """What the code prints; it must succeed."""
    command = [sys.executable, "-c", prelude + textwrap.dedent(code)]
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | env)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()
