"""Where links are opened: no service worker, share sheet, clipboard or downloads."""

import pytest
from checker import check_tour
from playwright.sync_api import expect

import knightcore as kc

WEBVIEW = (
    "Mozilla/5.0 (Linux; Android 14; Pixel 7 Build/UQ1A; wv) AppleWebKit/537.36 "
    "(KHTML, like Gecko) Version/4.0 Chrome/130.0.6723.103 Mobile Safari/537.36"
)
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Mobile/15E148"
)
AGENTS = {
    "WeChat on Android": WEBVIEW + " XWEB/1300259 MicroMessenger/8.0.54 WeChat/arm64",
    "WeChat on iOS": IPHONE + " MicroMessenger/8.0.54(0x18003625) NetType/WIFI",
}
OTHER_AGENTS = {
    "WebView": WEBVIEW,
    "QQ": WEBVIEW + " V1_AND_SQ_9.1.5 QQ/9.1.5.20120",
    "Instagram": IPHONE + " Instagram 358.0.0.33.95",
    "one that names an old Safari": IPHONE.replace("Mobile", "Version/13.0 Mobile")
    + " Safari/604.1",
}
IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X) AppleWebKit/605.1.15 Version/18.1 Safari/605.1.15"
BARE = """
for (const name of ["serviceWorker", "share", "canShare", "clipboard", "storage"])
  delete Navigator.prototype[name];
HTMLAnchorElement.prototype.click = () => {};
"""


@pytest.mark.parametrize("app", AGENTS)
def test_open_play_solve_and_share(visit, app):
    link = "?t=" + kc.to_link(kc.Board(6, 6), [(5, 0)]) + "。"
    player = visit(link, BARE, user_agent=AGENTS[app])
    player.tap("b3")
    player.press("solve")
    player.has(visited=36)
    player.press("share", "share-copy")
    player.says("Copied", "share-note")
    tour = kc.read(player.page.input_value("#share-link"))
    check_tour([r * 6 + c for r, c in tour.route], 6, 6, route=[(5, 0), (3, 1)])
    player.press("more", "export")  # this one takes Pyodide
    player.says("If no file arrives", "share-note")
    assert kc.read(player.page.input_value("#export-text")) == tour
    player.press("share-card")
    expect(player.page.locator("#share-image")).to_have_js_property("naturalWidth", 900)


@pytest.mark.parametrize("app", OTHER_AGENTS)
def test_the_page_starts_whatever_the_user_agent(visit, app):
    player = visit("?board=6x6&route=a6", BARE, solver=False, user_agent=OTHER_AGENTS[app])
    player.press("solve")
    player.has(visited=36)


def test_the_worker_can_tell_an_ipad_from_a_mac(visit):
    script = "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })"
    player = visit("", script, solver=True, user_agent=IPAD)
    player.has(solver="ready")
    assert player.page.workers[0].evaluate("navigator.maxTouchPoints") == 5
