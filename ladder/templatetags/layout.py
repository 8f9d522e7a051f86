"""Tags for templates in Django's language, such as allauth's, that need the site's layout."""

from django import template
from django.template import Context, Node, NodeList, RequestContext
from django.template.base import Parser, Token
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from core.links import site_link

register = template.Library()
register.filter("site_link", site_link)


@register.simple_tag(takes_context=True)
def current_under(context: RequestContext, *prefixes: str, unless: str = "") -> SafeString:
    """Marks a navigation link whose section the page is in."""
    path = context.request.path
    is_current = path.startswith(prefixes) and not (unless and path.startswith(unless))
    return mark_safe('aria-current="page"' if is_current else "")


@register.simple_tag(takes_context=True)
def tab(context: RequestContext, label: str, route: str, *args: str, exact: bool = False) -> str:
    url, path = reverse(route, args=args), context.request.path
    current = mark_safe(
        ' aria-current="page"' if path == url or (path.startswith(url) and not exact) else ""
    )
    return format_html('<a href="{}"{}>{}</a>', url, current, label)


@register.simple_tag(takes_context=True)
def page(context: RequestContext, name: str, **parts: str) -> SafeString:
    return mark_safe(render_to_string(name, parts, context.request))


class CaptureNode(Node):
    def __init__(self, name: str, nodelist: NodeList) -> None:
        self.name, self.nodelist = name, nodelist

    def render(self, context: Context) -> str:
        # Its parts were escaped as they were rendered.
        context[self.name] = mark_safe(" ".join(self.nodelist.render(context).split()))
        return ""


@register.tag
def capture(parser: Parser, token: Token) -> CaptureNode:
    """`{% capture name %}…{% endcapture %}` lets a block, such as the title, be used twice."""
    _tag, name = token.split_contents()
    nodelist = parser.parse(("endcapture",))
    parser.delete_first_token()
    return CaptureNode(name, nodelist)
