import gc
import os
import shutil
import signal

import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import HealthCheck, settings

import boggle_graph as bg

from .shared import HOW_TO_SUPPLY, SHARED, shared_file

matplotlib.use("agg")
gc.set_threshold(50_000)  # By default a tenth of the time goes in scanning the imported libraries.
# A shell's background job ignores Ctrl-C, and so would the programs that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Driving a browser takes seconds a test, which the quick suite cannot afford."""
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.slow)


def pytest_sessionfinish(session):
    """CI installs everything, so there a test may skip only for want of the shared folder."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter.stats.get("skipped", []) if reporter else []
    if not SHARED.exists():
        skipped = [report for report in skipped if HOW_TO_SUPPLY not in str(report.longrepr)]
    if os.environ.get("BOGGLE_GRAPH_NO_SKIPS") and skipped:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def _close_figures():
    """Before too, since a doctest may have left one open."""
    plt.close("all")
    yield
    plt.close("all")


@pytest.fixture(autouse=True)
def _no_callbacks_of_the_garbage_collector():
    """Remove the callback that Hypothesis installs to time the collector for its deadlines.

    Python discards a KeyboardInterrupt that is raised inside such a callback, so a test of Ctrl-C
    would fail now and then. No test here has a deadline.
    """
    gc.callbacks.clear()


@pytest.fixture(scope="session")
def enable2k():
    return bg.load_words(shared_file("data/enable2k.txt"))


@pytest.fixture(params=["python", "compiled"])
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium, kept off the network."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=program,
            chromium_sandbox=os.geteuid() != 0,
            args=[
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                # Each window would load the address bar's popups. This list replaces Playwright's,
                # so it also names the features that would use the network.
                "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,HttpsUpgrades,"
                "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,"
                "PreconnectToSearch",
            ],
        )
        yield chromium
        chromium.close()
