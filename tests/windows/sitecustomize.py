"""On PYTHONPATH, it takes from every Python process what Windows lacks.

Only Bonecaster's own modules are told that this is Windows: the libraries must still run here.
"""

import builtins
import ctypes
import os
import signal
import sys
from importlib import import_module
from types import SimpleNamespace

for module in ("fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"):
    sys.modules[module] = None
for name in ("fork", "getloadavg", "killpg", "nice", "setpriority", "setsid"):
    delattr(os, name)
for name in ("SIGALRM", "SIGHUP", "SIGQUIT", "SIGUSR1", "alarm", "pthread_sigmask", "setitimer"):
    delattr(signal, name)
ctypes.windll = SimpleNamespace(kernel32=SimpleNamespace(SetPriorityClass=lambda *_: True))
import_module("asyncio").ProactorEventLoop = import_module("asyncio").SelectorEventLoop


class WindowsSys:
    platform = "win32"

    def __getattr__(self, name):
        return getattr(sys, name)


def import_as_on_windows(name, globals=None, *arguments, real=builtins.__import__, **options):
    if name == "sys" and ((globals or {}).get("__package__") or "").startswith(("larp", "dueling")):
        return WindowsSys()
    return real(name, globals, *arguments, **options)


builtins.__import__ = import_as_on_windows
