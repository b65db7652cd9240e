"""Things go wrong, and the game is still there."""

import random

import assemble
import pytest
from browser.player import Player
from files import write_files
from hosting import ROOT
from playwright.sync_api import expect

import knightcore as kc

BLOCKED = """
for (const name of ["localStorage", "sessionStorage", "indexedDB"])
  Object.defineProperty(window, name, { get() { throw new DOMException("no", "SecurityError"); } });
"""
FULL = """
Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); };
"""
CORRUPT = "Storage.prototype.getItem = () => '1:\\u0000{\"at\": [';"

# MicroPython's memory, and the JavaScript objects that it holds.
SPY = """
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (...all) => {
  const made = await instantiate(...all);
  window.wasmMemory = made.instance.exports.memory;
  return made;
};
"""

# The browser's own input waits a frame for each event, so most taps are made inside the page:
# half on any spot, half on a button or a legal square. Returns how many buttons were hit.
STORM = """async (draws) => {
  const hit = new Set();
  while (draws.length) {
    const [kind, across, down] = draws.splice(-3);
    const scope = document.querySelector("dialog[open]") ?? document;
    const buttons = [...scope.querySelectorAll("button:enabled, input[type=checkbox]")]
      .filter((e) => e.offsetParent && (!e.dataset.square || /legal/.test(e.ariaLabel)));
    const box = buttons[Math.floor(across * buttons.length)].getBoundingClientRect();
    const [clientX, clientY] = kind < 0.5
      ? [across * 359, down * 639] : [box.x + box.width / 2, box.y + box.height / 2];
    const target = document.elementFromPoint(clientX, clientY) ?? document.body;
    const init = { clientX, clientY, bubbles: true, cancelable: true, isPrimary: true, detail: 1 };
    if (target.closest(":disabled, #import-choose")) continue;
    hit.add(target.closest("button")?.id);
    for (const type of ["pointerdown", "pointerup", "click"])
      target.dispatchEvent(new PointerEvent(type, init));
    await new Promise((done) => setTimeout(done));
  }
  return hit.size;
}"""


@pytest.mark.parametrize("part", ["pyodide.asm.wasm", "library.bin", "asm.mjs"])
def test_a_cut_download_offers_a_retry(visit, host, part):
    host.cut.append(part)
    player = visit()
    player.tap("a1")
    player.press("hint")
    player.has(solver="failed")
    player.says("failed to load")
    player.tap("b3")
    player.press("solve")
    host.cut.clear()
    player.errors.clear()  # the browser reports the broken connection
    player.press("retry")
    player.has(visited=36, solver="ready")


def test_the_worker_dies_mid_search(visit):
    player = visit("?board=12x12&route=a1,b3")
    player.press("menu", "open-lab")
    player.page.select_option("#lab-method", "random")
    player.page.select_option("#lab-speed", "full")
    player.press("lab-run")
    expect(player.page.locator("#lab-attempts")).not_to_have_text("0")
    player.page.workers[0].evaluate("setTimeout(close)")
    player.has(solver="failed", visited=2)
    player.press("leave", "retry", "hint")
    player.says("Jump to")


@pytest.mark.parametrize("script", [BLOCKED, FULL, CORRUPT], ids=["blocked", "full", "corrupt"])
def test_it_plays_whatever_the_storage_does(visit, script):
    player = visit(script=script)
    player.tap("a1 b3")
    player.says("Tap a marked" if script is CORRUPT else "will not save")
    player.press("menu", "option-guard", "open-puzzles")
    player.page.keyboard.press("Escape")
    player.press("solve")
    player.has(visited=36)


def test_two_tabs_each_keep_their_game(visit, host):
    first = visit(solver=False)
    first.tap("a1")
    second = Player(first.context, host).open()
    second.tap("b3")
    first.page.wait_for_function("sessionStorage.length > 0")
    first.reload()
    first.says("On a1")
    first.tap("c2")
    second.page.wait_for_function("sessionStorage.length > 0")
    for player, words in ((second, "On b3"), (first, "On c2")):
        player.reload()
        player.says(words)
    assert second.errors == []


def test_the_phone_turns_mid_animation(visit):
    player = visit("?board=5x5&route=a1", device_scale_factor=2)
    player.press("solve")
    player.has(visited=25)
    player.page.set_viewport_size({"width": 640, "height": 360})
    player.says("A complete tour")
    player.press("undo")
    player.tap("b3")
    player.has(visited=2)
    assert player.page.evaluate("board.height / board.clientHeight") == 2


@pytest.mark.parametrize(
    ("script", "words"),
    [("delete window.WebAssembly", "too old"), ("delete window.HTMLDialogElement", "too old")],
)
def test_an_old_browser_is_told_so(visit, host, script, words):
    player = visit(None, script)
    player.page.goto(host.url)
    player.says(words, "boot-note")


