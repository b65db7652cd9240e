"""Numbered puzzles, lessons and patterns, with real taps."""

import datetime
import io
import re

import numpy as np
import pytest
from browser.player import LOST_GAME, names
from checker import check_tour
from PIL import Image
from playwright.sync_api import expect

import knightcore as kc

MONDAY = datetime.date(2027, 3, 8)


def test_a_first_visitor_wins_todays_puzzle_and_sends_the_result_with_no_worker(visit):
    player = visit(
        None, solver=False, permissions=["clipboard-read", "clipboard-write"], motion=True
    )
    player.page.clock.set_system_time(f"{MONDAY}T10:00:00Z")
    player.open().double_tap("#today")
    player.has(goal="daily", visited=1)
    answer = names(kc.solve(kc.daily(MONDAY, kind="numbers")).tour).split()
    given = kc.daily(MONDAY, kind="numbers").clues
    empty = [(step, name) for step, name in enumerate(answer, 1) if step not in given]
    (a, x), (b, y), (c, z) = empty[-3:]
    player.page.keyboard.type(f"{x}={a}\n")
    player.page.focus(f'[data-square="{y}"]')
    player.page.keyboard.type(str(b))
    player.press(f"keys >> text='{c}'")
    player.tap(z)
    player.reload()
    player.has(filled=len(given) + 3)
    for name, words in ((x, f"written {a}"), (answer[0], "given number 1")):
        square = player.page.locator(f'[data-square="{name}"]')
        expect(square).to_have_accessible_name(re.compile(words))
    player.press("solve", "keep-trying", "hint")
    player.says("Look")
    player.touch(*([player.spot(name)] for name in answer[:4]))
    player.has(visited=4)
    player.tap(" ".join(answer[3:]))
    player.has(won="yes", filled=25)
    player.says("1 hint · Streak 1")
    player.press("send-result")
    player.says("Copied", "share-note")
    sent = player.page.evaluate("navigator.clipboard.readText()")
    assert "#435 · Easy" in sent and "kind=numbers" in sent and "t=" not in sent
    assert kc.read(sent.split()[-1]) == kc.daily(MONDAY, kind="numbers")


def test_a_puzzle_is_pasted_and_typed(visit):
    puzzle = kc.daily(MONDAY, kind="numbers")
    player = visit()
    player.press("home", "open-import")
    steps = {square: step for step, square in puzzle.clues.items()}
    rows = [" ".join(str(steps.get((r, c), ".")) for c in range(5)) for r in range(5)]
    player.page.fill("#import-text", "\n".join(rows))
    player.press("import-go")
    player.says("exactly one answer")
    player.says("Fill in the rest", "preview-use")
    player.press("preview-use")
    player.has(visited=25)
    assert kc.read(player.link("watch")).route == kc.solve(puzzle).tour.route

    player.press("home", "open-import", "open-design", "brush-number")
    for step, name in ((1, "a1"), (4, "e5")):
        player.page.fill("#edit-number", str(step))
        player.tap(name)
    player.says("an odd number of jumps")
    player.press("edit-undo")
    player.page.fill("#edit-number", "3")
    player.tap("c5")
    player.says("several")
    player.press("edit-share")
    assert kc.read(player.shown_link()).clues == {1: (4, 0), 3: (0, 2)}


def test_a_worksheet_is_two_pages_and_a_board_is_one(visit):
    player = visit("?board=6x6&route=a1,b3")

    def pages(paper):
        return len(re.findall(rb"/Type\s*/Page\b", player.page.pdf(format=paper)))

    player.press("home", "open-puzzles", "open-worksheet")
    expect(player.page.locator("#worksheet-print")).to_be_enabled()
    expect(player.page.locator("#paper article")).to_have_count(12)
    assert pages("A4") == pages("Letter") == 2
    player.reload()
    expect(player.page.locator("#paper article")).to_have_count(12)
    player.page.go_back()
    player.is_in("puzzles")
    player.page.go_back()
    expect(player.page.locator("#puzzles-sheet")).to_be_hidden()
    assert pages("A4") == 1
    player.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    player.page.emulate_media(media="print")
    expect(player.page.locator("#paper svg")).to_be_visible()
    expect(player.page.locator("#hint")).to_be_hidden()


