import re

from browser.engines import until
from browser.player import LOST_GAME, TOUR_3X4, names
from checker import check_tour
from playwright.sync_api import expect

import knightcore as kc


def test_a_whole_game_before_the_solver_has_loaded(visit):
    player = visit("?board=3x4", solver=False, device_scale_factor=2.625, motion=True)
    player.has(visited=0, solver="loading", verdict="none")
    player.sees("a3", lambda colour: min(colour) > 100, -25, 25)
    player.tap("a3 b3")
    player.says("b3 is out of reach")
    player.tap("c2")
    player.sees("a3", lambda colour: max(colour) < 40, -25, 25)
    player.tap("a3")
    player.says("a3 is black already")
    assert player.page.evaluate("board.width") == 360 * 2.625
    player.press("undo", "undo")
    player.has(visited=0)
    player.press("redo")
    player.tap(TOUR_3X4[3:])
    player.has(visited=12, verdict="solved")
    player.says("You did it")
    assert not player.page.locator("dialog[open]").count()
    player.press("restart")
    player.has(visited=0, verdict="none")
    player.press("undo")
    player.has(visited=12)


def test_hint_solve_and_rescue_with_no_worker(visit):
    player = visit(solver=False, motion=True)
    player.tap(LOST_GAME)
    player.says("Move 10, c1, lost it")
    player.press("why", "why-on")
    player.says("Step 2 of")
    player.press("rescue")
    player.says("Winning moves: f2")
    player.open("?board=12x12&route=f6")
    player.press("hint")
    player.has(verdict="solved")
    player.press("hint")
    player.says("Jump to", "lead")
    player.tap(player.page.inner_text("#lead").split()[-1])
    player.press("solve")
    player.has(visited=144, solver="loading")


def test_on_a_large_board_a_hint_waits_and_a_stale_one_is_dropped(visit, host):
    player = visit("?board=17x17&route=a1", solver=False)
    player.press("hint")
    player.says("Loading the solver", "news")
    expect(player.page.locator("#loading")).to_be_visible()
    player.page.keyboard.type("b3\n")
    expect(player.page.locator("#loading")).to_be_hidden()
    player.press("solve", "stop", "hint", "hint")
    host.held.clear()
    player.has(verdict="solved", solver="ready", visited=2)
    player.says("Jump to")


def test_solve_can_be_stopped_stepped_scrubbed_shared_and_undone(visit):
    player = visit(motion=True)
    player.tap("a1 b3 c5")
    player.press("solve")
    player.has(visited=36, verdict="solved")
    player.press("stop")
    player.page.locator("#scrub").fill("10")
    player.press("step-on", "step-on", "step-back")
    player.says("11 / 36", "counter")
    link = player.link("watch")
    tour = kc.read(link)
    check_tour([r * 6 + c for r, c in tour.route], 6, 6, route=[(5, 0), (3, 1), (1, 2)])
    moves = names(tour).split()
    player.says(f"{moves[10]} → {moves[11]}")
    player.tap(moves[11])
    player.reload()
    player.says(f"{moves[11]} → {moves[12]}")
    assert names(player.position()).split() == moves[:12]
    player.press("undo", "undo")
    player.has(visited=3, verdict="none")

    friend = visit(link + "&from=singlemessage&isappinstalled=0", solver=False, motion=True)
    friend.has(visited=36, verdict="solved")
    friend.press("stop")
    friend.page.locator("#scrub").fill("36")
    friend.says("A complete tour")
    for step in (1, 17, 35):
        square = friend.page.locator(f'[data-square="{moves[step - 1]}"]')
        expect(square).to_have_attribute("aria-label", f"{moves[step - 1]}, step {step}")


def test_the_coach_on_the_three_games_that_beat_other_apps(visit):
    player = visit()
    player.tap(LOST_GAME)
    player.has(visited=24, verdict="impossible")
    player.says("Move 10, c1, lost it")
    player.press("rescue")
    player.has(visited=9)
    player.says("Winning moves: f2")
    player.press("undo")
    player.has(visited=24)

    player.open("?board=5x5")
    expect(player.page.locator('[data-square="b5"]')).to_have_accessible_name("b5, cannot win")
    player.tap("b5")
    player.press("hint")
    player.has(verdict="impossible")
    player.says("Move 1, b5, lost it")

    player.open("?board=7x7&route=b7,c5")
    player.press("solve")
    player.has(verdict="impossible", visited=2)


