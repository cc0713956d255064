"""Django's `url` tag, remembering its answers. Reversing was a tenth of a sheet's time."""

from functools import lru_cache

from django import template
from django.template import Context, defaulttags
from django.template.base import Node, Parser, Token
from django.urls import reverse
from django.utils.html import escape

register = template.Library()


@register.tag
def url(parser: Parser, token: Token) -> Node:
    node = defaulttags.url(parser, token)
    return node if node.kwargs or node.asvar else _Remembered(node.view_name, node.args, {}, None)


class _Remembered(defaulttags.URLNode):
    def render(self, context: Context) -> str:
        args = (str(each.resolve(context)) for each in self.args)
        return _address(self.view_name.resolve(context), *args)


@lru_cache(maxsize=8192)
def _address(name: str, *args: str) -> str:
    return escape(reverse(name, args=args))
