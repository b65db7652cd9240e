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
    player.says("failed to load")
    host.cut.clear()
    if part == "asm.mjs":
        player.press("retry")
        player.has(visited=289, solver="ready")
    player.page.close()
    player.errors.clear()  # the browser reports the broken connection


@pytest.mark.parametrize(("part", "spoilt"), [("library.bin", "short"), ("solver.zip", "portal")])
def test_a_spoilt_solver_file_is_not_kept(visit, host, site, part, spoilt):
    name = next(name for name in site if name.endswith(part))
    host.files = site | {name: site[name][:-999] if spoilt == "short" else b"<!doctype html>Log in"}
    player = visit("?board=17x17&route=a1", service_workers="allow")
    player.press("solve")
    player.has(solver="failed")
    host.files = site
    player.press("retry") if spoilt == "short" else (player.reload(), player.press("solve"))
    player.has(visited=289)
    player.errors.clear()


def test_a_sheet_whose_code_hangs_says_so_and_then_opens(visit, host):
    host.held.append("more.bin")
    player = visit(solver=False)
    player.press("share")
    player.says("Loading")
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
