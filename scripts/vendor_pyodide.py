"""Rebuild static/vendor/pyodide from the npm package of Pyodide. It needs Node and npm.

python -m scripts.vendor_pyodide
"""

import base64
import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

VENDOR = Path(__file__).resolve().parent.parent / "static" / "vendor" / "pyodide"
# The last release without WebAssembly's reference types, which Safari gets wrong before 16.4.
VERSION = "0.24.1"
SHA512 = "fkNolNwiv41E2KKCP2bgW+dwr95B+0KSC/WG9WCmlWM9MNFbRVX0rF9i4OikRM78bGeVUvLdVJw8jY17wxKoRQ=="
UNCHANGED = ("pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm")
# The standard library is cut down to what Pyodide itself loads, these, and what they load.
WANTED = """
    __future__ bisect collections.abc contextlib copy dataclasses datetime decimal difflib enum
    fractions functools hashlib heapq json logging operator py_compile random re string textwrap
    typing uuid zipfile _strptime encodings.ascii encodings.latin_1 encodings.utf_8_sig
"""

# Bytecode is for one version of Python, so Pyodide compiles its own.
TRIM = """
import sys
for name in wanted.split():
    __import__(name)
files = {getattr(module, "__file__", None) or "" for module in sys.modules.values()}

import json, py_compile, zipfile
from pathlib import Path
(archive,) = Path("/lib").glob("python*.zip")
with zipfile.ZipFile(archive) as whole, zipfile.ZipFile("/python_stdlib.zip", "w") as trimmed:
    for name in sorted(whole.namelist()):
        if f"{archive}/{name}" in files:
            compiled = py_compile.compile(
                whole.extract(name, "/tmp"), dfile=name, doraise=True,
                optimize=0 if "pyodide" in name else 2,
                invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
            )
            trimmed.writestr(zipfile.ZipInfo(name + "c"), Path(compiled).read_bytes())
json.dumps(sorted({*sys.builtin_module_names, *sys.modules} - {"__main__"}), indent=0)
"""
UNDER_NODE = """
const [code, wanted] = process.argv.slice(1);
require("./pyodide.js").loadPyodide({ indexURL: ".", env: { PYTHONHASHSEED: "0" } }).then((py) => {
  py.globals.set("wanted", wanted);
  console.log(py.runPython(code));
  require("fs").writeFileSync("trimmed.zip", py.FS.readFile("/python_stdlib.zip"));
});
"""


def output_of(program: str, *arguments: str, folder: Path) -> str:
    path = shutil.which(program) or sys.exit(f"This needs {program}, which is not installed.")
    return subprocess.check_output([path, *arguments], cwd=folder, encoding="utf-8")


def download(folder: Path) -> None:
    archive = folder / output_of("npm", "pack", "-s", f"pyodide@{VERSION}", folder=folder).strip()
    if hashlib.sha512(archive.read_bytes()).digest() != base64.b64decode(SHA512):
        sys.exit("The download of Pyodide has the wrong checksum.")
    with tarfile.open(archive) as package:
        for name in (*UNCHANGED, "python_stdlib.zip", "pyodide-lock.json"):
            member = package.extractfile(f"package/{name}")
            assert member
            (folder / name).write_bytes(member.read())


def main() -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        download(folder)
        modules = output_of("node", "-e", UNDER_NODE, TRIM, WANTED, folder=folder)
        info = json.loads((folder / "pyodide-lock.json").read_bytes())["info"]
        files = {name: (folder / name).read_bytes() for name in UNCHANGED} | {
            "python_stdlib.zip": (folder / "trimmed.zip").read_bytes(),
            "pyodide-lock.json": json.dumps({"info": info, "packages": {}}).encode(),
        }
    # Compressed here, they are sent as they are, and collectstatic has only to copy them.
    for name, content in files.items():
        (VENDOR / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))
    (VENDOR / "modules.json").write_text(modules, encoding="utf-8")


if __name__ == "__main__":
    main()
