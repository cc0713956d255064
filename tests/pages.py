"""Reading a page as a person does, and pressing its buttons, with Django's test client."""

import re
from html import unescape

from django.utils.html import strip_tags


def words(response):
    """The page's text, on one line."""
    return " ".join(unescape(strip_tags(response.text)).split())


def form_with(response, button):
    """The address and the hidden values that pressing the first button of that name sends."""
    for form in re.findall(r"<form\b.*?</form>", response.text, re.DOTALL):
        for attributes, label in re.findall(r"<button([^>]*)>(.*?)</button>", form, re.DOTALL):
            if unescape(strip_tags(label)).strip() == button:
                opening = form.partition(">")[0]
                action = re.search(r'action="([^"]*)"', attributes + opening)
                values = re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)"', form)
                return unescape(action[1]) if action else response.request["PATH_INFO"], dict(
                    values
                )
    raise AssertionError(f"No button says {button!r} in: {words(response)}")


def press(response, button, **typed):
    address, values = form_with(response, button)
    return response.client.post(address, values | typed, follow=True)
