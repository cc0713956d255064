import os
import shutil

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
# The shell has no window of its own to build for each device, and so is quicker.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# A page here is gone before V8's optimising compilers have repaid their work.
FLAGS = ["--disable-quic", "--js-flags=--max-opt=1"]


def executable():
    """The system's Chromium if there is one, else Playwright's own."""
    found = (shutil.which(name) for name in NAMES)
    return os.environ.get("BONECASTER_CHROMIUM") or next(filter(None, found), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=executable(), args=FLAGS)
