"""How the site arrives: late, damaged, offline, anew, or in a browser that cannot run it."""

import re

import assemble
import pytest
from browser.engines import until
from files import write_files
from hosting import ROOT
from playwright.sync_api import expect

import knightcore as kc


@pytest.mark.parametrize("part", ["pyodide.asm.wasm", "library.bin", "asm.mjs"])
def test_a_cut_download_offers_a_retry(visit, host, part):
    host.cut.append(part)
    player = visit("?board=17x17&route=a1")
    player.press("solve")
    player.has(solver="failed")
    player.says("failed to load", "news")
    host.cut.clear()
    if part == "asm.mjs":
        player.press("retry")
        player.has(visited=289, solver="ready")
    player.page.close()
    player.errors.clear()  # the browser reports the broken connection


PORTAL = b"<!doctype html><title>Log in to the Wi-Fi</title>"

_FETCH_ALL = """([names, patience]) => Promise.all(names.map((name) =>
  fetchSiteFile(name, { patience }).then((bytes) => bytes.length, () => null)))"""


@pytest.mark.parametrize("fault", ["cut", "portal", "hung"])
def test_every_file_is_refused_when_bad_and_mended_when_good(visit, host, site, fault):
    """A cache keeps each bad copy for a year, unless the page gets past it."""
    host.caches_for_ever = True
    player, names = visit(None), [name for name in site if "/" in name]
    if fault == "hung":
        host.held.append("/")
    else:
        host.files |= {name: site[name][:-1] if fault == "cut" else PORTAL for name in names}
    player.page.goto(host.url, wait_until="commit")
    player.page.wait_for_function("window.fetchSiteFile !== undefined")
    patience = 200 if fault == "hung" else 30_000
    assert player.page.evaluate(_FETCH_ALL, [names, patience]) == [None] * len(names)
    host.files = site
    host.held.clear()
    assert player.page.evaluate(_FETCH_ALL, [names, 30_000]) == [len(site[n]) for n in names]
    player.page.close()
    player.errors.clear()


def spoil(host, parts, content=PORTAL):
    host.caches_for_ever = True
    names = [name for name in host.files if name.endswith(tuple(parts))]
    assert len(names) == len(parts)
    host.files = host.files | dict.fromkeys(names, content)


@pytest.mark.parametrize(
    "part", ["core.js", "start.mjs", "micropython.mjs", "micropython.wasm", "page.bin"]
)
def test_retry_mends_a_bad_copy_of_a_file_that_the_start_needs(visit, host, site, part):
    spoil(host, [part])
    player = visit(None)
    player.page.goto(host.url)
    expect(player.page.locator("#boot-retry")).to_be_visible()
    host.files = site
    player.press("boot-retry")
    player.has(visited=0)
    player.errors.clear()


def test_retry_mends_bad_copies_of_the_solvers_files(visit, host, site):
    """Each Retry gets past one more stage of the solver's start."""
    stages = [["worker.py", "runtime.mjs"], ["pyodide.asm.mjs", "solver.zip", "library.bin"]]
    spoil(host, stages[0] + stages[1])
    player = visit("?board=17x17&route=a1", service_workers="allow")
    player.press("solve")
    player.has(solver="failed")
    host.files = site
    spoil(host, stages[1])
    with player.context.expect_event("response", lambda r: r.url.endswith("pyodide.asm.mjs")):
        player.press("retry")
    player.has(solver="failed")
    host.files = site
    player.press("retry")
    player.has(visited=289)
    player.errors.clear()


@pytest.mark.parametrize("part", ["solver.zip", "micropython.wasm"])
def test_a_hung_file_offers_a_retry_within_seconds(visit, host, part):
    host.held.append(part)
    player = visit(None)
    player.page.goto(host.url + "?board=17x17&route=a1", wait_until="commit")
    if part == "solver.zip":
        player.press("solve")
    expect(player.page.get_by_role("button", name="Retry")).to_be_visible()


def test_a_library_that_does_not_come_is_told_and_can_be_asked_for_again(visit, host, site):
    spoil(host, ["segno.zip"])
    player = visit("?board=5x5&route=a1")
    player.press("share", "more", "share-qr")
    player.says("download failed", "share-sheet")
    host.files = site
    player.press("share-qr")
    expect(player.page.locator("#share-image")).to_be_visible()


