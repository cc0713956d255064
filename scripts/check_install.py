"""Install Bonecaster in a clean environment outside the checkout, and use it there.

uv run python -m scripts.check_install wheel   # a built wheel, with the locked dependencies
uv run python -m scripts.check_install git     # the last commit, as pip resolves it today
"""

import argparse
import hashlib
import json
import os
import re
import subprocess
import sys
import threading
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

ROOT = Path(__file__).resolve().parent.parent
UV = os.environ.get("UV", "uv")
PATIENCE_SECONDS = 300
# Where each folder of the checkout is installed.
PLACES = {"larp": "", "dueling": "", "templates": "larp/_assets/", "static": "larp/_assets/"}
LICENCES = (
    *("LICENSE", "static/vendor/fonts/OFL.txt", "static/vendor/game-icons/CREDITS.md"),
    *(f"static/vendor/pyodide/{name}" for name in ("CREDITS.md", "MPL-2.0.txt", "PSF-2.0.txt")),
)
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
DUELIST = {"pool": 10, "grimoire": {"STE": {"movement": "N", "cost": 5, "limit": 2}}}
DUEL = {"tradition": "running", "white": DUELIST, "black": DUELIST, "actions": ["STE@b1"]}
LIST_RUNTIME = """
import django, os
os.environ["DJANGO_SETTINGS_MODULE"] = "larp.site.settings"
django.setup()
from dueling.offline.runtime.files import runtime_files
for name, file in runtime_files().items():
    print(file.digest, name)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description="Check an installed Bonecaster.")
    parser.add_argument("source", choices=["wheel", "git"])
    install = {"wheel": install_wheel, "git": install_from_git}[parser.parse_args().source]
    with TemporaryDirectory(prefix="bonecaster install ", ignore_cleanup_errors=True) as scratch:
        os.chdir(scratch)
        for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "VIRTUAL_ENV"):
            os.environ.pop(name, None)
        os.environ["BONECASTER_DATA"] = str(Path("data").absolute())
        install()
        check_contents()
        check_judge()
        with demo() as (site, secrets):
            check_pages(site, secrets)
            check_assets(site)
            check_runtime(site)


def require(is_true: object, fault: str) -> None:
    if not is_true:
        sys.exit(f"The installed Bonecaster is faulty: {fault}")


def output_of(*command: str | Path, given: str | None = None) -> str:
    return subprocess.check_output(command, input=given, encoding="utf-8", timeout=PATIENCE_SECONDS)


def installed(program: str) -> Path:
    return Path("venv", "Scripts" if os.name == "nt" else "bin", program).absolute()


def install_wheel() -> None:
    output_of(UV, "build", "-q", "--wheel", "--python", sys.executable, "--out-dir", ".", ROOT)
    locked = output_of(
        UV, "export", "--project", ROOT, "--frozen", "--no-hashes", "--no-emit-local"
    )
    output_of(UV, "venv", "-q", "--python", sys.executable, "venv")
    (wheel,) = Path().glob("*.whl")
    output_of(UV, "pip", "install", "-q", "--python", "venv", "-c", "-", wheel, given=locked)


def install_from_git() -> None:
    output_of(UV, "venv", "-q", "--seed", "--python", sys.executable, "venv")
    output_of(installed("pip"), "install", "-q", f"git+{ROOT.as_uri()}")


def tracked(*folders: str) -> list[str]:
    return output_of("git", "-C", ROOT, "ls-files", *folders).splitlines()


def check_contents() -> None:
    """Exactly the files that git tracks, and every licence."""
    (record,) = Path("venv").glob("**/site-packages/bonecaster-*.dist-info/RECORD")
    names = {line.split(",")[0] for line in record.read_text(encoding="utf-8").splitlines()}
    found = {name for name in names if not re.search(r"^\.\./|\.dist-info/|\.pyc$", name)}
    wanted = {PLACES[name.split("/")[0]] + name for name in tracked(*PLACES)}
    require(wanted <= found, f"it lacks {sorted(wanted - found)}")
    require(found <= wanted, f"it holds {sorted(found - wanted)}, which git does not track")
    for licence in LICENCES:
        require((record.parent / "licenses" / licence).is_file(), f"its metadata lacks {licence}")
    print(f"It holds the {len(found)} tracked files and {len(LICENCES)} licences.")


def check_judge() -> None:
    said = output_of(installed("bonecaster"), "judge", "-", "--json", given=json.dumps(DUEL))
    verdict = json.loads(said)
    require(verdict["to_act"] == "black" and "e7e5" in verdict["legal"], f"the judge said {said}")
    print("It judges a duel.")


@contextmanager
def demo() -> Iterator[tuple[str, list[str]]]:
    """Yields the site's address, and the secret of each role's link."""
    command = [str(installed("bonecaster")), "serve", "--demo", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        alarm = threading.Timer(PATIENCE_SECONDS, server.kill)
        alarm.start()
        try:
            assert server.stdout
            said = b""
            while b"Ctrl-C" not in said and (line := server.stdout.readline()):
                said += line
            links = re.findall(r"(http\S+)/in/#(\S+)", said.decode(errors="replace"))
            require(links, f"the demo printed no links, but {said!r}")
            yield links[0][0], [secret for _, secret in links]
        finally:
            alarm.cancel()
            server.kill()


def new_browser() -> urllib.request.OpenerDirector:
    no_proxy = urllib.request.ProxyHandler({})
    return urllib.request.build_opener(no_proxy, urllib.request.HTTPCookieProcessor())


def check_pages(site: str, secrets: list[str]) -> None:
    """Each role's link leads into the demo, on a page whose assets all load."""
    for secret in secrets:
        browser = new_browser()
        form = browser.open(f"{site}/in/").read().decode()
        token = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[0]
        sent = urlencode({"csrfmiddlewaretoken": token, "secret": secret}).encode()
        landing = browser.open(f"{site}/in/", sent)
        require("/c/demo/" in landing.url, f"a sign-in link led to {landing.url}")
        assets = set(re.findall(r'"(/static/[^"#]+)', landing.read().decode()))
        require(any(each.endswith(".css") for each in assets), f"{landing.url} has no styles")
        for asset in assets:
            require(browser.open(site + asset).read(), f"{asset} is empty")
    print(f"It serves the demo to {len(secrets)} roles.")


