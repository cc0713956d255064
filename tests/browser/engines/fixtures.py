"""Import `phone` and `camp` into a test module, and its tests run in each of the three engines."""

import os
import shutil

import pytest

from tests.browser.engines.chromium import Chromium
from tests.browser.engines.driven import Firefox, WebKit
from tests.browser.engines.phone import Phone
from tests.server import Server

DRIVEN = {"webkit": WebKit, "firefox": Firefox}
# For a server's `variables`.
PHONES_HOSTS = {"BONECASTER_HOSTS": f"{Phone.host} {WebKit.host.rstrip('.')}"}


@pytest.fixture(params=["chromium", *DRIVEN])
def phone(request, chromium, tmp_path):
    if engine := DRIVEN.get(request.param):
        if missing := engine.lacks():
            give_up = pytest.fail if os.environ.get("BONECASTER_EVERY_ENGINE") else pytest.skip
            give_up(f"{engine.__name__} is not tested, for lack of {' and '.join(missing)}.")
        made = engine(tmp_path / "phone")
    else:
        made = Chromium(tmp_path / "phone", chromium.browser_type)
    made.start()
    yield made
    made.stop()


@pytest.fixture
def camp(pristine_demo, tmp_path):
    data = shutil.copytree(pristine_demo, tmp_path / "data")
    with Server(data, "--demo", variables=PHONES_HOSTS) as server:
        yield server
