"""Things go wrong, and the game is still there."""

import io
import random

import pytest
from browser.engines import until
from browser.player import Player
from hosting import launch_chromium
from PIL import Image
from playwright.sync_api import expect

SOFTWARE_GPU = ("--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--ignore-gpu-blocklist")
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


def test_the_board_is_drawn_again_after_the_gpu_is_lost(playwright, host):
    browser = launch_chromium(playwright, *SOFTWARE_GPU, gpu=True)
    player = Player(browser.new_context(viewport={"width": 600, "height": 800}), host)
    host.held.append("runtime.mjs")
    player.open("?board=5x5&route=a1,b3")
    x, y = player.spot("a1")
    area = {"x": x - 40, "y": y + 30, "width": 4, "height": 4}

    def is_black():
        return (
            max(Image.open(io.BytesIO(player.page.screenshot(clip=area))).getpixel((1, 1))[:3]) < 40
        )

    until(is_black)
    player.page.evaluate("board.oncontextrestored = () => window.restored = true; 0")
    browser.new_browser_cdp_session().send("Browser.crashGpuProcess")
    player.page.wait_for_function("window.restored", polling=100)
    until(is_black)
    player.page.evaluate("board.width += 0; document.dispatchEvent(new Event('visibilitychange'))")
    until(is_black)
    browser.close()


def test_the_worker_dies_mid_search(visit):
    player = visit("?board=12x12&route=a1,b3")
    player.press("home", "open-lab")
    player.page.select_option("#lab-method", "random")
    player.page.select_option("#lab-speed", "full")
    player.press("lab-run")
    expect(player.page.locator("#lab-attempts")).not_to_have_text("0")
    player.page.workers[0].evaluate("setTimeout(close)")
    player.has(solver="failed", visited=2)
    player.press("leave", "hint", "hint")
    player.says("Jump to")
    player.press("retry")
    player.has(solver="ready")


@pytest.mark.parametrize("script", [BLOCKED, FULL, CORRUPT], ids=["blocked", "full", "corrupt"])
def test_it_plays_whatever_the_storage_does(visit, script):
    player = visit(script=script, solver=script is BLOCKED)
    player.tap("a1 b3")
    player.says("Tap a marked")
    if script is not CORRUPT:
        player.says("not being saved", "news")
    player.press("home", "open-settings", "option-guard")
    player.close_sheets()
    player.press("solve")
    player.has(visited=36, solver="ready" if script is BLOCKED else "loading")


def test_two_tabs_lose_no_moves(visit, host):
    first = visit(solver=False)
    first.tap("a1")
    second = Player(first.context, host).open()
    second.tap("b3 c5")
    second.has(visited=3)
    second.page.close()
    first.reload()
    first.says("On c5")
    assert second.errors == []


def test_the_phone_turns_mid_animation(visit):
    player = visit("?board=3x4&route=a1", solver=False, device_scale_factor=2, motion=True)
    player.press("solve")
    player.has(visited=12)
    player.page.set_viewport_size({"width": 640, "height": 360})
    player.says("A complete tour")
    player.press("undo")
    player.tap("b3")
    player.has(visited=2)
    player.page.wait_for_function("board.height / board.clientHeight == 2")


def test_a_storm_of_random_taps(visit):
    player = visit(script=SPY, solver=True, motion=True)
    player.has(solver="ready")
    page, rng = player.page, random.Random(7)
    session = player.context.new_cdp_session(page)
    page.on("filechooser", lambda _: None)
    # These leave the page, or hand over to the browser's own pop-ups.
    page.evaluate("for (const e of document.querySelectorAll('a, select')) e.inert = true")

    def storm(taps):
        for _ in range(15):
            page.touchscreen.tap(rng.uniform(1, 359), rng.uniform(1, 639))
        assert page.evaluate(STORM, [rng.random() for _ in range(3 * taps)]) > 15

    def memory():
        for _ in range(4):
            page.keyboard.press("Escape")
        player.press("home")
        player.press("presets >> text=6×6")
        for _ in range(3):  # each side's collector frees objects that the other side held
            page.evaluate("new Promise(requestIdleCallback)")
            session.send("HeapProfiler.collectGarbage")
        heap = session.send("Runtime.getHeapUsage")["usedSize"]
        return heap, page.evaluate("wasmMemory.buffer.byteLength")

    storm(300)
    heap, python = memory()
    storm(400)
    heap_after, python_after = memory()
    assert python_after == python
    assert heap_after < heap + 2_000_000
    player.tap("a1")
    player.press("solve")
    player.has(visited=36)
