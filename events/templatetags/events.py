from django import template
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

register = template.Library()

# No raw HTML, and no images: those would have readers' browsers call other sites.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")


@register.filter
def markdown(text: str) -> SafeString:
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            # The page already has its h1.
            token.tag = "h2" if token.tag in ("h1", "h2") else "h3"
        # A table's alignment comes as an inline style, which the site's policy forbids.
        token.attrs.pop("style", None)
    html: str = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return mark_safe(html)
