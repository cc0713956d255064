"""Our own code for a phone: the entry module and all that it imports, as installed here."""

import io
import zipfile
from modulefinder import ModuleFinder
from pathlib import Path

import chess

import dueling

ENTRY = "dueling.table.phone"
# Imported only to draw a python-chess board, and to guess the encoding of a file.
LEFT_OUT = ["chess.svg", "chardet"]


def follow_imports() -> ModuleFinder:
    """Its `modules` are the bundle's, and its `badmodules` are what Pyodide must supply."""
    roots = {str(Path(package.__path__[0]).parent) for package in (dueling, chess)}
    finder = ModuleFinder(sorted(roots), excludes=LEFT_OUT)
    finder.import_hook(ENTRY)
    return finder


def build_bundle() -> bytes:
    """A zip of sources, since the phone's Python may not be the server's. It holds no dates."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, module in sorted(follow_imports().modules.items()):
            if source := getattr(module, "__file__", None):
                ending = "/__init__.py" if Path(source).stem == "__init__" else ".py"
                entry = zipfile.ZipInfo(name.replace(".", "/") + ending)
                archive.writestr(entry, Path(source).read_bytes())
    return packed.getvalue()