def check_assets(site: str) -> None:
    browser = new_browser()
    hashed = json.loads(Path("data/demo/static/staticfiles.json").read_bytes())["paths"]
    assets = [Path(name) for name in tracked("static") if Path(name).suffix in MEDIA_TYPES]
    for asset in assets:
        reply = browser.open(f"{site}/static/{hashed[asset.relative_to('static').as_posix()]}")
        kind = reply.headers.get_content_type()
        require(reply.read() and kind == MEDIA_TYPES[asset.suffix], f"{asset} came as {kind}")
    print(f"It serves {len(assets)} styles, scripts, fonts and sprites.")


def check_runtime(site: str) -> None:
    """The server gives a referee's phone the files that any other process of it would name."""
    files = {}
    for line in output_of(installed("python"), "-c", LIST_RUNTIME).splitlines():
        digest, name = line.split()
        files[name] = new_browser().open(f"{site}/runtime/{digest}/{name}").read()
        require(hashlib.sha256(files[name]).hexdigest().startswith(digest), f"{name} is damaged")
    require(files["pyodide.asm.wasm"].startswith(b"\0asm"), "its Pyodide is no WebAssembly")
    for module in (b"chess/__init__.py", b"dueling/rules/duel.py"):
        require(module in files["bundle.zip"], f"the phone's bundle lacks {module.decode()}")
    print(f"It serves the {len(files)} files of a phone's Python.")


if __name__ == "__main__":
    main()
