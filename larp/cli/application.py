"""Loading the site's pages, which a process that only supervises workers can do without."""

import sys
from importlib import import_module

from servestatic import ServeStaticASGI

# The REST framework loads these if they are installed, for features that the site does not use.
_UNUSED = ("requests", "pygments", "django.contrib.postgres")


def load_application() -> ServeStaticASGI:
    hidden = [name for name in _UNUSED if name not in sys.modules]
    # Python takes None here to mean that the module is missing.
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        application: ServeStaticASGI = import_module("larp.asgi").create_application()
    finally:
        for name in hidden:
            del sys.modules[name]
    return application
