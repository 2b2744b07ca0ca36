import pytest
from playwright.sync_api import expect, sync_playwright

from tests.programs import need
from tests.web.client import CODE, PATIENCE, Client
from tests.web.home import Home


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with Home(tmp_path_factory.mktemp("state")) as running:
        yield running


@pytest.fixture(scope="module")
def client(home):
    return Client(home.port).pair()


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running on this thread, so it must not outlive the module."""
    path = need("chromium", "chromium-browser")
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Opens a box's page in a new browser. A script error or a breach of the page's policy fails the test."""
    contexts, faults = [], []

    def open_page(home, path=f"/{CODE}", **options):
        usual = {"viewport": {"width": 1100, "height": 640}, "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**usual | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(home.url + path)
        if path == f"/{CODE}":
            page.locator(f"#table[data-stamp='{home.box.table.stamp}']").wait_for()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
