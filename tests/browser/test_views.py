"""What lies behind the menu and the Share button."""

import base64
import datetime

import pytest
import segno
from browser.player import names
from checker import cases
from playwright.sync_api import expect

import knightcore as kc


def test_copy_in_a_game_and_get_its_moves(visit):
    player = visit()
    player.press("menu", "open-copy")
    player.touch([player.spot("a6")], [player.spot("d6")])
    player.tap("c6 b6")  # painted by mistake
    player.press("brush-knight")
    player.tap("c1")
    holes = [(0, 0), (0, 3)]
    assert kc.solve(kc.Board(6, 6, holes), [(5, 2)]).status == "solved"
    player.says("This can be won")
    player.press("edit-go")
    player.has(visited=34)
    tour = player.position()
    assert tour.board.holes == set(holes)
    moves = names(tour).split()
    for step in range(3):
        player.says(f"{moves[step]} → {moves[step + 1]}")
        player.press("step-on")


def test_a_tap_after_a_flick_is_not_lost(visit):
    player = visit(solver=False)
    player.press("menu", "open-copy")
    for brush in ("knight", "end", "knight"):
        player.touch(*([(40 + 45 * step, 200)] for step in range(7)))
        player.press("brush-" + brush)
        expect(player.page.locator("#brush-" + brush)).to_have_attribute("aria-pressed", "true")


def test_make_a_board_and_share_it_as_a_challenge(visit):
    player = visit()
    player.tap("a1")
    player.press("menu", "open-design")
    player.page.select_option("#edit-rows", "5")
    player.tap("b3 c2")
    player.says("cannot be won")
    player.tap("b3 c2 a1 b1")
    player.press("brush-knight")
    player.tap("a5")
    player.press("brush-end")
    player.tap("f5")
    player.says("can be won")
    player.press("edit-share")
    link = player.page.input_value("#share-link")
    assert kc.read(link) == kc.Position(kc.Board(5, 6, [(4, 0), (4, 1)]), [(0, 0)], end=(0, 5))
    player.page.keyboard.press("Escape")
    player.press("leave")
    player.says("On a1, 35 to go")
    player.open(link)
    player.says("flag at f5")
    expect(player.page.locator("#undo")).to_be_disabled()


def test_the_daily_puzzle_keeps_a_streak_and_shares_no_solution(visit):
    player = visit(None, timezone_id="Asia/Shanghai", reduced_motion="reduce")
    for streak, day in enumerate((datetime.date(2027, 2, 28), datetime.date(2027, 3, 1)), 1):
        player.page.clock.set_system_time(f"{day}T00:30:00+08:00")
        player.open().press("menu", "open-puzzles", "puzzle-daily")
        player.says("exactly one way")
        puzzle = kc.puzzle("medium", int(f"{day:%Y%m%d}"))
        player.press("hint")
        player.says("Jump to")
        player.tap(names(kc.solve(puzzle.board, puzzle.route).tour).split(" ", 1)[1])
        player.says("hints 1")
        assert player.position() == puzzle
        player.says(f"I solved the knight's puzzle of {day}", "share-text")
        player.press("menu", "open-puzzles")
        player.says(f"Streak {streak}", "record-daily")
    player.press("puzzle-easy")
    player.says("Easy", "size")
    player.press("solve")
    player.says("A complete tour")
    player.press("menu", "open-puzzles")
    player.says("real decisions", "record-easy")  # a solved-for puzzle sets no record


def test_watch_page_through_and_race_the_methods(visit):
    player = visit("?board=5x5&route=a5")
    player.press("menu", "open-lab")
    for step in (1, 2, 3):
        player.press("lab-step")
        expect(player.page.locator("#lab-attempts")).to_have_text(str(step))
    player.page.select_option("#lab-method", "table")
    player.says("odometer")
    player.page.select_option("#lab-speed", "full")
    player.press("lab-run")
    for number, tour in zip(range(1, 5), kc.tours(kc.Board(5, 5), [(0, 0)]), strict=False):
        player.says(f"Tour {number}")
        player.says(tour.digits, "lab-digits")
        player.press("lab-next")
    player.press("lab-race")
    expect(player.page.locator("#lab-chart i")).to_have_count(5)
    player.says("Run", "lab-run")
    assert player.page.locator("#lab-chart .solved").count() >= 4
    player.press("leave")
    player.says("On a5, 24 to go")


