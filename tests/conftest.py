from gettext import NullTranslations

import pytest

from firmware.wording import catalogue
from tests.programs import need
from tests.rig import Rig, scenes_shown, settings
from tests.web.client import CODE, PATIENCE


class NothingMissing(NullTranslations):
    """The box shows the key of a message that the catalogue lacks. A test that meets one fails."""

    def gettext(self, message):
        raise LookupError(f"the catalogue has no {message}")

    def ngettext(self, msgid1, msgid2, n):
        raise LookupError(f"the catalogue has no plural {msgid1}")


catalogue().add_fallback(NothingMissing())


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def boot(tmp_path):
    """Boots a box with the given settings. Every box of one test shares its state folder."""
    rigs = []

    def make(*args, parts=None, **more):
        rigs.append(Rig(tmp_path, settings(*args, **more), **(parts or {})))
        return rigs[-1]

    yield make
    for rig in rigs:
        rig.close()


@pytest.fixture
def scenes():
    """Collects every scene that reaches a panel during the test."""
    with scenes_shown() as shown:
        yield shown


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running on this thread, so it must not outlive the module."""
    from playwright.sync_api import expect, sync_playwright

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
            page.locator(f"#play[data-stamp='{home.stamp}']").wait_for()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
