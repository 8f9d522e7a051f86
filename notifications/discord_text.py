"""Discord's rules for a webhook's address and for the text of a message."""

import re
from collections.abc import Iterable, Iterator

MAX_MESSAGE_LENGTH = 2000
_ADDRESS = re.compile(
    r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com"
    r"(/api(?:/v\d\d?)?/webhooks/\d{1,25}/[\w-]{1,150})/?(\?thread_id=\d{1,25})?",
    re.ASCII,
)
# Formatting, links, emoji and mentions all begin with one of these.
_SPECIAL = re.compile(r"([\\*_~`|<>\[\]()#@:-])")


def webhook_path(url: str) -> str | None:
    match = _ADDRESS.fullmatch(url)
    return match[1] + (match[2] or "") if match else None


def escape_markdown(text: object) -> str:
    return _SPECIAL.sub(r"\\\1", str(text))


def length(text: str) -> int:
    """In UTF-16 units, which is never fewer than Discord counts."""
    return len(text.encode("utf-16-le")) // 2


def split_into_messages(lines: Iterable[str]) -> Iterator[list[str]]:
    """Groups of whole lines that each fit in a message."""
    group: list[str] = []
    size = -1
    for line in lines:
        if group and size + 1 + length(line) > MAX_MESSAGE_LENGTH:
            yield group
            group, size = [], -1
        group.append(line)
        size += 1 + length(line)
    if group:
        yield group
