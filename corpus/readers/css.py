"""Finds the elements of a page that its styles strike out or hide."""

import re
from collections.abc import Iterator
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from lexema.corpus.errors import InputError

MOST_TRIALS = 50_000_000  # distinct selectors times elements
MOST_MATCHES = 1_000_000

_DECLARATION = re.compile(
    r"(?<![\w-])(text-decoration|display|visibility)(?:-line)?\s*:([^;]*)", re.IGNORECASE
)
_OF_INTEREST = re.compile(r"line-through|display\s*:\s*none|visibility\s*:\s*hidden")
_INLINE = '[hidden], [style*="line-through" i], [style*="display" i], [style*="visibility" i]'


def struck_and_hidden(
    page: LexborHTMLParser, styles: list[LexborNode]
) -> tuple[list[LexborNode], list[LexborNode]]:
    values: dict[tuple[int, str], tuple[LexborNode, str]] = {}
    for nodes, style in _cascade(page, styles):
        for name, value in _DECLARATION.findall(style.lower()):
            values.update({(node.mem_id, name): (node, value) for node in nodes})
    struck = [node for node, value in values.values() if "line-through" in value]
    hidden = [
        node
        for (_, name), (node, value) in values.items()
        if name != "text-decoration" and ("none" in value or "hidden" in value)
    ]
    return struck, hidden


def _cascade(
    page: LexborHTMLParser, styles: list[LexborNode]
) -> Iterator[tuple[list[LexborNode], str]]:
    """Elements and their declarations, the weakest first."""
    sheets = [sheet.text() for sheet in styles if sheet.attrs.get("media") != "print"]
    inline = _INLINE
    if _OF_INTEREST.search("".join(sheets).lower()):
        inline += ', [style*="text-decoration" i]'  # may undo a rule
        yield from _matches(page, [rule for sheet in sheets for rule in _rules(sheet)])
    for node in page.css(inline):
        yield [node], "display: none" if "hidden" in node.attrs else node.attrs.get("style") or ""


def _matches(
    page: LexborHTMLParser, rules: list[tuple[str, str]]
) -> Iterator[tuple[list[LexborNode], str]]:
    # Of the declarations of one property for one selector, only the last has any effect.
    last: dict[tuple[str, str], str] = {}
    for selector, style in rules:
        for name, value in _DECLARATION.findall(style.lower()):
            last.pop((selector, name), None)
            last[selector, name] = value
    if len(last) * len(page.css("*")) > MOST_TRIALS:
        raise InputError(f"its style rules times its elements are over {MOST_TRIALS:,}")
    matches = 0
    for selector, name in sorted(last, key=lambda rule: _specificity(rule[0])):
        with suppress(SelectolaxError):  # browsers, too, pass over what they cannot parse
            nodes = page.css(selector)
            if (matches := matches + len(nodes)) > MOST_MATCHES:
                raise InputError(f"its style rules apply over {MOST_MATCHES:,} times")
            yield nodes, f"{name}:{last[selector, name]}"


def _rules(sheet: str) -> Iterator[tuple[str, str]]:
    import tinycss2

    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            style = tinycss2.serialize(rule.content)
            if _DECLARATION.search(style):
                yield from ((each, style) for each in _selectors(tinycss2.serialize(rule.prelude)))


def _selectors(group: str) -> list[str]:
    return [group.strip()] if "(" in group else [each.strip() for each in group.split(",")]


def _specificity(selector: str) -> tuple[int, int]:
    return selector.count("#"), sum(map(selector.count, ".[:"))
