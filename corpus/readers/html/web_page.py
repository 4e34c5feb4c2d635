"""Web pages, read as a browser shows them, without the site around the text."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from selectolax.lexbor import LexborNode

from lexema.corpus.errors import InputError, NoTextError
from lexema.corpus.legal.patterns import ARTICLE
from lexema.corpus.messages import _
from lexema.corpus.readers.decoding import decode
from lexema.corpus.readers.html.css import struck_and_hidden
from lexema.corpus.readers.html.parsing import parse_page
from lexema.corpus.readers.html.style_sheets import StyleSheets
from lexema.corpus.readers.limits import Loaders
from lexema.corpus.readers.plain_text import unwrap
from lexema.corpus.readers.prose import (
    BREAK,
    END_STRIKE,
    JOIN,
    STRIKE,
    Prose,
    act_heading,
    to_prose,
)
from lexema.corpus.text.wordings import any_of

_Elements = defaultdict[str | None, list[LexborNode]]  # by tag

_NOT_TEXT = "script style noscript template svg iframe select button title"
_BLOCKS = (
    "p div br hr li dt dd td th caption h1 h2 h3 h4 h5 h6 pre blockquote center address section"
    " article aside header footer main figcaption summary table ul ol form fieldset legend figure"
    " details dl"
)
_SITE_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog"}
_SITE_NAME = re.compile(
    r"(?:^|\s)(?:(?:main|site|top|side)[-_]?)?"
    r"(?:nav|navbar|navigation|menu|breadcrumbs?|sidebar|cookies?|skip-?links?)(?![a-z])",
    re.IGNORECASE,
)
_SITE_LINK = re.compile(any_of("files", "site_links"), re.IGNORECASE)
_LONGEST_LETTERHEAD = 150
DEEPEST_SITE_PARTS = 32
_OPENING_NODES = 30  # of a list item, in which its own label is sought
_RAISED = {"o": "º", "a": "ª"}


def read(data: bytes, name: str = "", sheets: Loaders | None = None) -> Prose:
    """Read a page, given its name in its source and that source's style sheets."""
    if b"\0" not in data[:4]:  # as it is in UTF-16
        data = data.rstrip(b"\0")  # Planalto's pages are padded
    # The bytes decide the encoding: pages are often saved again without a change of their meta tag.
    page = parse_page(decode(data))
    if (body := page.body) is None:
        raise NoTextError
    elements: _Elements = defaultdict(list)
    for node in (body.parent or body).traverse():
        elements[node.tag].append(node)
    title = elements["title"][0].text() if elements["title"] else ""
    styles = StyleSheets(sheets or {})
    try:
        struck, hidden = struck_and_hidden(page, styles.rules(page, name))
    except RecursionError:
        raise InputError(_("its style rules have too many brackets within brackets")) from None
    warnings: list[str] = [
        _(
            "its style sheet %(name)r is not in the source, or unreadable;"
            " any text that it strikes out is taken as current",
            name=address[:100],
        )
        for address in styles.missing[:1]
        if page.css_first("body [class], body [id]")
    ]
    _remove(_named(elements, _NOT_TEXT))
    # A whole page is hidden only until a script has run.
    hidden_parts = [node for node in hidden if node.tag not in ("html", "body")]
    unseen = [*hidden_parts, *_site_parts(body, elements)]
    for node in [*struck, *_named(elements, "strike s del")]:
        _mark_struck(node if node.tag != "html" else body)
    _mark_layout(elements)
    _remove(unseen)
    if label := _first_article(hidden_parts):
        warnings.append(_("text that its styles hide is left out, such as %(name)r", name=label))
    headings = page.tags("h1") if elements["h1"] else []
    text = body.text()
    if (hidden or _named(elements, "script img iframe")) and not re.search(r"\w", text):
        raise InputError(_("the page shows no text without its scripts, pictures or hidden parts"))
    prose = to_prose(text, _words(headings[0]) if len(headings) == 1 else title)
    return replace(prose, warnings=tuple(warnings))


def _first_article(nodes: Iterable[LexborNode]) -> str:
    lines = (line.strip(STRIKE) for node in nodes for line in node.text().split(BREAK))
    return next((found["label"] for line in lines if (found := ARTICLE.match(line))), "")


def _named(elements: _Elements, tags: str) -> list[LexborNode]:
    return [node for tag in tags.split() for node in elements[tag]]


def _remove(nodes: Iterable[LexborNode]) -> None:
    for node in nodes:
        node.decompose(recursive=False)  # only detaches it, so that the nodes inside stay valid


def _words(node: LexborNode) -> str:
    return " ".join(re.sub(f"[{BREAK}-{END_STRIKE}]", " ", node.text()).split())


