"""Settings. All that varies comes from the data folder and the BONECASTER_* variables."""

import os
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext

from larp.base.data_folder import DATABASE_FILE, is_demo, prepare_data_folder, read_secret_key
from larp.base.hosting import postgres_database, public_url
from larp.base.sqlite import BUSY_SECONDS, PRAGMAS

django_stubs_ext.monkeypatch()

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries templates and static files inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent

DATA_FOLDER = prepare_data_folder()
DEMO = is_demo()
DEBUG = os.environ.get("BONECASTER_DEBUG") == "1"
SECRET_KEY = read_secret_key(DATA_FOLDER)

# `bonecaster serve --lan` adds the laptop's addresses, and says at which one phones find us.
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *os.environ.get("BONECASTER_HOSTS", "").split()]
PUBLIC_URL = public_url()
LAN_URL = PUBLIC_URL or os.environ.get("BONECASTER_LAN_URL", "")
_POSTGRES = postgres_database()
HOSTED = bool(PUBLIC_URL or _POSTGRES)
# For reads, and as many for writes. One that has worked keeps a connection, and PostgreSQL allows
# 100 to all the workers together.
THREADS = 8 if _POSTGRES else 16
# Of the quick ones in each lane. While one waits for PostgreSQL, another can use the interpreter.
REQUESTS_AT_ONCE = 2 if _POSTGRES else 1

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "drf_spectacular",
    "larp.base",
    "larp.campaign.accounts",
    "larp.campaign.campaigns",
    "larp.campaign.characters",
    "larp.campaign.notices",
    "larp.campaign.ledger",
    "larp.campaign.formulas",
    "larp.campaign.rituals",
    "larp.campaign.spells",
    "larp.campaign.fields",
    "larp.campaign.skills",
    "larp.campaign.learning",
    "larp.campaign.npcs",
    "larp.campaign.spreadsheets",
    "larp.campaign.paper",
    "larp.campaign.desk",
    "larp.campaign.outbox",
    "larp.campaign.matches",
    "larp.scenes.traits",
    "larp.scenes.scenes",
    "larp.arena.stables",
    "larp.arena.battles",
    "larp.campaign.downtime",
    "larp.campaign.backups",
    "larp.campaign.registrations",
    "larp.campaign.joining",
    "larp.campaign.mail",
    "larp.campaign.camp",
    "dueling.traditions",
    "dueling.duels",
    "dueling.challenges",
    "dueling.tournaments",
    "dueling.practice",
    "dueling.lab",
    "dueling.offline",
    "dueling.lessons",
    "dueling.reviews",
    "dueling.puzzles",
]

GAMES = [
    "dueling.plugin.Dueling",
    "larp.scenes.plugin.Scenes",
    "larp.arena.plugin.Arena",
    "larp.site.plugin.SharedPages",
]

MIDDLEWARE = [
    "larp.base.server.compression.compression",
    "larp.base.server.middleware.protective_headers",
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "larp.campaign.web.limits.LimitsMiddleware",
    "larp.campaign.web.errors.RefusalMiddleware",
    "larp.campaign.jobs.handover.HandoverMiddleware",
]

ROOT_URLCONF = "larp.site.urls"
FORM_RENDERER = "larp.campaign.web.forms.Renderer"
CSRF_FAILURE_VIEW = "larp.campaign.web.errors.csrf_failure"
TEST_RUNNER = "tests.runner.PytestRunner"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.static",
                "larp.base.web.widgets",
                *(
                    "larp.campaign.web.tags",
                    "larp.campaign.dice_forms.tags",
                    "larp.campaign.sheet.web.tags",
                    "larp.scenes.traits.web.tags",
                ),
                "larp.arena.art.tags",
                "larp.arena.stables.web.tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "larp.campaign.navigation.frame.page_frame",
                "larp.campaign.backups.web.banner.site_warnings",
            ],
        },
    }
]

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]] = {
    "default": _POSTGRES
    or {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_FOLDER / DATABASE_FILE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": BUSY_SECONDS,
            "cached_statements": 512,
            "init_command": PRAGMAS,
        },
    }
}
if _POSTGRES:
    DATABASES["default"]["ENGINE"] = "larp.base.postgresql"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "larp.base.server.storage.HashedStorage"},
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
PASSWORD_HASHERS = ["larp.campaign.accounts.passwords.QueuedHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]

# A whole camp may share one address, so only that name from that address is made to wait.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "larp.base.rate_limits.address_of"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "larp.campaign.people.web.sign_in.attempted_username"
AXES_LOCKOUT_CALLABLE = "larp.campaign.people.web.sign_in.locked_out"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False

# Cookies ignore the port, so the demo and a real site on one laptop need different names.
_COOKIE_PREFIX = "bonecaster_demo" if DEMO else "bonecaster"
SESSION_COOKIE_NAME = f"{_COOKIE_PREFIX}_session"
SESSION_ENGINE = "larp.campaign.accounts.sessions"
SESSION_COOKIE_AGE = int(timedelta(days=90).total_seconds())
CSRF_COOKIE_NAME = f"{_COOKIE_PREFIX}_csrf"
CSRF_COOKIE_HTTPONLY = True
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
# Browsers ignore this header on plain http, which is all that a camp has, and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if PUBLIC_URL else None
DATA_UPLOAD_MAX_MEMORY_SIZE = 1_000_000
# Of a whole request with a file in it: the largest spreadsheet, and its form.
LARGEST_REQUEST = 11_000_000

# Whose X-Forwarded-For and X-Forwarded-Proto the server believes. With no proxy, nobody's.
PROXIES = os.environ.get("BONECASTER_PROXIES", "127.0.0.1").split() if PUBLIC_URL else []
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    # Too short for browsers' preload lists, so that no domain is bound for good.
    SECURE_HSTS_SECONDS = int(timedelta(days=30).total_seconds())
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "larp.campaign.api.authentication.TokenAuthentication",
        "larp.campaign.api.authentication.BrowserAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["larp.campaign.api.authentication.IsSignedIn"],
    "DEFAULT_PARSER_CLASSES": ["larp.base.api.parsers.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "larp.base.api.negotiation.Negotiation",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "larp.site.reference.schema.Schema",
    "EXCEPTION_HANDLER": "larp.base.api.errors.handle_exception",
    "NON_FIELD_ERRORS_KEY": "body",
    "NUM_PROXIES": 0,
    "UNICODE_JSON": False,
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Bonecaster API",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_PATCH": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    # Choices stay with their fields, where a reader looks for them.
    "POSTPROCESSING_HOOKS": [],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {
        "console": {"class": "logging.StreamHandler"},
        "nowhere": {"class": "logging.NullHandler"},
    },
    # A refused request is no news to whoever watches the terminal; a crash is.
    "root": {"handlers": ["console"], "level": "ERROR"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security": {"handlers": ["nowhere"], "propagate": False},
    },
}
