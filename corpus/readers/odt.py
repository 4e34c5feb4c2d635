"""OpenDocument texts, as they read with all tracked changes accepted."""

from lexema.corpus.errors import NO_TEXT, InputError
from lexema.corpus.readers.marks import END_NOTE, END_STRIKE, JOIN, NOTE, STRIKE, to_prose
from lexema.corpus.readers.numbering import Level, Numbering
from lexema.corpus.readers.prose import Prose
from lexema.corpus.readers.trees import (
    Element,
    drop,
    name_of,
    office_parts,
    set_text,
    surround,
    text_of,
)

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_UNSEEN = "tracked-changes annotation note-citation number desc binary-data table-of-content"


def read(data: bytes) -> Prose:
    parts = office_parts(data, "content.xml", "styles.xml")
    body = parts["content.xml"].find("{*}body")
    if body is None:
        raise InputError(NO_TEXT)
    drop(body, *(f"{{*}}{name}" for name in _UNSEEN.split()))
    styles = [style for root in parts.values() for style in root.iter(f"{_STYLE}style")]
    struck = _styles_with(styles, f"{_STYLE}text-line-through-style", "solid")
    hidden = _styles_with(styles, f"{_TEXT}display", "none")
    _write_numbers(body, list(parts.values()))
    styled = body.iter(f"{_TEXT}p", f"{_TEXT}h", f"{_TEXT}span")
    for element in list(styled) if struck or hidden else ():
        if (style := element.get(f"{_TEXT}style-name")) in hidden:
            set_text(element, "")
        elif style in struck:
            surround([element], STRIKE, END_STRIKE)
    surround(body.iter(f"{_TEXT}s", f"{_TEXT}tab"), " ", "")
    surround(body.iter(f"{_TEXT}p", f"{_TEXT}h", f"{_TEXT}line-break"), before="")
    surround(body.iter("{*}text-box"))
    surround(body.iter(f"{_TEXT}note"), NOTE, END_NOTE)
    return to_prose(text_of(body))


def _styles_with(styles: list[Element], attribute: str, value: str) -> set[str]:
    """The names of the styles that set a text property to a value, or inherit it."""
    own: dict[str, str] = {}
    heirs: dict[str, list[str]] = {}
    for style in styles:
        name, properties = style.get(f"{_STYLE}name", ""), style.find(f"{_STYLE}text-properties")
        if properties is not None and (setting := properties.get(attribute)):
            own[name] = setting
        else:
            heirs.setdefault(style.get(f"{_STYLE}parent-style-name", ""), []).append(name)
    names = [name for name, setting in own.items() if setting == value]
    for name in names:  # grows as heirs are found
        names += heirs.pop(name, [])
    return set(names)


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


def _numbering(style: Element) -> Numbering:
    levels = {}
    for level in style.iter(f"{_TEXT}list-level-style-number", f"{_TEXT}outline-level-style"):
        if number_style := level.get(f"{_STYLE}num-format"):
            depth, shown = _integer(level, "level"), _integer(level, "display-levels")
            numbers = ".".join(f"%{each}" for each in range(1, 11)[max(0, depth - shown) : depth])
            prefix, suffix = (level.get(f"{_STYLE}num-{end}", "") for end in ("prefix", "suffix"))
            start = _integer(level, "start-value")
            levels[depth - 1] = Level(prefix + numbers + suffix, number_style, start)
    return Numbering(levels)


def _integer(element: Element, attribute: str) -> int:
    return int(element.get(_TEXT + attribute) or 1)