def test_a_reason_is_drawn_and_the_guard_is_off_until_asked(visit):
    player = visit("?board=6x6&route=b3,d4,c2,e3", solver=True)
    player.has(solver="ready", verdict="none")
    before = player.sees("a1", lambda colour: min(colour) > 100, 12)
    player.press("home", "open-settings", "option-guard")
    player.has(verdict="impossible")
    player.says("Move 3, c2, lost it. After c2, a1 can be entered only")
    player.close_sheets()
    player.press("why")
    player.sees("a1", lambda colour: colour[1] < before[1] - 25, 12)


def test_labels_for_onward_moves_and_ways_to_win(visit):
    player = visit("?board=6x6&route=a6")
    square = player.page.locator('[data-square="c5"]')
    player.press("home", "open-settings", "option-onward")
    expect(square).to_have_attribute("aria-label", "c5, legal move, 5")
    player.press("option-ways")
    player.close_sheets()
    expect(square).to_have_attribute("aria-label", "c5, legal move, 262243")
    player.open("?board=10x10&route=a1")
    square = player.page.locator('[data-square="b3"]')
    expect(square).to_have_attribute("aria-label", "b3, legal move, ✓")


def test_the_size_picker(visit):
    player = visit(motion=True)
    player.tap("a1")
    player.press("home", "open-size")
    for rows, words in (
        ("", "number of rows"),
        ("x", "whole numbers"),
        ("999999999", "1,000,000"),
        ("2", "No tour"),
    ):
        player.page.fill("#size-rows", rows)
        player.says(words, "size-note")
    player.press("size-go")
    player.has(visited=0, verdict="impossible")
    player.says("No tour exists on 2x6")
    player.press("home", "open-size")
    player.page.fill("#size-rows", "5")
    player.press("size-closed", "size-go")
    assert player.position() == kc.Position(kc.Board(5, 6), closed=True)
    player.press("home")
    player.double_tap("#presets >> text=5×5")
    assert player.position() == kc.Position(kc.Board(5, 5))
    player.press("go-on")
    player.says("On a1")


def test_a_link_never_destroys_the_saved_game(visit):
    player = visit(solver=False)
    player.tap("a1 b3")
    player.reload()
    player.has(visited=2)
    player.open("?board=5x5&route=c3")
    player.tap("a2 c1")
    player.reload()
    player.says("On c1, 22 to go")
    player.open("")
    player.says("On b3, 34 to go")
    player.open("?board=8")
    player.press("home", "open-shelf")
    expect(player.page.locator("#shelf-list button svg")).to_have_count(2)
    player.press("shelf-list >> text=6×6")
    player.reload()
    player.says("On b3, 34 to go")


def test_bad_links_say_why_over_a_working_board(visit):
    player = visit(solver=False)
    player.tap("a1")
    code = kc.to_link(kc.Board(8, 8), kc.solve(kc.Board(8, 8)).tour)
    for query, words in (
        ("?t=" + code[:-1], "cut off or altered"),
        ("?t=7" + code[1:], "newer version"),
        ("?t=%E9%A9%AC%ff", "cut off or altered"),
        ("?t=" + kc.to_link(kc.Board(2000, 2000)), "limit of 1,000,000"),
        ("?board=99999x99999", "limit of 1,000,000"),
        ("?board=6&route=a1,a2", "not a knight's move"),
        ("?board=<img src=x>", "'<img src=x>' is not a board size"),
    ):
        player.open(query)
        player.says(words)
        player.has(visited=1)
    player.tap("b3")
    player.has(visited=2)


def test_chinese_by_the_browser_or_by_choice(visit):
    player = visit("?board=5x5&route=b5", locale="zh-CN")
    player.says("提示", "hint")
    player.press("hint")
    player.says("与四角同色")
    player.press("home", "open-settings", "lang-en")
    player.says("corners' colour")
    player.close_sheets()
    player.reload()
    assert player.page.get_attribute("html", "lang") == "en"
    player.open("?lang=zh&t=1")
    player.says("链接不完整")
    player.press("home", "open-size", "size-go")
    player.reload()
    player.says("提示", "hint")


def test_one_screen_with_nothing_cut_off(visit):
    player = visit("?board=5x5&route=b5")
    player.press("hint")
    player.says("lost it")  # one of the longest messages
    for width, height in ((320, 568), (360, 640), (430, 860), (640, 360), (1280, 800)):
        player.page.set_viewport_size({"width": width, "height": height})
        player.laid_out()
        for name in ("board", "undo", "redo", "hint", "solve", "share", "rescue", "home"):
            box = player.page.locator("#" + name).bounding_box()
            assert min(box["width"], box["height"]) >= 44
            assert box["x"] + box["width"] <= width and box["y"] + box["height"] <= height
        for selector in ("html", "#status"):
            element = player.page.locator(selector)
            assert element.evaluate("e => e.scrollHeight <= e.clientHeight + 1"), (width, selector)


