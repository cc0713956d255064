"""WebKitGTK and Firefox, driven by Selenium."""

import os
import shutil
import socket
import subprocess
import threading
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from uuid import uuid4

import psutil
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.browser.engines.phone import PATIENCE, NotYet, Phone, wait_until

SYSTEM_PYTHON = "/usr/bin/python3"


@contextmanager
def _retried():
    try:
        yield
    except WebDriverException as error:
        raise NotYet(error.msg) from error


def _end(process):
    """Lets a browser's processes write out their cache and storage, and leaves none behind."""
    family = []
    with suppress(psutil.NoSuchProcess):
        family = [process, *process.children(recursive=True)]
        process.terminate()
    try:
        wait_until(lambda: not any(map(_is_alive, family)), lambda: f"{family} to end")
    finally:
        for each in family:
            with suppress(psutil.NoSuchProcess):
                each.kill()
        process.wait(PATIENCE)


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def _port_of(process):
    """Waits until the process listens."""

    def listening():
        assert process.poll() is None, f"{process.args} has ended"
        found = process.net_connections("tcp4")
        return next((each.laddr.port for each in found if each.status == "LISTEN"), None)

    return wait_until(listening, lambda: f"{process.args} to listen")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class _CacheablePage(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response_only(200)
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<p>The last page</p>")


class Driven(Phone):
    def start(self):
        with ExitStack() as self._running:
            self._launch()
            self._running = self._running.pop_all()

    def stop(self):
        self._running.close()

    def _spawn(self, *command, variables=None, **options):
        with (self.folder / "browser.log").open("ab") as log:
            process = psutil.Popen(
                list(map(str, command)),
                env=os.environ | {"HOME": str(self.folder)} | (variables or {}),
                **{"stdout": log, "stderr": log} | options,
            )
        self._running.callback(_end, process)
        return process

    def _connect(self, driver, options):
        # The steps wait for pages themselves. A driver that waits can hang on one that passes on.
        options.page_load_strategy = "none"
        options.unhandled_prompt_behavior = "accept"
        url = f"http://127.0.0.1:{_port_of(driver)}"
        direct = webdriver.Proxy({"proxyType": "direct"})
        config = ClientConfig(url, proxy=direct, timeout=PATIENCE)
        self.driver = webdriver.Remote(RemoteConnection(client_config=config), options=options)

    def new_tab(self):
        self.driver.switch_to.new_window("tab")

    def screenshot(self, path):
        self.driver.save_screenshot(path)

    def run(self, expression):
        with _retried():
            return self.driver.execute_script(f"return ({expression})")

    def _navigate(self, url):
        self.driver.get(url)

    def _click(self, finding):
        with _retried():
            if found := self.run(finding):
                # Or a driver would leave it under the tabs, which are fixed to the screen's edge.
                self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
                found.click()
            return found

    def _type(self, finding, text):
        with _retried():
            if found := self.run(finding):
                found.send_keys(text)
            return found


class WebKit(Driven):
    # GLib takes it for this computer, and because of the last dot WebKit does not.
    host = "camp.localhost."

    @staticmethod
    @cache
    def lacks():
        missing = [name for name in ("WebKitWebDriver", "Xvfb") if not shutil.which(name)]
        bindings = [SYSTEM_PYTHON, "-c", "import gi; gi.require_version('WebKit2', '4.1')"]
        if not missing and subprocess.run(bindings, capture_output=True, check=False).returncode:
            missing.append("Python's bindings for WebKit2 4.1")
        return missing

    def restart(self):
        """WebKit writes its cache late, in order, and not as it ends. So wait for one last page."""
        mark = uuid4().hex

        def is_written():
            records = self.profile.glob("cache/**/Records/*/Resource/*")
            with suppress(FileNotFoundError):
                return any(mark.encode() in each.read_bytes() for each in records)

        with ThreadingHTTPServer(("127.0.0.1", 0), _CacheablePage) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                self.open(f"http://127.0.0.1:{server.server_port}/{mark}")
                wait_until(is_written, lambda: "WebKit to write its cache")
            finally:
                server.shutdown()
        super().restart()

    def _launch(self):
        screen = self._spawn(
            "Xvfb", "-displayfd", 1, "-screen", 0, "800x1000x24", stdout=subprocess.PIPE
        )
        with screen.stdout:
            display = int(screen.stdout.readline())
        variables = {
            "DISPLAY": f":{display}",
            "GDK_BACKEND": "x11",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "WEBKIT_INSPECTOR_SERVER": f"127.0.0.1:{_free_port()}",
        }
        script = Path(__file__).with_name("webkit_window.py")
        window = self._spawn(SYSTEM_PYTHON, "-I", script, self.profile, variables=variables)
        target = f"--target=127.0.0.1:{_port_of(window)}"
        driver = self._spawn(
            "WebKitWebDriver", "--host=127.0.0.1", f"--port={_free_port()}", target
        )
        self._connect(driver, ArgOptions())


class Firefox(Driven):
    PREFERENCES = {
        "network.dns.localDomains": Phone.host,
        "network.proxy.type": 0,
        "dom.security.https_first": False,
        # Nothing in the background. The driver turns off updates, telemetry and the like.
        "browser.region.network.url": "",
        "browser.safebrowsing.provider.mozilla.updateURL": "",
        "dom.push.connection.enabled": False,
        "extensions.systemAddon.update.enabled": False,
        "media.gmp-manager.updateEnabled": False,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "network.trr.mode": 5,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
        # Spare processes cost more than they save here.
        "dom.ipc.processPrelaunch.enabled": False,
        "fission.autostart": False,
    }

    @staticmethod
    def _binary():
        return shutil.which("firefox-esr") or shutil.which("firefox")

    @classmethod
    def lacks(cls):
        found = {"Firefox": cls._binary(), "geckodriver": shutil.which("geckodriver")}
        return [name for name, path in found.items() if not path]

    def _launch(self):
        options = webdriver.FirefoxOptions()
        options.binary_location = self._binary()
        options.enable_bidi = True
        for argument in ("-headless", "-profile", str(self.profile)):
            options.add_argument(argument)
        for name, value in self.PREFERENCES.items():
            options.set_preference(name, value)
        driver = self._spawn(
            *("geckodriver", "--port", 0, "--websocket-port", 0),
            variables={"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},
        )
        self._connect(driver, options)
        self._running.callback(self.driver.quit)
        self._narrow()

    def new_tab(self):
        super().new_tab()
        self._narrow()

    def _narrow(self):
        """Its window cannot be as narrow as a phone."""
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport={"width": 390, "height": 844}
        )
