"""Just enough WebDriver to tap and read in the system's own WebKit and Firefox.

Playwright drives only its own builds of those, which cannot be had from Debian.
"""

import contextlib
import itertools
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
import urllib.request

import websocket


def until(check, seconds=90):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)
    return found


def _click(x, y):
    moves = [
        {"type": "pointerMove", "x": round(x), "y": round(y)},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return {"actions": [{"type": "pointer", "id": "hand", "actions": moves}]}


@contextlib.contextmanager
def _running(command, folder, **variables):
    with (folder / "log").open("w") as log:
        environment = os.environ | {"HOME": str(folder)} | variables
        process = subprocess.Popen(
            command, stdout=log, stderr=log, env=environment, start_new_session=True
        )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class WebKit:
    @staticmethod
    def missing():
        return [name for name in ("WebKitWebDriver", "xvfb-run") if not shutil.which(name)]

    @contextlib.contextmanager
    def started(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self._address = f"http://127.0.0.1:{port}/session"
        command = ["xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"]
        # Its sandbox needs user namespaces, which containers often lack.
        settings = {"WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1"}
        settings["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # an emulated GPU is slower than none
        with _running(command, folder, **settings):
            self._address += "/" + until(self._connect)
            yield self

    def _connect(self):
        with contextlib.suppress(OSError):
            return self._send("", {"capabilities": {}})["sessionId"]

    def _send(self, path, body):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(self._address + path, json.dumps(body).encode(), 90) as response:
            return json.load(response)["value"]

    def open(self, url):
        self._send("/url", {"url": url})

    def evaluate(self, expression):
        return self._send("/execute/sync", {"script": f"return {expression}", "args": []})

    def click(self, x, y):
        self._send("/actions", _click(x, y))


class Firefox:
    _PREFERENCES = (
        ("network.proxy.type", 0),
        ("network.dns.disabled", True),
        # The rest is work that a short test has no use for.
        ("javascript.options.wasm_optimizingjit", False),
        ("dom.ipc.processPrelaunch.enabled", False),
        ("browser.newtabpage.enabled", False),
        ("browser.newtab.preload", False),
        ("layout.frame_rate", 20),
    )

    @staticmethod
    def missing():
        return [] if shutil.which("firefox-esr") or shutil.which("firefox") else ["firefox-esr"]

    @contextlib.contextmanager
    def started(self, folder):
        lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in self._PREFERENCES]
        (folder / "user.js").write_text("\n".join(lines))
        program = shutil.which("firefox-esr") or shutil.which("firefox")
        command = [program, "--headless", "--profile", folder, "--remote-debugging-port", "0"]
        with _running(command, folder):
            address = until(lambda: re.search(r"ws://\S+", (folder / "log").read_text()))[0]
            self._socket = websocket.create_connection(
                address + "/session", 90, suppress_origin=True, http_no_proxy=["*"]
            )
            self._numbers = itertools.count(1)
            self._send("session.new", capabilities={})
            self._tab = self._send("browsingContext.create", type="tab")["context"]
            yield self

    def _send(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv())).get("id") != number:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        reply = self._send(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        return json.loads(reply["result"]["value"])

    def click(self, x, y):
        self._send("input.performActions", context=self._tab, **_click(x, y))
