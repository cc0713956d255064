import sys
from contextlib import suppress

if sys.platform != "win32":
    import resource

# macOS starts at 256 and refuses more than this. Every open page holds a socket.
OPEN_FILES = 10_240


def raise_open_file_limit() -> None:
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
