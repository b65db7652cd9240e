import inputs
import pytest
from browser.player import LOST_GAME, TOUR_3X4
from playwright.sync_api import expect


def test_a_whole_game_by_keyboard(visit):
    player = visit("?board=3x4", solver=False)
    player.laid_out()
    keys = player.page.keyboard
    for key in ("Tab", "Tab", "Enter", "ArrowDown", "ArrowRight", "ArrowRight", "Space"):
        keys.press(key)
    player.says("On c2, 10 to go")
    player.says("Legal moves: a1.")
    expect(player.page.locator(":focus")).to_have_accessible_name("c2, knight, step 2")
    keys.type("a1\n")
    keys.press("Control+z")
    keys.press("Control+z")
    keys.press("Control+Y")
    player.has(visited=2)
    form = player.page.locator("#type-form").bounding_box()
    for name in ("header", "#board", "#status"):
        box = player.page.locator(name).bounding_box()
        assert form["y"] >= box["y"] + box["height"] or form["y"] + form["height"] <= box["y"], name
    keys.press("Escape")
    expect(player.page.locator('[data-square="c2"]')).to_be_focused()
    keys.press("Control+z")
    keys.type("q9\n")
    player.says("q9 is off the 3x4 board")
    for name in TOUR_3X4.split()[1:]:
        keys.type(name.upper() + "\n")
    player.says("You did it")


def test_a_large_board_by_keyboard(visit):
    player = visit("?board=40x40", solver=False)
    player.page.focus("#board")
    player.page.keyboard.press("ArrowRight")
    player.says("b40")
    player.page.keyboard.press("Enter")
    player.says("On b40")


def test_sheets_trap_and_return_focus(visit):
    page = visit(solver=False).page
    for name, sheet in (("home", "home"), ("share", "share")):
        page.focus("#" + name)
        page.keyboard.press("Enter")
        page.wait_for_selector("dialog[open]")
        for key in ["Tab"] * 15 + ["Shift+Tab"] * 15:
            page.keyboard.press(key)
            assert page.evaluate("document.activeElement.closest('dialog')?.id") == sheet + "-sheet"
        page.keyboard.press("Escape")
        expect(page.locator("#" + name)).to_be_focused()


def test_reduced_motion_shows_the_answer_without_moving(visit):
    player = visit("?board=6x6&route=a1", solver=False, motion=False)
    player.press("solve")
    player.has(visited=36)
    assert player.page.inner_text("#counter") == "36 / 36"  # at once, in the same scene
    assert player.page.evaluate("document.getAnimations().length") == 0


@pytest.mark.parametrize(("theme", "locale"), [("light", "en"), ("dark", "zh")])
def test_axe_finds_nothing_serious(visit, theme, locale):
    query = "?board=6x6&route=" + LOST_GAME.replace(" ", ",")
    player = visit(query, solver=True, color_scheme=theme, locale=locale)
    page = player.page
    page.evaluate((inputs.fetch(inputs.AXE) / "axe.min.js").read_text("utf-8"))
    player.has(solver="ready")
    for path in (
        "",
        "why",
        "rescue",
        "solve",
        "home",
        "share",
        "home open-settings",
        "home open-numbers",
        "home open-numbers lobby-start",
        "home open-today",
        "home open-shelf",
        "hint",
        "home open-levels",
        "home open-daily",
        "home open-puzzles open-worksheet",
        "home open-size",
        "home open-import",
        "home open-import open-copy",
        "home open-lab",
        "home open-lab lab-order",
        "home open-lab lab-race",
    ):
        player.press(*path.split())
        if path in ("home", "share"):
            page.wait_for_selector("dialog[open]")
        found = page.evaluate("axe.run({resultTypes: ['violations']}).then((r) => r.violations)")
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == [], path
        for _ in path.split():
            page.keyboard.press("Escape")


def test_play_and_stop_keep_the_focus(visit):
    player = visit("?board=8x8&route=a1", solver=False, motion=True)
    player.press("solve")
    player.has(visited=64)
    player.page.focus("#stop")
    for name in ("resume", "stop"):
        player.page.keyboard.press("Enter")
        expect(player.page.locator("#" + name)).to_be_focused()


def test_enter_plays_the_square_under_the_cursor_and_restart_keeps_the_focus(visit):
    player = visit("?board=3x4", solver=False)
    player.laid_out()
    keys, focused = player.page.keyboard, player.page.locator(":focus")
    for key in ("Tab", "Tab", "Enter", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"):
        keys.press(key)
    keys.press("Control+z")
    keys.press("Control+z")
    player.has(visited=0)
    name = focused.get_attribute("data-square")
    keys.press("Enter")
    player.says(f"On {name},")
    player.page.focus("#restart")
    keys.press("Enter")
    player.has(visited=0)
    expect(player.page.locator("#restart")).to_be_focused()
