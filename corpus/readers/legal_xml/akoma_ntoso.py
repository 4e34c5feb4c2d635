"""Akoma Ntoso, the OASIS standard for legal XML, written out as the act is printed."""

import re

from lexema.corpus.legal.patterns import DIVISION
from lexema.corpus.readers import xml_trees
from lexema.corpus.readers.prose import BREAK, JOIN, NOTE, QUOTE, STRUCK, Prose, to_prose
from lexema.corpus.readers.xml_trees import Element, name_of, surround, text_of, words_of
from lexema.corpus.text.wordings import any_of, meanings

_LINES = "p subheading crossHeading listIntroduction listWrapUp block td th li br eol tocItem"
_LINE_TAGS = [f"{{*}}{name}" for name in _LINES.split()]
_DIVISIONS = ["book", "part", "title", "chapter", "section"]
_DIVISION_NAMES = meanings("files", "division_names")
_NUMERAL = re.compile(r"\d|[IVXLC]+\b")
_INNER_DIVISION = re.compile(rf" (?={any_of('files', 'inner_divisions')} [IVXL]+\b)")


def read_tree(root: Element) -> Prose:
    language = root.find("*/{*}meta/{*}identification/*/{*}FRBRlanguage")
    names = _DIVISION_NAMES.get("" if language is None else language.get("language", "")[:2])
    date = root.find("*/{*}meta/{*}identification/{*}FRBRWork/{*}FRBRdate")
    fields = {"date": date.get("date")} if date is not None and date.get("date") else {}
    title = _write_heading(root)
    root.extend(root.findall("*/{*}meta/{*}notes"))
    xml_trees.drop(root, "{*}meta")
    for heading in root.iter("{*}heading"):
        # Normattiva puts amended words in double brackets, and two divisions in one heading.
        if "((" in (words := words_of(heading)) or DIVISION.match(words):
            words = words.replace("((", "").replace("))", "").strip()
            xml_trees.set_text(
                heading, _INNER_DIVISION.sub(BREAK, words) if DIVISION.match(words) else words
            )
        heading.tail = BREAK + (heading.tail or "")
    for number in root.iter("{*}num"):
        _mark_number(number, names or [name.title() for name in _DIVISIONS])
    surround(root.iter(*_LINE_TAGS), before="")
    surround(root.iter("{*}authorialNote"), *NOTE)
    surround([*root.iter("{*}del"), *root.iterfind(".//*[@status='removed']")], *STRUCK)
    surround(root.iter("{*}quotedStructure", "{*}embeddedStructure"), *QUOTE)
    return to_prose(text_of(root), title, fields)


def _write_heading(root: Element) -> str:
    """Put the act's type, date and number on a line above its title."""
    if (preface := root.find("*/{*}preface")) is None:
        return ""
    number, name = preface.find(".//{*}docNumber"), preface.find(".//{*}docTitle")
    if number is not None and words_of(number).isdigit():
        previous = number.getprevious()
        if previous is not None and not (previous.tail or "").strip():
            previous.tail = ", n. " if name_of(previous) == "docDate" else " n. "
    title = words_of(name)
    if name is not None and number is not None and number.getnext() is name:
        surround([name])
    return title


def _mark_number(number: Element, division_names: list[str]) -> None:
    unit = number.getparent()
    assert unit is not None
    kind, label = name_of(unit), (number.text or "").strip()
    if kind == "article":
        label, end = f"Art. {label}" if _NUMERAL.match(label) else label, BREAK
    elif kind in _DIVISIONS:
        name = division_names[_DIVISIONS.index(kind)]
        label, end = f"{name} {label}" if _NUMERAL.match(label) else label.strip("-"), BREAK
    else:
        end = JOIN
    number.text = BREAK + label + (" " if len(number) else "")
    number.tail = end + (number.tail or "")
