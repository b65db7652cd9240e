"""The text of licences.txt: ours, and that of everything which the site ships."""

import json
import re

import inputs
from files import read_files
from inputs import ROOT, fetch

# What is compiled or bundled into the runtimes, whose packages do not hold these texts.
_WITHIN = (
    ("MicroPython", "MIT", "Damien P. George and others"),
    ("re1.5, within MicroPython", "BSD-3-Clause", "Russ Cox and Paul Sokolovsky"),
    ("Emscripten, within both interpreters", "MIT", "Emscripten authors"),
    ("musl libc, within Emscripten", "MIT", "Rich Felker and others"),
    ("mimalloc, within Pyodide", "MIT", "Microsoft Corporation, Daan Leijen"),
    ("libffi, within Pyodide", "MIT", "Anthony Green, Red Hat, Inc and others"),
    ("Expat, within Pyodide", "MIT", "Thai Open Source Software Center Ltd, Expat maintainers"),
    ("HACL*, within Pyodide", "MIT", "INRIA, CMU, Microsoft Corporation, HACL* contributors"),
    ("zstd, within Pyodide", "BSD-3-Clause", "Meta Platforms, Inc. and affiliates"),
    ("mpdecimal, within Pyodide", "BSD-2-Clause", "Stefan Krah"),
    ("zlib, within Pyodide", "Zlib", "Jean-loup Gailly and Mark Adler"),
    ("bzip2, within Pyodide", "bzip2-1.0.6", "Julian Seward"),
    ("liblzma, within Pyodide", "0BSD", "The XZ Utils authors"),
    ("polyscript, within PyScript", "Apache-2.0", "Anaconda Inc."),
    (
        "@webreflection/fetch, @webreflection/idb-map, @webreflection/utils, "
        "add-promise-listener, coincident, html-escaper, next-resolver, reflected-ffi "
        "and weak-id, within PyScript",
        "MIT",
        "Andrea Giammarchi",
    ),
    (
        "@ungap/with-resolvers, basic-devtools, codedent, plain-tag, sticky-module, "
        "to-json-callback and type-checked-collections, within PyScript",
        "ISC",
        "Andrea Giammarchi",
    ),
)


def _standard(name: str, holder: str = "") -> str:
    path = fetch(inputs.LICENCE_TEXTS) / f"licenses/{name}.json"
    text = str(json.loads(path.read_bytes())["licenseText"])
    if not holder:
        return text
    sample_notice = r"^Copyright \([cC]\).*\n"
    return f"Copyright (c) {holder}\n\n" + re.sub(sample_notice, "", text, flags=re.M)


def _shipped(pin: inputs.Pin, pattern: str) -> str:
    return "\n\n".join(text.decode() for text in read_files(fetch(pin), pattern).values())


def licences() -> bytes:
    sections = {
        "Knight's Tour and knightcore": (ROOT / "LICENSE").read_text("utf-8"),
        inputs.PYSCRIPT.spec: _shipped(inputs.PYSCRIPT, "LICENSE"),
        f"{inputs.PYODIDE.spec} with hiwire, source at github.com/pyodide": _standard("MPL-2.0"),
        "CPython, within Pyodide, with its library cut down": _standard("Python-2.0.1"),
        inputs.NUMPY.spec: _shipped(inputs.NUMPY, "*.dist-info/licenses/**/*"),
        inputs.SEGNO.spec: _shipped(inputs.SEGNO, "*.dist-info/**/LICENSE*"),
        inputs.CHARSET_NORMALIZER.spec: _shipped(
            inputs.CHARSET_NORMALIZER, "*.dist-info/**/LICENSE"
        ),
        **{name: _standard(kind, holder) for name, kind, holder in _WITHIN},
    }
    return "\n\n".join(f"==== {name} ====\n\n{text}" for name, text in sections.items()).encode()
