"""LexML, the XML of Brazilian legislation, written out as the act is printed."""

from lexema.corpus.readers.prose import BREAK, JOIN, QUOTE, STRUCK, Prose, to_prose
from lexema.corpus.readers.xml_trees import Element, drop, name_of, surround, text_of, words_of

_LINES = (
    "p Epigrafe Ementa Preambulo NomeAgrupador TituloDispositivo Omissis td th li br Nota Anexo"
    " LocalDataFecho NomePessoa Cargo Assinatura"
)
_LINE_TAGS = [f"{{*}}{name}" for name in _LINES.split()]
_DIVISIONS = ("Parte", "Livro", "Titulo", "Capitulo", "Secao", "Subsecao")


def read_tree(root: Element) -> Prose:
    identity = root.find("{*}Metadado/{*}Identificacao")
    urn = "" if identity is None else identity.get("URN", "")
    title = words_of(next(root.iter("{*}Epigrafe"), None))
    root.extend(root.findall("{*}Metadado//{*}Nota"))
    drop(root, "{*}Metadado", "{*}script")
    for omission in root.iter("{*}Omissis"):
        omission.text = "(...)"
    for label in root.iter("{*}Rotulo"):
        _mark_label(label)
    surround(root.iter(*_LINE_TAGS), before="")
    surround(root.iter("{*}del"), *STRUCK)
    for amendment in root.iter("{*}Alteracao"):
        _quote(amendment)
    return to_prose(text_of(root), title, {"urn": urn} if urn else {})


def _mark_label(label: Element) -> None:
    unit = label.getparent()
    assert unit is not None
    is_division = name_of(unit) in _DIVISIONS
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