def _site_parts(body: LexborNode, elements: _Elements) -> list[LexborNode]:
    """Return the menus, banners, letterhead and links that the site puts around the text."""
    parts = list(elements["nav"])
    for node in _named(elements, "div ul ol aside section table form"):
        attributes = node.attributes
        names = f"{attributes.get('class')} {attributes.get('id')}"
        if attributes.get("role") in _SITE_ROLES or _SITE_NAME.search(names):
            parts.append(node)
    ends = _named(elements, "header footer")
    _refuse_deep_nesting([*parts, *ends])
    parts += [node for node in ends if _is_of_site(node)]
    if parts:  # a wrapper of the whole text may be named after its menu
        half = max(len(body.text()) // 2, 1000)
        parts = [node for node in parts if len(node.text()) < half]
    parts += [table for table in elements["table"][:1] if _is_letterhead(table, elements["p"])]
    links = elements["a"][:10]
    return parts + [link for link in links if _SITE_LINK.fullmatch(_words(link))]


def _refuse_deep_nesting(parts: list[LexborNode]) -> None:
    """Refuse site parts that nest deeply: the text within is read once for each of them."""
    counted = {part.mem_id for part in parts}
    depths: dict[int, int] = {}
    for part in parts:
        path: list[int] = []
        node: LexborNode | None = part
        while node is not None and node.mem_id not in depths:
            path.append(node.mem_id)
            node = node.parent
        depth = 0 if node is None else depths[node.mem_id]
        for each in reversed(path):
            depths[each] = depth = depth + (each in counted)
        if depth > (limit := DEEPEST_SITE_PARTS):
            raise InputError(_("headers, footers or menus nested over %(limit)s deep", limit=limit))


def _is_of_site(node: LexborNode) -> bool:
    """Whether a header or footer is the site's, and not the text's own."""
    parent = node.parent
    while parent is not None and parent.tag not in ("main", "article", "section"):
        parent = parent.parent
    has_heading = any(act_heading(_words(each)) for each in node.css("h1, h2, p"))
    return parent is None and not has_heading and not node.css_first('[class*="note"]')


def _is_letterhead(table: LexborNode, paragraphs: list[LexborNode]) -> bool:
    """Whether a table opens the page with a coat of arms and the publisher's name."""
    if not table.css_first("img"):
        return False
    words = _words(table)
    opening = next(filter(None, map(_words, paragraphs)), "")
    return len(words) <= _LONGEST_LETTERHEAD and not re.search(r"\d", words) and opening in words


def _mark_struck(node: LexborNode) -> None:
    if (first := node.first_child) is not None:
        first.insert_before(STRIKE)
        node.insert_child(END_STRIKE)


def _mark_layout(elements: _Elements) -> None:
    for node in elements["sup"]:
        if any(each.tag == "sup" for each in islice(node.traverse(), 1, None)):
            continue  # it was left unclosed
        if (raised := node.text().strip()) in _RAISED:
            for part in _text_nodes(node):
                part.replace_with(part.text().replace(raised, _RAISED[raised]))
        elif raised.isdigit() and node.css_first("a"):  # a note's number is no part of the word
            node.insert_before(" ")
    done: set[int] = set()
    for node in elements["pre"]:
        if node.mem_id in done:
            continue
        done.update(each.mem_id for each in node.css("pre"))
        for part in _text_nodes(node):
            if "\n" in (text := part.text()):
                lines = text.replace(text.strip(), unwrap(text.strip()))
                part.replace_with(lines.replace("\n", BREAK))
    for node in elements["ol"]:
        _number_items(node)
    for node in _named(elements, _BLOCKS):
        node.insert_before(BREAK)
        node.insert_after(BREAK)


def _text_nodes(node: LexborNode) -> list[LexborNode]:
    return [each for each in node.traverse(include_text=True) if each.is_text_node]


def _number_items(items: LexborNode) -> None:
    """Write out the numbers of a plain numbered list, unless its items bring their own."""
    first = items.css_first("li")
    if first is None or first.attributes or items.attributes.keys() - {"start"}:
        return
    start = items.attrs.get("start") or "1"
    parts = islice(first.traverse(include_text=True), _OPENING_NODES)
    opening = "".join(part.text() for part in parts if part.is_text_node)
    if not start.isdecimal() or re.match(r"\W*(?:\d|Art|\w{1,4} ?[-–.)])", opening):
        return
    for number, item in enumerate((n for n in items.iter() if n.tag == "li"), int(start[:9])):
        if item.first_child is not None:
            item.first_child.insert_before(f"{number}.{JOIN}")
