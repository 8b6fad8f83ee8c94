"""Running the package in a fresh interpreter, and interrupting this one."""

import gc
import os
import signal
import subprocess
import sys
import textwrap
import threading

WITHOUT_NUMBA = "import sys; sys.modules['numba'] = None\n"


def run_python(code, prelude="", **env):
    """What the code prints; it must succeed."""
    command = [sys.executable, "-c", prelude + textwrap.dedent(code)]
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | env)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def press_ctrl_c(after):
    """Send Ctrl-C to this process after so many seconds.

    Python discards a KeyboardInterrupt that is raised in a finalizer, so the garbage of earlier
    tests is collected first.
    """
    gc.collect()
    threading.Timer(after, os.kill, [os.getpid(), signal.SIGINT]).start()
