from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks import harness

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with harness.chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server():
    with harness.lab() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a page as a new visitor. Any script error, or request to another host, fails the test."""
    contexts, faults = [], []

    def open_page(path="/", base=server.url, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error))
        own = ("", urlsplit(base).netloc)
        page.on("request", lambda request: urlsplit(request.url).netloc in own or faults.append(request.url))
        page.goto(base + path)
        harness.wait_until_drawn(page)
        return page

    yield open_page
    for context in contexts:
        if any(page.get_by_test_id("stException").count() for page in context.pages):
            faults.append("an exception is on the page")
        context.close()
    assert not faults
