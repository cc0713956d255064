from contextlib import contextmanager, suppress

from playwright.sync_api import Error

from tests.browser.chromium import FLAGS, PHONE, executable
from tests.browser.engines.phone import PATIENCE, NotYet, Phone

# As Chrome does on a phone. Without it, a scanned link finds whatever a typed one would.
SPLIT_CACHE = "--enable-features=SplitCacheByNetworkIsolationKey"


@contextmanager
def _retried():
    try:
        yield
    except Error as error:
        raise NotYet(error.message) from error


class Chromium(Phone):
    def __init__(self, folder, browser_type):
        super().__init__(folder)
        self._browser_type = browser_type

    def start(self):
        self.context = self._browser_type.launch_persistent_context(
            self.profile,
            executable_path=executable(),
            args=[
                *FLAGS,
                f"--host-resolver-rules=MAP {self.host} 127.0.0.1",
                "--no-proxy-server",
                SPLIT_CACHE,
            ],
            **PHONE,
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page = self.context.pages[0]

    def stop(self):
        self.context.close()

    def new_tab(self):
        self.page = self.context.new_page()

    def screenshot(self, path):
        self.page.screenshot(path=path)

    def run(self, expression):
        with _retried():
            return self.page.evaluate(expression)

    def _navigate(self, url):
        # The page may pass on at once. One that fails shows in the next step.
        with suppress(Error):
            self.page.goto(url, wait_until="commit")

    def _click(self, finding):
        with _retried():
            if found := self.page.evaluate_handle(finding).as_element():
                found.tap(no_wait_after=True)
            return found

    def _type(self, finding, text):
        with _retried():
            if found := self.page.evaluate_handle(finding).as_element():
                found.type(text)
            return found
