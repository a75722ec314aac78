import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("no Chromium on PATH, so the browser tests were skipped")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
