import os

import pytest
from browser.engines import Firefox, WebKit, until
from browser.player import IS_LAID_OUT
from checker import check_tour

import knightcore as kc


@pytest.mark.parametrize("engine", [WebKit, Firefox])
def test_play_solve_and_share(engine, host, tmp_path):
    if missing := engine.missing():
        stop = pytest.fail if os.environ.get("KNIGHT_ALL_ENGINES") else pytest.skip
        stop(f"{engine.__name__} needs {', '.join(missing)} on PATH")
    with engine().started(tmp_path) as browser:

        def tap(selector):
            element = f"document.querySelector('{selector}')"
            until(lambda: browser.evaluate(f"({IS_LAID_OUT})()"))
            box = browser.evaluate(element + ".getBoundingClientRect().toJSON()")
            browser.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

        def wait_for(visited):
            until(lambda: browser.evaluate("document.body.dataset.visited") == str(visited))

        host.held += ["runtime.mjs", "sw.js"]  # so that Pyodide starts once, where it is needed
        browser.open(host.url)
        wait_for(0)
        for step, name in enumerate(("a1", "b3", "c5"), 1):
            tap(f'[data-square="{name}"]')
            wait_for(step)
        tap("#solve")
        wait_for(36)
        tap("#share")
        link = until(lambda: browser.evaluate("document.getElementById('share-link').value"))
        cells = [r * 6 + c for r, c in kc.read(link).route]
        check_tour(cells, 6, 6, route=[(5, 0), (3, 1), (1, 2)])
        browser.open(link)
        wait_for(36)
        until(lambda: int(browser.evaluate("counter.textContent").split()[0]) > 4)  # it replays
        browser.evaluate("(scrub.value = 35, scrub.dispatchEvent(new Event('input')))")
        until(lambda: browser.evaluate("counter.textContent") == "35 / 36")
        row = "board.getContext('2d').getImageData(0, board.height / 2.2, board.width, 1).data"

        def black_pixels():
            pixels = browser.evaluate(f"[...{row}]")
            return sum(red < 40 and alpha > 0 for red, alpha in zip(pixels[::4], pixels[3::4]))

        until(lambda: black_pixels() > 100)
        tap("#resume")
        until(lambda: browser.evaluate("counter.textContent") == "36 / 36")
        browser.open(host.url + "?board=17x17&route=a1")
        host.held.remove("runtime.mjs")
        wait_for(1)
        tap("#solve")
        wait_for(289)
