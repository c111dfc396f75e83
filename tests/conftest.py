import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import quote

import pytest
from hypothesis import settings
from labelled import cases, unlabelled
from libraries import build_records
from playwright.sync_api import sync_playwright

from mapsite.pipeline import build_sample

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def sample_site(tmp_path_factory):
    # Nested, with a space and Chinese in its path, as an unzipped copy may be.
    site = tmp_path_factory.mktemp("served") / "my 圖書館"
    build_sample(site)
    return site


@pytest.fixture(scope="session")
def estimated_site(tmp_path_factory):
    """Enough labelled cases to learn from, and three undecided ones."""
    folder = tmp_path_factory.mktemp("estimated")
    build_records(folder, cases(150) + unlabelled(cases(3, prefix="open")), workers=1)
    return folder / "site"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A page whose test fails on any error in its console, and on any request to another host."""
    context = browser.new_context(viewport={"width": 1400, "height": 1000}, has_touch=True)
    page = context.new_page()
    page.errors = []
    page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    own = ("file:", "data:", "http://127.0.0.1:")
    page.on("request", lambda request: request.url.startswith(own) or page.errors.append(request.url))
    yield page
    context.close()
    assert not page.errors


@pytest.fixture(scope="session", params=["file", "sub-path"])
def entrance(request, sample_site):
    """The sample's address, from disk and from below a server's root."""
    if request.param == "file":
        yield (sample_site / "index.html").as_uri()
        return
    handler = partial(SimpleHTTPRequestHandler, directory=str(sample_site.parent))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{quote(sample_site.name)}/index.html"
        server.shutdown()
