"""Legislation in XML, written out as the act is printed: LexML and Akoma Ntoso."""

import re

from lexema.corpus.errors import HOLDS_TERMS, InputError
from lexema.corpus.legal.patterns import DIVISION
from lexema.corpus.messages import _
from lexema.corpus.readers import xml_trees
from lexema.corpus.readers.decoding import decode
from lexema.corpus.readers.prose import BREAK, JOIN, NOTE, QUOTE, STRUCK, Prose, to_prose
from lexema.corpus.readers.xml_trees import Element, drop, name_of, surround, text_of, words_of
from lexema.corpus.text.wordings import any_of, meanings

# The elements that end a line, and those that divide an act.
_LEXML_LINES = (
    "p Epigrafe Ementa Preambulo NomeAgrupador TituloDispositivo Omissis td th li br Nota Anexo"
    " LocalDataFecho NomePessoa Cargo Assinatura"
)
_LEXML_DIVISIONS = ("Parte", "Livro", "Titulo", "Capitulo", "Secao", "Subsecao")
_AKN_LINES = "p subheading crossHeading listIntroduction listWrapUp block td th li br eol tocItem"
_AKN_DIVISIONS = ["book", "part", "title", "chapter", "section"]
_DIVISION_NAMES = meanings("files", "division_names")
_NUMERAL = re.compile(r"\d|[IVXLC]+\b")
_INNER_DIVISION = re.compile(rf" (?={any_of('files', 'inner_divisions')} [IVXL]+\b)")


def read(data: bytes) -> Prose:
    root = xml_trees.parse(decode(data).lstrip())
    if (name := name_of(root)) == "LexML":
        return _read_lexml(root)
    if name == "akomaNtoso":
        return _read_akoma_ntoso(root)
    if name in ("RDF", "tbx", "martif"):
        raise InputError(HOLDS_TERMS)
    cause = _("not a known XML vocabulary: <%(name)s> is neither LexML nor Akoma Ntoso", name=name)
    raise InputError(cause)


def _read_lexml(root: Element) -> Prose:
    identity = root.find("{*}Metadado/{*}Identificacao")
    urn = "" if identity is None else identity.get("URN", "")
    title = words_of(next(root.iter("{*}Epigrafe"), None))
    root.extend(root.findall("{*}Metadado//{*}Nota"))
    drop(root, "{*}Metadado", "{*}script")
    for omission in root.iter("{*}Omissis"):
        omission.text = "(...)"
    for label in root.iter("{*}Rotulo"):
        _mark_label(label)
    surround(root.iter(*xml_trees.tags(_LEXML_LINES)), before="")
    surround(root.iter("{*}del"), *STRUCK)
    for amendment in root.iter("{*}Alteracao"):
        _quote(amendment)
    return to_prose(text_of(root), title, {"urn": urn} if urn else {})


def _mark_label(label: Element) -> None:
    unit = label.getparent()
    assert unit is not None
    is_division = name_of(unit) in _LEXML_DIVISIONS
    following = label.getnext()
    if unit.get("textoOmitido") or (following is not None and following.get("textoOmitido")):
        label.tail = f" (...){BREAK}"
    else:
        label.tail = (BREAK if is_division or following is None else JOIN) + (label.tail or "")


def _quote(amendment: Element) -> None:
    """Quote each unit that an amendment gives, whether or not the file says where quotes go."""
    for unit in amendment:
        notes = [each.get("notaAlteracao") for each in unit.iter() if each.get("notaAlteracao")]
        surround([unit], QUOTE[0], QUOTE[1] + (f" ({notes[-1]})" if notes else "") + BREAK)


def _read_akoma_ntoso(root: Element) -> Prose:
    language = root.find("*/{*}meta/{*}identification/*/{*}FRBRlanguage")
    names = _DIVISION_NAMES.get("" if language is None else language.get("language", "")[:2])
    date = root.find("*/{*}meta/{*}identification/{*}FRBRWork/{*}FRBRdate")
    fields = {"date": date.get("date")} if date is not None and date.get("date") else {}
    title = _write_heading(root)
    root.extend(root.findall("*/{*}meta/{*}notes"))
    drop(root, "{*}meta")
    for heading in root.iter("{*}heading"):
        # Normattiva puts amended words in double brackets, and two divisions in one heading.
        if "((" in (words := words_of(heading)) or DIVISION.match(words):
            words = words.replace("((", "").replace("))", "").strip()
            words = _INNER_DIVISION.sub(BREAK, words) if DIVISION.match(words) else words
            xml_trees.set_text(heading, words)
        heading.tail = BREAK + (heading.tail or "")
    for number in root.iter("{*}num"):
        _mark_number(number, names or [name.title() for name in _AKN_DIVISIONS])
    surround(root.iter(*xml_trees.tags(_AKN_LINES)), before="")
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
    elif kind in _AKN_DIVISIONS:
        name = division_names[_AKN_DIVISIONS.index(kind)]
        label, end = f"{name} {label}" if _NUMERAL.match(label) else label.strip("-"), BREAK
    else:
        end = JOIN
    number.text = BREAK + label + (" " if len(number) else "")
    number.tail = end + (number.tail or "")
