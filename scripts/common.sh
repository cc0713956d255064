# shellcheck shell=sh
# Shared by start, test and lint, which set $root first. The system's Python is left alone.

: "${root:?}"
venv=$root/.venv
tools=$root/.tools

fail() {
    printf '%s\n' "$1" >&2
    exit 1
}

has() {
    command -v "$1" >/dev/null 2>&1
}

find_python() {
    for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            return
        fi
    done
    return 1
}

# Debian and Ubuntu ship Python with neither pip nor ensurepip, but pip runs from its own wheel.
download_pip() {
    "$python" - "$1" <<'PYTHON'
import hashlib, pathlib, sys, urllib.request

URL = "https://files.pythonhosted.org/packages/44/3c/d717024885424591d5376220b5e836c2d5293ce2011523c9de23ff7bf068/pip-25.3-py3-none-any.whl"
SHA256 = "9655943313a94722b7774661c21049070f6bbb0a1516bf02f7c8d5d9201514cd"
wheel = urllib.request.urlopen(URL, timeout=30).read()
if hashlib.sha256(wheel).hexdigest() != SHA256:
    sys.exit("The download of pip has the wrong checksum.")
pathlib.Path(sys.argv[1]).write_bytes(wheel)
PYTHON
}

# A subshell, so that these settings do not reach the site.
download_uv() (
    if ! "$python" -m pip --version; then
        download_pip "$tools/pip.whl" || exit
        export PYTHONPATH="$tools/pip.whl"
    fi
    export PIP_USER=0 PIP_REQUIRE_VIRTUALENV=0
    "$python" -m pip install --disable-pip-version-check --retries 1 --timeout 30 \
        --only-binary :all: --upgrade --target "$tools" 'uv==0.13.15'
)

find_uv() {
    uv=uv
    has "$uv" && return
    uv=$tools/bin/uv
    "$uv" --version >/dev/null 2>&1 && return
    find_python ||
        fail "Bonecaster needs Python 3.11 or newer, which you can get from https://www.python.org/downloads/."
    mkdir -p "$tools"
    download_uv >"$tools/install.log" 2>&1 ||
        fail "Setting up needs the internet once, and the download failed: connect and try again (details are in $tools/install.log)."
}

# --inexact leaves alone what is not asked for, such as the development tools.
sync_venv() {
    VIRTUAL_ENV=$venv UV_PROJECT_ENVIRONMENT=$venv "$uv" sync --project "$root" --frozen --inexact "$@"
}

# Brings .venv up to the lock file. Arguments go to `uv sync`.
install_packages() {
    # uv overlooks a Python that is itself in a virtual environment, and would download another.
    if [ ! -x "$venv/bin/python" ] && [ -z "${UV_PYTHON:-}" ] && find_python; then
        set -- --python "$(command -v "$python")" "$@"
    fi
    # Offline first: on a router with no internet, a request hangs instead of failing.
    sync_venv --offline "$@" >/dev/null 2>&1 || sync_venv "$@"
}

fail_to_install() {
    fail "The packages could not be installed: setting up needs the internet once, so connect and try again."
}
