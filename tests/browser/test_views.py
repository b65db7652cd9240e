"""What lies behind the menu and the Share button."""

import base64
import datetime
import io

import numpy as np
import segno
from browser.engines import until
from browser.player import LOST_GAME, names
from checker import cases
from photographs import Photograph, Printed
from PIL import Image
from playwright.sync_api import expect
from screens import Screen

import knightcore as kc


def test_copy_in_a_game_and_get_its_moves(visit):
    player = visit(solver=False)
    player.press("home", "open-import", "open-copy")
    player.is_in("editor")
    player.touch([player.spot("a6")], [player.spot("c6")])
    player.tap("c6 b6 c5 b3")  # two were painted by mistake
    player.press("brush-knight")
    player.tap("b3")
    player.reload()
    player.says("This can be won")
    player.press("edit-go")
    player.has(visited=36, goal="copied")
    player.says("3 / 36", "counter")
    moves = names(kc.read(player.link("watch"))).split()
    for step in range(3):
        player.says(f"{moves[step]} → {moves[step + 1]}")
        player.press("redo")


def test_from_a_screenshot_to_the_way_out(visit):
    other = visit(
        "?board=6x6&route=" + ",".join(LOST_GAME.split()[:12]), solver=False, device_scale_factor=3
    )
    other.sees("a6", lambda colour: max(colour) < 60, -15, 15)
    picture = {
        "name": "s.jpg",
        "mimeType": "image/jpeg",
        "buffer": other.page.screenshot(type="jpeg"),
    }
    other.host.held.clear()
    player = visit()
    player.press("home", "open-import")
    player.is_in("import")
    for content, words in (
        (picture["buffer"][:200], "damaged"),
        (blank(9000, 6000), "50 megapixels"),
    ):
        player.page.set_input_files("#import-file", picture | {"buffer": content})
        player.says(words, "import-note")
    player.page.set_input_files("#import-file", picture | {"buffer": blank(400, 800)})
    player.says("No board found")
    player.page.go_back()
    player.is_in("import")
    player.page.set_input_files("#import-file", picture)
    player.says("12 / 36", "counter")
    player.tap("a1")
    player.says("13 / 36", "counter")
    player.press("edit-frame")
    box = player.page.locator("#frame-lines").bounding_box()
    lines = player.page.get_attribute("#frame-lines", "d")
    corner = box["x"] + box["width"], box["y"] + box["height"]
    player.touch([corner], [(corner[0] - 60, corner[1] - 60)])
    until(lambda: player.page.get_attribute("#frame-lines", "d") != lines)
    player.touch([(corner[0] - 60, corner[1] - 60)], [corner])
    player.press("frame-go")
    player.says("12 / 36", "counter")
    player.press("edit-go")
    player.has(goal="copied", verdict="impossible", visited=12)
    player.press("whole")
    player.says("move 2 of 36")


