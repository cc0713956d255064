"""The real settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile
from unittest.mock import patch

from larp.base.hosting import postgres_database
from tests.postgres import TEST_DATABASE

os.environ["BONECASTER_DATA"] = tempfile.mkdtemp(prefix="bonecaster-tests-")
for name in ("BONECASTER_DEMO", "BONECASTER_URL", "DATABASE_URL"):
    os.environ.pop(name, None)
atexit.register(shutil.rmtree, os.environ["BONECASTER_DATA"], ignore_errors=True)

from larp.site.settings import *  # noqa: E402, F403
from larp.site.settings import DATA_FOLDER, DATABASES, STORAGES  # noqa: E402

if url := os.environ.get(TEST_DATABASE):
    with patch.dict(os.environ, DATABASE_URL=url):
        DATABASES["default"] = postgres_database() | {"ENGINE": "larp.base.postgresql"}
else:
    # A file, as in use, so that racing threads meet SQLite's real locks.
    DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
# Tests that start the real server cover the real hasher and the hashed static files.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
