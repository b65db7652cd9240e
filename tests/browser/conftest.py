import pytest
from browser.player import SAVE_DATA, Player
from hosting import Host, launch_chromium
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def chromium(playwright):
    return launch_chromium(
        playwright,
        # A name that is not localhost makes an insecure context, as on a home network.
        "--host-resolver-rules=MAP home.test 127.0.0.1",
        # A test is over before optimising Pyodide's WebAssembly would pay.
        "--js-flags=--liftoff-only",
        "--disable-site-isolation-trials",  # fewer processes to start
    )


@pytest.fixture
def host(site):
    made = Host(site)
    yield made
    made.close()


@pytest.fixture
def visit(chromium, host):
    """Opens the page on a new phone. Every test also holds that the console stays clean, and
    that nothing is asked of another host.

    Pyodide is most of a test's cost, so the phone asks to save data unless `solver` is True.
    With False, it never arrives. Animations are the next, so it asks for reduced motion too."""
    players = []

    def open_page(query="", script="", solver="when needed", motion=False, **options):
        phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "locale": "en-US"}
        phone["reduced_motion"] = "no-preference" if motion else "reduce"
        context = chromium.new_context(**phone | {"service_workers": "block"} | options)
        context.set_default_timeout(15_000)
        if script:
            context.add_init_script(script)
        if solver == "when needed":
            context.add_init_script(SAVE_DATA)
        if not solver:
            host.held.append("runtime.mjs")
        players.append(Player(context, host))
        return players[-1].open(query) if query is not None else players[-1]

    yield open_page
    for player in players:
        player.context.close()
        assert player.errors == []
        assert [url for url in player.requests if f":{host.port}/" not in url] == []
    assert host.missing == []
