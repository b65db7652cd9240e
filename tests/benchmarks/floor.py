"""The playable board on a slow phone, beside the least that PyScript itself takes."""

import re

import assemble
from benchmarks.startup import phone, when
from benchmarks.timings import median
from hosting import Host
from playwright.sync_api import sync_playwright

_ADDRESSES = {
    "bare address": "",
    "numbered daily": "?daily=2027-03-13&kind=numbers",
    "shaped daily": "?daily=2027-03-13",
}
_SCRIPT = (
    '<script type="mpy">import js; js.document.body.setAttribute("data-verdict", "none")</script>'
)


def _bare_page(index):
    """The same runtime, preloaded and configured in the same way, and one line of Python."""
    runtime = re.findall(r"<link[^>]*page-[0-9a-f]{12}/[^>]*>", index)
    core = re.search(r"page-[0-9a-f]{12}/core\.js", index)[0]
    runtime.append(f'<script type="module" src="{core}"></script>')
    config = re.search(r"(?s)<py-config.*</mpy-config>", index)[0]
    return (
        f'<!doctype html><link rel="icon" href="data:,">{"".join(runtime)}<body>{config}{_SCRIPT}'
    )


def beside_bare_pyscript(visits=21):
    site = assemble.site_files()
    site["bare.html"] = _bare_page(site["index.html"].decode()).encode()
    host, times, sizes = Host(site, gzip=True, bytes_per_second=9e6 / 8), {}, {}
    host.held += ["advice.bin", "more.bin", "runtime.mjs", "sw.js"]  # these follow the board
    with sync_playwright() as playwright:
        for name, address in [("floor", "bare.html"), *_ADDRESSES.items()] * visits:
            with phone(playwright, host, slowdown=4) as player:
                host.sent.clear()
                player.page.goto(host.url + address, wait_until="commit")
                player.page.wait_for_timeout(2000)  # or Playwright's script is timed with the page
                times.setdefault(name, []).append(when(player, "verdict=none"))
                sizes[name] = sum(size for _, size in host.sent)
    for name, seconds in times.items():
        ratio = median(seconds) / median(times["floor"])
        size = sizes[name] / 1e3
        print(f"{name}: {median(seconds):.2f} s, {ratio:.2f} times the floor, {size:.0f} KB")
