import os

import pytest
from helpers.serving import CHROMIUM, Server
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        why = "Chromium is not on the PATH"
        pytest.fail(why) if os.environ.get("CI") == "true" else pytest.skip(why)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("tracker")) as running:
        yield running


@pytest.fixture
def tabs(browser):
    """Opens tabs of one browser, and fails the test if a script in any of them does."""
    errors = []
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.on("weberror", lambda error: errors.append(error.error))

        def open_tab(url):
            page = context.new_page()
            page.goto(url)
            page.wait_for_function("window.did_handshake || location.href === 'about:blank'")
            return page

        yield open_tab
    assert not errors
