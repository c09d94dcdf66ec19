"""Debian's own Firefox and WebKitGTK, which Playwright cannot drive, behind one small WebDriver client.

Each runs with no display and a home of its own. Its proxy for all but 127.0.0.1 is a port here that refuses.
"""

import json
import os
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

import psutil

from tests.support.served import until

LOOPBACK = "127.0.0.1"
START_SECONDS = 120
_AIM = """const target = document.querySelector(arguments[0]);
    target.scrollIntoView({ block: "center" });
    window.clicked = new Promise((done) => addEventListener("click",
        (event) => done(target.contains(event.target)), { capture: true, once: true }));"""
_HIT = "return Promise.race([window.clicked, new Promise((done) => setTimeout(done, 5000, false))])"


class Refused(Exception):
    """The browser's answer to a command that it could not carry out."""


class Page:
    """Needs `command(name, **parameters)`, with Marionette's names."""

    def open(self, url):
        self.command("SetWindowRect", width=500, height=800)
        self.command("Navigate", url=url)

    def run(self, script, *arguments):
        return self.command("ExecuteScript", script=script, args=list(arguments))

    def wait(self, script, *arguments):
        """Until the script returns something true. Asking is dear, so it does so at leisure."""
        until(lambda: self.run(script, *arguments) or time.sleep(0.1))

    def click(self, selector):
        """With the browser's own pointer, as soon as nothing is in its way."""

        refusals = []

        def clicked():
            try:
                self.run(_AIM, selector)
                (element,) = self.command("FindElement", using="css selector", value=selector).values()
                self.command("ElementClick", id=element)
                if not self.run(_HIT):
                    raise Refused("it moved from under the pointer")
            except Refused as refusal:
                refusals.append(refusal)
                time.sleep(0.1)
                return False
            return True

        try:
            until(clicked)
        except AssertionError:
            seen = self.run("return [location.hash, window.problems, document.body.innerText]")
            raise AssertionError(f"{selector}: {refusals[-1]}, at {seen}") from None


class Marionette(Page):
    """Firefox's protocol: each message is its length, a colon, and JSON."""

    def __init__(self, wire):
        self._wire = wire
        self._receive()  # its greeting
        self.command("NewSession")

    def _receive(self):
        digits = b""
        while (byte := self._wire.read(1)) not in (b":", b""):
            digits += byte
        assert byte, "Firefox has ended"
        return json.loads(self._wire.read(int(digits)))

    def command(self, name, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
        self._wire.write(b"%d:%b" % (len(message), message))
        self._wire.flush()
        _, _, error, result = self._receive()
        if error:
            raise Refused(error["message"])
        return (result or {}).get("value")


class WebDriver(Page):
    ROUTES = (
        ("SetWindowRect", "window/rect"),
        ("Navigate", "url"),
        ("ExecuteScript", "execute/sync"),
        ("FindElement", "element"),
        ("ElementClick", "element/{id}/click"),
    )

    def __init__(self, port, capabilities):
        self._port = port
        self._session = self._post("/session", {"capabilities": {"alwaysMatch": capabilities}})["sessionId"]

    def _post(self, path, body):
        with closing(HTTPConnection(LOOPBACK, self._port, timeout=START_SECONDS)) as connection:
            connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise Refused(value)
        return value

    def command(self, name, **parameters):
        route = dict(self.ROUTES)[name].format(**parameters)
        return self._post(f"/session/{self._session}/{route}", parameters)


@contextmanager
def _running(home, *command, pass_fds=(), **variables):
    """Its output goes to the test's. It ends with all that it has started."""
    no_bus = dict.fromkeys(("DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"), "disabled:")
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "NO_AT_BRIDGE": "1", **no_bus, **variables}
    with subprocess.Popen(list(map(str, command)), env=env, pass_fds=pass_fds) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                for child in psutil.Process(process.pid).children(recursive=True):
                    with suppress(psutil.NoSuchProcess):
                        child.kill()
            process.terminate()  # so that Xvfb removes its socket
            with suppress(subprocess.TimeoutExpired):
                process.wait(2)
            process.kill()


@contextmanager
def _refusing_port():
    with socket.socket() as bound:
        bound.bind((LOOPBACK, 0))
        yield bound.getsockname()[1]


def _await(process, condition):
    def met():
        assert process.poll() is None, f"{process.args[0]} has ended"
        return condition()

    return until(met, START_SECONDS)


@contextmanager
def firefox(home, program="firefox-esr"):
    with _refusing_port() as proxy:
        preferences = {
            "marionette.port": 0,
            "network.proxy.type": 1,
            **{f"network.proxy.{kind}": LOOPBACK for kind in ("http", "ssl")},
            **{f"network.proxy.{kind}_port": proxy for kind in ("http", "ssl")},
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
            "network.captive-portal-service.enabled": False,
            "network.connectivity-service.enabled": False,
            "ui.prefersReducedMotion": 1,
            # What follows only saves time.
            "browser.startup.page": 0,
            "browser.newtabpage.enabled": False,
            "dom.ipc.processPrelaunch.enabled": False,
            "extensions.enabledScopes": 0,
            "fission.autostart": False,
            "layout.frame_rate": 20,
        }
        lines = (
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()
        )
        (home / "user.js").write_text("".join(lines))
        command = (program, "--headless", "--marionette", "--no-remote", "--profile", home)
        with _running(home, *command, MOZ_CRASHREPORTER_DISABLE="1") as process:
            told = home / "MarionetteActivePort"
            port = int(_await(process, lambda: told.exists() and told.read_text().strip()))
            with (
                socket.create_connection((LOOPBACK, port), START_SECONDS) as link,
                link.makefile("rwb") as wire,
            ):
                yield Marionette(wire)


@contextmanager
def _display(home):
    """WebKitGTK has no headless mode."""
    told = home / "display"
    with told.open("w") as file:
        command = ("Xvfb", "-displayfd", file.fileno(), "-nolisten", "tcp", "-screen", 0, "600x900x24")
        with _running(home, *command, "-extension", "GLX", pass_fds=[file.fileno()]) as process:
            yield ":" + _await(process, lambda: told.read_text().endswith("\n") and told.read_text().strip())


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


@contextmanager
def webkit(home):
    settings = home / ".config/gtk-3.0/settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[Settings]\ngtk-enable-animations = false\n")
    with _display(home) as display, _refusing_port() as proxy:
        with _refusing_port() as port:  # it cannot pick one itself
            command = ("WebKitWebDriver", f"--host={LOOPBACK}", f"--port={port}")
        with _running(home, *command, DISPLAY=display, WEBKIT_DISABLE_COMPOSITING_MODE="1") as process:
            _await(process, lambda: _listens(port))
            nowhere = dict.fromkeys(("httpProxy", "sslProxy"), f"{LOOPBACK}:{proxy}")
            yield WebDriver(port, {"proxy": {"proxyType": "manual", "noProxy": [LOOPBACK], **nowhere}})
