"""The build, and the command that serves what it makes."""

import gzip
import http.client
import re
import socket
import subprocess
import sys

import erasing
import inputs
import joining
import pytest
import trimming
from files import write_files
from hosting import ROOT


def test_the_site_is_small(site):
    sizes = {name: len(gzip.compress(data, 6)) for name, data in site.items()}
    later = (
        "solver",
        "licences",
        "sw.js",
        "icon-512",
        "more.bin",
        "advice.bin",
        "days/",
        "locales/",
    )
    largest = sum(max(n for name, n in sizes.items() if part in name) for part in later[-2:])
    assert (
        largest + sum(n for name, n in sizes.items() if not any(w in name for w in later))
        <= 400_000
    )
    assert sum(sizes.values()) <= 7_500_000


def test_the_site_has_its_licences(site):
    shipped = ("Emscripten", "libffi", "zstd", "coincident", "segno", "charset", "Damien", "PSF")
    for words in ("knightcore authors", "Mozilla Public", "Apache License", "NumPy", *shipped):
        assert words in site["licences.txt"].decode()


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


def test_joined_modules_run_as_one_and_keep_their_names(tmp_path):
    source = {
        "top.py": b"from left import twice\nfrom right import (\n    SIDE,\n)\nAREA = twice(SIDE)",
        "left.py": b"from right import SIDE\ndef twice(n):\n    return n * SIDE",
        "right.py": b"SIDE = 6",
        "later.py": b"from left import twice\nprint(twice(2))",
    }
    write_files(tmp_path, made := joining.joined(source, "top"))
    assert sorted(made) == ["later.py", "top.py"]
    command = [sys.executable, "-c", "import top, later; print(top.AREA)"]
    assert subprocess.check_output(command, cwd=tmp_path).split() == [b"12", b"36"]


@pytest.mark.parametrize(
    ("top", "said"),
    [
        ("_SIZE = 2", "part and top both define _SIZE"),
        ("def time(): pass", "time and top both define time"),
        ("from time import time", "both define time"),
        ("class range: pass", "Python and top both define range"),
        ("from part import used as other", "cannot import with `as`"),
    ],
)
def test_modules_are_not_joined_if_a_name_would_change_its_meaning(top, said):
    source = {
        "top.py": b"from part import used\n" + top.encode(),
        "part.py": b"import time\n_SIZE = used = 1",
    }
    with pytest.raises(inputs.BuildError, match=said):
        joining.joined(source, "top")


def test_erasing_types_keeps_the_line_numbers():
    source = b"from typing import TypedDict\nclass A(TypedDict):\n    x: int\nb = 1\n"
    assert erasing.without_types(source) == b"\nA = None\n\nb = 1\n"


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