def test_a_page_that_cannot_load_says_so(visit, host):
    host.cut.append("micropython.wasm")
    player = visit(None)
    player.page.goto(host.url)
    player.says("could not be loaded", "boot-note")
    player.page.close()
    player.errors.clear()


def test_opened_from_disk(visit, site, tmp_path):
    write_files(tmp_path, site)
    player = visit(None)
    for folder in (ROOT, tmp_path):
        player.page.goto((folder / "index.html").as_uri())
        player.says("make.py serve", "boot-note")
    player.page.close()
    player.errors.clear()


def test_the_policy_allows_no_other_host(visit, host):
    player = visit(solver=False)
    other = host.url.replace("127.0.0.1", "home.test")  # the same server, under another name
    blocked = player.page.evaluate(
        """(url) => new Promise((done) => {
          addEventListener("securitypolicyviolation", (event) => done(event.effectiveDirective));
          fetch(url, { mode: "no-cors" }).then(() => done("fetched"), () => {});
        })""",
        other,
    )
    assert blocked == "connect-src"
    player.page.close()
    player.errors.clear()


def test_plain_http_with_no_service_worker_or_clipboard(visit, host):
    player = visit(host.url.replace("127.0.0.1", "home.test"), service_workers="allow")
    assert player.page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False] * 2
    player.tap("a1")
    player.press("solve")
    player.has(visited=36)
    player.press("share", "share-copy")
    player.says("Copied", "share-note")


def test_offline_after_one_visit(visit, host):
    player = visit(service_workers="allow")
    player.page.wait_for_function("navigator.serviceWorker.controller !== null")
    large = [name for name, size in host.sent if size > 20_000]
    assert [name for name in set(large) if large.count(name) > 1] == []
    manifest = player.page.evaluate("fetch('manifest.webmanifest').then((r) => r.json())")
    assert all(icon["src"] in host.files for icon in manifest["icons"])
    host.close()
    player.open("?t=" + kc.to_link(kc.Board(7, 8), [(0, 0), (1, 2)]))
    player.press("solve")
    player.has(visited=56)
    player.press("share", "share-qr")
    expect(player.page.locator("#share-image")).to_be_visible()


def test_a_new_release_replaces_the_old_one_whole(visit, host, monkeypatch):
    player = visit(service_workers="allow")
    player.tap("a1 b3")
    player.page.wait_for_function("navigator.serviceWorker.controller !== null")
    modules = assemble.page_files()
    modules["web/locales/en.json"] = modules["web/locales/en.json"].replace(b'"Hint"', b'"Clue"')
    monkeypatch.setattr(assemble, "page_files", lambda: modules)
    update = """async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing || registration.waiting || registration.active;
      while (!["activated", "redundant"].includes(worker.state))
        await new Promise((done) => worker.onstatechange = done);
      return worker.state;
    }"""
    host.files, host.sent[:] = assemble.site_files(), []
    host.cut.append("solver.zip")
    assert player.page.evaluate(update) == "redundant"
    player.reload()
    player.says("Hint", "hint")  # half a release is no release
    host.cut.clear()
    while player.page.evaluate(update) != "activated":
        pass  # the reload's own attempt may still have been under way
    player.reload()
    player.says("Clue", "hint")
    player.press("hint")
    player.has(visited=2, verdict="solved")
    assert not [name for name, _ in host.sent if name.startswith(("solver-", "page-"))]


def test_thousands_of_random_taps(visit):
    player = visit(script=SPY)
    player.has(solver="ready")
    page, rng = player.page, random.Random(7)
    session = player.context.new_cdp_session(page)
    page.on("filechooser", lambda _: None)
    # These leave the page, or hand over to the browser's own pop-ups.
    page.evaluate("for (const e of document.querySelectorAll('a, select')) e.inert = true")

    def storm(taps):
        for _ in range(40):
            page.touchscreen.tap(rng.uniform(1, 359), rng.uniform(1, 639))
        assert page.evaluate(STORM, [rng.random() for _ in range(3 * taps)]) > 15

    def memory():
        for _ in range(2):
            page.keyboard.press("Escape")
        page.evaluate("for (const e of document.querySelectorAll('dialog')) e.close()")
        player.press("size")
        page.tap("#presets >> text=6×6")
        for _ in range(3):
            page.evaluate("new Promise((done) => setTimeout(done, 400))")
            session.send("HeapProfiler.collectGarbage")
        heap = session.send("Runtime.getHeapUsage")["usedSize"]
        return heap, page.evaluate("wasmMemory.buffer.byteLength")

    storm(700)
    heap, python = memory()
    storm(1400)
    heap_after, python_after = memory()
    assert python_after == python
    assert heap_after < heap + 2_000_000
    player.tap("a1")
    player.press("solve")
    player.has(visited=36)
