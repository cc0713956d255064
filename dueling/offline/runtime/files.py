"""The files that a phone downloads, each at an address that changes with its content."""

import gzip
import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import reverse

from dueling.offline.runtime.bundle import ENTRY, build_bundle

VENDORED = (
    "pyodide-lock.json",
    "pyodide.js",
    "pyodide.asm.js",
    "python_stdlib.zip",
    "pyodide.asm.wasm",
)


@dataclass(frozen=True)
class RuntimeFile:
    compressed: bytes
    size: int
    digest: str

    @classmethod
    def from_gzip(cls, compressed: bytes) -> "RuntimeFile":
        content = gzip.decompress(compressed)
        return cls(compressed, len(content), hashlib.sha256(content).hexdigest()[:12])


def vendored_path(name: str) -> Path:
    return Path(str(finders.find(f"vendor/pyodide/{name}")))


@cache
def runtime_files() -> dict[str, RuntimeFile]:
    """By name. They are made when first asked for, so that the server's start does not wait."""
    files = {"bundle.zip": gzip.compress(build_bundle(), compresslevel=6, mtime=0)}
    files |= {name: vendored_path(f"{name}.gz").read_bytes() for name in VENDORED}
    return {name: RuntimeFile.from_gzip(compressed) for name, compressed in files.items()}


def describe_runtime() -> dict[str, Any]:
    """What `static/js/offline/python.js` needs in order to download this release and start it."""
    return {
        "entry": ENTRY,
        "worker": static("js/offline/worker.js"),
        "files": [
            {
                "name": name,
                "url": reverse("runtime-file", args=[file.digest, name]),
                "size": file.size,
            }
            for name, file in runtime_files().items()
        ],
    }