def test_with_no_service_worker_retry_reloads_into_a_new_release(visit, host, site):
    player = visit(
        "?board=17x17&route=a1", "addEventListener('newrelease', () => window.isOld = true)"
    )
    old, new = next(name for name in site if name.startswith("app-"))[:16], "app-" + "0" * 12
    index = re.sub(
        r"<meta http-equiv.*", "", site["index.html"].decode()
    )  # its hashes would differ
    host.files = {name.replace(old, new): data for name, data in site.items()}
    host.files["index.html"] = index.replace(old, new).encode()
    player.press("solve")
    player.page.wait_for_function("window.isOld")
    with player.page.expect_navigation():
        player.press("retry")
    player.has(visited=1)
    assert player.page.get_attribute("#app", "data-app") == new + "/"
    player.errors.clear()
    host.missing.clear()


def test_pyscript_does_not_compile_its_own_package(visit):
    """start.mjs skips that by replacing `runAsync`, which PyScript does not document."""
    player = visit(None, solver=False)
    player.context.route(
        "**/start.mjs",
        lambda route: route.fulfill(
            response=(response := route.fetch()),
            body=response.text()
            + "hooks.main.onReady.add((runtime) => { window.runtime = runtime });",
        ),
    )
    player.open()
    names = "import sys, js; js.window.names = ' '.join(sys.modules)"
    player.page.evaluate("(code) => runtime.interpreter.runPython(code)", names)
    loaded = player.page.evaluate("names").split()
    assert "web.page.main" in loaded and "pyscript" not in loaded


def test_a_sheet_whose_code_hangs_says_so_and_then_opens(visit, host):
    host.held.append("more.bin")
    player = visit(solver=False)
    player.press("share")
    player.says("Loading", "news")
    host.held.remove("more.bin")
    player.is_in("share")


def test_a_linked_level_that_hangs_offers_a_retry_and_then_opens(visit, host):
    host.held.append("levels.json")
    player = visit("?level=7", solver=False)
    expect(player.page.locator("#retry")).to_be_visible()
    host.held.remove("levels.json")
    player.has(goal="level")


def test_retry_is_offered_again_at_once_and_made_when_the_network_returns(visit, host):
    player = visit("?board=17x17&route=a1", solver=False)
    player.press("solve")
    expect(player.page.locator("#retry")).to_be_visible(timeout=10_000)  # the download has stalled
    player.context.set_offline(True)
    player.press("retry")
    player.has(solver="failed")
    expect(player.page.locator("#retry")).to_be_visible()
    host.held.clear()
    player.context.set_offline(False)
    player.has(solver="loading")
    player.has(visited=289)
    player.errors.clear()


def test_with_save_data_the_solver_is_fetched_only_when_needed(visit, host):
    player = visit("?board=8x8&route=a1", service_workers="allow")
    player.press("solve")
    player.has(visited=64)
    player.page.wait_for_function("navigator.serviceWorker.controller !== null")
    assert not [name for name, _ in host.sent if name.startswith("solver-")]
    player.open("?board=17x17&route=a1").press("solve")
    player.has(visited=289)


@pytest.mark.parametrize("lacks", ["WebAssembly", "HTMLDialogElement", "Array.prototype.at"])
def test_an_old_browser_is_told_so(visit, host, lacks):
    player = visit(None, "delete window." + lacks)
    player.page.goto(host.url)
    player.says("too old", "boot-note")


def test_a_notice_is_in_the_players_language(visit, host):
    player = visit(None, "delete window.WebAssembly", locale="zh-CN")
    player.page.goto(host.url)
    player.says("版本过旧", "boot-note")


AFTER_CHROME_92 = """
    CanvasRenderingContext2D.prototype.roundRect Path2D.prototype.roundRect structuredClone
    reportError Object.hasOwn Object.groupBy Promise.withResolvers Array.fromAsync
    Array.prototype.findLast Array.prototype.findLastIndex Array.prototype.toSorted
    Array.prototype.toReversed Array.prototype.with ArrayBuffer.prototype.transfer
    AbortSignal.timeout AbortSignal.any URL.canParse
"""


def test_the_board_works_without_what_chrome_gained_after_92(visit):
    script = "".join(f"delete window.{name};" for name in AFTER_CHROME_92.split())
    player = visit("?board=5x5", script, solver=False)
    player.tap("a1 b3")
    player.sees("a1", lambda colour: max(colour) < 40, -18, 18)
    player.sees("c3", lambda colour: min(colour) > 100, -18, 18)
    player.press("solve")
    player.has(visited=25)


def test_a_page_that_cannot_load_says_so(visit, host):
    host.cut.append("micropython.wasm")
    player = visit(None)
    player.page.goto(host.url)
    player.says("could not be loaded", "boot-note")
    player.page.close()
    player.errors.clear()


