"""Web pages, read as a browser shows them, without the site around the text."""

import codecs
import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from lexema.corpus.readers.css import struck_and_hidden
from lexema.corpus.readers.marks import BREAK, END_STRIKE, JOIN, STRIKE, to_prose
from lexema.corpus.readers.prose import Prose
from lexema.corpus.readers.text import decode
from lexema.corpus.readers.titles import act_heading
from lexema.corpus.wrapping import unwrap

_NOT_TEXT = "script style noscript template svg iframe select button title"
_BLOCKS = (
    "p div br hr li dt dd td th caption h1 h2 h3 h4 h5 h6 pre blockquote center address section"
    " article aside header footer main figcaption summary table ul ol"
)
_SITE_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog"}
_SITE_NAME = re.compile(
    r"(?:^|\s)(?:(?:main|site|top|side)[-_]?)?"
    r"(?:nav|navbar|navigation|menu|breadcrumbs?|sidebar|cookies?|skip-?links?)(?![a-z])",
    re.IGNORECASE,
)
_SITE_LINK = re.compile(
    r"(?:vide )?texto (?:para impressão|compilado)|mensagem de veto|imprimir|voltar(?: ao topo)?",
    re.I,
)
_LONGEST_LETTERHEAD = 150
_RAISED = {"o": "º", "a": "ª"}


def read(data: bytes) -> Prose:
    if not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.rstrip(b"\0")  # Planalto's pages are padded
    # The bytes decide the encoding: pages are often saved again without a change of their meta tag.
    page = LexborHTMLParser(decode(data))
    titles = page.tags("title")
    title = titles[0].text() if titles else ""
    if (body := page.body) is None:
        return to_prose("")
    struck, hidden = struck_and_hidden(page)
    page.strip_tags(_NOT_TEXT.split())
    for node in [*hidden, *page.css("[hidden]"), *_site_parts(page, body)]:
        if node.tag not in ("html", "body"):  # hidden only until a script has run
            node.decompose(recursive=False)
    for node in [*struck, *page.tags("strike"), *page.tags("s"), *page.tags("del")]:
        _mark_struck(node if node.tag != "html" else body)
    _mark_layout(page)
    headings = page.tags("h1")
    return to_prose(body.text(), _words(headings[0]) if len(headings) == 1 else title)


def _words(node: LexborNode) -> str:
    return " ".join(re.sub(f"[{BREAK}-{END_STRIKE}]", " ", node.text()).split())


def _site_parts(page: LexborHTMLParser, body: LexborNode) -> list[LexborNode]:
    parts = page.tags("nav")
    for node in page.css("[role], :is(div, ul, aside, table, a):is([class], [id])"):
        attributes = node.attributes
        names = f"{attributes.get('class')} {attributes.get('id')}"
        if attributes.get("role") in _SITE_ROLES or _SITE_NAME.search(names):
            parts.append(node)
    parts += [node for node in page.tags("header") + page.tags("footer") if _is_of_site(node)]
    if parts:  # a wrapper of the whole text may be named after its menu
        half = max(len(body.text()) // 2, 1000)
        parts = [node for node in parts if len(node.text()) < half]
    links = page.tags("a")[:10]
    return parts + _letterhead(page) + [a for a in links if _SITE_LINK.fullmatch(_words(a))]


def _is_of_site(node: LexborNode) -> bool:
    """Whether a header or footer is the site's, and not the text's own."""
    parent = node.parent
    while parent is not None and parent.tag not in ("main", "article", "section"):
        parent = parent.parent
    has_heading = any(act_heading(_words(each)) for each in node.css("h1, h2, p"))
    return parent is None and not has_heading and not node.css_first('[class*="note"]')


def _letterhead(page: LexborHTMLParser) -> list[LexborNode]:
    """The table that opens a page with a coat of arms and the publisher's name."""
    table = page.css_first("table")
    if table is None or not table.css_first("img") or page.body is None:
        return []
    words = _words(table)
    if len(words) > _LONGEST_LETTERHEAD or re.search(r"\d", words):
        return []
    return [table] if page.body.text().lstrip().startswith(table.text().strip()) else []


def _mark_struck(node: LexborNode) -> None:
    if (first := node.first_child) is not None:
        first.insert_before(STRIKE)
        node.insert_child(END_STRIKE)


def _mark_layout(page: LexborHTMLParser) -> None:
    for node in page.tags("sup"):
        if (raised := node.text().strip()) in _RAISED:
            node.insert_before(node.text().replace(raised, _RAISED[raised]))
            node.decompose(recursive=False)
        elif raised.isdigit() and node.css_first("a"):  # a note's number is no part of the word
            node.insert_before(" ")
    for node in page.tags("pre"):
        for part in list(node.traverse(include_text=True)):
            if part.is_text_node and "\n" in (text := part.text()):
                lines = text.replace(text.strip(), unwrap(text.strip()))
                part.replace_with(lines.replace("\n", BREAK))
    for node in page.css("ol > li:not([class*=unstyled]):first-child"):
        _number_items(node)
    for tag in _BLOCKS.split():
        for node in page.tags(tag):
            node.insert_before(BREAK)
            node.insert_after(BREAK)


def _number_items(first: LexborNode) -> None:
    """Write out the numbers of a plain numbered list, unless its items bring their own."""
    if (items := first.parent) is None or items.attributes.keys() - {"start"}:
        return
    start = items.attrs.get("start") or "1"
    if not start.isdecimal() or re.match(r"\W*(?:\d|Art|\w{1,4} ?[-–.)])", first.text()):
        return
    for number, item in enumerate((n for n in items.iter() if n.tag == "li"), int(start[:9])):
        if item.first_child is not None:
            item.first_child.insert_before(f"{number}.{JOIN}")
