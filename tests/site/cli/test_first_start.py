"""What a start leaves unloaded, so as to be quick."""

import os
import subprocess
import sys

HEAVY = {"icepool", "networkx", "openskill", "chardet", "python_calamine", "rich", "zxingcpp"}
START = """
import sys, django
# Only the development tools bring it. The REST framework would load it, and its decoder.
sys.modules["requests"] = None
django.setup()
import larp.site.cli.serve
print(*sys.modules)
larp.site.cli.serve.load_application()
print(*sys.modules)
"""


def test_the_site_starts_without_the_libraries_that_few_pages_need():
    variables = os.environ | {"DJANGO_SETTINGS_MODULE": "larp.site.settings"}
    loaded = subprocess.check_output([sys.executable, "-c", START], env=variables, text=True)
    supervisor, server = (set(line.split()) for line in loaded.splitlines())
    assert "larp.campaign.sheet.web.sheet" in server
    assert server.isdisjoint(HEAVY)
    assert not [name for name in supervisor if name.endswith(".urls") and "larp" in name]
