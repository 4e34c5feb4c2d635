"""Markdown, read as it is shown."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from lexema.corpus.errors import InputError
from lexema.corpus.legal.patterns import ARTICLE, DIVISION
from lexema.corpus.messages import _
from lexema.corpus.readers.decoding import decode
from lexema.corpus.readers.prose import END_STRIKE, STRIKE, Prose, take_strike_marks
from lexema.corpus.text.cleaning import clean

_LINE_TAG = re.compile(r"<(?:br|/(?:p|div|li|t[dh]|h\d))\b", re.IGNORECASE)
_STRIKE_TAG = re.compile(r"<(/?)(?:s|strike|del)(?:\s[^>]*)?>", re.IGNORECASE)
_STRIKE_MARKS = {"s_open": STRIKE, "s_close": END_STRIKE}
DEEPEST_BLOCKS = 50  # a list takes two levels, and a quotation one


def read(data: bytes) -> Prose:
    """Read one block a line. An opening heading is the title."""
    # Statutes indent their items; that does not make them code.
    parser = MarkdownIt(options_update={"maxNesting": DEEPEST_BLOCKS})
    parser.enable(["table", "strikethrough"]).disable(["code", "html_block"])
    blocks = parser.parse(clean(decode(data)).replace("#\xa0", "# "))
    if any(block.nesting > 0 and block.level + 1 >= DEEPEST_BLOCKS for block in blocks):
        cause = _("nested deeper than the limit of %(limit)s levels", limit=DEEPEST_BLOCKS)
        raise InputError(cause)  # the parser drops what lies deeper
    lines, marker = [], ""
    for block in blocks:
        if block.type == "list_item_open" and block.info:
            marker = f"{block.info}{block.markup} "
        elif block.type in ("inline", "fence"):
            text = "".join(map(_visible, block.children or [block]))
            lines.append(marker + text.strip())
            marker = ""
    title = take_strike_marks(lines[0])[0] if lines and blocks[0].type == "heading_open" else ""
    text, struck = take_strike_marks(clean("\n".join(lines)))
    return Prose(text, "" if ARTICLE.match(title) or DIVISION.match(title) else title, struck)


def _visible(token: Token) -> str:
    is_tag = token.type == "html_inline"
    if token.type in ("softbreak", "hardbreak") or (is_tag and _LINE_TAG.match(token.content)):
        return "\n"
    if is_tag and (strike := _STRIKE_TAG.match(token.content)):
        return END_STRIKE if strike[1] else STRIKE
    return "" if is_tag else _STRIKE_MARKS.get(token.type, token.content)
