"""Parses a web page, unless its nesting would make that slow."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from lexema.corpus.errors import InputError
from lexema.corpus.messages import _

DEEPEST_ELEMENTS = 5_000  # pages that never close a tag reach some hundreds
MOST_OPEN_FORMATS = 200
_PIECE = 16_000  # characters
# The parser opens each of these again in every later paragraph, unless it has its equal.
_FORMATS = re.compile("a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u")
# Ends whatever a piece was cut in, and marks the place that the parser has then reached.
_PROBE = "--></script></style></textarea></title></select><lexema-probe>"
_TEMPLATE = re.compile("(</?)template", re.IGNORECASE)  # its content is outside the tree
_SELF_CLOSED = re.compile(
    r"<(?!(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)\b)"
    r"([a-z][\w:-]*+)([^<>]*)/>"
)
_XHTML = re.compile(r"\s*<\?xml|.{0,2000}?http://www.w3.org/1999/xhtml", re.DOTALL)


def parse_page(source: str) -> LexborHTMLParser:
    if _XHTML.match(source):  # there, <s/> is closed; in HTML it would strike the rest of the page
        source = _SELF_CLOSED.sub(r"<\1\2></\1>", source)
    _refuse_deep_nesting(source)
    return LexborHTMLParser(source)


def _refuse_deep_nesting(source: str) -> None:
    """Measure the nesting by parsing the page in pieces, each after the tags left open before it.

    The parser looks through all open elements at each tag, and cannot be stopped once it has begun.
    """
    if source.count("<") <= DEEPEST_ELEMENTS // 2:
        return
    start, open_tags = 0, ""
    while start < len(source):
        end = cut if (cut := source.find("<", start + _PIECE)) > 0 else len(source)
        piece = open_tags + _TEMPLATE.sub(r"\1object", source[start:end])
        tree = LexborHTMLParser(piece + _PROBE)
        if probes := tree.tags("lexema-probe"):
            ancestors = _ancestors(probes[-1])
            if len(ancestors) > (limit := DEEPEST_ELEMENTS):
                raise InputError(_("its elements are nested over %(limit)s deep", limit=limit))
            tags = list(map(_start_tag, reversed(ancestors)))
            if len(set(tags)) > (limit := MOST_OPEN_FORMATS):
                raise InputError(_("it leaves over %(limit)s different tags unclosed", limit=limit))
            open_tags = "".join(tags)
        start = end


def _ancestors(node: LexborNode) -> list[LexborNode]:
    found = []
    while (parent := node.parent) is not None and parent.tag not in ("body", "html"):
        found.append(node := parent)
    return found


def _start_tag(node: LexborNode) -> str:
    is_format = _FORMATS.fullmatch(node.tag or "")
    return f"<{node.tag} id={hash(tuple(node.attributes.items())) if is_format else 0}>"
