"""Markdown → the text that a reader sees."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from lexema.corpus.headings import ARTICLE, DIVISION
from lexema.corpus.readers import Prose, clean, decode

_LINE_TAG = re.compile(r"<(?:br|/(?:p|div|li|t[dh]|h\d))\b", re.IGNORECASE)


def read(data: bytes) -> Prose:
    title, text = plain_text(clean(decode(data)))
    return Prose(clean(text), "" if ARTICLE.match(title) or DIVISION.match(title) else title)


def plain_text(markdown: str) -> tuple[str, str]:
    """The opening heading, if there is one, and the whole text with one block a line."""
    # Statutes indent their items; that does not make them code.
    blocks = MarkdownIt().enable("table").disable(["code", "html_block"]).parse(markdown)
    lines, marker = [], ""
    for block in blocks:
        if block.type == "list_item_open" and block.info:
            marker = f"{block.info}{block.markup} "
        elif block.type in ("inline", "fence"):
            text = "".join(map(_visible, block.children or [block]))
            lines.append(marker + text.strip())
            marker = ""
    has_title = bool(lines) and blocks[0].type == "heading_open"
    return lines[0] if has_title else "", "\n".join(lines)


def _visible(token: Token) -> str:
    is_tag = token.type == "html_inline"
    if token.type in ("softbreak", "hardbreak") or (is_tag and _LINE_TAG.match(token.content)):
        return "\n"
    return "" if is_tag else token.content