def test_a_million_squares_solved_explored_and_shared(visit):
    player = visit("?board=1000x1000")
    player.laid_out()
    player.page.touchscreen.tap(180, 200)
    player.has(visited=0)  # too fine for a finger, so that zoomed in
    player.touch([(180, 200)], [(120, 150)], [(180, 200)])
    player.has(visited=0)
    player.page.touchscreen.tap(180, 200)
    player.has(visited=1)
    player.press("solve")
    player.has(visited=1_000_000)
    player.press("fit")
    player.page.wait_for_function(
        """() => {
          const colours = [50, 110, 170, 230, 270].map((y) =>
            board.getContext("2d").getImageData(180, y, 1, 1).data);
          return new Set(colours.map(String)).size >= 4 &&
            colours.every(([r, g, b]) => r + g + b > 150);
        }"""
    )
    player.touch([(170, 200), (190, 200)], [(100, 200), (260, 200)], [(20, 200), (340, 200)])
    player.page.mouse.move(180, 200)
    player.page.mouse.wheel(0, -500)
    player.page.wait_for_function(
        """() => {
          const pixels = board.getContext('2d').getImageData(150, 150, 60, 60).data;
          return pixels.filter((value, at) => at % 4 == 2 && value < 40).length > 1000;
        }"""
    )
    link = player.link()
    assert len(link) < 8000
    tour = kc.read(link)
    check_tour([r * 1000 + c for r, c in tour.route], 1000, 1000)
    player.open(link)
    player.says("All 1,000,000 squares")


def test_the_view_follows_the_knight(visit):
    player = visit("?board=16x16&route=a1", solver=False, motion=True)

    def comes_into_view(name, right, bottom):
        player.page.evaluate("new Promise(requestAnimationFrame)")  # the squares move as it draws
        until(lambda: 20 < player.spot(name)[0] < right and 60 < player.spot(name)[1] < bottom)

    player.press("zoom-in", "zoom-in")
    for name in ("b3", "c5", "d7", "f8", "h9", "j10"):
        comes_into_view(name, 350, 390)
        player.tap(name)
    player.has(visited=7)
    player.press(*["undo"] * 6)
    player.page.set_viewport_size({"width": 320, "height": 480})
    player.page.wait_for_function("board.width == 320")
    comes_into_view("a1", 310, 230)


def test_a_route_too_long_for_a_link_is_offered_as_a_file(visit, tmp_path):
    board = kc.Board(160, 160)
    tours = (kc.solve(board, method="warnsdorff", seed=seed).tour for seed in range(50))
    tour = next(t for t in tours if t and len(kc.to_link(board, t)) > 7800)
    (tmp_path / "tour.csv").write_text(kc.export(tour, "csv"))
    player = visit()
    player.press("home", "open-import")
    player.page.set_input_files("#import-file", tmp_path / "tour.csv")
    player.press("preview-use", "share")
    player.says(re.compile("too long for a link"), "share-note")
    with player.page.expect_download() as download:
        player.press("export")
    assert kc.read(download.value.path().read_bytes()).route == tour.route


def test_a_double_tap_on_stop_stops(visit):
    player = visit("?board=8x8&route=a1", solver=False, motion=True)
    player.press("solve")
    player.has(visited=64)
    player.double_tap("#stop")
    expect(player.page.locator("#resume")).to_be_visible()


def test_a_newcomer_learns_with_no_worker(visit):
    player = visit(solver=False, motion=True)
    player.press("learn")
    for number in (1, 2):
        player.says(f"Level {number}", "home")
        player.has(goal="level")
        player.win()
        player.says("You did it")
        expect(player.page.locator("#confetti i")).not_to_have_count(0)
        player.press("onward")
        expect(player.page.locator("#confetti i")).to_have_count(0)
    player.press("home", "open-levels")
    expect(player.page.locator("#level-map .unaided")).to_have_count(2)
    player.reload()
    player.press("level-45")
    player.says("Before you choose")


def test_a_touch_on_the_board_puts_the_keyboard_away_and_moves_the_cursor(visit):
    player = visit("?board=5x5", solver=False)
    player.page.keyboard.type("c")
    expect(player.page.locator("#type-square")).to_be_focused()
    player.tap("a1")
    expect(player.page.locator("#type-square")).not_to_be_focused()
    player.tap("b3 e5")
    player.has(visited=2)
    expect(player.page.locator('[data-square="e5"]')).to_have_attribute("tabindex", "0")
