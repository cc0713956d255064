"""Lets `manage.py test` run the suite, which is written for pytest."""

import os
import subprocess
import sys


class PytestRunner:
    def __init__(self, failfast=False, **options):
        self.flags = ["--exitfirst"] if failfast else []

    def run_tests(self, labels):
        environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
        command = [sys.executable, "-m", "pytest", *self.flags, *labels]
        return subprocess.run(command, env=environment, check=False).returncode
