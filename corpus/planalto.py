"""The type and number in the names that Brazil's Planalto site gives its files."""

import re
from dataclasses import replace

from lexema.corpus.acts import Act

_TYPES = {"l": "lei", "lcp": "lei complementar", "del": "decreto-lei", "d": "decreto"}
_FILE = re.compile(
    rf"(?:leis?|lcp|decreto)[_/](?:\d{{4}}[_/])?({'|'.join(_TYPES)})0*(\d+)[a-z]*(?:\.html?)?$",
    re.IGNORECASE,
)


def numbered_by_id(act: Act, act_id: str) -> Act:
    """An act whose text lacks its heading may still be filed as `leis/L8666compilado.htm`."""
    if act.number or not (file := _FILE.search(act_id)):
        return act
    return replace(act, type=_TYPES[file[1].lower()], number=file[2])
