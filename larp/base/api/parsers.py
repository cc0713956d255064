import json
import math
from collections.abc import Mapping
from typing import IO, Any

from django.conf import settings
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser

from larp.base.refusals import TooLarge

DEEPEST_NESTING = 20
# Enough for the longest record that the judge takes.
MOST_VALUES = 50_000
LONGEST_NUMBER = 40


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
            value = json.loads(body, parse_int=_whole, parse_float=_finite, parse_constant=_finite)
        except RecursionError:
            raise _too_deep() from None
        except ValueError as error:
            raise ParseError(f"The body is not JSON: {error}") from error
        _check_size(value)
        return value


def _whole(text: str) -> int:
    if len(text) > LONGEST_NUMBER:
        raise ParseError(f"A whole number may have at most {LONGEST_NUMBER} digits.")
    return int(text)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ParseError(f"{text[:LONGEST_NUMBER]} is not a finite number.")
    return number


def _check_size(value: object) -> None:
    level, count = [value], 0
    for _ in range(DEEPEST_NESTING):
        level = [
            part
            for each in level
            if isinstance(each, dict | list)
            for part in (each.values() if isinstance(each, dict) else each)
        ]
        count += len(level)
        if count > MOST_VALUES:
            raise ParseError(f"The JSON holds more than {MOST_VALUES:,} values.")
    if any(isinstance(each, dict | list) for each in level):
        raise _too_deep()


def _too_deep() -> ParseError:
    return ParseError(f"The JSON is nested more than {DEEPEST_NESTING} deep.")