def test_a_photo_that_the_camera_stored_sideways_is_read_upright(visit):
    player, file, exif, sheet = visit(), io.BytesIO(), Image.Exif(), Printed(3)
    exif[0x0112] = 6  # its orientation: to be turned a quarter clockwise
    Image.fromarray(np.rot90(Photograph(sheet, 3).pixels)).save(file, "JPEG", exif=exif, quality=90)
    player.press("home", "open-import")
    with player.page.expect_file_chooser() as camera:
        player.press("import-camera")
    assert camera.value.element.get_attribute("capture") == "environment"
    camera.value.set_files({"name": "p.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()})
    player.is_in("editor")
    player.press("edit-go")
    assert kc.read(player.link()).clues == sheet.clues


def blank(width, height):
    file = io.BytesIO()
    Image.new("1", (width, height)).save(file, "PNG")
    return file.getvalue()


def test_a_picture_can_be_pasted_anywhere(visit):
    player, file = visit(), io.BytesIO()
    Image.fromarray(Screen(0).pixels).save(file, "JPEG")
    player.page.evaluate(
        """(bytes) => {
          const clipboardData = new DataTransfer();
          clipboardData.items.add(new File([new Uint8Array(bytes)], "p", { type: "image/jpeg" }));
          document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        list(file.getvalue()),
    )
    player.is_in("editor")
    player.says(f"{len(Screen(0).game.route)} / ", "counter")


def test_back_closes_one_level_and_forward_and_reload_keep_it(visit):
    elsewhere = "data:text/plain,elsewhere"  # a file of the host's would ask it for a favicon
    player = visit(None, solver=False, motion=True)
    player.page.goto(elsewhere)
    player.open("?board=5x5").tap("a1")
    player.press("home", "open-import", "open-design", "edit-share")
    player.reload()
    for place in ("share", "editor", "import"):
        player.is_in(place)
        player.page.go_back()
    player.is_in("play")
    player.page.go_forward()
    player.is_in("import")
    player.page.keyboard.press("Escape")
    player.press("home", "open-lab", "leave")
    player.says("On a1")
    player.page.wait_for_function("history.state.includes('[]')")
    player.page.go_back()
    until(lambda: player.page.evaluate("location.href") == elsewhere)


def test_a_tap_after_a_flick_is_not_lost(visit):
    player = visit(solver=False, motion=True)
    player.press("home", "open-import", "open-copy")
    player.is_in("editor")
    for brush in ("knight", "start", "knight"):
        player.touch(*([(40 + 45 * step, 200)] for step in range(7)))
        player.press("brush-" + brush)
        expect(player.page.locator("#brush-" + brush)).to_have_attribute("aria-pressed", "true")


def test_make_a_board_and_share_it_as_a_challenge(visit):
    player = visit()
    player.tap("a1")
    player.press("home", "open-import", "open-design")
    player.page.select_option("#edit-rows", "5")
    player.tap("b3 c2")
    player.says("cannot be won")
    player.press("edit-share")
    expect(player.page.locator("#share-warning")).to_be_visible()
    player.page.keyboard.press("Escape")
    player.tap("b3 c2 a1 b1")
    player.press("brush-knight")
    player.tap("a5")
    player.press("brush-end")
    player.tap("f5")
    player.says("can be won")
    player.press("edit-share")
    link = player.shown_link()
    assert kc.read(link) == kc.Position(kc.Board(5, 6, [(4, 0), (4, 1)]), [(0, 0)], end=(0, 5))
    player.page.keyboard.press("Escape")
    player.press("leave")
    player.page.keyboard.press("Escape")
    player.says("On a1, 35 to go")
    player.open(link)
    player.says("flag at f5")
    expect(player.page.locator("#undo")).to_be_disabled()


def test_the_daily_keeps_a_streak_and_is_sent_on_with_no_worker(visit):
    player = visit(None, solver=False, timezone_id="Asia/Shanghai")
    for streak, day in enumerate((datetime.date(2027, 2, 28), datetime.date(2027, 3, 1)), 1):
        player.page.clock.set_system_time(f"{day}T00:30:00+08:00")
        player.open().press("home", "open-daily", "daily-shape", "daily-play")
        player.has(goal="daily")
        player.press("hint")
        player.has(verdict="solved")
        player.win()
        player.says(f"1 hint · Streak {streak}")
    link = player.link()
    assert kc.read(link) == kc.daily(day)
    player.says("1 hint", "share-text")
    player.press("home", "open-daily", "daily-shape", "month-back")
    player.press("calendar .on_time")
    player.says("Feb 28", "home")

    friend = visit(link)
    friend.says("To beat")
    friend.says("0:0", "clock")
    friend.press("clock", "pencil")
    expect(friend.page.locator("#clock-time")).to_have_text("")
    a, b = names(kc.solve(kc.daily(day).board, kc.daily(day).route).tour).split()[-2:]
    friend.tap(f"{a} {b}")
    expect(friend.page.locator(f'[data-square="{a}"]')).to_have_accessible_name(
        f"{a}, pencilled to {b}"
    )


def test_progress_goes_to_another_browser_as_a_file(visit):
    player = visit("?level=1", solver=False)
    player.win()
    player.open("?board=5x5").tap("a1 b3")
    player.press("home", "open-settings", "open-carry")
    with player.page.expect_download() as download:
        player.press("export")
    other = visit()
    other.press("home", "open-import")
    other.page.set_input_files("#import-file", download.value.path())
    other.says("Progress added")
    other.press("home")
    other.says("1 of 54", "home-levels")
    other.press("open-latest")
    other.says("On b3")


def test_watch_page_through_and_race_the_methods(visit):
    player = visit("?board=5x5&route=a5")
    player.press("home", "open-lab")
    for step in (1, 2, 3):
        player.press("lab-step")
        expect(player.page.locator("#lab-attempts")).to_have_text(str(step))
    player.page.select_option("#lab-method", "table")
    player.says("odometer")
    player.page.select_option("#lab-speed", "full")
    player.press("lab-run")
    for number, tour in zip(range(1, 5), kc.tours(kc.Board(5, 5), [(0, 0)]), strict=False):
        player.says(f"Tour {number}" if number > 1 else "Solved")
        player.says(tour.digits, "lab-digits")
        player.press("lab-next")
    player.press("lab-race")
    expect(player.page.locator("#lab-chart i")).to_have_count(7)
    player.says("Run", "lab-run")
    assert player.page.locator("#lab-chart .solved").count() >= 6
    player.press("leave")
    player.says("On a5, 24 to go")


def test_a_still_board_keeps_its_numbers_while_a_search_waits(visit):
    player = visit("?board=12x12&route=a1,b3,c5", solver=False)
    player.press("home", "open-lab")
    player.page.select_option("#lab-speed", "full")
    player.press("lab-run")
    player.says("Stop", "lab-run")
    expect(player.page.locator("#loading")).to_be_visible()  # the board makes room for it
    player.laid_out()

    def shows_the_white_1():
        return any(min(player.sees("a1", bool, across)) > 100 for across in range(-3, 4))

    until(shows_the_white_1)


def test_imports_are_previewed_and_a_failure_leaves_the_game(visit, tmp_path):
    player = visit()
    player.tap("a1")
    player.press("home", "open-import")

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
    player.press("home", "open-import")
    player.page.set_input_files("#import-file", tmp_path / "route.txt")
    player.press("preview-use")
    player.has(visited=36, verdict="solved")


def test_files_qr_code_and_card(visit, host):
    player = visit("?board=6x6&route=a1,b3,c5&holes=f6,f5", solver=True)
    position = player.position()
    player.has(solver="ready")
    player.press("share", "more")
    for kind in ("grid", "names", "digits", "csv", "json", "svg", "png"):
        player.page.select_option("#export-kind", kind)
        with player.page.expect_download() as download:
            player.press("export")
        assert kc.read(download.value.path().read_bytes()) == position

    assert not any("segno" in name for name, _ in host.sent)
    player.press("share-qr")
    image = player.page.locator("#share-image")
    expect(player.page.locator("#share-image-save")).to_have_attribute(
        "download", "knight-6x6-qr.png"
    )
    wanted = segno.make(player.page.input_value("#share-link"), micro=False).matrix
    drawn = image.evaluate(
        """async (image, side) => {
          await image.decode();
          const ctx = new OffscreenCanvas(side, side).getContext("2d");
          ctx.imageSmoothingEnabled = false;
          ctx.drawImage(image, 0, 0, side, side);
          const pixels = ctx.getImageData(4, 4, side - 8, side - 8).data;
          return [...pixels.filter((_, at) => at % 4 == 0)].map((red) => +(red < 128));
        }""",
        len(wanted) + 8,
    )
    assert drawn == [module for row in wanted for module in row]
    pictures = [base64.b64decode(image.get_attribute("src").split(",")[1])]
    player.press("share-card")
    player.says("Press and hold", "share-note")
    expect(image).to_have_js_property("naturalWidth", 900)
    pictures.append(base64.b64decode(image.get_attribute("src").split(",")[1]))
    seen = kc.scan(np.asarray(Image.open(io.BytesIO(pictures[1]))))
    assert (seen.visited, seen.holes) == (set(position.route), position.board.holes)
    player.page.keyboard.press("Escape")
    player.press("home", "open-import")
    for picture in pictures:
        assert kc.read(picture) == position
        file = {"name": "p.png", "mimeType": "image/png", "buffer": picture}
        player.page.set_input_files("#import-file", file)
        player.says("Visited: 3 of 34")
        player.press("leave")


def test_copy_and_native_sharing(visit):
    script = """navigator.canShare = () => true;
      navigator.share = async (data) => { window.sent = [data.url, data.files?.[0].name]; };"""
    permissions = ["clipboard-read", "clipboard-write"]
    player = visit("?board=5x5&route=a1", script, permissions=permissions)
    player.press("share", "share-copy")
    player.says("Copied", "share-note")
    link = player.page.evaluate("navigator.clipboard.readText()")
    assert names(kc.read(link)) == "a1"
    player.press("share-native")
    until(lambda: player.page.evaluate("window.sent") == [link, None])
    player.press("more", "share-card")
    expect(player.page.locator("#share-image")).to_be_visible()
    expect(player.page.locator("#share-note")).to_be_in_viewport(ratio=1)
    player.press("share-native")
    until(lambda: player.page.evaluate("sent") == [None, "knight-5x5-card.png"])


def test_the_calendar_reaches_yesterday_on_the_first_of_a_month(visit):
    player = visit(None, solver=False)
    for today, yesterday in (("2027-01-01", "Dec 31"), ("2027-02-01", "Jan 31")):  # then a Monday
        player.page.clock.set_system_time(f"{today}T12:00:00")
        player.open().press("home", "open-daily", f'calendar [title="{yesterday}"]')
        player.says(yesterday, "home")


def test_a_sheet_on_a_wide_screen_takes_the_place_of_the_side_column(visit):
    player = visit(solver=False, viewport={"width": 1280, "height": 720})
    is_seen = "(id) => document.getElementById(id).checkVisibility({ opacityProperty: true })"
    for button in ("home", "share"):
        player.press(button)
        player.is_in(button)
        seen = [player.page.evaluate(is_seen, id) for id in (button + "-sheet", "board", "tools")]
        assert seen == [True, True, False]
        player.escape()
        player.is_in("play")
        assert player.page.evaluate(is_seen, "tools")
