import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from html.parser import HTMLParser

import pytest
from django.apps import apps
from django.db import connection

from larp.base.refusals import Refusal


@contextmanager
def refused(code, match=None):
    with pytest.raises(Refusal, match=match) as caught:
        yield caught
    assert caught.value.code == code


def stored_data():
    """Every row of ours, to show that a refused request changed nothing."""
    ours = (model for model in apps.get_models() if model.__module__.startswith(("larp", "duel")))
    return {model._meta.label: list(model.objects.order_by("pk").values()) for model in ours}


def race(*tasks):
    """Run the tasks at once, each on its own connection. Returns their results or refusals."""
    start = threading.Barrier(len(tasks))

    def run(task):
        start.wait()
        try:
            return task()
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(tasks)) as pool:
        return list(pool.map(run, tasks))


def form_values(response):
    """What a browser would send from the page's form, untouched."""
    reader = _FormReader()
    reader.feed(response.text)
    return reader.values


class _FormReader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values = {}
        self._select = self._textarea = None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name = attributes.get("name")
        if tag == "input" and name and attributes.get("id") != "site-search":
            if attributes.get("type") not in ("radio", "checkbox") or "checked" in attributes:
                unset = "on" if "checked" in attributes else ""
                value = attributes.get("value", unset)
                if name in self.values and (unset or name.startswith("initial-")):
                    earlier = self.values[name]
                    value = [*(earlier if isinstance(earlier, list) else [earlier]), value]
                self.values[name] = value
        elif tag == "select":
            self._select = name
        elif tag == "option" and ("selected" in attributes or self._select not in self.values):
            self.values[self._select] = attributes["value"]
        elif tag == "textarea":
            self._textarea = name

    def handle_data(self, text):
        if self._textarea:
            self.values[self._textarea], self._textarea = text.removeprefix("\n"), None
