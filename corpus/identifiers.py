"""The type, number and date in an act's identifier: a LexML URN, or a file name of Planalto's."""

import re
from dataclasses import replace

from lexema.corpus.acts import Act

_URN = re.compile(r"urn:lex:[^:]+:[^:]+:(?P<type>[a-z.]+):(?P<date>[\d-]+);0*(?P<number>\d+)")
_URN_TYPES = {
    "decreto.lei": "decreto-lei",
    "medida.provisoria": "medida provisória",
    "instrucao.normativa": "instrução normativa",
    "resolucao": "resolução",
}
_FILE_TYPES = {"l": "lei", "lcp": "lei complementar", "del": "decreto-lei", "d": "decreto"}
_FILE = re.compile(
    rf"(?:leis?|lcp|decreto)[_/](?:\d{{4}}[_/])?({'|'.join(_FILE_TYPES)})0*(\d+)[a-z]*(?:\.html?)?$",
    re.IGNORECASE,
)


def numbered_by_id(act: Act, act_id: str) -> Act:
    """An act whose text lacks its heading may still be filed as `leis/L8666compilado.htm`."""
    if act.number:
        return act
    if urn := _URN.search(act_id):
        kind = _URN_TYPES.get(urn["type"], urn["type"].replace(".", " "))
        # A title with no name in it is a label such as `lei_9609_19980219`.
        cited = f"{kind.capitalize()} nº {urn['number']}/{urn['date'][:4]}"
        return Act(act.title if act.names else cited, kind, urn["number"], urn["date"], act.names)
    if file := _FILE.search(act_id):
        return replace(act, type=_FILE_TYPES[file[1].lower()], number=file[2])
    return act
