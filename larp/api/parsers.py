import json
from collections.abc import Mapping
from typing import IO, Any

from django.conf import settings
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser

from larp.core.refusals import TooLarge

DEEPEST_NESTING = 20


class BoundedJSONParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body = stream.read(limit + 1)
        if len(body) > limit:
            raise TooLarge
        try:
            # From bytes, json works out UTF-8, a byte order mark or UTF-16 by itself.
            value = json.loads(body)
            _check_nesting(value)
        except RecursionError:
            raise ParseError(f"The JSON is nested more than {DEEPEST_NESTING} deep.") from None
        except ValueError as error:
            raise ParseError(f"The body is not JSON: {error}") from error
        return value


def _check_nesting(value: object, depth: int = 0) -> None:
    if isinstance(value, dict | list):
        if depth >= DEEPEST_NESTING:
            raise RecursionError
        for part in value.values() if isinstance(value, dict) else value:
            _check_nesting(part, depth + 1)
