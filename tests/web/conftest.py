import pytest


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page()


@pytest.fixture
def show(tab):
    """Opens a page, and fails the test if that raises an error or asks for another file."""
    faults = []

    def note(fault):
        is_own = hasattr(fault, "url") and (fault.is_navigation_request() or "blob:" in fault.url)
        if not is_own:
            faults.append(fault)

    def open_page(html, width=1200, height=800):
        tab.set_viewport_size({"width": width, "height": height})
        tab.goto("about:blank")
        tab.set_content(html)
        return tab

    for event in ("pageerror", "request"):
        tab.on(event, note)
    yield open_page
    for event in ("pageerror", "request"):
        tab.remove_listener(event, note)
    assert faults == []
