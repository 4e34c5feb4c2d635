"""Legislation in XML: LexML and Akoma Ntoso."""

from lexema.corpus.errors import HOLDS_TERMS, InputError
from lexema.corpus.messages import _
from lexema.corpus.readers.decoding import decode
from lexema.corpus.readers.legal_xml import akoma_ntoso, lexml
from lexema.corpus.readers.prose import Prose
from lexema.corpus.readers.xml_trees import name_of, parse

_VOCABULARIES = {"LexML": lexml.read_tree, "akomaNtoso": akoma_ntoso.read_tree}


def read(data: bytes) -> Prose:
    root = parse(decode(data).lstrip())
    name = name_of(root)
    if name in ("RDF", "tbx", "martif"):
        raise InputError(HOLDS_TERMS)
    if name not in _VOCABULARIES:
        cause = _(
            "not a known XML vocabulary: <%(name)s> is neither LexML nor Akoma Ntoso", name=name
        )
        raise InputError(cause)
    return _VOCABULARIES[name](root)
