"""The page: how soon it starts, and how quickly it answers."""

import contextlib
import io
import tempfile
import zipfile
from itertools import takewhile

import assemble
import inputs
import numpy as np
from benchmarks.timings import median, timed
from browser.player import Player
from files import read_files
from hosting import Host, launch_chromium
from photographs import Photograph, Printed
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright
from screens import Screen

import knightcore as kc

_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "device_scale_factor": 2}

_LATER = ("advice.bin", "more.bin")

# Notes when each state of <body> first appears, long tasks, and the time inside each frame.
_WATCH = """
window.seen = {}, window.tasks = [], window.work = [], window.taps = [], window.drawn = [];
new MutationObserver(() => {
  for (const state of Object.entries(document.body?.dataset ?? {}))
    seen[state.join("=")] ??= performance.now();
}).observe(document, { attributes: true, subtree: true });
new PerformanceObserver((list) => tasks.push(...list.getEntries()))
  .observe({ type: "longtask" });
let released = 0, undrawn = 0, isCleared = false;
addEventListener("pointerup", (event) => { released = undrawn = event.timeStamp; }, true);
const canvas = CanvasRenderingContext2D.prototype, clear = canvas.clearRect;
canvas.clearRect = function (...box) { isCleared = true; clear.apply(this, box); };
const request = requestAnimationFrame;
window.requestAnimationFrame = (draw) => request((time) => {
  const began = performance.now();
  isCleared = false;
  draw(time);
  work.push(performance.now() - began);
  if (released) taps.push(performance.now() - released);
  if (undrawn && isCleared) drawn.push(performance.now() - undrawn), undrawn = 0;
  released = 0;
});
"""

# The least that stock Pyodide and numpy need: no PyScript, no page and no knightcore.
_STOCK = b"""<!doctype html><body><script>
const code = `
  const wheel = fetch("${new URL("numpy.whl", location)}").then((r) => r.arrayBuffer());
  const pyodide = await (await import("${new URL("pyodide.mjs", location)}")).loadPyodide();
  pyodide.unpackArchive(await wheel, "wheel");
  pyodide.runPython("import numpy");
  postMessage(0);`;
const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
new Worker(address, { type: "module" }).onmessage = () => document.body.dataset.solver = "ready";
</script>"""


def _stock_site():
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in read_files(inputs.fetch(inputs.NUMPY), "**/*").items():
            archive.writestr(name, data)
    files = read_files(inputs.fetch(inputs.PYODIDE), "*")
    return files | {"index.html": _STOCK, "numpy.whl": wheel.getvalue()}


@contextlib.contextmanager
def phone(playwright, host, slowdown=1):
    """With a profile on disk, so that it caches as a real browser does."""
    with tempfile.TemporaryDirectory() as profile:
        context = launch_chromium(playwright, profile=profile, **_PHONE)
        context.add_init_script(_WATCH)
        player = Player(context, host)
        context.new_cdp_session(player.page).send(
            "Emulation.setCPUThrottlingRate", {"rate": slowdown}
        )
        player.page.wait_for_timeout(1500)  # the browser's own start-up
        yield player
        context.close()


def when(player, state):
    found = player.page.wait_for_function(f"() => seen['{state}']", timeout=120_000, polling=200)
    return found.json_value() / 1000


def start_up():
    ours, stock = Host(assemble.site_files(), gzip=True), Host(_stock_site(), gzip=True)
    times, sent = {}, {}
    with sync_playwright() as playwright:
        for host in [ours, stock] * 7:
            with phone(playwright, host) as player:
                for visit in ("cold", "warm"):
                    player.page.goto(host.url)
                    times.setdefault((host, visit), []).append(when(player, "solver=ready"))
                    if host is ours:
                        times.setdefault(visit, []).append(when(player, "visited=0"))
                    player.page.wait_for_timeout(1500)
                    sent.setdefault(host, host.sent[:])
    early = [size for _, size in takewhile(lambda file: not file[0].endswith(_LATER), sent[ours])]
    total, stock_total = (sum(size for _, size in sent[host]) / 1e6 for host in (ours, stock))
    print(
        f"gzipped: {sum(early) / 1e3:.0f} KB to play, "
        f"{total:.2f} MB in all; stock {stock_total:.1f} MB"
    )
    for visit in ("cold", "warm"):
        ready, baseline = median(times[ours, visit]), median(times[stock, visit])
        print(
            f"{visit}: board {median(times[visit]):.2f} s, solver {ready:.2f} s; "
            f"stock {baseline:.2f} s; ratio {ready / baseline:.2f} from the page's first byte, "
            f"{(ready - median(times[visit])) / baseline:.2f} from the solver's first request"
        )


# Presses Hint as soon as it is there, with no round trip to the test's own process.
_HINT_AT_ONCE = """
new MutationObserver((_, watcher) => {
  if (!document.body?.dataset.visited) return;
  watcher.disconnect();
  requestAnimationFrame(() => setTimeout(() => document.getElementById("hint").click()));
}).observe(document, { attributes: true, subtree: true });
"""