def test_a_symmetric_tour_another_and_the_line(visit):
    player = visit()
    player.press("home", "open-size")
    player.page.select_option("#size-pattern", "quarter")
    player.press("size-go", "solve")
    player.has(visited=36)
    expect(player.page.locator("#line path")).to_be_visible()
    player.tap("c3")
    expect(player.page.locator("#line")).to_be_hidden()
    drawings = set()
    for _ in range(4):
        tour = kc.read(player.link("watch"))
        check_tour([r * 6 + c for r, c in tour.route], 6, 6, closed=True)
        assert kc.describe(tour).symmetry == "quarter"
        drawings.add(tuple(tour.route))
        player.press("another")
        player.has(solver="ready", visited=36)
    assert len(drawings) == 4


def test_a_lost_game_offers_the_best_that_is_left(visit):
    player = visit("?board=4x4")
    player.press("longest")
    player.has(visited=15)
    player.says("15")


def test_the_page_reads_a_picture_as_the_library_does(visit):
    other = visit("?board=8x8&route=a1,b3,c5,d7,f8,h7", solver=False, device_scale_factor=3)
    other.sees("a1", lambda colour: max(colour) < 60, -12, 12)
    picture = other.page.screenshot(type="jpeg", quality=60)
    other.host.held.clear()
    seen = kc.scan(np.asarray(Image.open(io.BytesIO(picture))))
    assert seen.route == [(7, 0), (5, 1), (3, 2), (1, 3), (0, 5), (1, 7)]
    player = visit()
    player.press("home", "open-import")
    file = {"name": "s.jpg", "mimeType": "image/jpeg", "buffer": picture}
    player.page.set_input_files("#import-file", file)
    player.says("6 / 64", "counter")
    player.press("edit-go")
    player.has(visited=64)
    assert kc.read(player.link("watch")).route[:6] == tuple(seen.route)


_COVERED = """() => {
  const boxes = [...document.querySelectorAll(
    "#lead, #detail, #keys, #talk button:not(#keys *), progress, #tools")]
    .filter((e) => e.offsetParent && e.getClientRects().length && e.offsetHeight)
    .map((e) => [e.id, e.getBoundingClientRect()]);
  const status = document.getElementById("status"), found = [];
  if (status.scrollHeight > status.clientHeight + 1) found.push("cut short");
  for (const [id, a] of boxes) {
    if (a.left < 0 || a.right > innerWidth || a.bottom > innerHeight + 1) found.push(id);
    for (const [other, b] of boxes)
      if (id < other && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1) found.push(`${id} ${other}`);
  }
  return found;
}"""


@pytest.mark.parametrize("language", ["en", "zh"])
def test_text_is_never_covered(visit, language):
    player = visit(solver=False, locale=language)

    def look(moment):
        for width, height in ((320, 568), (390, 664), (360, 640)):
            player.page.set_viewport_size({"width": width, "height": height})
            player.laid_out()
            assert player.page.evaluate(_COVERED) == [], (moment, width)

    look("first visit")
    for _ in range(2):  # the second loss has the most offers
        player.tap(LOST_GAME)
        expect(player.page.locator("#why")).to_be_visible()
        look("loss")
        player.press("why")
        look("why")
        player.press("restart")
    for level in (5, 21, 46, 51, 52, 54):
        player.open(f"?level={level}")
        look(level)
    player.open("?board=17x17&route=a1").press("hint")
    expect(player.page.locator("#loading")).to_be_visible()
    look("loading")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_header_shows_a_puzzles_whole_name(visit, language):
    player = visit(None, solver=False, locale=language)
    for query in ("?daily=2025-12-29&kind=numbers", "?level=48"):
        player.open(query)
        position = player.position()
        tour = names(kc.solve(position).tour).split()
        player.tap(" ".join(tour[len(position.route) : 12]))  # the count is now at its widest
        player.says(re.compile(r"^\d\d / "), "counter")
        for width, height in ((320, 568), (360, 640), (640, 360), (844, 390), (1280, 800)):
            player.page.set_viewport_size({"width": width, "height": height})
            player.laid_out()
            name = player.page.locator("#home-name")
            assert name.evaluate("e => e.scrollWidth <= e.clientWidth"), (query, width)


def test_paper_crosses_out_an_enclosed_hole_and_a_worksheet_comes_as_pictures(visit):
    player = visit("?board=5x5&holes=c3")
    player.press("home", "open-puzzles")
    player.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(player.page.locator("#paper .hole")).to_have_attribute("d", re.compile("^M2 2h.*l1 1"))
    player.press("open-worksheet", "worksheet-picture")
    expect(player.page.locator("#worksheet-pictures img")).to_have_count(2)