def test_a_failure_that_is_not_the_networks_does_not_blame_it(visit, host):
    player = visit(
        None, "WebAssembly.instantiate = WebAssembly.instantiateStreaming = () => Promise.reject(1)"
    )
    player.page.goto(host.url)
    player.says("could not start in this browser", "boot-note")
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
    player = visit(host.url.replace("127.0.0.1", "home.test"), solver=True, service_workers="allow")
    assert player.page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False] * 2
    player.tap("a1")
    player.press("solve")
    player.has(visited=36)
    player.press("share", "share-copy")
    player.says("Copied", "share-note")


def wait_until_kept(player):
    kept = """async () => {
      const own = (await caches.keys()).find((key) => key.includes("://"));
      return own && (await (await caches.open(own)).keys()).some((r) => r.url.includes("segno"));
    }"""
    until(lambda: player.page.evaluate(kept))


def test_offline_after_one_visit_and_again_after_the_caches_are_cleared(visit, host):
    player = visit(solver=True, service_workers="allow")
    wait_until_kept(player)
    player.page.evaluate(
        "caches.keys().then((all) => Promise.all(all.map((key) => caches.delete(key))))"
    )
    first_visit = list(host.sent)
    player.reload()
    wait_until_kept(player)
    large = [name for name, size in first_visit if size > 20_000]
    assert [name for name in set(large) if large.count(name) > 1] == []
    manifest = player.page.evaluate("fetch('manifest.webmanifest').then((r) => r.json())")
    assert all(icon["src"] in host.files for icon in manifest["icons"])
    host.close()
    player.open("?daily=2029-05-05").has(goal="daily")
    player.open("?t=" + kc.to_link(kc.Board(17, 18), [(0, 0), (1, 2)]))
    player.press("solve")
    player.has(visited=306)
    player.press("share", "more", "share-qr")
    expect(player.page.locator("#share-image")).to_be_visible()


def test_the_service_worker_uses_the_network_when_the_caches_refuse(visit):
    player = visit(service_workers="allow")
    player.page.wait_for_function("navigator.serviceWorker.controller !== null")
    refuse = "void (caches.match = () => Promise.reject(new TypeError('Internal error')))"
    player.context.service_workers[0].evaluate(refuse)
    player.reload()
    player.tap("a1")
    player.has(visited=1)


def test_a_new_release_replaces_the_old_one_whole(visit, host, monkeypatch):
    player = visit(solver=True, service_workers="allow")
    player.tap("a1 b3")
    wait_until_kept(player)
    content = assemble.content_files()
    content["locales/en.json"] = content["locales/en.json"].replace(b'"Hint"', b'"Clue"')
    monkeypatch.setattr(assemble, "content_files", lambda **_: content)
    update = """async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing || registration.waiting || registration.active;
      while (["installing", "activating"].includes(worker.state))
        await new Promise((done) => worker.onstatechange = done);
      return worker.state;
    }"""
    host.files, host.sent[:] = assemble.site_files(), []
    host.cut.append("solver.zip")
    assert player.page.evaluate(update) == "redundant"
    assert len([key for key in player.page.evaluate("caches.keys()") if "://" in key]) == 1
    player.reload()
    player.says("Hint", "hint")  # half a release is no release
    player.has(solver="ready")
    host.cut.clear()
    session = player.context.new_cdp_session(player.page)
    session.send("ServiceWorker.enable")

    def has_taken_over():
        state = player.page.evaluate(update)  # the reload's own try may go on
        if state == "installed":  # Chromium may wait five minutes before it stops the old worker
            session.send("ServiceWorker.stopAllWorkers")
        return state == "activated"

    until(has_taken_over)
    player.reload()
    player.says("Clue", "hint")
    player.press("hint")
    player.has(visited=2, verdict="solved")
    assert not [name for name, _ in host.sent if name.startswith(("solver-", "page-"))]


@pytest.mark.parametrize(
    "query",
    ["?level=7", "?daily=2026-02-01", "?daily=2026-02-02", "?daily=2027-03-13&kind=numbers"],
)
def test_a_linked_game_is_fetched_once_and_before_python_starts(visit, host, query):
    def games():
        return [name for name, _ in host.sent if "days/" in name or "levels" in name]

    host.held.append("micropython.wasm")
    player = visit(None, solver=False)
    with player.page.expect_response(re.compile("days/|levels")):
        player.page.goto(host.url + query, wait_until="commit")
    host.held.remove("micropython.wasm")
    player.has(goal=query[1:6])
    assert len(games()) == 1
