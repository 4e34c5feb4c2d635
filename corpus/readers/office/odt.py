"""OpenDocument texts, as they read with all tracked changes accepted."""

from collections.abc import Callable

from lexema.corpus.errors import NoTextError
from lexema.corpus.readers import xml_trees
from lexema.corpus.readers.office.list_numbering import Level, ListNumbering
from lexema.corpus.readers.prose import JOIN, NOTE, STRUCK, Prose, to_prose
from lexema.corpus.readers.xml_trees import Element, drop, name_of, surround, text_of

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_UNSEEN = "tracked-changes annotation note-citation number desc binary-data table-of-content"


def read(data: bytes) -> Prose:
    parts = xml_trees.office_parts(data, "content.xml", "styles.xml")
    body = parts["content.xml"].find("{*}body")
    if body is None:
        raise NoTextError
    drop(body, *xml_trees.tags(_UNSEEN))
    styles = [style for root in parts.values() for style in root.iter(f"{_STYLE}style")]
    struck = _settings(styles, f"{_STYLE}text-line-through-style", lambda line: line != "none")
    hidden = _settings(styles, f"{_TEXT}display", lambda display: display == "none")
    _write_numbers(body, list(parts.values()))
    styled = body.iter(f"{_TEXT}p", f"{_TEXT}h", f"{_TEXT}span")
    for element in list(styled) if hidden else ():
        if hidden.get(element.get(f"{_TEXT}style-name", "")):
            xml_trees.set_text(element, "")
    if any(struck.values()):
        _mark_struck(body, struck, False)
    surround(body.iter(f"{_TEXT}s", f"{_TEXT}tab"), " ", "")
    surround(body.iter(f"{_TEXT}p", f"{_TEXT}h", f"{_TEXT}line-break"), before="")
    surround(body.iter("{*}text-box"))
    surround(body.iter(f"{_TEXT}note"), *NOTE)
    return to_prose(text_of(body))


def _settings(
    styles: list[Element], attribute: str, is_on: Callable[[str], bool]
) -> dict[str, bool]:
    """Return whether a text property is on, for each style that sets or inherits it."""
    own: dict[str, bool | None] = {}
    parents = {}
    for style in styles:
        name, properties = style.get(f"{_STYLE}name", ""), style.find(f"{_STYLE}text-properties")
        value = None if properties is None else properties.get(attribute)
        own[name] = is_on(value) if value else None
        parents[name] = style.get(f"{_STYLE}parent-style-name", "")
    return xml_trees.with_inherited(own, parents)


def _mark_struck(element: Element, styles: dict[str, bool], is_within_struck: bool) -> None:
    """Mark where striking starts and ends. A span may switch off its paragraph's."""
    is_struck = styles.get(element.get(f"{_TEXT}style-name", ""), is_within_struck)
    for child in element:
        _mark_struck(child, styles, is_struck)
    if is_struck != is_within_struck:
        surround([element], *(STRUCK if is_struck else STRUCK[::-1]))


def _write_numbers(body: Element, roots: list[Element]) -> None:
    lists = {
        style.get(f"{_STYLE}name") if name_of(style) == "list-style" else None: _numbering(style)
        for root in roots
        for style in root.iter(f"{_TEXT}list-style", f"{_TEXT}outline-style")
    }
    for element in body.iter(f"{_TEXT}list", f"{_TEXT}list-item", f"{_TEXT}h"):
        nest = [element, *element.iterancestors(f"{_TEXT}list")]
        label = ""
        if name_of(element) == "h":
            if len(nest) == 1 and None in lists and not element.get(f"{_TEXT}is-list-header"):
                label = lists[None].next_label(_integer(element, "outline-level") - 1)
        elif numbering := lists.get(nest[-1].get(f"{_TEXT}style-name", "")):
            if name_of(element) == "list":
                goes_on = element.get(f"{_TEXT}continue-numbering") == "true"
                if len(nest) == 1 and not goes_on and not element.get(f"{_TEXT}continue-list"):
                    numbering.restart(0)
            elif len(element) and name_of(element[0]) != "list":
                if element.get(f"{_TEXT}start-value"):
                    numbering.restart(len(nest) - 2, _integer(element, "start-value"))
                label = numbering.next_label(len(nest) - 2)
        if label:
            surround([element], label + (JOIN if text_of(element).strip() else ""), "")


def _numbering(style: Element) -> ListNumbering:
    levels = {}
    for level in style.iter(f"{_TEXT}list-level-style-number", f"{_TEXT}outline-level-style"):
        if number_style := level.get(f"{_STYLE}num-format"):
            depth, shown = _integer(level, "level"), _integer(level, "display-levels")
            numbers = ".".join(f"%{each}" for each in range(1, 11)[max(0, depth - shown) : depth])
            prefix, suffix = (level.get(f"{_STYLE}num-{end}", "") for end in ("prefix", "suffix"))
            start = _integer(level, "start-value")
            levels[depth - 1] = Level(prefix + numbers + suffix, number_style, start)
    return ListNumbering(levels)


def _integer(element: Element, attribute: str) -> int:
    return int(element.get(_TEXT + attribute) or 1)
