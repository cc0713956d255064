"""The forms on a page, filled in as someone in a hurry would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass
class Form:
    action: str
    values: dict[str, str] = field(default_factory=dict)


def forms_in(page: str, address: str) -> list[Form]:
    """Those that post. What a form offers is kept, and what it requires gets a plain answer."""
    reader = _FormReader(address)
    reader.feed(page)
    return reader.forms


class _FormReader(HTMLParser):
    def __init__(self, address: str) -> None:
        super().__init__()
        self.address, self.forms = address, list[Form]()
        # Of the form that is being read: its values, and the attributes of its latest menu.
        self._values: dict[str, str] = {}
        self._menu: dict[str, str] = {}
        self._is_pressed = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        name, value, kind = (given.get(each, "") for each in ("name", "value", "type"))
        if tag == "form":
            self._values, self._is_pressed = {}, False
            if given.get("method") == "post":
                action = urljoin(self.address, given.get("action", ""))
                self.forms.append(Form(action, self._values))
        elif tag == "select":
            self._menu = given
        elif tag == "option" and (menu := self._menu.get("name")):
            is_lacking = "required" in self._menu and not self._values.get(menu)
            if "selected" in given or menu not in self._values or is_lacking:
                self._values[menu] = value
        elif tag == "button" and kind != "button" and not self._is_pressed:
            self._is_pressed = True
            self._values |= {name: value} if name else {}
        elif tag in ("input", "textarea") and name:
            if kind not in ("checkbox", "radio"):
                self._values[name] = value or ("1" if "required" in given else "")
            elif "checked" in given or ("required" in given and name not in self._values):
                self._values[name] = value or "on"

    def handle_endtag(self, tag: str) -> None:
        if tag == "form":
            self._values = {}
