"""Debian's Caddy on loopback, with an authority of its own that nothing else trusts."""

import os
import shutil
import socket
import subprocess

import pytest

needs_caddy = pytest.mark.skipif(not shutil.which("caddy"), reason="Caddy is not installed.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Caddy:
    """Its file starts as Debian's does, with one page for every name on plain http."""

    def __init__(self, folder):
        self.folder, self.file, self.process = folder, folder / "Caddyfile", None
        self.http_port, self.https_port = free_port(), free_port()
        self.authority = folder / "caddy/pki/authorities/local/root.crt"
        options = "admin off\nlocal_certs\nskip_install_trust\ndefault_bind 127.0.0.1"
        ports = f"http_port {self.http_port}\nhttps_port {self.https_port}"
        folder.mkdir(parents=True)
        self.file.write_text(
            f"{{\n{options}\n{ports}\n}}\n:{self.http_port} {{\nrespond Welcome\n}}\n", "utf-8"
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process:
            self.process.kill()
            self.process.wait()

    def restart(self):
        self.__exit__()
        homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        with (self.folder / "log").open("w") as log:
            command = ["caddy", "run", "--config", self.file]
            self.process = subprocess.Popen(command, env=os.environ | homes, stderr=log)