def test_a_still_board_keeps_its_numbers_during_a_race(visit):
    player = visit("?board=12x12&route=a1,b3,c5", solver=False, reduced_motion="reduce")
    player.press("menu", "open-lab")
    player.page.select_option("#lab-speed", "full")
    x, y = player.spot("a1")
    before = [player.colour_at(x + across, y) for across in range(-3, 4)]
    assert max(map(min, before)) > 100  # the white of the 1
    player.press("lab-race")
    player.says("Stop", "lab-run")
    assert [player.colour_at(x + across, y) for across in range(-3, 4)] == before


def test_imports_are_previewed_and_a_failure_leaves_the_game(visit, tmp_path):
    player = visit()
    player.tap("a1")
    player.press("menu", "open-import")

    def paste(text):
        player.page.fill("#import-text", text)
        player.press("import-go")

    paste("<b>hello</b>")
    player.says("No route found", "import-note")
    paste("x...\n....\n...x")
    player.says("Either symbol")
    player.says("0 / 10", "counter")
    player.press("preview-flip")
    player.says("0 / 2", "counter")
    player.press("leave")
    player.has(visited=1)
    paste(next(case["text"] for case in cases("texts") if case["name"] == "two steps swapped"))
    player.says("Number 10")
    player.press("preview-use")
    player.has(visited=9)
    chinese = next(case for case in cases("texts") if "Chinese" in case["name"])
    (tmp_path / "route.txt").write_bytes(chinese["text"].encode("gb18030"))
    player.press("menu", "open-import")
    player.page.set_input_files("#import-file", tmp_path / "route.txt")
    player.press("preview-use")
    player.has(visited=36, verdict="solved")


def test_files_qr_code_and_card(visit, host):
    player = visit("?board=6x6&route=a1,b3,c5&holes=f6,f5")
    position = player.position()
    player.has(solver="ready")
    player.press("share")
    for kind in ("grid", "names", "digits", "csv", "json", "svg", "png"):
        player.page.select_option("#export-kind", kind)
        with player.page.expect_download() as download:
            player.press("export")
        assert kc.read(download.value.path().read_bytes()) == position

    assert not any("segno" in name for name, _ in host.sent)
    player.press("share-qr")
    image = player.page.locator("#share-image")
    expect(image).to_be_visible()
    wanted = segno.make(player.page.input_value("#share-link"), micro=False).matrix
    drawn = image.evaluate(
        """(image, side) => {
          const ctx = new OffscreenCanvas(side, side).getContext("2d");
          ctx.imageSmoothingEnabled = false;
          ctx.drawImage(image, 0, 0, side, side);
          const pixels = ctx.getImageData(4, 4, side - 8, side - 8).data;
          return [...pixels.filter((_, at) => at % 4 == 0)].map((red) => +(red < 128));
        }""",
        len(wanted) + 8,
    )
    assert drawn == [module for row in wanted for module in row]
    player.press("share-card")
    expect(image).to_have_js_property("naturalWidth", 900)
    assert base64.b64decode(image.get_attribute("src").split(",")[1]).startswith(b"\x89PNG")


@pytest.mark.parametrize("button", ["share-copy", "share-native"])
def test_copy_and_native_sharing(visit, button):
    script = "navigator.share = (data) => navigator.clipboard.writeText(data.url)"
    permissions = ["clipboard-read", "clipboard-write"]
    player = visit("?board=5x5&route=a1", script, solver=False, permissions=permissions)
    player.press("share", button)
    player.page.wait_for_function(
        "async () => await navigator.clipboard.readText() == document.all['share-link'].value"
    )
    assert names(kc.read(player.page.evaluate("navigator.clipboard.readText()"))) == "a1"
