"""Word documents, as they read with all tracked changes accepted."""

from collections.abc import Iterator

from lexema.corpus.readers import xml_trees
from lexema.corpus.readers.office.list_numbering import Level, ListNumbering
from lexema.corpus.readers.prose import BREAK, JOIN, NOTE, STRUCK, Prose, to_prose
from lexema.corpus.readers.xml_trees import Element, drop, name_of, surround, text_of

_PARTS = ("document", "styles", "numbering", "footnotes", "endnotes")
_UNSEEN = ("{*}del", "{*}moveFrom", "{*}instrText", "{*}Fallback", "{*}posOffset", "{*}align")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": BREAK, "cr": BREAK, "noBreakHyphen": "-"}
_NUMBER_STYLES = {
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
    "ordinal": "1º",
}


def read(data: bytes) -> Prose:
    found = xml_trees.office_parts(data, *(f"word/{name}.xml" for name in _PARTS))
    parts = {name[5:-4]: root for name, root in found.items()}
    body = parts["document"]
    styles = {_get(each, "styleId"): each for each in _children(parts.get("styles"), "style")}
    for kind in "footnote", "endnote":
        notes = {_get(note, "id"): note for note in _children(parts.get(f"{kind}s"), kind)}
        for reference in list(body.iter(f"{{*}}{kind}Reference")):
            if (note := notes.pop(_get(reference, "id"), None)) is not None:
                reference.append(note)
                surround([reference], *NOTE)
    joined = _accept_changes(body)
    for element in body.iter():  # the white space of indented XML is not text
        element.tail = element.tail and element.tail.strip()
        if len(element):
            element.text = element.text and element.text.strip()
    if "numbering" in parts:
        _write_numbers(body, styles, parts["numbering"])
    for name, character in _CHARACTERS.items():
        surround(body.iter(f"{{*}}{name}"), character, "")
    surround(_runs_with(body, styles, "strike", "dstrike"), *STRUCK)
    for run in list(_runs_with(body, styles, "vanish")):
        del run[:]
    surround((p for p in body.iter("{*}p") if p not in joined), before="")
    surround(body.iter("{*}txbxContent"))
    return to_prose(text_of(body))


def _get(element: Element | None, attribute: str = "val") -> str:
    """Return an attribute in its element's namespace, which differs in Strict files."""
    if element is None:
        return ""
    return element.get(f"{str(element.tag).split('}')[0]}}}{attribute}", "")


def _children(element: Element | None, name: str) -> list[Element]:
    return [] if element is None else element.findall(f"{{*}}{name}")


def _accept_changes(body: Element) -> set[Element]:
    """Remove what was deleted, and return the paragraphs that lost their end."""
    joined = set()
    for deletion in list(body.iter("{*}del", "{*}moveFrom")):
        above = list(deletion.iterancestors())
        if name_of(above[0]) == "trPr":
            del above[1][:]
        elif len(above) > 2 and name_of(above[1]) == "pPr":
            joined.add(above[2])
            above[2].remove(above[1])
    drop(body, *_UNSEEN, "{*}rPrChange", "{*}pPrChange")
    return joined


def _runs_with(body: Element, styles: dict[str, Element], *effects: str) -> Iterator[Element]:
    """Return the runs of text that have an effect, of their own or from a style."""

    def setting(owner: Element | None) -> bool | None:
        switches = [] if owner is None else [owner.find(f"{{*}}rPr/{{*}}{e}") for e in effects]
        values = [_get(each) not in ("0", "false", "off") for each in switches if each is not None]
        return any(values) if values else None

    own = {name: setting(style) for name, style in styles.items()}
    parents = {name: _get(style.find("{*}basedOn")) for name, style in styles.items()}
    styled = {name for name, is_on in xml_trees.with_inherited(own, parents).items() if is_on}
    owners = [each.getparent() for each in body.iter(*(f"{{*}}{e}" for e in effects))]
    runs = {p.getparent(): None for p in owners if p is not None}
    for use in body.iter("{*}rStyle", "{*}pStyle") if styled else ():
        if _get(use) in styled:
            runs.update(dict.fromkeys(list(use.iterancestors())[1].iter("{*}r")))
    return (r for r in runs if r is not None and name_of(r) == "r" and setting(r) is not False)


def _write_numbers(body: Element, styles: dict[str, Element], definitions: Element) -> None:
    lists = {
        _get(each, "abstractNumId"): ListNumbering(dict(map(_level, _children(each, "lvl"))))
        for each in _children(definitions, "abstractNum")
    }
    uses = {_get(each, "numId"): each for each in _children(definitions, "num")}
    started = set()
    for properties in body.iter("{*}pPr"):
        name = _list_property(properties, styles, "numId")
        if name not in uses or (paragraph := properties.getparent()) is None:
            continue
        if (numbering := lists.get(_get(uses[name].find("{*}abstractNumId")))) is None:
            continue
        depth = int(_list_property(properties, styles, "ilvl") or 0)
        for override in _children(uses[name], "lvlOverride") if name not in started else ():
            start = _get(override.find("{*}startOverride"))
            if start and int(_get(override, "ilvl") or 0) == depth:
                numbering.restart(depth, int(start))
        started.add(name)
        if label := numbering.next_label(depth):
            paragraph.text = label + (JOIN if text_of(paragraph).strip() else "")


def _list_property(properties: Element, styles: dict[str, Element], name: str) -> str:
    """Return a paragraph's own numbering property, or else that of its styles."""
    style = styles.get(_get(properties.find("{*}pStyle")))
    value = _get(properties.find(f"{{*}}numPr/{{*}}{name}"))
    for _ in styles:  # styles may be based on one another in a circle
        if value or style is None:
            break
        value = _get(style.find(f"{{*}}pPr/{{*}}numPr/{{*}}{name}"))
        style = styles.get(_get(style.find("{*}basedOn")))
    return value


def _level(level: Element) -> tuple[int, Level]:
    style = _get(level.find("{*}numFmt"))
    pattern = "" if style == "bullet" else _get(level.find("{*}lvlText"))
    start = int(_get(level.find("{*}start")) or 1)
    return int(_get(level, "ilvl") or 0), Level(pattern, _NUMBER_STYLES.get(style, "1"), start)