def _longest_task(page, before="Infinity", since="0"):
    """In milliseconds. The browser reports none under 50."""
    within = f"tasks.filter((task) => task.startTime >= {since} && task.startTime < {before})"
    return page.evaluate(f"Math.max(50, ...{within}.map((task) => task.duration))")


def _slow_visit(player):
    page = player.page
    page.add_init_script(_HINT_AT_ONCE)
    player.open()
    board, hint = when(player, "visited=0"), when(player, "verdict=solved")
    when(player, "solver=ready")
    found = {"board, s": board, "first hint, s": hint, "hint / board": hint / board}
    found["longest task before the board, ms"] = _longest_task(page, before="seen['visited=0']")
    found["longest task until the worker, ms"] = _longest_task(page, since="seen['visited=0']")
    page.wait_for_timeout(3000)
    page.evaluate("taps.length = drawn.length = tasks.length = 0")
    for name in "a6 c5 b3 a5 c4 e5 c6 b4 d3 f2 d1 b2 a4 b6 d5".split():
        player.touch([player.spot(name)], hold=90)
        page.wait_for_timeout(500)
    found["release to the jump's first frame, ms"] = median(page.evaluate("taps"))
    found["release to the redrawn canvas, ms"] = median(page.evaluate("drawn"))
    found["longest task in play, ms"] = _longest_task(page)
    player.open("?board=12x12&route=a1").press("home", "open-lab")
    page.select_option("#lab-method", "random")
    page.select_option("#lab-speed", "full")
    player.has(solver="ready")
    for button in ("lab-run", "lab-race"):
        page.evaluate("tasks.length = 0")
        player.press(button)
        page.wait_for_timeout(4000)
        found[f"longest task during {button}, ms"] = _longest_task(page)
    return found


def throttled():
    """Chromium slows only the page's own thread; the worker runs at full speed."""
    host, runs = Host(assemble.site_files(), gzip=True, bytes_per_second=9e6 / 8), []
    with sync_playwright() as playwright:
        for _ in range(5):
            with phone(playwright, host, slowdown=4) as player:
                runs.append(_slow_visit(player))
    for name in runs[0]:
        values = [run[name] for run in runs]
        print(f"{name}: {median(values):.2f} ({min(values):.2f} to {max(values):.2f})")


_TIME_THE_READING = """() => { window.reading = new Promise((done) => {
  addEventListener("change", (chosen) => new MutationObserver(() => {
    if (app.dataset.mode == "editor") done((performance.now() - chosen.timeStamp) / 1000);
  }).observe(app, { attributes: true }), { capture: true, once: true });
}); }"""


def _time_pictures(title, pictures, kind):
    host, ours, native = Host(assemble.site_files()), [], []
    with sync_playwright() as playwright, phone(playwright, host) as player:
        player.open().has(solver="ready")
        player.press("home", "open-import")
        for picture in pictures:
            file = io.BytesIO()
            native.append(timed(kc.scan, np.asarray(picture))[0])
            picture.save(file, kind)
            player.page.evaluate(_TIME_THE_READING)
            chosen = {"name": f"s.{kind}", "mimeType": f"image/{kind}", "buffer": file.getvalue()}
            player.page.set_input_files("#import-file", chosen)
            ours.append(player.page.evaluate("reading"))
            player.page.go_back()
            player.is_in("import")
    print(
        f"{title}: median {median(ours):.2f} s, first {ours[0]:.2f} s, worst {max(ours):.2f} s; "
        f"{median(ours) / median(native):.1f} times kc.scan natively"
    )


def picture():
    """From choosing a picture to its reading on the screen, decoding included."""
    screens = (Image.fromarray(Screen(seed, (1170, 2532)).pixels) for seed in range(11))
    _time_pictures("1170x2532 screenshot", screens, "png")
    photos = (Image.fromarray(Photograph(Printed(seed), seed).pixels) for seed in range(3, 10))
    large = (ImageOps.contain(each, (4032, 4032)) for each in photos)
    _time_pictures("12-megapixel photograph", large, "jpeg")


def frames():
    """The same drag over a solved board of each size, at three zooms."""
    host = Host(assemble.site_files())
    with sync_playwright() as playwright, phone(playwright, host) as player:
        page = player.page
        page.emulate_media(reduced_motion="reduce")
        for side in (125, 1000):
            player.open(f"?board={side}").press("solve")
            player.has(visited=side * side)
            told = []
            for presses in ({125: 1, 1000: 4}[side], 1, 2):
                player.press(*["zoom-in"] * presses)
                page.wait_for_timeout(500)
                page.evaluate("work.length = 0")
                player.touch(*([(300 - 6 * step, 350 - 6 * step)] for step in range(40)))
                work = page.evaluate("work")
                told.append(f"{median(work):.1f} ms (worst {max(work):.0f})")
            print(f"{side}x{side}, a frame as picture, lines, numbers: {', '.join(told)}")
