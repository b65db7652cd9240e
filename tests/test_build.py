"""The build, and the command that serves what it makes."""

import gzip
import http.client
import re
import socket
import subprocess
import sys
import tomllib

import bundles
import erasing
import inputs
import licences
import phrasing
import pytest
import trimming
from hosting import ROOT


def test_the_site_is_small(site):
    sizes = {name: len(gzip.compress(data, 6)) for name, data in site.items()}
    always = r"index.html|page-.*|app-\w+/(page.bin|start.mjs|icons/icon.svg)"
    first = sum(size for name, size in sizes.items() if re.fullmatch(always, name))
    for one_of in ("locales/", "days/|levels.json", "games/"):
        first += max((size for name, size in sizes.items() if re.search(one_of, name)), default=0)
    assert first <= 400_000
    assert sum(sizes.values()) <= 7_500_000


def test_the_site_has_its_licences(site):
    shipped = ("Emscripten", "libffi", "zstd", "coincident", "segno", "charset", "Damien", "PSF")
    shipped += ("re1.5", "mimalloc")
    for words in ("knightcore authors", "Mozilla Public", "Apache License", "NumPy", *shipped):
        assert words in site["licences.txt"].decode()


def test_the_wheel_declares_each_licence_of_the_site():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    source = (ROOT / "build/licences.py").read_text("utf-8")
    used = {kind for _, kind, _ in licences._WITHIN} | set(
        re.findall(r'_standard\("(.*?)"', source)
    )
    for pin in (inputs.NUMPY, inputs.SEGNO, inputs.CHARSET_NORMALIZER):
        (metadata,) = inputs.fetch(pin).glob("*.dist-info/METADATA")
        for stated in re.findall(r"(?m)^License-Expression: (.*)", metadata.read_text("utf-8")):
            used |= set(stated.split(" AND "))
    assert set(project["license"].split(" AND ")) == used


def test_a_links_picture_has_an_address_that_outlasts_the_release(site):
    assert site[re.search(r'og:image" content="([^"/]*)"', site["index.html"].decode())[1]]


def test_an_input_with_another_hash_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "CACHE", tmp_path)
    monkeypatch.setattr(inputs, "run", lambda _, folder: (folder / "p.tgz").write_bytes(b"other"))
    with pytest.raises(inputs.BuildError, match="not the pinned"):
        inputs.fetch(inputs.PYSCRIPT)
    assert not list(tmp_path.iterdir())


def test_a_stand_in_for_a_module_that_is_gone_is_refused(monkeypatch):
    monkeypatch.setitem(trimming._STAND_INS, "numpy.lib._renamed", "")
    with pytest.raises(inputs.BuildError, match="_renamed"):
        trimming.library_source()


def test_bundles_follow_the_imports():
    source = {
        "web/page/main.py": "import web.page.games.tour.rules\ndef f():\n import knightcore.line",
        "web/page/games/tour/rules.py": "from knightcore import board\nboard.go()",
        "web/page/games/tour/late.py": "if TYPE_CHECKING:\n import knightcore.unused",
        "web/page/games/duel/kind.py": "from knightcore.ai.deep import f\nimport web.page.help\nf",
        "web/page/help.py": "import knightcore.board",
        "web/answers.py": "def f():\n import knightcore.longest, knightcore.arrays",
        "knightcore/arrays.py": "import numpy",
    }
    for name in ("board", "line", "unused", "longest", "ai/__init__", "ai/deep"):
        source[f"knightcore/{name}.py"] = ""
    made = bundles.sort_into_bundles({name: code.encode() for name, code in source.items()})
    assert {name: {file.split("/")[-1][:-3] for file in made[name]} for name in made} == {
        "page.bin": {"main", "rules", "board"},
        "advice.bin": {"answers", "longest"},
        "games/duel.bin": {"kind", "__init__", "deep", "help"},
        "more.bin": {"late", "help", "line"},
    }


def test_the_first_board_imports_from_more_bin_only_where_it_waits_for_it():
    """If this fails, name the module in main.py, or wait for the download and name it here."""
    made = bundles.page_bundles()
    source = {file: code for bundle in made.values() for file, code in bundle.items()}
    late = bundles.imported_late(source, [f for f in made["page.bin"] if f.startswith("web/")])
    elsewhere = {file for name in made if name != "more.bin" for file in made[name]}
    awaited = (
        "web/page/tools/",
        "web/page/ui/board/reading.py",
        "web/page/platform/sound.py",
        "web/page/model/saving/carrying.py",
        "web/page/ui/places.py",
    )
    assert [file for file in late - elsewhere if not file.startswith(awaited)] == []


def test_a_phrase_goes_with_whatever_could_say_it():
    source = {
        "board.py": b't("both"), t(f"form_{kind}"), t(key + "_detail")',
        "sheet.py": b't("both"), t("form_a"), t("a_detail"), t("print")',
        "sheets.html": b'<b data-t="close">',
    }
    keys = ["both", "form_a", "a_detail", "print", "close", "unnamed"]
    assert phrasing.said_by(keys, {"board.py": source["board.py"]}) == {
        "both",
        "form_a",
        "a_detail",
    }
    assert phrasing.said_by(keys, source) == set(keys) - {"unnamed"}


def test_erasing_types_keeps_the_line_numbers():
    source = b"from typing import TypedDict\nclass A(TypedDict):\n    x: int\nb = 1\n"
    assert erasing.without_types(source) == b"\nA = None\n\nb = 1\n"


def test_an_import_that_only_annotations_use_is_erased():
    code = b"def f(x: A = B) -> C:\n    y: A = d()\nclass E(F): ...\n"
    imports = b"from m import (\n    A, B, D as d, F)\nfrom n import C\n"
    assert erasing.without_types(imports + code) == b"from m import B, D as d, F\n\n\n" + code


def test_serve_keeps_to_a_sub_path_and_leads_there_from_the_root(tmp_path):
    (tmp_path / "index.html").write_text("the page")
    code = f"from knightcore.cli.serving import serve; serve({str(tmp_path)!r}, 0, False)"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, cwd=ROOT) as server:
        try:
            port = int(re.search(rb":(\d+)/knight/", server.stdout.readline())[1])

            def get(path):
                connection = http.client.HTTPConnection("127.0.0.1", port)
                connection.request("GET", path)
                response = connection.getresponse()
                return response.getheader("Location") or response.read()

            assert get("/?board=5") == "/knight/?board=5"
            assert get("/knight") == "/knight/"
            assert get("/knight/?board=5") == b"the page"
            assert b"unregister" in get("/sw.js")
        finally:
            server.terminate()


def test_serve_refuses_a_busy_port(tmp_path):
    from knightcore.cli.serving import serve

    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(OSError, match="listen"):
        serve(tmp_path, busy.getsockname()[1], False)
