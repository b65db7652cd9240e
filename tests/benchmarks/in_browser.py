"""The library on the shipped Pyodide, in Chromium."""

import contextlib
import gzip
import json
from pathlib import Path

import assemble
from benchmarks.cp_sat import CASES
from benchmarks.native import report_build, report_exact
from benchmarks.timings import MILLIONS, median, starts
from hosting import Host, launch_chromium
from playwright.sync_api import sync_playwright

HERE = Path(__file__).parent

_LOAD = """async ([runtime, library, timings]) => {
  const { loadPyodide } = await import(`./${runtime}`);
  window.pyodide = await loadPyodide();
  pyodide.FS.writeFile("solver.zip", await (await fetch(library)).bytes());
  pyodide.runPython(`
import gc, json, sys
sys.path.append("solver.zip")
gc.enable()
` + timings);
}"""


def solver():
    site = assemble.site_files()
    library = next(name for name in site if name.endswith("library.bin"))
    site[library.replace("library.bin", "python_stdlib.zip")] = gzip.decompress(site[library])
    host = Host(site | {"blank.html": b"<!doctype html>"})
    with sync_playwright() as playwright, contextlib.closing(host):
        page = launch_chromium(playwright).new_page()
        page.goto(host.url + "blank.html")
        files = [next(n for n in site if n.endswith(end)) for end in ("pyodide.mjs", "solver.zip")]
        page.evaluate(_LOAD, [*files, (HERE / "timings.py").read_text()])

        def python(expression):
            return json.loads(
                page.evaluate("(code) => pyodide.runPython(code)", f"json.dumps({expression})")
            )

        report_exact(python(f"solve_times({CASES})"))
        page.evaluate("() => { window.warnsdorff =\n" + (HERE / "warnsdorff.js").read_text() + "}")
        for size in MILLIONS:
            runs = [page.evaluate("(a) => warnsdorff(a)", [*size, *s]) for s in starts(*size, 11)]
            report_build(size, python(f"build_times(*{size})"), runs)
        for level, times in python("puzzle_times(100)").items():
            print(
                f"{level} puzzle: median {median(times):.2f} s, "
                f"95% {times[94]:.2f} s, worst {times[-1]:.2f} s"
            )
